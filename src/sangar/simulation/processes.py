"""Games played on this machine."""

import logging
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial

from sangar.core import Message, SangarError
from sangar.simulation.one_game import Result, Task, play
from sangar.workers import Pool, Worker, WorkerLost

TRIES = 3
"""How many workers one game may cost before it is taken to be the cause."""


class Processes:
    def __init__(self, count: int) -> None:
        self._pool = Pool(max(count, 1), _prepare)
        self._given: dict[Future[Result], int] = {}

    def room(self) -> int:
        return 2 * self._pool.size - len(self._given)

    def give(self, number: int, task: Task) -> None:
        self._given[self._pool.submit(partial(_play_on, task=task))] = number

    def finished(self) -> list[tuple[int, Result]]:
        done, _ = wait(self._given, 0.1, FIRST_COMPLETED)
        sound = [future for future in done if not future.exception()]
        # A failure waits for the games before it, so that it costs the same ones on any machine.
        first = min(self._given, key=self._given.__getitem__)
        if first in done:
            first.result()
        elif not sound:
            wait([first], 0.1)
        return [(self._given.pop(future), future.result()) for future in sound]

    def close(self) -> None:
        self._pool.close()


def _play_on(worker: Worker, task: Task) -> Result:
    for _ in range(TRIES):
        try:
            return worker.call(partial(play, task))
        except WorkerLost as lost:
            params = {"seed": str(task.seed), "tries": TRIES, "status": lost.status}
    raise SangarError(Message("sim.error.worker-died", params))


def _prepare() -> None:
    first = iter([True])  # a broken bot fails at every order, and one traceback says why
    logging.getLogger("sangar.bots").addFilter(lambda _: next(first, False))
