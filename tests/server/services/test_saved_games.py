"""An imported game is the game that was exported, or is refused."""

import json

import pytest

from sangar.files.document import LARGEST_JSON
from sangar.server.services.open_games import GameCache
from tests.saves.facts import FOLDER


def imported(club, save):
    browser = club.browser()
    reply = browser.send("POST", "/ui/imports?name=x.json", content=json.dumps(save))
    browser.id = reply.json().get("id")
    return browser, reply


@pytest.mark.parametrize("finished", [True, False])
def test_it_keeps_its_name_and_its_players(club, finished):
    ana, bea = club.friends(name="Los jueves")
    if finished:
        bea.change("/concede")
    other, _ = imported(club, ana.get("/export").json())
    assert other.view["name"] == "Los jueves"
    players = {side: seat.player for side, seat in club.store.seats.of(other.id).items()}
    assert players == {"british": "Ana", "german": "Bea"}


def test_a_name_is_held_to_what_could_be_typed(club):
    save = club.friends()[0].get("/export").json()
    assert imported(club, save | {"name": "x" * 500})[0].view["name"] == "x" * 80
    reply = imported(club, save | {"players": {"british": "x" * 500}})[1]
    assert (reply.status_code, "players.british" in reply.json()["message"]) == (422, True)


@pytest.mark.parametrize("disguise", [{}, {"rules_revision": 99}, {"pledge": None}])
def test_a_changed_die_is_refused_by_its_number(club, disguise):
    ana, bea = club.friends()
    bea.change("/concede")
    save, games = ana.get("/export").json() | disguise, club.store.games.count()
    dice, faces = save["log"][0]["dice"], save["log"][0]["events"]
    roll = next(roll for event in faces for roll in event["rolls"])
    dice[0] = roll["faces"][0] = dice[0] % 6 + 1
    reply = imported(club, save)[1]
    assert (reply.status_code, club.store.games.count()) == (422, games)
    assert "Die 0 is recorded as" in reply.json()["message"]


@pytest.mark.parametrize("name", ["export-finished", "export-unfinished", "battle", "desert"])
def test_the_first_release_s_files_are_imported(club, name):
    save = json.loads((FOLDER / f"{name}.json").read_bytes())
    assert imported(club, save)[1].status_code == 201


def test_a_stored_game_keeps_the_revision_of_its_rules(club):
    browser, _ = imported(club, json.loads((FOLDER / "arrivals.json").read_bytes()))
    club.client.app.state.services.games.cache = GameCache()
    while (view := browser.view)["summary"]["to_act"]:
        assert browser.give("pass").status_code == 200
    export = browser.get("/export").json()
    assert "mines" not in json.dumps([entry["events"] for entry in view["entries"]])
    assert (export["rules_revision"], imported(club, export)[1].status_code) == (1, 201)


def test_the_owner_imports_a_game_of_any_length(client):
    content = (FOLDER / "export-finished.json").read_bytes() + b" " * LARGEST_JSON
    assert client.post("/ui/imports?name=x.json", content=content).status_code == 201
