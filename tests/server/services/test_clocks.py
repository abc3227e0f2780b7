"""The players' clocks. The tests move the server's uptime on, and never wait for it."""

from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from sangar.server.app import create_app
from sangar.server.bodies import DAY
from sangar.server.hosting import Hosting
from sangar.server.store import clocks
from tests.server.club import ADDRESS, Club
from tests.server.skirmish import skirmish


@pytest.fixture(autouse=True)
def time(monkeypatch):
    time = SimpleNamespace(now=1000.0, monotonic=lambda: time.now)
    monkeypatch.setattr(clocks, "time", time)
    return time


def left(browser):
    seats = browser.view["company"]["seats"].items()
    return {id: seat["clock"] and round(seat["clock"]["seconds"]) for id, seat in seats}


def end_sequence(browser):
    while browser.view["decision"]:
        browser.give("next")


def result(browser):
    return browser.until(lambda view: view["summary"]["result"])["summary"]["result"]


def test_a_bank_runs_for_the_seat_to_act_and_gains_when_play_passes(club, time):
    north, south = club.table(skirmish(), clock={"seconds": 100, "increment": 5}).values()
    time.now += 30
    north.give("move a by 0,1")
    north.change("/undo")
    assert left(south) == {"north": 70, "south": 100}
    end_sequence(north)
    time.now += 10
    assert left(north) == {"north": 75, "south": 90}


def test_days_start_again_when_play_passes(club, time):
    north, _ = club.table(skirmish(), clock={"days": 2}).values()
    time.now += DAY
    north.give("move a by 0,1")
    assert left(north)["north"] == DAY
    assert "Time left" in north.page("/").text
    end_sequence(north)
    assert left(north)["north"] == 2 * DAY


def test_a_seat_that_runs_out_loses_with_no_request_and_is_reminded_first(club, time):
    north, south = club.table(skirmish(), clock={"days": 4}).values()
    time.now += 3 * DAY + 1
    north.until(lambda view: view["company"]["lines"])
    assert (north.chat(), south.chat()) == (["North is running short of time."], [])
    time.now += DAY
    assert result(south) == "south"
    assert south.view["entries"][-1]["events"][0]["code"] == "clock.event.out-of-time"
    assert club.store.listings.next_alarm() is None


def test_an_order_or_a_hand_over_after_the_end_comes_too_late(club, time):
    for late in (
        lambda n: n.give("next"),
        lambda n: n.post("/deputy", side="north", bot="recruit"),
    ):
        north, south = club.table(skirmish(), clock={"seconds": 10}).values()
        time.now += 10
        assert late(north).is_error
        assert result(south) == "south"


def test_the_computer_takes_over_if_so_chosen_and_the_player_can_come_back(club, time):
    north, south = club.table(skirmish(), clock={"seconds": 10, "then": "computer"}).values()
    time.now += 11
    view = south.until(lambda view: view["decision"])
    assert view["company"]["seats"]["north"]["bot"] == "regular"
    north.post("/deputy", side="north", bot=None)
    assert left(north)["north"] == clocks.RETURN_SECONDS


def test_time_while_the_server_is_down_is_not_charged(store, time):
    def serving():
        return TestClient(create_app(store, Hosting(False, ADDRESS, True)), base_url=ADDRESS)

    with serving() as client:
        north, _ = Club(client).table(skirmish(), clock={"seconds": 100}).values()
        time.now += 40
    time.now += DAY
    with serving() as north.client:
        assert left(north)["north"] == 60
        time.now += 61
        assert result(north) == "south"


def test_the_umpire_pauses_the_clocks_at_any_revision(club, time):
    north, _, umpire = club.table(skirmish(), clock={"seconds": 100}, umpire=True).values()
    time.now += 10
    assert north.change("/umpire", act="pause").status_code == 403
    north.give("move a by 0,1")
    assert umpire.post("/umpire", act="pause", revision=0).is_success
    time.now += 1000
    assert (left(north)["north"], north.view["company"]["paused"]) == (90, True)
    assert north.view["entries"][-1]["events"][0]["text"] == "The umpire stops the clocks."
    umpire.change("/umpire", act="resume")
    time.now += 5
    assert left(north)["north"] == 85


def test_each_commander_has_a_clock_that_stops_when_they_are_done(club, time):
    terms = {"teams": {"north": 2}, "clock": {"seconds": 100, "increment": 7}}
    first, second, south = club.table(skirmish(), **terms).values()
    time.now += 10
    first.give("next")
    first.change("/resume")
    first.give("next")
    time.now += 20
    assert left(south) == {"north": 90, "north:2": 70, "south": 100}
    while not south.view["decision"]:
        for commander in (first, second):
            end_sequence(commander)
    assert left(south) == {"north": 97, "north:2": 77, "south": 100}


def test_over_http_a_clock_starts_with_the_last_seat_and_running_out_loses(club, time):
    asked = {"scenario": "girba", "invite": ["axis"], "clock": {"seconds": 5}}
    made = club.client.post("/api/games", json=asked).json()
    path, bearer = f"/api/games/{made['id']}", "Bearer {}".format
    time.now += 100
    club.client.post(
        f"{path}/seats", headers={"Authorization": bearer(made["invitations"]["axis"])}
    )
    status = club.client.get(path, headers={"Authorization": bearer(made["spectator"])}).json()
    side = status["summary"]["to_act"]
    assert status["clocks"][side] == {"seconds": 5, "running": True}
    time.now += 5
    assert result(club.browser(made["spectator"])) not in (side, "draw")


@pytest.mark.parametrize(
    "clock",
    [{}, {"seconds": 0}, {"seconds": 5, "days": 1}, {"days": 1, "increment": 5}, {"minutes": 5}],
)
def test_terms_that_make_no_sense_are_refused(club, clock):
    reply = club.client.post("/api/games", json={"scenario": "girba", "clock": clock})
    assert reply.status_code == 422
    assert "clock" in reply.json()["message"]
