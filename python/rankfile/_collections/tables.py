"""Games and moves as streams of Arrow batches."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Unpack

from rankfile import _native
from rankfile._collections.options import Options
from rankfile._collections.scan import Scanner
from rankfile._collections.sources import Part, Paths, find_parts

if TYPE_CHECKING:
    import pyarrow


class _Stream:
    def __init__(self, table: _native.ArrowTable, batches: Iterable[_native.ArrowBatch]) -> None:
        self._table, self._batches = table, batches

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._table.stream(iter(self._batches))

    def open(self) -> "pyarrow.RecordBatchReader":
        return open_stream(self)


def open_stream(stream: object) -> "pyarrow.RecordBatchReader":
    try:
        import pyarrow
    except ImportError as error:
        advice = "pip install pyarrow, or hand the reader to Polars or DuckDB"
        raise ImportError(f"this needs pyarrow: {advice}") from error
    return pyarrow.RecordBatchReader.from_stream(stream)


class TableReader(Scanner):
    """What `read_games` and `read_moves` make: a table that is read as it is used, and anew each time.

    pyarrow, Polars and DuckDB take it as it is. Iterating over it gives `pyarrow.RecordBatch`es.
    """

    def __init__(self, parts: list[Part], table: _native.ArrowTable, options: Options) -> None:
        super().__init__(parts, options)
        self._table = table

    def _batches(self) -> Iterator[_native.ArrowBatch]:
        return (rows for rows, _ in self._scan(self._table) if rows is not None)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._table.stream(self._batches())

    def __iter__(self) -> Iterator["pyarrow.RecordBatch"]:
        # The batches are fetched outside the stream, so that exceptions reach the caller as they are.
        fetched: list[_native.ArrowBatch] = []
        stream = _Stream(self._table, iter(fetched.pop, None)).open()
        for rows in self._batches():
            fetched.append(rows)
            yield stream.read_next_batch()

    @property
    def schema(self) -> "pyarrow.Schema":
        """The columns and their types. Nothing is read for it."""
        return _Stream(self._table, []).open().schema

    def read_all(self) -> "pyarrow.Table":
        """The whole table in memory."""
        schema = self.schema
        import pyarrow

        return pyarrow.Table.from_batches(self, schema)

    def __repr__(self) -> str:
        return f"<TableReader of {len(self._parts)} files: {', '.join(self._table.column_names())}>"


def table_of(of_moves: bool, columns: str | Sequence[str] | None, check_moves: bool) -> _native.ArrowTable:
    names = columns.split(",") if isinstance(columns, str) else None if columns is None else list(columns)
    return _native.ArrowTable(of_moves, names, check_moves)


def read_games(
    paths: Paths, *, columns: Sequence[str] | None = None, check_moves: bool = True, **options: Unpack[Options]
) -> TableReader:
    """A row for each game that passes the filters, from PGN files, folders, databases or file objects.

    Without `check_moves`, moves are read only if a column or a filter needs them.
    """
    return TableReader(find_parts(paths), table_of(False, columns, check_moves), options)


def read_moves(paths: Paths, *, columns: Sequence[str] | None = None, **options: Unpack[Options]) -> TableReader:
    """A row for each move in the main line of each game that passes the filters."""
    return TableReader(find_parts(paths), table_of(True, columns, True), options)
