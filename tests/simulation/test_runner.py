from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import psutil
import pytest

from sangar import SangarError
from sangar.i18n import Wording
from sangar.simulation import as_json, results
from sangar.simulation.single_game import play
from sangar.simulation.text_report import TextReport
from tests.simulation.skirmishes import (
    AFRIKA_KORPS,
    OVER_THE_TOP,
    batch_of,
    played_here,
    totals_of,
    wait_for,
)


def test_any_number_of_workers_plays_the_same_games_in_the_same_order():
    batch = batch_of(AFRIKA_KORPS, games=5, bots=("regular", "random"), variants=["turns=1"])
    expected = played_here(batch)
    assert len({result.outcome.orders for result in expected}) > 3
    assert list(results(batch, jobs=3)) == expected


def test_a_game_is_played_again_when_its_worker_is_killed(misfits):
    batch = batch_of(OVER_THE_TOP, bots=("unlucky", "random"))
    expected = played_here(batch)
    (misfits / "fuse").touch()
    assert list(results(batch, jobs=1)) == expected
    assert not (misfits / "fuse").exists()


def test_a_game_that_kills_every_worker_is_an_error(misfits):
    with pytest.raises(SangarError, match="seed 0 died 3 times, the last with status 7"):
        list(results(batch_of(OVER_THE_TOP, bots=("doomed", "random")), jobs=1))


def test_a_bot_s_failures_are_counted_and_the_first_is_shown(misfits, capfd):
    batch = batch_of(OVER_THE_TOP, games=2, bots=("random", "clumsy"))
    totals = totals_of(batch, results(batch, jobs=1))
    found = as_json(totals)
    orders = sum(found["order_kinds"]["german"].values())
    assert found["failures"] == {"british": 0, "german": orders}
    (warning,) = TextReport(totals, Wording("en")).warnings()
    assert f"failed {orders} times" in warning
    assert warning.endswith("0 and 1.")
    out, err = capfd.readouterr()
    assert (out, err.count("ValueError: dropped it")) == ("", 1)


def test_another_thread_can_stop_a_game_that_is_under_way(misfits):
    batch, stop = batch_of(OVER_THE_TOP, games=100, bots=("sleepy", "random")), Event()
    with ThreadPoolExecutor() as threads:
        found = threads.submit(list, results(batch, jobs=1, stop=stop))
        wait_for((misfits / "asleep").exists)
        stop.set()
        assert 0 < len(found.result()) < 100
    assert not psutil.pid_exists(int((misfits / "asleep").read_text()))


def test_a_game_that_does_not_end_is_given_up_and_reported():
    totals = totals_of(replace(batch_of(AFRIKA_KORPS, games=2), most_orders=5))
    found = as_json(totals)
    assert (found["games"], found["unfinished"], found["draws"], found["orders"]) == (2, 2, 0, 10)
    assert found["means"]["points"]["axis"]["value"] == 0.5
    (warning,) = TextReport(totals, Wording("en")).warnings()
    assert "2 games were given up after 5 orders" in warning


def test_a_worker_of_another_release_refuses_to_play():
    task = next(batch_of(OVER_THE_TOP).tasks())
    with pytest.raises(SangarError, match=r"this is Sangar 0\.0"):
        play(task._replace(release="0.0"))


def test_two_seeds_share_no_game():
    assert not set(batch_of(OVER_THE_TOP, seed=1).seeds) & set(batch_of(OVER_THE_TOP, seed=2).seeds)
