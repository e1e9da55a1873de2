"""The `TimeControl` tag."""

from __future__ import annotations

import dataclasses
import re
from typing import Self

from rankfile.chess._missing import Missing

_PART = re.compile(r"(?:(?P<moves>\d+)/)?(?P<time>\d+)(?:\+(?P<bonus>\d+(?:\.\d*)?)(?P<is_delay>d)?)?")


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

    type = Missing("version 2.0 has only the parts")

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
        return ":".join(map(_write_part, self.parts)) or "-"

    def __str__(self) -> str:
        return self.pgn()


def _write_part(part: TimeControlPart) -> str:
    if part.increment and part.delay:
        raise ValueError(f"time control part cannot have both increment and delay: {part!r}")
    bonus = f"+{part.delay:g}d" if part.delay else f"+{part.increment:g}" if part.increment else ""
    return f"{'' if part.moves is None else f'{part.moves}/'}{part.time}{bonus}"
