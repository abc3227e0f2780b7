import pytest

from tests.games.over_the_top.bots.play import FARM, NIGHT, choice, cover_of, play_phase, rifles
from tests.games.over_the_top.rules.battle import area, battle


def test_a_hint_goes_back_to_a_unit_that_the_player_passed_over():
    north = [rifles("a", 90, 20), rifles("c", 30, 20)]
    game = battle(north=north, objectives=[FARM], rules=NIGHT, turns=3)
    game.order("move c by 0,1")
    assert choice(game, "veteran").startswith("move a ")


def test_a_hint_goes_back_to_a_unit_that_has_not_fired():
    north = [rifles("a", 90, 20), rifles("c", 60, 20)]
    game = battle("shooting", north=north, south=[rifles("b", 80, 60)])
    game.order("shoot c at b", "1" * 10)
    assert choice(game, "veteran") == "shoot a at b"


@pytest.mark.parametrize(("turns", "cover"), [(10, "building"), (3, None)])
def test_it_leaves_a_good_firing_place_for_an_objective_only_when_time_is_short(turns, cover):
    house = area("building", 75, 18, 105, 27)
    north, south = [rifles("a", 90, 22)], [rifles("b", 60, 75, 5)]
    game = battle(north=north, south=south, terrain=[house], objectives=[FARM], turns=turns)
    assert cover_of(play_phase(game, "veteran"), "a") == cover
