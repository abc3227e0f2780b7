import pytest

from sangar.games.over_the_top.rules.sight import Sight
from tests.games.over_the_top.bots.play import FARM, choice, play_phase, rifles
from tests.games.over_the_top.rules.battle import area, battle, setting_up, unit


def test_it_splits_its_fire_rather_than_waste_it_on_one_man():
    north = [rifles("a", 90, 30, type="veterans", teams=["machine-gun", "artillery"])]
    south = [unit("last-man", (85, 62), type="support"), rifles("b", 120, 70)]
    game = battle("shooting", north=north, south=south, objectives=[FARM], turns=3)
    game.match.add_dice([1] * 30)
    fired = play_phase(game, "recruit").fired
    assert {volley.target for volley in fired} == {"last-man", "b"}
    assert sum(len(volley.figures) for volley in fired) == 10


@pytest.mark.parametrize("level", ["recruit", "regular"])
def test_it_sites_guns_with_a_field_of_fire(level):
    guns = unit("a", type="support", teams=["machine-gun"] * 3)
    terrain = [area("building", 60, 18, 120, 25)]
    game = setting_up(north=[guns], south=[rifles("b", 90, 66)], terrain=terrain)
    game.order(choice(game, level), "61")
    state = game.match.state
    sight, enemy = Sight(state.scenario, [(0, 0), (1800, 1200)]), state.units["b"].figures
    assert any(sight.sees_any(figure, enemy) for figure in state.units["a"].figures)
