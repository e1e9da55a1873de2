"""Seeded random games against python-chess and pyffish."""

import os
import random

import chess
import chess.pgn
import chess.variant
import pyffish
import pytest

GAMES = int(os.environ.get("RANKFILE_RANDOM_GAMES", "25"))

BOARDS = {
    "chess": chess.Board,
    "crazyhouse": chess.variant.CrazyhouseBoard,
    "atomic": chess.variant.AtomicBoard,
    "antichess": chess.variant.AntichessBoard,
    "horde": chess.variant.HordeBoard,
    "racing-kings": chess.variant.RacingKingsBoard,
    "three-check": chess.variant.ThreeCheckBoard,
    "king-of-the-hill": chess.variant.KingOfTheHillBoard,
}


def random_game(name, seed):
    """A third of the games with castling start as Chess960 does."""
    choose = random.Random(seed)
    board = BOARDS[name]()
    if seed % 3 == 0 and name not in ("antichess", "horde", "racing-kings"):
        board = BOARDS[name](chess.Board.from_chess960_pos(choose.randrange(960)).fen(), chess960=True)
        board.chess960 = board.has_chess960_castling_rights()
    while len(board.move_stack) < 300 and (moves := list(board.legal_moves)):
        rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        board.push(choose.choice(rare if rare and choose.random() < 0.5 else moves))
    return board


def describe(board):
    board = board.copy(stack=False)
    outcome = board.outcome()
    return {
        "position": board.fen(),
        "check": board.is_check() and not board.is_variant_end(),
        "winner": outcome and {True: "white", False: "black", None: None}[outcome.winner],
        "is_over": outcome is not None,
        "moves": sorted((board.san(move), board.is_capture(move)) for move in board.legal_moves),
    }


@pytest.mark.parametrize("name", BOARDS)
def test_positions_agree_with_python_chess(name, json_lines):
    expected = []
    for seed in range(GAMES):
        board = random_game(name, seed)
        while board.move_stack:
            expected.append((describe(board), board.is_variant_end()))
            board.pop()
    fens = "\n".join(entry["position"] for entry, _ in expected)
    found = json_lines("moves", "-", "--json", "--game", name, stdin=fens)
    for ours, (theirs, is_variant_end) in zip(found, expected, strict=True):
        assert theirs == {
            "position": ours["position"],
            "check": ours["check"] and not is_variant_end,
            "winner": ours["outcome"] and ours["outcome"]["winner"],
            "is_over": ours["outcome"] is not None,
            "moves": sorted((move["san"], move["capture"]) for move in ours["moves"]),
        }


def test_a_file_that_mixes_the_variants_agrees_with_python_chess(json_lines):
    boards = [random_game(name, seed) for seed in range(GAMES) for name in BOARDS]
    pgn = "\n\n".join(str(chess.pgn.Game.from_board(board)) for board in boards)
    # python-chess leaves out SetUp. Any other warning would be a difference in SAN or in the result.
    assert {found["code"] for found in json_lines("check", "-", "--json", stdin=pgn)[:-1]} <= {"missing-tag"}
    for ours, board in zip(json_lines("convert", "-", "--to", "jsonl", stdin=pgn), boards, strict=True):
        assert (ours["fen"], ours["uci"]) == (board.fen(), " ".join(move.uci() for move in board.move_stack))


@pytest.mark.parametrize(("name", "variant"), [("gardner", "gardner"), ("los-alamos", "losalamos")])
def test_small_boards_agree_with_pyffish(name, variant, json_lines):
    choose = random.Random(1)
    expected = []
    for _ in range(GAMES // 5):
        fen, played = pyffish.start_fen(variant), []
        while len(played) < 60 and (moves := pyffish.legal_moves(variant, fen, [])):
            expected.append((fen, sorted((move, pyffish.get_san(variant, fen, move)) for move in moves)))
            played.append(choose.choice(sorted(moves)))
            fen = pyffish.get_fen(variant, fen, played[-1:])
        expected += [] if moves else [(fen, [])]
        assert json_lines("moves", "--json", "--game", name, "--play", " ".join(played))[0]["position"] == fen
    found = json_lines("moves", "-", "--json", "--game", name, stdin="\n".join(fen for fen, _ in expected))
    assert [(ours["position"], sorted((m["move"], m["san"]) for m in ours["moves"])) for ours in found] == expected
