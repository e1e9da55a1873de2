"""Any piece on any board: pieces from Betza notation, and games from `variants.ini` definitions."""

from __future__ import annotations

import dataclasses

from rankfile._native import (
    Definitions,
    FairyBoard,
    FairyGame,
    FairyMove,
    FairyPiece,
    FairyPosition,
    Movement,
    StandingPiece,
)

__all__ = [
    "DefinitionError",
    "Definitions",
    "FairyBoard",
    "FairyGame",
    "FairyMove",
    "FairyOutcome",
    "FairyPiece",
    "FairyPosition",
    "Movement",
    "PieceError",
    "StandingPiece",
]


class PieceError(ValueError):
    """A piece that cannot be made, or whose letter a board has given to another."""


class DefinitionError(ValueError):
    """A definition that cannot be read or is not played. `line` is the line at fault, from 1."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


@dataclasses.dataclass(frozen=True)
class FairyOutcome:
    """The end of a game. `winner` is `True` for White and `None` for a draw; `reason` is like `checkmate`."""

    winner: bool | None
    reason: str
