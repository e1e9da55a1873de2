from rankfile.chess import _validity
from rankfile.chess._bitboards import BB_RANK_1, BB_RANK_8
from rankfile.chess._board import Board
from rankfile.chess._pieces import COLORS, KING, PAWN, WHITE
from rankfile.chess._status import Status

_HORDE_SIZE = 36


class HordeBoard(Board):
    """White has 36 pawns and no king. Black wins by capturing them all."""

    aliases = ["Horde", "Horde chess"]
    uci_variant = "horde"
    xboard_variant = "horde"
    packed_variants = [8]
    tbw_suffix = tbz_suffix = tbw_magic = tbz_magic = None
    starting_fen = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"
    _rules = "horde"

    def __init__(self, fen: str | None = starting_fen, chess960: bool = False) -> None:
        super().__init__(fen, chess960=chess960)

    def reset(self) -> None:
        self.set_fen(self.starting_fen)

    def is_variant_draw(self) -> bool:
        return not self.occupied

    def is_variant_win(self) -> bool:
        return bool(self.occupied) and not self.occupied_co[not self.turn]

    def is_variant_loss(self) -> bool:
        return bool(self.occupied) and not self.occupied_co[self.turn]

    def status(self) -> Status:
        status = super().status() & ~(Status.MISSING_KING | Status.PAWNS_ON_BACKRANK | Status.TOO_MUCH_MATERIAL)
        if self.kings.bit_count() != 1:
            status |= Status.TOO_MANY_KINGS if self.kings else Status.NO_BLACK_KING
        for color in COLORS:
            # Whichever side has no king is the horde, whose pawns may stand on its own first rank.
            home, goal = (BB_RANK_1, BB_RANK_8) if color == WHITE else (BB_RANK_8, BB_RANK_1)
            is_horde = not self.pieces_mask(KING, color)
            if self.pieces_mask(PAWN, color) & (goal if is_horde else goal | home):
                status |= Status.PAWNS_ON_BACKRANK
            if (
                self.occupied_co[color].bit_count() > _HORDE_SIZE
                if is_horde
                else _validity.pawns_needed(self, color) > 8
            ):
                status |= _validity.too_much_material(self, _HORDE_SIZE, _HORDE_SIZE)
        return status
