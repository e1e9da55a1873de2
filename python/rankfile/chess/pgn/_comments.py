"""The commands in comments: `[%clk]`, `[%emt]`, `[%eval]`, `[%csl]` and `[%cal]`."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Iterable
from typing import Self

from rankfile import _native
from rankfile.chess._arrow import Arrow
from rankfile.chess._pieces import WHITE, Color
from rankfile.chess._squares import Square
from rankfile.chess.engine import Cp, Mate, PovScore

_MARK = r"[RGYB](?:[a-h][1-8]){1,2}"
ARROWS = re.compile(rf"\[%c[sa]l\s+(?P<marks>{_MARK}(?:\s*,\s*{_MARK})*)\s*\]")

# These only find a command, to cut it out. Its value is read natively, as it is for tables.
CLOCK, ELAPSED, EVAL = (re.compile(rf"\[%{name}\s[^\[\]]*\]") for name in ("clk", "emt", "eval"))
_READERS: dict[re.Pattern[str], Callable[[list[str]], object]] = {
    CLOCK: _native.comment_clock,
    ELAPSED: _native.comment_elapsed,
    EVAL: _native.comment_eval,
}


def _readable(command: re.Pattern[str], comment: str) -> list[re.Match[str]]:
    """Where the command stands. One that cannot be read is just text."""
    read = _READERS.get(command)
    return [found for found in command.finditer(comment) if read is None or read([found[0]]) is not None]


def score_of(comments: list[str] | None, turn: Callable[[], Color | None]) -> PovScore | None:
    """The score for White. `#0` does not say who is mated, so it needs the side to move."""
    if (found := _native.comment_eval(comments)) is None:
        return None
    is_mate, number, _ = found
    if number or not is_mate:
        return PovScore(Mate(number) if is_mate else Cp(number), WHITE)
    mated = turn()
    return None if mated is None else PovScore(PovScore(Mate(0), mated).white(), WHITE)


def depth_of(comments: list[str] | None) -> int | None:
    found = _native.comment_eval(comments)
    return found[2] if found else None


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
    for found in reversed(_readable(command, comment)):
        before, after = comment[: found.start()], comment[found.end() :]
        left, right = before.rstrip(), after.lstrip()
        gap = "\n" if "\n" in before[len(left) :] + after[: len(after) - len(right)] else " "
        comment = left + gap + right if left and right else left + right
    return comment


def replace(command: re.Pattern[str], comments: list[str], text: str) -> None:
    """Puts `text` where the command last stands, or else at the end. Empty text removes the command."""
    is_placed = not text
    kept = []
    for comment in reversed(comments):
        if not is_placed and (places := _readable(command, comment)):
            found, is_placed = places[-1], True
            before = comment[: found.start()]
            gap = before[len(before.rstrip()) :]
            before = without(command, before).rstrip()
            kept.append((before and before + gap) + text + comment[found.end() :])
        elif rest := without(command, comment):
            kept.append(rest)
    comments[:] = kept[::-1] if is_placed else [*kept[::-1], text]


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
        return cls(
            text.strip(),
            arrows=arrows_in([comment]),
            eval=score_of([comment], lambda: turn),
            eval_depth=depth_of([comment]),
            clock=_native.comment_clock([comment]),
            emt=_native.comment_elapsed([comment]),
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
