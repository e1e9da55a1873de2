"""Collections as Dask DataFrames, and databases on a cluster, for more games than one machine gets through."""

import os
import warnings
from collections.abc import Sequence
from itertools import accumulate
from typing import Unpack

from rankfile import _native
from rankfile._annotate import annotate_with_dask as annotate
from rankfile._collections.faults import FaultWarning
from rankfile._collections.options import Options
from rankfile._collections.sources import Paths, find_files
from rankfile._collections.tables import TableReader, table_of
from rankfile._database.cluster import count, explore_many, import_games
from rankfile._database.database import Database

try:
    import dask.dataframe as dd
    import pandas as pd
    from dask.delayed import delayed
    from dask.utils import parse_bytes
except ImportError as error:
    raise ImportError('rankfile.dask needs Dask: pip install "rankfile[dask]"') from error

__all__ = ["annotate", "count", "explore_many", "import_games", "read_games", "read_moves"]

_Part = tuple[str, tuple[int, int] | None]
_Shape = tuple[bool, Sequence[str] | None, bool]
"""The arguments of `table_of`, which can be sent to a worker as a table cannot."""


def read_games(
    paths: Paths,
    *,
    columns: Sequence[str] | None = None,
    check_moves: bool = True,
    blocksize: int | str | None = "256 MiB",
    **options: Unpack[Options],
) -> dd.DataFrame:
    """As `rankfile.read_games`, with a partition for each `blocksize` of text.

    A `.zst` is split at its frames, and any other archive is one partition. A database has one for each segment.
    Every worker must see the files under the same paths. The column `game` costs a quick first pass over all files,
    to count their games.
    """
    return _frame(paths, (False, columns, check_moves), blocksize, options)


def read_moves(
    paths: Paths,
    *,
    columns: Sequence[str] | None = None,
    blocksize: int | str | None = "32 MiB",
    **options: Unpack[Options],
) -> dd.DataFrame:
    """As `rankfile.read_moves`, partitioned as by `read_games`."""
    return _frame(paths, (True, columns, True), blocksize, options)


def _frame(paths: Paths, shape: _Shape, blocksize: int | str | None, options: Options) -> dd.DataFrame:
    if options.get("limit") is not None or options.get("progress"):
        raise TypeError("limit and progress are for one process; Dask has .head() and its dashboard")
    # Dask runs the partitions side by side.
    options = {**options, "threads": options.get("threads") or 1}
    empty = _read([], shape, options, 0)
    size = None if blocksize is None else parse_bytes(blocksize)
    if size is not None and size < 1:
        raise ValueError(f"blocksize must be at least 1 byte, not {blocksize!r}")
    # A worker has a working directory of its own.
    parts = [part for file in find_files(paths) for part in _parts(os.path.abspath(file), size)]
    earlier_games: list[object] = [0] * len(parts)
    if "game" in empty.columns and len(parts) > 1:
        earlier_games[1:] = delayed(_running_totals, nout=len(parts) - 1)([delayed(_count)(it) for it in parts[:-1]])
    frames = [delayed(_read)([part], shape, options, games) for part, games in zip(parts, earlier_games, strict=True)]
    frame: dd.DataFrame = dd.from_delayed(frames or [delayed(empty)], meta=empty, verify_meta=False)
    return frame


def _parts(file: str, size: int | None) -> list[_Part]:
    if _native.is_database(file):
        return [(file, (place, place + 1)) for place in range(Database(file).info()["segments"])]
    if size is None or not os.path.isfile(file):
        return [(file, None)]
    if _native.is_compressed(file):
        ranges = _native.split_archive(file, size)
        return [(file, it) for it in ranges] if len(ranges) > 1 else [(file, None)]
    return [(file, (start, start + size)) for start in range(0, max(os.path.getsize(file), 1), size)]


def _count(part: _Part) -> int:
    return _native.count_games(part)


def _running_totals(counts: list[int]) -> list[int]:
    return list(accumulate(counts))


def _read(parts: list[_Part], shape: _Shape, options: Options, earlier_games: int) -> pd.DataFrame:
    warns = options.get("on_fault", "warn") == "warn"
    reader = TableReader([*parts], table_of(*shape), {**options, "on_fault": "ignore"} if warns else options)
    frame: pd.DataFrame = reader.read_all().to_pandas(types_mapper=pd.ArrowDtype)
    if "game" in frame.columns:
        frame["game"] += earlier_games
    if warns and reader.faults:
        _warn_user(f"faulty games left out of a partition: {reader.fault_count}; the first is {reader.faults[0]}")
    return frame


def _warn_user(message: str) -> None:
    """On a cluster, a plain warning would stay in the worker's log."""
    try:
        from distributed import get_worker, warn

        get_worker()
    except (ImportError, ValueError):
        warnings.warn(message, FaultWarning, stacklevel=1)
    else:
        warn(message, FaultWarning)
