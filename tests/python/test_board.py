"""What the comparison with python-chess cannot show: reasons, subclasses, copies and bad arguments."""

import copy
import dataclasses
import gc
import pickle
import weakref

import pytest

import rankfile.chess as chess
from rankfile.chess import variant

PINNED = "r1bqkbnr/ppp2ppp/2np4/1B2p3/4P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 1 4"


def after(board, sans):
    for san in sans.split():
        board.push_san(san)
    return board


@pytest.mark.parametrize(
    "attempt",
    [
        lambda board: board.push_san("Nd4"),
        lambda board: board.push_uci("c6d4"),
        lambda board: board.find_move(chess.C6, chess.D4),
        lambda board: board.variation_san([chess.Move(chess.C6, chess.D4)]),
    ],
)
def test_an_illegal_move_says_why(attempt):
    board = chess.Board(PINNED)
    with pytest.raises(chess.IllegalMoveError, match="the knight on c6 is pinned by the bishop on b5") as caught:
        attempt(board)
    assert pickle.loads(pickle.dumps(caught.value)).reason == "the knight on c6 is pinned by the bishop on b5"
    assert board.fen() == PINNED


def test_changing_a_move_changes_no_other():
    board = chess.Board()
    kept = next(iter(board.legal_moves))
    for move in board.legal_moves:
        move.promotion = chess.QUEEN
    del move
    assert kept.uci() == "g1h3"
    assert all(move.promotion is None for move in board.legal_moves)


def test_the_move_stack_is_one_live_list():
    board = after(chess.Board(), "e4")
    stack = board.move_stack
    after(board, "e5 Nf3").pop()
    assert stack is board.move_stack and list(map(str, stack)) == ["e2e4", "e7e5"]
    assert board.copy().move_stack is not stack


class Counting(chess.Board):
    def __init__(self, fen=chess.STARTING_FEN, **options):
        super().__init__(fen, **options)
        self.pushes = 0

    def push(self, move):
        self.pushes += 1
        super().push(move)


def test_an_overridden_push_sees_every_move():
    board = after(Counting(), "e4 e5")
    board.push_uci("g1f3")
    assert (board.pushes, type(board.copy()), pickle.loads(pickle.dumps(board)).pushes) == (3, Counting, 3)


def test_a_subclass_can_forbid_moves():
    class PawnsOnly(chess.Board):
        def generate_legal_moves(self, from_mask=chess.BB_ALL, to_mask=chess.BB_ALL):
            yield from super().generate_legal_moves(from_mask & self.pawns, to_mask)

    assert PawnsOnly().legal_moves.count() == len(list(PawnsOnly().legal_moves)) == 16
    assert PawnsOnly("k7/8/8/8/8/8/8/KR6 w - - 0 1").outcome().termination == chess.Termination.STALEMATE
    with pytest.raises(chess.IllegalMoveError):
        PawnsOnly().push_san("Nf3")


def test_a_subclass_can_end_the_game():
    class FirstBlood(chess.Board):
        def is_variant_end(self):
            return self.piece_count() < 32

        is_variant_loss = is_variant_end

    board = after(FirstBlood(), "e4 d5")
    assert board.san_and_push(chess.Move.from_uci("e4d5")) == "exd5#"
    assert (board.result(), list(board.legal_moves)) == ("1-0", [])


def test_a_subclass_can_ignore_check():
    class KingCapture(chess.Board):
        def is_into_check(self, move):
            return False

    assert KingCapture(PINNED).push_san("Nd4") in KingCapture(PINNED).legal_moves


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("kind", variant.VARIANTS)
def test_a_pickled_board_keeps_its_past(kind, protocol):
    board = kind()
    for _ in range(30):
        board.push(max(board.legal_moves, key=board.is_capture, default=chess.Move.null()))
    for twin in (pickle.loads(pickle.dumps(board, protocol)), copy.deepcopy(board), copy.copy(board)):
        assert (type(twin), twin.fen(), twin.move_stack) == (kind, board.fen(), board.move_stack)
        while twin.move_stack:
            twin.pop()
        assert twin == kind() != board


