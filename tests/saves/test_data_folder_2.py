"""A hosted server's data folder, as the second release left it. Each test works on a copy."""

import json
import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from sangar import catalog
from sangar.files.document import Document
from sangar.files.verification import verify
from sangar.server.app import create_app
from sangar.server.hosting import Hosting
from sangar.server.store import Store, clocks
from sangar.server.store.teams import UMPIRE, side_of
from tests.saves.facts import CLUB, FOLDER_2, differences, facts_of_club_game
from tests.server.club import ADDRESS, Club
from tests.server.editing import ROUTES
from tests.server.services.test_campaigns import Player

GAMES = CLUB["games"]


@pytest.fixture
def store(tmp_path):
    with closing(Store(shutil.copytree(FOLDER_2 / "data", tmp_path / "data"))) as store:
        yield store


@pytest.fixture
def time(monkeypatch):
    """The clocks stand still until a test moves it on."""
    time = SimpleNamespace(now=0.0, monotonic=lambda: time.now)
    monkeypatch.setattr(clocks, "time", time)
    return time


@pytest.fixture
def club(store, time):
    with TestClient(create_app(store, Hosting(False, ADDRESS, True)), base_url=ADDRESS) as client:
        yield Club(client)


def back_at(club, game):
    """By seat, the browsers that still have their cookies."""
    browsers = {seat: club.browser() for seat in GAMES[game]["browsers"]}
    for seat, browser in browsers.items():
        browser.headers["Cookie"], browser.id = GAMES[game]["browsers"][seat], GAMES[game]["id"]
    return browsers


def test_every_game_opens_whole(store):
    found = {name: facts_of_club_game(store, game["id"]) for name, game in GAMES.items()}
    assert differences({name: game["facts"] for name, game in GAMES.items()}, found) == []
    assert (store.games.count(), store.uptime.now()) == (len(GAMES), CLUB["uptime"])


def test_under_fog_each_seat_is_shown_what_it_knew_and_the_umpire_all(club):
    match, seats = GAMES["teams"]["facts"]["match"], back_at(club, "teams")
    for seat, browser in seats.items():
        known = match if seat == UMPIRE else match["seen"][side_of(seat)]
        assert differences(known["summary"], browser.view["summary"]) == []
        assert browser.page().status_code == 200
    assert "axis-1" in seats["axis"].view["summary"]["pieces"]
    assert "axis-1" not in seats["commonwealth"].view["summary"]["pieces"]
    assert seats["commonwealth:2"].chat()[-2:] == ["Left flank", "Good luck"]
    assert "Left flank" not in seats["axis"].chat()


def test_a_team_plays_on_and_its_umpired_game_verifies(club):
    seats, facts = back_at(club, "teams"), GAMES["teams"]["facts"]
    [due] = facts["teams"]["progress"]["due"]
    assert seats[due].give("pass").status_code == 200
    assert seats[UMPIRE].change("/umpire", act="declare draw").status_code == 200
    save = Document("save", seats["axis"].get("/export").json())
    assert verify(save, catalog.read_scenario, facts["pledge"]["seal"]).umpired


def test_a_clock_goes_on_from_where_it_stood_and_runs_out(club, time):
    axis, stored = back_at(club, "teams")["axis"], GAMES["teams"]["facts"]["clocks"]
    [due] = stored["deciding"]
    left = stored["left"][due] - (CLUB["uptime"] - stored["since"])
    seats = back_at(club, "teams")[due].view["company"]["seats"]
    assert seats[due]["clock"]["seconds"] == left > 0
    time.now += left
    assert axis.until(lambda view: view["summary"]["result"])["summary"]["result"] == "axis"


def test_a_paused_game_still_waits_for_the_commander_who_is_not_done(club):
    seats = back_at(club, "paused")
    assert seats["british"].view["company"]["paused"]
    assert [seat for seat in seats if seats[seat].view["decision"]] == ["british:2"]
    assert seats["british:2"].give("next").json()["summary"]["phase"] != "movement"


def test_a_request_for_an_edit_can_still_be_granted(club):
    british = back_at(club, "asked")["british"]
    assert british.change("/take-back/answer", agreed=True).status_code == 204
    assert british.view["entries"][-1]["events"][0]["code"] == "umpire.event.score"


def test_a_challenge_s_invitation_can_still_be_claimed(club):
    guest = club.browser(GAMES["challenge"]["invitations"]["british"])
    assert guest.post("/seat").status_code == 201
    assert guest.view["summary"]["phase"] == "deployment"


def test_the_campaign_goes_on_from_its_second_battle(club):
    british = Player(back_at(club, "campaign")["british"], CLUB["campaign"]["id"])
    course = json.loads(club.store.campaigns.course(british.campaign))
    assert differences(CLUB["campaign"]["course"], course) == []
    assert (british.status["stage"], british.status["number"]) == ("fighting", 1)
    british.concede()
    assert "The lane is shut" in british.page.text


def test_a_visitor_still_has_her_draft_and_her_campaign_file(club):
    ana = back_at(club, "campaign")["british"]
    assert ana.get(f"{ROUTES}/drafts/1").json()["work"]["version"]["data"] == CLUB["draft"]
    [file] = FOLDER_2.glob("data/visitors/*/campaigns/*.toml")
    assert "The farm" in ana.page(f"/campaigns/new/own-{file.stem}").text
