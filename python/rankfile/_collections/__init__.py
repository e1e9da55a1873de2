"""What the readers of whole collections share."""
