"""Sets of squares as the bits of a number, with a1 the lowest."""

from collections.abc import Callable, Iterable
from typing import SupportsInt, TypeAlias

from rankfile import _native
from rankfile.chess import _pieces, _squares

Bitboard: TypeAlias = int
IntoSquareSet: TypeAlias = SupportsInt | Iterable[_squares.Square]

BB_EMPTY = 0
BB_ALL = (1 << 64) - 1

BB_SQUARES: list[Bitboard] = [1 << index for index in range(64)]
BB_A1, BB_B1, BB_C1, BB_D1, BB_E1, BB_F1, BB_G1, BB_H1 = BB_SQUARES[0:8]
BB_A2, BB_B2, BB_C2, BB_D2, BB_E2, BB_F2, BB_G2, BB_H2 = BB_SQUARES[8:16]
BB_A3, BB_B3, BB_C3, BB_D3, BB_E3, BB_F3, BB_G3, BB_H3 = BB_SQUARES[16:24]
BB_A4, BB_B4, BB_C4, BB_D4, BB_E4, BB_F4, BB_G4, BB_H4 = BB_SQUARES[24:32]
BB_A5, BB_B5, BB_C5, BB_D5, BB_E5, BB_F5, BB_G5, BB_H5 = BB_SQUARES[32:40]
BB_A6, BB_B6, BB_C6, BB_D6, BB_E6, BB_F6, BB_G6, BB_H6 = BB_SQUARES[40:48]
BB_A7, BB_B7, BB_C7, BB_D7, BB_E7, BB_F7, BB_G7, BB_H7 = BB_SQUARES[48:56]
BB_A8, BB_B8, BB_C8, BB_D8, BB_E8, BB_F8, BB_G8, BB_H8 = BB_SQUARES[56:64]

BB_FILES: list[Bitboard] = [sum(BB_SQUARES[file::8]) for file in range(8)]
BB_FILE_A, BB_FILE_B, BB_FILE_C, BB_FILE_D, BB_FILE_E, BB_FILE_F, BB_FILE_G, BB_FILE_H = BB_FILES
BB_RANKS: list[Bitboard] = [0xFF << 8 * rank for rank in range(8)]
BB_RANK_1, BB_RANK_2, BB_RANK_3, BB_RANK_4, BB_RANK_5, BB_RANK_6, BB_RANK_7, BB_RANK_8 = BB_RANKS

BB_BACKRANKS = BB_RANK_1 | BB_RANK_8
BB_CORNERS = BB_A1 | BB_H1 | BB_A8 | BB_H8
BB_CENTER = BB_D4 | BB_E4 | BB_D5 | BB_E5
BB_LIGHT_SQUARES = 0x55AA_55AA_55AA_55AA
BB_DARK_SQUARES = BB_ALL ^ BB_LIGHT_SQUARES

popcount: Callable[[Bitboard], int] = int.bit_count


def lsb(bb: Bitboard) -> int:
    """The lowest square, or -1."""
    return (bb & -bb).bit_length() - 1


def msb(bb: Bitboard) -> int:
    """The highest square, or -1."""
    return bb.bit_length() - 1


def _swap_bits(bb: Bitboard, lower: Bitboard, distance: int) -> Bitboard:
    """Swaps each bit of `lower` with the one that is `distance` above it."""
    different = (bb ^ bb >> distance) & lower
    return bb ^ different ^ different << distance


def flip_vertical(bb: Bitboard) -> Bitboard:
    """Swaps the first rank with the eighth."""
    return int.from_bytes((int(bb) & BB_ALL).to_bytes(8, "little"), "big")


def flip_horizontal(bb: Bitboard) -> Bitboard:
    """Swaps the a-file with the h-file."""
    bb = _swap_bits(bb, 0x5555_5555_5555_5555, 1)
    bb = _swap_bits(bb, 0x3333_3333_3333_3333, 2)
    return _swap_bits(bb, 0x0F0F_0F0F_0F0F_0F0F, 4)


