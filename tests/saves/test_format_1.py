"""Files as the first release wrote them. They are never rewritten: every release must open them."""

import json

import pytest

import sangar
from sangar import catalog
from sangar.core.branching import branch
from sangar.files.saves import read_save_file
from sangar.files.verification import verify
from sangar.i18n import catalogue
from tests.saves.facts import EXPECTED, FOLDER, differences, facts_of_match

BATTLE = {
    "game": "over-the-top",
    "title": {"en": "The mill at Cañada", "es": "El molino de la Cañada"},
}
each_save = pytest.mark.parametrize("name", EXPECTED["saves"])


@each_save
def test_a_save_opens_whole(name):
    assert differences(EXPECTED["saves"][name], facts_of_match(catalog.load(FOLDER / name))) == []


@each_save
def test_its_events_still_have_their_sentences(name):
    assert set(EXPECTED["saves"][name]["events"].split()) <= catalogue().keys()


@each_save
def test_it_replays(name):
    document = read_save_file(FOLDER / name)
    assert verify(document, catalog.read_scenario).orders == len(EXPECTED["saves"][name]["orders"])


@each_save
def test_it_plays_on_to_a_result_that_can_be_saved(name, tmp_path):
    match, player = sangar.load(FOLDER / name), sangar.bot("random")
    while match.to_act:
        match.order(player.choose(match))
    match.save(tmp_path / "over.json")
    assert match.summary()["result"]
    assert sangar.load(tmp_path / "over.json").summary() == match.summary()


def test_a_game_whose_reinforcements_rolled_for_no_mines_keeps_that_rule(tmp_path):
    match = catalog.load(FOLDER / "arrivals.json")
    assert branch(match, 2).summary()["pieces"]["first"]["at"] == "0101"
    while match.to_act:
        assert "ak.roll.mines" not in [r.purpose for e in match.order("pass") for r in e.rolls]
    assert match.summary()["pieces"]["second"]["at"] == "0101"
    match.save(tmp_path / "over.json")
    assert verify(read_save_file(tmp_path / "over.json"), catalog.read_scenario).finished


def test_a_saved_battle_keeps_its_undo():
    match = sangar.load(FOLDER / "battle.json")
    x, y = match.summary()["units"]["g1"]["figures"][0]
    match.undo()
    assert match.summary()["units"]["g1"]["figures"][0] == pytest.approx([x - 15, y])


def test_a_game_saved_in_opportunity_fire_goes_on_along_the_hidden_path():
    match = sangar.load(FOLDER / "desert.json")
    assert match.summary()["question"] == {"pieces": ["inf"], "hex": "0503"}
    match.order("hold")
    assert match.summary()["question"]["hex"] == "0504"


def test_it_keeps_its_own_unit_values_and_modifiers():
    shot = catalog.load(FOLDER / "desert.json").plan("fire 0503 with hmg").shot
    assert (shot.strength, shot.column) == (7, 11)


@pytest.mark.parametrize("name", EXPECTED["scenarios"])
def test_a_scenario_starts_as_it_did_with_the_same_seed(name):
    match = catalog.start(FOLDER / name, seed=1)
    assert differences(EXPECTED["scenarios"][name], facts_of_match(match)) == []


@pytest.mark.parametrize(
    ("name", "save"), [("scenario.toml", "battle.json"), ("desert.toml", "desert.json")]
)
def test_a_scenario_is_read_as_its_save_has_it(name, save):
    saved = json.loads((FOLDER / save).read_text("utf-8"))["scenario"]
    read = json.loads(json.dumps(catalog.start(FOLDER / name).game.document))
    for table, key in (("terrain", "terrain"), ("modifiers", "modifier")):  # rows may be added
        for charts in filter(None, (saved.get("charts"), read.get("charts"))):
            charts[table] = {row[key]: row for row in charts[table]}
    assert differences(saved, read) == []


@pytest.mark.parametrize("army", ["army.csv", "army.xlsx"])
def test_the_scenario_starts_with_either_list(army):
    match = catalog.start(FOLDER / "scenario.toml", armies={"british": FOLDER / army})
    units = [u for u in match.summary()["units"].values() if u["side"] == "british"]
    assert [(unit["type"], unit["leader"], unit["teams"]) for unit in units] == [
        ("veterans", True, ["machine-gun", "artillery"]),
        *[("light", False, [])] * 2,
    ]
    assert match.summary()["points"] == {"german": 100, "british": 190}
    assert match.game.document["sides"]["british"]["units"][0]["name"] == 'Muñoz "el Rojo"'


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("battle.json", {"kind": "save"} | BATTLE),
        ("scenario.toml", {"kind": "scenario"} | BATTLE),
        ("desert.json", {"kind": "save", "game": "afrika-korps"}),
        ("desert.toml", {"kind": "scenario", "game": "afrika-korps"}),
        ("army.csv", {"kind": "army", "points": 190, "units": 3}),
        ("army.xlsx", {"kind": "army", "points": 190, "units": 3}),
    ],
)
def test_checking_tells_each_kind_of_file(name, found):
    assert catalog.check_file(FOLDER / name, None).items() >= found.items()
