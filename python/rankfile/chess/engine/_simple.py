"""Engines for callers that block.

Usually the native client owns the process, and a call waits for it directly. An event loop on a thread is used only
where Python must see the bytes or start the process: for a protocol of one's own, for logging, and for the rarer
arguments of `subprocess.Popen`.
"""

from __future__ import annotations

import asyncio
import concurrent.futures
import contextlib
import functools
import logging
import subprocess
import sys
import threading
from collections.abc import Callable, Coroutine, Iterable, Mapping, MutableMapping
from typing import Any, Literal, Self, TypeVar, overload

from rankfile._native import EngineSession, EngineTask, Move
from rankfile.chess._board import Board
from rankfile.chess._pieces import Color
from rankfile.chess.engine._analysis import NativeAnalysis
from rankfile.chess.engine._client import Client
from rankfile.chess.engine._command import BaseCommand
from rankfile.chess.engine._protocol import LOGGER, Program, UciProtocol, XBoardProtocol, start, words_of
from rankfile.chess.engine._protocol import Protocol as AnyProtocol
from rankfile.chess.engine._simple_analysis import SimpleAnalysisResult
from rankfile.chess.engine._transports import NativeTransport, run_in_background
from rankfile.chess.engine._values import (
    INFO_ALL,
    INFO_NONE,
    ConfigMapping,
    EngineTerminatedError,
    Info,
    InfoDict,
    Limit,
    Opponent,
    Option,
    PlayResult,
)

T = TypeVar("T")


