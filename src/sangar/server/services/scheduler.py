"""Sharing the server between addresses. All work waits in a `FairQueue`."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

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
    """`slots` tickets run at once: at most `each` for one address, and one of each named kind.

    A free slot goes to the address that has fewest, and among those to each in rotation.
    """

    def __init__(self, slots: int, each: int) -> None:
        self._free = slots
        self._each = each
        self._waiting: dict[str, deque[Ticket]] = {}
        self._running: dict[str, list[Ticket]] = {}
        self._lock = threading.Lock()

    def join(self, address: str, kind: str | None = None) -> Ticket:
        """Queues a ticket. The caller must `leave`, whatever becomes of it."""
        ticket = Ticket(address, kind)
        with self._lock:
            self._waiting.setdefault(address, deque()).append(ticket)
        self._start_ready()
        return ticket

    def leave(self, ticket: Ticket) -> None:
        """Frees the ticket's slot or place in the queue. Calling it twice does no harm."""
        address = ticket.address
        with self._lock:
            if ticket in self._running.get(address, ()):
                self._free += 1
                self._running[address].remove(ticket)
                if not self._running[address]:
                    del self._running[address]
            elif ticket in self._waiting.get(address, ()):
                self._waiting[address].remove(ticket)
                if not self._waiting[address]:
                    del self._waiting[address]
        self._start_ready()

    @contextmanager
    def turn(self, address: str) -> Iterator[None]:
        """Blocks this thread until a slot is free, and holds the slot."""
        ticket = self.join(address)
        try:
            ticket.result()
            yield
        finally:
            self.leave(ticket)

    def place_of(self, ticket: Ticket) -> int | None:
        """Among those that wait, from 1, as addresses take turns. None once it has begun."""
        with self._lock:
            if ticket not in (own := self._waiting.get(ticket.address, deque())):
                return None
            rounds, ahead, is_earlier = own.index(ticket), 0, True
            for address, tickets in self._waiting.items():
                is_earlier = is_earlier and address != ticket.address
                ahead += min(len(tickets), rounds + is_earlier)
            return ahead + 1

    def cancel_waiting(self) -> None:
        with self._lock:
            waiting, self._waiting = self._waiting, {}
        for tickets in waiting.values():
            for ticket in tickets:
                ticket.cancel()

    def _start_ready(self) -> None:
        while ticket := self._take_next():
            if ticket.set_running_or_notify_cancel():
                ticket.set_result(None)

    def _take_next(self) -> Ticket | None:
        with self._lock:
            ready = filter(None, map(self._next_of, self._waiting)) if self._free else ()
            ticket = min(ready, key=lambda t: len(self._running.get(t.address, ())), default=None)
            if ticket:
                self._free -= 1
                self._running.setdefault(ticket.address, []).append(ticket)
                others = self._waiting.pop(ticket.address)
                others.remove(ticket)
                if others:  # the address goes to the back
                    self._waiting[ticket.address] = others
            return ticket

    def _next_of(self, address: str) -> Ticket | None:
        running = self._running.get(address, ())
        if len(running) >= self._each:
            return None
        taken = {ticket.kind for ticket in running if ticket.kind}
        return next((ticket for ticket in self._waiting[address] if ticket.kind not in taken), None)


class FairPool:
    """Worker processes behind a fair queue. One address never has them all."""

    def __init__(self, size: int, each: int, prepare: Callable[[], None]) -> None:
        self._queue = FairQueue(size, each)
        self._pool = Pool(size, prepare)
        self._tickets: dict[Future[Any], Ticket] = {}

    def submit(
        self, address: str, task: Callable[[Worker], _Result], kind: str | None = None
    ) -> Future[_Result]:
        """As `Pool.submit`. The future can be cancelled until the task starts."""
        future: Future[_Result] = Future()
        ticket = self._tickets[future] = self._queue.join(address, kind)

        def finish(done: Future[_Result]) -> None:
            if error := PoolClosed() if done.cancelled() else done.exception():
                future.set_exception(error)
            else:
                future.set_result(done.result())

        def start(_: Future[None]) -> None:
            if ticket.cancelled():
                future.cancel()
            elif future.set_running_or_notify_cancel():
                try:
                    self._pool.submit(task).add_done_callback(finish)
                except RuntimeError:  # the pool has been closed
                    future.set_exception(PoolClosed())

        future.add_done_callback(lambda _: self._queue.leave(self._tickets.pop(future)))
        ticket.add_done_callback(start)
        return future

    def place_of(self, future: Future[Any]) -> int | None:
        ticket = self._tickets.get(future)
        return self._queue.place_of(ticket) if ticket else None

    def close(self) -> None:
        self._queue.cancel_waiting()
        self._pool.close()


class Scheduler:
    """The server's queues. Each is separate, so that long work never stands before short."""

    def __init__(self, prepare_for_requests: Callable[[], None]) -> None:
        self.threads = FairQueue(slots=32, each=2)
        """For work in this process. Each busy thread slows every order, by holding the GIL.

        With two, one of an address's requests goes on while the other waits for the disk.
        """
        self.offloaded = FairPool(4, 2, partial(_lower_priority, 12, prepare_for_requests))
        """For the requests that `middleware/offloading.py` lists."""
        self.bots = FairPool(3, 2, partial(_lower_priority, 12))
        """For hints, and for games that a person plays or watches."""
        self.slow_bots = FairPool(3, 2, partial(_lower_priority, 17))
        """For those of their decisions that are likely to take long."""
        self.background = FairPool(3, 2, partial(_lower_priority, 19))
        """For reviews, balance tests, and games between bots that no one watches."""

    def close(self) -> None:
        for pool in (self.offloaded, self.bots, self.slow_bots, self.background):
            pool.close()


def _lower_priority(niceness: int, then: Callable[[], None] | None = None) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    if then:
        then()
