"""Every refusal: its rule, and that it reads in both languages."""

import pytest

from tests.games.afrika_korps.desert import always, desert, written_codes

GROUND = "#x .  . ~\n.  #  . .\n.  .  . .\n.  .  . .\nv  .  . ."
CAMP = {
    "picture": GROUND,
    "commonwealth": [
        *("a british INF 0101", "b british MG 0101", "g british 2-pdr 0101"),
        *("lt british captain 0101", "t british truck 0201", "r british INF aboard=t"),
        *("u british truck 0201", "v british BREN 0201", "e british ENG 0201 state=disrupted"),
        *("big british 18-pdr 0201", "d british INF 0102 state=demoralised"),
        *("m british 3-inch 0102 dug_in=true", "w british truck 0102"),
        "late british INF 0909 arrives=2",
    ],
    "axis": ["x italian INF 0105", "far italian INF 2424"],
    "rules": {"manhandling": True},
}
CONTACT = {
    "commonwealth": [
        *("a british INF 0505", "lt british captain 0505", "k british A13 0505"),
        *("b british INF 0506", "c british INF 0506"),
    ],
    "axis": [
        *("x italian INF 0506 state=demoralised", "y italian INF 0504", "de german INF 0504"),
        "cap italian captain 0405",
    ],
    "rules": {"surrender": True},
    "markers": {"wire": ["0506"]},
}
COLUMN = {
    "commonwealth": ["a british INF 0502", "k british A13 0502", "lt british captain 0502"],
    "axis": ["h italian HMG 0507", "j italian HMG 0607", "g italian 47mm 0508"],
}
MINED = {
    "commonwealth": ["a british INF 0101", "b british INF 0101"],
    "markers": {"minefield": {"0101": 1, "0102": 1}},
    "rules": {"exit": False},
}
BATTERY = {
    "commonwealth": ["a british 18-pdr 0101"],
    "axis": ["x italian INF 0104", "y italian INF 0401"],
    "picture": ".\n1",
    "rules": {"visibility": 2},
    "sides": {"commonwealth": {"offboard": [8]}},
}
ZONED = {"start": "", "sides": {"commonwealth": {"zone": ["2401"]}}}
ASKED = "activate a; move a 0503; "

