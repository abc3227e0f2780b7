"""The forecast against the real rules, and the posts that come of it."""

from random import Random

import numpy as np
import pytest

from sangar import catalog
from sangar.games.afrika_korps.bots.belief import Belief
from sangar.games.afrika_korps.bots.forces import Forces
from sangar.games.afrika_korps.bots.forecast import battle as battles
from sangar.games.afrika_korps.bots.forecast.battle import Battle, can_forecast
from sangar.games.afrika_korps.bots.forecast.copies import Copies
from sangar.games.afrika_korps.bots.forecast.intentions import Intentions
from sangar.games.afrika_korps.bots.forecast.search import Candidate, estimates
from sangar.games.afrika_korps.bots.forecast.turns import play
from sangar.games.afrika_korps.bots.player import Player
from sangar.games.afrika_korps.bots.posts import best_posts
from sangar.games.afrika_korps.bots.rollouts import Rollout
from sangar.games.afrika_korps.bots.weights import tuned
from sangar.games.afrika_korps.rules.charts import POINT
from tests.games.afrika_korps.bots.play import LEADER, TANK, objective
from tests.games.afrika_korps.desert import desert

US = "commonwealth"
FAR = "far italian INF 2020"


def forces_of(state, side=US):
    return Forces(state, side, tuned(), Belief(state, side))


def intentions(state, side=US):
    return Intentions(Battle(forces_of(state, side)), Player(side, tuned()).replan(state).missions)


def played(game, turns=99, count=2000, posts=()):
    """The copies after so many turns, and our mean lead in points."""
    usual, random = intentions(game.match.state), np.random.default_rng(1)
    battle, plans = usual.battle, usual.plans(count, random)
    for id, hex in posts:
        plans.post[battle.number[id]] = battle.map.index[hex]
    margins = play(copies := Copies(battle, plans, random), turns)
    return copies, margins.mean() * battle.forces.scale


def steps_of(copies, id):
    return copies.variants.steps[copies.variant[copies.battle.number[id]]].mean()


@pytest.mark.parametrize("target", ["e italian L3/35 0506", "e italian M13/40 0511"])
def test_anti_tank_fire_takes_the_steps_that_it_does_in_the_rules(target):
    game = desert(commonwealth=["gun british 6-pdr 0505"], axis=[f"{target} state=disrupted", FAR])
    copies, _ = played(game, turns=1, posts=[("e", int(target[-4:]))])
    game.order("activate gun")
    state, order, left = game.match.state, game.match.parse("antitank e with gun"), []
    for seed in range(1000):
        (rollout := Rollout(state, dict.fromkeys(state.scenario.sides), seed)).give(order)
        left.append(rollout.state.pieces["e"].steps)
    assert np.mean(left) < 1.7
    assert steps_of(copies, "e") == pytest.approx(np.mean(left), abs=0.15)


def test_luck_averages_nothing():
    army = [LEADER.format("0505"), "a british INF 0505", TANK.format("0506")]
    game = desert(commonwealth=army, axis=["e italian INF 0705", "f italian M13/40 0907"], turns=4)
    luck = played(game)[0].luck
    assert luck.std() > 0.5
    assert abs(luck.mean()) < 4 * luck.std() / (len(luck) / 8) ** 0.5


@pytest.mark.parametrize("mover", ["a british INF 0505", "a british Rolls-Royce 0505"])
def test_marches_cost_what_the_pathfinder_says_and_a_move_keeps_to_its_allowance(mover):
    game = desert(". 1 1 .\n. 1 2 .\n. . 1 .", commonwealth=[mover], axis=[FAR])
    battle = Battle(forces := forces_of(game.match.state))
    kind, pace = battle.units[0].type, battle.pace[battle.afoot[0]]
    starts, goal = np.arange(battle.off_map), battle.map.index[302]
    turns = battle.turns_between(pace, starts, goal)
    costs = forces.pathfinders.of(kind).paths_to((302,)).costs
    assert turns == pytest.approx(costs / (kind.move * POINT))
    ends = battle.end_of_move(pace, starts, goal, 0).astype(int)
    assert (turns[ends] < turns)[starts != goal].all()
    is_one_hex = [
        battle.map.distances(hex)[end] <= 1 for hex, end in zip(battle.map.hexes, ends, strict=True)
    ]
    assert ((battle.turns_between(pace, starts, ends) <= 1.001) | is_one_hex).all()


