"""Commands that users write themselves, for what an engine has beyond its protocol."""

from __future__ import annotations

import asyncio
import enum
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from rankfile.chess.engine._values import EngineError

if TYPE_CHECKING:
    from rankfile.chess.engine._protocol import Protocol

T = TypeVar("T")


class CommandState(enum.Enum):
    NEW = enum.auto()
    ACTIVE = enum.auto()
    CANCELLING = enum.auto()
    DONE = enum.auto()


class BaseCommand(Generic[T]):
    """An exchange for `communicate`. A subclass sends lines in `start` and reads them in `line_received`.

    It gives its answer to the future `result`, and calls `set_finished` when the engine is free again.
    """

    def __init__(self, engine: Protocol) -> None:
        self._engine = engine
        self.state = CommandState.NEW
        self.result: asyncio.Future[T] = engine.loop.create_future()
        self.finished: asyncio.Future[None] = engine.loop.create_future()
        self._on_finish: list[Callable[[], None]] = []

    def add_finished_callback(self, callback: Callable[[], None]) -> None:
        if self.finished.done():
            callback()
        else:
            self._on_finish.append(callback)

    def set_finished(self) -> None:
        self._fail(EngineError(f"{type(self).__name__} finished with no result"))

    def check_initialized(self) -> None:
        if not self._engine.initialized:
            raise EngineError("the engine is not initialized")

    def start(self) -> None:
        raise NotImplementedError

    def line_received(self, line: str) -> None:
        """Called with each line that the engine prints."""

    def cancel(self) -> None:
        """Called when another command is waiting, or the caller no longer is."""

    def engine_terminated(self, exc: Exception) -> None:
        self._fail(exc)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x} (state={self.state}, result={self.result})>"

    def _fail(self, error: Exception) -> None:
        """Finishes, with this error unless there is a result."""
        if not self.result.done():
            self.result.set_exception(error)
        self.state = CommandState.DONE
        if not self.finished.done():
            self.finished.set_result(None)
        while self._on_finish:
            self._on_finish.pop(0)()

    def _guarded(self, step: Callable[[], None]) -> None:
        """Runs a step of the subclass's, whose error goes to the caller and not to the event loop."""
        try:
            step()
        except Exception as error:
            self._fail(error)

    def _give_way(self) -> None:
        if self.state is CommandState.ACTIVE:
            self.state = CommandState.CANCELLING
            self.result.cancel()
            self._guarded(self.cancel)
