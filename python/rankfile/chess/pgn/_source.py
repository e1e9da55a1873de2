"""Takes one game's text from a file, and leaves the file where the next game starts."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import io
import weakref
from collections.abc import Callable
from typing import IO, Any

from rankfile._native import GameText
from rankfile.chess.pgn._visitor import LOGGER

# A file with many games on one line is taken in pieces of this size.
_LONGEST_READ = 1 << 16


@dataclasses.dataclass(slots=True)
class _Cursor:
    """What is known of a file from the last game that was taken."""

    position: int | None = 0
    """What `tell` said after that game."""
    lines: int | None = 0
    """The lines up to there, unless the program has moved the file."""
    surplus: io.StringIO | io.BytesIO | None = None
    """What was read beyond that game, in a file that cannot go back."""
    is_dense: bool = False
    """Whether games follow with no blank line. Looking for it would cost a seek, which restarts a decompressor."""


@dataclasses.dataclass(slots=True)
class Place:
    """Where a game starts."""

    lines_before: int | None
    position: int | None

    def describe(self, line: int, column: int) -> str:
        if self.lines_before is not None:
            return f"line {self.lines_before + line}, column {column}"
        return (
            f"line {line}, column {column} of the game{'' if self.position is None else f' at offset {self.position}'}"
        )


_cursors: weakref.WeakKeyDictionary[Any, _Cursor] = weakref.WeakKeyDictionary()


def _tell(handle: IO[Any]) -> int | None:
    try:
        return handle.tell() if handle.seekable() else None
    except (AttributeError, OSError):
        return None


def _line_reader(handle: IO[Any], cursor: _Cursor) -> Callable[[], Any]:
    if not hasattr(handle, "readline"):
        raise TypeError(f"expected an open file, got {type(handle).__name__}: use open(path) or io.StringIO(text)")
    readline = functools.partial(handle.readline, _LONGEST_READ) if isinstance(handle, io.IOBase) else handle.readline
    surplus = cursor.surplus
    return readline if surplus is None else lambda: surplus.readline() or readline()


def take_game(handle: IO[Any]) -> tuple[GameText, Place] | None:
    """The next game, or `None` at the end of the file."""
    try:
        cursor, is_remembered = _cursors.get(handle) or _cursors.setdefault(handle, _Cursor()), True
    except TypeError:
        cursor, is_remembered = _Cursor(lines=None), False
    start = _tell(handle)
    if start is not None and start != cursor.position:
        cursor.lines, cursor.surplus = 0 if start == 0 else None, None
    place = Place(cursor.lines, start)

    text = GameText(_line_reader(handle, cursor), cursor.is_dense)
    if text.rest:
        if start is None and not is_remembered:
            raise TypeError(
                "these games have no blank line between them, so the file must support seek or weak references"
            )
        _put_back(handle, cursor, text, start)
    cursor.position = None if start is None else _tell(handle)
    cursor.lines = None if cursor.lines is None else cursor.lines + text.lines

    if text.is_prose and place.lines_before != 0:
        LOGGER.warning("skipped text after the last game, at %s", place.describe(1, 1))
        return None
    return (text, place) if text.has_game else None


def _put_back(handle: IO[Any], cursor: _Cursor, text: GameText, start: int | None) -> None:
    def as_read(data: bytes) -> Any:
        return data if text.is_binary else data.decode("utf-8", "surrogateescape")

    cursor.is_dense = not text.own.endswith((b"\n\n", b"\n\r\n"))
    if start is not None and cursor.surplus is None:
        with contextlib.suppress(io.UnsupportedOperation):
            handle.seek(start)
            handle.read(len(as_read(text.own)))
            return
    rest = as_read(text.rest)
    rest += cursor.surplus.read() if cursor.surplus else rest[:0]
    cursor.surplus = io.BytesIO(rest) if text.is_binary else io.StringIO(rest, newline="\n")
