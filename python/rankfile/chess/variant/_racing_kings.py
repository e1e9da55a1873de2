from rankfile.chess._bitboards import BB_RANK_8
from rankfile.chess._board import Board
from rankfile.chess._pieces import BISHOP, BLACK, COLORS, KING, KNIGHT, QUEEN, ROOK, Color
from rankfile.chess._status import Status

_STARTING_SET = {KNIGHT: 2, BISHOP: 2, ROOK: 2, QUEEN: 1}


class RacingKingsBoard(Board):
    """The first king on the eighth rank wins, and no move may give check."""

    aliases = ["Racing Kings", "Racing", "Race", "racingkings"]
    uci_variant = "racingkings"
    xboard_variant = "racingkings"
    packed_variants = [9]
    tbw_suffix = tbz_suffix = tbw_magic = tbz_magic = None
    starting_fen = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"
    _rules = "racingkings"

    def __init__(self, fen: str | None = starting_fen, chess960: bool = False) -> None:
        super().__init__(fen, chess960=chess960)

    def reset(self) -> None:
        self.set_fen(self.starting_fen)

    def _has_arrived(self, color: Color) -> bool:
        return bool(self.pieces_mask(KING, color) & BB_RANK_8)

    def is_variant_draw(self) -> bool:
        return all(map(self._has_arrived, COLORS))

    def is_variant_win(self) -> bool:
        return self.is_variant_end() and self._has_arrived(self.turn) and not self._has_arrived(not self.turn)

    def is_variant_loss(self) -> bool:
        return self.is_variant_end() and not self._has_arrived(self.turn)

    def status(self) -> Status:
        status = super().status() & ~Status.TOO_MUCH_MATERIAL
        if self.is_check():
            status |= Status.RACE_CHECK
        if self.pawns:
            status |= Status.VARIANT & ~Status.RACE_OVER
        if self.turn == BLACK and self.is_variant_draw():
            status |= Status.RACE_OVER
        if any(len(self.pieces(kind, color)) > most for kind, most in _STARTING_SET.items() for color in COLORS):
            status |= Status.RACE_MATERIAL
        return status
