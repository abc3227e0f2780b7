import pickle

import pytest

from sangar import catalog
from sangar.games.afrika_korps.bots import veteran
from sangar.games.afrika_korps.rules.sight import has_sight
from tests.games.afrika_korps.bots.play import (
    LEADER,
    TANK,
    Player,
    destination,
    objective,
    verbs,
)
from tests.games.afrika_korps.desert import desert


@pytest.fixture
def bot():
    return Player("regular")


def test_the_group_with_a_shot_acts_before_the_group_that_marches(bot):
    marchers = [LEADER.format("0120"), *(f"{id} british INF 0120" for id in "abc")]
    game = desert(
        commonwealth=[*marchers, TANK.format("0505")],
        axis=["e german PzI 0508"],
        objectives=objective("0920"),
    )
    assert bot.choice(game) == "activate t"


def test_a_leader_brings_two_hexes_into_one_volley(bot):
    army = [
        LEADER.format("0505"),
        "a australian INF 0505 dug_in=true",
        "b australian INF 0605 dug_in=true",
    ]
    game = desert(
        commonwealth=army,
        axis=["e italian INF 0507", "f italian INF 0507"],
        markers={"entrenchment": ["0507"]},
        objectives=objective("0505", held_by="commonwealth"),
    )
    game.order("activate lt")
    assert bot.choice(game) == "fire 0507 with a b"


def test_it_shells_the_crowded_hex(bot):
    game = desert(
        commonwealth=["gun british 25-pdr 0505"],
        axis=["e italian INF 0513", *(f"{id} italian INF 1010" for id in "fgh")],
    )
    assert bot.first_action(game) == "bombard 1010 with gun"


def test_a_tank_fights_from_beyond_the_range_of_its_enemy(bot):
    game = desert(commonwealth=[TANK.format("0503")], axis=["e italian M13/40 0513"])
    hex = destination(bot.first_action(game))
    assert game.match.state.scenario.grid.distance(hex, 513) == 5


def test_a_tank_keeps_behind_a_hill_from_a_stronger_one(bot):
    game = desert(
        commonwealth=["t british Crusader 0503 tank_leader=true"],
        axis=["e german PzIII 0711"],
        map={"areas": [{"hexes": ["0708"]}]},
        markers={"hill": ["0708"]},
    )
    assert destination(bot.first_action(game)) in (706, 707)


def test_it_comes_on_through_dead_ground(bot):
    game = desert(
        commonwealth=[TANK.format("0110")],
        axis=["gun german 88mm 1410"],
        objectives=objective("1110"),
        map={"areas": [{"hexes": ["1011", "1012", "1013", "1014"]}]},
        markers={"hill": ["1011"]},
    )
    hex = destination(bot.first_action(game))
    assert hex > 500
    assert not has_sight(game.match.state.scenario.ground, 1410, hex)


def test_a_gun_is_pushed_to_where_it_bears(bot):
    game = desert(
        commonwealth=["gun british 6-pdr 0505", "a british INF 0505"],
        axis=["e italian M13/40 0514"],
        rules={"manhandling": True},
    )
    assert bot.first_action(game) == "push gun 0506 with a"


def test_a_gun_fires_at_a_lorry_that_will_be_gone_by_its_own_segment(bot):
    game = desert(
        commonwealth=["lorry british truck 0503", "a british INF aboard=lorry"],
        axis=["e german 37mm 0405"],
        sides={"commonwealth": {"exit_points": {"west": 2}}},
    )
    game.play("activate lorry", "move lorry 0403")
    assert bot.choice(game) == "antitank lorry with e"


def test_it_leaves_a_guard_on_its_objective_when_it_assaults(bot):
    game = desert(
        commonwealth=[LEADER.format("0505"), "a british INF 0505", "b british INF 0505"],
        axis=["e italian INF 0506 state=demoralised", "f german INF 0803"],
        objectives=objective("0505", held_by="commonwealth"),
        turns=2,
    )
    game.order("activate lt")
    order = bot.choice(game)
    assert not {"a", "b"} <= set(order.split()) or order.startswith("fire")


def test_an_armoured_car_snatches_an_empty_objective_in_the_last_turn(bot):
    _, end = bot.battle(
        commonwealth=["car british Rolls-Royce 0505"],
        axis=["e italian L3/35 0503"],
        objectives=objective("1105", held_by="axis"),
        turns=1,
    )
    assert end.control[1105] == "commonwealth"


def test_an_empty_truck_bars_the_way_to_an_objective_in_the_last_turn(bot):
    _, end = bot.battle(
        commonwealth=["lorry british truck 0505"],
        axis=["car german SdKfz~222 1405"],
        objectives=objective("0805", held_by="commonwealth"),
        turns=1,
    )
    assert end.pieces["lorry"].at == 805


@pytest.mark.parametrize("level", ["regular", "veteran"])
def test_it_plays_on_with_its_memory_pickled_lost_or_from_another_battle(level, monkeypatch):
    monkeypatch.setattr(veteran, "WORK", 0)
    elsewhere, bot = catalog.start("girba", seed=1), catalog.bot(level, 1)
    for _ in range(40):
        elsewhere.order(bot.choose(elsewhere))
    match, given = catalog.start("derna-road", seed=2), []
    while match.state.turn < 4:
        given.append(bot.choose(match))
        match.order(given[-1])
        bot.memories = pickle.loads(pickle.dumps(bot.memories)) if len(given) % 7 else {}
    assert bot.failures == 0
    assert verbs(given).count("move") > 15


def test_a_supply_truck_goes_round_an_enemy_on_the_road(bot):
    orders, end = bot.battle(
        commonwealth=["lorry british truck 0105", "tommy british INF 0124"],
        axis=["gun italian HMG 1205"],
        map={"roads": [[f"{column:02d}05" for column in range(1, 25)]]},
        conditions=[{"side": "commonwealth", "exits": 1, "edge": "east", "kinds": ["truck"]}],
    )
    way = [
        int(hex) for order in orders if order.startswith("move lorry") for hex in order.split()[2:]
    ]
    assert end.pieces["lorry"].left_by == "east"
    assert min(end.scenario.grid.distances(1205, way)) > 3


@pytest.mark.parametrize("name", ["bardia", "girba"])
def test_it_beats_a_passer_from_either_side(bot, name):
    for side in ("commonwealth", "axis"):
        _, end = bot.against_a_passer(catalog.start(name, seed=1), side)
        assert end.result == side


def test_it_uses_the_kinds_of_order_that_a_siege_calls_for(bot):
    used = set()
    for name in ("bardia", "girba"):
        match = catalog.start(name, seed=1)
        while match.to_act:
            match.order(order := bot.choose(match))
            used.update(verbs([order]))
    wanted = "place barrage move unload fire bombard antitank assault demand exit fill dig recover"
    assert used >= set(wanted.split())
