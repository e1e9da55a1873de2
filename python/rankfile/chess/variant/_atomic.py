from rankfile.chess._board import Board
from rankfile.chess._pieces import KING
from rankfile.chess._status import Status


class AtomicBoard(Board):
    """A capture blows up the capturer and every piece but a pawn beside it. Blowing up the other king wins."""

    aliases = ["Atomic", "Atom", "Atomic chess"]
    uci_variant = "atomic"
    xboard_variant = "atomic"
    packed_variants = [7]
    tbw_suffix, tbz_suffix = ".atbw", ".atbz"
    tbw_magic, tbz_magic = bytes.fromhex("558da449"), bytes.fromhex("91a95eeb")
    connected_kings = True
    _rules = "atomic"

    def is_variant_win(self) -> bool:
        return bool(self.kings) and not self.pieces_mask(KING, not self.turn)

    def is_variant_loss(self) -> bool:
        return bool(self.kings) and not self.pieces_mask(KING, self.turn)

    def status(self) -> Status:
        status = super().status()
        if self.pieces_mask(KING, not self.turn):
            status &= ~Status.MISSING_KING
        # One explosion can open many lines at once.
        return status if self.ep_square is not None else status & ~Status.IMPOSSIBLE_CHECK
