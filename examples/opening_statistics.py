"""How each reply to some opening moves has scored: python opening_statistics.py games.pgn.zst e4 c5"""

import argparse
from collections import Counter, defaultdict

import rankfile
import rankfile.chess as chess


def count_results(path: str, board: chess.Board) -> dict[str, Counter[str]]:
    """By the move that was played in this position, however the game got there."""
    results: dict[str, Counter[str]] = defaultdict(Counter)
    wanted = board.fen().split()[:2]
    for batch in rankfile.read_moves(path, columns=["fen", "san", "result"], position=board.fen()):
        for fen, san, result in zip(*batch.to_pydict().values(), strict=True):
            if fen.split()[:2] == wanted:
                results[san][result] += 1
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path")
    parser.add_argument("moves", nargs="*")
    arguments = parser.parse_args()
    board = chess.Board()
    try:
        for san in arguments.moves:
            board.push_san(san)
        results = count_results(arguments.path, board)
    except (ValueError, OSError) as error:
        parser.error(str(error))
    print("move     games  white   draw  black")
    for san, counts in sorted(results.items(), key=lambda item: -item[1].total()):
        shares = "".join(f"{counts[result] / counts.total():7.0%}" for result in ["1-0", "1/2-1/2", "0-1"])
        print(f"{san:<7}{counts.total():7}{shares}")


if __name__ == "__main__":
    main()
