"""The WTHOR database of Reversi games: its `.wtb` files, and the names in `WTHOR.JOU` and `WTHOR.TRN`."""

import dataclasses
import os
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeAlias, TypeVar

from rankfile._native import wthor_names, wthor_records, wthor_replay
from rankfile.reversi import Move, Reversi

__all__ = ["Record", "WthorError", "read_games", "read_names"]

_Source: TypeAlias = str | os.PathLike[str] | bytes | BinaryIO
_T = TypeVar("_T")


class WthorError(ValueError):
    """A file is not of the kind that was asked for, or is cut short."""


@dataclasses.dataclass(frozen=True)
class Record:
    """One game. The tournament and the players are places in the lists that `read_names` gives."""

    year: int
    tournament: int
    black: int
    white: int
    black_score: int
    _data: bytes = dataclasses.field(repr=False)

    def replay(self) -> tuple[Reversi, list[Move]]:
        """The last position, and the moves with the passes among them. An illegal move raises `PlaceError`."""
        return wthor_replay(self._data)


def read_games(source: _Source) -> list[Record]:
    """The games of a `.wtb` file, which is given as its path, its bytes or a binary file object."""
    return [Record(*fields) for fields in _read(source, wthor_records)]


def read_names(source: _Source) -> list[str]:
    """The players of `WTHOR.JOU`, or the tournaments of `WTHOR.TRN`."""
    return _read(source, wthor_names)


def _read(source: _Source, parse: Callable[[bytes], _T]) -> _T:
    if not isinstance(source, str | os.PathLike):
        return parse(source if isinstance(source, bytes) else source.read())
    try:
        return parse(Path(source).read_bytes())
    except WthorError as error:
        raise WthorError(f"{os.fspath(source)}: {error}") from None
