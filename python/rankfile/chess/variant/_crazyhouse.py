from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rankfile._native import Move, SquareSet
from rankfile.chess import _san
from rankfile.chess._bitboards import BB_ALL, Bitboard
from rankfile.chess._board import Board
from rankfile.chess._pieces import (
    BISHOP,
    BLACK,
    COLORS,
    KING,
    KNIGHT,
    PAWN,
    PIECE_TYPES,
    QUEEN,
    ROOK,
    WHITE,
    Color,
    Piece,
    PieceType,
    piece_symbol,
)
from rankfile.chess._status import Status

_POCKETS = re.compile(r"(?P<board>[^\[]*)\[(?P<pockets>.*)\]|(?P<ranks>(?:[^/]*/){7}[^/]*)/(?P<ninth>[^/]*)")
_FULL_SET = {KNIGHT: 4, BISHOP: 4, ROOK: 4, QUEEN: 2}
_LARGEST_COUNT = 255


class CrazyhousePocket:
    """The pieces that one side has in hand."""

    def __init__(self, symbols: Iterable[str] = "") -> None:
        self._counts = dict.fromkeys(PIECE_TYPES, 0)
        for symbol in symbols:
            self.add(Piece.from_symbol(symbol).piece_type)

    def count(self, piece_type: PieceType) -> int:
        return self._counts[piece_type]

    def _set_count(self, piece_type: PieceType, count: int) -> None:
        self._counts[piece_type] = count

    def add(self, piece_type: PieceType) -> None:
        if self.count(piece_type) == _LARGEST_COUNT:
            raise ValueError(f"a pocket holds at most {_LARGEST_COUNT} pieces of a type")
        self._set_count(piece_type, self.count(piece_type) + 1)

    def remove(self, piece_type: PieceType) -> None:
        if not self.count(piece_type):
            raise AssertionError(f"cannot remove {piece_symbol(piece_type)} from {self!r}")
        self._set_count(piece_type, self.count(piece_type) - 1)

    def reset(self) -> None:
        """Empties the pocket."""
        for piece_type in PIECE_TYPES:
            self._set_count(piece_type, 0)

    def copy(self) -> CrazyhousePocket:
        return CrazyhousePocket(str(self))

    def __len__(self) -> int:
        return sum(map(self.count, PIECE_TYPES))

    def __str__(self) -> str:
        return "".join(piece_symbol(piece_type) * self.count(piece_type) for piece_type in reversed(PIECE_TYPES))

    def __repr__(self) -> str:
        return f"CrazyhousePocket({str(self)!r})"


class _BoardPocket(CrazyhousePocket):
    """A pocket whose pieces are kept in a board."""

    def __init__(self, board: Board, color: Color) -> None:
        self._board, self._color = board, color

    def count(self, piece_type: PieceType) -> int:
        return self._board._pocket(self._color, piece_type)

    def _set_count(self, piece_type: PieceType, count: int) -> None:
        self._board._set_pocket(self._color, piece_type, count)

    def __reduce__(self) -> tuple[Any, ...]:
        return CrazyhousePocket, (str(self),)


