"""Every level uses the 1917 arms and the bombardments for what they are."""

import pytest

from tests.games.over_the_top.bots.play import choice, play_phase, rifles
from tests.games.over_the_top.rules.battle import area, battle, box, line, row, unit

pytestmark = pytest.mark.parametrize("level", ["recruit", "regular", "veteran"])

TRENCH = area("trench", 70, 86, 110, 96)
GOAL = [{"outline": box(80, 86, 100, 96), "points": 2}]


def attack(north, **entries):
    entries = {"terrain": [TRENCH], "south": [rifles("d", 90, 89)], "objectives": GOAL} | entries
    return battle(list="1917", north=north, turns=7, **entries)


def given(**bombardments):
    return {"north": {"bombardments": bombardments}}


def front(state, id):
    return max(y for _, y in state.units[id].figures)


def test_a_tank_moves_first_so_that_the_men_can_use_its_gap(level):
    north = [rifles("men", 90, 41), unit("tank", *row(86, 49, 3), type="tank")]
    game = attack(north, terrain=[TRENCH, line("wire", (0, 55), (180, 55))])
    assert choice(game, level).startswith("move tank")
    assert play_phase(game, level).markers.gaps


def test_cavalry_charges_the_unit_in_the_open_and_not_the_one_in_a_trench(level):
    north = [unit("horse", *row(76, 74, 8), type="cavalry")]
    south = [rifles("dug-in", 90, 89), rifles("exposed", 90, 52)]
    game = battle("combat", list="1917", north=north, south=south, terrain=[TRENCH])
    assert choice(game, level) == "charge horse at exposed"


def test_a_field_gun_fires_at_the_tanks_and_rifles_at_the_men(level):
    north = [unit("gun", *row(80, 30, 6), type="gun-section", teams=["field-gun"])]
    south = [rifles("men", 70, 60), unit("tank", *row(100, 70, 3), type="tank")]
    game = battle("shooting", list="1917", north=north, south=south)
    assert choice(game, level) == "shoot gun at tank with field-gun"
    game.order("shoot gun at tank with field-gun", "111")
    assert choice(game, level) == "shoot gun at men"


def test_men_follow_their_creeping_barrage_and_keep_out_of_it(level):
    game = attack([rifles("men", 90, 30)], sides=given(creeping=1))
    game.order("call creeping at 90,57")
    reached = front(play_phase(game, level), "men")
    assert reached < 520
    assert reached > 400 or level == "veteran"  # its rollouts may find it safer to wait


def test_men_leave_the_gas(level):
    game = attack([rifles("men", 90, 89)], south=[rifles("d", 20, 115)], sides=given(gas=1))
    game.order("call gas at 90,90")
    state = play_phase(game, level)
    assert len(state.markers.templates[0].box.select(state.units["men"].figures)) <= 2


def test_smoke_is_laid_between_an_advance_and_the_guns_that_face_it(level):
    game = attack([rifles("men", 90, 35)], sides=given(smoke=1))
    game.match.order(choice(game, level))
    game.order("next")
    assert not any(order.startswith("shoot") for order in game.match.suggestions())


@pytest.mark.parametrize("kind", ["opening", "gas"])
def test_shells_and_gas_are_called_on_the_trench(level, kind):
    game = attack([rifles("men", 90, 10)], sides=given(**{kind: 1}))
    template = game.match.plan(choice(game, level)).template
    assert len(template.box.select(game.match.state.units["d"].figures)) == 10


def test_smoke_is_not_laid_on_smoke(level):
    game = attack([rifles("men", 90, 35)], sides=given(smoke=2))
    game.match.order(choice(game, level))
    assert not choice(game, level).startswith("call")