class SimpleEngine:
    """An engine whose methods block. Leaving a `with` block ends it.

    `timeout` is the seconds that it may be late with an answer, after which it is ended. A search by depth or nodes
    may go without progress for six times that, and for longer as it deepens. Threads take turns.
    """

    def __init__(
        self, transport: asyncio.SubprocessTransport, protocol: AnyProtocol, *, timeout: float | None = 10.0
    ) -> None:
        self.transport = transport
        self._is_native = isinstance(transport, NativeTransport)
        self._protocol = None if self._is_native else protocol
        self._client = protocol._client
        self._turns = threading.RLock()
        self._is_closed = False
        self.shutdown_event = asyncio.Event()
        self.timeout = timeout

    @classmethod
    def popen(
        cls,
        Protocol: type[AnyProtocol],
        command: Program,
        *,
        timeout: float | None = 10.0,
        debug: bool | None = None,
        setpgrp: bool = False,
        **popen_args: Any,
    ) -> Self:
        """Starts a program, with no shell, and shakes hands with it."""
        if debug or LOGGER.isEnabledFor(logging.DEBUG) or not _can_be_native(Protocol, setpgrp, popen_args):

            async def serve(future: concurrent.futures.Future[Self]) -> None:
                transport, protocol = await start(Protocol, command, timeout, setpgrp=setpgrp, **popen_args)
                engine = cls(transport, protocol, timeout=timeout)
                future.set_result(engine)
                await asyncio.shield(protocol.returncode)
                await _let_callers_finish()

            return run_in_background(serve, name=f"{cls.__name__} ({command!r})", debug=debug)

        (program, *arguments), env = words_of(command), popen_args.get("env")
        variables = None if env is None else list(env.items())
        session = EngineSession.spawn(Protocol._is_xboard, program, arguments, popen_args.get("cwd"), variables)
        # The protocol gets its event loop only if it is asked for.
        unstarted = Protocol.__new__(Protocol)
        unstarted._client = Client(session, Protocol._is_xboard)
        try:
            session.set_timeout(timeout)
            _wait(session.start())
            unstarted._client.learn_options()
            return cls(NativeTransport(session), unstarted, timeout=timeout)
        except BaseException:
            session.kill()
            raise

    @classmethod
    def popen_uci(
        cls,
        command: Program,
        *,
        timeout: float | None = 10.0,
        debug: bool | None = None,
        setpgrp: bool = False,
        **popen_args: Any,
    ) -> Self:
        """Starts a UCI engine: a program, or a list of it and its arguments. `popen_args` are those of `Popen`."""
        return cls.popen(UciProtocol, command, timeout=timeout, debug=debug, setpgrp=setpgrp, **popen_args)

    @classmethod
    def popen_xboard(
        cls,
        command: Program,
        *,
        timeout: float | None = 10.0,
        debug: bool | None = None,
        setpgrp: bool = False,
        **popen_args: Any,
    ) -> Self:
        """As `popen_uci`, for an XBoard engine."""
        return cls.popen(XBoardProtocol, command, timeout=timeout, debug=debug, setpgrp=setpgrp, **popen_args)

    @property
    def timeout(self) -> float | None:
        return self._timeout

    @timeout.setter
    def timeout(self, seconds: float | None) -> None:
        self._client.session.set_timeout(seconds)
        self._timeout = seconds

    @property
    def id(self) -> Mapping[str, str]:
        """The engine's `name`, and perhaps its `author`."""
        self._check()
        return self._client.session.values()[0]

    @property
    def options(self) -> MutableMapping[str, Option]:
        """The options that it has declared, by names whose case does not matter."""
        self._check()
        return self._client.options.copy()

    @property
    def protocol(self) -> AnyProtocol:
        """The same engine for asyncio, in an event loop on another thread."""
        if self._protocol is None:
            client, transport = self._client, NativeTransport(self._client.session)

            async def serve(future: concurrent.futures.Future[AnyProtocol]) -> None:
                protocol = XBoardProtocol() if client.is_xboard else UciProtocol()
                protocol._client, protocol.initialized = client, True
                asyncio.get_running_loop().call_soon(future.set_result, protocol)
                await transport.relay_to(protocol)
                await _let_callers_finish()

            self._protocol = run_in_background(serve, name=repr(self))
        return self._protocol

    @functools.cached_property
    def returncode(self) -> concurrent.futures.Future[int]:
        """The exit code, once the process has ended."""
        future: concurrent.futures.Future[int] = concurrent.futures.Future()
        transport, pause = self.transport, threading.Event()

        def watch() -> None:
            while (code := transport.get_returncode()) is None:
                pause.wait(0.05)
            future.set_result(code)

        if transport.get_returncode() is None:
            threading.Thread(target=watch, daemon=True).start()
        else:
            watch()
        return future

    def configure(self, options: ConfigMapping) -> None:
        """Sets options for all searches to come."""
        self._either(lambda: self._client.configure(options), lambda engine: engine.configure(options))

    def ping(self) -> None:
        """Waits until the engine has dealt with all that it was told."""
        self._either(self._client.session.ping, lambda engine: engine.ping())

    def send_opponent_information(self, *, opponent: Opponent | None = None, engine_rating: int | None = None) -> None:
        """Names the opponent of the games to come."""
        self._either(
            lambda: self._client.session.introduce(opponent, engine_rating),
            lambda engine: engine.send_opponent_information(opponent=opponent, engine_rating=engine_rating),
        )

    def send_game_result(
        self, board: Board, winner: Color | None = None, game_ending: str | None = None, game_complete: bool = True
    ) -> None:
        """Tells an XBoard engine how the game ended: as the board shows, unless the arguments say otherwise."""
        self._either(
            lambda: self._client.send_result(board, winner, game_ending, game_complete),
            lambda engine: engine.send_game_result(board, winner, game_ending, game_complete),
        )

    def play(
        self,
        board: Board,
        limit: Limit,
        *,
        game: object = None,
        info: Info = INFO_NONE,
        ponder: bool = False,
        draw_offered: bool = False,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = {},  # noqa: B006
        opponent: Opponent | None = None,
    ) -> PlayResult:
        """The engine's move, which is legal. When `game` differs from the last, a new game begins.

        `info` selects the thinking that comes with it, `options` hold for this search alone, and with `ponder` the
        engine then thinks on the reply that it expects.
        """
        with self._turns:
            if self._protocol:
                return self._call(
                    lambda engine: engine.play(
                        board,
                        limit,
                        game=game,
                        info=info,
                        ponder=ponder,
                        draw_offered=draw_offered,
                        root_moves=root_moves,
                        options=options,
                        opponent=opponent,
                    )
                )
            task, finish = self._client.play(
                board, limit, game, info, ponder, draw_offered, root_moves, options, opponent
            )
            _wait(task)
            if (result := finish()) is None:
                raise concurrent.futures.CancelledError
            return result

    @overload
    def analyse(self, board: Board, limit: Limit, *, multipv: None = None, **rest: Any) -> InfoDict: ...
    @overload
    def analyse(self, board: Board, limit: Limit, *, multipv: int, **rest: Any) -> list[InfoDict]: ...
    def analyse(  # type: ignore[misc]
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = INFO_ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = {},  # noqa: B006
    ) -> InfoDict | list[InfoDict]:
        """The engine's last word on its best line; or with `multipv`, a list for so many lines."""
        with self._turns:
            if self._protocol:
                lines = self._call(
                    lambda engine: engine.analyse(
                        board, limit, multipv=multipv or 1, game=game, info=info, root_moves=root_moves, options=options
                    )
                )
                return lines[0] if multipv is None else lines
            task = self._client.analyse(board, limit, multipv, game, info, root_moves, options, streams=False)
            _wait(task)
        # An illegal move raises.
        task.result()
        if multipv is None:
            return task.lines()[0]
        return task.lines()

    def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = INFO_ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = {},  # noqa: B006
    ) -> SimpleAnalysisResult:
        """Starts a search to follow. With no limit it runs until it is stopped, or another command is given."""
        with self._turns:
            if self._protocol:
                inner = self._call(
                    lambda engine: engine.analysis(
                        board, limit, multipv=multipv, game=game, info=info, root_moves=root_moves, options=options
                    )
                )
                return SimpleAnalysisResult(self, inner)
            task = self._client.analyse(board, limit, multipv, game, info, root_moves, options, streams=True)
            _wait(task, "started")
        return SimpleAnalysisResult(self, NativeAnalysis(task, task.stop, None))

    def communicate(self, command_factory: Callable[[AnyProtocol], BaseCommand[T]]) -> T:
        """Runs a command of one's own."""
        with self._turns:
            return self._call(lambda engine: engine.communicate(command_factory))

    def quit(self) -> None:
        """Asks the engine to end, and waits until it has; or until the timeout, and then kills it."""
        self._check()
        try:
            if self._is_native:
                self._client.session.quit()
                self._client.session.wait_for_end()
            else:
                self._call(lambda engine: engine.quit())
        finally:
            self.close()

    def close(self) -> None:
        """Kills the engine, if it is still running."""
        if self._is_native:
            self.transport.close()
        elif self._protocol and not self._is_closed:
            # The event loop ends with the process.
            with contextlib.suppress(RuntimeError):
                self._protocol.loop.call_soon_threadsafe(self.transport.close)
                self._protocol.loop.call_soon_threadsafe(self.shutdown_event.set)
        self._is_closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} (pid={self.transport.get_pid()})>"

    def _check(self) -> None:
        self._client.session.check()
        if self._is_closed:
            raise EngineTerminatedError("the engine was closed")

    def _either(
        self, begin: Callable[[], EngineTask], call: Callable[[AnyProtocol], Coroutine[Any, Any, None]]
    ) -> None:
        with self._turns:
            if self._protocol:
                self._call(call)
            else:
                _wait(begin())

    def _call(self, call: Callable[[AnyProtocol], Coroutine[Any, Any, T]]) -> T:
        """Runs a coroutine in the event loop, and waits for it."""
        self._check()
        loop, coroutine = self.protocol.loop, call(self.protocol)
        try:
            future = asyncio.run_coroutine_threadsafe(coroutine, loop)
        except RuntimeError:
            coroutine.close()
            raise EngineTerminatedError("the engine's event loop has ended") from None
        try:
            while not concurrent.futures.wait([future], 0.5).done:
                if loop.is_closed() and not future.done():
                    raise EngineTerminatedError("the engine's event loop has ended")
            return future.result()
        finally:
            with contextlib.suppress(RuntimeError):
                future.cancel()


def _can_be_native(kind: type[AnyProtocol], setpgrp: bool, popen_args: Mapping[str, Any]) -> bool:
    return (
        kind in (UciProtocol, XBoardProtocol)
        and (sys.platform == "linux" or not setpgrp)
        and popen_args.keys() <= {"cwd", "env", "stderr"}
        and popen_args.get("stderr", subprocess.PIPE) in (subprocess.PIPE, subprocess.DEVNULL)
    )


def _wait(task: EngineTask, stage: Literal["started", "done"] = "done") -> None:
    try:
        task.wait(stage)
    except BaseException:
        # Ctrl-C should not leave the engine searching.
        task.stop()
        raise
    task.check()


async def _let_callers_finish() -> None:
    """Lets the calls that the engine's end has failed raise that, before the loop would cancel them."""
    if others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(others, timeout=1)
