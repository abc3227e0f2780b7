import os
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

import sangar
from sangar.workers import Pool, PoolClosed, WorkerLost, WorkerTimeout


@pytest.fixture
def pool():
    with closing(Pool(2, os.getcwd)) as pool:
        yield pool


def call(pool, job, seconds=None):
    return pool.submit(lambda worker: worker.call(job, seconds)).result()


def test_jobs_in_turn_share_one_process_which_a_user_s_error_does_not_cost(pool):
    first = call(pool, os.getpid)
    with pytest.raises(sangar.SangarError, match="napoleon"):
        call(pool, partial(sangar.bot, "napoleon"))
    assert call(pool, os.getpid) == first != os.getpid()


def test_a_process_that_dies_or_overruns_is_replaced(pool):
    with pytest.raises(WorkerLost) as lost:
        call(pool, partial(os._exit, 7), 60)
    assert (type(lost.value), lost.value.status) == (WorkerLost, 7)
    slow = call(pool, os.getpid)
    with pytest.raises(WorkerTimeout):
        call(pool, partial(time.sleep, 60), 0.05)
    assert not psutil.pid_exists(slow)


def test_closing_abandons_the_job_under_way(pool):
    process = call(pool, os.getpid)
    job = pool.submit(lambda worker: worker.call(partial(time.sleep, 60)))
    while not job.running():
        time.sleep(0.01)
    pool.close()
    assert isinstance(job.exception(), PoolClosed)
    assert not psutil.pid_exists(process)
