"""`regular` meets each kind of victory condition, and works against the enemy's."""

from random import Random

import pytest

from sangar.core import Dice, Match
from sangar.games.over_the_top.bots import BOTS
from tests.games.over_the_top.rules.battle import box, row, scenario, unit

OBJECTIVES = [{"outline": box(x, 34, x + 12, 46), "points": 0} for x in (8, 34, 60)]
NORTH = [unit("a", *row(14, 6, 5)), unit("b", *row(44, 6, 5))]
HIDDEN = unit("far", (76, 116))
"""Behind a wood, so that the game does not end with the enemy destroyed."""
WOOD = {"kind": "dense-wood", "outline": box(0, 84, 80, 110)}


def outcome(condition, south, playing=("north",), seed=1):
    """How many times the condition scores. South is a `recruit`, if it plays at all."""
    owner = condition["side"]
    levels = {"needs": {owner: {}}, "otherwise": "south" if owner == "north" else "north"}
    game = scenario(
        table=[80, 120],
        turns=5,
        north=NORTH,
        south=[*south, HIDDEN],
        terrain=[WOOD],
        objectives=OBJECTIVES,
        conditions=[condition],
        victory={} if "scored" in condition else levels,
    )
    match, random = Match.begin(game, Dice.seeded(seed)), Random(seed)
    while side := match.to_act:
        idle = "first" if match.state.phase == "initiative" else "next"
        level = "regular" if side == "north" else "recruit"
        match.order(BOTS[level](match, random, {}).order if side in playing else idle)
    return match.summary()["conditions"][0]["times"]


SCOUTS = [unit("x", *row(36, 80, 2))]
OURS = {
    "some": ({"holds": [1, 2, 3], "at_least": 2}, [], 1),
    "by a turn": ({"holds": [2], "by_turn": 2}, [], 1),
    "each turn": ({"holds": [2], "scored": "each-turn"}, [], 4),
    "clear": ({"clear": [2], "within": 20}, [unit("x", *row(36, 62, 2))], 1),
    "one type": (
        {"inflicts": 2, "kinds": ["support"]},
        [unit("x", *row(30, 80, 6), type="support")],
        1,
    ),
}
THEIRS = {
    "some": ({"holds": [1, 2], "at_least": 1}, SCOUTS),
    "by a turn": ({"holds": [2], "by_turn": 4}, SCOUTS),
    "each turn": ({"holds": [2], "scored": "each-turn"}, SCOUTS),
    "clear": ({"clear": [2], "within": 10}, []),
    "one type": (
        {"suffers_at_most": 0, "kinds": ["support"]},
        [unit("x", *row(30, 50, 6), type="support")],
    ),
}


@pytest.mark.parametrize("kind", OURS)
def test_regular_meets_its_condition_against_a_passive_enemy(kind):
    condition, south, times = OURS[kind]
    assert outcome(condition | {"side": "north"}, south, playing=()) == 0
    assert outcome(condition | {"side": "north"}, south) >= times


@pytest.mark.parametrize("kind", THEIRS)
def test_regular_stops_a_condition_that_its_enemy_would_otherwise_meet(kind):
    condition, south = THEIRS[kind]
    assert outcome(condition | {"side": "south"}, south, playing=("south",)) > 0
    assert outcome(condition | {"side": "south"}, south, playing=("south", "north")) == 0
