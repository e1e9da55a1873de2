"""Wins, draws and losses, and the models that estimate them from a score.

Each of Stockfish's models is a logistic curve with a centre and a spread. Their coefficients here were fitted to the
values that python-chess gives, and a test holds them to those.
"""

from __future__ import annotations

import dataclasses
import functools
import math
from typing import Literal

from rankfile.chess._pieces import BLACK, WHITE, Color

WdlModel = Literal[
    "sf", "sf19", "sf18", "sf17.1", "sf17", "sf16.1", "sf16", "sf15.1", "sf15", "sf14", "sf12", "lichess"
]

# The centre and the spread in centipawns, as cubics in the ply over 64.
_BY_PLY = {
    "sf16.1": (
        (-0.298454219, 2.056337156, 0.380591037, 97.932225023),
        (-1.497534242, 10.977110471, -24.827728038, 33.878032986),
    ),
    "sf16": (
        (0.115965015, -0.859802043, 7.066713826, 93.709659777),
        (-0.699496137, 4.04783472, -4.350088122, 19.345482713),
    ),
    "sf15.1": (
        (-0.161414125, 0.743802075, 4.223374003, 95.428657568),
        (-0.73610682, 4.422464817, -5.731415058, 20.390664645),
    ),
    "sf15": ((-0.11720246, 0.594729104, 11.2065546, 122.606222), (-1.79066759, 11.30759193, -17.43677612, 36.47147479)),
    "sf14": (
        (-3.68389304, 30.07065921, -60.52878723, 149.53378557),
        (-2.0181857, 15.85685038, -29.83452023, 47.59078827),
    ),
    "sf12": (
        (-8.24404295, 64.23892342, -95.73056462, 153.86478679),
        (-3.37154371, 28.44489198, -56.67657741, 72.05858751),
    ),
}
# The centre is a pawn, and the spread is the quotient of two cubics in the material over 58.
_BY_MATERIAL = {
    "sf19": (
        (1.4301128878, 3.7599610968, -7.3640651602, 16.770908889),
        (-0.34371033346, 0.89672559334, -0.82052528335, 1.0),
    ),
    "sf18": (
        (20.138801829, -32.671699333, 16.805929199, 11.436924242),
        (-0.1736720961, 0.44648467194, -0.34719364624, 1.0),
    ),
    "sf17.1": (
        (24.955029032, -42.858766496, 23.497862272, 12.74348259),
        (-0.034899828244, 0.10580307764, -0.095203400914, 1.0),
    ),
    "sf17": (
        (21.455044788, -32.627434605, 16.90048271, 12.206297134),
        (-0.089018315661, 0.28806597133, -0.31563112791, 1.0),
    ),
}


@dataclasses.dataclass(frozen=True)
class Wdl:
    """The wins, draws and losses of one side."""

    wins: int
    draws: int
    losses: int

    def total(self) -> int:
        return self.wins + self.draws + self.losses

    def winning_chance(self) -> float:
        return self.wins / self.total()

    def drawing_chance(self) -> float:
        return self.draws / self.total()

    def losing_chance(self) -> float:
        return self.losses / self.total()

    def expectation(self) -> float:
        """The points from one game, from 0 to 1."""
        return (self.wins + self.draws / 2) / self.total()

    def __bool__(self) -> bool:
        return self.total() != 0

    def __pos__(self) -> Wdl:
        return self

    def __neg__(self) -> Wdl:
        return Wdl(self.losses, self.draws, self.wins)


@dataclasses.dataclass(frozen=True, repr=False)
class PovWdl:
    """Wins, draws and losses, and the side that they are for."""

    relative: Wdl
    turn: Color

    def pov(self, color: Color) -> Wdl:
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Wdl:
        return self.pov(WHITE)

    def black(self) -> Wdl:
        return self.pov(BLACK)

    def __bool__(self) -> bool:
        return bool(self.relative)

    def __repr__(self) -> str:
        return f"PovWdl({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"


def estimate(model: str, mating_side: int, amount: int, ply: int, material: int) -> Wdl:
    """`amount` is the centipawns; or, if `mating_side` is 1 or -1, the moves to mate with either sign."""
    if model == "lichess":
        lead = mating_side * 100 * (21 - min(abs(amount), 10)) if mating_side else _held(amount, -1000, 1000)
        wins = _per_mille(0.00368208 * lead)
        return Wdl(wins, 0, 1000 - wins)
    if mating_side:
        return Wdl(1000, 0, 0) if mating_side > 0 else Wdl(0, 0, 1000)
    if model in _BY_PLY:
        # That version counted whole moves, from 8 to 120.
        ply = _held(ply - ply % 2, 14, 238) if model == "sf16.1" else _held(ply, 0, 240)
        centre, spread = (_cubic(terms, ply / 64) for terms in _BY_PLY[model])
    else:
        above, below = (
            _cubic(terms, _held(material, 17, 78) / 58) for terms in _BY_MATERIAL.get(model, _BY_MATERIAL["sf19"])
        )
        centre, spread = 100, above / below
    wins, losses = (_per_mille((_held(lead, -4000, 4000) - centre) / spread) for lead in (amount, -amount))
    return Wdl(wins, 1000 - wins - losses, losses)


def _held(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def _cubic(terms: tuple[float, ...], x: float) -> float:
    return functools.reduce(lambda total, term: total * x + term, terms)


def _per_mille(logit: float) -> int:
    return int(0.5 + 1000 / (1 + math.exp(-logit)))
