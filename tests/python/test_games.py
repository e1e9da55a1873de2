"""The grid types, `ChessBoard`, Reversi and the m,n,k games."""

import _thread
import copy
import pickle
import random
import signal
import threading

import pytest

import rankfile.chess as chess
from rankfile.board import BoardError, ChessBoard, DiagramError, Reach
from rankfile.game import Player, Search, Stopped, Verdict, perft
from rankfile.grid import CARDINAL_DIRECTIONS, BoardDirection, BoardPosition, Matrix, ParsePositionError
from rankfile.mnk import Mnk
from rankfile.reversi import Move, Reversi
from rankfile.stones import PlaceError, StonesError, cell_name, parse_cell


def test_positions_and_directions():
    corner = BoardPosition(0, 0)
    assert sorted(corner.neighbors(3, 3)) == [BoardPosition(0, 1), BoardPosition(1, 0), BoardPosition(1, 1)]
    assert [(corner + step).in_square(3) for step in CARDINAL_DIRECTIONS].count(True) == 3
    assert -BoardDirection.NORTH_EAST == BoardDirection(1, -1)
    assert BoardPosition.parse_prefix("(2,-3) and on") == (BoardPosition(2, -3), " and on")
    assert (cell_name((4, 5)), parse_cell("F5"), parse_cell("5f")) == ("f5", BoardPosition(4, 5), None)


def test_a_matrix_has_no_negative_indices():
    matrix = Matrix.from_fn(2, 3, tuple)
    assert (matrix[1, 2], matrix.get((-1, 0)), (2, 0) in matrix) == ((1, 2), None, False)
    assert all(tuple(position) == value for position, value in matrix)
    with pytest.raises(IndexError, match="outside this 2x3"):
        matrix[0, -1] = None


def test_a_chess_board_agrees_with_a_board():
    board, rng = chess.Board(), random.Random(3)
    board.castling_rights = 0
    while not board.is_game_over():
        grid = ChessBoard.from_placement(board)
        moves = grid.capturing_moves(board.turn) + grid.non_capturing_moves(board.turn)
        expected = [move for move in board.pseudo_legal_moves if not board.is_en_passant(move)]
        assert {str(move)[:4] for move in moves} == {move.uci()[:4] for move in expected}
        assert grid.to_placement() == board
        board.push(rng.choice(list(board.legal_moves)))


def test_moving_on_a_chess_board():
    board = ChessBoard.parse("q..\nP..\n..R")
    rook = board.piece_at("c1")
    assert [rook.valid_move(to) for to in ("c3", "a3", (9, 9))] == [Reach.EMPTY, Reach.UNREACHABLE, Reach.UNREACHABLE]
    assert board.move_piece(board.find_move("a3", "c1")) == chess.Piece.from_symbol("R")
    assert board.place((0, 1), chess.Piece.from_symbol("n")) is None
    assert board.remove("a2") == chess.Piece(chess.PAWN, chess.WHITE)
    assert board == ChessBoard.parse(".n.\n...\n..q")


def test_known_counts():
    assert [perft(Reversi(), depth) for depth in range(8)] == [1, 4, 12, 56, 244, 1396, 8200, 55092]
    assert perft(Mnk.tic_tac_toe(), 9) == perft(Mnk.tic_tac_toe(), 9, hash=1) == 127872
    assert perft(Reversi(), 10, hash=4) == perft(Reversi(), 10)


def test_search():
    assert Search().solve(Mnk.tic_tac_toe()).score == 0
    position = Reversi(4)
    solution = Search().solve(position)
    for move in solution.line:
        position.play(move)
    assert position.verdict() == Verdict(Player.SECOND)
    assert position.score(Player.FIRST) - position.score(Player.SECOND) == solution.score
    assert Search().good_move(position, 3) is None


