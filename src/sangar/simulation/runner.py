"""Having a batch played, here or on a cluster."""

import os
from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import islice
from threading import Event
from typing import Protocol

from sangar.core import Message, SangarError
from sangar.simulation.batch import Batch
from sangar.simulation.one_game import Result, Task
from sangar.simulation.processes import Processes


class Workers(Protocol):
    def room(self) -> int:
        """How many more games they should be given now."""

    def give(self, number: int, task: Task) -> None: ...

    def finished(self) -> Iterable[tuple[int, Result]]:
        """Games not yet handed over, by their numbers. It waits only a moment for one."""

    def close(self) -> None:
        """Abandon whatever is being played."""


def cores() -> int:
    """Those that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def results(
    batch: Batch,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    stop: Event | None = None,
) -> Generator[Result, None, None]:
    """Each game's result, always in the batch's own order.

    Closing the generator ends the workers at once. So does setting `stop`, from any thread.
    """
    workers = _cluster(scheduler) if scheduler else Processes(min(jobs or cores(), len(batch)))
    tasks = enumerate(batch.tasks())
    early: dict[int, Result] = {}
    with closing(workers):
        for wanted in range(len(batch)):
            while wanted not in early:
                if stop and stop.is_set():
                    return
                for number, task in islice(tasks, max(workers.room(), 0)):
                    workers.give(number, task)
                early.update(workers.finished())
            yield early.pop(wanted)


def _cluster(address: str) -> Workers:
    try:
        from sangar.simulation.cluster import Cluster
    except ImportError as error:
        raise SangarError(Message("sim.error.no-dask")) from error
    return Cluster(address)
