"""Compares the Python package with its peers: `python benches/python/compare.py [WORD...]`.

It needs a release build, and the packages in requirements.txt. The rows on PGN need RANKFILE_CORPUS.
"""

import argparse
import os

# NumPy's idle threads would spin, and count as the CPU time of whoever runs first.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import boards
import games
import openings
import tables
from harness import measure

# To add rows, write a module with a `rows()` that yields them, and list it here.
MODULES = [boards, games, openings, tables]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the rows whose titles hold one of these")
    parser.add_argument("--rounds", type=int, default=3, help="the median of so many rounds counts")
    options = parser.parse_args()
    for module in MODULES:
        for row in module.rows():
            if not options.words or any(word.lower() in row.title.lower() for word in options.words):
                print(measure(row, options.rounds), flush=True)


if __name__ == "__main__":
    main()
