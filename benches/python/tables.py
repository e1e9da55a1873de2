"""Rows for programs that take whole collections at once. All run on one thread."""

import re
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, run
from time import perf_counter

import chess.pgn
import pyarrow
import pyarrow.parquet
import rust_pgn_reader_python_binding as binding
from harness import OURS, Row, corpus_file

import rankfile
import rankfile.training

FILES = {"Lichess": "pgn-lichess/lichess-db-999.pgn", "over the board": "pgn-otb/pgnmentor-carlsen.pgn"}
COMMAND = Path(__file__).parents[2] / "target/release/rankfile"
BINDING = "rust-pgn-reader-python-binding"


def repeated(source: Path, megabytes: int, folder: str) -> Path:
    once, path = source.read_bytes() + b"\n\n", Path(folder, f"{megabytes}.pgn")
    path.write_bytes(once * -(-megabytes * 10**6 // len(once)))
    return path


def plies_in(parquet: Path) -> int:
    return sum(pyarrow.parquet.read_table(parquet, columns=["plies"])["plies"].to_pylist())


def our_parquet(path: Path) -> int:
    run([COMMAND, "convert", path, "--threads", "1", "-o", path.with_suffix(".parquet")], check=True, stderr=DEVNULL)
    return plies_in(path.with_suffix(".parquet"))


def their_parquet(path: Path) -> int:
    """With fewer columns than ours."""
    rows = []
    with path.open(encoding="utf-8") as handle:
        while game := chess.pgn.read_game(handle):
            board, tags = game.end().board(), game.headers
            elos = [
                int(elo) if elo.isdigit() else None
                for elo in (tags.get(f"{side}Elo", "") for side in ("White", "Black"))
            ]
            uci = " ".join(move.uci() for move in board.move_stack)
            facts = {
                name.lower(): tags.get(name) for name in ("Event", "Site", "Date", "White", "Black", "Result", "ECO")
            }
            rows.append(
                {
                    **facts,
                    "white_elo": elos[0],
                    "black_elo": elos[1],
                    "plies": board.ply(),
                    "uci": uci,
                    "fen": board.fen(),
                }
            )
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path.with_suffix(".parquet"), compression="zstd")
    return plies_in(path.with_suffix(".parquet"))


def our_games(path: Path, columns: list[str] | None) -> int:
    return sum(sum(batch["plies"].to_pylist()) for batch in rankfile.read_games(path, columns=columns, threads=1))


def our_moves(path: Path, columns: list[str] | None) -> int:
    return sum(map(len, rankfile.read_moves(path, columns=columns, threads=1)))


def our_arrays(path: Path) -> int:
    return sum(len(batch.move) for batch in rankfile.training.read_batches(path, threads=1))


def their_moves(games: pyarrow.ChunkedArray, with_legal_moves: bool = False) -> int:
    return binding.parse_games(games, num_threads=1, store_legal_moves=with_legal_moves).num_moves


def rows() -> Iterator[Row]:
    for source, name in FILES.items():
        if not (original := corpus_file(name)):
            return
        with tempfile.TemporaryDirectory() as folder:
            small, large = repeated(original, 10, folder), repeated(original, 50, folder)
            contenders = {OURS: partial(our_parquet, small), "python-chess with pyarrow": partial(their_parquet, small)}
            yield Row(f"Games table as Parquet: {source}", contenders, perf_counter)

            # The binding takes games that are already read and split, which is not timed.
            games = pyarrow.chunked_array([re.split(r"(?<=\n)(?=\[Event )", large.read_text(encoding="utf-8"))])
            for title, ours, theirs in [
                (
                    "read_games, moves and result",
                    partial(our_games, large, ["plies", "uci", "fen", "result"]),
                    partial(their_moves, games),
                ),
                ("read_games, all columns", partial(our_games, large, None), partial(their_moves, games)),
                (
                    "read_moves, moves and clocks",
                    partial(our_moves, large, ["game", "uci", "clock", "eval"]),
                    partial(their_moves, games),
                ),
                ("read_moves, all columns", partial(our_moves, large, None), partial(their_moves, games)),
                ("Arrays with legal moves", partial(our_arrays, large), partial(their_moves, games, True)),
            ]:
                yield Row(f"{title}: {source}", {OURS: ours, BINDING: theirs})
