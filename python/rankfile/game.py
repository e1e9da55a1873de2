"""What Reversi and the m,n,k games share: players, verdicts, perft and search."""

from __future__ import annotations

import dataclasses
import enum
from typing import Generic, TypeVar

from rankfile._native import Search, perft

__all__ = ["Player", "Search", "Solution", "Stopped", "Verdict", "perft"]

MoveT = TypeVar("MoveT")


class Player(enum.Enum):
    """One of two sides. `~player` is the other."""

    FIRST = 1
    SECOND = 2

    def __invert__(self) -> Player:
        return Player.SECOND if self is Player.FIRST else Player.FIRST


@dataclasses.dataclass(frozen=True)
class Verdict:
    """The end of a game. A draw has no winner."""

    winner: Player | None


@dataclasses.dataclass(frozen=True)
class Solution(Generic[MoveT]):
    """The result of best play for the side to move, and a line that leads to it."""

    score: int
    line: list[MoveT]


class Stopped(RuntimeError):
    """A search reached its `max_nodes` before it had an answer."""
