"""The simplified game that the bots look ahead in, against the rules."""

import numpy as np
import pytest

from sangar.core import odds
from sangar.games.over_the_top.bots.forecast import forecast_of
from sangar.games.over_the_top.bots.networks import trained
from sangar.games.over_the_top.bots.rollouts import finish_turn, play_sequence, play_turns
from tests.games.over_the_top.bots.play import FARM, NIGHT, rifles
from tests.games.over_the_top.rules.battle import area, battle, row, unit


def copies(game, count=2000):
    forecast = forecast_of(game.match.state, trained()).take(np.zeros(count, np.intp))
    forecast.stream = np.arange(count)
    return forecast


@pytest.mark.parametrize(
    ("teams", "target", "terrain"),
    [
        (["machine-gun"], rifles("b", 90, 70), []),
        (["machine-gun"], rifles("b", 90, 70), [area("building", 75, 65, 105, 80)]),
        (["trench-mortar"], rifles("b", 90, 70), [area("trench", 75, 65, 105, 80)]),
        (["light-machine-gun"], unit("b", *row(86, 65, 3), type="tank"), []),
    ],
)
def test_a_volley_kills_as_many_as_the_rules_would(teams, target, terrain):
    north = [rifles("a", 90, 30, teams=teams)]
    game = battle("shooting", list="1917", north=north, south=[target], terrain=terrain)
    forecast = copies(game)
    play_sequence(forecast, 0, "shooting")
    kills = len(target["figures"]) - forecast.strength[1]
    exact = game.match.preview("shoot a at b").odds
    assert kills.mean() == pytest.approx(odds.mean(exact), abs=0.08)
    assert (kills == 0).mean() == pytest.approx(exact[0], abs=0.1)


def test_a_unit_that_is_cut_down_to_half_may_break_and_falls_back():
    forecast = copies(
        battle("shooting", north=[rifles("a", 90, 30)], south=[rifles("b", 90, 70, 6)])
    )
    play_sequence(forecast, 0, "shooting")
    tested, y = (forecast.strength[1] < 6) & (forecast.strength[1] > 0), forecast.battle.ground.y
    assert forecast.broken[1][tested].mean() == pytest.approx(0.5, abs=0.05)
    assert not forecast.broken[1][forecast.strength[1] == 6].any()
    assert y[forecast.post[1][forecast.broken[1]]].min() > 820


@pytest.mark.parametrize(("turns", "points"), [(1, 0.5), (4, 1)])
def test_an_objective_wins_if_there_is_time_to_reach_it(turns, points):
    forecast = copies(
        battle(north=[rifles("a", 90, 20)], objectives=[FARM], rules=NIGHT, turns=turns), 8
    )
    finish_turn(forecast, 0, "movement")
    play_turns(forecast, turns)
    assert forecast.result.tolist() == [points] * 8


@pytest.mark.parametrize(("score", "points"), [(2, 1), (3, 0.5), (4, 0)])
def test_a_condition_scores_in_each_of_its_turns(score, points):
    game = battle(
        north=[rifles("a", 90, 58)],
        objectives=[FARM | {"points": 0}],
        conditions=[{"side": "north", "holds": [1], "scored": "each-turn"}],
        sides={"south": {"score": score}},
        rules=NIGHT,
        turns=3,
    )
    forecast = copies(game, 8)
    finish_turn(forecast, 0, "movement")
    play_turns(forecast, 3)
    assert forecast.result.tolist() == [points] * 8
