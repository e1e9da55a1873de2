"""The `TimeControl` tag."""

from __future__ import annotations

import dataclasses
import enum
import re
from typing import Self

_PART = re.compile(r"(?:(?P<moves>0*[1-9]\d*)/)?(?P<time>\d+)(?:\+(?P<bonus>\d+(?:\.\d*)?)(?P<is_delay>d)?)?", re.ASCII)


class TimeControlType(enum.Enum):
    """The pace of a game, as python-chess 1.11 has it."""

    UNKNOWN = 0
    UNLIMITED = 1
    STANDARD = 2
    RAPID = 3
    BLITZ = 4
    BULLET = 5


# Each is for less than so many seconds in 60 moves.
_PACES = {180: TimeControlType.BULLET, 900: TimeControlType.BLITZ, 3600: TimeControlType.RAPID}


@dataclasses.dataclass
class TimeControlPart:
    """So many seconds for so many moves, or for the rest of the game."""

    moves: int | None = None
    time: int = 0
    increment: float = 0
    delay: float = 0


@dataclasses.dataclass
class TimeControl:
    """The periods of a game. One without a clock has none."""

    parts: list[TimeControlPart] = dataclasses.field(default_factory=list)

    @property
    def type(self) -> TimeControlType:
        """The pace, by the time that the first period gives for 60 moves."""
        if "type" in vars(self):
            return TimeControlType(vars(self)["type"])
        if not self.parts:
            return TimeControlType.UNLIMITED
        seconds = self.parts[0].time + 60 * self.parts[0].increment
        return next((pace for limit, pace in _PACES.items() if seconds < limit), TimeControlType.STANDARD)

    @type.setter
    def type(self, pace: TimeControlType) -> None:
        vars(self)["type"] = pace

    @classmethod
    def from_pgn(cls, pgn: str) -> Self:
        """Reads a value such as `300+2`, `40/7200:3600`, `300+5d` or `-`."""
        parts = []
        for text in [] if pgn == "-" else pgn.split(":"):
            found = _PART.fullmatch(text)
            if not found:
                raise ValueError(f"invalid time control: {pgn!r}")
            part = TimeControlPart(int(found["moves"]) if found["moves"] else None, int(found["time"]))
            if found["bonus"]:
                setattr(part, "delay" if found["is_delay"] else "increment", float(found["bonus"]))
            parts.append(part)
        if any(part.moves is None for part in parts[:-1]):
            raise ValueError(f"only last part of time control can be sudden death: {pgn!r}")
        return cls(parts)

    def pgn(self) -> str:
        if any(part.moves is None for part in self.parts[:-1]):
            raise ValueError(f"only last part of time control can be sudden death: {self!r}")
        return ":".join(map(_write_part, self.parts)) or "-"

    def __str__(self) -> str:
        return self.pgn()


def parse_time_control(time_control: str) -> TimeControl:
    """As `TimeControl.from_pgn`, but as python-chess 1.11 has it: `?` is read too, and sudden death has 0 moves."""
    if time_control in ("", "?"):
        unknown = TimeControl()
        unknown.type = TimeControlType.UNKNOWN
        return unknown
    parts = TimeControl.from_pgn(time_control).parts
    return TimeControl([dataclasses.replace(part, moves=part.moves or 0) for part in parts])


def _write_part(part: TimeControlPart) -> str:
    if part.increment and part.delay:
        raise ValueError(f"time control part cannot have both increment and delay: {part!r}")
    bonus = f"+{part.delay:.15g}d" if part.delay else f"+{part.increment:.15g}" if part.increment else ""
    return f"{'' if part.moves is None else f'{part.moves}/'}{part.time}{bonus}"
