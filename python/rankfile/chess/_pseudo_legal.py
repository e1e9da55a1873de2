"""What `Board.pseudo_legal_moves` gives."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rankfile._native import Move

if TYPE_CHECKING:
    from rankfile.chess._board import Board


class PseudoLegalMoveGenerator:
    """The pseudo-legal moves of a board, whatever its position is when they are looked at."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def count(self) -> int:
        return len(list(self))

    def __bool__(self) -> bool:
        return any(self)

    def __iter__(self) -> Iterator[Move]:
        return self.board.generate_pseudo_legal_moves()

    def __contains__(self, move: Move) -> bool:
        return self.board.is_pseudo_legal(move)

    def __repr__(self) -> str:
        names = (self.board.san(move) if self.board.is_legal(move) else self.board.uci(move) for move in self)
        return f"<PseudoLegalMoveGenerator at {id(self):#x} ({', '.join(names)})>"
