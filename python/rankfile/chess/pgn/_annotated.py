"""The layer of a node that holds its comments and glyphs."""

from __future__ import annotations

import abc
from collections.abc import Iterable

from rankfile import _native
from rankfile.chess._arrow import Arrow
from rankfile.chess._pieces import Color
from rankfile.chess._squares import Square
from rankfile.chess.engine import MateGiven, PovScore
from rankfile.chess.pgn import _comments


def as_list(comment: str | Iterable[str]) -> list[str]:
    return ([comment] if comment else []) if isinstance(comment, str) else list(comment)


class Annotated(abc.ABC):
    # Most nodes have neither, so they are made on first use.
    _comments: list[str] | None = None
    _nags: set[int] | None = None

    @abc.abstractmethod
    def turn(self) -> Color:
        """The side to move at this node."""

    @property
    def comments(self) -> list[str]:
        """The comments after the move."""
        if self._comments is None:
            self._comments = []
        return self._comments

    @comments.setter
    def comments(self, comments: str | list[str]) -> None:
        self._comments = comments if isinstance(comments, list) else as_list(comments)

    @property
    def comment(self) -> str:
        """All of `comments` as one text."""
        return " ".join(self._comments or ())

    @comment.setter
    def comment(self, comment: str) -> None:
        self._comments = as_list(comment)

    @property
    def nags(self) -> set[int]:
        """The glyphs after the move."""
        if self._nags is None:
            self._nags = set()
        return self._nags

    @nags.setter
    def nags(self, nags: set[int]) -> None:
        self._nags = nags

    def clock(self) -> float | None:
        """The seconds left after the move, from `[%clk]`."""
        return _native.comment_clock(self._comments)

    def set_clock(self, seconds: float | None) -> None:
        _comments.replace(_comments.CLOCK, self.comments, _comments.time_command("clk", seconds))

    def emt(self) -> float | None:
        """The seconds spent on the move, from `[%emt]`."""
        return _native.comment_elapsed(self._comments)

    def set_emt(self, seconds: float | None) -> None:
        _comments.replace(_comments.ELAPSED, self.comments, _comments.time_command("emt", seconds))

    def eval(self) -> PovScore | None:
        """The evaluation, from `[%eval]`, for the side to move."""
        score = _comments.score_of(self._comments, self.turn)
        if score is None:
            return None
        turn = self.turn()
        return PovScore(score.pov(turn), turn)

    def eval_depth(self) -> int | None:
        return _comments.depth_of(self._comments)

    def set_eval(self, score: PovScore | None, depth: int | None = None) -> None:
        """Sets or removes the evaluation. `#0` can only say that the side to move is mated."""
        if score is not None and score.white().mate() == 0 and score.pov(self.turn()) == MateGiven:
            score = None
        _comments.replace(_comments.EVAL, self.comments, _comments.eval_command(score, depth))

    def arrows(self) -> list[Arrow]:
        """The circles and arrows, from `[%csl]` and `[%cal]`."""
        return _comments.arrows_in(self._comments)

    def set_arrows(self, arrows: Iterable[Arrow | tuple[Square, Square]]) -> None:
        commands = "".join(_comments.arrow_commands(arrows))
        _comments.replace(_comments.ARROWS, self.comments, "")
        self.comments[:0] = as_list(commands)