@pytest.fixture
def interruptible():
    """A shell starts background jobs with SIGINT ignored, and Python then ignores `interrupt_main` too."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("interruptible")
@pytest.mark.parametrize(
    "endless",
    [
        lambda: perft(Reversi(), 30),
        lambda: perft(Reversi(), 16, hash=1),
        lambda: Search().solve(Mnk.gomoku()),
        lambda: Search().good_move(Reversi(), 50),
    ],
)
def test_ctrl_c_stops_a_search(endless):
    # The timer can run only because the search lets go of the interpreter.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, _thread.interrupt_main).start()
        endless()


def values():
    reversi, gomoku = Reversi(6), Mnk.from_stones(Matrix.square(5, None), 4, Player.SECOND)
    reversi.play(reversi.legal_moves()[0])
    gomoku.play("c3")
    pieces = ChessBoard.parse("k.\n.Q")
    return [
        reversi,
        gomoku,
        pieces,
        Move((2, 3)),
        Move.PASS,
        BoardPosition(-1, 2),
        BoardDirection.WEST,
        Matrix(1, 2, 0),
    ]


@pytest.mark.parametrize("value", values(), ids=lambda value: type(value).__name__)
def test_values_survive_pickle_copy_and_repr(value):
    assert pickle.loads(pickle.dumps(value)) == copy.copy(value) == eval(repr(value)) == value


def test_a_tuple_or_a_name_serves_for_a_cell():
    assert (1, 1) in Mnk.tic_tac_toe().legal_moves() and {BoardPosition(1, 2): "a"}[1, 2] == "a"
    assert BoardPosition(1, 2) < (2, 0) and BoardPosition(1, 2) not in [(2, 1), "(1,2)", None]
    assert Reversi().disc_at("d4") is Reversi().disc_at((3, 3)) is Player.SECOND
    assert (Mnk(2, 5, 2).rows, Mnk(2, 5, 2).columns) == (2, 5)


def test_positions_are_rebuilt_from_their_stones_and_drawn():
    reversi, gomoku, pieces = values()[:3]
    assert Reversi.from_stones(reversi.stones(), reversi.turn) == reversi
    assert gomoku.stones()[2, 2] is Player.SECOND is ~gomoku.turn
    assert reversi._repr_svg_().count("<circle") == 5 and pieces._repr_svg_().count("<use") == 2


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        ("Reversi(7)", StonesError, "7"),
        ("Reversi().play('a1')", PlaceError, "a1"),
        ("Reversi().play((-5, 99))", PlaceError, "board"),
        ("Reversi().play_transcript('f5d6a1')", PlaceError, "character 5"),
        ("Reversi().discs(True)", TypeError, "Player"),
        ("Reversi().disc_at('4d')", PlaceError, "no cell"),
        ("ChessBoard(2, 2).pieces('black')", TypeError, "bool"),
        ("Mnk(27, 3, 3)", StonesError, "26x26"),
        ("Mnk(3, 3, 0)", StonesError, "line"),
        ("Mnk(10**9, 10**9, 3)", StonesError, "cannot be played"),
        ("Mnk.parse('X..\\n.?.\\n...', 3)", StonesError, "line 2, column 2"),
        ("ChessBoard(0, 27)", BoardError, "26"),
        ("ChessBoard.parse('..\\n.x')", DiagramError, "x"),
        ("ChessBoard(2, 2).piece_at('c3')", BoardError, "not on this 2x2 board"),
        ("ChessBoard.parse('RP.').find_move('a1', 'c1')", chess.IllegalMoveError, "blocked by the pawn on b1"),
        ("BoardPosition.parse('(1;2)')", ParsePositionError, "column 3"),
        ("BoardPosition(2**31 - 1, 0) + BoardDirection.SOUTH", OverflowError, "32 bits"),
        ("Matrix.from_rows([[1], [2, 3]])", ValueError, "row 1 has 2"),
        ("perft(Reversi(), 65)", ValueError, "at most 64"),
        ("perft(chess.Board(), 1)", TypeError, "Reversi or an Mnk"),
        ("Search(max_nodes=10).solve(Reversi())", Stopped, "stopped"),
    ],
)
def test_bad_input_gets_its_cause(call, kind, message):
    with pytest.raises(kind, match=message):
        eval(call)
