"""The command's tables, read back by DuckDB."""

import datetime
import re
import shlex
import subprocess
from pathlib import Path

import duckdb
import pyarrow.parquet
import pytest

ROOT = Path(__file__).parents[2]
GAMES = 3000


def game(number):
    moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6".split()[: number % 9]
    score = "#-2" if number % 5 == 0 else "0.25"
    return (
        f'[White "Réti, \\"{number}\\""]\n[Black "{"?" if number % 2 else "=Bo"}"]\n'
        f'[Date "{"2020.??.??" if number % 3 else "2020.02.29"}"]\n[UTCDate "2020.02.29"]\n[UTCTime "23:59:01"]\n'
        f'[WhiteElo "{1000 + number}"]\n[BlackElo "?"]\n[TimeControl "180+2"]\n[Annotator "A\\\\{number}"]\n\n'
        + " ".join(f"{san} {{[%clk 0:01:0{ply}.5] [%eval {score}]}}" for ply, san in enumerate(moves))
        + " 1-0\n\n"
    )


@pytest.fixture(scope="module")
def table(rankfile, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    (folder / "a.pgn").write_text("".join(map(game, range(GAMES))), encoding="utf-8")

    def convert(name, *arguments):
        rankfile("convert", folder / "a.pgn", "-o", folder / name, *arguments)
        return folder / name

    return convert


def query(sql, path):
    return duckdb.execute(sql.replace("TABLE", f"'{path}'")).fetchall()


@pytest.mark.parametrize("name", ["games.parquet", "games.csv", "games.csv.gz"])
def test_games_have_their_counts_and_sums(table, name):
    sql = """SELECT count(*), sum(game), sum(plies), sum(white_elo), count(black_elo), count(black),
        sum(time_base + time_increment), count(DISTINCT white), min(date), max(utc_time) FROM TABLE"""
    numbers = range(GAMES)
    assert query(sql, table(name)) == [
        (
            GAMES,
            sum(numbers) + GAMES,
            sum(number % 9 for number in numbers),
            sum(numbers) + 1000 * GAMES,
            0,
            GAMES // 2,
            182 * GAMES,
            GAMES,
            datetime.date(2020, 2, 29),
            datetime.datetime(2020, 2, 29, 23, 59, 1),
        )
    ]


@pytest.mark.parametrize("name", ["moves.parquet", "moves.csv"])
def test_moves_have_their_counts_and_sums(table, name):
    plies = [(number, ply) for number in range(GAMES) for ply in range(number % 9)]
    mates = sum(number % 5 == 0 for number, _ in plies)
    sql = "SELECT count(*), sum(ply), sum(clock), sum(eval), sum(mate), count(DISTINCT fen) FROM TABLE"
    assert query(sql, table(name, "--rows", "moves")) == [
        (
            len(plies),
            sum(ply + 1 for _, ply in plies),
            sum(60.5 + ply for _, ply in plies),
            0.25 * (len(plies) - mates),
            -2 * mates,
            8,
        )
    ]


def test_text_comes_back_as_it_was(table):
    sql = "SELECT white, black, {} FROM TABLE WHERE game = 3"
    assert query(sql.format("tags['Annotator']"), table("games.parquet")) == [('Réti, "2"', "=Bo", "A\\2")]
    assert query(sql.format("tags"), table("games.csv")) == [
        ('Réti, "2"', "'=Bo", '{"Date":"2020.??.??","Annotator":"A\\\\2"}')
    ]


def test_the_file_is_zstd_with_a_version_and_the_same_on_any_threads(table):
    one, three = (table(f"{threads}.parquet", "--threads", threads) for threads in [1, 3])
    assert one.read_bytes() == three.read_bytes()
    assert query("SELECT DISTINCT compression FROM parquet_metadata(TABLE)", one) == [("ZSTD",)]
    metadata = dict(query("SELECT key, value FROM parquet_kv_metadata(TABLE)", one))
    assert (metadata[b"rankfile.schema_version"], metadata[b"rankfile.rows"]) == (b"1", b"games")


def test_an_empty_table_and_split_tables_can_be_read(table):
    assert query("SELECT count(*), count(white_elo) FROM TABLE", table("none.parquet", "--min-elo", 1)) == [(0, 0)]
    parts = table("part.parquet", "--split", 1100).with_name("part-*.parquet")
    assert query("SELECT count(*) FROM read_parquet(TABLE, filename = true) GROUP BY filename ORDER BY 1", parts) == [
        (800,),
        (1100,),
        (1100,),
    ]


@pytest.mark.parametrize("rows", ["games", "moves"])
def test_the_manual_has_the_schema(table, command, rows):
    section = (ROOT / "docs/tables.md").read_text().split(f"## {rows.title()}")[1].split("\n## ")[0]
    listed = re.findall(r"^\| `(\w+)` \| ([^|]+) \|(.*)$", section, re.MULTILINE)

    def schema(*arguments):
        fields = pyarrow.parquet.read_schema(table("schema.parquet", "--rows", rows, "--limit", 1, *arguments))
        return [(field.name, re.sub(r"<.*|\[day\]", "", str(field.type))) for field in fields]

    assert schema() == [(name, kind) for name, kind, about in listed if "on request" not in about]
    assert schema("--columns", ",".join(name for name, _, _ in listed)) == [(name, kind) for name, kind, _ in listed]
    refusal = subprocess.run([command, "convert", "-", "--to=csv", "--rows", rows, "--columns=?"], capture_output=True)
    assert refusal.stderr.decode().split("can have ")[1].startswith(", ".join(name for name, _, _ in listed))


def test_the_sql_recipe_gives_its_answer(command, tmp_path, monkeypatch):
    page = (ROOT / "docs/recipes.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    Path("archive.pgn").write_text(page.split("$ cat archive.pgn\n")[1].split("```")[0], encoding="utf-8")
    for arguments in re.findall(r"^\$ rankfile (.*)$", page, re.MULTILINE):
        subprocess.run([command, *shlex.split(arguments)], capture_output=True)
    sql, answer = page.split("```sql\n")[1].split("\n```")[0].split("-- ")
    assert [" | ".join(map(str, row)) for row in duckdb.execute(sql).fetchall()] == [answer]


@pytest.mark.parametrize("name", ["pgn-lichess/lichess-db-999.pgn", "pgn-otb/club-cup-2018-clocks.pgn"])
def test_public_files_have_the_sums_of_their_text(rankfile, corpus, tmp_path, name):
    text = (corpus / name).read_text(encoding="latin-1")
    for rows in ["games", "moves"]:
        rankfile("convert", corpus / name, "--rows", rows, "-o", tmp_path / f"{rows}.parquet")
    ratings = re.findall(r'\[WhiteElo "(\d+)"', text)
    clocks = re.findall(r"\[%clk\s+(-?)(\d+):(\d+):(\d+)\s*\]", text)
    sql = "SELECT count(*), sum(white_elo), sum(plies) FROM TABLE"
    [(games, rating_sum, plies)] = query(sql, tmp_path / "games.parquet")
    assert (games, rating_sum) == (text.count("[Event "), sum(map(int, ratings)))
    assert query("SELECT count(*), sum(clock) FROM TABLE", tmp_path / "moves.parquet") == [
        (plies, sum(int(f"{sign}1") * (3600 * int(h) + 60 * int(m) + int(s)) for sign, h, m, s in clocks))
    ]


def test_parquet_keeps_maps_whole_across_files_and_values_across_row_groups(rankfile, tmp_path):
    tags = [[(f"T{index}", f"{number}") for index in range(number % 3)] for number in range(50)]
    pgn = "".join('[Event "a"]\n' + "".join(f'[{k} "{v}"]\n' for k, v in pairs) + "\n*\n\n" for pairs in tags)
    (tmp_path / "a.pgn").write_text(pgn)
    rankfile("convert", tmp_path / "a.pgn", "--split", 7, "-o", tmp_path / "part.parquet")
    parts = map(pyarrow.parquet.read_table, sorted(tmp_path.glob("part-*")))
    assert [pairs for part in parts for pairs in part["tags"].to_pylist()] == tags

    (tmp_path / "b.pgn").write_text(f'[Site "{"x" * 4000}"]\n\n{"Nf3 Nf6 Ng1 Ng8 " * 5000}*')
    rankfile("convert", tmp_path / "b.pgn", "--rows", "moves", "--columns", "ply,site", "-o", tmp_path / "b.parquet")
    assert pyarrow.parquet.read_metadata(tmp_path / "b.parquet").num_row_groups == 2
    assert query("SELECT sum(ply), sum(length(site)) FROM TABLE", tmp_path / "b.parquet") == [(200010000, 80000000)]
