import datetime
import gzip
import io
import os
import subprocess
import sys
import threading
import time
import zipfile

import duckdb
import polars
import pyarrow
import pyarrow.parquet
import pytest

import rankfile
import rankfile.chess
from rankfile._collections.options import ARITIES, Filters

SOUND = [number for number in range(1, 6001) if number % 100]


def games(paths, **options):
    return pyarrow.table(rankfile.read_games(paths, **{"on_fault": "ignore", **options}))


def numbers(paths, **options):
    return games(paths, columns=["game"], **options)["game"].to_pylist()


def test_pyarrow_polars_and_duckdb_take_the_stream(pgn):
    reader = rankfile.read_games(pgn, on_fault="ignore")
    expected = (len(SOUND), sum(number % 7 + 1 for number in SOUND))
    table, frame = pyarrow.table(reader), polars.DataFrame(reader)
    assert (len(table), sum(table["plies"].to_pylist())) == expected
    assert (len(frame), frame["plies"].sum()) == expected
    assert duckdb.sql("SELECT count(*), sum(plies) FROM reader").fetchall() == [expected]

    batches = list(reader)
    assert len(batches) > 1 and pyarrow.Table.from_batches(batches) == table == reader.read_all()
    assert reader.schema.metadata[b"rankfile.schema_version"] == b"1"


@pytest.mark.parametrize("rows", ["games", "moves"])
def test_the_tables_are_those_of_the_command_on_any_threads(command, pgn, tmp_path, rows):
    subprocess.run([command, "convert", pgn, "--rows", rows, "-o", tmp_path / "a.parquet"], capture_output=True)
    read = getattr(rankfile, f"read_{rows}")
    for threads in [1, 3]:
        table = read(pgn, threads=threads, on_fault="ignore").read_all()
        assert table.to_pylist() == pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist()


@pytest.mark.parametrize(
    ("filters", "passes"),
    [
        ({"player": "reti 599"}, lambda n: str(n).startswith("599")),
        ({"white": ["reti", "77"], "black": None}, lambda n: "77" in str(n)),
        ({"min_elo": 1990, "max_elo": 2010}, lambda n: 990 <= n <= 1010),
        ({"since": 2018, "until": datetime.date(2018, 1, 2)}, lambda n: n % 20 == 18),
        ({"tag": {"Event": "Round 1"}, "result": "draw"}, lambda n: n % 3 == 1 and n % 4 == 2),
        ({"opening": "e4 e5", "max_plies": 3, "min_plies": 3}, lambda n: n % 7 == 2),
        ({"pattern": "kg8", "either_color": True}, lambda n: n % 7 == 6),
        ({"pattern": "Kg1", "invert": True, "either_color": False}, lambda n: n % 7 != 6),
        ({"position": "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w", "variant": "standard"}, lambda n: n % 7),
        ({"position": rankfile.chess.Board(), "max_plies": 1}, lambda n: n % 7 == 0),
        ({"ends": "checkmate"}, lambda n: False),
    ],
)
def test_filters_are_keywords(pgn, filters, passes):
    assert numbers(pgn, **filters) == list(filter(passes, SOUND))


def test_a_limit_counts_games_and_hides_later_faults(pgn):
    reader = rankfile.read_moves([pgn, pgn], columns=["game"], limit=2970, on_fault="ignore")
    assert len(reader.read_all()) == sum(number % 7 + 1 for number in SOUND[:2970])
    assert reader.fault_count == 29
    assert numbers(pgn, limit=0) == []


def test_faulty_games_are_reported(pgn):
    reader = rankfile.read_games(pgn, columns=["white"])
    with pytest.warns(rankfile.FaultWarning, match="game 100, line 899, column 4: illegal move Ke2") as caught:
        reader.read_all()
    assert caught[0].filename == __file__
    assert [fault.game for fault in reader.faults] == list(range(100, 6001, 100))
    first = reader.faults[0]
    assert (first.file, first.code, pgn.read_bytes()[first.offset :][:3]) == (str(pgn), "illegal-move", b"Ke2")

    seen = []
    games(pgn, on_fault=seen.append)
    assert seen == reader.faults
    with pytest.raises(rankfile.FaultError) as raised:
        list(rankfile.read_games(pgn, on_fault="raise"))
    assert raised.value.fault == first
    with pytest.raises(pyarrow.ArrowInvalid, match="illegal move Ke2"):
        games(pgn, on_fault="raise")
    assert len(games(pgn, columns=["white"], check_moves=False, on_fault="raise")) == 6000