# The code, then its rule, a position, and orders of which the last is refused.
CASES = {
    "unknown-order": ("notation", {}, "charge"),
    "usage": ("notation", {}, "fire 0505"),
    "unknown-piece": ("notation", {}, "activate nobody"),
    "named-twice": ("notation", {}, "fire 0505 with tommy TOMMY"),
    "not-a-hex": ("notation", {}, "demand 05,05"),
    "off-the-map": ("terrain", {}, "demand 2501"),
    "wrong-phase": ("turn", {}, "end"),
    "not-yours": ("turn", {}, "activate far"),
    "inactive": ("command", {}, "dig tommy"),
    "no-batteries": ("bombardment", {}, "barrage 2424"),
    "no-surrender": ("surrender", {}, "demand 2424"),
    "outside-zone": ("victory", ZONED, "place tommy 0101"),
    "already-there": ("victory", ZONED, "place tommy 2401"),
    "not-on-map": ("command", CAMP, "activate late"),
    "cannot-leave-out": ("command", CAMP, "activate a without a"),
    "spent": ("command", CAMP, "activate a; dig a; dig a"),
    "demoralised": ("command", CAMP, "activate a; dig d"),
    "aboard": ("transport", CAMP, "activate a; dig r"),
    "in-good-order": ("recovery", CAMP, "activate a; recover a"),
    "not-in-good-order": ("manhandling", CAMP, "activate a; push g 0102 with e"),
    "ocean": ("terrain", CAMP, "activate a; move t 0401"),
    "ditch": ("ditch", CAMP, "activate a; move t 0202"),
    "full-of-units": ("stacking", CAMP, "activate a; move e 0101"),
    "full-of-transports": ("stacking", CAMP, "activate a; move w 0201"),
    "gun-cannot-move": ("movement", CAMP, "activate a; move g 0102"),
    "move-over": ("movement", CAMP, "activate a; move e 0301; move e 0302"),
    "too-far": ("movement", CAMP, "activate a; move a 0909"),
    "too-few-points": (
        "exit",
        {"commonwealth": ["b british MG 0101"]},
        "activate b; move b 0401; exit b",
    ),
    "disrupted-one-hex": ("movement", CAMP, "activate a; move e 0302"),
    "not-a-transport": ("transport", CAMP, "activate a; load a b"),
    "not-together": ("transport", CAMP, "activate a; load u a"),
    "cannot-ride": ("transport", CAMP, "activate a; load u v"),
    "one-unit": ("transport", CAMP, "activate a; load t e"),
    "empty": ("transport", CAMP, "activate a; unload u"),
    "not-aboard": ("transport", CAMP, "activate a; unload u r"),
    "whole-segment": ("transport", CAMP, "activate a; load u e; unload u; load u big"),
    "not-mounted": ("dismount", CAMP, "activate a; dismount a"),
    "not-pushable": ("manhandling", CAMP, "activate a; push big 0301 with a"),
    "not-a-pusher": ("manhandling", CAMP, "activate a; push g 0102 with b"),
    "not-adjacent": ("manhandling", CAMP, "activate a; push g 0103 with a"),
    "no-manhandling": ("manhandling", MINED, "activate a; push b 0102 with a"),
    "no-wire": ("wire", CAMP, "activate a; cut e"),
    "cannot-cut": ("wire", CAMP, "activate a; cut g"),
    "cannot-crush": ("wire", CAMP, "activate a; crush a"),
    "no-ditch": ("ditch", CAMP, "activate a; fill e"),
    "cannot-fill": ("ditch", CAMP, "activate a; fill b"),
    "worked-already": (
        "ditch",
        MINED | {"picture": "#", "markers": {}},
        "activate a; fill a; fill b",
    ),
    "cannot-dig": ("positions", CAMP, "activate a; dig t"),
    "already-dug-in": ("positions", CAMP, "activate a; dig m"),
    "no-mines": ("positions", CAMP, "activate a; sweep e"),
    "no-enemy": ("direct-fire", CAMP, "activate a; fire 0103 with a"),
    "no-such-fire": ("direct-fire", CAMP, "activate a; fire 0105 with m"),
    "out-of-range": ("direct-fire", CAMP, "activate a; fire 0105 with a"),
    "concealed": ("sight", CAMP, "activate a; fire 0105 with b"),
    "not-armour": ("anti-tank", CAMP, "activate a; antitank x with g"),
    "cannot-assault": ("assault", CAMP, "activate a; assault 0105 with g"),
    "not-engineers": ("positions", MINED, "activate a; sweep a"),
    "mines-stop": ("positions", MINED, "activate a; move a 0102 0103"),
    "no-exit": ("exit", MINED, "activate a; exit a"),
    "not-at-edge": ("exit", CONTACT, "activate a; exit a"),
    "enemy-here": ("wire", CONTACT, "activate a; cut b"),
    "enemy-there": ("movement", CONTACT, "activate a; move lt 0405"),
    "only-by-assault": ("movement", CONTACT, "activate a; move a 0504"),
    "disengage-one-hex": ("disengage", CONTACT, "activate a; move b 0508"),
    "engaged": ("disengage", CONTACT, "activate a; assault 0507 with b"),
    "contested": ("direct-fire", CONTACT, "activate a; fire 0506 with a"),
    "no-enemy-units": ("assault", CONTACT, "activate a; assault 0405 with a"),
    "leaders-alone": ("assault", CONTACT, "activate a; assault 0504 with lt"),
    "not-led": ("assault", CONTACT, "activate a; assault 0504 with k"),
    "assaulted-already": (
        "assault",
        CONTACT | {"charts": always("-")},
        "activate a; assault 0506 with b @ 11; assault 0506 with c",
    ),
    "nobody-to-ask": ("surrender", CONTACT, "demand 0405"),
    "only-demoralised": (
        "surrender",
        CONTACT | {"rules": {"surrender": True, "surrender_to_tanks": "demoralised"}},
        "demand 0504",
    ),
    "not-efficient": (
        "command",
        COLUMN | {"axis": ["z italian L3/35 0504"], "rules": {"efficient": []}},
        "activate k; antitank z with k @ 11; antitank z with k",
    ),
    "stiffened": ("surrender", CONTACT, "demand 0504"),
    "asked-already": ("surrender", CONTACT, "demand 0506 @ 11; demand 0506"),
    "unled": ("unled-advance", COLUMN, "activate a; move k 0504"),
    "firers-apart": (
        "direct-fire",
        COLUMN
        | {
            "commonwealth": ["a british INF 0504"],
            "axis": [*COLUMN["axis"], "c italian captain 0507"],
        },
        "pass; activate c; fire 0504 with h j",
    ),
    "not-the-mover": ("opportunity-fire", COLUMN, ASKED + "antitank k with g"),
    "not-in-one-hex": ("opportunity-fire", COLUMN, ASKED + "fire 0503 with h j"),
    "one-shot-a-hex": (
        "opportunity-fire",
        COLUMN,
        ASKED + "fire 0503 with h @ 11; fire 0503 with h",
    ),
    "no-shots-left": (
        "opportunity-fire",
        COLUMN,
        ASKED + "fire 0503 with h @ 11; hold; move a 0504; fire 0504 with h @ 11; fire 0504 with h",
    ),
    "not-soft": (
        "opportunity-fire",
        COLUMN | {"commonwealth": ["k british Rolls-Royce 0502"]},
        "activate k; move k 0503; fire 0503 with h",
    ),
    "no-sight": ("sight", BATTERY, "activate a; fire 0104 with a"),
    "beyond-visibility": ("sight", BATTERY, "activate a; fire 0401 with a"),
    "no-spotter": ("bombardment", BATTERY, "activate a; bombard 0104 with a"),
    "battery-count": ("bombardment", BATTERY, "barrage 0104 2"),
}


