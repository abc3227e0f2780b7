"""Caps on memory and processor time, which only Linux enforces in full."""

import math
import os
import resource
import signal
from contextlib import contextmanager

import psutil

MEMORY = 1 << 30
SECONDS = 20


class OutOfTime(BaseException):
    """No `except Exception` in the product can pass it off as a refusal."""


def cap_memory():
    """For this process and those that it starts."""
    os.environ["MALLOC_ARENA_MAX"] = "2"  # or each of a server's threads reserves 64 MB
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def allow(pid, seconds):
    """The system ends the process if it uses so much more."""
    used = sum(psutil.Process(pid).cpu_times()[:2])
    _, hard = resource.prlimit(pid, resource.RLIMIT_CPU)
    resource.prlimit(pid, resource.RLIMIT_CPU, (math.ceil(used + seconds), hard))


@contextmanager
def time_capped(seconds=SECONDS):
    def stop(*_):
        raise OutOfTime(f"over {seconds} s")

    allow(os.getpid(), 3 * seconds)  # for a loop in C, which no handler can interrupt
    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
