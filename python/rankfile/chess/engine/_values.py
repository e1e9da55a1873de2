"""What an engine is asked, what it answers, and the errors."""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from typing import TypedDict, TypeVar

from rankfile._native import Move
from rankfile.chess.engine._scores import PovScore
from rankfile.chess.engine._wdl import PovWdl

T = TypeVar("T")
ConfigValue = str | int | bool | None
ConfigMapping = Mapping[str, ConfigValue]

MANAGED_OPTIONS = ["uci_chess960", "uci_variant", "multipv", "ponder"]


class EngineError(RuntimeError):
    """An engine misbehaved, or cannot do what it was asked."""


class EngineTerminatedError(EngineError):
    """The engine's process has ended."""


class EngineTimeoutError(EngineTerminatedError, TimeoutError):
    """The engine did not answer in time, and was ended."""


class AnalysisComplete(Exception):
    """An analysis has ended, and all that the engine said has been read."""


@dataclasses.dataclass(frozen=True)
class Option:
    """An option that an engine has declared."""

    name: str
    type: str
    default: ConfigValue
    min: int | None
    max: int | None
    var: list[str] | None

    def parse(self, value: ConfigValue) -> ConfigValue:
        """`value` in the option's type. Raises `EngineError` if it does not fit."""
        match self.type:
            case "check":
                return value and value != "false"
            case "spin":
                try:
                    number = int(value)  # type: ignore[arg-type]
                except (TypeError, ValueError, OverflowError):
                    raise self._refusal("a whole number", value) from None
                if self.min is not None and number < self.min:
                    raise self._refusal(f"at least {self.min}", value)
                if self.max is not None and number > self.max:
                    raise self._refusal(f"at most {self.max}", value)
                return number
            case "combo":
                if str(value) not in (self.var or []):
                    raise self._refusal(f"one of {', '.join(self.var or [])}", value)
                return str(value)
            case "button" | "reset" | "save":
                return None
            case "string" | "file" | "path":
                if "\n" in str(value) or "\r" in str(value):
                    raise self._refusal("one line of text", value)
                return str(value)
        raise EngineError(f"the option {self.name} has the unknown type {self.type!r}")

    def is_managed(self) -> bool:
        """Whether each search sets it, so that it cannot be configured."""
        return self.name.lower() in MANAGED_OPTIONS

    def _refusal(self, wanted: str, value: ConfigValue) -> EngineError:
        return EngineError(f"the option {self.name} takes {wanted}, not {value!r}")


class UciOptionMap(MutableMapping[str, T]):
    """A dict whose keys are found whatever their case."""

    def __init__(self, data: Iterable[tuple[str, T]] | None = None, **kwargs: T) -> None:
        self._entries: dict[str, tuple[str, T]] = {}
        self.update(data or (), **kwargs)

    def __setitem__(self, key: str, value: T) -> None:
        self._entries[key.lower()] = key, value

    def __getitem__(self, key: str) -> T:
        return self._entries[key.lower()][1]

    def __delitem__(self, key: str) -> None:
        del self._entries[key.lower()]

    def __iter__(self) -> Iterator[str]:
        return (key for key, _ in self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        return len(self) == len(other) and all(key in other and other[key] == value for key, value in self.items())

    def copy(self) -> UciOptionMap[T]:
        return type(self)(self._entries.values())

    __copy__ = copy

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self)!r})"


@dataclasses.dataclass(repr=False)
class Limit:
    """When a search ends. Times are in seconds.

    While `clock_id` stays the same and is not `None`, an XBoard engine is not told the time control again.
    """

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None
    clock_id: object = None

    def __repr__(self) -> str:
        fields = ((field.name, getattr(self, field.name)) for field in dataclasses.fields(self))
        given = (f"{name}={value!r}" for name, value in fields if value is not None and name != "clock_id")
        return f"{type(self).__name__}({', '.join(given)})"


@dataclasses.dataclass
class Opponent:
    """Whom an engine plays against."""

    name: str | None
    title: str | None
    rating: int | None
    is_engine: bool | None


class Info(enum.IntFlag):
    """Which of an engine's thinking is wanted."""

    NONE = 0
    BASIC = 1
    SCORE = 2
    PV = 4
    REFUTATION = 8
    CURRLINE = 16
    ALL = 31


INFO_NONE, INFO_BASIC, INFO_SCORE, INFO_PV = Info.NONE, Info.BASIC, Info.SCORE, Info.PV
INFO_REFUTATION, INFO_CURRLINE, INFO_ALL = Info.REFUTATION, Info.CURRLINE, Info.ALL


class InfoDict(TypedDict, total=False):
    """What an engine has said about its search. Any key may be missing."""

    score: PovScore
    pv: list[Move]
    depth: int
    seldepth: int
    time: float
    nodes: int
    nps: int
    tbhits: int
    multipv: int
    currmove: Move
    currmovenumber: int
    hashfull: int
    cpuload: int
    refutation: dict[Move, list[Move]]
    currline: dict[int, list[Move]]
    ebf: float
    wdl: PovWdl
    string: str
    lowerbound: bool
    upperbound: bool


class BestMove:
    """The move that an analysis ended with, and the reply that the engine expects."""

    def __init__(self, move: Move | None, ponder: Move | None) -> None:
        self.move = move
        self.ponder = ponder

    def __repr__(self) -> str:
        return _described(self)


class PlayResult:
    """An engine's move, and all that came with it."""

    def __init__(
        self,
        move: Move | None,
        ponder: Move | None,
        info: InfoDict | None = None,
        *,
        draw_offered: bool = False,
        resigned: bool = False,
    ) -> None:
        self.move = move
        self.ponder = ponder
        self.info: InfoDict = info or {}
        self.draw_offered = draw_offered
        self.resigned = resigned

    def __repr__(self) -> str:
        return _described(self)


def _described(result: object) -> str:
    fields = ", ".join(f"{name}={value}" for name, value in vars(result).items())
    return f"<{type(result).__name__} at {id(result):#x} ({fields})>"