@pytest.mark.parametrize(
    ("entries", "lead"),
    [
        ({"objectives": objective("0805")}, 5),
        ({"objectives": objective("0805", held_by="axis")}, 5),
        ({"objectives": objective("1805", held_by="axis")}, -5),
        ({"conditions": [{"side": US, "points": 2, "holds": ["0805"], "scored": "each-turn"}]}, 4),
        ({"conditions": [{"side": US, "points": 3, "holds": ["1105"], "by_turn": 1}]}, 0),
        ({"conditions": [{"side": "axis", "points": 3, "clear": ["0905"]}]}, 0),
        ({"sides": {US: {"exit_points": {"west": 2}}}, "rules": {"exit": True}}, 4),
    ],
)
def test_an_unopposed_march_scores_as_the_rules_do(entries, lead):
    game = desert(
        commonwealth=["a british INF 0505"], axis=["far italian 47mm 2020"], turns=2, **entries
    )
    assert played(game, count=8)[1] == pytest.approx(lead)


def test_a_passenger_rides_and_gets_down_and_a_reinforcement_arrives():
    army = ["v british truck 0205", "a british INF aboard=v", "b british INF 0101 arrives=2"]
    entries = {"axis": ["far italian 47mm 2020"], "objectives": objective("1305"), "turns": 2}
    copies, lead = played(desert(commonwealth=army, **entries), count=8)
    assert lead == pytest.approx(5)
    assert steps_of(copies, "b") == 2


def test_tanks_overrun_infantry_without_loss():
    tanks = [f"t{n} british Matilda 0505 tank_leader=true" for n in range(3)]
    goal = objective("0605", held_by="axis")
    game = desert(commonwealth=tanks, axis=["e italian INF 0605", FAR], objectives=goal, turns=5)
    copies, _ = played(game, count=400)
    assert [steps_of(copies, f"t{n}") for n in range(3)] == [2, 2, 2]
    assert (copies.control == 1).mean() > 0.8


def test_the_search_tells_a_safe_hex_from_one_under_a_gun():
    game = desert(commonwealth=[TANK.format("0505")], axis=["e german 88mm 1805"], turns=4)
    usual, random = intentions(game.match.state), np.random.default_rng(1)
    hexes = np.array([usual.battle.map.index[hex] for hex in (1205, 305)])

    def plans_for(picks):
        (plans := usual.plans(picks.shape[1], random)).post[0] = hexes[picks[0]]
        return plans

    options = [Candidate(0, 1, 0, (label,)) for label in "ab"]
    [(under_fire, safe)] = estimates(usual.battle, [options], plans_for, random)
    assert safe > under_fire + 1


@pytest.mark.parametrize(("post", "end"), [(507, 507), (505, 505), (605, 605)])
def test_a_unit_goes_to_its_post_or_assaults_it_though_it_would_rather_do_otherwise(post, end):
    army = [LEADER.format("0505"), "a british INF 0505"]
    game = desert(
        commonwealth=army, axis=["e italian 75mm 0605 state=demoralised dug_in=true", FAR], turns=3
    )
    state, players = game.match.state, {side: Player(side, tuned()) for side in (US, "axis")}
    players[US].take_posts(state, {"a": post})
    rollout = Rollout(state, players, 1)
    while not rollout.state.pieces["a"].spent:
        rollout.step()
    assert rollout.state.pieces["a"].at == end


def test_a_battle_too_large_for_the_tables_is_left_to_the_player(monkeypatch):
    match = catalog.start("desert-4-assault", seed=1)
    while match.state.phase == "setup":
        match.order("ready")
    state, side = match.state, match.state.side
    assert can_forecast(forces_of(state, side))
    monkeypatch.setattr(battles, "MOST_HEXES", 100)
    assert best_posts(Player(side, tuned()).look_at(state), Random(1)) == {}
