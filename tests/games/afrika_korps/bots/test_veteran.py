from random import Random

import pytest

from sangar.games.afrika_korps.bots import veteran
from sangar.games.afrika_korps.bots.evaluation import CAREFUL_WEIGHTS
from sangar.games.afrika_korps.rules.anti_tank import far_apart
from tests.games.afrika_korps.bots.campaigns import TANK, Player, destination, objective
from tests.games.afrika_korps.desert import desert


def race():
    """The last turn: the car can take the hex only if it goes before the enemy walks in."""
    return desert(
        commonwealth=["car british Rolls-Royce 0505", "gun british 25-pdr 2002"],
        axis=["e italian INF 1107", "f italian INF 2010"],
        objectives=objective("1105", held_by="axis"),
        turns=1,
    )


def test_it_sees_that_the_race_for_a_hex_comes_before_a_shot():
    assert Player("regular").choice(race()) == "activate gun"
    assert Player("veteran").choice(race()) == "activate car"


def test_a_skirmish_shows_the_cost_of_closing_with_a_gun():
    game = desert(commonwealth=[TANK.format("0502")], axis=["gun german 88mm 0514"])
    game.order("activate t")
    near, far = (
        veteran.skirmish(CAREFUL_WEIGHTS, 502, game.match.fork(1), order, Random(1))
        for order in ("move t 0507", "move t 0501")
    )
    assert near < far - 1


@pytest.mark.parametrize("budget", [0, 8, 24])
def test_it_keeps_to_its_budget(monkeypatch, budget):
    played = []
    monkeypatch.setattr(veteran, "ROLLOUTS", budget)
    monkeypatch.setattr(veteran, "to_the_end", lambda *given: played.append(given) or 0)
    Player("veteran").choice(race())
    assert len(played) == budget


def test_it_searches_no_further_in_a_game_that_is_decided():
    game = desert(objectives=objective("1105", held_by="axis"), turns=1)
    assert veteran.is_in_doubt(game.match.state)
    lost = [{"hex": f"11{row:02d}", "points": 5, "held_by": "axis"} for row in range(1, 6)]
    assert not veteran.is_in_doubt(desert(objectives=lost, turns=1).match.state)


def test_it_goes_round_armour_that_is_under_fire():
    game = desert(
        commonwealth=["t british Crusader 1603 tank_leader=true", "gun british 2-pdr 1016"],
        axis=["e german PzIII 1010 state=disrupted"],
    )
    game.order("activate t")
    offset = game.match.state.scenario.grid.offset
    hex = destination(Player("veteran").choice(game))
    assert game.match.state.scenario.grid.distance(hex, 1010) <= 5
    assert far_apart(offset(1010, hex), offset(1010, 1016))


def test_it_keeps_a_car_further_from_tanks_that_have_yet_to_move():
    game = desert(
        commonwealth=["car british Rolls-Royce 0110"],
        axis=["e german PzIII 1610", "f german PzIII 1610"],
        objectives=objective("1410"),
    )
    game.order("activate car")
    distance = game.match.state.scenario.grid.distance
    regular, veteran = (Player(level).choice(game) for level in ("regular", "veteran"))
    assert distance(destination(regular), 1610) <= 11
    assert veteran == "end" or distance(destination(veteran), 1610) > 11
