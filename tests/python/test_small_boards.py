"""`ChessSquare`, `Minichess` and WTHOR."""

import copy
import io
import os
import pickle
import re
from pathlib import Path

import pytest

import rankfile.chess as chess
from rankfile import wthor
from rankfile.board import BoardError, ChessBoard, ChessSquare, Minichess, MinichessRules
from rankfile.game import Player, Search, Verdict, perft
from rankfile.reversi import Reversi
from rankfile.stones import PlaceError


def test_a_square_holds_a_piece():
    square = ChessSquare("d", 4, chess.QUEEN)
    assert (square.file, square.rank, square.square, square.piece) == ("d", 4, chess.D4, chess.QUEEN)
    assert square == ChessSquare.parse("Qd4") == ChessSquare.from_name("d4", chess.QUEEN) == eval(repr(square))
    assert pickle.loads(pickle.dumps(square)) in {square}
    assert [str(it) for it in sorted([square, ChessSquare("a", "5"), ChessSquare("d", 4)])] == ["d4", "Qd4", "a5"]
    assert str(ChessBoard.from_placement(chess.Board()).squares()[4]) == "Ke1"
    assert ChessBoard(2, 9).squares() is None
    for file, rank in [("i", 1), ("a", 9), ("a", 11)]:
        with pytest.raises(BoardError):
            ChessSquare(file, rank)


def test_minichess_is_played_by_its_rules():
    assert perft(Minichess.los_alamos(), 3) == 1212
    game = Minichess.from_fen("k3/2P1/1K2/4 w")
    assert [game.san(move) for move in Search().forced_win(game, 1)] in (["c4=Q#"], ["c4=R#"])
    with pytest.raises(chess.IllegalMoveError, match="promot"):
        game.play("c3c4")
    with pytest.raises(TypeError, match="forced_win"):
        Search().solve(game)
    game.play(game.parse_uci("c3c4q"))
    assert game.outcome() == chess.Outcome(chess.Termination.CHECKMATE, chess.WHITE)
    assert (game.verdict(), game.is_check(), game.turn) == (Verdict(Player.FIRST), True, chess.BLACK)

    narrow = Minichess.from_fen("k3/2P1/1K2/4 w", MinichessRules.LOS_ALAMOS)
    assert len(narrow.legal_moves()) == len(Minichess(narrow.board).legal_moves()) - 1
    assert narrow == pickle.loads(pickle.dumps(narrow)) == copy.deepcopy(narrow) == eval(repr(narrow))
    assert narrow != Minichess(narrow.board)
    with pytest.raises(chess.IllegalMoveError):
        narrow.san(Minichess.gardner().legal_moves()[0])
    with pytest.raises(BoardError, match="no king"):
        Minichess(ChessBoard(3, 3))
    with pytest.raises(BoardError, match="character 2"):
        Minichess.from_fen("kX2/4/K3 w")


def wtb(*games):
    header = bytes([20, 26, 1, 1, len(games), 0, 0, 0, 0, 0, 0xE9, 0x07, 8, 0, 22, 0])
    return header + b"".join(bytes([3, 0, 1, 0, 2, 1, 64, 64, *moves]).ljust(68, b"\0") for moves in games)


def test_wthor_games_are_read_and_replayed(tmp_path):
    data = wtb([65, 46, 35, 66, 57, 64, 75, 56, 53], [65, 99])
    (tmp_path / "a.wtb").write_bytes(data)
    sound, faulty = wthor.read_games(tmp_path / "a.wtb")
    assert [sound, faulty] == wthor.read_games(io.BytesIO(data)) == pickle.loads(pickle.dumps([sound, faulty]))
    assert (sound.year, sound.tournament, sound.black, sound.white, sound.black_score) == (2025, 3, 1, 258, 64)
    last, moves = sound.replay()
    assert (Reversi.transcript(moves), last.score(Player.FIRST)) == ("e6f4e3f6g5d6e7f5c5", 64)
    with pytest.raises(PlaceError, match="move 2"):
        faulty.replay()
    (tmp_path / "cut.wtb").write_bytes(data[:-68])
    with pytest.raises(wthor.WthorError, match="cut.wtb: the file ends in game 2"):
        wthor.read_games(tmp_path / "cut.wtb")


def test_wthor_names_are_latin_1():
    header = bytes([20, 26, 1, 1, 0, 0, 0, 0, 2, 0]).ljust(16, b"\0")
    for length in (20, 26):
        data = header + b"???".ljust(length, b"\0") + b"L\xe9vy".ljust(length, b"\0")
        assert wthor.read_names(data) == ["???", "Lévy"]
    for wrong, read in [(data[:-1], wthor.read_names), (wtb([]), wthor.read_names), (data, wthor.read_games)]:
        with pytest.raises(wthor.WthorError):
            read(wrong)


@pytest.mark.skipif(not os.environ.get("RANKFILE_CORPUS"), reason="RANKFILE_CORPUS is not set")
def test_a_year_of_wthor_agrees_with_its_text_edition():
    folder = Path(os.environ["RANKFILE_CORPUS"]) / "othello"
    players = wthor.read_names(folder / "WTHOR.JOU")
    games = wthor.read_games(folder / "WTH_2025.wtb")
    text = (folder / "WTH_2025.pgn").read_text(encoding="utf-8", errors="replace")
    assert [game.black_score for game in games] == [int(score) for score in re.findall(r'Result "(\d+)-', text)]
    assert players[games[0].black] == re.findall(r'Black "(.*)"', text)[0]
    assert all(game.replay()[1] for game in games)
