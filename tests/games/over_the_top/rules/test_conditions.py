"""Victory conditions, and minor and major victories."""

import pytest

from sangar.core import InvalidFile
from sangar.games.over_the_top.files.checks import design_faults
from tests.games.over_the_top.rules.battle import battle, box, row, scenario, unit

OBJECTIVES = [{"outline": box(x, 40, x + 20, 60), "points": 0} for x in (10, 40, 70)]


def norths(**keys):
    return {"side": "north"} | keys


def played_out(game):
    while not game["result"]:
        game.end_sequence()
        game.end_sequence("61" if game["turn"] < game["turns"] else "")
        if not game["result"]:
            game.order("first")
    return game


def in_objectives(count):
    return [unit(f"n{x}", (x, 50)) for x in (20, 50, 80)[:count]] + [unit("rear", (5, 5))]


@pytest.mark.parametrize(
    ("held", "outcome"), [(1, ("south", "minor")), (2, ("north", "minor")), (3, ("north", "major"))]
)
def test_one_condition_is_a_minor_victory_and_both_a_major_one(held, outcome):
    game = battle(
        turns=1,
        north=in_objectives(held),
        objectives=OBJECTIVES,
        conditions=[norths(holds=[1, 2, 3], at_least=2), norths(holds=[3])],
        victory={"needs": {"north": {"major": 2}}, "otherwise": "south"},
    )
    assert (played_out(game)["result"], game["level"]) == outcome


@pytest.mark.parametrize(
    ("keys", "points"),
    [({}, 0), ({"by_turn": 1}, 2), ({"from_turn": 3}, 0), ({"scored": "each-turn"}, 4)],
)
def test_an_objective_left_in_turn_3_keeps_what_it_has_scored(keys, points):
    conditions = [norths(holds=[1], points=2, **keys)]
    game = battle(turns=3, north=in_objectives(1), objectives=OBJECTIVES, conditions=conditions)
    for _ in range(2):
        game.end_sequence()
        game.end_sequence("61")
        game.order("first")
    game.order("move n20 by 0,-14")
    assert played_out(game)["score"]["north"] == points


@pytest.mark.parametrize(("y", "times"), [(70, 0), (70.1, 1)])
def test_an_enemy_at_the_very_distance_spoils_clear_ground(y, times):
    conditions = [norths(clear=[1], within=10)]
    game = battle(south=[unit("b", (20, y))], objectives=OBJECTIVES, conditions=conditions)
    assert game["conditions"][0]["times"] == times


def test_losses_are_figures_of_the_types_named():
    game = battle(
        "shooting",
        north=[unit("a", *row(50, 10, 6))],
        south=[unit("b", *row(50, 40, 6), type="support")],
        conditions=[
            norths(inflicts=2, scored="each-multiple", points=3),
            norths(inflicts=1, kinds=["infantry"]),
            {"side": "south", "suffers_at_most": 1, "kinds": ["support"]},
        ],
    )
    assert game["score"] == {"north": 0, "south": 1}
    game.order("shoot a at b", "441111 55")
    assert game["score"] == {"north": 3, "south": 0}


def test_destroying_the_enemy_is_a_major_victory():
    armies = {"north": [unit("a", (50, 10))], "south": [unit("b", (50, 40))]}
    game = battle("shooting", victory={"major_margin": 9}, **armies)
    game.order("shoot a at b", "4 5")
    assert (game["result"], game["level"]) == ("north", "major")


def test_under_fog_a_side_sees_the_conditions_only_as_it_knows_them():
    def seen(enemy_at):
        game = battle(
            south=[unit("b", enemy_at)],
            objectives=OBJECTIVES,
            conditions=[norths(clear=[1], scored="each-turn")],
            rules={"fog_of_war": True, "visibility": 20},
        )
        game.end_sequence()
        game.end_sequence("61")
        told = [entry.seen_by("north", None) for entry in game.match.log.since()]
        known = game.match.summary("north"), [entry.events for entry in told if entry]
        return known, game.match.state.victory.earned

    (near, spoilt), (far, earned) = seen((20, 50)), seen((20, 100))
    assert (spoilt, earned, near[0]["score"]["north"]) == ({}, {0: 1}, 1)
    assert near == far


@pytest.mark.parametrize(
    ("keys", "place"),
    [({}, ""), ({"holds": [4]}, ".holds"), ({"holds": [1], "side": "east"}, ".side")],
)
def test_a_condition_that_means_nothing_is_refused(keys, place):
    with pytest.raises(InvalidFile) as refused:
        scenario(objectives=OBJECTIVES, conditions=[norths(**keys)])
    assert [fault.place for fault in refused.value.faults] == [f"conditions[1]{place}"]


@pytest.mark.parametrize(
    ("keys", "key"),
    [
        ({"holds": [1]}, None),
        ({"holds": [1], "by_turn": 1}, "holds"),
        ({"inflicts": 99}, "inflicts"),
        ({"inflicts": 1, "kinds": ["support"]}, "inflicts"),
        ({"suffers_at_most": 1, "kinds": ["dragons"]}, "kinds"),
    ],
)
def test_check_finds_what_cannot_be_met(keys, key):
    game = scenario(objectives=OBJECTIVES, conditions=[norths(**keys)])
    expected = [f"conditions[1].{key}"] if key else []
    assert [fault.place for fault in design_faults(game.scenario)] == expected
