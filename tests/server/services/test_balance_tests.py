import os
import sys
import time
from pathlib import Path

import pytest

from sangar.server.services import balance_tests
from tests.server.club import client_at
from tests.server.editing import ROUTES, with_forces


def begin(draft):
    return draft.client.post(f"{ROUTES}/balance-tests", json={"data": draft.data})


def awaited(client, reply, done=lambda progress: progress["over"]):
    route = f"{ROUTES}/balance-tests/{reply.json()['id']}"
    while not done(progress := client.get(route).json()):
        time.sleep(0.05)
    return route, progress


@pytest.fixture
def duel(ak_draft):
    with_forces(ak_draft).use("set", ("turns",), 1)
    ak_draft.use("add", ("objectives",), {"hex": "0101", "held_by": "axis"})
    return ak_draft


def test_a_balance_test_ends_in_a_report(client, duel, monkeypatch):
    monkeypatch.setattr(balance_tests, "GAMES", 3)
    route, progress = awaited(client, begin(duel))
    assert [(side["name"], side["wins"]) for side in progress["sides"]] == [
        ("Axis", 3),
        ("Commonwealth", 0),
    ]
    assert 'class="verdict"' in client.get(f"{route}/report").text


def test_a_double_click_begins_one_balance_test_and_a_changed_draft_replaces_it(
    client, duel, monkeypatch
):
    monkeypatch.setattr(balance_tests, "GAMES", 100_000)
    first = begin(duel)
    assert begin(duel).json() == first.json()
    route, _ = awaited(client, first, lambda progress: progress["played"])
    if sys.platform == "linux":
        children = " ".join(path.read_text() for path in Path("/proc/self/task").glob("*/children"))
        priorities = {os.getpriority(os.PRIO_PROCESS, int(id)) for id in children.split()}
        assert 19 in priorities
    duel.use("set", ("turns",), 2)
    second = begin(duel)
    assert client.get(route).json()["over"]
    assert 'class="warning"' in client.get(f"{route}/report").text
    assert not awaited(client, second, lambda progress: progress["played"])[1]["over"]


@pytest.mark.parametrize("limit", ["LONGEST_SECONDS", "ABANDONED_SECONDS"])
def test_a_balance_test_stops_by_itself(client, duel, monkeypatch, limit):
    monkeypatch.setattr(balance_tests, limit, -1)
    route, progress = awaited(client, begin(duel))
    assert progress["played"] == 0
    assert client.get(f"{route}/report").status_code == 200


def test_a_draft_with_faults_is_not_tested(ak_draft):
    assert begin(ak_draft).status_code == 422


def test_one_address_s_tests_never_refuse_another_s(club, duel, monkeypatch):
    monkeypatch.setattr(balance_tests, "GAMES", 100_000)
    monkeypatch.setattr(balance_tests, "MOST_AT_ONCE", 1)

    def begin_from(address):
        visitor = client_at(club.client, address)
        return visitor.post(f"{ROUTES}/balance-tests", json={"data": duel.data})

    first = begin_from("127.0.0.2").json()["id"]
    assert begin_from("127.0.0.2").status_code == 429
    assert [begin_from(f"127.0.0.{n}").status_code for n in (3, 4, 5)] == [201] * 3
    club.client.post(f"{ROUTES}/balance-tests/{first}/stop")
    assert begin_from("127.0.0.2").status_code == 201


@pytest.mark.parametrize("keys", [("rules", "fog_of_war"), ("fog_of_war_advised",)])
def test_a_draft_that_has_or_advises_fog_of_war_is_tested_under_it(client, duel, monkeypatch, keys):
    monkeypatch.setattr(balance_tests, "GAMES", 2)
    duel.use("set", keys, True)
    reply = begin(duel)
    route, progress = awaited(client, reply)
    assert [side["wins"] for side in progress["sides"]] == [2, 0]
    tests = client.app.state.services.balance_tests
    assert tests.find(reply.json()["id"]).totals.first.game.fog
    assert 'class="verdict"' in client.get(f"{route}/report").text
