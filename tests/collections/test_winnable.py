import chess as peer
import pytest

from rankfile import chess
from rankfile.chess import variant
from rankfile.winnable import winnability


def test_each_line_ends_in_mate_for_python_chess(json_lines):
    fen = "4k3/7p/8/8/8/8/8/1N2K3 w - - 0 1"
    answer, [printed] = winnability(chess.Board(fen)), json_lines("solve", "--winnable", fen, "--json")
    for color, name, line in [(peer.WHITE, "white", answer.white_line), (peer.BLACK, "black", answer.black_line)]:
        board = peer.Board(fen)
        for move in line:
            board.push_uci(move.uci())
        assert board.outcome().winner == color
        assert (printed[name], printed[f"{name}_line"]) == (True, " ".join(move.uci() for move in line))


def test_a_locked_position_is_dead_and_haste_proves_nothing(json_lines):
    locked = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 1"
    assert winnability(locked).is_dead
    [printed] = json_lines("solve", "--winnable", locked, "--json")
    assert printed == {"white": False, "black": False, "white_line": None, "black_line": None, "position": locked}
    hurried = winnability(chess.Board(), time=0)
    assert not hurried.is_dead and False not in (hurried.white, hurried.black)


def test_other_games_and_invalid_boards_are_refused():
    for board in [variant.AtomicBoard(), chess.Board(None)]:
        with pytest.raises(ValueError):
            winnability(board)
