"""Chess pieces on any rectangle, for puzzles and lessons. Pieces and colours are those of `rankfile.chess`."""

import enum

from rankfile._native import ChessBoard, ChessMove, ChessPiece, ChessSquare, Minichess, MinichessRules

__all__ = [
    "BoardError",
    "ChessBoard",
    "ChessMove",
    "ChessPiece",
    "ChessSquare",
    "DiagramError",
    "Minichess",
    "MinichessRules",
    "Reach",
]


class Reach(enum.Enum):
    """Whether a piece can go to a square, and what it finds there. `UNREACHABLE` is false."""

    UNREACHABLE = 1
    EMPTY = 2
    CAPTURE = 3

    def __bool__(self) -> bool:
        return self is not Reach.UNREACHABLE


class BoardError(ValueError):
    """A board's size is wrong, a square is not on it, or its pieces are no valid position."""


class DiagramError(ValueError):
    """A diagram cannot be read."""