def test_patterns_archives_and_damage(pgn, tmp_path):
    (tmp_path / "1.pgn.gz").write_bytes(gzip.compress(pgn.read_bytes())[:-2000])
    with zipfile.ZipFile(tmp_path / "2.zip", "w") as archive:
        archive.writestr("b.pgn", "1. d4 *")
    reader = rankfile.read_games(str(tmp_path / "*"), columns=["file", "uci"], on_fault="ignore")
    rows = reader.read_all().to_pylist()
    assert len(rows) > 5000 and rows[-1] == {"file": f"{tmp_path / '2.zip'}:b.pgn", "uci": "d2d4"}
    assert reader.faults[-1].code == "damaged-archive"
    assert len(games([])) == 0


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"material": "KRP"}, ValueError, "material: .*for example KRPvKR"),
        ({"min_elo": -1}, ValueError, "min_elo: .*for example 2500"),
        ({"columns": ["elo"]}, ValueError, "white_elo"),
        ({"columns": []}, ValueError, "no column"),
        ({"elo": 2000}, TypeError, "min_elo"),
        ({"language": "klingon"}, ValueError, "language"),
        ({"result": ["1-0", "0-1"]}, TypeError, "one value"),
        ({"colums": ["white"]}, TypeError, "did you mean 'columns'"),
        ({"player": b"Berg"}, TypeError, "not bytes"),
        ({"player": iter(["Berg"])}, TypeError, "takes text"),
        ({"player": {"White": "Berg"}}, TypeError, "not dict"),
        ({"tag": {"White": ["Berg"]}}, TypeError, "not list"),
        ({"player": []}, ValueError, "empty"),
        ({"threads": 0}, ValueError, "threads"),
        ({"on_fault": "skip"}, ValueError, "on_fault"),
    ],
)
def test_wrong_arguments_fail_at_once(pgn, options, error, message):
    with pytest.raises(error, match=message):
        rankfile.read_games(pgn, **options)


def test_a_missing_file_or_an_empty_folder_fails_at_once(pgn, tmp_path):
    with pytest.raises(FileNotFoundError, match="missing.pgn"):
        rankfile.read_games([pgn, "missing.pgn"])
    (tmp_path / "empty").mkdir()
    with pytest.raises(FileNotFoundError, match="no game file"):
        rankfile.read_games(tmp_path / "empty")


def test_games_without_a_tag_can_be_read_as_chess960(tmp_path):
    (tmp_path / "a.pgn").write_text("1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O *")
    table = rankfile.read_moves(tmp_path / "a.pgn", columns=["uci", "variant"], game="chess960").read_all()
    assert table.to_pylist()[-1] == {"uci": "e1h1", "variant": "chess960"}


def test_a_long_game_has_all_of_its_moves_or_none(tmp_path):
    moves = "Nf3 {[%clk 0:00:01]} Nf6 Ng1 {[%eval #2]} {b} Ng8 " * 3000
    (tmp_path / "a.pgn").write_text(f'[Event "a"]\n\n{moves} Ke5 *\n\n[Event "b"]\n\n{moves} *\n')
    reader = rankfile.read_moves(
        tmp_path / "a.pgn", columns=["event", "ply", "san", "clock", "mate"], on_fault="ignore"
    )
    assert reader.read_all().to_pydict() == {
        "event": ["b"] * 12000,
        "ply": list(range(1, 12001)),
        "san": ["Nf3", "Nf6", "Ng1", "Ng8"] * 3000,
        "clock": [1, None, None, None] * 3000,
        "mate": [None, None, 2, None] * 3000,
    }
    assert reader.fault_count == 1


@pytest.mark.parametrize(("rounds", "tag_length"), [(2, 1), (30, 100_000), (30, 50_000), (5000, 1)])
def test_each_move_has_its_own_position_however_the_rows_are_split(tmp_path, rounds, tag_length):
    moves = ["e4", "d5", *["Nf3", "Nf6", "Ng1", "Ng8"] * rounds, "exd5", "Qxd5"]
    (tmp_path / "a.pgn").write_text(f'[Event "{"x" * tag_length}"]\n\n{" ".join(moves)} *\n\n' * 2)
    board, fens = rankfile.chess.Board(), []
    for move in moves:
        fens.append(board.fen())
        board.push_san(move)
    assert rankfile.read_moves(tmp_path / "a.pgn", columns=["fen", "color", "captured"]).read_all().to_pydict() == {
        "fen": fens * 2,
        "color": ["white", "black"] * len(moves),
        "captured": [*[None] * (len(moves) - 2), "pawn", "pawn"] * 2,
    }


def test_several_eco_codes_are_alternatives(tmp_path):
    (tmp_path / "a.pgn").write_text("".join(f'[ECO "{code}"]\n\n*\n\n' for code in ["C51", "C52", "C53"]))
    assert numbers(tmp_path / "a.pgn", eco=["C51", "C53"]) == [1, 3]


