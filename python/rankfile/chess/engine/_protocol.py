"""Engines under asyncio. The event loop carries the bytes, and the native client reads and writes them."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import logging
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, MutableMapping
from typing import Any, ClassVar, Literal, Self, TypeVar, cast, overload

from rankfile._native import EngineSession, EngineTask, Move
from rankfile.chess._board import Board
from rankfile.chess._pieces import Color
from rankfile.chess.engine._analysis import AnalysisResult, NativeAnalysis
from rankfile.chess.engine._client import Client
from rankfile.chess.engine._command import BaseCommand, CommandState
from rankfile.chess.engine._values import (
    INFO_ALL,
    INFO_NONE,
    ConfigMapping,
    ConfigValue,
    EngineError,
    Info,
    InfoDict,
    Limit,
    Opponent,
    Option,
    PlayResult,
    UciOptionMap,
)

T = TypeVar("T")
Program = str | os.PathLike[str] | list[str]

LOGGER = logging.getLogger("chess.engine")


class Protocol(asyncio.SubprocessProtocol):
    """A talk with an engine. Each command stops the one before it, if that is still running."""

    _is_xboard: ClassVar[bool] = False

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.transport: asyncio.SubprocessTransport | None = None
        self.returncode: asyncio.Future[int] = self.loop.create_future()
        self.initialized = False
        self.command: BaseCommand[Any] | None = None
        self._client = Client(EngineSession(self._is_xboard), self._is_xboard)
        self._waiters: list[asyncio.Future[None]] = []
        self._timer: asyncio.TimerHandle | None = None

    @property
    def id(self) -> dict[str, str]:
        """The engine's `name`, and perhaps its `author`."""
        return self._client.session.values()[0]

    @property
    def options(self) -> MutableMapping[str, Option]:
        return self._client.options

    @property
    def config(self) -> MutableMapping[str, ConfigValue]:
        """The values that the options have now."""
        return UciOptionMap(self._client.session.values()[2].items())

    @property
    def target_config(self) -> MutableMapping[str, ConfigValue]:
        """The values that they return to after a search with options of its own."""
        return UciOptionMap(self._client.session.values()[3].items())

    @classmethod
    async def popen(
        cls, command: Program, *, setpgrp: bool = False, **popen_args: Any
    ) -> tuple[asyncio.SubprocessTransport, Self]:
        """Starts a program with no shell, and leaves `initialize` to the caller."""
        if setpgrp and sys.platform == "win32":
            popen_args["creationflags"] = popen_args.get("creationflags", 0) | subprocess.CREATE_NEW_PROCESS_GROUP
        elif (setpgrp or sys.platform == "linux") and not popen_args.get("start_new_session"):
            popen_args.setdefault("process_group", 0)
        transport, protocol = await asyncio.get_running_loop().subprocess_exec(cls, *words_of(command), **popen_args)
        if transport.get_returncode() is None:
            leads = popen_args.get("process_group") == 0 or bool(popen_args.get("start_new_session"))
            protocol._client.session.tie(transport.get_pid(), leads)
        return transport, protocol

    async def initialize(self) -> None:
        """Shakes hands, and learns the engine's name and options."""
        await self._run(self._client.session.start)
        self._client.learn_options()
        self.initialized = True

    async def ping(self) -> None:
        """Waits until the engine has dealt with all that it was told."""
        await self._run(self._client.session.ping)

    async def configure(self, options: ConfigMapping) -> None:
        """Sets options for all searches to come."""
        await self._run(lambda: self._client.configure(options))

    async def send_opponent_information(
        self, *, opponent: Opponent | None = None, engine_rating: int | None = None
    ) -> None:
        """Names the opponent of the games to come."""
        await self._run(lambda: self._client.session.introduce(opponent, engine_rating))

    async def play(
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
        """As `SimpleEngine.play`."""
        await self._end_command()
        task, finish = self._client.play(board, limit, game, info, ponder, draw_offered, root_moves, options, opponent)
        await self._follow(task, "done")
        result = finish()
        self._turn()
        if result is None:
            raise asyncio.CancelledError
        return result

    @overload
    async def analyse(self, board: Board, limit: Limit, *, multipv: None = None, **rest: Any) -> InfoDict: ...
    @overload
    async def analyse(self, board: Board, limit: Limit, *, multipv: int, **rest: Any) -> list[InfoDict]: ...
    async def analyse(  # type: ignore[misc]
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
        """As `SimpleEngine.analyse`."""
        with await self.analysis(
            board, limit, multipv=multipv, game=game, info=info, root_moves=root_moves, options=options
        ) as analysis:
            await analysis.wait()
        return analysis.info if multipv is None else analysis.multipv

    async def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = INFO_ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping = {},  # noqa: B006
    ) -> AnalysisResult:
        """As `SimpleEngine.analysis`."""
        await self._end_command()
        task = self._client.analyse(board, limit, multipv, game, info, root_moves, options, streams=True)
        await self._follow(task, "started")
        return NativeAnalysis(task, lambda: self._stop(task), self._until)

    async def send_game_result(
        self, board: Board, winner: Color | None = None, game_ending: str | None = None, game_complete: bool = True
    ) -> None:
        """Tells an XBoard engine how the game ended: as the board shows, unless the arguments say otherwise."""
        await self._run(lambda: self._client.send_result(board, winner, game_ending, game_complete))

    async def quit(self) -> None:
        """Asks the engine to end, and waits until it has."""
        self._client.session.quit()
        self._turn()
        await self._until(self.returncode.done)

    async def communicate(self, command_factory: Callable[[Self], BaseCommand[T]]) -> T:
        """Runs a command of one's own, once the engine is free."""
        await self._run(self._client.session.settle)
        command = self.command = command_factory(self)
        command.state = CommandState.ACTIVE
        command._guarded(command.check_initialized)
        if command.state is CommandState.ACTIVE:
            command._guarded(command.start)
        try:
            return await command.result
        except asyncio.CancelledError:
            command._give_way()
            raise

    def send_line(self, line: str) -> None:
        """Sends a line as it is."""
        self._client.session.say(line)
        self._turn()

    def line_received(self, line: str) -> None:
        """Called with each line of the engine's output."""

    def error_line_received(self, line: str) -> None:
        """Called with each line of its standard error."""
        LOGGER.warning("%s: stderr >> %s", self, line)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.SubprocessTransport, transport)

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        for line in self._client.session.feed(fd != 1, data.encode() if isinstance(data, str) else bytes(data)):
            if fd == 1:
                self._hear(line)
            else:
                self.error_line_received(line)
        self._turn()

    def process_exited(self) -> None:
        # A child of the engine may keep the pipes open, and `connection_lost` from being called.
        self.loop.call_later(0.5, self.connection_lost, None)

    def connection_lost(self, exc: Exception | None) -> None:
        if self.transport is None or self.returncode.done():
            return
        code = self.transport.get_returncode()
        self._client.session.end(f"the engine died (exit code: {code})")
        self.returncode.set_result(code or 0)
        self._turn()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} (pid={self.transport.get_pid() if self.transport else '?'})>"

    def _hear(self, line: str) -> None:
        LOGGER.debug("%s: >> %s", self, line)
        self.line_received(line)
        if self.command and self.command.state is not CommandState.DONE:
            self.command._guarded(functools.partial(self.command.line_received, line))

    def _turn(self) -> None:
        """Does what the session asks for, and wakes those who wait for it."""
        output, delay = self._client.session.turn()
        if self._timer:
            self._timer.cancel()
        self._timer = None if delay is None else self.loop.call_later(delay, self._turn)
        try:
            self._client.session.check()
        except EngineError as error:
            if self.command and self.command.state is not CommandState.DONE:
                self.command.engine_terminated(error)
            # A stand-in for a transport need not be able to close.
            with contextlib.suppress(NotImplementedError):
                if self.transport:
                    self.transport.close()
        else:
            for line in output.split("\n")[:-1]:
                LOGGER.debug("%s: << %s", self, line)
                stdin = cast(asyncio.WriteTransport, self.transport and self.transport.get_pipe_transport(0))
                stdin.write(f"{line}\n".encode())
        waiters, self._waiters = self._waiters, []
        for waiter in waiters:
            if not waiter.done():
                waiter.set_result(None)

    async def _until(self, holds: Callable[[], bool]) -> None:
        while not holds():
            self._waiters.append(self.loop.create_future())
            await self._waiters[-1]

    def _stop(self, task: EngineTask) -> None:
        task.stop()
        self._turn()

    async def _follow(self, task: EngineTask, stage: Literal["started", "done"]) -> None:
        self._turn()
        try:
            await self._until(lambda: task.has(stage))
        except asyncio.CancelledError:
            self._stop(task)
            raise
        task.check()

    async def _run(self, begin: Callable[[], EngineTask]) -> None:
        await self._end_command()
        await self._follow(begin(), "done")

    async def _end_command(self) -> None:
        while (command := self.command) and command.state is not CommandState.DONE:
            command._give_way()
            await asyncio.shield(command.finished)


