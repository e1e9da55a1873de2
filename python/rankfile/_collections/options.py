"""The arguments that every reader of collections takes."""

import datetime
import difflib
import errno
import glob
import io
import numbers
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Protocol, TypeAlias, TypedDict

from rankfile import _native
from rankfile._collections.faults import OnFault

Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | Iterable[Path]
Texts: TypeAlias = str | Sequence[str]
Part: TypeAlias = tuple[str, tuple[int, int] | None]
"""A file, and perhaps the range of its bytes that is to be read."""

REPEATABLE = ("player", "white", "black", "tag", "position", "material", "pattern")


class HasFen(Protocol):
    """A board."""

    def fen(self) -> str: ...


class Filters(TypedDict, total=False):
    """The filters of `rankfile find`. A game must pass all of them, and each of several values."""

    player: Texts | None
    white: Texts | None
    black: Texts | None
    min_elo: int | None
    max_elo: int | None
    result: str | None
    since: str | int | datetime.date | None
    until: str | int | datetime.date | None
    eco: Texts | None
    tag: Texts | Mapping[str, str] | None
    variant: str | None
    min_plies: int | None
    max_plies: int | None
    opening: str | None
    position: str | HasFen | Sequence[str | HasFen] | None
    material: Texts | None
    pattern: Texts | None
    ends: str | None
    either_color: bool
    invert: bool
    limit: int | None


class Options(Filters, total=False):
    """The filters, and how the files are read."""

    language: str
    game: str
    threads: int | None
    progress: bool | Callable[[int, int | None], object]
    on_fault: OnFault


def find_files(paths: Paths) -> list[str]:
    """The files that some paths and glob patterns name. One that is missing fails before any work."""
    if isinstance(paths, io.IOBase):
        raise TypeError("expected a path, not an open file")
    files: list[str] = []
    for path in map(os.fsdecode, [paths] if isinstance(paths, str | bytes | os.PathLike) else paths):
        found = [path] if os.path.exists(path) else sorted(glob.glob(path, recursive=True))
        if not found:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
        for folder in filter(os.path.isdir, found):
            raise IsADirectoryError(errno.EISDIR, "Is a folder; name its files, as with *.pgn", folder)
        files += found
    return files


def selection_of(options: Options) -> _native.Selection:
    for name in options.keys() - Options.__optional_keys__:
        known = ["columns", "check_moves", "batch_size", *Options.__annotations__]
        advice = [f"did you mean {near!r}?" for near in difflib.get_close_matches(name, known, 1) if near != name]
        advice.append(f"the filters are {', '.join(Filters.__annotations__)}")
        raise TypeError(f"unexpected keyword argument {name!r}; {' '.join(advice)}")
    conditions = [
        (name, text)
        for name, value in options.items()
        if name in Filters.__optional_keys__
        for text in _texts(name, value)
    ]
    return _native.Selection(options.get("language", "english"), options.get("game", "chess"), conditions)


def _texts(name: str, value: object) -> Iterator[str]:
    if name in ("either_color", "invert"):
        yield from [""] if value else []
    elif name == "tag" and isinstance(value, Mapping):
        yield from (f"{_text(name, tag)}={_text(name, wanted)}" for tag, wanted in value.items())
    elif isinstance(value, list | tuple | Set):
        if name not in (*REPEATABLE, "eco"):
            raise TypeError(f"{name} takes one value; only {', '.join(REPEATABLE)} and eco take several")
        if not value:
            raise ValueError(f"{name} is empty; leave it out, or give None")
        texts = [text for item in value for text in _texts(name, item)]
        yield from [",".join(texts)] if name == "eco" else texts
    elif name == "position" and hasattr(value, "fen"):
        yield value.fen()
    elif value is not None:
        yield _text(name, value)


def _text(name: str, value: object) -> str:
    # Any other object would be searched for by its `repr`, and silently find nothing.
    if not isinstance(value, str | numbers.Real | datetime.date):
        raise TypeError(f"{name} takes text, a number or a date, not {type(value).__name__}")
    return str(value)


def thread_count(threads: int | None) -> int:
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if threads < 1:
        raise ValueError(f"threads must be at least 1, not {threads}")
    return threads
