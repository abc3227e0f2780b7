"""What `regular` knows that `recruit` does not. `veteran` must know it too."""

import pytest

from sangar.games.over_the_top.rules.measuring import centre
from sangar.games.over_the_top.rules.sight import Sight
from tests.games.over_the_top.bots.play import FARM, choice, cover_of, play_phase, rifles
from tests.games.over_the_top.rules.battle import area, battle, line, row, unit

pytestmark = pytest.mark.parametrize("level", ["regular", "veteran"])


def in_sight(state, a, b):
    sight = Sight(state.scenario, [(0, 0), state.scenario.table])
    return sum(sight.sees_any(figure, state.units[b].figures) for figure in state.units[a].figures)


@pytest.mark.parametrize(("turns", "stays"), [(10, True), (2, False)])
def test_it_fights_from_its_trench_until_the_objective_can_wait_no_longer(level, turns, stays):
    game = battle(
        north=[unit("a", *row(72, 38, 10), type="infantry")],
        south=[rifles("b", 140, 78)],
        terrain=[line("trench", (60, 38), (120, 38))],
        objectives=[FARM],
        turns=turns,
    )
    state = play_phase(game, level)
    assert (max(y for _, y in state.units["a"].figures) < 450) == stays
    assert cover_of(state, "a") == "trench" or not stays


def test_a_remnant_gets_into_dead_ground(level):
    game = battle(
        north=[unit("a", (68, 32), (71, 32))],
        south=[rifles("b", 90, 85, teams=["machine-gun"])],
        terrain=[area("building", 78, 40, 130, 45)],
        sides={"north": {"score": 1}},
    )
    assert in_sight(game.match.state, "b", "a")
    assert not in_sight(play_phase(game, level), "b", "a")


def test_machine_guns_keep_out_of_rifle_range(level):
    guns = unit("a", *row(80, 28, 6), type="support", teams=["machine-gun"] * 3)
    game = battle(north=[guns], south=[rifles("b", 90, 85)], sides={"north": {"score": 1}})
    state = play_phase(game, level)
    assert centre(state.units["a"].figures)[1] < 225
    game.order("next")
    assert game.pool(choice(game, level)) == {"machine-gun": 9}


def test_it_fires_on_the_unit_that_a_loss_would_make_test(level):
    south = [rifles("fresh", 70, 70), rifles("worn", 110, 70, 6)]
    game = battle("shooting", north=[rifles("a", 90, 30)], south=south)
    assert choice(game, level) == "shoot a at worn"


def test_it_fires_on_crews_before_riflemen(level):
    guns = unit("guns", *row(100, 70, 6), type="support", teams=["machine-gun"] * 3)
    game = battle("shooting", north=[rifles("a", 90, 30)], south=[unit("b", *row(60, 70, 6)), guns])
    assert choice(game, level) == "shoot a at guns"


def test_at_the_last_it_fires_on_whoever_holds_the_objective(level):
    south = [rifles("b", 50, 60, 6), unit("holder", (90, 60))]
    game = battle("shooting", north=[rifles("a", 70, 30)], south=south, objectives=[FARM], turns=1)
    assert choice(game, level) == "shoot a at holder"


@pytest.mark.parametrize(("objectives", "order"), [([], "next"), ([FARM], "charge a at b")])
def test_it_charges_at_poor_odds_only_when_the_game_hangs_on_it(level, objectives, order):
    north, south = [rifles("a", 90, 45, 6)], [rifles("b", 90, 58, 10)]
    game = battle("combat", north=north, south=south, objectives=objectives, turns=1)
    assert choice(game, level) == order
