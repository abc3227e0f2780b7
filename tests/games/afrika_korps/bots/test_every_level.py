import os
import subprocess
import sys

import pytest

from sangar import catalog
from sangar.games.afrika_korps.bots import veteran
from tests.games.afrika_korps.bots.play import (
    BENCH,
    EVERYTHING,
    LEADER,
    TANK,
    Player,
    column,
    objective,
    verbs,
)
from tests.games.afrika_korps.desert import desert


@pytest.fixture(params=["recruit", "regular", "veteran"])
def bot(request, monkeypatch):
    monkeypatch.setattr(veteran, "WORK", 0)  # `test_veteran.py` and the puzzles try its search
    return Player(request.param)


def test_it_marches_on_an_objective_with_its_leader_and_digs_in(bot):
    army = [LEADER.format("0305"), "a british INF 0305", "b british HMG 0306"]
    orders, end = bot.battle(commonwealth=army, objectives=objective("1105"))
    assert end.control[1105] == "commonwealth"
    assert [order for order in orders if order.startswith("activate")][:2] == ["activate lt"] * 2
    assert end.pieces["a"].dug_in


def test_it_passes_when_nothing_is_worth_doing(bot):
    held = objective("0505", held_by="commonwealth")
    orders, _ = bot.battle(commonwealth=["a british INF 0505 dug_in=true"], objectives=held)
    assert set(orders) == {"pass"}


@pytest.mark.parametrize(("enemy", "stays"), [("0508", True), ("2424", False)])
def test_it_leaves_an_objective_only_when_no_enemy_is_near(bot, enemy, stays):
    hexes = [*objective("0505", held_by="commonwealth"), {"hex": "0502", "points": 9}]
    _, end = bot.battle(
        commonwealth=["a british INF 0505"], axis=[f"e italian INF {enemy}"], objectives=hexes
    )
    assert (end.pieces["a"].at == 505) == stays


def test_it_goes_round_the_sea(bot):
    sea = column(7, range(1, 12))
    _, end = bot.battle(
        commonwealth=[TANK.format("0503")],
        objectives=objective("0903"),
        map={"areas": [{"hexes": sea}]},
        markers={"ocean": ["0701"]},
    )
    assert end.control[903] == "commonwealth"


@pytest.mark.parametrize("kind", ["salt_marsh", "minefield"])
def test_it_goes_round_marsh_and_mines(bot, kind):
    belt = column(7, range(1, 7))
    orders, end = bot.battle(
        commonwealth=[TANK.format("0503")],
        objectives=objective("0903"),
        map={"areas": [{"hexes": belt}]},
        markers={kind: dict.fromkeys(belt, 2) if kind == "minefield" else belt[:1]},
    )
    assert end.control[903] == "commonwealth"
    assert set(belt).isdisjoint(" ".join(orders).split())


def test_engineers_fill_a_ditch_that_bars_the_tanks(bot):
    orders, end = bot.battle(
        commonwealth=[TANK.format("0405"), "eng british ENG 0505"],
        objectives=objective("2005"),
        markers={"ditch": column(7)},
    )
    assert orders.count("fill eng") == 3
    assert end.control[2005] == "commonwealth"


def test_engineers_sweep_mines_before_the_rest_go_through(bot):
    orders, end = bot.battle(
        commonwealth=[TANK.format("0405"), "eng british ENG 0505"],
        objectives=objective("2005"),
        markers={"minefield": dict.fromkeys(column(7), 2)},
    )
    assert orders.count("sweep eng") == 2
    assert (end.pieces["t"].at, end.pieces["t"].steps) == (2005, 2)


@pytest.mark.parametrize(
    ("unit", "order"), [("w british Matilda 1205", "crush w"), ("w british INF 1205", "cut w")]
)
def test_a_unit_with_nothing_better_to_do_clears_the_wire_that_it_stands_in(bot, unit, order):
    orders, _ = bot.battle(
        commonwealth=[unit],
        markers={"wire": column(12)},
        objectives=objective("0101", held_by="commonwealth"),
        turns=1,
    )
    assert order in orders


def test_it_runs_for_the_edge_that_scores(bot):
    _, end = bot.battle(
        commonwealth=["lorry british truck 1010", "a british INF aboard=lorry"],
        sides={"commonwealth": {"exit_points": {"west": 2}}},
    )
    assert end.pieces["a"].left_by == "west"


def test_a_rearguard_leaves_all_but_the_unit_that_keeps_its_objective(bot):
    _, end = bot.battle(
        commonwealth=[LEADER.format("0505"), "a british INF 0505", TANK.format("0505")],
        objectives=objective("0505", held_by="commonwealth"),
        sides={"commonwealth": {"exit_points": {"west": 1}}},
    )
    assert sorted(end.pieces[id].status for id in "at") == ["exited", "on-map"]
    assert end.control[505] == "commonwealth"


def test_it_rides_when_far_and_gets_down_short_of_the_enemy(bot):
    army = ["lorry british truck 0105", "a british INF 0105", LEADER.format("0105")]
    orders, end = bot.battle(
        commonwealth=army, axis=["e italian HMG 2005"], objectives=objective("2005")
    )
    assert orders[1] == "load lorry a lt"
    drives = orders[: orders.index("unload lorry")]
    last = [order for order in drives if order.startswith("move lorry")][-1]
    assert 2 < end.scenario.grid.distance(int(last.split()[-1]), 2005) <= 10


