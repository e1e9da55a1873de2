"""Faulty games, and what is done about them."""

import inspect
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

MOST_KEPT = 10_000


@dataclass(frozen=True, kw_only=True)
class Fault:
    """Why a game, or the rest of a damaged archive, was left out. What is not known is `None`."""

    file: str | None
    game: int | None
    """The game's number in its file, from 1."""
    line: int | None
    column: int | None
    offset: int | None
    """The bytes of uncompressed text before the fault."""
    code: str
    """A name that never changes, such as `illegal-move`."""
    message: str

    def __str__(self) -> str:
        place = [self.file] if self.file else []
        place += [f"game {self.game}"] if self.game else []
        if self.line:
            place.append(f"line {self.line}" + (f", column {self.column}" if self.column else ""))
        elif self.offset is not None:
            place.append(f"byte {self.offset}")
        return f"{', '.join(place)}: {self.message} [{self.code}]"


class FaultWarning(UserWarning):
    """Games are being left out because they are faulty."""


class FaultError(ValueError):
    """A faulty game, with `on_fault="raise"`."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


OnFault: TypeAlias = Literal["warn", "raise", "ignore"] | Callable[[Fault], object]


def frames_to_caller() -> int:
    """How far up the stack the first code is that is not this package's."""
    frame, count = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__name__", "").startswith("rankfile."):
        frame, count = frame.f_back, count + 1
    return count


class ReportsFaults:
    """Keeps the faults of the latest pass over the input."""

    faults: list[Fault]
    """The first 10,000, in their order."""
    fault_count: int

    def __init__(self, on_fault: OnFault) -> None:
        if not callable(on_fault) and on_fault not in ("warn", "raise", "ignore"):
            raise ValueError(f'on_fault is "warn", "raise", "ignore" or a function, not {on_fault!r}')
        self._on_fault = on_fault
        self._forget_faults()

    def _forget_faults(self) -> None:
        self.faults, self.fault_count = [], 0

    def _report(self, fault: Fault) -> None:
        if fault.code == "doubtful-encoding":
            advice = f"if so, pass encoding={fault.message.split()[-1]!r}"
            warnings.warn(f"{fault}; {advice}", UnicodeWarning, stacklevel=frames_to_caller())
            return
        self.fault_count += 1
        if len(self.faults) < MOST_KEPT:
            self.faults.append(fault)
        if callable(self._on_fault):
            self._on_fault(fault)
        elif self._on_fault == "raise":
            raise FaultError(fault)
        elif self._on_fault == "warn" and self.fault_count == 1:
            message = (
                f"faulty games are left out or salvaged, and the reader's .faults lists them; the first is {fault}"
            )
            warnings.warn(message, FaultWarning, stacklevel=frames_to_caller())
