"""What the readers read: paths, patterns, folders, databases and open files."""

import errno
import glob
import os
from collections.abc import Iterable, Iterator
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

    def blocks(self) -> Iterator[bytes]:
        """The bytes of one pass."""
        if self._start is not None:
            self._file.seek(self._start)
        elif self._was_read:
            raise ValueError(f"{self.name} has been read, and cannot seek back for a second pass")
        self._was_read = True
        return iter(self._read, b"")

    def _read(self) -> bytes:
        read = self._file.read(BLOCK)
        return read.encode("utf-8", "surrogateescape") if isinstance(read, str) else bytes(read)

    def start_pass(self) -> "Pump":
        return Pump(self.blocks(), _native.Feed(self.name))


class Pump:
    """Moves a file's bytes to the threads that read games."""

    def __init__(self, blocks: Iterator[bytes], feed: _native.Feed) -> None:
        self._blocks, self.feed = blocks, feed
        self._block: bytes | None = None
        self.is_done = False

    def top_up(self) -> None:
        """Reads on until the feed is full or the file has ended."""
        while not self.is_done:
            if self._block is None:
                self._block = next(self._blocks, b"")
            if not self.feed.offer(self._block):
                return
            self.is_done, self._block = not self._block, None


Part: TypeAlias = tuple[str, tuple[int, int] | None] | OpenFile
"""A file and perhaps the range of its bytes that is to be read, a database and perhaps that of its segments, or a
file object."""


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
        files = [it for it in found if not _is_folder(it) and not _native.is_database(os.path.dirname(it))]
        return files or [file for folder in found for file in _files(folder)]
    return [str(file) for file in _native.files_under(path)] if _is_folder(path) else found


def _is_folder(path: str) -> bool:
    return os.path.isdir(path) and not _native.is_database(path)