def test_it_tows_a_gun_to_an_objective_and_unhitches_it(bot):
    army = ["lorry british truck 0105", "gun british 2-pdr 0105"]
    orders, end = bot.battle(commonwealth=army, objectives=objective("1505"))
    assert [verb for verb in verbs(orders) if "load" in verb] == ["load", "unload"]
    assert end.control[1505] == "commonwealth"


def test_it_fires_at_the_likelier_target(bot):
    game = desert(
        commonwealth=["a british INF 0505 dug_in=true"],
        axis=["open italian INF 0507", "hidden italian INF 0503"],
        markers={"entrenchment": ["0503"]},
    )
    assert bot.first_action(game) == "fire 0507 with a"


def test_a_gun_shoots_at_the_armour_that_it_can_pierce(bot):
    game = desert(
        commonwealth=["gun british 2-pdr 0505"],
        axis=["thick german PzIII 0508", "thin german PzI 0502"],
    )
    assert bot.first_action(game) == "antitank thin with gun"


def test_it_bombards_and_calls_barrages(bot):
    orders, _ = bot.battle(
        commonwealth=["gun british 25-pdr 0505", LEADER.format("0505")],
        axis=["e italian INF 0515"],
        sides={"commonwealth": {"offboard": [14]}},
    )
    assert "bombard 0515 with gun" in orders
    assert any(order.startswith("barrage 0515") for order in orders)


@pytest.mark.parametrize(
    ("enemies", "assaults"),
    [
        (["e italian INF 0506 state=demoralised"], True),
        (["e german HMG 0506", "f german HMG 0506"], False),
    ],
)
def test_it_assaults_only_at_good_odds(bot, enemies, assaults):
    army = [LEADER.format("0505"), "a british INF 0505", "b british INF 0505"]
    game = desert(commonwealth=army, axis=enemies, markers={"entrenchment": ["0506"]})
    assert (bot.first_action(game) == "assault 0506 with a b lt") == assaults


@pytest.mark.parametrize(
    ("firer", "answer"), [("german HMG", "fire 0506 with e"), ("german 37mm", "hold")]
)
def test_it_answers_a_move_with_fire_that_may_tell(bot, firer, answer):
    game = desert(
        commonwealth=["a british INF 0505", "lt british captain 0506 morale=9 rally=1"],
        axis=[f"e {firer} 0509"],
    )
    game.play("activate lt", "move a 0506")
    assert bot.choice(game) == answer


def test_it_demands_surrender_before_all_else(bot):
    game = desert(
        commonwealth=[TANK.format("0505")], axis=["e italian INF 0506"], rules={"surrender": True}
    )
    assert bot.choice(game) == "demand 0506"


def test_it_recovers(bot):
    assert (
        bot.first_action(desert(commonwealth=["a british INF 0505 state=disrupted"])) == "recover a"
    )


def test_it_sets_up_towards_its_objective_and_together(bot):
    zone = [hex for number in range(1, 6) for hex in column(number, range(1, 9))]
    army = [LEADER.format("0101"), "a british INF 0101", "b british INF 0102"]
    orders, _ = bot.battle(
        commonwealth=army, objectives=objective("1207"), sides={"commonwealth": {"zone": zone}}
    )
    placed = dict(order.split()[1:] for order in orders[: orders.index("ready")])
    assert orders.index("ready") == len(placed) == 3
    assert {hex[:2] for hex in placed.values()} <= {"04", "05"}
    assert placed["lt"] in (placed["a"], placed["b"])


@pytest.mark.parametrize(("level", "side"), [("recruit", "axis"), ("regular", "commonwealth")])
def test_it_beats_random_play_and_never_activates_for_nothing(level, side):
    match, last = catalog.start(BENCH, seed=3), ""
    ours, theirs = Player(level), Player("random")
    while match.to_act:
        order = (ours if match.to_act == side else theirs).choose(match)
        assert not (match.to_act == side and last.startswith("activate") and order == "end")
        match.order(last := order)
    assert match.state.result == side


def test_each_level_plays_the_same_game_under_any_hash_seed_and_after_any_other():
    script = (
        "import sys; from sangar import catalog\n"
        "from sangar.games.afrika_korps.bots import veteran; veteran.WORK = 600\n"
        "for level in sys.argv[2:]:\n"
        "    match, bot = catalog.start(sys.argv[1], seed=1), catalog.bot(level, 1)\n"
        "    while match.to_act: match.order(bot.choose(match))\n"
        "    print(level, bot.failures, [entry.order for entry in match.log.since()])"
    )
    levels = ["recruit", "regular", "veteran"]
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script, EVERYTHING, *order],
            env=os.environ | {"PYTHONHASHSEED": seed},
            text=True,
        ).splitlines()
        for seed, order in (("1", levels), ("2", levels[::-1]))
    )
    assert first == second[::-1]
    assert all(line.split()[1] == "0" and "move" in line for line in first)
