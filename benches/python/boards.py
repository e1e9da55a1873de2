"""Rows for programs that drive one board from Python."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import chess
import rust_chess
from harness import OURS, Row

import rankfile.chess

# The start, Kiwipete, and positions 3 and 6 of the Chess Programming Wiki, each with its depth.
POSITIONS = [
    (chess.STARTING_FEN, 4),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 3),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 3),
]


def perft_counting(board: Any, depth: int) -> Any:
    if depth == 1:
        return board.legal_moves.count()
    nodes = 0
    for move in board.legal_moves:
        board.push(move)
        nodes += perft_counting(board, depth - 1)
        board.pop()
    return nodes


def perft_listing(board: Any, depth: int) -> int:
    if depth == 1:
        return len(list(board.legal_moves))
    nodes = 0
    for move in board.legal_moves:
        board.push(move)
        nodes += perft_listing(board, depth - 1)
        board.pop()
    return nodes


def perft_playing(board: Any, depth: int) -> int:
    if depth == 0:
        return 1
    nodes = 0
    for move in board.legal_moves:
        board.push(move)
        nodes += perft_playing(board, depth - 1)
        board.pop()
    return nodes


# rust-chess has no `pop`. It gets its fastest way: new boards, with no legality check and no history.
def rust_chess_board(fen: str) -> Any:
    return rust_chess.Board(fen, rust_chess.RepetitionDetectionMode.NONE)


def rust_chess_counting(board: Any, depth: int) -> int:
    if depth == 1:
        return len(board.generate_legal_moves())
    nodes = 0
    for move in board.generate_legal_moves():
        nodes += rust_chess_counting(board.make_move_new(move, False), depth - 1)
    return nodes


def rust_chess_listing(board: Any, depth: int) -> int:
    if depth == 1:
        return len(list(board.generate_legal_moves()))
    nodes = 0
    for move in board.generate_legal_moves():
        nodes += rust_chess_listing(board.make_move_new(move, False), depth - 1)
    return nodes


def rust_chess_playing(board: Any, depth: int) -> int:
    if depth == 0:
        return 1
    nodes = 0
    for move in board.generate_legal_moves():
        nodes += rust_chess_playing(board.make_move_new(move, False), depth - 1)
    return nodes


def total(perft: Callable[[Any, int], int], make_board: Callable[[str], Any]) -> int:
    return sum(perft(make_board(fen), depth) for fen, depth in POSITIONS)


def random_games(module: Any) -> list[str]:
    rng, ends = random.Random(1), []
    for _ in range(30):
        board = module.Board()
        while not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        ends.append(board.fen())
    return ends


def rows() -> Iterator[Row]:
    for title, perft, rust_chess_perft in [
        ("perft, leaves counted", perft_counting, rust_chess_counting),
        ("perft, leaves listed", perft_listing, rust_chess_listing),
        ("perft, leaves played", perft_playing, rust_chess_playing),
    ]:
        contenders = {
            OURS: partial(total, perft, rankfile.chess.Board),
            "python-chess": partial(total, perft, chess.Board),
            "rust-chess": partial(total, rust_chess_perft, rust_chess_board),
        }
        yield Row(title, contenders)
    yield Row(
        "random games", {OURS: partial(random_games, rankfile.chess), "python-chess": partial(random_games, chess)}
    )
