"""Workers on a Dask cluster. Dask itself plays a game again when its worker is lost."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic, sleep
from typing import Any

import distributed

from sangar.core import Message, SangarError
from sangar.files.user_text import one_line, quoted
from sangar.simulation.single_game import Job

SECONDS_TO_CONNECT = 10
SECONDS_WITHOUT_WORKERS = 60

_Client: Any = distributed.Client  # most of its methods have no types

# It logs tracebacks for a lost scheduler, which is reported here in a sentence.
logging.getLogger("distributed.client").setLevel(logging.CRITICAL)


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = quoted(address)
        try:
            self._client = _Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
        except Exception as error:
            raise self._error("sim.error.no-scheduler") from error
        self._submitted: dict[int, Any] = {}
        self._threads = 0
        self._counted = float("-inf")
        self._last_had_workers = monotonic()

    def free_slots(self) -> int:
        if (now := monotonic()) - self._counted > 1:  # workers come and go
            with self._worded():
                self._threads, self._counted = sum(self._client.nthreads().values()), now
            if self._threads:
                self._last_had_workers = now
            elif now - self._last_had_workers > SECONDS_WITHOUT_WORKERS:
                raise self._error("sim.error.no-workers", seconds=SECONDS_WITHOUT_WORKERS)
        # One game at least, since an adaptive cluster starts workers only when there is work.
        return max(2 * self._threads, 1) - len(self._submitted)

    def submit(self, number: int, task: Job[Any]) -> None:
        with self._worded():
            self._submitted[number] = self._client.submit(task.play, pure=False, priority=-number)

    def finished(self) -> list[tuple[int, Any]]:
        found: list[tuple[int, Any]] = []
        for number, future in list(self._submitted.items()):
            # A failure waits for the games before it.
            is_next = not found and number == next(iter(self._submitted))
            if future.status == "finished" or (is_next and future.done()):
                # It times out if the worker was lost with the result, which is then played again.
                with self._worded(), suppress(TimeoutError):
                    found.append((number, future.result(timeout=SECONDS_TO_CONNECT)))
                    del self._submitted[number]
        if not found:
            sleep(0.02)
        return found

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=SECONDS_TO_CONNECT)

    @contextmanager
    def _worded(self) -> Iterator[None]:
        try:
            yield
        except SangarError:
            raise
        except Exception as error:
            why = one_line(f"{type(error).__name__}: {error}")
            raise self._error("sim.error.cluster", why=why) from error

    def _error(self, code: str, **params: object) -> SangarError:
        return SangarError(Message(code, {"address": self._address, **params}))
