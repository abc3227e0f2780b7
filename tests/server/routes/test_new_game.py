import json
import re
from itertools import product
from pathlib import Path

import pytest

import sangar
from sangar.core import InvalidFile
from sangar.i18n import Wording
from sangar.server.services.scenario_library import ScenarioLibrary
from tests.uploads import sheet

ARMIES = "/ui/armies/over-the-top"
VETERANS = {"type": "veterans", "leader": True, "teams": ["sniper"], "name": "=1+1"}


def start(client, **choices):
    reply = client.post("/ui/games", json={"scenario": "crater-field"} | choices)
    assert reply.status_code == 201, reply.text
    return client.app.state.services.games.open(reply.json()["id"]).match


@pytest.mark.parametrize("scenario", [s.id for s in sangar.scenarios()] + ["table-12"])
def test_every_scenario_can_be_started_and_its_pages_are_worded(client, scenario):
    game = client.post("/ui/games", json={"scenario": scenario}).json()["id"]
    for language, path in product(("en", "es"), ("/", f"/new/{scenario}", f"/games/{game}")):
        page = client.get(path, headers={"Accept-Language": language})
        assert page.status_code == 200
        assert f'<html lang="{language}">' in page.text
        assert "site." not in page.text


def test_the_rules_in_force_call_the_sides_by_their_names(client):
    client.headers["Accept-Language"] = "es"
    page = client.get("/new/cambrai").text
    assert "(Alemania: la 1.ª de Infantería alemana)" in page
    assert "german:" not in page


def test_the_players_army_is_used_and_the_computer_buys_its_own(client):
    summary = start(client, points=750, armies={"british": [VETERANS]}).summary()
    assert summary["points"]["british"] == 120
    assert 720 <= summary["points"]["german"] <= 750


def test_a_veteran_spends_its_points_on_the_lists_best_bargain(client):
    types = {"types": {"mob": {"points": 20, "size": 10, "weapon": "rifle"}}}
    choices = {"type_list": types, "points": 200, "armies": {"british": [VETERANS]}}
    units = start(client, bots={"german": "veteran"}, **choices).summary()["units"].values()
    assert {unit["type"] for unit in units if unit["side"] == "german"} == {"mob"}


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
    assert (reply.status_code, store.games.listings()) == (422, [])
    assert cause in reply.json()["message"]


def test_a_request_cannot_name_a_file(client):
    path = next((Path(sangar.__file__).parent / "games/over_the_top" / "scenarios").glob("*.toml"))
    assert client.post("/ui/games", json={"scenario": str(path)}).status_code == 404
    assert client.get("/rules/over-the-top/diagrams/..%2Fen.md").status_code == 404


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_exported_army_imports_the_same(client, kind):
    file = client.post(f"{ARMIES}/export.{kind}", json={"units": [VETERANS]}).content
    assert client.post(f"{ARMIES}/import", json=sheet(f"a.{kind}", file)).json()["units"] == [
        VETERANS
    ]


def test_a_wrong_list_is_refused_with_its_row(client):
    file = "Unidad;Líder;Armas\nInfantería;Sí;\nApoyo;Sí;\n".encode("cp1252")
    reply = client.post(f"{ARMIES}/import", json=sheet("mía.csv", file))
    assert reply.json()["message"].startswith("mía.csv, row 3")


def test_filling_keeps_what_was_bought(client):
    units = client.post(f"{ARMIES}/fill", json={"points": 500, "units": [VETERANS]}).json()["units"]
    assert units[0] == VETERANS
    assert start(client, armies={"british": units}).summary()["points"]["british"] >= 480


def test_the_chosen_language_beats_the_browsers(client):
    client.cookies["sangar-language"] = "es"
    assert "Leer las reglas" in client.get("/", headers={"Accept-Language": "en-GB"}).text


def shelve(store, files):
    for name, text in files.items():
        (store.folder / "scenarios").mkdir(exist_ok=True)
        (store.folder / "scenarios" / name).write_text(text, "utf-8")


def test_a_scenario_in_the_data_folder_is_offered_with_its_own_map_and_counters(client, store):
    scenario = """
        game = "afrika-korps"
        turns = 2
        map = "map.toml"
        units = "counters.csv"
        sides.axis.pieces = [{ id = "a", nation = "italian", type = "INF", at = "0101" }]
        sides.commonwealth.pieces = [{ nation = "british", type = "INF", at = "0505" }]
    """
    counters = "nation,type,move\nitalian,INF,7\n"
    files = {"map.toml": "columns = 5\nrows = 5", "counters.csv": counters}
    shelve(store, files | {"mi cañón #2.toml": scenario})
    home = client.get("/").text
    assert "mi cañón #2" in home
    assert "map.toml" not in home
    assert client.get(re.search(r'href="(/new/own-[^"]*)"', home)[1]).status_code == 200
    assert start(client, scenario="own-mi cañón #2").state.pieces["a"].type.move == 7


def test_a_faulty_scenario_in_the_data_folder_is_listed_with_its_fault(client, store):
    shelve(store, {"lane.toml": 'game = "over-the-top"\ntabel = [1, 2]'})
    assert re.search(r"lane\.toml, tabel.*table", client.get("/").text)
    assert client.get("/new/own-lane").status_code == 422


def test_pages_get_the_sides_in_the_scenarios_order_which_says_who_wears_what(client):
    id = client.post("/ui/games", json={"scenario": "serre"}).json()["id"]
    new, game = (
        json.loads(re.search('id="page-data">(.*?)</script>', client.get(path).text)[1])
        for path in ("/new/serre", f"/games/{id}")
    )
    assert list(new["sides"]) == list(game["layout"]["colours"]) == ["german", "british"]


def test_a_scenario_with_no_title_goes_by_its_games_name(client, store):
    (store.folder / "scenarios").mkdir()
    (store.folder / "scenarios" / "x.toml").write_text(
        'game = "over-the-top"\n[sides.a]\n[sides.b]'
    )
    assert "<h1>Over The Top</h1>" in client.get("/new/own-x").text
    id = client.post("/ui/games", json={"scenario": "own-x"}).json()["id"]
    assert client.get(f"/ui/games/{id}").json()["name"] == "Over The Top"


def test_the_shelf_takes_a_suffix_in_any_case_and_passes_over_an_editor_s_leavings(store):
    scenario = 'game = "over-the-top"\n[sides.a]\n[sides.b]'
    shelve(store, {"LANE.TOML": scenario, "._LANE.toml": "\0", "~lane.toml": "game ="})
    listed, faults = ScenarioLibrary(store.folder).listed()
    assert ([each.id for each in listed if each.id.startswith("own-")], faults) == (
        ["own-LANE"],
        [],
    )


def test_a_file_in_the_shelf_s_place_is_told_in_the_reader_s_language(store):
    (store.folder / "scenarios").write_text("")
    with pytest.raises(InvalidFile) as caught:
        ScenarioLibrary(store.folder).keep(b'game = "over-the-top"\n[sides.a]\n[sides.b]', "Lane")
    assert "ya hay un archivo con ese nombre" in caught.value.worded(Wording("es"))


def test_the_army_builders_import_says_what_it_passed_over(client):
    text = "Unit,Leader,Weapons\nLight\nTotal,,30"
    reply = client.post("/ui/armies/over-the-top/import", json=sheet("mine", text)).json()
    assert [unit["type"] for unit in reply["units"]] == ["light"]
    assert reply["passed_over"] == ["mine, row 3: Passed over the row “Total”."]
