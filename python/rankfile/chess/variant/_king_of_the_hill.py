from rankfile.chess._bitboards import BB_CENTER
from rankfile.chess._board import Board
from rankfile.chess._pieces import KING


class KingOfTheHillBoard(Board):
    """A king on one of the four central squares wins too."""

    aliases = ["King of the Hill", "KOTH", "kingOfTheHill"]
    uci_variant = "kingofthehill"
    xboard_variant = "kingofthehill"
    packed_variants = [4]
    tbw_suffix = tbz_suffix = tbw_magic = tbz_magic = None
    _rules = "kingofthehill"

    def is_variant_win(self) -> bool:
        return bool(self.pieces_mask(KING, self.turn) & BB_CENTER)

    def is_variant_loss(self) -> bool:
        return bool(self.pieces_mask(KING, not self.turn) & BB_CENTER)
