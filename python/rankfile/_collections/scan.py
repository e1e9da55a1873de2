"""A pass over some files, with its faults and its progress."""

import os
import sys
import time
from collections.abc import Iterator
from typing import Any

from rankfile import _native
from rankfile._collections.faults import Fault, ReportsFaults
from rankfile._collections.options import Options, selection_of, thread_count
from rankfile._collections.sources import OpenFile, Part, Pump

SECONDS_BETWEEN_REPORTS = 0.2


class ProgressLine:
    """Shows the share that is read, the rate and the time left, on one line of standard error."""

    def __init__(self) -> None:
        self._start = time.monotonic()

    def __call__(self, done: int, total: int | None) -> None:
        rate = done / max(time.monotonic() - self._start, 1e-6)
        text = f"{done / 1e6:,.0f} MB, {rate / 1e6:,.0f} MB/s"
        if total and done:
            text = f"{done / total:4.0%}  {text}, {(total - done) / rate:,.0f} s left"
        print(f"\r{text:<50}", end="", file=sys.stderr, flush=True)


def _fetch(
    scan: _native.Scan, pumps: list[Pump]
) -> tuple[_native.ArrowBatch | None, _native.Samples, list[dict[str, Any]]] | None:
    for pump in pumps:
        pump.top_up()
        if not pump.is_done:
            break
    return scan.fetch()


class Scanner(ReportsFaults):
    """Its arguments are checked at once, and the files are read anew by each pass."""

    def __init__(self, parts: list[Part], options: Options) -> None:
        super().__init__(options.get("on_fault", "warn"))
        self._parts = parts
        self._selection = selection_of(options)
        self._threads = thread_count(options.get("threads"))
        self._progress = options.get("progress", False)

    def _scan(self, table: _native.ArrowTable | None) -> Iterator[tuple[_native.ArrowBatch | None, _native.Samples]]:
        self._forget_faults()
        report = self._progress if callable(self._progress) else ProgressLine() if self._progress else None
        files = [part[0] if isinstance(part, tuple) else "" for part in self._parts]
        total = sum(map(os.path.getsize, files)) if report and all(map(os.path.isfile, files)) else None
        last_report = time.monotonic()
        started = [part.start_pass() if isinstance(part, OpenFile) else part for part in self._parts]
        pumps = [part for part in started if isinstance(part, Pump)]
        parts = [part.feed if isinstance(part, Pump) else part for part in started]
        scan = _native.Scan(parts, self._selection, table, self._threads)
        try:
            while fetched := _fetch(scan, pumps):
                rows, samples, faults = fetched
                for fault in faults:
                    self._report(Fault(**fault))
                if report and time.monotonic() > last_report + SECONDS_BETWEEN_REPORTS:
                    # The list of a zip archive's files is read twice.
                    report(min(scan.bytes_read, total or scan.bytes_read), total)
                    last_report = time.monotonic()
                yield rows, samples
            if report:
                report(total or scan.bytes_read, total)
        finally:
            # A traceback would keep the scan, and so its threads, alive.
            del scan, started, pumps, parts
            if isinstance(report, ProgressLine):
                print(file=sys.stderr)
