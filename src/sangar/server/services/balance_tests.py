"""Balance tests: a draft played by bots, a game at a time, in the background."""

import secrets
from concurrent.futures import Future
from functools import partial
from threading import RLock
from time import monotonic

from sangar.core import SangarError
from sangar.i18n import Message
from sangar.server.errors import NotFound, OverLimit
from sangar.server.services.scheduler import FairPool
from sangar.simulation import Batch, Totals
from sangar.simulation.single_game import Task, play
from sangar.workers import PoolClosed, Worker, WorkerLost, WorkerTimeout

GAMES = 40
MOST_AT_ONCE = 4
"""For one address, as is `MOST_KEPT`."""
MOST_KEPT = 16
KEPT_SECONDS = 24 * 3600
LONGEST_SECONDS = 600
FORSAKEN_SECONDS = 150
"""A hidden tab may ask for news only once a minute."""


class Trial:
    def __init__(self, batch: Batch, address: str, visitor: str, pool: FairPool) -> None:
        self.address = address
        self.visitor = visitor
        self.totals = Totals(batch)
        self.error: SangarError | None = None
        self.running = True
        self.began = self.asked = monotonic()
        self._pool = pool
        self._tasks = batch.tasks()
        self._lock = RLock()
        self._worker: Worker | None = None
        self._game: Future[None] | None = None
        with self._lock:
            self._queue_next()

    def stop(self) -> None:
        """The games that were finished still count."""
        with self._lock:
            self.running = False
            if self._game:
                self._game.cancel()
            if self._worker:
                self._worker.interrupt()

    def _queue_next(self) -> None:
        if self.running and (task := next(self._tasks, None)):
            self._game = self._pool.submit(self.address, partial(self._play, task), "trial")
        else:
            self.running = False

    def _play(self, task: Task, worker: Worker) -> None:
        with self._lock:
            seconds = self.began + LONGEST_SECONDS - monotonic()
            if not self.running or seconds <= 0 or monotonic() - self.asked > FORSAKEN_SECONDS:
                self.running = False
                return
            self._worker = worker
        result = None
        try:
            result = worker.call(partial(play, task), seconds)
        except (WorkerTimeout, PoolClosed):
            pass
        except WorkerLost as lost:
            if self.running:
                params = {"seed": str(task.seed), "tries": 1, "status": lost.status}
                self.error = SangarError(Message("sim.error.worker-died", params))
        except SangarError as error:
            self.error = error
        with self._lock:
            self._worker = None
            if result and self.running:
                self.totals.add(result)
                self._queue_next()
            else:
                self.running = False


class Trials:
    """An id cannot be guessed, so a trial is seen only by the browser that began it."""

    def __init__(self) -> None:
        self._trials: dict[str, Trial] = {}
        self._lock = RLock()

    def begin(self, batch: Batch, address: str, visitor: str, pool: FairPool) -> str:
        """A browser runs one at a time. Asked for the same again, it gets the one that runs."""
        with self._lock:
            for id, trial in self._trials.items():
                if trial.running and trial.visitor == visitor:
                    if next(trial.totals.batch.tasks()).scenario == next(batch.tasks()).scenario:
                        trial.asked = monotonic()
                        return id
                    trial.stop()
            own = {id: trial for id, trial in self._trials.items() if trial.address == address}
            over = [id for id, trial in own.items() if not trial.running]
            if len(own) - len(over) >= MOST_AT_ONCE:
                raise OverLimit("server.limit.balance-tests", MOST_AT_ONCE)
            self._trials = {
                id: trial
                for id, trial in self._trials.items()
                if id not in over[:-MOST_KEPT] and monotonic() - trial.asked < KEPT_SECONDS
            }
            id = secrets.token_urlsafe(16)
            self._trials[id] = Trial(batch, address, visitor, pool)
        return id

    def find(self, id: str) -> Trial:
        trial = self._trials.get(id)
        if trial is None:
            raise NotFound("workshop.trial.gone")
        trial.asked = monotonic()
        return trial

    def stop(self) -> None:
        for trial in list(self._trials.values()):
            trial.stop()
