"""Rows for programs that read PGN one game at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import chess.pgn
from harness import OURS, Row, corpus_file

import rankfile.chess.pgn

FILES = {"Lichess": "pgn-lichess/lichess-db-999.pgn", "over the board": "pgn-otb/pgnmentor-carlsen.pgn"}
GAMES = 900


def push_moves(game: Any) -> Any:
    board = game.board()
    for move in game.mainline_moves():
        board.push(move)
    return board.occupied


def walk_nodes(game: Any) -> Any:
    board = game.board()
    for node in game.mainline():
        board.push(node.move)
    return board.occupied


def read(reader: Callable[[Any], Any], use: Callable[[Any], object], path: Path) -> int:
    with path.open(encoding="utf-8") as handle:
        return hash(tuple(use(reader(handle)) for _ in range(GAMES)))


def rows() -> Iterator[Row]:
    for source, name in FILES.items():
        if path := corpus_file(name):
            for title, reader, use in [
                ("read_game, every move pushed", "read_game", push_moves),
                ("read_game, every node visited", "read_game", walk_nodes),
                ("read_game and str", "read_game", str),
                ("read_headers", "read_headers", lambda headers: headers["White"]),
            ]:
                modules = {OURS: rankfile.chess.pgn, "python-chess": chess.pgn}
                contenders = {who: partial(read, getattr(pgn, reader), use, path) for who, pgn in modules.items()}
                yield Row(f"{title}: {source}", contenders)
