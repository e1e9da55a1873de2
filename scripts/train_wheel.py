"""The work that `maturin build --pgo` profiles. What it never runs is compiled as seldom used."""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

import rankfile
from rankfile import chess, training
from rankfile.chess import pgn

GAMES = 2000


def make_game(number: int, chooser: random.Random) -> str:
    """Random moves, with about as many captures and as few checks as people play."""
    board, words = chess.Board(), []
    for ply in range(chooser.randrange(40, 130)):
        if not (moves := list(board.legal_moves)):
            break
        choices = [(board.san(move), move) for move in chooser.sample(moves, min(3, len(moves)))]
        san, move = max(choices, key=lambda it: ("x" in it[0] or "O" in it[0]) - ("+" in it[0] or "K" in it[0]))
        if number % 2:
            dots = "..." if ply % 2 else "."
            words.append(f"{board.fullmove_number}{dots} {san} {{ [%clk 0:0{ply % 10}:{ply % 60:02}] }} ")
        else:
            words.append(("" if ply % 2 else f"{board.fullmove_number}.") + san + (" " if ply % 12 < 11 else "\n"))
        board.push(move)
    tags = {"Event": "Training", "Date": "2024.03.01", "White": f"W{number}", "Black": f"B{number % 50}"}
    tags |= {"Result": "*", "WhiteElo": str(1000 + number), "BlackElo": "1500"}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n" + "".join(words) + "*\n\n"


def replay(path: Path) -> None:
    with path.open(encoding="utf-8") as handle:
        while game := pgn.read_game(handle):
            board = game.board()
            for move in game.mainline_moves():
                board.push(move)
                board.legal_moves.count()
                board.fen()
                board.push(board.pop())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, chooser = Path(folder, "a.pgn"), random.Random(1)
        path.write_text("".join(make_game(number, chooser) for number in range(GAMES)), encoding="utf-8")
        replay(path)
        for read in (rankfile.read_games, rankfile.read_moves, training.read_batches):
            for _ in read(path, threads=1):
                pass
        for command in [
            "check a.pgn",
            "convert a.pgn -o b.pgn",
            "convert a.pgn -o games.parquet",
            "convert a.pgn --rows moves -o moves.parquet",
            "find a.pgn --material K*vK* --count",
            "db import a.rfdb a.pgn",
            "convert a.rfdb -o c.pgn",
            "perft 5",
            "perft 9 --game reversi",
        ]:
            arguments = [sys.executable, "-m", "rankfile", *command.split(), "--threads", "1"]
            subprocess.run(arguments, cwd=folder, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    main()