class UciProtocol(Protocol):
    """The Universal Chess Interface."""

    def debug(self, on: bool = True) -> None:
        """Switches the engine's own debugging on or off."""
        self.send_line("debug on" if on else "debug off")


class XBoardProtocol(Protocol):
    """The Chess Engine Communication Protocol, version 2."""

    _is_xboard = True

    @property
    def features(self) -> dict[str, int | str]:
        """What the engine has said that it can do."""
        return self._client.session.values()[1]


P = TypeVar("P", bound=Protocol)


def words_of(command: Program) -> list[str]:
    words = [command] if isinstance(command, str | bytes | os.PathLike) else command
    return [os.fsdecode(word) for word in words]


async def start(
    kind: type[P], command: Program, timeout: float | None, **popen_args: Any
) -> tuple[asyncio.SubprocessTransport, P]:
    transport, protocol = await kind.popen(command, **popen_args)
    try:
        protocol._client.session.set_timeout(timeout)
        await protocol.initialize()
    except BaseException:
        transport.close()
        raise
    return transport, protocol


async def popen_uci(
    command: Program, *, setpgrp: bool = False, **popen_args: Any
) -> tuple[asyncio.SubprocessTransport, UciProtocol]:
    """Starts a UCI engine. Nothing times out here: that is for `asyncio.wait_for`."""
    return await start(UciProtocol, command, None, setpgrp=setpgrp, **popen_args)


async def popen_xboard(
    command: Program, *, setpgrp: bool = False, **popen_args: Any
) -> tuple[asyncio.SubprocessTransport, XBoardProtocol]:
    """As `popen_uci`, for an XBoard engine."""
    return await start(XBoardProtocol, command, None, setpgrp=setpgrp, **popen_args)
