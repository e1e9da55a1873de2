import random

import chess
import chess.pgn
import numpy as np
import pandas
import polars
import pyarrow
import pytest

import rankfile
from rankfile import training


def random_board(seed):
    chance = random.Random(seed)
    board = chess.Board.from_chess960_pos(chance.randrange(960)) if seed % 3 == 0 else chess.Board()
    while len(board.move_stack) < 120 and not board.is_game_over():
        board.push(chance.choice(list(board.legal_moves)))
    return board


@pytest.fixture(scope="module")
def boards():
    return [random_board(seed) for seed in range(15)]


@pytest.fixture(scope="module")
def path(boards, tmp_path_factory):
    path = tmp_path_factory.mktemp("training") / "random.pgn"
    path.write_text("\n\n".join(str(chess.pgn.Game.from_board(board)) for board in boards))
    return path


def joined(batches):
    return training.Batch(*map(np.concatenate, zip(*batches, strict=True)))


def test_the_arrays_say_what_python_chess_does(boards, path):
    batches = list(training.read_batches(path, batch_size=700))
    assert {len(batch.move) for batch in batches[:-1]} == {700}
    rows = zip(*joined(batches), strict=True)
    for number, whole in enumerate(boards, 1):
        board = whole.root()
        for played in whole.move_stack:
            planes, legal, move, _, game, ply = next(rows)
            assert (game, ply) == (number, board.ply() + 1)
            assert training.decode_planes(planes).split()[:5] == board.fen().split()[:5]
            assert planes[1, 0, 1] == (board.piece_at(chess.B1) == chess.Piece.from_symbol("N"))
            if not board.chess960:
                assert training.MOVES[move] == played.uci()
                assert {training.MOVES[index] for index in legal.nonzero()[0]} == {m.uci() for m in board.legal_moves}
            assert legal[move] and legal.sum() == board.legal_moves.count()
            board.push(played)
    assert next(rows, None) is None


@pytest.mark.parametrize(
    "column",
    [
        lambda column: column,
        lambda column: column.combine_chunks().cast(pyarrow.large_string()),
        lambda column: column.dictionary_encode(),
        lambda column: column.to_pylist(),
        lambda column: polars.Series(column),
        lambda column: pandas.Series(column.to_pylist()),
    ],
)
def test_columns_of_movetext_and_of_fens_give_the_same_arrays(path, column):
    expected = joined(training.read_batches(path, threads=1))
    games = rankfile.read_games(path, columns=["uci", "san", "start_fen"]).read_all()
    for notation in ["uci", "san"]:
        batch = joined(training.encode_games(column(games[notation]), column(games["start_fen"]), on_fault="raise"))
        for name in ["planes", "legal", "move", "game", "ply"]:
            np.testing.assert_array_equal(getattr(batch, name), getattr(expected, name))

    fens = rankfile.read_moves(path, columns=["fen"]).read_all()["fen"]
    planes, legal = training.encode_positions(column(fens), threads=3)
    np.testing.assert_array_equal(planes, expected.planes)
    np.testing.assert_array_equal(legal, expected.legal)


def test_results_faults_and_null_moves():
    texts = ["1. e4 {best} 1-0", "e4 e4", None, "d4 -- c4 0-1", '[Variant "Atomic"] e4', "e4 * d4", "c4 1/2", "g3"]
    batches = training.encode_games(texts, on_fault="ignore")
    [batch] = batches
    assert [training.MOVES[move] for move in batch.move] == ["e2e4", "d2d4", "c2c4", "c2c4", "g2g3"]
    np.testing.assert_array_equal(batch.result, [1, -1, -1, 0, np.nan])
    assert (batch.game.tolist(), batch.ply.tolist()) == ([1, 4, 4, 7, 8], [1, 1, 3, 1, 1])
    faults = [(fault.game, fault.code) for fault in batches.faults]
    assert faults == [(2, "illegal-move"), (5, "unsupported-variant"), (6, "not-pgn")]


@pytest.mark.parametrize(("batch_size", "threads"), [(1, 1), (7, 1), (1100, 2), (5000, 3)])
def test_games_go_on_across_batches_threads_and_null_moves(batch_size, threads):
    knights = "Nf3 Nf6 Ng1 Ng8 " * 300
    texts = ["-- e5 -- -- d4 --", knights + "-- d5 " + knights, "--", "c4"]
    expected = []
    for number, text in enumerate(texts, 1):
        board = chess.Board()
        for san in text.split():
            fen, move = board.fen().split()[:4], board.push_san(san)
            expected += [(number, len(board.move_stack), fen, move.uci())] if move else []
    batch = joined(training.encode_games(texts, batch_size=batch_size, threads=threads, on_fault="raise"))
    fens = [training.decode_planes(planes).split()[:4] for planes in batch.planes]
    assert list(zip(batch.game, batch.ply, fens, [training.MOVES[it] for it in batch.move], strict=True)) == expected


def test_filters_and_the_limit_apply(pgn):
    [batch] = training.read_batches(pgn, min_plies=7, limit=3, on_fault="ignore")
    assert batch.game.tolist() == [6] * 7 + [13] * 7 + [20] * 7


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="row 301 is no position: .*king"):
        training.encode_positions([chess.STARTING_FEN] * 300 + ["8/8/8/8/8/8/8/8 w - - 0 1"])
    with pytest.raises(ValueError, match="row 1 is no position: it is null"):
        training.encode_positions([None])
    with pytest.raises(TypeError, match="not one string"):
        training.encode_positions(chess.STARTING_FEN)
    with pytest.raises(ValueError, match="as many rows"):
        list(training.encode_games(["e4", "d4"], [None]))
    with pytest.raises(ValueError, match="contradict"):
        training.decode_planes(np.ones((16, 8, 8)))
    with pytest.raises(ValueError, match="shape"):
        training.decode_planes(np.zeros((8, 8, 16)))
    with pytest.raises(ValueError, match="batch_size"):
        training.encode_games([], batch_size=0)
    assert training.encode_positions([]).planes.shape == (0, 16, 8, 8)
