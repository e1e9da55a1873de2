"""Tic-tac-toe, gomoku and the other m,n,k games."""

from rankfile._native import Mnk

__all__ = ["Mnk"]
