import pickle
from itertools import combinations

import numpy as np
import pytest

from sangar import catalog
from sangar.games.afrika_korps.bots import posts, veteran
from sangar.games.afrika_korps.bots.player import Player as Policy
from sangar.games.afrika_korps.bots.rollouts import Rollout
from sangar.games.afrika_korps.bots.weights import tuned
from sangar.games.afrika_korps.rules.anti_tank import far_apart
from tests.games.afrika_korps.bots.play import TANK, Player, destination, objective
from tests.games.afrika_korps.desert import desert


def rollout(state, seed):
    return Rollout(state, {side: Policy(side, tuned()) for side in state.scenario.sides}, seed)


def test_a_roll_depends_on_the_seed_and_the_roller_and_not_on_other_rolls():
    state = desert().match.state
    first, second, other = (rollout(state, seed) for seed in (1, 1, 2))
    second.roll(2, "fire", pieces=["b"])
    rolls = [
        [each.roll(2, "fire", pieces=["a"]).faces for _ in range(9)]
        for each in (first, second, other)
    ]
    assert rolls[0] == rolls[1] != rolls[2]
    assert len(set(rolls[0])) > 4


def test_the_dice_of_rollouts_are_fair():
    state = desert().match.state
    faces = [
        f for seed in range(1500) for f in rollout(state, seed).roll(2, "fire", side="axis").faces
    ]
    assert all(430 < faces.count(face) < 570 for face in range(1, 7))


def test_luck_averages_nothing():
    game = desert(commonwealth=["gun british 2-pdr 0505"], axis=["e italian M13/40 0508"])
    game.order("activate gun")
    lucks = []
    for seed in range(600):
        trial = rollout(game.match.state, seed)
        trial.give(game.match.parse("antitank e with gun"))
        lucks.append(trial.luck("commonwealth"))
    assert max(lucks) > 2
    assert abs(sum(lucks) / len(lucks)) < 0.15


@pytest.mark.parametrize("budget", [0, 1200])
def test_it_keeps_to_its_budget(monkeypatch, budget):
    given, give = [], Rollout.give
    monkeypatch.setattr(veteran, "WORK", budget)
    monkeypatch.setattr(Rollout, "give", lambda *each: given.append(1) or give(*each))
    game = desert(
        commonwealth=["car british Rolls-Royce 0505", "a british INF 0506"],
        axis=["e italian INF 1107", "f italian INF 1306"],
        objectives=objective("1105", held_by="axis"),
        turns=2,
    )
    player = Player("veteran")
    while game.match.state.turn == 1 and game.match.to_act == "commonwealth":
        game.match.order(player.choice(game))
    assert budget / 4 <= len(given) <= 2 * budget


def test_it_forecasts_again_only_when_the_enemy_has_changed_and_within_its_budget(monkeypatch):
    asked = []
    monkeypatch.setattr(veteran, "WORK", 0)
    monkeypatch.setattr(veteran, "FORECASTS", 2)
    monkeypatch.setattr(veteran, "best_posts", lambda seen, _: asked.append(seen.state) or {})
    match, bot = catalog.start("desert-4-assault", seed=1), Player("veteran")
    while match.state.turn < 4:
        match.order(bot.choose(match))
    moments = [(state.turn, state.side) for state in asked]
    assert max(map(moments.count, moments)) == 2
    for before, after in combinations(asked, 2):
        enemy = before.scenario.enemy_of[before.side]
        if (before.turn, before.side) == (after.turn, after.side):
            assert before.army(enemy) != after.army(enemy)


def test_it_gives_the_move_that_the_forecast_favours_and_pickles_without_the_tables(monkeypatch):
    favoured = []

    def favouring_the_second(battle, choices, plans_for, random):
        plans = plans_for(np.ones((1, 8), int))
        favoured.append(battle.map.hexes[plans.post[0, 0]])
        return [np.eye(len(choices[0]))[1]]

    monkeypatch.setattr(veteran, "WORK", 0)
    monkeypatch.setattr(posts, "estimates", favouring_the_second)
    game = desert(commonwealth=[TANK.format("0505")], axis=["e german PzIII 1305"], turns=6)
    player, usual = Player("veteran"), game.match.copy()
    for bot, match in ((player, game.match), (Player("regular"), usual)):
        while match.to_act == "commonwealth":
            match.order(bot.choose(match))
    assert game.match.state.pieces["t"].at == favoured[0] != usual.state.pieces["t"].at
    assert len(pickle.dumps(player.bot.memories)) < 10_000


def test_it_goes_round_armour_that_is_under_fire(monkeypatch):
    monkeypatch.setattr(veteran, "WORK", 0)
    game = desert(
        commonwealth=["t british Crusader 1603 tank_leader=true", "gun british 2-pdr 1016"],
        axis=["e german PzIII 1010 state=disrupted"],
    )
    game.order("activate t")
    offset = game.match.state.scenario.grid.offset
    hex = destination(Player("veteran").choice(game))
    assert game.match.state.scenario.grid.distance(hex, 1010) <= 5
    assert far_apart(offset(1010, hex), offset(1010, 1016))


def test_under_fog_it_does_not_search(monkeypatch):
    monkeypatch.setattr(veteran, "best_posts", None)
    monkeypatch.setattr(veteran, "Rollout", None)
    match, player = (
        catalog.start("desert-2-convoy", seed=1, rules={"fog_of_war": True}),
        Player("veteran"),
    )
    while match.to_act:
        match.order(player.choose(match))
    assert player.bot.failures == 0
