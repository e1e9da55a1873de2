"""`rankfile.annotate`, alone and on Dask."""

import duckdb
import polars
import pyarrow
import pytest

import rankfile.dask
from rankfile._annotate import _games
from rankfile.chess.engine import EngineTerminatedError

GAMES = '[White "Ann"]\n\n1. f3 {[%clk 0:01:00]} e5 2. g4 Qh4# 0-1\n\n[White "Bo"]\n\n*\n\n[White "Cy"]\n\n1. a3 *\n\n'
KNOWS_THEM = """
    *f2f3|*a2a3) say='cp 60' best=e7e5;; *e7e5) say='cp -80' best=b1c3;; *g2g4) say='mate 1' best=d8h4;;
    position*) say='cp 31' best=e2e4;;
    go*) echo info score $say; echo bestmove $best;;
"""


@pytest.fixture
def games(tmp_path):
    (tmp_path / "games.pgn").write_text(GAMES * 3)
    return tmp_path / "games.pgn"


def test_each_move_has_a_row_with_its_evaluation(script, games):
    script = script(KNOWS_THEM)
    reader = rankfile.annotate(games, engine=script.command, columns=["game", "white", "san", "clock"], limit=3)
    assert reader.schema.field("cp").type == pyarrow.int32() and not script.read("pids")
    table = reader.read_all()
    assert table.drop_columns("accuracy").to_pydict() == {
        "game": [1, 1, 1, 1, 3],
        "white": ["Ann"] * 4 + ["Cy"],
        "san": ["f3", "e5", "g4", "Qh4#", "a3"],
        "clock": [60, None, None, None, None],
        "cp": [-60, -80, None, None, -60],
        "mate": [None, None, -1, 0, None],
        "best": ["e2e4", "e7e5", "b1c3", "d8h4", "e2e4"],
        "judgement": ["inaccuracy", None, "blunder", None, "inaccuracy"],
        "loss": [75, 0, 920, 0, 75],
        "phase": ["opening"] * 5,
    }
    assert table["accuracy"].to_pylist() == pytest.approx([74.3, 100, 15.7, 100, 74.3], abs=0.05)
    assert pyarrow.table(reader) == table and polars.DataFrame(reader).height == 5
    assert duckdb.sql("select san from reader where judgement = 'blunder'").fetchall() == [("g4",)]
    script.assert_gone()


def test_the_engines_end_with_an_iterator_that_is_dropped(script, games):
    script = script(KNOWS_THEM)
    assert len(next(iter(rankfile.annotate(games, engine=script.command)))) == 4
    script.assert_gone()


def test_a_failure_names_its_game(script, games):
    with pytest.raises(EngineTerminatedError) as raised:
        rankfile.annotate(games, engine=script("*a2a3) exit 1;;" + KNOWS_THEM).command).read_all()
    assert raised.value.__notes__ == ["in game 3"]
    with pytest.raises(ValueError, match="one of depth"):
        rankfile.annotate(games, depth=1, nodes=1)


def test_games_are_found_wherever_batches_end():
    plies = pyarrow.table({"ply": [1, 2, 3, 1, 1, 2]})
    for size in range(1, 7):
        assert [game["ply"].to_pylist() for game in _games(plies.to_batches(size))] == [[1, 2, 3], [1], [1, 2]]


@pytest.mark.parametrize("scheduler", ["threads", "processes"])
def test_dask_gives_the_same_rows(script, games, scheduler):
    engine = script(KNOWS_THEM).command
    frame = rankfile.dask.annotate(games, engine=engine, blocksize=100)
    assert frame.npartitions > 2
    rows = pyarrow.Table.from_pandas(frame.compute(scheduler=scheduler, num_workers=2), preserve_index=False)
    assert rows.to_pydict() == rankfile.annotate(games, engine=engine).read_all().to_pydict()


def test_variants_chess960_and_null_moves_are_as_in_the_command(installed, json_lines, tmp_path):
    path, engine = tmp_path / "games.pgn", installed("fairy-stockfish")
    path.write_text(
        '[Variant "Crazyhouse"]\n\n1. e4 d5 2. exd5 Qxd5 3. @e4 *\n\n[Variant "Three-check"]\n\n1. e4 f5 2. Qh5+ *\n\n'
        '[Variant "Chess960"]\n[FEN "4k3/pppp4/8/8/8/8/8/4K2R w K - 0 1"]\n\n1. O-O a5 *\n\n1. e4 -- 2. d4 *\n'
    )
    games = json_lines("annotate", path, "--engine", engine, "--depth", 3, "--json")
    table = rankfile.annotate(path, engine=engine, depth=3).read_all().select(games[0]["moves"][0].keys())
    assert table.to_pylist() == [move for game in games for move in game["moves"]]
