"""The command against other programs, which are only ever run, never read."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def rankfile():
    """Runs the command, and returns its standard output."""
    binary = os.environ.get("RANKFILE", ROOT / "target/debug/rankfile")

    def run(*arguments, stdin=""):
        done = subprocess.run([binary, *map(str, arguments)], input=stdin.encode(), capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    return run


@pytest.fixture(scope="session")
def json_lines(rankfile):
    def run(*arguments, stdin=""):
        return [json.loads(line) for line in rankfile(*arguments, stdin=stdin).split("\n") if line]

    return run


@pytest.fixture(scope="session")
def corpus():
    if "RANKFILE_CORPUS" not in os.environ:
        pytest.skip("needs RANKFILE_CORPUS")
    return Path(os.environ["RANKFILE_CORPUS"])