def refused(code):
    _, entries, orders = CASES[code]
    *earlier, last = orders.split("; ")
    game = desert(**entries)
    game.play(*earlier)
    return game, game.refusal(last)


@pytest.mark.parametrize("code", CASES)
def test_a_refusal_names_its_rule_and_changes_nothing(code):
    _, refusal = refused(code)
    assert (refusal.message.code, refusal.rule) == (f"ak.refusal.{code}", CASES[code][0])


def test_every_refusal_has_a_case():
    assert written_codes("refusals", "refusal") == {f"ak.refusal.{code}" for code in CASES}


@pytest.mark.parametrize(
    ("code", "english", "spanish"),
    [
        (
            "out-of-range",
            "is 4 hexes away, and the 1st infantry platoon (a) reaches 3",
            "a 4 hexes y la 1.ª sección de infantería (a) alcanza 3",
        ),
        (
            "too-few-points",
            "costs 1 point, and the machine-gun platoon (b) has 0",
            "cuesta 1 punto y la sección de ametralladoras (b) tiene 0",
        ),
        (
            "no-sight",
            "at 0102 hides 0104 from the 18-pdr gun (a)",
            "de 0102 impide que el cañón de 18-pdr (a) vea 0104",
        ),
        (
            "unled",
            "0503 under the fire of the 47mm gun (g)",
            "0503 bajo el fuego del cañón de 47mm (g)",
        ),
        ("usage", "fire HEX with PIECE...", "fire HEX with FICHA..."),
    ],
)
def test_a_refusal_gives_the_figures(code, english, spanish):
    game, refusal = refused(code)
    said = game.sentences(refusal.message)
    assert english in said[0]
    assert spanish in said[1]
