"""The Polyglot key of a position. Opening books are not covered, and their names raise `NotCoveredError`."""

from rankfile.chess import _missing
from rankfile.chess._board import Board

__all__ = ["zobrist_hash"]


def zobrist_hash(board: Board) -> int:
    """The key under which Polyglot books hold a valid position of chess or Chess960."""
    key = board._polyglot_key()
    if key is None:
        raise ValueError(f"zobrist_hash() needs a valid position of chess or Chess960, but got {board!r}")
    return key


__getattr__ = _missing.module_getattr(__name__, "it reads no opening books")
