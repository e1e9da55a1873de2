"""The two halves of an import, which `Database` does in one process and Dask in many."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rankfile import _native
from rankfile._collections.faults import MOST_KEPT, Fault, ReportsFaults
from rankfile._collections.options import Options, selection_of, thread_count
from rankfile._collections.sources import OpenFile, Part


@dataclass(frozen=True, kw_only=True)
class Imported:
    """What became of the games of an import that passed its filters."""

    added: int
    known: int
    """They had been imported from the same file before."""
    duplicates: int
    faulty: int
    faults: list[Fault] = field(repr=False)
    """The first 10,000."""


class Staged(NamedTuple):
    segments: str
    faults: list[Fault]
    faulty: int


@contextlib.contextmanager
def writing(path: str, threads: int | None, *, create: bool = False) -> Iterator[_native.StoreWriter]:
    with contextlib.closing(_native.StoreWriter(path, create, thread_count(threads))) as writer:
        yield writer


@contextlib.contextmanager
def as_files(parts: list[Part]) -> Iterator[list[str]]:
    """An import reads each input twice, so a file object is copied to a temporary file."""
    folder = None
    files: list[str] = []
    try:
        for part in parts:
            if isinstance(part, OpenFile):
                folder = folder or tempfile.mkdtemp()
                files.append(os.path.join(folder, f"stream-{len(files) + 1}"))
                with open(files[-1], "wb") as copy:
                    copy.writelines(part.blocks())
            else:
                files.append(part[0])
        yield files
    finally:
        if folder:
            shutil.rmtree(folder)


def check_import(database: str, files: list[str], options: Options) -> ReportsFaults:
    """Refuses wrong arguments before any work, and returns what deals with the faults."""
    selection_of(options)
    if options.get("progress"):
        raise TypeError("an import reports no progress")
    if os.path.exists(database) and any(os.path.samefile(database, file) for file in files):
        raise ValueError(f"will not import {database} into itself")
    return ReportsFaults(options.get("on_fault", "warn"))


def stage(database: str, files: list[str], options: Options) -> Staged:
    threads = thread_count(options.get("threads"))
    segments, faults, faulty = _native.stage_games(database, files, selection_of(options), threads, MOST_KEPT)
    return Staged(segments, [Fault(**fault) for fault in faults], faulty)


def commit(writer: _native.StoreWriter, staged: Iterable[Staged], dedupe: bool, reporter: ReportsFaults) -> Imported:
    """The faults come first, so that one which raises leaves the database as it was."""
    parts = list(staged)
    for fault in (fault for part in parts for fault in part.faults):
        reporter._report(fault)
    added, known, duplicates = writer.commit([part.segments for part in parts], dedupe)
    faulty = sum(part.faulty for part in parts)
    return Imported(added=added, known=known, duplicates=duplicates, faulty=faulty, faults=reporter.faults)
