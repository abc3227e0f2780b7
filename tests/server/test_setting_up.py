from pathlib import Path

import pytest

import sangar

ARMIES = "/ui/armies/over-the-top"
VETERANS = {"type": "veterans", "leader": True, "teams": ["sniper"], "name": "=1+1"}


def start(client, **choices):
    reply = client.post("/ui/games", json={"scenario": "crater-field"} | choices)
    assert reply.status_code == 201, reply.text
    return client.app.state.parts.games.open(reply.json()["id"]).match


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("scenario", [s.id for s in sangar.scenarios()] + ["table-12"])
def test_every_scenario_can_be_started_and_its_pages_are_worded(client, scenario, language):
    client.headers["Accept-Language"] = language
    game = client.post("/ui/games", json={"scenario": scenario}).json()["id"]
    for path in ("/", f"/new/{scenario}", f"/games/{game}"):
        page = client.get(path)
        assert page.status_code == 200
        assert f'<html lang="{language}">' in page.text
        assert "site." not in page.text


def test_the_players_army_is_used_and_the_computer_buys_its_own(client):
    summary = start(client, points=750, armies={"british": [VETERANS]}).summary()
    assert summary["points"]["british"] == 120
    assert 720 <= summary["points"]["german"] <= 750


def test_switches_set_the_rules(client):
    switches = {"objectives": False, "army_breaks": False, "cover_removes": True}
    scenario = start(client, switches=switches).game.scenario
    assert scenario.objectives == ()
    assert (scenario.rules.army_breaks, scenario.rules.cover_removes) == (False, "shots")


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"points": 100, "armies": {"british": [VETERANS]}}, "120"),
        ({"armies": {"british": [{"type": "support", "leader": True}]}}, "may not have a leader"),
        ({"armies": {"british": []}}, "no units"),
        ({"points": 0}, "points"),
        ({"bots": {"french": "recruit"}}, "no side “french”"),
        ({"bots": {"german": "os:system"}}, "no opponent"),
    ],
)
def test_a_game_that_cannot_be_played_is_not_made(client, store, choices, cause):
    reply = client.post("/ui/games", json={"scenario": "crater-field"} | choices)
    assert (reply.status_code, store.listings()) == (422, [])
    assert cause in reply.json()["message"]


def test_a_request_cannot_name_a_file(client):
    path = next((Path(sangar.__file__).parent / "over_the_top" / "scenarios").glob("*.toml"))
    assert client.post("/ui/games", json={"scenario": str(path)}).status_code == 404
    assert client.get("/rules/over-the-top/diagrams/..%2Fen.md").status_code == 404


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_exported_army_imports_the_same(client, kind):
    file = client.post(f"{ARMIES}/export.{kind}", json={"units": [VETERANS]}).content
    assert client.post(f"{ARMIES}/import?name=a.{kind}", content=file).json()["units"] == [VETERANS]


def test_a_wrong_list_is_refused_with_its_row(client):
    file = "Unidad;Líder;Armas\nInfantería;Sí;\nApoyo;Sí;\n".encode("cp1252")
    reply = client.post(f"{ARMIES}/import?name=mía.csv", content=file)
    assert reply.json()["message"].startswith("mía.csv, row 3")


def test_filling_keeps_what_was_bought(client):
    units = client.post(f"{ARMIES}/fill", json={"points": 500, "units": [VETERANS]}).json()["units"]
    assert units[0] == VETERANS
    assert start(client, armies={"british": units}).summary()["points"]["british"] >= 480


def test_the_chosen_language_beats_the_browsers(client):
    client.cookies["sangar-language"] = "es"
    assert "Leer las reglas" in client.get("/", headers={"Accept-Language": "en-GB"}).text
