"""Evaluations, and whose they are."""

from __future__ import annotations

import abc
import dataclasses
import functools
from typing import overload

from rankfile.chess._pieces import BLACK, WHITE, Color
from rankfile.chess.engine._wdl import PovWdl, Wdl, WdlModel, estimate


@functools.total_ordering
class Score(abc.ABC):
    """An evaluation for one side. Scores are ordered from being mated to having mated."""

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: int | None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """The centipawns. A mate has none, unless `mate_score` says what one on the board is worth."""
        side, amount = self._standing()
        if side == 0:
            return amount
        return None if mate_score is None else side * mate_score + amount

    def mate(self) -> int | None:
        """The moves to mate, negative if this side is mated."""
        side, amount = self._standing()
        return -amount if side else None

    def is_mate(self) -> bool:
        return self.mate() is not None

    def wdl(self, *, model: WdlModel = "sf", ply: int = 30, material: int = 58) -> Wdl:
        """The wins, draws and losses in 1,000 games. Models from `sf17` on go by `material`, older ones by `ply`."""
        return estimate(model, *self._standing(), ply, material)

    @abc.abstractmethod
    def _standing(self) -> tuple[int, int]:
        """1 if this side mates, -1 if it is mated and else 0; then an amount, of which more is better."""

    @abc.abstractmethod
    def __neg__(self) -> Score: ...

    def __pos__(self) -> Score:
        return self

    def __abs__(self) -> Score:
        return max(self, -self)

    def __eq__(self, other: object) -> bool:
        return self._standing() == other._standing() if isinstance(other, Score) else NotImplemented

    def __lt__(self, other: Score) -> bool:
        return self._standing() < other._standing() if isinstance(other, Score) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._standing())


@dataclasses.dataclass(eq=False, repr=False)
class Cp(Score):
    """An advantage in hundredths of a pawn."""

    cp: int

    def _standing(self) -> tuple[int, int]:
        return 0, self.cp

    def __neg__(self) -> Cp:
        return Cp(-self.cp)

    def __str__(self) -> str:
        return f"+{self.cp}" if self.cp > 0 else str(self.cp)

    def __repr__(self) -> str:
        return f"Cp({self})"


@dataclasses.dataclass(eq=False, repr=False)
class Mate(Score):
    """Mate in so many moves. If that is 0 or less, this side is the one mated."""

    moves: int

    def _standing(self) -> tuple[int, int]:
        return 1 if self.moves > 0 else -1, -self.moves

    def __neg__(self) -> Score:
        return Mate(-self.moves) if self.moves else MateGiven

    def __str__(self) -> str:
        return f"#+{self.moves}" if self.moves > 0 else f"#-{-self.moves}"

    def __repr__(self) -> str:
        return f"Mate({str(self)[1:]})"


class MateGivenType(Score):
    """This side has mated."""

    def _standing(self) -> tuple[int, int]:
        return 1, 0

    def __neg__(self) -> Mate:
        return Mate(0)

    def __str__(self) -> str:
        return "#+0"

    def __repr__(self) -> str:
        return "MateGiven"

    def __reduce__(self) -> str:
        return "MateGiven"


MateGiven = MateGivenType()


@dataclasses.dataclass(eq=False, repr=False)
class PovScore:
    """A score, and the side that it is for."""

    relative: Score
    turn: Color

    def pov(self, color: Color) -> Score:
        """The score for `color`."""
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Score:
        return self.pov(WHITE)

    def black(self) -> Score:
        return self.pov(BLACK)

    def is_mate(self) -> bool:
        return self.relative.is_mate()

    def wdl(self, *, model: WdlModel = "sf", ply: int = 30, material: int = 58) -> PovWdl:
        return PovWdl(self.relative.wdl(model=model, ply=ply, material=material), self.turn)

    def __hash__(self) -> int:
        return hash(self.white())

    def __eq__(self, other: object) -> bool:
        return self.white() == other.white() if isinstance(other, PovScore) else NotImplemented

    def __repr__(self) -> str:
        return f"PovScore({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"
