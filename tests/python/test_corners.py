"""Corners in which rankfile once differed from python-chess 2.0, and the names that only 1.11 has."""

import io
import pickle

import pytest
from peer import Twins

import rankfile.chess as chess
from rankfile.chess import pgn

SET_UP = """
import io
def read(text, **options):
    return chess.pgn.read_game(io.StringIO(text), **options)
def notes(text):
    node = read("1. e4 " + text).next()
    return node.clock(), node.emt(), node.eval(), node.eval_depth()
def calls(text, skips):
    class Log(chess.pgn.BaseVisitor):
        seen = []
        def begin_variation(self):
            return chess.pgn.SKIP if skips.pop(0) else None
        def visit_move(self, board, move):
            self.seen.append(move)
        def handle_error(self, error):
            self.seen.append(type(error).__name__)
        def visit_result(self, result):
            self.seen.append(result)
        def result(self):
            return self.seen
    return read(text, Visitor=Log)
def repacked(kind, fen):
    return kind(fen).pack(), kind.from_packed(kind(fen).pack())
class StandIn:
    def generate_legal_moves(self):
        yield chess.Move(1, 2)
    def is_legal(self, move):
        return True
"""


@pytest.mark.parametrize(
    "expression",
    [
        "notes('{ [%clk 0:00:01] a [%clk 0:00:02] [%eval 1.0,3] [%eval #2] }')",
        "notes('{ [%emt 0:00:01] [%eval 1.0] } { [%emt 0:00:02] [%eval 2.0,7] } { [%emt x] }')",
        "str(read('{ only a comment }')), read('{ a } { b }\\n').comments",
        "read('{ a comment }', Visitor=chess.pgn.BoardBuilder)",
        "read('1. e4 (1. d4 Ke7) e5 *', Visitor=chess.pgn.BoardBuilder)",
        "calls('1. e4 (1. e5) (1. d4 Ke7 2. c4) e5 2. Ke3 *', [True, False])",
        "calls('1. e4 (1. e5) (1. d4 Ke7 2. c4) e5 *', [False, True])",
        "calls('[Variant \"Suicide\"]\\n\\n1. e4 (1. e5 (1. d4)) (1. d4 Ke7) e5 *', [False, True])",
        "calls('[Result \"1-0\"]\\n\\n1. e4', [])",
        'str(read(\'[Event "x "y"\\n[Site "z"\\n\\n1. e4 *\'))',
        'chess.pgn.read_headers(io.StringIO(\'[Event "x "y"\\n\\n1. e4 *\'))',
        "repacked(chess.Board, '8/8/8/8/8/8/8/K6k b - - 4294967295 4294967295')",
        "chess.Board.from_packed(bytes(9) + bytes([255, 255, 255, 255, 127]))",
        "repacked(chess.variant.GiveawayBoard, '8/8/8/8/8/8/K~7/4K2R w K - 0 1')",
        "repacked(chess.variant.SuicideBoard, '4k2r/k~7/8/8/8/8/K~Q~6/4K2R b k - 0 1')",
        "repacked(chess.variant.AntichessBoard, '8/8/8/8/8/8/K~7/4K2R w K - 0 1')",
        "repacked(chess.variant.GiveawayBoard, '8/8/8/8/8/8/8/K~Q5k w - - 0 1')",
        "chess.pgn.TimeControl.from_pgn('0/300')",
        "chess.pgn.TimeControl.from_pgn('３00')",
        "chess.pgn.TimeControl([chess.pgn.TimeControlPart(None, 300)] * 2).pgn()",
        "chess.pgn.TimeControl([chess.pgn.TimeControlPart(None, 300, 1234567.25)]).pgn()",
        "[(list(it), it.count(), bool(it), chess.Move(3, 4) in it) for it in [chess.LegalMoveGenerator(StandIn())]]",
        "chess.ColorName",
    ],
)
def test_both_give_the_same(expression):
    twins = Twins()
    twins.do(SET_UP)
    twins.check(expression)


def test_a_tag_that_was_mended_gets_a_warning():
    game = pgn.read_game(io.StringIO('[Event "x"]\n[Site "z"\n\n1. e4 *'))
    assert game.warnings == ["a tag has no closing bracket (line 2, column 1)"]


def test_commands_are_read_as_in_tables():
    node = pgn.read_game(io.StringIO("1. e4 { [%eval 35,20] fine [%clk 90] }")).next()
    assert (node.eval().white().score(), node.eval_depth(), node.clock()) == (35, 20, 90)
    assert pgn.Comment.from_pgn(node.comment).text == "fine"
    node.set_clock(5)
    assert node.comments == ["[%eval 35,20] fine [%clk 0:00:05]"]


def test_the_flags_of_1_11_tell_their_causes_apart():
    status = chess.Board("8/pppppppp/p7/8/8/8/8/K7 w").status()
    assert status == chess.STATUS_MISSING_KING | chess.STATUS_TOO_MUCH_MATERIAL == pickle.loads(pickle.dumps(status))
    assert status & chess.STATUS_NO_BLACK_KING and chess.Status.TOO_MANY_BLACK_PAWNS in status
    assert not status & (chess.STATUS_NO_WHITE_KING | chess.STATUS_TOO_MANY_BLACK_PIECES)
    assert status & ~chess.STATUS_NO_WHITE_KING == status
    assert status & ~chess.STATUS_NO_BLACK_KING == chess.STATUS_TOO_MUCH_MATERIAL
    assert chess.Board().status() is chess.STATUS_VALID
    race = chess.variant.RacingKingsBoard("k6K/8/8/8/8/8/8/8 b").status()
    assert race == chess.STATUS_RACE_OVER and not race & chess.STATUS_RACE_CHECK


def test_time_controls_of_1_11():
    paces = [pgn.parse_time_control(text).type.name for text in ["?", "-", "119+1", "120+1", "900", "40/7200:900"]]
    assert paces == ["UNKNOWN", "UNLIMITED", "BULLET", "BLITZ", "RAPID", "STANDARD"]
    assert pgn.parse_time_control("300+2").parts == [pgn.TimeControlPart(0, 300, 2)]


def test_patterns_of_1_11():
    assert pgn.TAG_REGEX.match('[A "b"c"] \n').groups() == ("A", 'b"c')
    assert pgn.CLOCK_REGEX.search("a [%clk 1:02:03.5] b").groups() == (" ", "1", "02", "03.5", " ")
    assert pgn.EVAL_REGEX.search("[%eval -0.35,20]").group("mate", "cp", "depth") == (None, "-0.35", "20")
    assert pgn.ARROWS_REGEX.search("[%cal Ge2e4,Ra1]")["arrows"] == "Ge2e4,Ra1"
    tokens = [found[0] for found in pgn.MOVETEXT_REGEX.finditer("1. e4!? ( O-O-O exd8=Q# ) $12 1-0 {a")]
    assert tokens == ["e4", "!?", "(", "O-O-O", "exd8=Q", ")", "$12", "1-0", "{a"]


def test_a_visitor_can_read_the_moves_itself():
    class German(pgn.GameBuilder):
        def parse_san(self, board, san):
            return super().parse_san(board, san.replace("S", "N"))

    game = pgn.read_game(io.StringIO("1. Sf3 (1. Sc3) Sf6 *"), Visitor=German)
    assert (str(game.mainline_moves()), len(game.variations), game.errors) == ("1. Nf3 Nf6", 2, [])
