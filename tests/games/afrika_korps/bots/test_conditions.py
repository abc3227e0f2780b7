"""`regular` meets each kind of victory condition, and works against the enemy's."""

import pytest

from sangar import catalog
from sangar.core import Dice, Match
from tests.games.afrika_korps.desert import scenario

ROAD = [f"09{row:02d}" for row in range(1, 11)]
INFANTRY = ["l british captain 0205", "a british INF 0205", "b british INF 0205"]
TANKS = [f"t{n} british Matilda 0205 tank_leader=true" for n in range(2)]
TRUCKS = ["c british truck 0205", "d british truck 0205"]
BOTH = INFANTRY + [tank.replace("0205", "0206") for tank in TANKS]
FAR = "far italian INF 1201"


def outcome(condition, commonwealth, axis, playing=("commonwealth",), seed=1, level="regular"):
    """How many times the condition scores. A side that is not playing always passes."""
    owner = condition.setdefault("side", "commonwealth")
    other = "axis" if owner == "commonwealth" else "commonwealth"
    each = condition.get("scored", "once") != "once"
    game = scenario(
        map={"columns": 12, "rows": 10, "roads": [ROAD]},
        turns=6,
        commonwealth=commonwealth,
        axis=axis,
        sides={side: {"loss_rate": 0} for side in (owner, other)},
        conditions=[condition],
        victory={} if each else {"needs": {owner: {}}, "otherwise": other},
    )
    match, bot = Match.begin(game, Dice.seeded(seed)), catalog.bot(level, seed)
    while side := match.to_act:
        idle = "hold" if match.state.phase == "opportunity" else "pass"
        match.order(bot.decide(match) if side in playing else idle)
    return match.summary()["conditions"][0]["times"]


OURS = {
    "some hexes": ({"holds": ["0503", "0507", "1210"], "at_least": 2}, INFANTRY, [FAR], 1),
    "by a turn": ({"holds": ["0805"], "by_turn": 2}, INFANTRY, [FAR], 1),
    "each turn": ({"holds": ["0805"], "scored": "each-turn"}, INFANTRY, [FAR], 5),
    "clear": ({"clear": ["0808"], "within": 1}, BOTH, ["x italian INF 0809 steps=1", FAR], 1),
    "road": ({"road": ["0901", "0910"]}, BOTH, ["x italian INF 0908 steps=1", FAR], 1),
    "exit": ({"exits": 4, "edge": "east"}, INFANTRY, [FAR], 1),
    "exit in time": ({"exits": 2, "edge": "south", "by_turn": 3}, INFANTRY, [FAR], 1),
    "convoy": ({"exits": 2, "edge": "east", "kinds": ["truck"]}, INFANTRY + TRUCKS, [FAR], 1),
    "leader": ({"exits": 1, "kinds": ["leader"]}, INFANTRY, [FAR], 1),
    "one kind": (
        {"inflicts": 1, "kinds": ["truck"]},
        TANKS,
        ["x italian INF 0201", "y italian truck 1009"],
        1,
    ),
    "multiples": (
        {"inflicts": 2, "scored": "each-multiple"},
        TANKS,
        ["x italian INF 0705", FAR],
        1,
    ),
}
RUNNERS = ["x italian INF 0605", "k italian captain 0605"]
DISTANT = ["x italian INF 1105", "k italian captain 1105"]
THEIRS = {
    "some hexes": ({"holds": ["0707", "0709", "1201"], "at_least": 2}, BOTH, [*RUNNERS, FAR]),
    "by a turn": ({"holds": ["0305"], "by_turn": 3}, TANKS, DISTANT),
    "each turn": ({"holds": ["0305"], "scored": "each-turn"}, TANKS, DISTANT),
    "clear": ({"clear": ["0808"], "within": 1}, INFANTRY, [FAR]),
    "road": ({"road": ["0901", "0910"]}, INFANTRY, [FAR]),
    "exit": ({"exits": 2, "edge": "west"}, BOTH, DISTANT),
    "one kind": ({"suffers_at_most": 0, "kinds": ["gun"]}, TANKS, ["y italian 65mm 1009", FAR]),
}


@pytest.mark.parametrize("kind", OURS)
def test_regular_meets_its_condition_against_a_passive_enemy(kind):
    condition, ours, theirs, times = OURS[kind]
    assert outcome(dict(condition), ours, theirs, playing=()) == 0
    assert outcome(dict(condition), ours, theirs) >= times


@pytest.mark.parametrize("kind", THEIRS)
def test_regular_stops_a_condition_that_its_enemy_would_otherwise_meet(kind):
    condition, ours, theirs = THEIRS[kind]
    condition = condition | {"side": "axis"}
    assert outcome(condition, ours, theirs, playing=("axis",)) > 0
    both = "axis", "commonwealth"  # the dice may let the enemy through
    assert any(outcome(condition, ours, theirs, both, seed) == 0 for seed in (1, 0, 4))
