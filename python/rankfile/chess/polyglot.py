"""The Polyglot key of a position. Opening books are not covered, and their names raise `NotCoveredError`."""

from rankfile.chess import _missing
from rankfile.chess._board import Board

__all__ = ["zobrist_hash"]


def zobrist_hash(board: Board) -> int:
    """The key under which Polyglot books hold the position."""
    return board._polyglot_key()


__getattr__ = _missing.module_getattr(__name__, "it reads no opening books")
