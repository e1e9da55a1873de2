"""Engines that misbehave, and what python-chess does otherwise, with each of the ways to run one."""

import asyncio
import concurrent.futures
import logging
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import dialogues
import pytest

import rankfile.chess as chess
from rankfile.chess.engine import (
    AnalysisComplete,
    BaseCommand,
    Cp,
    EngineError,
    EngineTerminatedError,
    Limit,
    MockTransport,
    SimpleEngine,
    UciProtocol,
    popen_uci,
)

SHALLOW = Limit(depth=1)


@pytest.fixture(params=["native", "loop", "both"])
def start(request):
    """Starts an engine that the native client runs, or an event loop, or the former with its protocol in use."""

    def start(script, **arguments):
        engine = SimpleEngine.popen_uci(
            script.command, **arguments, **{"umask": 0o22} if request.param == "loop" else {}
        )
        assert request.param != "both" or engine.protocol.id == {"name": "Script"}
        return engine

    return start


def test_a_search_and_a_tidy_end(script, start):
    with start(script := script("quit) exit 5;;")) as engine:
        assert (engine.id, engine.options["multipv"].max) == ({"name": "Script"}, 9)
        assert engine.analyse(chess.Board(), SHALLOW)["score"].white() == Cp(7)
        assert engine.play(chess.Board(), SHALLOW).move.uci() == "e2e4"
        assert script.read("pids") == [str(engine.transport.get_pid())]
        engine.quit()
        assert engine.returncode.result(20) == 5
        with pytest.raises(EngineTerminatedError):
            engine.ping()


def test_an_analysis_is_followed_and_stopped(script, start):
    arms = "go*) echo info depth 1; echo info depth 2 score cp 3;; stop) echo info depth 3; echo bestmove d2d4;;"
    with start(script(arms)) as engine:
        with engine.analysis(chess.Board()) as analysis:
            assert [analysis.get()["depth"], analysis.next()["depth"]] == [1, 2]
            assert analysis.would_block() and analysis.empty() and analysis.info["score"].white() == Cp(3)
        assert (analysis.wait().move.uci(), list(analysis), analysis.next()) == ("d2d4", [{"depth": 3}], None)
        with pytest.raises(AnalysisComplete):
            analysis.get()
    assert analysis.info["depth"] == 3


@pytest.mark.parametrize("word", ["a1a1", "(none)", "e2e5"])
def test_an_illegal_move_fails_that_search(script, start, word):
    with start(script(f"go*) echo 'bestmove {word}';;")) as engine:
        for search in (engine.play, engine.analyse):
            with pytest.raises(EngineError, match=re.escape(f'illegal move "{word}"')):
                search(chess.Board(), SHALLOW)
        engine.ping()


def test_the_legal_part_of_a_line_is_kept_under_any_rules(script, start):
    class WithoutKnights(chess.Board):
        def generate_legal_moves(self, *masks):
            return (it for it in super().generate_legal_moves(*masks) if not self.knights >> it.from_square & 1)

        def is_legal(self, move):
            return move in list(self.generate_legal_moves())

    with start(script("go*) echo info pv e2e4 g8f6 e4e6 d7d5; echo bestmove e2e4;;")) as engine:
        lines = [engine.analyse(board, SHALLOW)["pv"] for board in (chess.Board(), WithoutKnights())]
        assert [[move.uci() for move in line] for line in lines] == [["e2e4", "g8f6"], ["e2e4"]]


@pytest.mark.parametrize("limit", [Limit(time=0.01), SHALLOW])
def test_an_engine_that_does_not_answer_is_ended(script, start, limit):
    with start(script := script("go*) sleep 600 & echo $! >> $0/pids; wait;;")) as engine:
        engine.timeout = 0.1
        with pytest.raises(TimeoutError):
            engine.play(chess.Board(), limit)
        script.assert_gone()


def test_an_engine_that_never_shakes_hands_is_ended(script, start):
    with pytest.raises(TimeoutError, match="uciok"):
        start(script := script("uci) ;;"), timeout=0.2)
    script.assert_gone()


def test_a_death_has_its_status_and_last_lines(script, start):
    with start(script("go*) echo info depth 1; echo no memory >&2; exit 3;;")) as engine:
        with pytest.raises(EngineTerminatedError, match=r"(?s)died.*3.*no memory"):
            engine.analyse(chess.Board(), SHALLOW)


def test_a_flood_is_cut_off(script, start):
    with start(script("go*) cat /dev/zero;;")) as engine, pytest.raises(EngineTerminatedError, match="256 MiB"):
        engine.analyse(chess.Board(), SHALLOW)


def test_text_cannot_put_a_second_command_on_a_line(script, start):
    with start(script := script()) as engine:
        for options in ({"Book": "a\nquit"}, {"Book": "a\x0bquit"}, {"Book\nquit": "a"}):
            with pytest.raises(EngineError):
                engine.configure(options)
        with pytest.raises(EngineError):
            engine.send_opponent_information(opponent=chess.engine.Opponent("a\nquit", None, None, None))
        engine.ping()
        assert script.read("log") == ["uci", "isready"]


