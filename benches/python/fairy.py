"""Perft in games from definitions, against Fairy-Stockfish: `python benches/python/fairy.py`.

It needs `fairy-stockfish` and a release build of the command, which is target/release/rankfile unless RANKFILE names
another. Both count on one thread, without a table. CPU time is compared, with each program's start.
"""

import os
import shutil
import subprocess
from functools import partial
from pathlib import Path

from harness import OURS, Row, measure

COMMAND = os.environ.get("RANKFILE", Path(__file__).parents[2] / "target/release/rankfile")
PEER = shutil.which("fairy-stockfish", path=f"{os.environ['PATH']}{os.pathsep}/usr/games") or "fairy-stockfish"
DEPTHS = {"amazon": 5, "capablanca": 5, "xiangqi": 5}


def children_time() -> float:
    times = os.times()
    return times.children_user + times.children_system


def ours(game: str, depth: int) -> int:
    arguments = [COMMAND, "perft", str(depth), "--game", game, "--threads", "1"]
    return int(subprocess.run(arguments, capture_output=True, check=True).stdout)


def theirs(game: str, depth: int) -> int:
    script = f"setoption name UCI_Variant value {game}\nposition startpos\ngo perft {depth}\nquit\n"
    printed = subprocess.run([PEER], input=script, capture_output=True, check=True, text=True).stdout
    return int(printed.rpartition("Nodes searched:")[2].split()[0])


if __name__ == "__main__":
    for game, depth in DEPTHS.items():
        contenders = {OURS: partial(ours, game, depth), "Fairy-Stockfish": partial(theirs, game, depth)}
        print(measure(Row(f"perft {depth} in {game}", contenders, children_time), rounds=3), flush=True)
