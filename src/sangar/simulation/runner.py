"""Playing a batch on this machine's processes, or on a cluster."""

import logging
import os
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from functools import partial
from itertools import islice
from threading import Event
from typing import Any, Protocol, TypeVar

from sangar.core import Message, SangarError
from sangar.simulation.single_game import Job
from sangar.workers import Pool, Worker, WorkerLost

TRIES = 3
"""How many workers may die on one game before the game is taken to be the cause."""

_Result_co = TypeVar("_Result_co", covariant=True)


class Jobs(Protocol[_Result_co]):
    """A batch of games, or of whole campaigns."""

    def __len__(self) -> int: ...

    def tasks(self) -> Iterable[Job[_Result_co]]: ...


class Processes:
    def __init__(self, count: int) -> None:
        self._pool = Pool(max(count, 1), _prepare)
        self._submitted: dict[Future[Any], int] = {}

    def free_slots(self) -> int:
        return 2 * self._pool.size - len(self._submitted)

    def submit(self, number: int, task: Job[Any]) -> None:
        self._submitted[self._pool.submit(partial(_play_on, task=task))] = number

    def finished(self) -> list[tuple[int, Any]]:
        done, _ = wait(self._submitted, 0.1, FIRST_COMPLETED)
        sound = [future for future in done if not future.exception()]
        # A failure is raised only after the games before it, so the results are deterministic.
        first = min(self._submitted, key=self._submitted.__getitem__)
        if first in done:
            first.result()
        elif not sound:
            wait([first], 0.1)
        return [(self._submitted.pop(future), future.result()) for future in sound]

    def close(self) -> None:
        self._pool.close()


def _play_on(worker: Worker, task: Job[_Result_co]) -> _Result_co:
    for _ in range(TRIES):
        try:
            return worker.call(task.play)
        except WorkerLost as lost:
            params = {"seed": str(task.seed), "tries": TRIES, "status": lost.status}
    raise SangarError(Message("sim.error.worker-died", params))


def _prepare() -> None:
    first = iter([True])  # a broken bot fails at every order, and one traceback says why
    logging.getLogger("sangar.bots").addFilter(lambda _: next(first, False))


class Workers(Protocol):
    def free_slots(self) -> int:
        """How many more games to submit now."""

    def submit(self, number: int, task: Job[Any]) -> None: ...

    def finished(self) -> Iterable[tuple[int, Any]]:
        """The newly finished games, with their numbers. Waits briefly if there is none."""

    def close(self) -> None:
        """Abandon whatever is being played."""


def cores() -> int:
    """The number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def results(
    batch: Jobs[_Result_co],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    stop: Event | None = None,
) -> Generator[_Result_co, None, None]:
    """Each game's result, always in the batch's own order.

    Closing the generator ends the workers at once. So does setting `stop`, from any thread.
    """
    workers = _cluster(scheduler) if scheduler else Processes(min(jobs or cores(), len(batch)))
    tasks = enumerate(batch.tasks())
    early: dict[int, _Result_co] = {}
    with closing(workers):
        for wanted in range(len(batch)):
            while wanted not in early:
                if stop and stop.is_set():
                    return
                for number, task in islice(tasks, max(workers.free_slots(), 0)):
                    workers.submit(number, task)
                early.update(workers.finished())
            yield early.pop(wanted)


def _cluster(address: str) -> Workers:
    try:
        from sangar.simulation.cluster import Cluster
    except ImportError as error:
        raise SangarError(Message("sim.error.no-dask")) from error
    return Cluster(address)
