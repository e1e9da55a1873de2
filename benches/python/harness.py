"""Runs the contenders of a row in turn, checks that they agree, and prints the ratios."""

import dataclasses
import os
import statistics
import time
from collections.abc import Callable, Mapping
from pathlib import Path

OURS = "rankfile"


@dataclasses.dataclass(frozen=True)
class Row:
    """One piece of work. Each contender does it and returns an answer, and all answers must be equal."""

    title: str
    contenders: Mapping[str, Callable[[], object]]
    clock: Callable[[], float] = time.process_time
    """CPU time by default. Work on several threads needs `time.perf_counter`."""


def corpus_file(name: str) -> Path | None:
    """A public file in the folder that RANKFILE_CORPUS names, if that is set."""
    folder = os.environ.get("RANKFILE_CORPUS")
    return Path(folder, name) if folder else None


def measure(row: Row, rounds: int) -> str:
    times: dict[str, list[float]] = {name: [] for name in row.contenders}
    for _ in range(rounds):
        answers = {}
        for name, work in row.contenders.items():
            start = row.clock()
            answers[name] = work()
            times[name].append(row.clock() - start)
        if any(answer != answers[OURS] for answer in answers.values()):
            raise SystemExit(f"{row.title}: the answers differ: {answers}")
    seconds = {name: statistics.median(values) for name, values in times.items()}
    ratios = ", ".join(f"{taken / seconds[OURS]:.1f}x {name}" for name, taken in seconds.items() if name != OURS)
    return f"{row.title:<52} {1000 * seconds[OURS]:8.1f} ms   {ratios}"
