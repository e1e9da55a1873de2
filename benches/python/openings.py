"""Rows for tablebases, books and opening names. Those that run the command need its release build."""

import os
import random
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import chess.polyglot
import chess.syzygy
from harness import OURS, Row, corpus_file

import rankfile.chess

COMMAND = os.environ.get("RANKFILE", Path(__file__).parents[2] / "target/release/rankfile")
POLYGLOT = shutil.which("polyglot") or shutil.which("polyglot", path="/usr/games")
PACKAGES = {OURS: rankfile.chess, "python-chess": chess}


def random_endings(count: int) -> list[str]:
    rng, names, fens = random.Random(1), sorted(rankfile.chess.syzygy.tablenames(piece_count=4)), list[str]()
    while len(fens) < count:
        white, black = rng.choice(names).split("v")
        pieces = [rankfile.chess.Piece.from_symbol(letter) for letter in white + black.lower()]
        board = rankfile.chess.Board(None)
        board.set_piece_map(dict(zip(rng.sample(range(64), len(pieces)), pieces, strict=True)))
        board.turn = rng.random() < 0.5
        if board.is_valid():
            fens.append(board.fen())
    return fens


def prober(package: Any, folder: Path, method: str, fens: list[str]) -> Callable[[], object]:
    probe, boards = getattr(package.syzygy.open_tablebase(folder), method), [*map(package.Board, fens)]
    return lambda: [*map(probe, boards)]


def walk_book(package: Any, path: Path) -> int:
    rng, keys = random.Random(1), 0
    with package.polyglot.open_reader(path) as book:
        for _ in range(200):
            board = package.Board()
            while book.get(board):
                board.push(book.weighted_choice(board, random=rng).move)
            keys ^= package.polyglot.zobrist_hash(board)
    return keys


def children_time() -> float:
    return os.times().children_user + os.times().children_system


def run(*command: object) -> None:
    subprocess.run([*map(str, command)], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def on_games(folder: Path, *command: object) -> None:
    """Runs a command on `games.pgn`, which is made first if need be. The median leaves that round out."""
    if not (folder / "games.pgn").exists():
        run(COMMAND, "convert", corpus_file("pgn-large/masters-200k.pgn.zst"), "-o", folder / "games.pgn")
    run(*command)


def command_rows(folder: Path) -> Iterator[Row]:
    games, book, work = folder / "games.pgn", folder / "book.bin", partial(partial, on_games, folder)
    for depth, least in [(20, 3), (1024, 3), (1024, 1)] if POLYGLOT else []:
        ours = work(COMMAND, "book", "make", games, "-o", book, "--depth", depth, "--min-games", least, "--threads", 1)
        theirs = work(POLYGLOT, "make-book", "-pgn", games, "-bin", book, "-max-ply", depth, "-min-game", least)
        title = f"book make, {depth} plies, at least {least} games"
        yield Row(title, {OURS: ours, "polyglot": theirs}, children_time)
    convert = (COMMAND, "convert", games, "--threads", 1)
    contenders = {OURS: work(*convert), "with --classify": work(*convert, "--classify")}
    yield Row("convert, and with opening names", contenders, children_time)


def rows() -> Iterator[Row]:
    tables, book = corpus_file("syzygy"), corpus_file("polyglot/performance.bin")
    if not tables or not book:
        return
    for method, count in [("probe_wdl", 20_000), ("probe_dtz", 3000)]:
        fens = random_endings(count)
        contenders = {name: prober(package, tables, method, fens) for name, package in PACKAGES.items()}
        yield Row(f"syzygy: {method}, {count} positions", contenders)
    yield Row("200 lines from a book", {name: partial(walk_book, package, book) for name, package in PACKAGES.items()})
    with tempfile.TemporaryDirectory() as folder:
        yield from command_rows(Path(folder))
