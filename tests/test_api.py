"""The public Python API, used as a script would use it."""

import json
import shutil

import pytest

import sangar
from sangar.core.public import unwrapped

SCENARIO = """
game = "over-the-top"
title = "Cañón"
rules = { melee_hits_kill = true }
[sides.red]
edge = "north"
units = [{ id = "r", type = "light", figures = [[50, 30]] }]
[sides.blue]
units = [{ id = "b", type = "light", figures = [[50, 40]] }]
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "data" / "duel.toml"
    path.parent.mkdir()
    path.write_text(SCENARIO, "utf-8")
    return path


def saved(match):
    return unwrapped(match).as_json()


def test_always_taking_the_first_suggestion_ends_the_game():
    match = sangar.start("no-mans-land", seed=1)
    while match.to_act is not None:
        match.order(match.suggestions()[0])
    assert match.summary()["result"] in ("british", "german", "draw")


def test_each_built_in_scenario_starts_by_its_id_in_any_letter_case():
    listed = sangar.scenarios()
    assert len({scenario.id for scenario in listed}) == len(listed) > 0
    for scenario in listed:
        assert saved(sangar.start(scenario.id.upper()))["scenario"]["game"] == scenario.game


def test_a_scenario_file_starts_by_its_path_or_that_as_text(file):
    assert saved(sangar.start(file, seed=0)) == saved(sangar.start(str(file), seed=0))


def test_with_no_seed_no_two_matches_have_the_same_dice(file):
    assert len({saved(sangar.start(file))["position"]["dice"]["secret"] for _ in range(2)}) == 2


@pytest.mark.parametrize(
    ("name", "cause"), [("atlantis", "no-mans-land"), ("lost.toml", "no such")]
)
def test_an_unknown_scenario_is_refused_by_name(name, cause):
    with pytest.raises(sangar.InvalidFile, match=f"{name}.*{cause}"):
        sangar.start(name)


@pytest.mark.parametrize(("dice", "missing"), [([], 2), ([6], 1), ([3, 3], 2)])
def test_too_few_dice_to_start_says_how_many_and_what_for(file, dice, missing):
    with pytest.raises(sangar.DiceNeeded, match="roll-off") as caught:
        sangar.start(file, dice=dice)
    assert caught.value.count == missing


@pytest.mark.parametrize(
    ("rules", "chance"),
    [(None, "2/3"), ({"army_breaks": True}, "2/3"), ({"melee_hits_kill": False}, "2/9")],
)
def test_rules_override_the_scenarios_own_one_by_one(file, rules, chance):
    match = sangar.start(file, dice=iter([6, 1]), rules=rules)
    for order in ("first", "next", "next"):
        match.order(order)
    assert str(match.preview("charge r at b").effect) == chance


def test_an_unknown_house_rule_is_refused(file):
    with pytest.raises(sangar.InvalidFile, match="army_brakes"):
        sangar.start(file, rules={"army_brakes": True})


def test_a_side_with_no_army_gets_a_ready_made_one():
    assert all(
        450 < cost <= 500 for cost in sangar.start("no-mans-land").summary()["points"].values()
    )


def test_a_save_holds_the_army_list_and_opens_without_its_files(file, tmp_path):
    army = file.with_name("army.csv")
    army.write_text("unit,leader,weapons\nveterans,yes,machine-gun + artillery\n", "utf-8")
    match = sangar.start(file, seed=1, armies={"red": army})
    assert match.summary()["points"] == {"red": 130, "blue": 30}
    match.save(str(tmp_path / "game.json"))
    shutil.rmtree(file.parent)
    assert sangar.load(str(tmp_path / "game.json")).summary() == match.summary()


def test_an_army_for_an_unknown_side_is_refused(file):
    with pytest.raises(sangar.InvalidFile, match=r"green.*red and blue"):
        sangar.start(file, armies={"green": "army.csv"})


def test_a_save_that_was_cut_off_is_refused_by_name(file, tmp_path):
    path = tmp_path / "game.json"
    sangar.start(file).save(path)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(sangar.InvalidFile, match=r"game\.json"):
        sangar.load(path)


def test_the_summary_has_the_contracts_keys(file):
    summary = json.loads(json.dumps(sangar.start(file, dice=[1, 6]).summary()))
    expected = {
        "turn": 1,
        "turns": 10,
        "phase": "initiative",
        "to_act": "blue",
        "result": None,
        "dice_rolled": 2,
        "score": {"red": 0, "blue": 0},
        "points": {"red": 30, "blue": 30},
        "destroyed": {"red": 25, "blue": 25},
    }
    assert summary.items() >= expected.items()
    lone = {"count": 1, "figures": [[50, 30]], "leader": False, "teams": [], "broken": False}
    assert summary["units"]["r"].items() >= lone.items()


def test_a_bot_repeats_its_choices_by_seed_and_leaves_the_match_alone():
    match = sangar.start("no-mans-land", seed=1)
    match.order("north")
    before = saved(match)
    choices = [[sangar.bot("random", seed).choose(match) for seed in range(6)] for _ in range(2)]
    assert choices[0] == choices[1]
    assert len(set(choices[0])) > 1
    assert set(choices[0]) <= set(match.suggestions())
    assert saved(match) == before


def test_an_unknown_bot_is_refused_with_the_names_of_those_there_are():
    with pytest.raises(sangar.SangarError, match=r"napoleon.*random"):
        sangar.bot("napoleon")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('gmae = "over-the-top"', "gmae: .*Did you mean “game”"),
        ('game = "over-the-top"\nsides.a.army = [{ unit = "light" }]\nsides.b = {}', "“units”"),
        ('game = "afrika-korps"\nsides.axis.pieces = []', "“commonwealth” is missing"),
    ],
)
def test_a_near_miss_in_a_scenario_says_what_to_write(tmp_path, text, advice):
    (tmp_path / "near.toml").write_text(text)
    with pytest.raises(sangar.InvalidFile, match=advice):
        sangar.start(tmp_path / "near.toml")


def test_a_game_without_army_lists_says_so():
    with pytest.raises(sangar.InvalidFile, match="no army lists"):
        sangar.start("girba", armies={"axis": "list.csv"})
