"""Takes one game's text from a file, and leaves the file where the next game starts."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import io
import re
import weakref
from collections.abc import Callable
from typing import IO, Any

from rankfile._native import GameText
from rankfile.chess.pgn._visitor import LOGGER

# How much of a game is wanted.
NOTHING, TAGS, MOVES = range(3)

# Long lines are taken in pieces, and in smaller ones once they have proved to hold many games.
_PIECE, _DENSE_PIECE = 1 << 16, 1 << 10
_STANDARD_FILES = (io.TextIOWrapper, io.StringIO, io.BufferedReader, io.BytesIO)
_TAG_WITHOUT_BRACKET = re.compile(rb'^(\[\w+[ \t]+".*")(?=[ \t]*\r?\n)', re.MULTILINE)


@dataclasses.dataclass(slots=True)
class _Cursor:
    """What is known of a file from the last game that was taken."""

    mark: int | None = 0
    """What `_mark` said after that game. If that changes, the program has moved the file."""
    lines: int | None = 0
    """The lines up to there, if they are known."""
    surplus: io.StringIO | io.BytesIO | None = None
    """What was read beyond that game, in a file that cannot go back."""
    is_dense: bool = False
    """Whether games follow with no blank line. Looking for one would cost a seek, which restarts a decompressor."""


@dataclasses.dataclass(slots=True)
class Place:
    """Where a game starts."""

    lines_before: int | None
    warnings: tuple[str, ...] = ()
    """What had to be mended before the game could be read."""

    def describe(self, line: int, column: int) -> str:
        if self.lines_before is None:
            return f"line {line}, column {column} of the game"
        return f"line {self.lines_before + line}, column {column}"


_cursors: weakref.WeakKeyDictionary[Any, _Cursor] = weakref.WeakKeyDictionary()


def _mark(handle: Any) -> int | None:
    """How far the bytes of a file have been read. A text file's own `tell` costs more than reading a game."""
    try:
        position: int = (handle.buffer if isinstance(handle, io.TextIOWrapper) else handle).tell()
    except (AttributeError, OSError):
        return None
    return position


def _line_reader(handle: Any, cursor: _Cursor) -> Callable[[], Any]:
    if not hasattr(handle, "readline"):
        raise TypeError(f"expected an open file, got {type(handle).__name__}: use open(path) or io.StringIO(text)")
    readline = handle.readline
    if isinstance(handle, _STANDARD_FILES):
        readline = functools.partial(readline, _DENSE_PIECE if cursor.is_dense else _PIECE)
    surplus = cursor.surplus
    return readline if surplus is None else lambda: surplus.readline() or readline()


def take_game(handle: IO[Any], wanted: int) -> tuple[GameText, Place] | None:
    """The next game, or `None` at the end of the file."""
    try:
        cursor, is_remembered = _cursors.get(handle) or _cursors.setdefault(handle, _Cursor()), True
    except TypeError:
        cursor, is_remembered = _Cursor(lines=None), False
    start = _mark(handle)
    if start is not None and start != cursor.mark:
        cursor.lines, cursor.surplus = 0 if start == 0 else None, None
    place = Place(cursor.lines)

    text = GameText(_line_reader(handle, cursor), cursor.is_dense, wanted)
    if text.rest:
        _put_back(handle, cursor, text, start)
        if cursor.surplus and not is_remembered:
            raise TypeError("these games have no blank line between them, so the file needs seek or weak references")
    cursor.mark = None if start is None else _mark(handle)
    cursor.lines = None if cursor.lines is None else cursor.lines + text.lines

    if text.has_bad_tag:
        text = _close_tags(text, place, wanted)
    elif not text.has_game and not place.lines_before and text.own.lstrip().startswith(b"{"):
        # In a collection a comment belongs to no game, but alone it is one, as in python-chess.
        text = GameText(io.BytesIO(b'[Result "*"]\n\n' + text.own.rstrip() + b" *").readline, False, wanted)
    if text.is_prose and place.lines_before != 0:
        LOGGER.warning("skipped text after the last game, at %s", place.describe(1, 1))
        return None
    return (text, place) if text.has_game else None


def _close_tags(text: GameText, place: Place, wanted: int) -> GameText:
    """The game with a `]` after each tag that lacks only that, if it then has no bad tag."""
    closed = GameText(io.BytesIO(_TAG_WITHOUT_BRACKET.sub(rb"\1]", text.own)).readline, False, wanted)
    if closed.has_bad_tag or closed.rest:
        return text
    place.warnings = tuple(
        "a tag has no closing bracket (" + place.describe(text.own.count(b"\n", 0, found.start()) + 1, 1) + ")"
        for found in _TAG_WITHOUT_BRACKET.finditer(text.own)
    )
    return closed


def _put_back(handle: Any, cursor: _Cursor, text: GameText, start: int | None) -> None:
    def as_read(data: bytes) -> Any:
        return data if text.is_binary else data.decode("utf-8", "surrogateescape")

    rest = as_read(text.rest)
    cursor.is_dense = not text.own.endswith((b"\n\n", b"\n\r\n"))
    if start is not None and cursor.surplus is None:
        with contextlib.suppress(AttributeError, OSError, UnicodeEncodeError):
            if not isinstance(handle, io.TextIOWrapper):
                handle.seek(start)
                handle.read(len(as_read(text.own)))
                return
            if _step_back(handle, rest):
                return
    rest += cursor.surplus.read() if cursor.surplus else rest[:0]
    cursor.surplus = io.BytesIO(rest) if text.is_binary else io.StringIO(rest, newline="\n")


def _step_back(handle: io.TextIOWrapper, rest: str) -> bool:
    """Moves a text file back over the text that it gave last, if it finds where that starts."""

    def size(text: str) -> int:
        # The difference leaves out a byte order mark.
        return len(f" {text}".encode(handle.encoding, handle.errors or "strict")) - len(" ".encode(handle.encoding))

    def position() -> int:
        # The low 64 bits count bytes. The next is set if they include a carriage return that is still to come.
        cookie = handle.tell()
        return cookie - (1 << 64) - size("\r") if cookie >> 64 & 1 else cookie

    original, end, breaks = handle.tell(), position(), rest.count("\n")
    for carriage_returns in dict.fromkeys([0, breaks, *range(breaks)]):
        start = end - size(rest) - carriage_returns * size("\r")
        with contextlib.suppress(ValueError, OSError):
            handle.seek(start)
            if handle.read(len(rest)) == rest and position() == end:
                handle.seek(start)
                return True
    handle.seek(original)
    LOGGER.warning("tell() is past the start of the next game; open the file in binary mode for exact offsets")
    return False
