"""Balance tests: a draft played by bots, in a process that gives way to the server."""

import os
import secrets
import sys
from contextlib import suppress
from http import HTTPStatus
from threading import Event, Lock, Thread
from time import monotonic

from sangar.core import SangarError
from sangar.server.errors import NotFound, OverLimit, ServerError
from sangar.simulation import Batch, Totals, results
from sangar.wording import Message

GAMES = 40
MOST_AT_ONCE = 2
MOST_KEPT = 16
LONGEST_SECONDS = 600
FORSAKEN_SECONDS = 150
"""A hidden tab may ask for news only once a minute."""
NICENESS = 10


class Busy(ServerError):
    status = HTTPStatus.SERVICE_UNAVAILABLE

    def __init__(self) -> None:
        super().__init__(Message("workshop.trial.busy", {"most": MOST_AT_ONCE}))


class _Stop(Event):
    """It also sets itself, when time is up or nobody is asking any more."""

    def __init__(self) -> None:
        super().__init__()
        self.began = self.asked = monotonic()

    def is_set(self) -> bool:
        now = monotonic()
        overdue = now - self.began > LONGEST_SECONDS or now - self.asked > FORSAKEN_SECONDS
        return overdue or super().is_set()


class Trial:
    def __init__(self, batch: Batch, address: str | None) -> None:
        self.address = address
        self.totals = Totals(batch)
        self.error: SangarError | None = None
        self._stop = _Stop()
        self._thread = Thread(target=self._run, name="trial", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def attend(self) -> None:
        self._stop.asked = monotonic()

    def stop(self) -> None:
        """The games that were finished still count."""
        self._stop.set()
        self._thread.join()

    def _run(self) -> None:
        if sys.platform == "linux":  # where a thread has its own priority, and hands it down
            with suppress(OSError):
                os.nice(NICENESS)
        try:
            for result in results(self.totals.batch, jobs=1, stop=self._stop):
                self.totals.add(result)
        except SangarError as error:
            self.error = error


class Trials:
    """An id cannot be guessed, so a trial is seen only by the page that began it."""

    def __init__(self) -> None:
        self._trials: dict[str, Trial] = {}
        self._lock = Lock()

    def begin(self, batch: Batch, address: str | None) -> str:
        """An address may run one at a time. The owner of a local Sangar has none."""
        with self._lock:
            over = [id for id, trial in self._trials.items() if not trial.running]
            running = [trial for id, trial in self._trials.items() if id not in over]
            if address is not None and any(trial.address == address for trial in running):
                raise OverLimit("server.limit.balance-tests", 1)
            if len(running) >= MOST_AT_ONCE:
                raise Busy
            for id in over[:-MOST_KEPT]:
                del self._trials[id]
            id = secrets.token_urlsafe(16)
            self._trials[id] = Trial(batch, address)
        return id

    def find(self, id: str) -> Trial:
        trial = self._trials.get(id)
        if trial is None:
            raise NotFound("workshop.trial.gone")
        trial.attend()
        return trial

    def stop(self) -> None:
        for trial in list(self._trials.values()):
            trial.stop()
