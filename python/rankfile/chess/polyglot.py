"""Opening books in the Polyglot format, and its key of a position."""

from __future__ import annotations

import mmap
import os
import random as _random
import struct
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple, Self, TypeAlias

from rankfile import _native
from rankfile._native import Move, scan_forward
from rankfile.chess._base_board import BaseBoard
from rankfile.chess._bitboards import BB_PAWN_ATTACKS
from rankfile.chess._board import Board
from rankfile.chess._pieces import BLACK, KING, PAWN, PIECE_TYPES, WHITE

__all__ = ["POLYGLOT_RANDOM_ARRAY", "Entry", "MemoryMappedReader", "ZobristHasher", "open_reader", "zobrist_hash"]

StrOrBytesPath: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]

ENTRY_STRUCT = struct.Struct(">QHHI")
POLYGLOT_RANDOM_ARRAY: list[int] = _native.polyglot_numbers()

_CASTLING, _EN_PASSANT, _WHITE_TO_MOVE = 768, 772, 780


class ZobristHasher:
    """Hashes a board as Polyglot does, with any 781 numbers."""

    def __init__(self, array: list[int]) -> None:
        assert len(array) > _WHITE_TO_MOVE, "a Polyglot key needs 781 numbers"
        self.array = array

    def hash_board(self, board: BaseBoard) -> int:
        key = 0
        for piece_type in PIECE_TYPES:
            for color in (BLACK, WHITE):
                for square in scan_forward(board.pieces_mask(piece_type, color)):
                    key ^= self.array[64 * (2 * (piece_type - 1) + color) + square]
        return key

    def hash_castling(self, board: Board) -> int:
        key = 0
        for index, color in ((_CASTLING, WHITE), (_CASTLING + 2, BLACK)):
            key ^= self.array[index] if board.has_kingside_castling_rights(color) else 0
            key ^= self.array[index + 1] if board.has_queenside_castling_rights(color) else 0
        return key

    def hash_ep_square(self, board: Board) -> int:
        """The square counts whenever a pawn attacks it, even if the capture is illegal."""
        square = board.ep_square
        if square and BB_PAWN_ATTACKS[not board.turn][square] & board.pieces_mask(PAWN, board.turn):
            return self.array[_EN_PASSANT + square % 8]
        return 0

    def hash_turn(self, board: Board) -> int:
        return self.array[_WHITE_TO_MOVE] if board.turn else 0

    def __call__(self, board: Board) -> int:
        return self.hash_board(board) ^ self.hash_castling(board) ^ self.hash_ep_square(board) ^ self.hash_turn(board)


def zobrist_hash(board: Board, *, _hasher: Callable[[Board], int] = Board._polyglot_key) -> int:
    """The key under which Polyglot books hold the position of any board."""
    return _hasher(board)


class Entry(NamedTuple):
    """One move of a book."""

    key: int
    raw_move: int
    weight: int
    learn: int
    move: Move
    """`raw_move` as a move. Unless it was looked up by a board, castling has the king take its rook."""


def _decode(raw_move: int) -> Move:
    from_square, to_square, piece = raw_move >> 6 & 63, raw_move & 63, raw_move >> 12 & 7
    piece_type = piece + 1 if 0 < piece < KING else None
    # Books for Crazyhouse write a drop as a promotion that goes nowhere.
    if from_square == to_square:
        return Move(from_square, to_square, drop=piece_type)
    return Move(from_square, to_square, piece_type)


class MemoryMappedReader:
    """A book, as a sequence of entries that are sorted by key. It is mapped into memory, not read."""

    def __init__(self, filename: StrOrBytesPath) -> None:
        with open(filename, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size % ENTRY_STRUCT.size:
                raise OSError(f"invalid file size: ensure {os.fspath(filename)!r} is a valid polyglot opening book")
            # An empty file cannot be mapped.
            self.mmap = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if size else b""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if isinstance(self.mmap, mmap.mmap):
            self.mmap.close()

    def __len__(self) -> int:
        return len(self.mmap) // ENTRY_STRUCT.size

    def __getitem__(self, index: int) -> Entry:
        key, raw_move, weight, learn = ENTRY_STRUCT.unpack_from(self.mmap, ENTRY_STRUCT.size * range(len(self))[index])
        return Entry(key, raw_move, weight, learn, _decode(raw_move))

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, entry: Entry) -> bool:
        return entry in self.find_all(entry.key, minimum_weight=entry.weight)

    def bisect_key_left(self, key: int) -> int:
        """The index of the first entry whose key is not less than this one."""
        if not 0 <= key < 1 << 64:
            return 0 if key < 0 else len(self)
        # Keys have their highest byte first, so they compare as bytes.
        data, wanted, first, end = self.mmap, int(key).to_bytes(8), 0, len(self)
        while first < end:
            middle = (first + end) >> 1
            if data[16 * middle : 16 * middle + 8] < wanted:
                first = middle + 1
            else:
                end = middle
        return first

    def find_all(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Iterator[Entry]:
        """The entries for a board that are legal there, or all for a key, in the order of the book."""
        context, key = (board, zobrist_hash(board)) if isinstance(board, Board) else (None, int(board))
        for offset in range(16 * self.bisect_key_left(key), len(self.mmap), 16):
            found, raw_move, weight, learn = ENTRY_STRUCT.unpack_from(self.mmap, offset)
            if found != key:
                break
            move = _decode(raw_move)
            if context is not None and not context.chess960:
                move = context._respell(move, False)
            is_wanted = weight >= minimum_weight and not (exclude_moves and move in exclude_moves)
            if is_wanted and (context is None or context.is_legal(move)):
                yield Entry(key, raw_move, weight, learn, move)

    def find(self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()) -> Entry:
        """The first entry of the highest weight. Raises `IndexError` if there is none."""
        entries = self.find_all(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves)
        return _found(max(entries, key=lambda entry: entry.weight, default=None))

    def get(
        self,
        board: Board | int,
        default: Entry | None = None,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
    ) -> Entry | None:
        """As `find`, or `default`."""
        try:
            return self.find(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves)
        except IndexError:
            return default

    # These two draw the numbers that python-chess draws, so that a seeded program plays the same moves.

    def choice(
        self,
        board: Board | int,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
        random: _random.Random | None = None,
    ) -> Entry:
        """Any of the entries, each as likely. Raises `IndexError` if there is none."""
        chosen = None
        for index, entry in enumerate(self.find_all(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves)):
            if index == 0 or (random or _random).randint(0, index) == index:
                chosen = entry
        return _found(chosen)

    def weighted_choice(
        self, board: Board | int, *, exclude_moves: Container[Move] = (), random: _random.Random | None = None
    ) -> Entry:
        """Any of the entries, as likely as its weight says. Raises `IndexError` if there is none."""
        entries = list(self.find_all(board, exclude_moves=exclude_moves))
        ticket = (random or _random).randint(0, sum(entry.weight for entry in entries) - 1) if entries else 0
        for entry in entries:
            ticket -= entry.weight
            if ticket < 0:
                return entry
        return _found(None)


def _found(entry: Entry | None) -> Entry:
    if entry is None:
        raise IndexError("the book has no move for this position")
    return entry


def open_reader(path: StrOrBytesPath) -> MemoryMappedReader:
    """Opens a book. Close it, or use it in a `with` statement."""
    return MemoryMappedReader(path)
