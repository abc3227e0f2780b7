"""Against a real scheduler and real workers, all on loopback."""

import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from distributed import LocalCluster

from sangar import SangarError
from sangar.catalog import find_scenario
from sangar.simulation import Batch, cluster, results
from tests.simulation.skirmishes import AFRIKA_KORPS, OVER_THE_TOP, batch_of, played_here, wait_for

# With no nanny, so that a killed worker stays dead.
WORKER = """
import asyncio, sys
from distributed import Worker

async def work():
    here = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    async with Worker(sys.argv[1], nthreads=2, **here) as worker:
        await worker.finished()

asyncio.run(work())
"""


@pytest.fixture
def scheduler():
    quiet = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=quiet
    ) as running:
        yield running


@contextmanager
def worker(scheduler, folder):
    command = [sys.executable, "-c", WORKER, scheduler.scheduler_address]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_cluster_that_loses_a_worker_gives_the_same_games(scheduler, misfits, monkeypatch):
    file = misfits / "desert.toml"
    file.write_text(AFRIKA_KORPS)
    batch = Batch.of(find_scenario(file), games=30, bots=("unlucky", "random"))
    file.unlink()
    expected, submit = played_here(batch), cluster.Cluster.submit

    def submit_and_kill_a_worker(workers, number, task):
        if number == 15:
            (misfits / "fuse").touch()
        submit(workers, number, task)

    monkeypatch.setattr(cluster.Cluster, "submit", submit_and_kill_a_worker)
    with ExitStack() as stack:
        workers = [stack.enter_context(worker(scheduler, misfits)) for _ in range(2)]
        scheduler.wait_for_workers(2, timeout=120)
        found = list(results(batch, scheduler=scheduler.scheduler_address))
        wait_for(lambda: [process.poll() for process in workers].count(None) == 1)
    assert found == expected


def test_a_cluster_with_no_worker_is_given_up(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 0)
    with pytest.raises(SangarError, match="has had no worker"):
        list(results(batch_of(OVER_THE_TOP), scheduler=scheduler.scheduler_address))


def test_a_scheduler_that_goes_away_is_an_error(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 3)
    submit = cluster.Cluster.submit

    def submit_and_close(*arguments):
        submit(*arguments)
        scheduler.close()

    monkeypatch.setattr(cluster.Cluster, "submit", submit_and_close)
    with pytest.raises(SangarError, match="could not go on"):
        list(results(batch_of(OVER_THE_TOP), scheduler=scheduler.scheduler_address))


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}"])
def test_a_dead_address_is_named(form, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = form.format(ours.getsockname()[1])
        with pytest.raises(SangarError, match=f"No Dask scheduler answers at “{address}”"):
            list(results(batch_of(OVER_THE_TOP), scheduler=address))


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, cluster.__name__)
    with pytest.raises(SangarError, match=r"sangar\[cluster\]"):
        list(results(batch_of(OVER_THE_TOP), scheduler="unused"))


def test_the_manual_binds_every_port_of_dask_to_loopback():
    manual = (Path(__file__).parents[2] / "docs/simulation.md").read_text("utf-8")
    commands = [line.split() for line in manual.splitlines() if line.startswith("dask ")]
    assert [words[1] for words in commands] == ["scheduler", "worker"]
    for words in commands:
        for option in ("--host", "--dashboard-address"):
            assert words[words.index(option) + 1].split(":")[0] == "127.0.0.1"