def test_an_analysis_goes_on_while_no_one_reads_it(script, start):
    with start(script := script("go*) seq -f 'info nodes %g' 30000;;")) as engine:
        analysis = engine.analysis(chess.Board())
        script.wait_for(lambda: analysis.info.get("nodes") == 30000)
        assert [analysis.get()["nodes"] for _ in range(30000)] == list(range(1, 30001))


def test_threads_take_turns(script, start):
    with start(script()) as engine, concurrent.futures.ThreadPoolExecutor(4) as threads:
        moves = threads.map(lambda _: engine.play(chess.Board(), SHALLOW).move.uci(), range(40))
        assert set(moves) == {"e2e4"}


def test_closing_from_another_thread_ends_a_search(script, start):
    with start(script := script("go*) ;;")) as engine, concurrent.futures.ThreadPoolExecutor() as threads:
        searching = threads.submit(engine.play, chess.Board(), SHALLOW)
        script.wait_for(lambda: "go depth 1" in script.read("log"))
        engine.close()
        assert isinstance(searching.exception(20), EngineTerminatedError)


def test_a_command_of_ones_own(script, start):
    class Evaluate(BaseCommand):
        def start(self):
            self._engine.send_line("eval")

        def line_received(self, line):
            if line.startswith("Total"):
                self.result.set_result(line)
                self.set_finished()

    with start(script("eval) echo Terms; echo Total 3;;")) as engine:
        assert engine.communicate(Evaluate) == "Total 3"
        assert engine.play(chess.Board(), SHALLOW).move.uci() == "e2e4"


def test_a_missing_program_is_an_os_error():
    with pytest.raises(FileNotFoundError):
        SimpleEngine.popen_uci("sh -c true")


def test_the_lines_are_logged_on_request(script, caplog):
    with caplog.at_level(logging.DEBUG, "chess.engine"), SimpleEngine.popen_uci(script().command) as engine:
        engine.ping()
    assert "<< isready" in caplog.text and ">> readyok" in caplog.text


def test_asyncio_runs_engines_side_by_side(script):
    async def best():
        _, engine = await popen_uci(command)
        lines = [info["depth"] async for info in await engine.analysis(chess.Board(), SHALLOW)]
        result = await engine.play(chess.Board(), SHALLOW)
        await engine.quit()
        return lines, result.move.uci(), await engine.returncode

    async def main():
        return await asyncio.gather(best(), best())

    command = script().command
    assert asyncio.run(main()) == [([1], "e2e4", 0)] * 2


def test_a_mock_transport_asserts_each_line():
    async def main():
        mock = MockTransport(engine := UciProtocol())
        mock.expect("uci", ["id name Mock", "uciok"])
        await engine.initialize()
        mock.assert_done()
        mock.expect("go")
        with pytest.raises(AssertionError, match="isready"):
            await engine.ping()

    asyncio.run(main())


def test_an_xboard_engine_recovers_from_a_refusal_and_forgets_an_old_depth():
    async def main():
        engine = await talk.xboard()
        for answer, limit in [
            ("Error (x): sd", SHALLOW),
            ("move a1a1", SHALLOW),
            ("move e4", SHALLOW),
            ("move e4", Limit(time=1)),
        ]:
            talk.answers["go"] = [answer]
            await talk.step(engine.play(chess.Board(), limit))

    talk = dialogues.Talk(chess)
    asyncio.run(main())
    events = [line[:7] for line in talk.log if line[0] != ">" or line == "> new"]
    assert events == ["> new", "! Engin"] * 2 + ["> new", "= ['e2e"] * 2


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere an engine must end when its input does")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("arguments", ["", ", umask=0o22"])
def test_no_engine_outlives_python(script, number, arguments):
    script = script("go*) trap '' INT TERM; sleep 600 & echo $! >> $0/pids; wait;;")
    program = f"""if True:
        import signal, rankfile.chess as chess
        signal.signal(signal.SIGINT, signal.default_int_handler)
        engine = chess.engine.SimpleEngine.popen_uci({script.command!r}{arguments})
        engine.play(chess.Board(), chess.engine.Limit(time=600))"""
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.DEVNULL) as python:
        script.wait_for(lambda: len(script.read("pids")) == 2)
        python.send_signal(number)
        assert python.wait(20) == -number
    script.assert_gone()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_fork_leaves_the_engine_alone(script):
    engine = SimpleEngine.popen_uci(script().command)
    if (child := os.fork()) == 0:
        try:
            engine.ping()
        except EngineError:
            engine.close()
            del engine
            os._exit(0)
        os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    engine.ping()
    engine.close()


def test_reading_pgn_does_not_import_asyncio():
    program = "import sys, rankfile.chess.pgn; sys.exit('asyncio' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_the_examples_of_the_manual_run(installed, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(installed('stockfish')).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.pgn").write_text('[White "Lee, Ann"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n')
    page = (Path(__file__).parents[2] / "docs/python-engines.md").read_text()
    blocks, names = re.findall(r"```python\n(.*?)```", page, re.S), {}
    for block in blocks:
        exec(block, names)
    assert len(blocks) >= 3
