"""Where lists of types, waves, bombardments, events and fog of war meet."""

import json

import pytest

import sangar
from sangar import catalog
from sangar.core import Dice, Match
from sangar.games.over_the_top.files.army_list import read_army
from sangar.games.over_the_top.files.type_lists import built_in
from sangar.games.over_the_top.files.type_sheet import read_types
from sangar.games.over_the_top.rl.menus import can_shoot
from sangar.games.over_the_top.rules.markers import BOMBARDMENTS
from tests.games.over_the_top.bots.play import FARM, NIGHT, choice
from tests.games.over_the_top.rules.battle import area, battle, row, scenario, setting_up, unit

GUN = {"gun": {"points": 50, "size": 1, "weapon": "artillery"}}


def test_a_lone_figure_deploys_at_the_point_given():
    game = setting_up(types=GUN, north=[unit("a", type="gun"), unit("b")])
    game.order("deploy a at 50,8")
    assert game.figures("a") == [(50, 8)]


def test_a_learner_may_fire_a_units_own_indirect_weapon_at_what_a_friend_sees():
    north = [unit("a", (50, 10), type="gun"), unit("friend", (50, 40))]
    house = area("building", 40, 20, 60, 30)
    game = battle("shooting", types=GUN, terrain=[house], north=north, south=[unit("x", (50, 70))])
    state = game.match.state
    assert can_shoot(state, state.units["a"], state.units["x"])


def test_a_bot_whose_army_is_all_in_reserve_calls_its_opening_barrage():
    terms = {"bombardments": {"opening": 1}, "formations": {"wave": {"arrives": 2}}}
    south = [unit("x", *row(50, 70, 6))]
    game = battle(north=[unit("a", formation="wave")], south=south, sides={"north": terms})
    assert choice(game, "regular").startswith("call opening")


@pytest.mark.parametrize(("kind", "can_undo"), [("opening", False), ("smoke", True)])
def test_under_fog_a_barrage_that_fell_on_nobody_cannot_be_taken_back(kind, can_undo):
    game = battle(rules={"fog_of_war": True} | NIGHT, sides={"north": {"bombardments": {kind: 1}}})
    game.order(f"call {kind} at 50,50")
    game.order("next")
    assert bool(game.match.undoable) is can_undo


def test_an_event_that_ends_the_game_lets_that_turns_conditions_score():
    game = battle(
        north=[unit("a", (90, 50))],
        objectives=[FARM | {"points": 0}],
        conditions=[{"side": "north", "holds": [1], "scored": "each-turn"}],
        events=[{"side": "north", "takes": [1], "end": True}],
    )
    game.order("move a by 0,10")
    game.end_sequence()
    assert (game["result"], game["score"]["north"]) == ("north", 1)


def test_a_save_holds_the_printed_list_too(tmp_path):
    path = tmp_path / "game.json"
    Match.begin(scenario(), Dice.seeded(1)).save(path)
    assert catalog.load(path).game.scenario.types is built_in()
    saved = json.loads(path.read_text("utf-8"))
    saved["scenario"]["types"]["rifle"]["range"] = 50
    path.write_text(json.dumps(saved), "utf-8")
    assert catalog.load(path).game.scenario.types.weapons["rifle"].range == 500


def test_the_python_api_calls_weapons_by_name():
    bow = {"name": "longbow", "range": 30, "hits_on": 4, "dice": 1, "crew": 0}
    types = {"w1": bow, "light": {"weapon": "w1"}}
    south = [unit("x", (50, 30)), unit("y", (50, 90))]
    game = battle("shooting", types=types, north=[unit("a", (50, 10))], south=south)
    match = sangar.Match(game.match)
    with pytest.raises(sangar.Refusal, match="longbow"):
        match.order("shoot a at y")
    with pytest.raises(sangar.DiceNeeded, match="longbow"):
        match.order("shoot a at x")
    assert "longbow" in " ".join(match.preview("shoot a at x").notes)


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Cost,Range,To hit,Shots,Special\nX,12 pts,10-35,4+,2D6,indirect fire and single use",
        "Nombre;Coste;Alcance;Impacta;Dados;Rasgos\nX;12 ptos.;10 a 35 cm;4;2;indirecto y un uso",
    ],
)
def test_a_new_weapon_is_read_as_people_write_it_and_units_may_take_it(sheet):
    types = read_types("mine.csv", sheet.encode(), built_in("1917"))
    new = types.weapons["x"]
    assert (new.points, new.least_range, new.range, new.hits_on, new.dice) == (12, 100, 350, 4, 2)
    assert new.indirect
    assert new.one_use
    assert new in types.weapons_for(types.units["infantry"])


def test_a_side_that_is_given_no_army_gets_the_lists_new_units_and_weapons():
    types = GUN | {"pom-pom": {"points": 10, "range": 50, "hits_on": 4, "dice": 2}}
    army = [each.bought for each in scenario(types=types, north=None).scenario.units]
    assert "gun" in [each.type.id for each in army]
    assert "pom-pom" in [weapon.id for each in army for weapon in each.teams]


@pytest.mark.parametrize("kind", [id for id, kind in BOMBARDMENTS.items() if kind.screens])
def test_a_template_that_hides_a_target_is_named_in_words(kind):
    armies = {"north": [unit("a", (50, 10))], "south": [unit("x", (50, 60))]}
    game = battle(**armies, sides={"north": {"bombardments": {kind: 1}}})
    game.order(f"call {kind} at 50,35")
    game.order("next")
    with pytest.raises(sangar.Refusal) as refused:
        game.order("shoot a at x")
    assert refused.value.rule == "sight"
    assert "ott." not in str(refused.value)


@pytest.mark.parametrize(
    ("id", "meant"), [("printed", "machine-gun"), ("1917", "light-machine-gun")]
)
def test_an_army_lists_lmg_is_a_light_machine_gun_where_there_is_one(id, meant):
    [bought] = read_army("army.csv", b"unit,leader,weapons\nInfantry,no,LMG", built_in(id))
    assert [weapon.id for weapon in bought.teams] == [meant]
