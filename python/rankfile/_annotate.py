"""The moves of a collection with an engine's evaluations."""

from __future__ import annotations

import collections
import dataclasses
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from rankfile import _native
from rankfile._collections.faults import Fault
from rankfile._collections.options import Options, thread_count
from rankfile._collections.sources import Paths
from rankfile._collections.tables import TableReader, read_moves

if TYPE_CHECKING:
    import dask.dataframe as dd
    import pandas as pd
    import pyarrow

_Path = str | os.PathLike[str]
_COLUMNS = ("game", "ply", "color", "fen", "uci", "san")
_NEEDED = ("ply", "variant", "fen", "uci")
_ADDED = {
    "cp": "int32",
    "mate": "int32",
    "best": "string",
    "judgement": "string",
    "accuracy": "double",
    "loss": "int32",
    "phase": "string",
}
_DEPTH = 15


@dataclasses.dataclass(frozen=True)
class _Plan:
    """How moves are evaluated. It can be sent to a worker, as running engines cannot."""

    command: list[str]
    options: dict[str, str | int | bool | None]
    limit: dict[str, Any]
    tablebases: list[str]
    engines: int
    timeout: float
    columns: list[str]

    @classmethod
    def of(
        cls,
        engine: _Path | Sequence[_Path] | None,
        options: Mapping[str, str | int | bool | None] | None,
        limits: dict[str, float | None],
        tablebases: _Path | Sequence[_Path] | None,
        engines: int,
        timeout: float,
        columns: Sequence[str] | None,
    ) -> _Plan:
        limit = {name: value for name, value in limits.items() if value is not None}
        if len(limit) > 1 or not all(value > 0 for value in limit.values()):
            raise ValueError(f"give one of depth, nodes and time, above 0; not {limit}")
        names = _COLUMNS if columns is None else columns.split(",") if isinstance(columns, str) else columns
        kept = [name for name in names if name not in _ADDED]
        return cls(
            _texts(engine), dict(options or {}), limit or {"depth": _DEPTH}, _texts(tablebases), engines, timeout, kept
        )

    @property
    def columns_to_read(self) -> list[str]:
        return list(dict.fromkeys([*self.columns, *_NEEDED]))

    def schema(self, of_moves: pyarrow.Schema) -> pyarrow.Schema:
        import pyarrow

        return pyarrow.schema([*map(of_moves.field, self.columns), *_ADDED.items()])

    def run(self, batches: Iterable[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        """A batch for each game. The engines run until the last has been taken, or the iterator is dropped."""
        from rankfile.chess.engine import Limit

        limit = Limit(**self.limit)
        annotator = _native.Annotator(self.command, self.options, limit, self.tablebases, self.engines, self.timeout)
        queue: collections.deque[tuple[pyarrow.RecordBatch, _native.PendingAnnotation]] = collections.deque()
        try:
            for game in _games(batches):
                moves = " ".join(game["uci"].to_pylist())
                queue.append((game, annotator.submit(game["variant"][0].as_py(), game["fen"][0].as_py(), moves)))
                # There is always work queued behind the game that is waited for.
                while sum(len(later) for later, _ in itertools.islice(queue, 1, None)) >= 4 * self.engines:
                    yield self._finish(*queue.popleft())
            yield from itertools.starmap(self._finish, queue)
        finally:
            annotator.close()

    def _finish(self, game: pyarrow.RecordBatch, pending: _native.PendingAnnotation) -> pyarrow.RecordBatch:
        import pyarrow

        try:
            added = zip(*pending.wait(), strict=True)
        except Exception as error:
            if "game" in game.schema.names:
                error.add_note(f"in game {game['game'][0]}")
            raise
        return pyarrow.record_batch([*game.select(self.columns).columns, *added], schema=self.schema(game.schema))


def _texts(paths: _Path | Sequence[_Path] | None) -> list[str]:
    return [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths or ()]


def _games(batches: Iterable[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
    """The rows of each game, wherever the batches end."""
    import pyarrow

    def joined(parts: list[pyarrow.RecordBatch]) -> list[pyarrow.RecordBatch]:
        return pyarrow.Table.from_batches(parts).combine_chunks().to_batches() if len(parts) > 1 else parts

    parts: list[pyarrow.RecordBatch] = []
    for batch in batches:
        starts = [row for row, ply in enumerate(batch["ply"].to_pylist()) if ply == 1 or row == 0]
        for start, end in itertools.pairwise([*starts, len(batch)]):
            if batch["ply"][start].as_py() == 1:
                yield from joined(parts)
                parts = []
            parts.append(batch[start:end])
    yield from joined(parts)


class AnnotationReader:
    """What `annotate` makes: a table that the engines work out as it is read, and anew each time.

    pyarrow, Polars and DuckDB take it as it is. Iterating over it gives a `pyarrow.RecordBatch` for each game.
    """

    def __init__(self, moves: TableReader, plan: _Plan) -> None:
        self._moves, self._plan = moves, plan

    @property
    def schema(self) -> pyarrow.Schema:
        """The columns and their types. No engine is started for it."""
        return self._plan.schema(self._moves.schema)

    @property
    def faults(self) -> Sequence[Fault]:
        """The faulty games that the last pass left out."""
        return self._moves.faults

    def __iter__(self) -> Iterator[pyarrow.RecordBatch]:
        return self._plan.run(self._moves)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        schema = self.schema
        import pyarrow

        return pyarrow.RecordBatchReader.from_batches(schema, iter(self)).__arrow_c_stream__()

    def read_all(self) -> pyarrow.Table:
        """The whole table in memory."""
        schema = self.schema
        import pyarrow

        return pyarrow.Table.from_batches(self, schema).combine_chunks()

    def __repr__(self) -> str:
        return f"<AnnotationReader: {', '.join([*self._plan.columns, *_ADDED])}>"


def annotate(
    paths: Paths,
    *,
    engine: _Path | Sequence[_Path] | None = None,
    options: Mapping[str, str | int | bool | None] | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    tablebases: _Path | Sequence[_Path] | None = None,
    timeout: float = 10.0,
    columns: Sequence[str] | None = None,
    **filters: Unpack[Options],
) -> AnnotationReader:
    """A row for each move of each game that passes the filters, as `rankfile annotate` evaluates and judges it.

    `engine` is a UCI program or a list of it and its arguments; by default `RANKFILE_ENGINE`, or else Stockfish.
    `threads` is the number of engines. Without a limit, each search goes to depth 15.

    `columns` are those of `read_moves`. After them come `cp` and `mate` for White after the move, the engine's `best`
    move in its place, its `judgement`, `accuracy` and `loss`, and the `phase` of the game.
    """
    limits, engines = {"depth": depth, "nodes": nodes, "time": time}, thread_count(filters.get("threads"))
    plan = _Plan.of(engine, options, limits, tablebases, engines, timeout, columns)
    filters["threads"] = 1
    return AnnotationReader(read_moves(paths, columns=plan.columns_to_read, **filters), plan)


def annotate_with_dask(
    paths: Paths,
    *,
    engine: _Path | Sequence[_Path] | None = None,
    options: Mapping[str, str | int | bool | None] | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    tablebases: _Path | Sequence[_Path] | None = None,
    timeout: float = 10.0,
    columns: Sequence[str] | None = None,
    blocksize: int | str | None = "128 KiB",
    **filters: Unpack[Options],
) -> dd.DataFrame:
    """As `rankfile.annotate`, partitioned as by `read_games`.

    Each partition starts an engine of its own, or `threads` of them, so every worker must have the program.
    """
    import pyarrow

    from rankfile import dask

    limits = {"depth": depth, "nodes": nodes, "time": time}
    plan = _Plan.of(engine, options, limits, tablebases, thread_count(filters.get("threads") or 1), timeout, columns)
    schema = plan.schema(read_moves([], columns=plan.columns_to_read).schema)
    moves = dask.read_moves(paths, columns=plan.columns_to_read, blocksize=blocksize, **filters)
    empty = _frame_of(pyarrow.Table.from_batches([], schema))
    frame: dd.DataFrame = moves.map_partitions(_annotate_partition, plan, schema, meta=empty)  # type: ignore[no-untyped-call]
    return frame


def _annotate_partition(moves: pd.DataFrame, plan: _Plan, schema: pyarrow.Schema) -> pd.DataFrame:
    import pyarrow

    batches = pyarrow.Table.from_pandas(moves, preserve_index=False).to_batches()
    games = [game.cast(schema) for game in plan.run(batches)] if len(moves) else []
    return _frame_of(pyarrow.Table.from_batches(games, schema))


def _frame_of(table: pyarrow.Table) -> pd.DataFrame:
    import pandas as pd

    frame: pd.DataFrame = table.to_pandas(types_mapper=pd.ArrowDtype)
    return frame
