import os
import shutil
import time
from pathlib import Path

import pytest

USUAL = """
    uci) echo 'id name Script'; echo 'option name MultiPV type spin default 1 min 1 max 9'
         echo 'option name Book type string default'; echo uciok;;
    isready) echo readyok;;
    go*) echo 'info depth 1 score cp 7 pv e2e4'; echo 'bestmove e2e4';;
    quit) exit;;
"""


class Script:
    """An engine that answers by some arms of a shell's `case`, and otherwise as usual."""

    def __init__(self, folder, arms):
        self.folder = folder
        loop = f'while read -r line; do echo "$line" >> $0/log; case $line in {arms} {USUAL} esac; done'
        self.command = ["sh", "-c", f"echo $$ >> $0/pids; {loop}", str(folder)]

    def read(self, name):
        path = self.folder / name
        return path.read_text().splitlines() if path.exists() else []

    def wait_for(self, holds):
        start = time.monotonic()
        while not holds():
            assert time.monotonic() - start < 20
            time.sleep(0.01)

    def assert_gone(self):
        def is_gone(pid):
            try:
                return ") Z " in Path(f"/proc/{pid}/stat").read_text()
            except OSError:
                return True

        self.wait_for(lambda: all(map(is_gone, self.read("pids"))))


@pytest.fixture
def script(tmp_path):
    return lambda arms="": Script(tmp_path, arms)


@pytest.fixture(scope="session")
def installed():
    """Finds a program, or skips the test."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    return lambda name: shutil.which(name, path=path) or pytest.skip(f"needs {name}")
