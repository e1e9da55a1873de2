"""Syzygy tablebases of chess, for up to seven pieces."""

from __future__ import annotations

import os
from typing import Self

from rankfile import _native
from rankfile.chess import _missing
from rankfile.chess._board import Board
from rankfile.chess._tablenames import (
    TABLENAME_REGEX,
    TBPIECES,
    all_dependencies,
    calc_key,
    dependencies,
    is_tablename,
    normalize_tablename,
    tablenames,
)

__all__ = [
    "TABLENAME_REGEX",
    "TBPIECES",
    "MissingTableError",
    "Tablebase",
    "all_dependencies",
    "calc_key",
    "dependencies",
    "is_tablename",
    "normalize_tablename",
    "open_tablebase",
    "tablenames",
]


class MissingTableError(KeyError):
    """A table is missing: the position's own, or one that a capture or promotion leads to."""


class Tablebase:
    """A set of tables, each opened when it is first needed. Many threads may probe it.

    A probe raises `KeyError` for a position that the tables do not cover, and `OSError` for a damaged
    table. `max_fds` has no effect: at most 192 files are kept open.
    """

    def __init__(self, *, max_fds: int | None = 128, VariantBoard: type[Board] = Board) -> None:
        if VariantBoard.uci_variant != "chess":
            raise _missing.not_covered(f"Syzygy tables for {VariantBoard.uci_variant}", "it probes only those of chess")
        self._tables = _native.Tablebases(MissingTableError)

    def add_directory(self, directory: str | os.PathLike[str], *, load_wdl: bool = True, load_dtz: bool = True) -> int:
        """Adds the tables in a folder, and returns their number."""
        paths = (os.path.join(directory, name) for name in sorted(os.listdir(directory)))
        return sum(self.add_file(path, load_wdl=load_wdl, load_dtz=load_dtz) for path in paths)

    def add_file(self, path: str | os.PathLike[str], *, load_wdl: bool = True, load_dtz: bool = True) -> int:
        """Adds a file if it is named as a table is. Returns 1 if it is, and 0 if not."""
        is_wanted = load_wdl if os.fsdecode(path).lower().endswith(".rtbw") else load_dtz
        return int(bool(is_wanted) and os.path.isfile(path) and self._tables.add_file(path))

    def probe_wdl(self, board: Board) -> int:
        """The result for the side to move, as if the last move had been a capture or a pawn move.

        It is 2 for a win, 0 for a draw and -2 for a loss. It is 1 or -1 where the fifty-move rule turns
        a win or a loss into a draw.
        """
        return self._tables.wdl(board)

    def probe_dtz(self, board: Board) -> int:
        """The plies until best play mates, captures or moves a pawn: negative in a loss, and 0 in a draw.

        It is beyond 100 where the fifty-move rule makes a draw. The true distance may be one ply longer.
        """
        return self._tables.dtz(board)

    def get_wdl(self, board: Board, default: int | None = None) -> int | None:
        """As `probe_wdl`, or `default` for a position that is not covered."""
        try:
            return self.probe_wdl(board)
        except KeyError:
            return default

    def get_dtz(self, board: Board, default: int | None = None) -> int | None:
        """As `probe_dtz`, or `default` for a position that is not covered."""
        try:
            return self.probe_dtz(board)
        except KeyError:
            return default

    def close(self) -> None:
        """Forgets all tables."""
        self._tables = _native.Tablebases(MissingTableError)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_tablebase(
    directory: str | os.PathLike[str],
    *,
    load_wdl: bool = True,
    load_dtz: bool = True,
    max_fds: int | None = 128,
    VariantBoard: type[Board] = Board,
) -> Tablebase:
    """The tables in a folder. `add_directory` adds more."""
    tablebase = Tablebase(max_fds=max_fds, VariantBoard=VariantBoard)
    tablebase.add_directory(directory, load_wdl=load_wdl, load_dtz=load_dtz)
    return tablebase
