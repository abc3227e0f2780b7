"""Workers on this machine.

They are plain subprocesses. `multiprocessing` would either fork a threaded server or run the
caller's main script again, and its pools can neither stop a game nor outlive a worker.
"""

import logging
import os
import pickle
import subprocess
import sys
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, cast

from sangar.core import Message, SangarError
from sangar.simulation.one_game import Result, Task, play

TRIES = 3
"""How many workers one game may cost before it is taken to be the cause."""


class Processes:
    def __init__(self, count: int) -> None:
        self._workers = [_Worker() for _ in range(max(count, 1))]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(len(self._workers), "simulation")
        self._given: dict[Future[Result], int] = {}

    def room(self) -> int:
        return 2 * len(self._workers) - len(self._given)

    def give(self, number: int, task: Task) -> None:
        self._given[self._threads.submit(self._play, task)] = number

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
        for worker in self._workers:
            worker.dismiss()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.bury()

    def _play(self, task: Task) -> Result:
        worker = self._idle.get()
        try:
            return worker.play(task)
        finally:
            self._idle.put(worker)


class _Worker:
    """A process that is started when it is needed, and again if it dies."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False
        self._lock = Lock()

    def play(self, task: Task) -> Result:
        status = None
        for _ in range(TRIES):
            if (process := self._running()) is None:
                break
            try:
                _send(task, cast(IO[bytes], process.stdin))
                reply: Result | SangarError = pickle.load(cast(IO[bytes], process.stdout))
            except (OSError, EOFError, pickle.UnpicklingError):
                status = self.bury()
                continue
            if isinstance(reply, SangarError):
                raise reply
            return reply
        params = {"seed": str(task.seed), "tries": TRIES, "status": status}
        raise SangarError(Message("sim.error.worker-died", params))

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            if self._process:
                self._process.kill()

    def bury(self) -> int | None:
        """Clear away the process, and return its exit status."""
        with self._lock:
            process, self._process = self._process, None
        if process is None:
            return None
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)  # for it to end with a status of its own
        with suppress(OSError), process:
            process.kill()
        return process.wait()

    def _running(self) -> "subprocess.Popen[bytes] | None":
        with self._lock:
            if self._dismissed:
                return None
            # In a group of its own it does not hear Ctrl-C, which is for the parent to act on.
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                process_group=0,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            return self._process


def serve() -> None:
    """A worker's life: play each task on stdin, and answer on stdout."""
    asked, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A bot may print, or even read, without getting into the conversation.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    first = iter([True])  # a broken bot fails at every order, and one traceback says why
    logging.getLogger("sangar.bots").addFilter(lambda _: next(first, False))
    tasks: SimpleQueue[Task] = SimpleQueue()
    Thread(target=_listen, args=(asked, tasks), daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            try:
                _send(play(tasks.get()), answers)
            except SangarError as error:
                _send(error, answers)
    os._exit(0)


def _listen(asked: IO[bytes], tasks: SimpleQueue[Task]) -> None:
    """End the process with its parent, even in the middle of a game."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            tasks.put(pickle.load(asked))
    os._exit(0)


def _send(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()
