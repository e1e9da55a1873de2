"""Squares, files and ranks, which are plain numbers: a1 is 0, h1 is 7 and h8 is 63."""

from typing import TypeAlias

Square: TypeAlias = int
File: TypeAlias = int
Rank: TypeAlias = int

FILES: list[File] = list(range(8))
FILE_A, FILE_B, FILE_C, FILE_D, FILE_E, FILE_F, FILE_G, FILE_H = FILES
FILE_NAMES = list("abcdefgh")

RANKS: list[Rank] = list(range(8))
RANK_1, RANK_2, RANK_3, RANK_4, RANK_5, RANK_6, RANK_7, RANK_8 = RANKS
RANK_NAMES = list("12345678")

SQUARES: list[Square] = list(range(64))
A1, B1, C1, D1, E1, F1, G1, H1 = range(0, 8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)
SQUARE_NAMES = [file + rank for rank in RANK_NAMES for file in FILE_NAMES]


def _index(names: list[str], name: str, kind: str) -> int:
    try:
        return names.index(name)
    except ValueError:
        raise ValueError(f"invalid {kind} name: {name!r}") from None


def parse_square(name: str) -> Square:
    """The square of a name such as `e4`."""
    return _index(SQUARE_NAMES, name, "square")


def parse_file(name: str) -> File:
    """The file of a letter from `a` to `h`."""
    return _index(FILE_NAMES, name, "file")


def parse_rank(name: str) -> Rank:
    """The rank of a digit from `1` to `8`."""
    return _index(RANK_NAMES, name, "rank")


def square_name(square: Square) -> str:
    return SQUARE_NAMES[square]


def file_name(file: File) -> str:
    return FILE_NAMES[file]


def rank_name(rank: Rank) -> str:
    return RANK_NAMES[rank]


def square(file_index: File, rank_index: Rank) -> Square:
    """The square where a file and a rank meet."""
    return 8 * rank_index + file_index


def square_file(square: Square) -> File:
    return square & 7


def square_rank(square: Square) -> Rank:
    return square >> 3


def square_distance(a: Square, b: Square) -> int:
    """The number of king's moves between two squares."""
    return max(abs((a & 7) - (b & 7)), abs((a >> 3) - (b >> 3)))


def square_manhattan_distance(a: Square, b: Square) -> int:
    """The number of steps along files and ranks between two squares."""
    return abs((a & 7) - (b & 7)) + abs((a >> 3) - (b >> 3))


def square_knight_distance(a: Square, b: Square) -> int:
    """The number of knight's moves between two squares."""
    far = square_distance(a, b)
    near = square_manhattan_distance(a, b) - far
    is_cornered = a in (A1, H1, A8, H8) or b in (A1, H1, A8, H8)
    if (far, near) == (1, 0):
        return 3
    if (far, near) == (2, 2) or ((far, near) == (1, 1) and is_cornered):
        return 4
    # A move gains at most two on one axis and three on both, and always changes the square's colour.
    least = max((far + 1) // 2, (far + near + 2) // 3)
    return least + (least + far + near) % 2


def square_flip_vertical(square: Square) -> Square:
    """Swaps the first rank with the eighth."""
    return square ^ 56


def square_flip_horizontal(square: Square) -> Square:
    """Swaps the a-file with the h-file."""
    return square ^ 7


def square_flip_diagonal(square: Square) -> Square:
    """Reflects in the diagonal from a1 to h8."""
    return (square & 7) << 3 | square >> 3


def square_flip_anti_diagonal(square: Square) -> Square:
    """Reflects in the diagonal from h1 to a8."""
    return square_flip_diagonal(square) ^ 63


def square_rotate_90(square: Square) -> Square:
    """A quarter turn clockwise."""
    return square_flip_diagonal(square) ^ 56


def square_rotate_180(square: Square) -> Square:
    return square ^ 63


def square_rotate_270(square: Square) -> Square:
    """A quarter turn anticlockwise."""
    return square_flip_diagonal(square) ^ 7


def square_mirror(square: Square) -> Square:
    """The same square as the other side sees it: e2 for e7."""
    return square ^ 56


SQUARES_MIRRORED: list[Square] = list(map(square_mirror, SQUARES))
SQUARES_180 = SQUARES_MIRRORED
