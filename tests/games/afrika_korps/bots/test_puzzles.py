"""Small positions with a right play. `veteran` has the Commonwealth, and moves first.

`SANGAR_GAMES=20` tries each with that many seeds.
"""

import os
from typing import NamedTuple

import pytest

from sangar.core import Dice, Match
from tests.games.afrika_korps.bots.play import Player, column
from tests.games.afrika_korps.desert import scenario

SEEDS = range(int(os.environ.get("SANGAR_GAMES", "1")))
FAR = "far italian INF 1401"
FAR_GUN = "far italian 47mm 1401"


def goal(hex, points=3, held_by="axis"):
    return {"hex": hex, "points": points, "held_by": held_by}


def ours(hex, points=3):
    return goal(hex, points, "commonwealth")


def wins(orders, end):
    return end.result == "commonwealth"


def gives(*starts):
    """The first action is one of these."""
    return lambda orders, _: next(o for o in orders if "activate" not in o).startswith(starts)


def ever(start):
    return lambda orders, _: any(order.startswith(start) for order in orders)


class Puzzle(NamedTuple):
    ours: list[str]
    theirs: list[str]
    objectives: list[dict]
    is_solved: object = wins
    turns: int = 1
    more: dict = {}  # noqa: RUF012


LORRY = ["lorry british truck 0205", "a british INF aboard=lorry"]
CAR = "car british Rolls-Royce 0205"
SQUAD = ["lt british lieutenant 0505 morale=9 fire=1", *(f"{id} british INF 0505" for id in "abc")]
WEST = {"sides": {"commonwealth": {"exit_points": {"west": 2}}}, "rules": {"exit": True}}
EAST = {"sides": {"commonwealth": {"exit_points": {"east": 2}}}, "rules": {"exit": True}}

