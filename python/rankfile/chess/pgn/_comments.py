"""The commands in comments: `[%clk]`, `[%emt]`, `[%eval]`, `[%csl]` and `[%cal]`."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterable
from typing import Self

from rankfile.chess._arrow import Arrow
from rankfile.chess._pieces import WHITE, Color
from rankfile.chess._squares import Square
from rankfile.chess.engine import Cp, Mate, PovScore

_TIME = r"(?:(?P<hours>\d+):)?(?P<minutes>\d+):(?P<seconds>\d+(?:\.\d*)?)"
_MARK = r"[RGYB](?:[a-h][1-8]){1,2}"
CLOCK = re.compile(rf"\[%clk\s+{_TIME}\s*\]")
ELAPSED = re.compile(rf"\[%emt\s+{_TIME}\s*\]")
EVAL = re.compile(
    r"\[%eval\s+(?:#(?P<mate>[+-]?\d{1,9})|(?P<pawns>[+-]?(?:\d{1,10}(?:\.\d*)?|\.\d+)))(?:,(?P<depth>\d+))?\s*\]"
)
ARROWS = re.compile(rf"\[%c[sa]l\s+(?P<marks>{_MARK}(?:\s*,\s*{_MARK})*)\s*\]")


def find(command: re.Pattern[str], comments: Iterable[str] | None) -> re.Match[str] | None:
    for comment in comments or ():
        if found := command.search(comment):
            return found
    return None


def seconds_of(found: re.Match[str] | None) -> float | None:
    if not found:
        return None
    hours, minutes, seconds = found.groups("0")
    return 3600 * int(hours) + 60 * int(minutes) + float(seconds)


def score_of(found: re.Match[str] | None, turn: Color | None) -> PovScore | None:
    """The score for White. `#0` does not say who is mated, so it needs the side to move."""
    if not found:
        return None
    if not found["mate"]:
        return PovScore(Cp(round(100 * float(found["pawns"]))), WHITE)
    if moves := int(found["mate"]):
        return PovScore(Mate(moves), WHITE)
    return None if turn is None else PovScore(PovScore(Mate(0), turn).white(), WHITE)


def depth_of(found: re.Match[str] | None) -> int | None:
    return int(found["depth"]) if found and found["depth"] else None


def arrows_in(comments: Iterable[str] | None) -> list[Arrow]:
    commands = [found["marks"] for comment in comments or () for found in ARROWS.finditer(comment)]
    return [Arrow.from_pgn(mark.strip()) for marks in commands for mark in marks.split(",")]


def time_command(name: str, seconds: float | None) -> str:
    if seconds is None:
        return ""
    minutes, milliseconds = divmod(round(1000 * max(0, seconds)), 60_000)
    rest = f"{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
    return f"[%{name} {minutes // 60}:{minutes % 60:02}:{rest}]"


def eval_command(score: PovScore | None, depth: int | None) -> str:
    if score is None:
        return ""
    centipawns = score.white().score()
    value = f"#{score.white().mate()}" if centipawns is None else f"{centipawns / 100:.2f}"
    return f"[%eval {value}{'' if depth is None else f',{max(0, depth)}'}]"


def arrow_commands(arrows: Iterable[Arrow | tuple[Square, Square]]) -> list[str]:
    marks = [arrow if isinstance(arrow, Arrow) else Arrow(*arrow) for arrow in arrows]
    circles = ",".join(mark.pgn() for mark in marks if mark.tail == mark.head)
    lines = ",".join(mark.pgn() for mark in marks if mark.tail != mark.head)
    return [f"[%{name} {text}]" for name, text in (("csl", circles), ("cal", lines)) if text]


def without(command: re.Pattern[str], comment: str) -> str:
    """The comment with the command cut out, and one gap where it stood."""
    while found := command.search(comment):
        before, after = comment[: found.start()], comment[found.end() :]
        left, right = before.rstrip(), after.lstrip()
        gap = "\n" if "\n" in before[len(left) :] + after[: len(after) - len(right)] else " "
        comment = left + gap + right if left and right else left + right
    return comment


def replace(command: re.Pattern[str], comments: list[str], text: str) -> None:
    """Puts `text` where the command first stands, or else at the end. Empty text removes the command."""
    is_placed = not text
    kept = []
    for comment in comments:
        if not is_placed and (found := command.search(comment)):
            kept.append(comment[: found.start()] + text + comment[found.end() :])
            is_placed = True
        elif rest := without(command, comment):
            kept.append(rest)
    comments[:] = kept if is_placed else [*kept, text]


@dataclasses.dataclass
class Comment:
    """One comment, taken apart into its text and its commands."""

    text: str = ""
    _: dataclasses.KW_ONLY
    arrows: list[Arrow] = dataclasses.field(default_factory=list)
    eval: PovScore | None = None
    eval_depth: int | None = None
    clock: float | None = None
    emt: float | None = None

    @classmethod
    def from_pgn(cls, comment: str, *, turn: Color | None = None) -> Self:
        """Reads the text between the braces. `turn`, the side to move, is needed for `[%eval #0]`."""
        text = comment
        for command in (CLOCK, ELAPSED, EVAL, ARROWS):
            text = without(command, text)
        clock, emt, evaluation = ([None, *command.finditer(comment)][-1] for command in (CLOCK, ELAPSED, EVAL))
        return cls(
            text.strip(),
            arrows=arrows_in([comment]),
            eval=score_of(evaluation, turn),
            eval_depth=depth_of(evaluation),
            clock=seconds_of(clock),
            emt=seconds_of(emt),
        )

    def pgn(self) -> str:
        """The text to put between braces."""
        parts = [
            self.text.replace("{", "").replace("}", "").strip(),
            *arrow_commands(self.arrows),
            eval_command(self.eval, self.eval_depth),
            time_command("emt", self.emt),
            time_command("clk", self.clock),
        ]
        return " ".join(filter(None, parts))

    def __str__(self) -> str:
        return self.pgn()