def flip_diagonal(bb: Bitboard) -> Bitboard:
    """Reflects in the diagonal from a1 to h8."""
    bb = _swap_bits(bb, 0x00AA_00AA_00AA_00AA, 7)
    bb = _swap_bits(bb, 0x0000_CCCC_0000_CCCC, 14)
    return _swap_bits(bb, 0x0000_0000_F0F0_F0F0, 28)


def flip_anti_diagonal(bb: Bitboard) -> Bitboard:
    """Reflects in the diagonal from h1 to a8."""
    return rotate_180(flip_diagonal(bb))


def rotate_90(bb: Bitboard) -> Bitboard:
    """A quarter turn clockwise."""
    return flip_vertical(flip_diagonal(bb))


def rotate_180(bb: Bitboard) -> Bitboard:
    return flip_vertical(flip_horizontal(bb))


def rotate_270(bb: Bitboard) -> Bitboard:
    """A quarter turn anticlockwise."""
    return flip_horizontal(flip_diagonal(bb))


def shift_down(b: Bitboard) -> Bitboard:
    return b >> 8


def shift_2_down(b: Bitboard) -> Bitboard:
    return b >> 16


def shift_up(b: Bitboard) -> Bitboard:
    return b << 8 & BB_ALL


def shift_2_up(b: Bitboard) -> Bitboard:
    return b << 16 & BB_ALL


def shift_right(b: Bitboard) -> Bitboard:
    return (b & ~BB_FILE_H) << 1 & BB_ALL


def shift_2_right(b: Bitboard) -> Bitboard:
    return shift_right(shift_right(b))


def shift_left(b: Bitboard) -> Bitboard:
    return (b & ~BB_FILE_A) >> 1


def shift_2_left(b: Bitboard) -> Bitboard:
    return shift_left(shift_left(b))


def shift_up_left(b: Bitboard) -> Bitboard:
    return (b & ~BB_FILE_A) << 7 & BB_ALL


def shift_up_right(b: Bitboard) -> Bitboard:
    return (b & ~BB_FILE_H) << 9 & BB_ALL


def shift_down_left(b: Bitboard) -> Bitboard:
    return (b & ~BB_FILE_A) >> 9


def shift_down_right(b: Bitboard) -> Bitboard:
    return (b & ~BB_FILE_H) >> 7


def _steps(piece_type: int, color: bool = True) -> list[Bitboard]:
    return [_native.piece_attacks(piece_type, color, origin, BB_EMPTY) for origin in range(64)]


def _slides(piece_type: int, lines: list[Bitboard]) -> tuple[list[Bitboard], list[dict[Bitboard, Bitboard]]]:
    """For each square, where on its line a blocker matters, and the attacks for each set of blockers."""
    masks, attacks = [], []
    for origin, line in enumerate(lines):
        rim = BB_BACKRANKS & ~BB_RANKS[origin >> 3] | (BB_FILE_A | BB_FILE_H) & ~BB_FILES[origin & 7]
        masks.append(_native.piece_attacks(piece_type, True, origin, BB_EMPTY) & line & ~rim)
        subsets = _native.SquareSet(masks[-1]).carry_rippler()
        attacks.append({some: _native.piece_attacks(piece_type, True, origin, some) & line for some in subsets})
    return masks, attacks


BB_KNIGHT_ATTACKS = _steps(_pieces.KNIGHT)
BB_KING_ATTACKS = _steps(_pieces.KING)
BB_PAWN_ATTACKS = [_steps(_pieces.PAWN, _pieces.BLACK), _steps(_pieces.PAWN, _pieces.WHITE)]
BB_DIAG_MASKS, BB_DIAG_ATTACKS = _slides(_pieces.BISHOP, [BB_ALL] * 64)
BB_FILE_MASKS, BB_FILE_ATTACKS = _slides(_pieces.ROOK, BB_FILES * 8)
BB_RANK_MASKS, BB_RANK_ATTACKS = _slides(_pieces.ROOK, [rank for rank in BB_RANKS for _ in range(8)])
BB_RAYS = [[_native.ray(a, b) for b in range(64)] for a in range(64)]
