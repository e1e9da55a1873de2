"""What talking to engines costs: `python benches/python/engines.py [WORD...]`.

It needs Stockfish, python-chess and RANKFILE_CORPUS, and release builds of the package and of the command, which is
target/release/rankfile unless RANKFILE names another. The time of the engines is never counted as the client's.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType

import chess
import chess.engine
import chess.pgn
from harness import OURS, Row, corpus_file, measure

import rankfile.chess

COMMAND = os.environ.get("RANKFILE", Path(__file__).parents[2] / "target/release/rankfile")
STOCKFISH = shutil.which("stockfish", path=f"{os.environ['PATH']}{os.pathsep}/usr/games") or "stockfish"
GAMES = corpus_file("pgn-otb/pgnmentor-carlsen.pgn")


def positions(package: ModuleType, count: int) -> list:
    """Boards from games, each with its moves."""
    boards = []
    with open(GAMES) as file:
        while len(boards) < count:
            board = package.Board()
            for move in package.pgn.read_game(file).mainline_moves():
                boards.append(board.copy())
                board.push(move)
    return boards[:count]


def row(
    title: str, work: Callable[[ModuleType, object, list], object], command: list[str], count: int
) -> Iterator[Row]:
    packages = {OURS: rankfile.chess, "python-chess": chess}
    engines = {name: package.engine.SimpleEngine.popen_uci(command) for name, package in packages.items()}
    inputs = {name: (package, engines[name], positions(package, count)) for name, package in packages.items()}
    try:
        yield Row(title, {name: lambda given=given: work(*given) for name, given in inputs.items()})
    finally:
        for engine in engines.values():
            engine.close()


def play(package: ModuleType, engine, boards: list) -> object:
    game = object()
    return [engine.play(board, package.engine.Limit(depth=1), game=game).move.uci() for board in boards]


def analyse(package: ModuleType, engine, boards: list) -> object:
    game = object()
    return [
        engine.analyse(board, package.engine.Limit(depth=1), game=game)["score"].white().score() for board in boards
    ]


def follow(package: ModuleType, engine, boards: list) -> object:
    game, limit = object(), package.engine.Limit(depth=7)
    searches = (engine.analysis(board, limit, multipv=20, game=game) for board in boards)
    return sum(len(info.get("pv", ())) for search in searches for info in search)


def rows() -> Iterator[Row]:
    if GAMES:
        yield from row("engine: play at depth 1, 2,000 positions", play, [STOCKFISH], 2000)
        yield from row("engine: analyse at depth 1, 2,000 positions", analyse, [STOCKFISH], 2000)
        yield from row("engine: each info of 20 lines to depth 7, 30 positions", follow, [STOCKFISH], 30)


def annotate(engines: int, games: int) -> tuple[float, float, float]:
    """The seconds that pass, and the CPU seconds of the command and of its engines."""
    with tempfile.TemporaryDirectory() as folder:
        arguments = [GAMES, "--limit", games, "--nodes", 10_000, "--threads", engines, "-o", Path(folder, "out.pgn")]
        start = time.perf_counter()
        with subprocess.Popen(
            [COMMAND, "annotate", "--engine", STOCKFISH, *map(str, arguments)], stderr=subprocess.DEVNULL
        ) as run:
            # Until it is reaped, Linux keeps its own time apart from that of its children.
            os.waitid(os.P_PID, run.pid, os.WEXITED | os.WNOWAIT)
            seconds, ticks = time.perf_counter() - start, Path(f"/proc/{run.pid}/stat").read_text().split()[13:17]
    if run.returncode:
        raise SystemExit("annotate failed")
    own, children = (sum(map(int, pair)) / os.sysconf("SC_CLK_TCK") for pair in (ticks[:2], ticks[2:]))
    return seconds, own, children


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the rows whose titles hold one of these")
    parser.add_argument("--rounds", type=int, default=3, help="the median of so many rounds counts")
    parser.add_argument("--games", type=int, default=12, help="annotate so many games")
    options = parser.parse_args()
    if not GAMES:
        raise SystemExit("RANKFILE_CORPUS is not set")

    def is_wanted(title: str) -> bool:
        return not options.words or any(word.lower() in title for word in options.words)

    for each in rows():
        if is_wanted(each.title):
            print(measure(each, options.rounds), flush=True)
    if is_wanted("annotate"):
        runs = [(annotate(1, options.games), annotate(2, options.games)) for _ in range(options.rounds)]
        share = statistics.median(own / (own + engines) for (_, own, engines), _ in runs)
        gain = statistics.median(one[0] / two[0] for one, two in runs)
        print(f"annotate at 10,000 nodes: {share:.2%} of the CPU time is outside the engine; two are {gain:.2f}x one")


if __name__ == "__main__":
    main()
