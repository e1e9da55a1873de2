"""Reversi, on any even square board."""

from rankfile._native import Reversi
from rankfile._native import ReversiMove as Move

__all__ = ["Move", "Reversi"]
