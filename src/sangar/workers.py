"""A pool of worker processes, which end when this process does.

They are plain subprocesses. `multiprocessing` would either fork a threaded server or run the
caller's main script again, and its pools can neither stop a job nor outlive a worker.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import LifoQueue, SimpleQueue
from threading import Event, Lock, Thread, Timer
from typing import IO, Any, TypeVar, cast

from sangar.core import SangarError

STARTING_SECONDS = 120

_Result = TypeVar("_Result")


class WorkerLost(Exception):
    """The process ended before it answered."""

    def __init__(self, status: int | None) -> None:
        self.status = status


class WorkerTimeout(WorkerLost):
    """The process was killed because the job ran out of time."""


class PoolClosed(Exception):
    """The pool is closed, and its jobs are abandoned."""


class Worker:
    """One process, for one thread at a time. It starts when needed, and again if it is lost."""

    def __init__(self, prepare: Callable[[], None]) -> None:
        """Each new process calls `prepare` first, so no job's time goes on imports."""
        self._prepare = prepare
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._interrupted = False
        self._lock = Lock()

    def call(self, job: Callable[[], _Result], seconds: float | None = None) -> _Result:
        """The job and its result are pickled. A `SangarError` there is raised here."""
        if self._interrupted:  # too late for the call that it was meant for
            self.stop()
        if self._process is None:
            self._start()
            self._run(self._prepare, STARTING_SECONDS)
        return self._run(job, seconds)

    def close(self) -> None:
        """Makes the call under way, and any later one, raise `PoolClosed`. Thread-safe."""
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()

    def interrupt(self) -> None:
        """Makes the call under way raise `WorkerLost`. Thread-safe."""
        with self._lock:
            if self._process:
                self._interrupted = True
                self._process.kill()

    def stop(self) -> int | None:
        """End the process, and return its exit status."""
        with self._lock:
            process, self._process, self._interrupted = self._process, None, False
        if process is None:
            return None
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)  # for it to end with a status of its own
        with suppress(OSError), process:
            process.kill()
        return process.wait()

    def _start(self) -> None:
        with self._lock:
            if self._closed:
                raise PoolClosed
            try:
                self._process = _launch()
            except OSError as error:
                raise WorkerLost(None) from error

    def _run(self, job: Callable[[], _Result], seconds: float | None) -> _Result:
        process, timed_out = cast("subprocess.Popen[bytes]", self._process), Event()

        def kill() -> None:
            timed_out.set()
            process.kill()

        try:
            with _timeout(seconds, kill):
                _send(job, cast(IO[bytes], process.stdin))
                reply: _Result = pickle.load(cast(IO[bytes], process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            status = self.stop()
            if self._closed:
                raise PoolClosed from error
            raise (WorkerTimeout if timed_out.is_set() else WorkerLost)(status) from error
        if timed_out.is_set():  # the time ran out as the reply came in
            raise WorkerTimeout(self.stop())
        if isinstance(reply, SangarError):
            raise reply
        return reply


class Pool:
    """Workers, and a thread to wait for each."""

    def __init__(self, size: int, prepare: Callable[[], None]) -> None:
        self.size = size
        self._workers = [Worker(prepare) for _ in range(size)]
        # Last in, first out: one job at a time starts only one process.
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size, "workers")

    def submit(self, task: Callable[[Worker], _Result]) -> Future[_Result]:
        """Run `task` in a thread of this process, with a worker to itself."""

        def run() -> _Result:
            worker = self._idle.get()
            try:
                return task(worker)
            finally:
                self._idle.put(worker)

        return self._threads.submit(run)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.stop()


@contextmanager
def _timeout(seconds: float | None, on_timeout: Callable[[], None]) -> Iterator[None]:
    if seconds is None:
        yield
        return
    timer = Timer(seconds, on_timeout)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


def _launch() -> "subprocess.Popen[bytes]":
    # A process group of its own keeps Ctrl-C from it: the parent handles that.
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def serve() -> None:
    """A worker's main loop: runs each job from stdin, and replies on stdout."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A bot may print, or even read, without disturbing the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    jobs: SimpleQueue[Callable[[], Any]] = SimpleQueue()
    Thread(target=_read_jobs, args=(requests, jobs), daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            try:
                _send(jobs.get()(), replies)
            except SangarError as error:
                _send(error, replies)
    os._exit(0)


def _read_jobs(requests: IO[bytes], jobs: SimpleQueue[Callable[[], Any]]) -> None:
    """Queues jobs, and ends the process when the parent does, even in the middle of a job."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    except (EOFError, pickle.UnpicklingError):
        os._exit(0)
    except Exception:  # a job that cannot be imported, whose caller would wait for ever
        traceback.print_exc()
        os._exit(1)


def _send(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()
