"""An arrow on the board, for comments and pictures."""

from __future__ import annotations

import dataclasses
from typing import Self

from rankfile.chess._squares import SQUARE_NAMES, Square, parse_square

_COLORS = {"G": "green", "R": "red", "Y": "yellow", "B": "blue"}
_LETTERS = {color: letter for letter, color in _COLORS.items()}


@dataclasses.dataclass(unsafe_hash=True, repr=False)
class Arrow:
    """An arrow between two squares, or a circle if they are the same."""

    tail: Square
    head: Square
    color: str = dataclasses.field(default="green", kw_only=True)

    @classmethod
    def from_pgn(cls, pgn: str) -> Self:
        """The arrow of a text such as `Ge2e4` or `Rd4`."""
        squares = pgn[1:] if pgn[:1] in _COLORS else pgn
        tail = parse_square(squares[:2])
        return cls(tail, parse_square(squares[2:]) if squares[2:] else tail, color=_COLORS.get(pgn[0], "green"))

    def pgn(self) -> str:
        """The arrow as `[%cal]` and `[%csl]` have it. PGN has four colours, and any other becomes green."""
        head = "" if self.head == self.tail else SQUARE_NAMES[self.head]
        return _LETTERS.get(self.color, "G") + SQUARE_NAMES[self.tail] + head

    def __str__(self) -> str:
        return self.pgn()

    def __repr__(self) -> str:
        return f"Arrow({SQUARE_NAMES[self.tail].upper()}, {SQUARE_NAMES[self.head].upper()}, color={self.color!r})"
