"""A board class for each variant of chess."""

from rankfile._publish import publish_classes as _publish_classes
from rankfile.chess import _packing
from rankfile.chess._board import Board
from rankfile.chess.variant._atomic import AtomicBoard
from rankfile.chess.variant._crazyhouse import CrazyhouseBoard, CrazyhousePocket
from rankfile.chess.variant._horde import HordeBoard
from rankfile.chess.variant._king_of_the_hill import KingOfTheHillBoard
from rankfile.chess.variant._losing import AntichessBoard, GiveawayBoard, SuicideBoard
from rankfile.chess.variant._racing_kings import RacingKingsBoard
from rankfile.chess.variant._three_check import ThreeCheckBoard

__all__ = [
    "VARIANTS",
    "AntichessBoard",
    "AtomicBoard",
    "CrazyhouseBoard",
    "CrazyhousePocket",
    "GiveawayBoard",
    "HordeBoard",
    "KingOfTheHillBoard",
    "RacingKingsBoard",
    "SuicideBoard",
    "ThreeCheckBoard",
    "find_variant",
    "from_packed",
]

VARIANTS: list[type[Board]] = [
    Board,
    SuicideBoard,
    GiveawayBoard,
    AntichessBoard,
    AtomicBoard,
    KingOfTheHillBoard,
    RacingKingsBoard,
    HordeBoard,
    ThreeCheckBoard,
    CrazyhouseBoard,
]


def find_variant(name: str) -> type[Board]:
    """The class among `VARIANTS` that has this alias, in any case of letters."""
    for variant in VARIANTS:
        if name.lower() in map(str.lower, variant.aliases):
            return variant
    raise ValueError(f"unsupported variant: {name}")


def from_packed(packed: bytes, *, chess960: bool = False) -> Board:
    """The board that `pack` wrote, of whichever class that was."""
    number = _packing.split(packed).variant
    for variant in VARIANTS:
        if number in variant.packed_variants:
            return variant.from_packed(packed, chess960=chess960)
    raise ValueError(f"unsupported variant in packed setup: {number}")


_publish_classes(__name__, vars())
