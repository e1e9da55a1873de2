"""Transports that are not asyncio's own, and the thread that runs an event loop for blocking callers."""

from __future__ import annotations

import asyncio
import collections
import concurrent.futures
import os
import signal
import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from rankfile._native import EngineSession
from rankfile.chess.engine._protocol import Protocol

T = TypeVar("T")


class MockTransport(asyncio.SubprocessTransport, asyncio.WriteTransport):
    """Stands in for an engine in tests. It asserts that the lines come as expected, and answers each."""

    def __init__(self, protocol: Protocol) -> None:
        super().__init__()
        self.protocol = protocol
        self.expectations: collections.deque[tuple[str, list[str]]] = collections.deque()
        self.expected_pings = 0
        self.stdin_buffer = bytearray()
        protocol.connection_made(self)

    def expect(self, expectation: str, responses: list[str] = []) -> None:  # noqa: B006
        self.expectations.append((expectation, responses))

    def expect_ping(self) -> None:
        self.expected_pings += 1

    def assert_done(self) -> None:
        assert not self.expectations, f"still expecting {list(self.expectations)}"

    def write(self, data: bytes | bytearray | memoryview) -> None:
        *lines, self.stdin_buffer = (self.stdin_buffer + data).split(b"\n")
        for line in map(bytearray.decode, lines):
            if self.expected_pings and line.startswith("ping "):
                self.expected_pings -= 1
                responses = [line.replace("ping", "pong", 1)]
            else:
                assert self.expectations, f"unexpected {line!r}"
                expectation, responses = self.expectations.popleft()
                assert line == expectation, f"expected {expectation!r}, got {line!r}"
            answer = "".join(f"{response}\n" for response in responses)
            self.protocol.loop.call_soon(self.protocol.pipe_data_received, 1, answer.encode())

    def get_pipe_transport(self, fd: int) -> asyncio.BaseTransport | None:
        return self if fd == 0 else None

    def get_pid(self) -> int:
        return id(self)

    def get_returncode(self) -> int | None:
        return None if self.expectations else 0


class NativeTransport(asyncio.SubprocessTransport):
    """A process that the native client owns."""

    def __init__(self, session: EngineSession) -> None:
        super().__init__()
        self._session = session

    def get_pid(self) -> int:
        return self._session.pid()

    def get_returncode(self) -> int | None:
        return self._session.returncode()

    def is_closing(self) -> bool:
        return self.get_returncode() is not None

    def send_signal(self, signal: int) -> None:
        if self.is_closing():
            raise ProcessLookupError
        os.kill(self.get_pid(), signal)

    def terminate(self) -> None:
        self.send_signal(signal.SIGTERM)

    def kill(self) -> None:
        self._session.kill()

    def close(self) -> None:
        self.kill()

    async def relay_to(self, protocol: Protocol) -> None:
        """Lets a protocol follow the session until the process ends. The pipes are not the loop's, so it polls."""
        self._session.tap(True)
        protocol.connection_made(self)
        while True:
            has_ended = self.is_closing()
            for line in self._session.tapped_lines():
                protocol._hear(line)
            protocol._turn()
            if has_ended:
                return protocol.connection_lost(None)
            await asyncio.sleep(0.005)


def run_in_background(
    coroutine: Callable[[concurrent.futures.Future[T]], Coroutine[Any, Any, None]],
    *,
    name: str | None = None,
    debug: bool | None = None,
) -> T:
    """Runs a coroutine in an event loop on a new thread, and returns what it gives to the future that it is passed."""
    future: concurrent.futures.Future[T] = concurrent.futures.Future()

    def run() -> None:
        try:
            asyncio.run(coroutine(future), debug=debug)
        except BaseException as error:
            if future.done():
                raise
            future.set_exception(error)
        future.cancel()

    threading.Thread(target=run, name=name, daemon=True).start()
    return future.result()
