"""Reviews of finished games. A worker makes each in the background, and the latest are kept."""

from collections.abc import Generator, Mapping
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import TypeAlias

from typing_extensions import TypedDict

from sangar import review
from sangar.core import SangarError
from sangar.i18n import LANGUAGES, Language, Message, Wording
from sangar.server.errors import OverLimit
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.games import GameService
from sangar.server.services.scheduler import FairPool
from sangar.server.store import Listing, Store
from sangar.workers import PoolClosed, Worker, WorkerLost

MOST_AT_ONCE = 3
"""For each address, whose reviews run one after another."""
MOST_KEPT = 24
LONGEST_SECONDS = 600
ABANDONED_SECONDS = 150
"""A review stops if nobody polls it for so long. A hidden tab may poll only once a minute."""
_SECONDS_PER_CALL = 0.25

Accounts: TypeAlias = Mapping[Language, review.Account]


class ReviewProgress(TypedDict):
    share: float
    done: bool


class _Job:
    def __init__(self, address: str) -> None:
        self.address = address
        self.share = 0.0
        self.accounts: Accounts | None = None
        self.error: SangarError | None = None
        self.last_polled = monotonic()

    @property
    def is_running(self) -> bool:
        return not (self.accounts or self.error)

    def run(self, folder: Path, game: str, worker: Worker) -> None:
        deadline, error = monotonic() + LONGEST_SECONDS, SangarError(Message("review.failed"))
        call = partial(_begin, folder, game)
        try:
            with suppress(WorkerLost, PoolClosed):
                while monotonic() < min(deadline, self.last_polled + ABANDONED_SECONDS):
                    reply = worker.call(call, deadline - monotonic())
                    if isinstance(reply, Mapping):
                        self.accounts = reply
                        return
                    self.share, call = reply, partial(_go_on)
        except SangarError as refusal:
            error = refusal
        finally:
            self.error = None if self.accounts else error


class Reviews:
    """The caller must have checked that the game is over, and that the visitor may see it."""

    def __init__(self) -> None:
        self._jobs: dict[tuple[str, int], _Job] = {}
        self._lock = Lock()

    def made(self, game: Listing) -> Accounts | None:
        job = self._jobs.get(_key(game))
        return job.accounts if job else None

    def progress(self, game: Listing, folder: Path, address: str, pool: FairPool) -> ReviewProgress:
        """Begins the review if need be. A failure is raised once, so that asking again retries."""
        with self._lock:
            if (job := self._jobs.pop(_key(game), None)) is None:
                self._make_room(address)
                job = _Job(address)
                pool.submit(address, partial(job.run, folder, game.id), "review")
            if job.error:
                raise job.error
            job.last_polled, self._jobs[_key(game)] = monotonic(), job
        return {"share": job.share, "done": job.accounts is not None}

    def _make_room(self, address: str) -> None:
        jobs = self._jobs
        if sum(job.is_running and job.address == address for job in jobs.values()) >= MOST_AT_ONCE:
            raise OverLimit("review.limit", MOST_AT_ONCE)
        for key in [key for key, job in jobs.items() if not job.is_running][: 1 - MOST_KEPT]:
            del jobs[key]


def _key(game: Listing) -> tuple[str, int]:
    return game.id, game.revision


_analysis: Generator[float, None, review.Review]
"""In a worker: the review that it is making."""


def _begin(folder: Path, game: str) -> float | Accounts:
    global _analysis
    with closing(Store(folder)) as store:
        _analysis = review.analyse(GameService(store, Broadcast()).open_whole(game).match)
    return _go_on()


def _go_on() -> float | Accounts:
    """Works a little longer. Returns the share that is done, and at last the review."""
    until = monotonic() + _SECONDS_PER_CALL
    try:
        while True:
            share = next(_analysis)
            if monotonic() > until:
                return share
    except StopIteration as end:
        return {each: review.account_of(end.value, Wording(each)) for each in LANGUAGES}
