"""The server's benchmarks, made small. They stop at a broken promise; no time is judged here."""

import re
import sys

import pytest

from benchmarks import crashes, fairness, fog_cost, load, long_game


def test_two_kills_under_load_lose_nothing(capsys):
    crashes.main(["raid", "girba", "--rounds", "2", "--clients", "4"])
    said = capsys.readouterr().out
    assert "2 kills" in said
    assert "in 2 games of teams" in said
    assert int(re.search(r"(\d+) acknowledged orders", said)[1]) > 0


def test_every_order_of_a_load_is_answered_and_seen_by_both_seats(capsys):
    bot = ["--bot", "recruit", "--bot-scenario", "girba"]
    load.main(["raid", "girba", "--games", "4", "--rate", "20", "--seconds", "0.5", *bot])
    said = capsys.readouterr().out
    assert said.count(": 10 orders in") == 2
    alone, beside_a_bot = map(int, re.findall(r"(\d+) MB", said))
    assert 10 < alone < beside_a_bot


@pytest.mark.skipif(sys.platform != "linux", reason="only it answers at 127.0.0.2")
def test_every_order_is_answered_while_another_address_loads_the_server_in_every_way(capsys):
    small = ["--seconds", "0.5", "--games", "2", "--scale", "0.01", "--long-game", "girba"]
    fairness.main(["together", *small])
    row = capsys.readouterr().out.splitlines()[-1]
    quiet, median, most, worst = map(float, row.split()[1:5])
    assert quiet > 0
    assert 0 < median <= most <= worst
    assert "served: " in row


def test_a_percentile_is_one_of_the_values():
    assert [load.percentile([*range(100, 0, -1)], p) for p in (1, 95, 100)] == [1, 95, 100]
    assert load.percentile([1, 2, 3], 50) == 2


def test_a_whole_game_is_played_exported_imported_and_verified(capsys):
    long_game.main(["raid", "--step", "20"])
    said = capsys.readouterr().out
    assert 0 < float(re.search(r"on disk: (\S+) MB", said)[1]) < 5
    assert said.count("ratio") == 2


def test_orders_are_timed_with_fog_of_war_and_without(capsys):
    fog_cost.main(["--seeds", "1", "--bot", "recruit", "--orders", "11"])
    served = [row for row in capsys.readouterr().out.splitlines() if ", server: " in row]
    assert [row.split("; ")[1] for row in served] == ["10 and 10 orders"] * 2
