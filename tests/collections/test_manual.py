"""The Python in the README, in the page on collections and in examples/ runs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python-collections.md"])
def test_the_examples_hold(page, tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert any("assert" in block for block in blocks)
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks), {})


def test_opening_statistics_count_transpositions(tmp_path):
    (tmp_path / "a.pgn").write_text("1. e4 c5 2. Nf3 d6 1-0\n\n1. Nf3 c5 2. e4 d6 0-1\n\n1. e4 c5 2. Nf3 e6 1/2-1/2\n")
    arguments = [sys.executable, ROOT / "examples/opening_statistics.py", tmp_path / "a.pgn", "e4", "c5", "Nf3"]
    lines = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [line.split() for line in lines[1:]] == [["d6", "2", "50%", "0%", "50%"], ["e6", "1", "0%", "100%", "0%"]]
