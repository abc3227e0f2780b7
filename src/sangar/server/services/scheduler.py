"""Sharing the server between addresses. All work waits its turn in a `FairQueue`."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import TypeVar

from sangar.workers import Pool, PoolClosed, Worker

current_address: ContextVar[str] = ContextVar("current_address", default="")
"""Whose request is being answered. It is empty for work that the server resumes by itself."""

_Result = TypeVar("_Result")


class Ticket(Future[None]):
    """A place in a queue. It is done when its work may start."""

    def __init__(self, address: str, kind: str | None) -> None:
        super().__init__()
        self.address = address
        self.kind = kind


class FairQueue:
    """`slots` turns run at once: at most `each` for one address, and one of each named kind.

    A free slot goes to the address that has fewest, and among those to each in rotation.
    """

    def __init__(self, slots: int, each: int) -> None:
        self._free = slots
        self._each = each
        self._waiting: dict[str, deque[Ticket]] = {}
        self._running: dict[str, list[Ticket]] = {}
        self._lock = threading.Lock()

    def join(self, address: str, kind: str | None = None) -> Ticket:
        """Whatever becomes of the turn, the caller must `leave`."""
        turn = Ticket(address, kind)
        with self._lock:
            self._waiting.setdefault(address, deque()).append(turn)
        self._start_turns()
        return turn

    def leave(self, turn: Ticket) -> None:
        """Leaving twice does no harm."""
        address = turn.address
        with self._lock:
            if turn in self._running.get(address, ()):
                self._free += 1
                self._running[address].remove(turn)
                if not self._running[address]:
                    del self._running[address]
            elif turn in self._waiting.get(address, ()):
                self._waiting[address].remove(turn)
                if not self._waiting[address]:
                    del self._waiting[address]
        self._start_turns()

    @contextmanager
    def turn(self, address: str) -> Iterator[None]:
        """Blocks this thread until the turn comes."""
        turn = self.join(address)
        try:
            turn.result()
            yield
        finally:
            self.leave(turn)

    def cancel_waiting(self) -> None:
        with self._lock:
            waiting, self._waiting = self._waiting, {}
        for turns in waiting.values():
            for turn in turns:
                turn.cancel()

    def _start_turns(self) -> None:
        while turn := self._take_next():
            if turn.set_running_or_notify_cancel():
                turn.set_result(None)

    def _take_next(self) -> Ticket | None:
        with self._lock:
            ready = filter(None, map(self._next_of, self._waiting)) if self._free else ()
            turn = min(ready, key=lambda t: len(self._running.get(t.address, ())), default=None)
            if turn:
                self._free -= 1
                self._running.setdefault(turn.address, []).append(turn)
                others = self._waiting.pop(turn.address)
                others.remove(turn)
                if others:  # the address goes to the back
                    self._waiting[turn.address] = others
            return turn

    def _next_of(self, address: str) -> Ticket | None:
        running = self._running.get(address, ())
        if len(running) >= self._each:
            return None
        taken = {turn.kind for turn in running if turn.kind}
        return next((turn for turn in self._waiting[address] if turn.kind not in taken), None)


class FairPool:
    """Worker processes behind a fair queue. One address never has them all."""

    def __init__(self, size: int, each: int, prepare: Callable[[], None]) -> None:
        self._queue = FairQueue(size, each)
        self._pool = Pool(size, prepare)

    def submit(
        self, address: str, task: Callable[[Worker], _Result], kind: str | None = None
    ) -> Future[_Result]:
        """As `Pool.submit`. The future can be cancelled until its turn comes."""
        future: Future[_Result] = Future()
        turn = self._queue.join(address, kind)

        def finish(done: Future[_Result]) -> None:
            if error := PoolClosed() if done.cancelled() else done.exception():
                future.set_exception(error)
            else:
                future.set_result(done.result())

        def start(_: Future[None]) -> None:
            if turn.cancelled():
                future.cancel()
            elif future.set_running_or_notify_cancel():
                try:
                    self._pool.submit(task).add_done_callback(finish)
                except RuntimeError:  # the pool has been closed
                    future.set_exception(PoolClosed())

        future.add_done_callback(lambda _: self._queue.leave(turn))
        turn.add_done_callback(start)
        return future

    def close(self) -> None:
        self._queue.cancel_waiting()
        self._pool.close()


class Scheduler:
    """The server's queues. Each is separate, so that long work never stands before short."""

    def __init__(self, prepare_for_requests: Callable[[], None]) -> None:
        self.threads = FairQueue(slots=32, each=2)
        """For work in this process. Each busy thread slows every order, by holding the GIL."""
        self.offloaded = FairPool(4, 2, partial(_lower_priority, 5, prepare_for_requests))
        """For the requests that `costly.py` lists."""
        self.bots = FairPool(4, 2, partial(_lower_priority, 5))
        """For hints, and for games that a person plays or watches."""
        self.background = FairPool(3, 2, partial(_lower_priority, 15))
        """For balance tests, and for games between bots that no one watches."""

    def close(self) -> None:
        for pool in (self.offloaded, self.bots, self.background):
            pool.close()


def _lower_priority(niceness: int, then: Callable[[], None] | None = None) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    if then:
        then()
