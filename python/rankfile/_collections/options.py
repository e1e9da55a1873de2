"""The arguments that every reader of collections takes."""

import codecs
import datetime
import difflib
import numbers
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Protocol, TypeAlias, TypedDict

from rankfile import _native
from rankfile._collections.faults import OnFault, frames_to_caller
from rankfile._collections.sources import Path

Texts: TypeAlias = str | Sequence[str]

ARITIES = dict(_native.filter_arities())
"""What each filter takes, from the library's table of them."""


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
    exact_names: bool
    opening_name: Texts | None
    positions: Path | Iterable[str | HasFen] | None
    variations: bool


class Options(Filters, total=False):
    """The filters, and how the files are read."""

    language: Texts
    game: str
    threads: int | None
    progress: bool | Callable[[int, int | None], object]
    on_fault: OnFault
    encoding: str | None
    salvage: bool
    names: Path | None


def selection_of(options: Options) -> _native.Selection:
    for name in options.keys() - Options.__optional_keys__:
        known = ["columns", "check_moves", "batch_size", *Options.__annotations__]
        advice = [f"did you mean {near!r}?" for near in difflib.get_close_matches(name, known, 1) if near != name]
        advice.append(f"the filters are {', '.join(ARITIES)}")
        raise TypeError(f"unexpected keyword argument {name!r}; {' '.join(advice)}")
    conditions = [(name, text) for name, value in options.items() if name in ARITIES for text in _texts(name, value)]
    languages = options.get("language", "english")
    selection = _native.Selection(
        languages.split(",") if isinstance(languages, str) else languages,
        options.get("game", "chess"),
        _whatwg_label(options.get("encoding")),
        options.get("salvage", False),
        options.get("names"),
        conditions,
    )
    if selection.contradiction:
        warnings.warn(f"no game can meet the filters: {selection.contradiction}", stacklevel=frames_to_caller())
    return selection


def _whatwg_label(encoding: str | None) -> str | None:
    """Python's own names, such as `latin_1` and `koi8_r`, become labels where they have one."""
    try:
        return encoding and codecs.lookup(encoding).name.replace("euc_", "euc-")
    except LookupError:
        return encoding


def _texts(name: str, value: object) -> Iterator[str]:
    if ARITIES[name] == "switch":
        yield from [""] if value else []
    elif ARITIES[name] == "file" and isinstance(value, str | os.PathLike):
        yield _native.read_text(os.fspath(value))
    elif ARITIES[name] == "file" and isinstance(value, Iterable):
        yield "\n".join(text for item in value for text in _texts("position", item))
    elif name == "tag" and isinstance(value, Mapping):
        yield from (f"{_text(name, tag)}={_text(name, wanted)}" for tag, wanted in value.items())
    elif isinstance(value, list | tuple | Set):
        if ARITIES[name] != "several" and name != "eco":
            several = ", ".join(other for other, arity in ARITIES.items() if arity == "several")
            raise TypeError(f"{name} takes one value; only {several} and eco take several")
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
