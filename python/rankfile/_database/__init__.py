"""The game database."""
