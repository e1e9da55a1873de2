"""What the readers read: paths, patterns, folders and open files."""

import errno
import glob
import os
from collections.abc import Iterable
from typing import IO, Any, TypeAlias, cast

from rankfile import _native

Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | IO[Any] | Iterable[Path | IO[Any]]

BLOCK = 1 << 20


class OpenFile:
    """A file object, binary or text, which each pass reads from where it stood at first."""

    def __init__(self, file: IO[Any]) -> None:
        self._file, self._was_read = file, False
        name = getattr(file, "name", None)
        self.name = name if isinstance(name, str) and name else "<stream>"
        self._start = file.tell() if getattr(file, "seekable", bool)() else None

    def start_pass(self) -> "Pump":
        if self._start is not None:
            self._file.seek(self._start)
        elif self._was_read:
            raise ValueError(f"{self.name} has been read, and cannot seek back for a second pass")
        self._was_read = True
        return Pump(self._file, _native.Feed(self.name))


class Pump:
    """Moves a file's bytes to the threads that read games."""

    def __init__(self, file: IO[Any], feed: _native.Feed) -> None:
        self._file, self.feed = file, feed
        self._block: bytes | None = None
        self.is_done = False

    def top_up(self) -> None:
        """Reads on until the feed is full or the file has ended."""
        while not self.is_done:
            if self._block is None:
                read = self._file.read(BLOCK)
                self._block = read.encode("utf-8", "surrogateescape") if isinstance(read, str) else bytes(read)
            if not self.feed.offer(self._block):
                return
            self.is_done, self._block = not self._block, None


Part: TypeAlias = tuple[str, tuple[int, int] | None] | OpenFile
"""A file and perhaps the range of its bytes that is to be read, or a file object."""


def find_parts(paths: Paths) -> list[Part]:
    """All that `paths` names, in order. What is missing fails before any work."""
    is_one = isinstance(paths, str | bytes | os.PathLike) or hasattr(paths, "read")
    parts: list[Part] = []
    for item in cast(Iterable[Any], [paths] if is_one else paths):
        parts += [OpenFile(item)] if hasattr(item, "read") else [(file, None) for file in _files(os.fsdecode(item))]
    return parts


def find_files(paths: Paths) -> list[str]:
    """The same for other processes, which cannot share a file object."""
    parts = find_parts(paths)
    if any(isinstance(part, OpenFile) for part in parts):
        raise TypeError("expected a path, not an open file")
    return [part[0] for part in parts if isinstance(part, tuple)]


def _files(path: str) -> list[str]:
    found = [path] if os.path.exists(path) else sorted(glob.glob(path, recursive=True))
    if not found:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
    if found != [path]:
        # A pattern such as `**` names the files of each folder too.
        return [file for file in found if not os.path.isdir(file)] or [it for folder in found for it in _files(folder)]
    return [str(file) for file in _native.files_under(path)] if os.path.isdir(path) else found
