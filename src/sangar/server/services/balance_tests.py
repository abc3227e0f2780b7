"""Balance tests: a draft played by bots, a game at a time, in the background."""

import secrets
from concurrent.futures import Future
from functools import partial
from threading import RLock
from time import monotonic

from typing_extensions import TypedDict

from sangar import catalog
from sangar.core import SangarError
from sangar.files.document import Document
from sangar.i18n import Message, Wording
from sangar.server.errors import NotFound, OverLimit
from sangar.server.services.new_games import FOG_SWITCH, begins_with_fog
from sangar.server.services.scheduler import FairPool
from sangar.simulation import Batch, Totals, report
from sangar.simulation.single_game import Task, play
from sangar.workers import PoolClosed, Worker, WorkerLost, WorkerTimeout

GAMES = 40
MOST_AT_ONCE = 4
"""This and `MOST_KEPT` apply to each address."""
MOST_KEPT = 16
KEPT_SECONDS = 24 * 3600
LONGEST_SECONDS = 600
ABANDONED_SECONDS = 150
"""A test stops if nobody polls it for so long. A hidden tab may poll only once a minute."""


class Started(TypedDict):
    id: str


class SideWins(TypedDict):
    name: str
    colour: str
    wins: int


class Progress(TypedDict):
    over: bool
    played: int
    games: int
    sides: list[SideWins]


class BalanceTest:
    def __init__(self, batch: Batch, address: str, visitor: str, pool: FairPool) -> None:
        self.address = address
        self.visitor = visitor
        self.totals = Totals(batch)
        self.error: SangarError | None = None
        self.running = True
        self.started = self.last_polled = monotonic()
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

    def progress(self, words: Wording) -> Progress:
        over, series = not self.running, self.totals.first
        if self.error:
            raise self.error
        names = catalog.wording_for(series.game, words).names["side"]
        colours = series.simulation.colours(series.game)
        return {
            "over": over,
            "played": series.games,
            "games": len(self.totals.batch.seeds),
            "sides": [
                {"name": names[side], "colour": colours[side], "wins": series.ends[side]}
                for side in series.sides
            ],
        }

    def html_report(self, words: Wording) -> str:
        if self.running:
            raise NotFound
        return report(self.totals, words, "/web/styles/report.css")

    def _queue_next(self) -> None:
        if self.running and (task := next(self._tasks, None)):
            self._game = self._pool.submit(self.address, partial(self._play, task), "balance-test")
        else:
            self.running = False

    def _play(self, task: Task, worker: Worker) -> None:
        with self._lock:
            seconds = self.started + LONGEST_SECONDS - monotonic()
            if (
                not self.running
                or seconds <= 0
                or monotonic() - self.last_polled > ABANDONED_SECONDS
            ):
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


class BalanceTests:
    """All balance tests. An id cannot be guessed, so only the browser that began one sees it."""

    def __init__(self) -> None:
        self._tests: dict[str, BalanceTest] = {}
        self._lock = RLock()

    def start(self, draft: Document, address: str, visitor: str, pool: FairPool) -> Started:
        """Stops the visitor's running test, unless that is of the same draft and so is returned."""
        if begins_with_fog(catalog.read_scenario(catalog.require_both_armies(draft))):
            draft = catalog.with_rules(draft, {FOG_SWITCH: True})  # as players will meet it
        batch = Batch.of(draft, games=GAMES)
        with self._lock:
            for id, test in self._tests.items():
                if test.running and test.visitor == visitor:
                    if next(test.totals.batch.tasks()).scenario == next(batch.tasks()).scenario:
                        test.last_polled = monotonic()
                        return {"id": id}
                    test.stop()
            own = {id: test for id, test in self._tests.items() if test.address == address}
            over = [id for id, test in own.items() if not test.running]
            if len(own) - len(over) >= MOST_AT_ONCE:
                raise OverLimit("server.limit.balance-tests", MOST_AT_ONCE)
            self._tests = {
                id: test
                for id, test in self._tests.items()
                if id not in over[:-MOST_KEPT] and monotonic() - test.last_polled < KEPT_SECONDS
            }
            id = secrets.token_urlsafe(16)
            self._tests[id] = BalanceTest(batch, address, visitor, pool)
        return {"id": id}

    def find(self, id: str) -> BalanceTest:
        test = self._tests.get(id)
        if test is None:
            raise NotFound("workshop.balance-test-gone")
        test.last_polled = monotonic()
        return test

    def stop(self) -> None:
        for test in list(self._tests.values()):
            test.stop()