@pytest.mark.parametrize(
    "value",
    [chess.Move.from_uci("a7a8q"), chess.Piece.from_symbol("n"), chess.SquareSet([1, 63]), chess.BaseBoard()],
    ids=repr,
)
def test_values_are_pickled_and_copied(value):
    assert pickle.loads(pickle.dumps(value)) == copy.copy(value) == copy.deepcopy(value) == value


class ScoredMove(chess.Move):
    def __init__(self, score, *squares):
        super().__init__(*squares)
        self.score = score


def test_a_move_can_be_subclassed_and_replaced():
    move = pickle.loads(pickle.dumps(ScoredMove(99, chess.E2, chess.E4)))
    assert (move.score, move in chess.Board().legal_moves) == (99, True)
    assert dataclasses.replace(chess.Move(chess.A7, chess.A8), promotion=chess.ROOK).uci() == "a7a8r"


def test_any_value_serves_as_a_flag():
    board = chess.Board(chess960=1)
    assert board.copy(stack=None).fen(shredder=1, promoted=0).split()[2] == "HAha"


def test_the_masks_can_be_assigned():
    board, source = chess.Board.empty(), chess.Board(PINNED)
    for name in "pawns knights bishops rooks queens kings occupied turn castling_rights".split():
        setattr(board, name, getattr(source, name))
    for color in chess.COLORS:
        board.occupied_co[color] = source.occupied_co[color]
    assert list(board.legal_moves) == list(source.legal_moves)


def test_pockets_and_checks_are_live():
    house, checks = variant.CrazyhouseBoard(), variant.ThreeCheckBoard()
    house.pockets[chess.WHITE].add(chess.KNIGHT)
    house.pockets[chess.BLACK] = variant.CrazyhousePocket("qp")
    assert "[qp]" in after(house, "N@e4").fen()
    checks.remaining_checks[chess.WHITE] = 1
    assert after(checks, "e4 f6 Qh5").result() == "1-0"


def test_a_board_that_holds_its_moves_is_collected():
    board = chess.Board()
    board.moves, board.sides = board.legal_moves, board.occupied_co
    watcher = weakref.ref(board)
    del board
    gc.collect()
    assert watcher() is None


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        ("board.piece_at(64)", IndexError, "no square 64"),
        ("board.pieces(7, True)", ValueError, "no piece type 7"),
        ("board.push('e2e4')", TypeError, "Move"),
        ("board.push(chess.Move(chess.E4, chess.E5))", AssertionError, "no piece on e4"),
        ("board.set_fen('8/8/8/8/8/8/8/7 w - - 0 1')", ValueError, "too few squares"),
        ("board.set_fen('8/8/8/8/8/8/8/8 w - - 99999999999 1')", ValueError, "so large"),
        ("board.set_fen('8/8/8/8/8/8/8/7\\ud800')", ValueError, "invalid character"),
        ("board.fen(en_passant='always')", ValueError, "'legal', 'fen' or 'xfen'"),
        ("board.parse_uci('é2e4')", chess.InvalidMoveError, "invalid uci"),
        ("board.unpack(bytes(8) + b'\\xff' * 9)", ValueError, "too large"),
    ],
)
def test_bad_arguments_change_nothing(call, kind, message):
    board = chess.Board()
    with pytest.raises(kind, match=message):
        eval(call)
    assert board == chess.Board() and not board.move_stack


def test_chess960_castling_is_read_in_epd():
    _, operations = chess.Board.from_epd("4k3/8/8/8/8/8/8/RK6 w Q - bm O-O-O;", chess960=True)
    assert operations == {"bm": [chess.Move.from_uci("b1a1")]}


def test_material_is_judged_without_kings():
    board = chess.Board("8/8/8/8/7N/8/8/5B2 w - - 0 1")
    assert [board.has_insufficient_material(color) for color in chess.COLORS] == [False, True]
