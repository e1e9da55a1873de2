"""The binary FEN of Lichess, which `Board.pack` writes.

It has the mask of the occupied squares, four bits for each piece, the halfmove clock, the ply, the
variant and what that adds. Zeros at the end are left out.
"""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rankfile._native import scan_forward
from rankfile.chess._pieces import BLACK, KING, PAWN, ROOK, WHITE
from rankfile.chess._squares import SQUARE_NAMES

if TYPE_CHECKING:
    from rankfile.chess._board import Board

# Below these, a code is twice the piece type less one, plus one for Black.
_JUST_STEPPED_TWICE, _WHITE_CASTLING_ROOK, _BLACK_CASTLING_ROOK, _BLACK_KING_TO_MOVE = range(12, 16)

_MOST_MOVES = 2**32 - 1


@dataclasses.dataclass
class Packed:
    """The fields of a binary FEN."""

    codes: dict[int, int]
    halfmoves: int
    ply: int
    variant: int
    extras: bytes


def _leb128(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _leb128(number >> 7)


def _read_leb128(data: Iterator[int], limit: int) -> int:
    number = 0
    for shift in range(0, 35, 7):
        byte = next(data, 0)
        number |= (byte & 0x7F) << shift
        if byte < 0x80 and number <= limit:
            return number
    raise ValueError("a move counter of the packed position is too large")


def pack(board: Board, en_passant: str, ignore_counters: bool) -> bytes:
    codes = {square: 2 * piece.piece_type - 1 - piece.color for square, piece in board.piece_map().items()}
    for rook in scan_forward(board.clean_castling_rights()):
        codes[rook] = _WHITE_CASTLING_ROOK if board.color_at(rook) else _BLACK_CASTLING_ROOK
    black_kings = board.pieces(KING, BLACK)
    if board.turn == BLACK:
        codes |= dict.fromkeys(black_kings, _BLACK_KING_TO_MOVE)
    passed = board._fen_fields(False, en_passant, False, "").split()[-1]
    if passed[-1] in "36" and (pawn := SQUARE_NAMES.index(passed) ^ 8) in board.pieces(PAWN, passed[-1] == "3"):
        codes[pawn] = _JUST_STEPPED_TWICE

    nibbles = [codes[square] for square in sorted(codes)]
    pieces = bytes(low | high << 4 for low, high in itertools.zip_longest(nibbles[::2], nibbles[1::2], fillvalue=0))
    halfmoves, ply = (0, int(not board.turn)) if ignore_counters else (board.halfmove_clock, board.ply())
    variant = board.packed_variants[0]
    if ply == 1 and black_kings and not variant:
        ply = 0
    counters = _leb128(halfmoves) + _leb128(max(0, ply))
    return (board.occupied.to_bytes(8) + pieces + counters + bytes([variant]) + board._packed_extras()).rstrip(b"\0")


def split(packed: bytes) -> Packed:
    data = iter(bytes(packed))
    squares = list(scan_forward(int.from_bytes(bytes(next(data, 0) for _ in range(8)))))
    pairs = [next(data, 0) for _ in squares[::2]]
    codes = {square: pairs[index // 2] >> 4 * (index % 2) & 15 for index, square in enumerate(squares)}
    halfmoves, ply = _read_leb128(data, _MOST_MOVES), _read_leb128(data, 2 * _MOST_MOVES - 1)
    return Packed(codes, halfmoves, ply, next(data, 0), bytes(data))


def unpack(board: Board, packed: Packed) -> None:
    if packed.variant not in board.packed_variants:
        raise ValueError(f"unexpected variant in packed setup for {board.uci_variant}: {packed.variant}")
    if any(code == _JUST_STEPPED_TWICE and square >> 3 not in (3, 4) for square, code in packed.codes.items()):
        raise ValueError("the packed position has an en passant pawn on an impossible rank")
    board.clear()
    board.turn = packed.ply % 2 == 0 and _BLACK_KING_TO_MOVE not in packed.codes.values()
    board.halfmove_clock, board.fullmove_number = packed.halfmoves, packed.ply // 2 + 1
    for square, code in packed.codes.items():
        if code == _JUST_STEPPED_TWICE:
            piece_type, color, board.ep_square = PAWN, square < 32, square ^ 8
        elif code == _BLACK_KING_TO_MOVE:
            piece_type, color = KING, BLACK
        elif code in (_WHITE_CASTLING_ROOK, _BLACK_CASTLING_ROOK):
            piece_type, color = ROOK, code == _WHITE_CASTLING_ROOK
            board.castling_rights |= 1 << square
        else:
            piece_type, color = code // 2 + 1, BLACK if code % 2 else WHITE
        board._place(square, piece_type, color, False)
    board._unpack_extras(packed.extras)
