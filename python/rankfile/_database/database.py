"""`rankfile.Database`."""

import json
import os
from collections.abc import Iterable, Sequence
from typing import Any, Self, Unpack, cast

from rankfile import _native
from rankfile._collections.options import Filters, HasFen, Options, selection_of, thread_count
from rankfile._collections.sources import Path, Paths, find_parts
from rankfile._collections.tables import TableReader, read_games, read_moves
from rankfile._database.importing import Imported, as_files, check_import, commit, stage, writing
from rankfile._database.reports import ExplorerTable, fen_of, in_batches, rules_of

POSITIONS_IN_BATCH = 8192


def paths_of(paths: Path | Iterable[Path]) -> list[str]:
    """Absolute, since the working directory may change, and a worker has its own."""
    return [os.path.abspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def selection(filters: Filters, game: str = "chess") -> _native.Selection:
    return selection_of(cast(Options, {**filters, "game": game}))


class Database:
    """A database of games, or several that are asked as one.

    It answers for the games as they were when it was opened, changed by its own methods, or refreshed. It is also
    a path, so `read_games` and the other readers take it. Every `**filters` is those of `read_games`.
    """

    def __init__(self, paths: Path | Iterable[Path], *, create: bool = False, threads: int | None = None) -> None:
        """With `create`, an empty database is made if there is none."""
        self._paths, self._threads = paths_of(paths), threads
        if create and not _native.is_database(os.fspath(self)):
            with writing(os.fspath(self), threads, create=True) as writer:
                writer.commit([], False)
        self.refresh()

    def refresh(self) -> None:
        """Takes in what other writers have changed."""
        self._store = _native.Store(self._paths)
        self._remembered: tuple[object, _native.Explorer] | None = None

    def __fspath__(self) -> str:
        if len(self._paths) != 1:
            raise ValueError(f"this needs one database, but {len(self._paths)} were opened together")
        return self._paths[0]

    def __len__(self) -> int:
        return len(self._store)

    def __repr__(self) -> str:
        return f"<Database of {len(self)} games: {', '.join(self._paths)}>"

    def __getstate__(self) -> tuple[list[str], int | None]:
        return self._paths, self._threads

    def __setstate__(self, state: tuple[list[str], int | None]) -> None:
        self._paths, self._threads = state
        self.refresh()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """It holds no lock, and its files are let go with the object."""

    def info(self) -> dict[str, int]:
        """What `rankfile db info --json` prints."""
        return cast(dict[str, int], json.loads(self._store.info()))

    def verify(self) -> list[str]:
        """Reads every file, and returns a message for each that is damaged."""
        return [message for path in self._paths for message in _native.verify_database(path)]

    def import_games(self, paths: Paths, *, dedupe: bool = False, **options: Unpack[Options]) -> Imported:
        """Adds the games of PGN files, folders, file objects or other databases, all or nothing.

        A file that was imported before adds nothing. With `dedupe`, neither do copies of games that are there.
        """
        options, path = {"threads": self._threads, **options}, os.fspath(self)
        with as_files(find_parts(paths)) as files:
            reporter = check_import(path, files, options)
            with writing(path, options.get("threads")) as writer:
                imported = commit(writer, [stage(path, files, options)], dedupe, reporter)
        self.refresh()
        return imported

    def remove(self, **filters: Unpack[Filters]) -> int:
        """Removes the games that pass the filters, and returns how many they were."""
        with writing(os.fspath(self), self._threads) as writer:
            removed = writer.remove(selection(filters))
        self.refresh()
        return removed

    def compact(self) -> None:
        """Gives back the room of removed games, and merges small segments."""
        with writing(os.fspath(self), self._threads) as writer:
            writer.compact()
        self.refresh()

    def count(self, **filters: Unpack[Filters]) -> int:
        """How many games pass the filters."""
        return self._store.count(selection(filters), thread_count(self._threads))

    def read_games(self, *, columns: Sequence[str] | None = None, **filters: Unpack[Filters]) -> TableReader:
        """`rankfile.read_games` on the database, as it is when the table is read."""
        return read_games(self._paths, columns=columns, **self._options(filters))

    def read_moves(self, *, columns: Sequence[str] | None = None, **filters: Unpack[Filters]) -> TableReader:
        """`rankfile.read_moves` on the database, as it is when the table is read."""
        return read_moves(self._paths, columns=columns, **self._options(filters))

    def _options(self, filters: Filters) -> Options:
        return cast(Options, {"threads": self._threads, **filters})

    def _explorer(self, filters: Filters, game: str) -> _native.Explorer:
        # An explorer remembers which games pass its filters. A list, a board or a file may have changed since.
        is_fixed = "positions" not in filters and all(isinstance(it, str | int | None) for it in filters.values())
        remembered = self._remembered
        if not is_fixed or remembered is None or remembered[0] != (filters, game):
            explorer = _native.Explorer(self._store, selection(filters, game), thread_count(self._threads))
            self._remembered = remembered = ((filters, game) if is_fixed else None), explorer
        return remembered[1]

    def explore(
        self,
        fen: str | HasFen | None = None,
        *,
        play: str | Iterable[object] = "",
        game: str | None = None,
        **filters: Unpack[Filters],
    ) -> dict[str, Any]:
        """What `rankfile explore --json` prints for a FEN, a board or the start, after the moves of `play`."""
        moves = [play] if isinstance(play, str) else list(map(str, play))
        rules, board = rules_of(fen, game), cast(Any, fen)
        # A board's own moves lead to the name of its opening.
        if getattr(board, "move_stack", None) and all(board.move_stack) and self._is_replayable(board):
            fen, moves = board.root(), [*(move.uci() for move in board.move_stack), *moves]
        answer = self._explorer(filters, rules).explore(rules, None if fen is None else fen_of(fen), " ".join(moves))
        return cast(dict[str, Any], json.loads(answer))

    @staticmethod
    def _is_replayable(board: Any) -> bool:
        replayed = board.root()
        for move in board.move_stack:
            if not replayed.is_legal(move):
                return False
            replayed.push(move)
        return bool(replayed.fen() == board.fen())

    def explore_many(
        self, fens: Iterable[str | HasFen], *, game: str | None = None, **filters: Unpack[Filters]
    ) -> ExplorerTable:
        """The totals and the moves of any number of positions, found on all cores, as an Arrow table."""
        batches, rows, explorer = [], 0, None
        for rules, batch in in_batches(fens, game, POSITIONS_IN_BATCH):
            explorer = explorer or self._explorer(filters, rules)
            batches.append(explorer.explore_many(_native.Questions(rules, batch)))
            rows += len(batch)
        return ExplorerTable(batches, rows)

    def stats(self, *, crosstable: bool = False, top: int = 20, **filters: Unpack[Filters]) -> dict[str, Any]:
        """What `rankfile stats --json` prints."""
        answer = self._store.stats(selection(filters), thread_count(self._threads), top, crosstable)
        return cast(dict[str, Any], json.loads(answer))
