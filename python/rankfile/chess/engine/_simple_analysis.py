"""A search that a blocking caller follows."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, Self, TypeVar

from rankfile.chess.engine._analysis import AnalysisResult, NativeAnalysis
from rankfile.chess.engine._values import AnalysisComplete, BestMove, EngineTerminatedError, InfoDict

if TYPE_CHECKING:
    from rankfile.chess.engine._simple import SimpleEngine

T = TypeVar("T")


class SimpleAnalysisResult:
    """What an engine says during a search, as an iterator. Leaving a `with` block stops the search."""

    def __init__(self, simple_engine: SimpleEngine, inner: AnalysisResult) -> None:
        self.simple_engine, self.inner = simple_engine, inner
        # Where the native client owns the process, no event loop need be asked.
        self._task = inner.task if simple_engine._is_native and isinstance(inner, NativeAnalysis) else None

    @property
    def multipv(self) -> list[InfoDict]:
        """The last word on each line."""
        return self._ask(lambda: [line.copy() for line in self.inner.multipv])

    @property
    def info(self) -> InfoDict:
        """The last word on the best line."""
        return self.multipv[0]

    def stop(self) -> None:
        """Asks the engine to end the search."""
        with contextlib.suppress(EngineTerminatedError):
            self._ask(self._task.stop if self._task else self.inner.stop)

    def wait(self) -> BestMove:
        """Waits until the search has ended."""
        if self._task:
            self._task.wait("done")
        return self.inner._best() if self.inner._is_done() else self._call(self.inner.wait)

    def get(self) -> InfoDict:
        """Waits for what the engine says next. Raises `AnalysisComplete` after the last."""
        while self._task and self.inner.would_block():
            self._task.wait("report")
        return self.inner._take() if self._task or self.inner._is_done() else self._call(self.inner.get)

    def next(self) -> InfoDict | None:
        """As `get`, with `None` after the last."""
        return next(self, None)

    def would_block(self) -> bool:
        """Whether `get` would have to wait."""
        return self._ask(self.inner.would_block)

    def empty(self) -> bool:
        """Whether all that has come so far has been read."""
        return self._ask(self.inner.empty)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> InfoDict:
        try:
            return self.get()
        except AnalysisComplete:
            raise StopIteration from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def _call(self, call: Callable[[], Coroutine[Any, Any, T]]) -> T:
        return self.simple_engine._call(lambda _: call())

    def _ask(self, question: Callable[[], T]) -> T:
        async def ask() -> T:
            return question()

        return question() if self._task or self.inner._is_done() else self._call(ask)
