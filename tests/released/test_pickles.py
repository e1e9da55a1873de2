"""Each `values-VERSION.pickle` holds what `values` gave in that release, and must keep opening."""

import io
import pickle
from pathlib import Path

import pytest

import rankfile
import rankfile.chess as chess
import rankfile.chess.engine
import rankfile.chess.pgn
import rankfile.chess.variant
from rankfile.board import ChessBoard, ChessSquare, Minichess, MinichessRules
from rankfile.game import Player, Solution, Verdict
from rankfile.grid import BoardDirection, BoardPosition, Matrix
from rankfile.mnk import Mnk
from rankfile.reversi import Reversi


def values():
    board, crazyhouse = chess.Board(), chess.variant.CrazyhouseBoard()
    for san in ["e4", "d5", "exd5"]:
        board.push_san(san)
        crazyhouse.push_san(san)
    return {
        "board": board,
        "crazyhouse": crazyhouse,
        "move": board.peek(),
        "piece": board.piece_at(chess.D5),
        "squares": board.attacks(chess.D8),
        "game": chess.pgn.read_game(io.StringIO('[White "Ann"]\n\n1. e4 $1 {Good} (1. d4) e5 1-0')),
        "fault": rankfile.Fault(file="a", game=1, line=2, column=3, offset=4, code="illegal-move", message="no"),
        "grid": [BoardPosition(1, 2), BoardDirection.NORTH, Matrix(1, 2, ".")],
        "chess board": ChessBoard.parse("q.\n.N"),
        "reversi": [Reversi(6), Reversi().legal_moves()],
        "mnk": [Mnk.parse("X../.O./...", 3), Verdict(Player.FIRST), Solution(0, [])],
        "chess square": ChessSquare.parse("Nf3"),
        "minichess": [Minichess.gardner(), MinichessRules(double_step=False)],
        "score": chess.engine.PovScore(chess.engine.Mate(-2), chess.WHITE),
    }


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_stored_values_open_whole(version):
    stored, fresh = pickle.loads(Path(__file__).with_name(f"values-{version}.pickle").read_bytes()), values()
    assert str(stored.pop("game")) == str(fresh["game"])
    assert len(stored) >= 10 and stored == {name: fresh[name] for name in stored}
    assert stored["board"].pop() == fresh["board"].pop() and stored["board"] == fresh["board"]


def test_pickles_name_no_private_module():
    pickled = pickle.dumps(values(), protocol=0)
    modules = [line for line in pickled.splitlines() if b"rankfile" in line]
    assert modules and not [module for module in modules if b"._" in module]
