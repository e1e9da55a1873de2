"""A search that is followed while it runs."""

from __future__ import annotations

import asyncio
import collections
from collections.abc import Awaitable, Callable
from typing import Self

from rankfile._native import EngineTask
from rankfile.chess.engine._client import best_move
from rankfile.chess.engine._values import AnalysisComplete, BestMove, InfoDict


class AnalysisResult:
    """What an engine says during a search, as an asynchronous iterator. Leaving a `with` block stops the search.

    A protocol of one's own fills it with `post`, and ends it with `set_finished` or `set_exception`.
    """

    def __init__(self, stop: Callable[[], None] | None = None) -> None:
        self._stop = stop
        self._unread: collections.deque[InfoDict] = collections.deque()
        self._lines: list[InfoDict] = [{}]
        self._end: BestMove | Exception | None = None
        self._changed = asyncio.Event()

    def post(self, info: InfoDict) -> None:
        if info:
            index = max(info.get("multipv", 1), 1) - 1
            self._lines.extend({} for _ in range(len(self._lines), index + 1))
            if "score" in info:
                self._lines[index].pop("lowerbound", None)
                self._lines[index].pop("upperbound", None)
            self._lines[index].update(info)
            self._unread.append(info)
            self._changed.set()

    def set_finished(self, best: BestMove) -> None:
        self._end = self._end or best
        self._changed.set()

    def set_exception(self, exc: Exception) -> None:
        self._end = self._end or exc
        self._changed.set()

    @property
    def multipv(self) -> list[InfoDict]:
        """The last word on each line."""
        return self._lines

    @property
    def info(self) -> InfoDict:
        """The last word on the best line."""
        return self.multipv[0]

    def stop(self) -> None:
        """Asks the engine to end the search."""
        stop, self._stop = self._stop, None
        if stop and not self._is_done():
            stop()

    async def wait(self) -> BestMove:
        """Waits until the search has ended."""
        await self._until(self._is_done)
        return self._best()

    async def get(self) -> InfoDict:
        """Waits for what the engine says next. Raises `AnalysisComplete` after the last."""
        await self._until(lambda: not self.would_block())
        return self._take()

    async def next(self) -> InfoDict | None:
        """As `get`, with `None` after the last."""
        try:
            return await self.get()
        except AnalysisComplete:
            return None

    def would_block(self) -> bool:
        """Whether `get` would have to wait."""
        return self.empty() and not self._is_done()

    def empty(self) -> bool:
        """Whether all that has come so far has been read."""
        return not self._unread

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> InfoDict:
        try:
            return await self.get()
        except AnalysisComplete:
            raise StopAsyncIteration from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def _is_done(self) -> bool:
        return self._end is not None

    def _best(self) -> BestMove:
        if isinstance(self._end, BestMove):
            return self._end
        raise self._end or asyncio.InvalidStateError()

    def _take(self) -> InfoDict:
        if not self.empty():
            return self._unread.popleft()
        self._best()
        raise AnalysisComplete

    async def _until(self, holds: Callable[[], bool]) -> None:
        while not holds():
            self._changed.clear()
            await self._changed.wait()


class NativeAnalysis(AnalysisResult):
    """One whose lines wait in the native client, and become objects only when they are read."""

    def __init__(
        self, task: EngineTask, stop: Callable[[], None], until: Callable[[Callable[[], bool]], Awaitable[None]] | None
    ) -> None:
        """`until` waits in an event loop. A blocking caller has none, and waits for `task` itself."""
        super().__init__(stop)
        self.task, self._wait_until = task, until

    @property
    def multipv(self) -> list[InfoDict]:
        return self.task.lines()

    def empty(self) -> bool:
        if not self._unread and (info := self.task.next_info()):
            self._unread.append(info)
        return not self._unread

    def _is_done(self) -> bool:
        return self.task.has("done")

    def _best(self) -> BestMove:
        return best_move(self.task)

    async def _until(self, holds: Callable[[], bool]) -> None:
        if self._wait_until:
            await self._wait_until(holds)
        while not holds():
            await asyncio.sleep(0.005)
