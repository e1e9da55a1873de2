"""Positions, moves and legal-move masks as NumPy arrays, for chess and Chess960.

A position is 16 planes of 8x8 bytes, indexed by rank and then file, with a1 at [0, 0]: White's pawns, knights,
bishops, rooks, queens and king; Black's; ones if White is to move; the rooks that may castle; the en passant
square; and the halfmove clock. A move is its index in `MOVES`.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from typing import Any, NamedTuple, Unpack

from rankfile import _native
from rankfile._collections.faults import Fault, OnFault, ReportsFaults
from rankfile._collections.options import Options, thread_count
from rankfile._collections.scan import Scanner
from rankfile._collections.sources import Paths, find_parts

try:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
except ImportError as error:
    raise ImportError('rankfile.training needs NumPy: pip install "rankfile[training]"') from error

__all__ = [
    "MOVES",
    "PLANES",
    "Batch",
    "ColumnBatches",
    "FileBatches",
    "Positions",
    "decode_planes",
    "encode_games",
    "encode_positions",
    "read_batches",
]

PLANES = 16
MOVES: tuple[str, ...] = tuple(_native.move_texts())
"""The 1,968 UCI texts that a move can have, sorted."""

_ROWS_AT_A_TIME = 256


class Positions(NamedTuple):
    """The arrays of N positions."""

    planes: NDArray[np.uint8]
    """(N, 16, 8, 8)"""
    legal: NDArray[np.bool_]
    """(N, 1968): true for each legal move."""


class Batch(NamedTuple):
    """The arrays of N moves, each with the position before it. No later release adds to them."""

    planes: NDArray[np.uint8]
    """(N, 16, 8, 8)"""
    legal: NDArray[np.bool_]
    """(N, 1968): true for each legal move."""
    move: NDArray[np.int64]
    """The move that was played."""
    result: NDArray[np.float32]
    """1 if White won the game, -1 if Black did, 0 for a draw, and NaN if it is not known."""
    game: NDArray[np.int64]
    """The game's number, from 1."""
    ply: NDArray[np.int32]
    """The move's number in its game, from 1."""


def _take(queue: _native.Samples, count: int, threads: int) -> Batch:
    count = min(count, len(queue))
    planes, legal = np.empty((count, PLANES, 8, 8), np.uint8), np.empty((count, len(MOVES)), np.bool_)
    return Batch(planes, legal, **queue.take(planes, legal.view(np.uint8), threads))


def _batches(pieces: Iterable[_native.Samples], size: int, threads: int) -> Iterator[Batch]:
    queue = _native.Samples()
    for piece in pieces:
        queue.absorb(piece)
        while len(queue) >= size:
            yield _take(queue, size, threads)
    if len(queue):
        yield _take(queue, size, threads)


def _checked_size(batch_size: int) -> int:
    if batch_size < 1:
        raise ValueError(f"batch_size must be at least 1, not {batch_size}")
    return batch_size


def _strings(column: Any) -> Iterator[str | None]:
    """The values of an Arrow column or of any other iterable."""
    if isinstance(column, str | bytes):
        raise TypeError("expected a column or a list of strings, not one string")
    if type(column).__module__.startswith("pandas"):
        column = column.astype(object).where(column.notna(), None).tolist()
    if type(column).__module__.startswith("polars") or not any(
        hasattr(column, method) for method in ("__arrow_c_stream__", "__arrow_c_array__")
    ):
        return (text for text in column)
    import pyarrow

    # Iterating over an array would give Arrow's scalars, and slowly.
    chunks = [pyarrow.array(column)] if hasattr(column, "__arrow_c_array__") else pyarrow.chunked_array(column).chunks
    slices = (chunk.slice(at, _ROWS_AT_A_TIME) for chunk in chunks for at in range(0, len(chunk), _ROWS_AT_A_TIME))
    return (text for part in slices for text in part.to_pylist())


class FileBatches(Scanner):
    """What `read_batches` makes. Each iteration reads the files anew."""

    def __init__(self, paths: Paths, batch_size: int, options: Options) -> None:
        super().__init__(find_parts(paths), options)
        self._size = _checked_size(batch_size)

    def __iter__(self) -> Iterator[Batch]:
        return _batches((samples for _, samples in self._scan(None)), self._size, self._threads)


class ColumnBatches(ReportsFaults):
    """What `encode_games` makes. Each iteration goes through the column anew."""

    def __init__(
        self, movetext: object, start_fens: object, batch_size: int, threads: int | None, on_fault: OnFault
    ) -> None:
        super().__init__(on_fault)
        self._movetext, self._start_fens = movetext, start_fens
        self._size, self._threads = _checked_size(batch_size), thread_count(threads)

    def _games(self) -> Iterator[tuple[str | None, str | None]]:
        has_starts = self._start_fens is not None
        starts = _strings(self._start_fens) if has_starts else repeat(None)
        try:
            yield from zip(_strings(self._movetext), starts, strict=has_starts)
        except ValueError as error:
            error.add_note("movetext and start_fens must have as many rows as each other")
            raise

    def _pieces(self) -> Iterator[_native.Samples]:
        self._forget_faults()
        games, number = self._games(), 1
        while some := list(islice(games, _ROWS_AT_A_TIME)):
            piece = _native.Samples()
            for fault in piece.add_games(some, number):
                self._report(Fault(**fault))
            number += len(some)
            yield piece

    def __iter__(self) -> Iterator[Batch]:
        return _batches(self._pieces(), self._size, self._threads)


def read_batches(paths: Paths, *, batch_size: int = 1024, **options: Unpack[Options]) -> FileBatches:
    """Every move of the games that pass the filters, in order, `batch_size` at a time."""
    return FileBatches(paths, batch_size, options)


def encode_games(
    movetext: object,
    start_fens: object = None,
    *,
    batch_size: int = 1024,
    threads: int | None = None,
    on_fault: OnFault = "warn",
) -> ColumnBatches:
    """The same from a column of games in SAN or UCI, and perhaps one of their first positions.

    A column is an Arrow array, a Polars or pandas series, or any iterable of strings.
    """
    return ColumnBatches(movetext, start_fens, batch_size, threads, on_fault)


def encode_positions(fens: object, *, threads: int | None = None) -> Positions:
    """The arrays of a column of FENs, a row for each. One that is no valid position raises `ValueError`."""
    queue, texts = _native.Samples(), _strings(fens)
    while some := list(islice(texts, _ROWS_AT_A_TIME)):
        queue.add_positions(some)
    batch = _take(queue, len(queue), thread_count(threads))
    return Positions(batch.planes, batch.legal)


def decode_planes(planes: ArrayLike) -> str:
    """The FEN of one position's planes, with the move number 1."""
    array = np.asarray(planes)
    if array.shape != (PLANES, 8, 8) or not np.isin(array, range(256)).all():
        raise ValueError(f"expected whole numbers from 0 to 255 in the shape ({PLANES}, 8, 8), got {array.shape}")
    return _native.decode_planes(array.astype(np.uint8).tobytes())