class _BoardPockets(list[CrazyhousePocket]):
    """A board's pockets by colour. Assigning to one fills the board's."""

    def __setitem__(self, color: Any, pocket: Any) -> None:
        for piece_type in PIECE_TYPES:
            self[color]._set_count(piece_type, pocket.count(piece_type))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class CrazyhouseBoard(Board):
    """A captured piece changes sides, and may be dropped back on the board instead of a move."""

    aliases = ["Crazyhouse", "Crazy House", "House", "ZH"]
    uci_variant = "crazyhouse"
    xboard_variant = "crazyhouse"
    packed_variants = [1]
    tbw_suffix = tbz_suffix = tbw_magic = tbz_magic = None
    starting_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1"
    _rules = "crazyhouse"

    def __init__(self, fen: str | None = starting_fen, chess960: bool = False) -> None:
        super().__init__(fen, chess960=chess960)

    @property
    def pockets(self) -> list[CrazyhousePocket]:
        """Each side's pocket. Changing one changes the board."""
        return _BoardPockets([_BoardPocket(self, BLACK), _BoardPocket(self, WHITE)])

    @pockets.setter
    def pockets(self, pockets: Sequence[CrazyhousePocket]) -> None:
        self.pockets[BLACK], self.pockets[WHITE] = pockets[BLACK].copy(), pockets[WHITE].copy()

    def reset_board(self) -> None:
        super().reset_board()
        self.pockets = [CrazyhousePocket()] * 2

    def clear_board(self) -> None:
        super().clear_board()
        self.pockets = [CrazyhousePocket()] * 2

    def apply_mirror(self) -> None:
        super().apply_mirror()
        self.pockets = self.pockets[::-1]

    def set_fen(self, fen: str) -> None:
        pieces, *fields = fen.split() or [""]
        in_hand = ""
        if found := _POCKETS.fullmatch(pieces):
            pieces, in_hand = found["board"] or found["ranks"] or "", found["pockets"] or found["ninth"] or ""
        letters = in_hand.strip("-")
        white = CrazyhousePocket(letter for letter in letters if letter.isupper())
        black = CrazyhousePocket(letter for letter in letters if not letter.isupper())
        super().set_fen(" ".join([pieces, *fields]))
        self.pockets = [black, white]

    def _position_fields(self, shredder: bool, en_passant: str, promoted: bool | None) -> str:
        black, white = self.pockets
        return self._fen_fields(shredder, en_passant, promoted, f"[{str(white).upper()}{black}]")

    def _packed_extras(self) -> bytes:
        counts = [(self._pocket(WHITE, kind), self._pocket(BLACK, kind)) for kind in range(PAWN, KING)]
        if max(map(max, counts)) > 15:
            raise ValueError("a packed position holds at most 15 pieces of a type in a pocket")
        return bytes(white | black << 4 for white, black in counts) + self.promoted.to_bytes(8)

    def _unpack_extras(self, extras: bytes) -> None:
        extras = extras.ljust(13, b"\0")
        for piece_type, counts in enumerate(extras[:5], PAWN):
            self._set_pocket(WHITE, piece_type, counts & 15)
            self._set_pocket(BLACK, piece_type, counts >> 4)
        self.promoted = int.from_bytes(extras[5:13]) & self.occupied

    def _transposition_key(self) -> tuple[object, ...]:
        return super()._transposition_key(), str(self.pockets[WHITE]), str(self.pockets[BLACK])

    def legal_drop_squares_mask(self) -> Bitboard:
        return self._legal_drop_squares()

    def legal_drop_squares(self) -> SquareSet:
        """The squares where a drop leaves the king out of check. A pawn is still barred from the back ranks."""
        return SquareSet(self.legal_drop_squares_mask())

    def generate_pseudo_legal_drops(self, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        return self._generate_drops(to_mask)

    def generate_legal_drops(self, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        return self.generate_pseudo_legal_drops(to_mask & self.legal_drop_squares_mask())

    def parse_san(self, san: str) -> Move:
        if "@" not in san or san == "@@@@":
            return super().parse_san(san)
        move = Move.from_uci(("P" if san.startswith("@") else "") + san.rstrip("+#"))
        if not self.is_legal(move):
            raise _san.refusal(self, f"illegal drop san: {san!r} in", san)
        return move

    def _has_idled_for(self, halfmoves: int) -> bool:
        return False

    def is_irreversible(self, move: Move) -> bool:
        return self._reduces_castling_rights(move)

    def _total(self, piece_type: PieceType) -> int:
        """The unpromoted pieces of a type, on the board and in both pockets."""
        unpromoted = ~self._effective_promoted()
        return sum(
            (self.pieces_mask(piece_type, side) & unpromoted).bit_count() + self._pocket(side, piece_type)
            for side in COLORS
        )

    def status(self) -> Status:
        status = super().status() & ~Status.TOO_MUCH_MATERIAL
        if any(self._pocket(color, KING) for color in COLORS):
            status |= Status.TOO_MANY_KINGS
        pawns = self._total(PAWN) + self._effective_promoted().bit_count()
        if pawns > 16 or any(self._total(piece_type) > most for piece_type, most in _FULL_SET.items()):
            status |= Status.TOO_MUCH_MATERIAL
        return status
