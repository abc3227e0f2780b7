"""Each preview against every fall of the dice, played through the real order."""

from collections import Counter
from fractions import Fraction

import pytest

from sangar import DiceNeeded
from tests.games.afrika_korps.desert import active

STATES = ("good", "disrupted", "demoralised")
FALLS = {
    1: [([face], Fraction(1, 6)) for face in range(1, 7)],
    2: [([n // 2, n - n // 2], Fraction(6 - abs(n - 7), 36)) for n in range(2, 13)],
}
"""No roll here reads its two dice apart, so one pair stands for each total."""
STAFF = "lt british lieutenant 0101 fire=1"


def endings(match, order, dice=(), chance=1):
    trial = match.copy()
    trial.add_dice(dice)
    try:
        yield trial.order(order), trial.state, chance
    except DiceNeeded as needed:
        for faces, weight in FALLS[needed.count]:
            yield from endings(match, order, [*dice, *faces], chance * weight)


def outcome(events):
    if events[0].rule == "surrender":
        return "surrender" if events[0].code == "ak.event.surrenders" else "refuse"
    results = [event.params["result"] for event in events if "result" in event.params]
    return (*results, "-")[:2] if events[0].rule == "assault" else results[0]


def is_harmed(before, after):
    worse = STATES.index(after.state) > STATES.index(before.state)
    return worse or after.steps < before.steps or after.status != before.status


CASES = {
    "direct fire at a unit and its leader": (
        {
            "commonwealth": ["a british ENG 0101"],
            "axis": ["x italian INF 0103", "c italian captain 0103 rally=1"],
        },
        "fire 0103 with a",
    ),
    "direct fire with every shift": (
        {
            "picture": ".\nuv",
            "rules": {"night": True},
            "commonwealth": ["a british HMG 0101", "b british INF 0101 state=disrupted", STAFF],
            "axis": ["x italian INF 0102 state=demoralised"],
        },
        "fire 0102 with a b",
    ),
    "direct fire at a tank": (
        {"commonwealth": ["a british HMG 0101"], "axis": ["x italian L3/35 0102"]},
        "fire 0102 with a",
    ),
    "direct fire at an APC": (
        {"commonwealth": ["a british HMG 0101"], "axis": ["x german SPW~251 0102"]},
        "fire 0102 with a",
    ),
    "direct fire at a lone leader": (
        {
            "commonwealth": ["a british HMG 0101"],
            "axis": ["x italian major 0102", "y italian INF 2424"],
        },
        "fire 0102 with a",
    ),
    "bombardment": (
        {"commonwealth": ["a italian 105mm 0101"], "axis": ["x italian INF 0109 state=disrupted"]},
        "bombard 0109 with a",
    ),
    "barrage": (
        {
            "commonwealth": ["a british INF 0101", STAFF],
            "axis": ["x italian INF 0103 dug_in=true"],
            "sides": {"commonwealth": {"offboard": [16, 16, 12]}},
            "start": "41",
        },
        "dig a",
        "end",
        "barrage 0103",
    ),
    "anti-tank fire": (
        {"commonwealth": ["a british 6-pdr 0101"], "axis": ["x german PzIII 0102"]},
        "antitank x with a",
    ),
    "a second shot at a truck": (
        {"commonwealth": ["a british A13 0101"], "axis": ["x german truck 0105"]},
        "antitank x with a @ 11",
        "antitank x with a",
    ),
    "opportunity fire": (
        {"commonwealth": ["a british INF 0101", STAFF], "axis": ["x german HMG 0104"]},
        "move a 0102",
        "fire 0102 with x",
    ),
    "anti-tank opportunity fire": (
        {"commonwealth": ["a british Rolls-Royce 0101"], "axis": ["x german 50mm 0108"]},
        "move a 0102",
        "antitank a with x",
    ),
    "assault": (
        {
            "picture": ".\n1",
            "commonwealth": ["a british HMG 0101", STAFF],
            "axis": ["x italian 47mm 0102"],
        },
        "assault 0102 with a",
    ),
    "assault on a tank": (
        {"commonwealth": ["a british HMG 0102"], "axis": ["x italian L3/35 0102 steps=1"]},
        "assault 0102 with a",
    ),
    "assault on a truck": (
        {"commonwealth": ["a british HMG 0102"], "axis": ["x italian truck 0102"]},
        "assault 0102 with a",
    ),
    "demand": (
        {
            "commonwealth": ["a british Matilda 0101"],
            "axis": ["x italian INF 0102 steps=1", "c italian captain 0102 rally=2"],
            "rules": {"surrender": True},
        },
        "demand 0102",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_preview_is_what_the_dice_do(case):
    entries, *earlier, order = CASES[case]
    game = active("a", **entries)
    game.play(*earlier)
    match, odds, effect = game.match, Counter(), 0
    targets = [piece for piece in match.state.pieces.values() if piece.side != match.to_act]
    for events, after, chance in endings(match, order):
        odds[outcome(events)] += chance
        effect += chance * any(is_harmed(piece, after.pieces[piece.id]) for piece in targets)
    preview = game.preview(order)
    assert (preview.odds, preview.effect) == (dict(odds), effect)
    assert 0 < effect < 1


@pytest.mark.parametrize("state", STATES[1:])
def test_the_preview_of_a_recovery_is_what_the_dice_do(state):
    game, odds = active("a", commonwealth=[f"a british INF 0101 state={state}"]), Counter()
    for _, after, chance in endings(game.match, "recover a"):
        odds[after.pieces["a"].state] += chance
    assert game.preview("recover a").odds == dict(odds)
