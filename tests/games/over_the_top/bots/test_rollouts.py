import pytest

from sangar.games.over_the_top.bots.evaluation import AGGRESSIVE, Evaluation
from sangar.games.over_the_top.bots.rollouts import Forecast
from sangar.games.over_the_top.bots.schedules import Planner, Schedule
from sangar.games.over_the_top.bots.values import figures_in
from tests.games.over_the_top.bots.play import FARM, NIGHT, rifles
from tests.games.over_the_top.rules.battle import area, battle


def forecasts(**entries):
    """For each schedule of north's unit `a`, while all the others stay."""
    state = battle(**entries).match.state
    evaluation, scenario = Evaluation(state, AGGRESSIVE), state.scenario
    plans = {
        unit.id: Schedule(
            (evaluation.footprint(unit),),
            frozenset(o.outline for o in scenario.objectives if figures_in(o, unit.figures)),
        )
        for unit in state.units.values()
    }
    forecast = Forecast(state, state.army("north"), state.army("south"))
    planner = Planner(evaluation.ground, scenario.objectives, scenario.turns - 1)
    return [forecast.roll_out(plans | {"a": plan}) for plan in planner.portfolio(plans["a"])]


def test_a_duel_goes_to_numbers_then_to_cover_then_to_the_first_volley():
    def duel(men, terrain=()):
        north, south = [rifles("a", 90, 30, men)], [rifles("b", 90, 80)]
        [staying] = forecasts(north=north, south=south, terrain=terrain)
        return staying

    dug_in, even, outnumbered = duel(10, [area("building", 75, 25, 105, 38)]), duel(10), duel(4)
    assert dug_in > even > 0 > -0.5 > outnumbered


@pytest.mark.parametrize(("turns", "reached"), [(2, False), (4, True)])
def test_an_objective_counts_only_if_there_is_time_to_reach_it(turns, reached):
    north, south = [rifles("a", 90, 20)], [rifles("b", 20, 110)]
    staying, *marching = forecasts(
        north=north, south=south, objectives=[FARM], rules=NIGHT, turns=turns
    )
    assert staying == pytest.approx(0, abs=0.01)
    assert bool(marching) == reached
    assert all(forecast > 0.9 for forecast in marching)


def test_under_fire_the_last_moment_is_the_best_to_leave_cover():
    staying, late, at_once = forecasts(
        north=[rifles("a", 90, 40)],
        south=[rifles("b", 90, 92)],
        terrain=[area("building", 75, 35, 105, 46), area("building", 75, 87, 105, 98)],
        objectives=[FARM],
        turns=7,
    )
    assert late > max(staying, at_once)


def test_a_latecomer_can_hardly_contest_an_objective_with_walls():
    def gain(terrain):
        north, south = [rifles("a", 90, 20)], [rifles("b", 90, 58)]
        staying, *marching = forecasts(
            north=north, south=south, terrain=terrain, objectives=[FARM], rules=NIGHT
        )
        return max(marching) - staying

    assert gain([]) > 2 * gain([area("building", 80, 55, 100, 65)]) > 0