PUZZLES = {
    "drive and unload on the hex": Puzzle(LORRY, [FAR], [goal("0705")]),
    "load, drive and unload in one move": Puzzle(
        ["lorry british truck 0205", "a british INF 0205"], [FAR], [goal("0705")]
    ),
    "fetch the passenger first": Puzzle(
        ["lorry british truck 0205", "a british INF 0305", "lt british lieutenant 0305"],
        [FAR],
        [goal("0705")],
    ),
    "ride for two turns": Puzzle(LORRY, [FAR], [goal("1308")], turns=2),
    "tow the only gun there": Puzzle(
        ["lorry british truck 0205", "gun british 25-pdr aboard=lorry"], [FAR], [goal("0605")]
    ),
    "split up for two hexes": Puzzle(
        SQUAD, [FAR], [goal("0502", 2), goal("0508", 2), goal("1401", 3)]
    ),
    "take the richer hex": Puzzle(
        [CAR], [FAR], [goal("0305", 1), goal("0809", 5), goal("1401", 2)]
    ),
    "take one hex on the way to another": Puzzle(
        [CAR], [FAR], [goal("0404", 2), goal("0607", 2), goal("1401", 3)]
    ),
    "race for the hex before shooting": Puzzle(
        [CAR, "gun british 25-pdr 0209"], ["e italian INF 0907", FAR], [goal("0805", 5)]
    ),
    "stay on guard": Puzzle(
        ["a british INF 0505"],
        ["car german SdKfz~222 1205"],
        [ours("0505", 5), goal("0302", 2)],
        lambda _, end: end.pieces["a"].at == 505,
    ),
    "go back to guard": Puzzle(
        ["a british INF 0705"], ["car german SdKfz~222 1105"], [ours("0505", 5), goal("1401", 2)]
    ),
    "block with an empty truck": Puzzle(
        ["lorry british truck 0205"], ["car german SdKfz~222 1205"], [ours("0605", 5)]
    ),
    "send the spare platoon to the back door": Puzzle(
        ["a british INF 0905", "b british INF 0805", "lt british lieutenant 0805"],
        ["car german SdKfz~222 1401"],
        [ours("0305", 2), ours("0905", 4), goal("1409", 3)],
        lambda _, end: end.control[305] == end.control[905] == "commonwealth",
        turns=2,
    ),
    "do not assault when ahead": Puzzle(
        ["a british INF 0605"],
        ["e german INF 0605"],
        [ours("0605", 10), goal("1409", 9)],
        lambda orders, _: orders[0] == "pass",
    ),
    "assault when only that can win": Puzzle(
        SQUAD[:2], ["e german INF 0605 steps=1"], [goal("0605", 10)], ever("assault 0605")
    ),
    "finish the demoralised defender": Puzzle(
        SQUAD,
        ["e italian INF 0605 state=demoralised", FAR],
        [goal("0605", 5)],
        ever("assault 0605"),
    ),
    "overrun infantry that cannot hurt tanks": Puzzle(
        [f"t{n} british Matilda 0505 tank_leader=true" for n in range(3)],
        ["e italian INF 0605 dug_in=true", FAR],
        [goal("0605", 5)],
        ever("assault 0605"),
    ),
    "shoot the loaded lorry and not the empty one": Puzzle(
        ["gun british 2-pdr 0505"],
        ["x italian truck 0507", "y italian truck 0503", "e italian INF aboard=y", FAR],
        [],
        gives("antitank y"),
    ),
    "shoot the tank that can be hurt": Puzzle(
        ["gun british 2-pdr 0505"],
        ["x german PzIII 0509 state=disrupted", "y italian L3/35 1005 state=disrupted"],
        [],
        gives("antitank y"),
    ),
    "shell the troops and not the empty trucks": Puzzle(
        ["lt british lieutenant 0205", "a british INF 0205"],
        ["x italian truck 0903", "y italian truck 0903", "e italian INF 0907 steps=1"],
        [],
        ever("barrage 0907"),
        more={"sides": {"commonwealth": {"offboard": [16, 16]}}},
    ),
    "spend the flight before it goes home": Puzzle(
        ["a british INF 0205"],
        ["e italian INF 1207", "f italian INF 1207"],
        [],
        ever("airstrike 1207"),
        more={"sides": {"commonwealth": {"air": [{"strength": 30}]}}},
    ),
    "drive up to demand a surrender": Puzzle(
        ["t british Matilda 0505 tank_leader=true"],
        ["e italian INF 0805", "f italian INF 0805", FAR],
        [],
        ever("demand 0805"),
        more={"rules": {"surrender": True}},
    ),
    "leave by the edge that scores": Puzzle(
        ["lorry british truck 0505", "a british INF aboard=lorry", "b british INF 1009"],
        [FAR],
        [goal("1401", 3)],
        more=WEST,
    ),
    "load and leave": Puzzle(
        ["lorry british truck 0505", "a british INF 0505", "b british INF 1009"],
        [FAR],
        [goal("1401", 3)],
        more=WEST,
    ),
    "keep the last unit on the map": Puzzle(
        ["a british INF 0105"], [FAR], [ours("0305", 5)], more=WEST
    ),
    "go round the gun to the exit": Puzzle(
        ["car british Rolls-Royce 0305", "b british INF 0101"],
        ["gun german 37mm 0901"],
        [goal("0901", 3)],
        turns=2,
        more=EAST,
    ),
    "go through the gap in the mines": Puzzle(
        [CAR],
        [FAR],
        [goal("0705")],
        lambda orders, end: wins(orders, end) and "0507" in " ".join(orders),
        more={"markers": {"minefield": dict.fromkeys(column(5, (1, 2, 3, 4, 5, 6, 8, 9)), 3)}},
    ),
    "take the road": Puzzle(
        [CAR],
        [FAR],
        [goal("1305")],
        more={"map": {"roads": [[f"{n:02d}05" for n in range(1, 14)]]}},
    ),
    "step out of range when ahead": Puzzle(
        ["t british Mk~VIB 0505"],
        ["gun german 50mm 1105"],
        [ours("0101", 1)],
        lambda _, end: end.pieces["t"].at < 400,
        turns=2,
    ),
    "push the gun on to the hex": Puzzle(
        ["gun british 2-pdr 0505", "a british INF 0505"],
        [FAR],
        [goal("0506")],
        more={"rules": {"manhandling": True}},
    ),
    "push the gun to where it bears": Puzzle(
        ["gun british 2-pdr 0205", "a british INF 0205"],
        ["e italian 47mm 0905 portee=true state=demoralised", FAR],
        [],
        gives("push gun"),
        turns=2,
        more={"rules": {"manhandling": True}},
    ),
    "get off the motorcycles to dig in": Puzzle(
        ["m german MTC 0205"],
        [FAR],
        [ours("0205", 5)],
        lambda orders, end: "dismount m" in orders and end.pieces["m"].dug_in,
        turns=5,
    ),
    "sweep the mines for the lorry": Puzzle(
        ["eng british ENG 0305", *LORRY],
        [FAR_GUN],
        [goal("1409")],
        lambda orders, end: wins(orders, end) and "sweep eng" in orders,
        turns=3,
        more={"markers": {"minefield": dict.fromkeys(column(3, range(1, 10)), 1)}},
    ),
    "a disrupted unit can still step on to the hex": Puzzle(
        ["a british INF 0505 state=disrupted"], [FAR], [goal("0506")]
    ),
    "bring the leader, so that the platoon may advance": Puzzle(
        ["lt british lieutenant 0405", "a british INF 0505"],
        ["e italian INF 0905 state=disrupted"],
        [goal("0705")],
        gives("move a"),
    ),
    "meet a deadline": Puzzle(
        ["a british INF 0505"],
        [FAR],
        [goal("0405", 1)],
        turns=2,
        more={
            "conditions": [{"side": "commonwealth", "points": 5, "holds": ["0805"], "by_turn": 1}]
        },
    ),
    "cut the road": Puzzle(
        [CAR],
        [FAR],
        [ours("0101", 1)],
        more={
            "map": {"roads": [column(8, range(1, 10))]},
            "conditions": [{"side": "axis", "points": 5, "road": ["0801", "0809"]}],
        },
    ),
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", PUZZLES)
def test_veteran_solves_it(name, seed):
    puzzle = PUZZLES[name]
    more = dict(puzzle.more)
    sides = more.pop("sides", {})
    battle = scenario(
        commonwealth=puzzle.ours,
        axis=puzzle.theirs,
        objectives=puzzle.objectives,
        turns=puzzle.turns,
        map={"columns": 14, "rows": 9} | more.pop("map", {}),
        rules={"exit": False} | more.pop("rules", {}),
        sides={
            "commonwealth": {"initiative": 6} | sides.get("commonwealth", {}),
            "axis": {"initiative": 0},
        },
        **more,
    )
    match, orders = Match.begin(battle, Dice.seeded(seed)), []
    players = {"commonwealth": Player("veteran", seed), "axis": Player("regular", seed)}
    while side := match.to_act:
        order = players[side].choose(match)
        orders += [order] * (side == "commonwealth")
        match.order(order)
    assert puzzle.is_solved(orders, match.state), orders
