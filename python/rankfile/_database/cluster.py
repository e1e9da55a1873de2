"""The database on Dask: a task for each file that is imported, each segment that is counted, and each
index that is explored.

Every worker must see the files and the database under the same paths. A task changes nothing that a reader sees, so
Dask may run it again when a worker is lost.
"""

import os
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Unpack

from rankfile import _native
from rankfile._collections.options import Filters, HasFen, Options
from rankfile._collections.sources import Path, Paths, find_files
from rankfile._database.database import Database, paths_of, selection
from rankfile._database.errors import DatabaseError
from rankfile._database.importing import Imported, check_import, commit, stage, writing
from rankfile._database.reports import ExplorerTable, in_batches

POSITIONS_IN_TASK = 65536


def _each(work: Callable[..., Any], tasks: Iterable[tuple[Any, ...]]) -> list[Any]:
    import dask.base
    from dask.delayed import delayed

    # Dask would search each list for tasks of its own.
    calls = [delayed(work)(*(delayed(argument, traverse=False) for argument in task)) for task in tasks]
    return list(dask.base.compute(*calls))  # type: ignore[no-untyped-call]


def import_games(database: Path, paths: Paths, *, dedupe: bool = False, **options: Unpack[Options]) -> Imported:
    """As `Database.import_games`, and it makes the database if there is none. It returns when all is committed."""
    if options.get("limit") is not None:
        raise TypeError("limit is for one process")
    path, files = os.path.abspath(database), paths_of(find_files(paths))
    reporter = check_import(path, files, options)
    # Dask runs the tasks side by side, and the faults are dealt with here.
    for_tasks: Options = {**options, "threads": options.get("threads") or 1, "on_fault": "ignore"}
    with writing(path, None, create=True) as writer:
        return commit(writer, _each(stage, [(path, [file], for_tasks) for file in files]), dedupe, reporter)


class _Segments(NamedTuple):
    path: str
    places: tuple[int, int]
    generation: int

    def open(self) -> _native.Store:
        store = _native.Store.segments(self.path, *self.places)
        if store.generation != self.generation:
            raise DatabaseError(f"{self.path} was changed while it was being asked", "busy", self.path)
        return store


def _by_index(databases: Path | Iterable[Path], filters: Filters) -> list[_Segments]:
    if filters.get("limit") is not None:
        raise TypeError("limit is for one process")
    selection(filters)
    stores = [(path, Database(path)._store) for path in paths_of(databases)]
    return [_Segments(path, places, it.generation) for path, it in stores for places in it.segments_by_index()]


def _count(segment: _Segments, filters: Filters) -> int:
    return segment.open().count(selection(filters), 1)


def count(database: Path | Iterable[Path], **filters: Unpack[Filters]) -> int:
    """As `Database.count`."""
    each = [it._replace(places=(at, at + 1)) for it in _by_index(database, filters) for at in range(*it.places)]
    return sum(_each(_count, [(segment, filters) for segment in each]))


def _explore(segments: _Segments, rules: str, fens: list[str], filters: Filters) -> tuple[int, list[bytes]]:
    store = segments.open()
    return len(store), _native.Explorer(store, selection(filters, rules), 1).partial(_native.Questions(rules, fens))


def explore_many(
    database: Path | Iterable[Path],
    fens: Iterable[str | HasFen],
    *,
    game: str | None = None,
    **filters: Unpack[Filters],
) -> ExplorerTable:
    """As `Database.explore_many`."""
    groups, batches, rows = _by_index(database, filters), [], 0
    for rules, batch in in_batches(fens, game, POSITIONS_IN_TASK):
        questions = _native.Questions(rules, batch)
        batches.append(questions.merge(_each(_explore, [(group, rules, batch, filters) for group in groups])))
        rows += len(batch)
    return ExplorerTable(batches, rows)