def test_progress_ends_at_the_total(pgn, capsys):
    calls = []
    games([pgn, pgn], progress=lambda done, total: calls.append((done, total)))
    assert calls[-1] == (2 * pgn.stat().st_size,) * 2
    games(pgn, progress=True)
    assert "100%" in capsys.readouterr().err


@pytest.fixture
def pipe(tmp_path):
    if not hasattr(os, "mkfifo"):
        pytest.skip("needs named pipes")
    os.mkfifo(tmp_path / "pipe")
    return tmp_path / "pipe"


def test_other_threads_run_while_it_waits(pipe):
    def write():
        time.sleep(0.2)
        pipe.write_text("1. e4 *")

    threading.Thread(target=write).start()
    assert polars.DataFrame(rankfile.read_games(pipe, columns=["uci"]))["uci"].to_list() == ["e2e4"]


def test_a_reader_that_is_let_go_stops_reading(pipe):
    def write():
        with pytest.raises(BrokenPipeError), open(pipe, "wb", buffering=0) as file:
            while True:
                file.write(b'[Event "x"]\n\n1. e4 *\n\n' * 1000)

    writer = threading.Thread(target=write, daemon=True)
    writer.start()
    assert len(next(iter(rankfile.read_games(pipe, columns=["uci"]))))
    writer.join(30)
    assert not writer.is_alive()


@pytest.mark.parametrize(
    "consume", ["list(reader)", "reader.read_all()", "pyarrow.table(reader)", "polars.DataFrame(reader)"]
)
def test_ctrl_c_is_answered(pipe, consume):
    program = f"""
import os, polars, pyarrow, rankfile, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
reader = rankfile.read_games(sys.argv[1], progress=lambda *_: os.kill(os.getpid(), signal.SIGINT))
try:
    {consume}
except KeyboardInterrupt:
    print("interrupted")
"""
    done = subprocess.run([sys.executable, "-c", program, pipe], capture_output=True, text=True, timeout=60)
    assert done.stdout == "interrupted\n", done.stderr


def test_the_keywords_are_the_filters_of_the_library():
    assert Filters.__annotations__.keys() == ARITIES.keys()


def test_file_objects_are_read_anew_by_each_pass(pgn):
    expected = numbers(pgn, on_fault="ignore")
    packed = gzip.compress(pgn.read_bytes())
    with pgn.open(encoding="utf-8") as text:
        for file in [text, io.BytesIO(packed), gzip.open(io.BytesIO(packed))]:
            reader = rankfile.read_games(file, columns=["game"], on_fault="ignore")
            assert [reader.read_all()["game"].to_pylist() for _ in range(2)] == [expected] * 2
    assert numbers([io.StringIO("1. e4 *"), io.BytesIO(b"1. d4 *\n" * 1_000_000)], limit=3) == [1, 2, 3]


def test_a_file_objects_own_error_reaches_the_caller():
    class Broken(io.RawIOBase):
        def read(self, size):
            raise ConnectionResetError("gone")

    with pytest.raises(ConnectionResetError):
        rankfile.read_games(Broken()).read_all()


def test_folders_encodings_languages_and_salvage(tmp_path):
    (tmp_path / "a.pgn").write_text('[White "Иванов, Пётр"]\n\n1. Кf3 *', encoding="cp1251")
    (tmp_path / "b.pgn").write_text("1. Sf3 Ke7 *")
    options = {"language": ["russian", "german"], "salvage": True, "on_fault": "ignore"}
    reader = rankfile.read_games(tmp_path, columns=["white", "uci"], encoding="cp1251", **options)
    assert reader.read_all().to_pydict() == {"white": ["Иванов, Пётр", None], "uci": ["g1f3", "g1f3"]}
    assert [fault.code for fault in reader.faults] == ["illegal-move"]
    with pytest.warns(UnicodeWarning, match="encoding='windows-1251'"):
        games(tmp_path, **options)


def test_positions_may_be_a_list_or_a_file(tmp_path):
    board, pgn = rankfile.chess.Board(), "1. d4 *\n1. c4 (1. e4) *\n1. e4 *"
    board.push_san("e4")
    (tmp_path / "list.epd").write_text(board.epd())
    assert numbers(io.StringIO(pgn), positions=[board]) == [3]
    assert numbers(io.StringIO(pgn), positions=tmp_path / "list.epd", variations=True) == [2, 3]
    (tmp_path / "list.gz").write_bytes(gzip.compress(board.fen().encode()))
    assert numbers(io.StringIO(pgn), positions=tmp_path / "list.gz") == [3]
    with pytest.warns(UserWarning, match="no game can meet"):
        rankfile.read_games(io.StringIO(pgn), since=2021, until=2020)
