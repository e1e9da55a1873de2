"""`rankfile.Database`, held to python-chess, DuckDB and the command."""

import io
import os
import pickle
import random
import re
from collections import Counter
from pathlib import Path

import chess
import chess.pgn
import distributed
import duckdb
import polars
import pytest

import rankfile
import rankfile.chess
import rankfile.dask

RESULTS = {"1-0": "white", "1/2-1/2": "draws", "0-1": "black", "*": "unfinished"}


def random_game(chooser, number):
    board = chess.Board()
    for ply in range(chooser.randrange(40)):
        moves = sorted(board.legal_moves, key=str)
        if moves:
            board.push(chooser.choice(moves[-2:] if ply < 12 else moves))
    game = chess.pgn.Game.from_board(board)
    game.headers.update(White=chooser.choice(["Réti", "Tal"]), Round=str(number), Result=chooser.choice([*RESULTS]))
    game.headers.update(Date=chooser.choice(["2020.02.29", "1992.??.??"]), WhiteElo=str(1000 + number), Note="x")
    return game


@pytest.fixture(scope="module")
def games():
    chooser = random.Random(1)
    return [random_game(chooser, number) for number in range(600)]


@pytest.fixture(scope="module")
def files(games, tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    for part in range(4):
        text = "".join(f"{game}\n\n" for game in games[150 * part : 150 * (part + 1)])
        (folder / f"{part}.pgn").write_text(text, encoding="utf-8")
    return sorted(folder.iterdir())


@pytest.fixture
def database(files, tmp_path):
    database = rankfile.Database(tmp_path / "a.rfdb", create=True)
    assert [database.import_games(some).added for some in (files[:3], files)] == [450, 150]
    return database


@pytest.fixture(scope="module")
def first_moves(games):
    """For each position, how often each move was first played there with each result."""
    counts = {}
    for game in games:
        board, seen = game.board(), set()
        for move in [*game.mainline_moves(), None]:
            if (key := board.epd()) not in seen:
                seen.add(key)
                counts.setdefault(key, Counter())[move and move.uci(), RESULTS[game.headers["Result"]]] += 1
            if move:
                board.push(move)
    return counts


def test_every_position_has_the_counts_of_python_chess(database, first_moves):
    rows = database.explore_many(first_moves).read_all().to_pylist()
    assert len(rows) > 3000
    for row, expected in zip(rows, first_moves.values(), strict=True):
        found = Counter({(move["uci"], name): move[name] for move in row["moves"] for name in RESULTS.values()})
        found.update({(None, name): row[name] - sum(move[name] for move in row["moves"]) for name in RESULTS.values()})
        assert +found == expected, row["fen"]


def test_the_answers_are_the_commands(database, json_lines):
    path = os.fspath(database)
    [expected] = json_lines("explore", path, "--play", "h4 h5", "--white", "tal", "--json")
    assert expected["moves"] and expected["opening"]
    for board in (chess.Board(), rankfile.chess.Board()):
        board.push_san("h4")
        assert database.explore(board, play=["h5"], white="tal") == expected
    assert database.explore(play="1. h4 h5", white="tal") == expected != database.explore(play="h4 h5")
    assert [database.stats(player="reti", crosstable=True)] == json_lines(
        "stats", path, "--player", "reti", "--crosstable", "--json"
    )
    assert [database.info()] == json_lines("db", "info", path, "--json")


@pytest.mark.parametrize("filters", [{}, {"white": "reti", "min_plies": 20}, {"opening": "h4", "limit": 9}])
def test_the_readers_take_it(database, files, filters):
    expected = rankfile.read_games(files, **filters).read_all()
    assert rankfile.read_games(database, **filters).read_all() == expected == database.read_games(**filters).read_all()
    assert database.count(**filters) == len(expected) > 0
    assert database.read_moves(**filters).read_all() == rankfile.read_moves(files, **filters).read_all()


def test_sql_sees_the_games_that_are_there(database):
    columns, pattern = (
        ["round", "white", "date", "year", "white_elo", "result", "plies"],
        f"{os.fspath(database)}/*.parquet",
    )
    assert database.remove(result="draw") > 100
    for _ in range(2):
        expected = polars.DataFrame(database.read_games(columns=columns))
        assert polars.read_parquet(pattern, columns=columns).rows() == expected.rows()
        query = f"select count(*), count(other_tags['Date']) from '{pattern}' where other_tags['Note'] = 'x'"
        assert duckdb.sql(query).fetchall() == [(len(database), database.count(until=1992))]
        database.compact()


def test_a_fault_that_raises_imports_nothing(database):
    with pytest.raises(rankfile.FaultError):
        database.import_games(io.StringIO("1. e4 * 1. Ke2 *"), on_fault="raise")
    assert len(rankfile.Database(database)) == 600
    with pytest.warns(rankfile.FaultWarning):
        imported = database.import_games(io.StringIO("1. e4 * 1. Ke2 *"))
    assert (imported.added, imported.faulty, imported.faults[0].game, len(database)) == (1, 1, 2, 601)
    assert len(pickle.loads(pickle.dumps(database))) == 601
    assert len(rankfile.Database([database, database])) == 1202


def test_mistakes_and_damage_are_told(database, tmp_path):
    for mistake in (database.remove, lambda: database.explore("8/8"), lambda: database.explore(play="e5")):
        with pytest.raises(ValueError):
            mistake()
    with pytest.raises(FileNotFoundError):
        rankfile.Database(tmp_path / "missing.rfdb")
    with pytest.raises(rankfile.DatabaseError, match="no database"):
        rankfile.Database(tmp_path)
    damaged = Path(database, "00000001.games")
    (tmp_path / "cut").write_bytes(damaged.read_bytes()[:-1])
    os.replace(tmp_path / "cut", damaged)
    assert len(database.verify()) == 1
    for read in (database.refresh, database.read_games().read_all):
        with pytest.raises(rankfile.DatabaseError) as caught:
            read()
        assert (caught.value.kind, caught.value.path) == ("damaged", str(damaged))


def test_the_manual_holds(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/database.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert any("assert" in block for block in blocks)
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks), {})


def test_a_cluster_builds_and_asks_it_though_a_worker_is_killed(database, files, first_moves, tmp_path):
    path, mark = tmp_path / "b.rfdb", tmp_path / "killed"

    class DiesAfterWriting(distributed.WorkerPlugin):
        """The first worker to write a segment dies before it can tell of it."""

        def transition(self, key, start, finish, **details):
            if str(key).startswith("stage") and finish == "memory":
                try:
                    mark.touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), 9)

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(processes=True, **options) as cluster, distributed.Client(cluster) as client:
        client.register_plugin(DiesAfterWriting())
        imported = rankfile.dask.import_games(path, [*files, files[0]])
        assert mark.exists() and (imported.added, imported.known) == (600, 150)
        built = rankfile.Database(path)
        assert built.info()["segments"] == 4 and not built.verify() and not (path / ".staging").exists()

        expected = database.read_games(columns=["game", "round", "uci"], white="tal").read_all()
        frame = rankfile.dask.read_games(path, columns=["game", "round", "uci"], white="tal")
        assert frame.npartitions == 4 and frame.compute().to_dict("list") == expected.to_pydict()
        assert rankfile.dask.count(path, white="tal") == len(expected)
        fens = list(first_moves)[:500]
        explored = rankfile.dask.explore_many(path, fens, since=2000)
        assert explored.read_all() == database.explore_many(fens, since=2000).read_all()
