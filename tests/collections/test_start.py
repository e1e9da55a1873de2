"""The recipes of docs/start.md, run as they stand."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/start.md").read_text(encoding="utf-8")
PLAYER, COACH, SCIENTIST, AUTHOR = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)

needs_engine = pytest.mark.skipif(not shutil.which("stockfish"), reason="needs Stockfish")


@pytest.fixture
def run(command, rankfile, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first_game = (ROOT / "tests/browser/games.pgn").read_text().split("\n\n[")[0]
    trap = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0"
    Path("games.pgn").write_text(f"{first_game}\n\n{trap}\n")
    rankfile("convert", "games.pgn", "-o", "games.pgn.zst")
    shutil.copy(ROOT / "examples/uci_engine.py", tmp_path)
    path = os.pathsep.join([str(command.parent), str(Path(sys.executable).parent), os.environ["PATH"]])
    return lambda script: subprocess.check_output(["bash", "-ec", script], env={**os.environ, "PATH": path}, text=True)


@needs_engine
def test_a_player_reviews_a_loss(run):
    assert "Philidor Defense" in run(PLAYER)
    assert "[BlackAccuracy" in Path("loss.pgn").read_text() and Path("loss.png").exists()


@needs_engine
def test_a_coach_prints_puzzles(run):
    run(COACH)
    assert "6. Bxf7+" in Path("puzzles.html").read_text().split("<h2>Solutions")[1]


def test_a_data_scientist_gets_the_names_of_openings(run):
    run(SCIENTIST)
    assert duckdb.execute("SELECT opening_name FROM 'games.parquet'").fetchall() == [("Philidor Defense",)] * 2


def test_an_engine_author_plays_a_match(run, rankfile):
    run(AUTHOR)
    assert rankfile("find", "match.pgn", "--min-plies", 8, "--count") == "2\n"


def test_a_student_lists_captures():
    examples = doctest.DocTestParser().get_doctest(PAGE, {}, "start.md", None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, 4)
