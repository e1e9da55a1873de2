import re
from collections.abc import Sequence

from rankfile._native import Move
from rankfile.chess._board import Board
from rankfile.chess._epd import Operand
from rankfile.chess._pieces import BLACK, WHITE, ByColor
from rankfile.chess._status import Status

_REMAINING = re.compile(r"(\d\d?)\+(\d\d?)")
_GIVEN = re.compile(r"\+(\d\d?)\+(\d\d?)")


class ThreeCheckBoard(Board):
    """The third check wins too. Its FEN has the checks that remain, `3+3`, or at its end those given, `+0+0`."""

    aliases = ["Three-check", "Three check", "Threecheck", "Three check chess", "3-check", "3 check", "3check"]
    uci_variant = "3check"
    xboard_variant = "3check"
    packed_variants = [5]
    tbw_suffix = tbz_suffix = tbw_magic = tbz_magic = None
    starting_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 3+3 0 1"
    _rules = "3check"

    def __init__(self, fen: str | None = starting_fen, chess960: bool = False) -> None:
        super().__init__(fen, chess960=chess960)

    @property
    def remaining_checks(self) -> ByColor[int]:
        """The checks that each side must still give."""
        return self._remaining_checks

    @remaining_checks.setter
    def remaining_checks(self, checks: Sequence[int]) -> None:
        self._remaining_checks = checks

    def reset_board(self) -> None:
        super().reset_board()
        self.remaining_checks = [3, 3]

    def clear_board(self) -> None:
        super().clear_board()
        self.remaining_checks = [3, 3]

    def apply_mirror(self) -> None:
        super().apply_mirror()
        self.remaining_checks = list(self.remaining_checks)[::-1]

    def set_fen(self, fen: str) -> None:
        fields, white, black = fen.split(), 3, 3
        if len(fields) > 4 and (given := _GIVEN.fullmatch(fields[-1])):
            white, black = 3 - int(given[1]), 3 - int(given[2])
            del fields[-1]
        elif len(fields) > 4 and (remaining := _REMAINING.fullmatch(fields[4])):
            white, black = int(remaining[1]), int(remaining[2])
            del fields[4]
        super().set_fen(" ".join(fields))
        self.remaining_checks = [black, white]

    def set_epd(self, epd: str) -> dict[str, Operand]:
        fields = epd.replace(";", " ").split()
        return self._set_epd(epd, 5 if len(fields) > 4 and _REMAINING.fullmatch(fields[4]) else 4)

    def _position_fields(self, shredder: bool, en_passant: str, promoted: bool | None) -> str:
        black, white = (max(0, checks) for checks in self.remaining_checks)
        return f"{super()._position_fields(shredder, en_passant, promoted)} {white}+{black}"

    def _packed_extras(self) -> bytes:
        black, white = (min(15, max(0, 3 - checks)) for checks in self.remaining_checks)
        return bytes([white << 4 | black])

    def _unpack_extras(self, extras: bytes) -> None:
        white, black = divmod(extras[0] if extras else 0, 16)
        self.remaining_checks = [3 - black, 3 - white]

    def _transposition_key(self) -> tuple[object, ...]:
        return super()._transposition_key(), self.remaining_checks[WHITE], self.remaining_checks[BLACK]

    def is_variant_draw(self) -> bool:
        return max(self.remaining_checks) <= 0

    def is_variant_win(self) -> bool:
        return self.remaining_checks[self.turn] <= 0 < self.remaining_checks[not self.turn]

    def is_variant_loss(self) -> bool:
        return self.remaining_checks[not self.turn] <= 0 < self.remaining_checks[self.turn]

    def is_irreversible(self, move: Move) -> bool:
        return super().is_irreversible(move) or self.gives_check(move)

    def status(self) -> Status:
        is_impossible = self.is_variant_draw() or max(self.remaining_checks) > 3
        return super().status() | (Status.VARIANT if is_impossible else Status.VALID)
