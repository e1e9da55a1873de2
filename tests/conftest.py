"""Runs the command. Other programs that it is compared with are only ever run, never read."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def command():
    return Path(os.environ.get("RANKFILE", ROOT / "target/debug/rankfile")).absolute()


@pytest.fixture(scope="session")
def rankfile(command):
    """Runs the command, and returns its standard output."""

    def run(*arguments, stdin=""):
        done = subprocess.run([command, *map(str, arguments)], input=stdin.encode(), capture_output=True)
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
