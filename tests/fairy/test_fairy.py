"""`rankfile.fairy` on its own."""

import copy
import doctest
import pickle
from pathlib import Path

import pytest

from rankfile.board import BoardError, DiagramError, Reach
from rankfile.chess import BLACK, WHITE, AmbiguousMoveError, IllegalMoveError, InvalidMoveError
from rankfile.fairy import (
    DefinitionError,
    Definitions,
    FairyBoard,
    FairyGame,
    FairyOutcome,
    FairyPiece,
    Movement,
    PieceError,
)
from rankfile.game import Search, perft
from rankfile.grid import BoardDirection


def test_a_piece_from_directions_is_the_piece_from_betza_notation():
    north = [BoardDirection(-1, 0)]
    built = FairyPiece("C", "cannon", [Movement.ride(north).non_capturing_only(), Movement.ride(north).hopping()])
    assert built == FairyPiece("c", "cannon", "fmRfpR")
    with pytest.raises(PieceError, match="`X` is not one of the atoms"):
        FairyPiece("A", "a", "NX")


def test_a_board_answers_as_a_chess_board_does():
    cannon = FairyPiece("C", "cannon", "mRcpR", symbols="△▲")
    board = FairyBoard.parse("△.c.c", [cannon])
    standing = board.piece_at("a1")
    reaches = [standing.valid_move((0, column)) for column in (1, 2, 4)]
    assert reaches == [Reach.EMPTY, Reach.UNREACHABLE, Reach.CAPTURE]
    assert board.move_piece("a1", "e1")
    assert (str(board), standing.cell, standing.color, standing.piece) == ("..c.C\n", "a1", WHITE, cannon)
    with pytest.raises(IllegalMoveError, match="no piece to hop over"):
        board.move_piece("c1", "e1")
    with pytest.raises(BoardError):
        board.place("z9", BLACK, cannon)
    with pytest.raises(DiagramError, match="line 1, column 2"):
        FairyBoard.parse("Cx", [cannon])


def test_a_game_is_played_and_taken_back():
    position = FairyGame("minishogi").start()
    before = copy.copy(position)
    for move in ["Rxe4+", "e5e4"]:
        position.play(move)
    assert (position.pocket(WHITE), position.pocket(BLACK), position.turn) == ("P", "r", WHITE)
    assert position.pgn(White="Ann").endswith('[Variant "minishogi"]\n\n1. Rxe4+ Kxe4 *\n\n')
    assert position._repr_svg_().count("last-move") == 2
    assert [position.undo().uci() for _ in range(2)] == ["e5e4", "e1e4"]
    assert position == before
    with pytest.raises(IndexError):
        position.undo()


@pytest.mark.parametrize(
    ("text", "error"), [("Ce3", AmbiguousMoveError), ("Hd2", IllegalMoveError), ("hello", InvalidMoveError)]
)
def test_moves_are_refused_as_in_chess(text, error):
    with pytest.raises(error):
        FairyGame("xiangqi").start().play(text)


def test_search_and_perft_take_a_position():
    assert perft(FairyGame("capablanca").start(), 4) == 805_128
    position = FairyGame("amazon").position("4k3/8/8/8/8/8/8/K5A1 w")
    for move in Search().forced_win(position, 4):
        position.play(move)
    assert position.outcome() == FairyOutcome(WHITE, "checkmate")
    with pytest.raises(TypeError, match="forced_win"):
        Search().solve(position)


def test_a_refused_definition_has_its_line():
    with pytest.raises(DefinitionError, match="line 2: the key `gating` is not implemented") as caught:
        Definitions("[own:chess]\ngating = true").game("own")
    assert pickle.loads(pickle.dumps(caught.value)).line == 2


def test_the_manuals_examples():
    text = (Path(__file__).parents[2] / "docs/fairy.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "fairy.md", "fairy.md", 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted > 10 and results.failed == 0
