"""Fog of war on the pages before a game: it is offered, and they give no secret away."""

import json
import re

import pytest
import tomlkit

import sangar
from sangar import catalog
from tests.conformance import twins

ADVISED = {"halfaya", "mechili", "medauuar", "point-175"}
ADVISED |= {"bleid", "raid", "shattered-wood", "manchester-hill"}
BUILT_FOR_FOG = {"sidi-omar", "bir-el-gubi", "capuzzo"}
FOG = {"fog_of_war": True}


def save_scenario(store, data):
    """As the operator's, which every visitor is offered."""
    folder = store.folder / "scenarios"
    folder.mkdir(exist_ok=True)
    without_nulls = json.loads(
        json.dumps(data), object_hook=lambda d: {k: v for k, v in d.items() if v is not None}
    )
    (folder / "twin.toml").write_text(tomlkit.dumps(without_nulls), "utf-8")
    return "club-twin"


def waiting_pages(club, scenario, side, **choices):
    """All that the host and the friend are sent before the friend sits down, less random ids."""
    host, invitation = club.invite(scenario, side, switches=FOG, **choices)
    replies = [
        reply
        for browser in (host, club.browser(invitation))
        for reply in (browser.page(), browser.get("/ground.svg"))
    ]
    assert [reply.status_code for reply in replies] == [200] * 4
    return [re.sub(f"{host.id}|[0-9a-f]{{64}}", "", reply.text) for reply in replies]


@pytest.mark.parametrize("scenario", [s.id for s in sangar.scenarios()] + ["table-12"])
def test_the_page_offers_fog_and_ticks_it_where_advised_but_programs_must_ask(client, scenario):
    [box] = re.findall('data-switch="fog_of_war"(.*?)>', client.get(f"/new/{scenario}").text)
    assert ("checked" in box) == (scenario in ADVISED | BUILT_FOR_FOG)
    assert (catalog.start(scenario, seed=1).game.fog is not None) == (scenario in BUILT_FOR_FOG)
    public = client.get(f"/ui/scenarios/{scenario}/picture.svg?show=public")
    assert public.text.startswith("<svg")


@pytest.mark.parametrize("scenario", ["halfaya", "raid"])
def test_the_box_decides_whatever_the_scenario_advises(club, scenario):
    for switches in ({}, {"fog_of_war": False}, FOG):
        id = club.browser().post("/ui/games", scenario=scenario, switches=switches).json()["id"]
        stored = catalog.game_from_text(club.store.games.scenario(id))
        assert (stored.fog is not None) == (switches == FOG)


@pytest.mark.parametrize("make", [twins.afrika_korps, twins.over_the_top])
def test_scenarios_that_differ_in_a_secret_look_the_same_until_play_begins(club, make):
    pair, browser, seen, whole = make(1), club.browser(), [], []
    for match in (pair.plain, pair.secret):
        data = match.game.document
        if match is pair.secret and "units" in data:  # a changed type, which only the secret has
            stronger = {"nation": "italian", "type": "47mm", "anti_tank": 9}
            data = data | {
                "units": [row | stronger if row["type"] == "47mm" else row for row in data["units"]]
            }
        id = save_scenario(club.store, data | ({"points": 900} if "points" in data else {}))
        picture = f"/ui/scenarios/{id}/picture.svg"
        pages = [browser.page(path) for path in (f"/new/{id}", picture, f"{picture}?show=public")]
        assert [page.status_code for page in pages] == [200] * 3
        seen.append([*(page.text for page in pages), *waiting_pages(club, id, pair.viewer)])
        whole.append(browser.page(f"{picture}?show=all").text)
    assert seen[0] == seen[1]
    assert whole[0] != whole[1]


def test_a_friend_learns_nothing_of_the_hosts_army(club):
    armies = [[{"type": "veterans", "name": "Pals"}], [{"type": "light"}, {"type": "infantry"}]]
    one, other = (
        waiting_pages(club, "no-mans-land", "german", armies={"british": army}) for army in armies
    )
    assert one == other


def test_the_home_page_shows_no_pieces_of_a_battle_played_under_fog(client):
    def shown(scenario):
        picture = f"/ui/scenarios/{scenario}/picture.svg"
        default = client.get(picture).text
        return [s for s in ("ground", "all") if client.get(f"{picture}?show={s}").text == default]

    assert (shown("halfaya"), shown("girba")) == (["ground"], ["all"])


def test_built_in_mines_are_known_to_the_side_that_laid_them():
    defenders = {
        "bardia": "axis",
        "beda-fomm": "commonwealth",
        "halfaya": "axis",
        "medauuar": "commonwealth",
        "mersa-brega": "commonwealth",
        "nibeiwa": "axis",
    }
    matches = {s.id: catalog.start(s.id, seed=1, rules=FOG) for s in sangar.scenarios()}
    mined = {id: match for id, match in matches.items() if match.summary().get("minefields")}
    assert mined.keys() == defenders.keys()
    for id, match in mined.items():
        assert match.summary(defenders[id])["minefields"] == match.summary()["minefields"]


def test_halfayas_dummies_are_there_only_under_fog():
    clear, foggy = (catalog.start("halfaya", seed=1, rules=r).summary() for r in ({}, FOG))
    real = {hex: strength for hex, strength in foggy["minefields"].items() if strength}
    assert clear["minefields"] == real != foggy["minefields"]
