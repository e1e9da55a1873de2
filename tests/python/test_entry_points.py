"""`rankfile.as_chess`, and the command as the wheel holds it. Both need a process of their own."""

import os
import signal
import subprocess
import sys

import pytest

PROGRAM = """
import logging, multiprocessing, subprocess, sys
import chess.pgn
from chess.variant import AtomicBoard

def owner(board):
    return type(board).__module__, chess.pgn.__name__

if __name__ == "__main__":
    assert chess.pgn.LOGGER is logging.getLogger("chess.pgn")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(*pool.apply(owner, [chess.Board()]), *sys.argv[1:], flush=True)
    subprocess.run([sys.executable, "-c", "import chess.syzygy; print(chess.syzygy.__name__)"])
    sys.exit(3)
"""


def python(*arguments, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)


@pytest.mark.parametrize("way", ["script", "module", "import"])
def test_a_program_and_its_children_get_rankfile(tmp_path, way):
    (tmp_path / "program.py").write_text(("import rankfile.as_chess" if way == "import" else "") + PROGRAM)
    # Not even a copy of python-chess beside the program is taken.
    (tmp_path / "chess.py").write_text("raise SystemExit('the wrong chess')")
    runner = {"script": ["-m", "rankfile.as_chess"], "module": ["-umrankfile.as_chess", "-m"], "import": []}[way]
    done = python(*runner, "program" if way == "module" else "program.py", "--help", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (3, "")
    assert done.stdout.split() == ["rankfile.chess", "rankfile.chess.pgn", "--help", "rankfile.chess.syzygy"]


def test_another_sitecustomize_still_runs(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("MARK = 'theirs'")
    path = os.pathsep.join([str(tmp_path), *sys.path[1:]])
    code = "import sitecustomize, chess; print(sitecustomize.MARK, chess.__name__)"
    done = python("-m", "rankfile.as_chess", "-c", code, env={**os.environ, "PYTHONPATH": path})
    assert done.stdout.split() == ["theirs", "rankfile.chess"]


def test_coming_too_late_is_told():
    done = python("-c", "import chess, rankfile.as_chess; import chess; print(chess.__name__)")
    assert "imported before rankfile.as_chess" in done.stderr and done.stdout == "rankfile.chess\n"
    assert "No module named 'chess.nothing'" in python("-m", "rankfile.as_chess", "-c", "import chess.nothing").stderr


def test_the_command_runs_with_its_exit_codes():
    assert python("-m", "rankfile", "perft", 3).stdout == "8902\n"
    assert python("-m", "rankfile", "check", "-", input="1. e5 *").returncode == 1
    refused = python("-m", "rankfile", "nothing")
    assert refused.returncode == 2 and "Usage: rankfile" in refused.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_the_command_ends_on_ctrl_c_and_on_a_closed_pipe():
    def start():
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [sys.executable, "-m", "rankfile", "opening", "-"]
        # A background job inherits an ignored Ctrl-C.
        child = subprocess.Popen(command, **pipes, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        ask(child)
        assert child.stdout.readline() == b"No name\n"
        return child

    def ask(child):
        child.stdin.write(b"k7/8/8/8/8/8/8/K7 w - - 0 1\n")
        child.stdin.flush()

    with start() as child:
        child.send_signal(signal.SIGINT)
        assert child.wait(60) in (130, -signal.SIGINT) and child.stderr.read() == b""
    with start() as child:
        child.stdout.close()
        ask(child)
        assert child.wait(60) == 0 and child.stderr.read() == b""
