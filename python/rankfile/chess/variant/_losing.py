from rankfile.chess._board import Board
from rankfile.chess._status import Status

# Without pawns, each game can use the other's Syzygy tables.
_SUICIDE_TABLES = ".stbw", ".stbz", bytes.fromhex("7bf69315"), bytes.fromhex("e4cfe723")
_GIVEAWAY_TABLES = ".gtbw", ".gtbz", bytes.fromhex("bc55bc21"), bytes.fromhex("d6f51b50")


class SuicideBoard(Board):
    """Captures are compulsory and the king is an ordinary piece. When a side cannot move, the fewer pieces win."""

    aliases = ["Suicide", "Suicide chess"]
    uci_variant = "suicide"
    xboard_variant = "suicide"
    packed_variants = [128]
    tbw_suffix, tbz_suffix, tbw_magic, tbz_magic = _SUICIDE_TABLES
    pawnless_tbw_suffix, pawnless_tbz_suffix, pawnless_tbw_magic, pawnless_tbz_magic = _GIVEAWAY_TABLES
    connected_kings = True
    one_king = False
    captures_compulsory = True
    _rules = "antichess"

    def _surplus(self) -> int:
        return self.occupied_co[self.turn].bit_count() - self.occupied_co[not self.turn].bit_count()

    def is_variant_win(self) -> bool:
        return not self.occupied_co[self.turn] or (self.is_stalemate() and self._surplus() < 0)

    def is_variant_loss(self) -> bool:
        return self.is_stalemate() and self._surplus() > 0

    def is_variant_draw(self) -> bool:
        return self.is_stalemate() and self._surplus() == 0

    def _packed_extras(self) -> bytes:
        # A promoted king cannot castle, which matters only while its side has the right.
        return self._effective_promoted().to_bytes(8)

    def _unpack_extras(self, extras: bytes) -> None:
        self.promoted = int.from_bytes(extras[:8].ljust(8, b"\0")) & self.occupied

    def status(self) -> Status:
        status = super().status() & ~(Status.MISSING_KING | Status.TOO_MANY_KINGS)
        # A side loses its last piece to the other's move, so it is then the one to move.
        return status if self.occupied_co[not self.turn] else status | Status.VARIANT


class GiveawayBoard(SuicideBoard):
    """As Suicide, but the side that cannot move wins."""

    aliases = ["Giveaway", "Giveaway chess", "Give away", "Give away chess"]
    uci_variant = "giveaway"
    xboard_variant = "giveaway"
    packed_variants = [129]
    tbw_suffix, tbz_suffix, tbw_magic, tbz_magic = _GIVEAWAY_TABLES
    pawnless_tbw_suffix, pawnless_tbz_suffix, pawnless_tbw_magic, pawnless_tbz_magic = _SUICIDE_TABLES

    def is_variant_win(self) -> bool:
        return not self.occupied_co[self.turn] or self.is_stalemate()

    def is_variant_loss(self) -> bool:
        return False

    def is_variant_draw(self) -> bool:
        return False


class AntichessBoard(GiveawayBoard):
    """As Giveaway, but with no castling."""

    aliases = ["Antichess", "Anti chess", "Anti"]
    uci_variant = "antichess"
    packed_variants = [6]
    starting_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"

    def __init__(self, fen: str | None = starting_fen, chess960: bool = False) -> None:
        super().__init__(fen, chess960=chess960)

    def reset(self) -> None:
        self.set_fen(self.starting_fen)

    def _packed_extras(self) -> bytes:
        # Lichess fixes this format, and it has no room for them.
        if self._effective_promoted():
            raise ValueError("a packed Antichess position cannot hold a promoted king whose side may castle")
        return b""

    def status(self) -> Status:
        return super().status() | (Status.INVALID_CASTLING_RIGHTS if self.castling_rights else Status.VALID)
