"""The interface through which games are read and written."""

from __future__ import annotations

import abc
import enum
import logging
from collections.abc import MutableMapping
from typing import Generic, TypeVar

from rankfile._native import Move
from rankfile.chess._board import Board

LOGGER = logging.getLogger("rankfile.chess.pgn")

ResultT = TypeVar("ResultT", covariant=True)


class SkipType(enum.Enum):
    SKIP = None


SKIP = SkipType.SKIP
"""What a visitor returns to pass over the part that is beginning."""


class BaseVisitor(abc.ABC, Generic[ResultT]):
    """Sees the parts of a game in their order. It must leave each board as it found it."""

    def begin_game(self) -> SkipType | None:
        return None

    def begin_headers(self) -> MutableMapping[str, str] | None:
        return None

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        return None

    def end_headers(self) -> SkipType | None:
        return None

    def begin_parse_san(self, board: Board, san: str) -> SkipType | None:
        """Called for each move as a file is read, with its SAN."""
        return None

    def parse_san(self, board: Board, san: str) -> Move:
        """Override this, as in python-chess 1.11, to read the moves yourself. It may raise `ValueError`."""
        return board.parse_san(san)

    def visit_move(self, board: Board, move: Move) -> None:
        """Called with the board before the move."""
        return None

    def visit_board(self, board: Board) -> None:
        """Called with the first position, and after each move."""
        return None

    def visit_comment(self, comment: str | list[str]) -> None:
        """Called with each comment as a file is read, and with a node's list of them as a tree is walked."""
        return None

    def visit_nag(self, nag: int) -> None:
        return None

    def begin_variation(self) -> SkipType | None:
        return None

    def end_variation(self) -> None:
        """Called even if the variation was skipped."""
        return None

    def visit_result(self, result: str) -> None:
        return None

    def end_game(self) -> None:
        return None

    @abc.abstractmethod
    def result(self) -> ResultT:
        """What `read_game` or `accept` returns."""

    def handle_error(self, error: Exception) -> None:
        """Called for each fault of a game. By default it is raised."""
        raise error
