"""Every event and note: when it is told, under which rule, and that it reads in both languages."""

from functools import cache

import pytest

from tests.games.afrika_korps.desert import always, desert, written_codes

LT = "lt british lieutenant 0101 fire=1"
INF, TANK = "a british INF 0101", "a british A13 0101 tank_leader=true"
FAR = "far italian INF 2424"
LINE = [[f"010{row}" for row in range(1, 7)]]
MINES = {"minefield": {"0102": 1}}
FOUR = [f"{id} british INF 0{n}01" for n, id in enumerate("abcd", 1)]
WAITING = [f"{id} italian INF 0{n}24" for n, id in enumerate("wxy", 1)]

# The position, the orders, and what must be told as `code:rule`. The printed rules come first.
SCENES = {
    "1 nations": ({}, "", "forces:pieces turn:turn initiative:turn"),
    "2 allies": (
        {"commonwealth": [LT, "a australian INF 0102"]},
        "activate lt",
        "activates:command commands-allies:command",
    ),
    "2 strangers": (
        {"axis": ["c italian captain 0101", "x german INF 0102"]},
        "pass; activate c",
        "passes:turn cannot-command:command",
    ),
    "3 surrender": (
        {
            "commonwealth": [TANK],
            "axis": ["x italian INF 0102", "y italian INF 0201"],
            "rules": {"surrender": True},
        },
        "demand 0102 @ 11; demand 0201 @ 66",
        "refuses:surrender surrenders:surrender",
    ),
    "4 hills": (
        {"picture": ".\n1", "commonwealth": [INF]},
        "activate a; move a 0102",
        "terrain:terrain",
    ),
    "4 wadis": (
        {"picture": ".\nv", "commonwealth": [INF]},
        "activate a; move a 0102",
        "terrain:terrain",
    ),
    "4 marsh": (
        {"picture": ".\nm\nm", "commonwealth": ["t british truck 0101", "a british INF aboard=t"]},
        "activate t; move t 0102 0103 @ 15",
        "marsh-crossed:salt-marsh marsh-wreck:salt-marsh put-down:salt-marsh",
    ),
    "5 ditches": (
        {"picture": "#", "commonwealth": ["e british ENG 0101"]},
        "activate e; fill e; end; pass; pass @ 21; " * 2 + "activate e; fill e",
        "fills:ditch ditch-filled:ditch ends-segment:turn",
    ),
    "5 at work": (
        {
            "picture": "#",
            "commonwealth": [INF],
            "axis": ["c italian major 0102", "x italian INF 0102"],
        },
        "activate a; fill a; end; activate c; assault 0101 with x @ 11",
        "caught-at-work:ditch assaults:assault assault-roll:assault",
    ),
    "7 wire": (
        {"picture": "x\nx", "commonwealth": [TANK, "b british INF 0101"]},
        "activate a; cut b; move a 0102; crush a",
        "cuts:wire slowed-by-wire:wire crushes:wire",
    ),
    "8a portees": (
        {
            "commonwealth": [
                "p british 2-pdr 0101 portee=true",
                "q british 2-pdr 0101 portee=true",
            ],
            "axis": ["x german PzI 0102"],
        },
        "activate p; move p 0201; hold; antitank x with q @ 11; end; "
        "activate x; assault 0101 with x @ 1",
        "portee-moves:portee portee-fires:portee portee-assaulted:portee",
    ),
    "8b captured guns": (
        {
            "commonwealth": ["g italian 75mm 0101", "k italian 65mm 0101"],
            "axis": ["x italian INF 0109"],
        },
        "activate g; bombard 0109 with g k @ 11 11 12",
        "bursts:bush-artillery does-not-burst:bush-artillery bombards:bombardment",
    ),
    "9 efficiency": (
        {"commonwealth": [TANK], "axis": ["x italian M13/40 0103"]},
        "activate a; antitank x with a @ 11; antitank x with a @ 45 11",
        "second-shot:efficiency anti-tank:anti-tank loses-step:anti-tank shaken-by-hit:anti-tank",
    ),
    "10 roads": (
        {"commonwealth": [INF], "map": {"roads": LINE}},
        "activate a; move a 0102",
        "terrain:terrain",
    ),
    "11 leaving": (
        {"commonwealth": [INF]},
        "activate a; exit a",
        "exits:exit no-units:victory drawn:victory",
    ),
    "12 motorcycles": (
        {"axis": ["m german MTC 0101"]},
        "pass; activate m; dismount m",
        "dismounts:dismount",
    ),
    "13 the 25-pounder": (
        {"commonwealth": ["g british 25-pdr 0101", "t british truck 0101"]},
        "activate g; load t g; unload t",
        "loads:transport unloads:transport quick-hitch:transport",
    ),
    "14 APCs": (
        {
            "commonwealth": ["c indian BREN 0101", "i indian INF aboard=c"],
            "axis": ["h german HMG 0103"],
        },
        "pass; activate h; fire 0101 with h @ 55",
        "apc-unshaken:pieces fires:direct-fire",
    ),
    "15 borrowed counters": (
        {"commonwealth": ["t new-zealand truck 0101"]},
        "",
        "british-counters:pieces",
    ),
    "16 doubled range": (
        {
            "commonwealth": ["g italian 75mm 0101", "lt british major 0120"],
            "axis": ["x italian INF 0122"],
        },
        "activate g; bombard 0122 with g @ 11 66",
        "doubled-range:bombardment",
    ),
    "17 pushing": (
        {"commonwealth": [INF, "g british 2-pdr 0101"], "rules": {"manhandling": True}},
        "activate a; push g 0102 with a",
        "pushes:manhandling",
    ),
    "18 limited intelligence": (
        {
            "commonwealth": FOUR,
            "axis": WAITING,
            "start": "61",
            "rules": {"limited_intelligence": True},
        },
        "".join(f"activate {id}; dig {id}; end; " for id in "abc")
        + "pass; activate d; dig d; end; activate w; dig w; end; pass; "
        + "activate x; dig x; end @ 111; pass; activate y; dig y; end @ 666 21",
        "turn-goes-on:limited-intelligence turn-cut-short:limited-intelligence digs:positions",
    ),
    "19 the track bonus": (
        {"commonwealth": [INF], "map": {"tracks": LINE}, "rules": {"track_bonus": True}},
        "activate a; move a 0105",
        "track-bonus:track-bonus moves:movement",
    ),
    "setting up": (
        {
            "start": "",
            "commonwealth": [INF, "b british INF 0505 arrives=2"],
            "sides": {"commonwealth": {"zone": ["0102"]}},
            "rules": {"night": True, "daybreak": 2},
            "objectives": [{"hex": "0505"}],
            "turns": 2,
        },
        "place a 0102; ready @ 11 21; pass; pass @ 21; pass; pass",
        "placed:victory ready:victory initiative-tied:turn daybreak:sight arrives:victory "
        "takes-hex:victory wins:victory",
    ),
    "conceding": ({}, "concede", "concedes:victory"),
    "hitching": (
        {"commonwealth": ["g british 2-pdr 0101", "t british truck 0101"]},
        "activate g; load t g",
        "loads:transport",
    ),
    "engineering": (
        {
            "commonwealth": [INF, "e british ENG 0102", "f british ENG 0102"],
            "markers": {"minefield": {"0102": 2}},
        },
        "activate e; sweep e; sweep f; end; pass; "
        "activate a; dig a; end; pass; pass @ 21; activate a; dig a",
        "sweeps:positions mines-cleared:positions dug-in:positions",
    ),
    "mines": (
        {"commonwealth": [INF, "e british ENG 0101"], "markers": MINES},
        "activate a; move e 0102; move a 0102 @ 5 11",
        "mines-missed:positions mines-struck:positions check-passed:morale",
    ),
    "lone leaders": (
        {"commonwealth": [INF], "axis": ["c italian major 0102", "s italian sergeant 0102", FAR]},
        "activate a; move a 0102 @ 66 11",
        "leader-captured:movement leader-escapes:movement",
    ),
    "opportunity fire": (
        {"commonwealth": [INF, LT], "axis": ["h italian HMG 0106"]},
        "activate a; move a 0102 0103; hold; fire 0103 with h @ 11; move a 0104; hold all",
        "holds:opportunity-fire fires:opportunity-fire holds-all:opportunity-fire",
    ),
    "a barrage": (
        {
            "commonwealth": [INF, LT, "b british INF 0103"],
            "axis": ["x italian INF 0102"],
            "sides": {"commonwealth": {"offboard": [8]}},
        },
        "barrage 0102 @ 11 1 11 2",
        "barrage:bombardment friendly-fire:bombardment friends-spared:bombardment",
    ),
    "losses": (
        {
            "commonwealth": [INF + " state=disrupted", LT],
            "axis": [
                *("t italian truck 0103", "x italian INF aboard=t"),
                *("c italian major 0103", "s italian sergeant 0103", FAR),
            ],
            "charts": always("X"),
        },
        "activate a; fire 0103 with a @ 11 11 66 34",
        "eliminated:results lost-aboard:transport leader-killed:results leader-unhurt:results "
        "disrupted:morale",
    ),
    "checks": (
        {
            "commonwealth": [INF],
            "axis": [
                "x italian INF 0103",
                *(f"{id} italian INF 0103 state=demoralised" for id in "yz"),
            ],
            "charts": always("M"),
        },
        "activate a; fire 0103 with a @ 11 66 34 66",
        "demoralised:morale no-worse:morale breaks-again:morale loses-step:morale",
    ),
    "recovery": (
        {
            "commonwealth": [
                f"{p} 0103 state=demoralised"
                for p in ("a british INF", "b british INF", "g british 2-pdr")
            ],
            "axis": ["x italian INF 0101"],
        },
        "activate a; recover a @ 11; recover b @ 66; recover g @ 66",
        "recovers:recovery fails-to-recover:recovery flees:recovery abandoned:recovery",
    ),
    "close combat": (
        {
            "commonwealth": [INF, LT],
            "axis": ["x italian INF 0102 dug_in=true"],
            "charts": always("-"),
        },
        "activate a; assault 0102 with a lt @ 11; end; activate x; move x 0103 @ 1",
        "first-fire:assault disengages:disengage assault-roll:disengage",
    ),
}


@cache
def staged(scene):
    """The game, and all its events and notes. Playing reads each one in both languages."""
    entries, orders, _ = SCENES[scene]
    game = desert(**entries)
    told = list(game.match.log.events)
    for event in told:
        game.sentences(event)
    for order in filter(None, orders.split("; ")):
        told += game.preview(order.partition(" @ ")[0]).notes
        told += game.play(order)
    return game, told


@pytest.mark.parametrize("scene", SCENES)
def test_a_rule_is_named_in_the_log_when_it_acts(scene):
    told = {f"{message.code}:{message.rule}" for message in staged(scene)[1]}
    assert told >= {f"ak.event.{wanted}" for wanted in SCENES[scene][2].split()}


def test_the_scenes_tell_every_event_note_and_risk():
    told = {message.code for scene in SCENES for message in staged(scene)[1]}
    assert written_codes("events", "event", "note", "risk") - told == set()


@pytest.mark.parametrize(
    ("scene", "code", "english", "spanish"),
    [
        (
            "9 efficiency",
            "event.anti-tank",
            "The A13 troop (a) shoots at the M13/40 troop (x) and scores 3: a miss.",
            "La sección de A13 (a) dispara a la sección de M13/40 (x) y saca 3: fallo.",
        ),
        (
            "10 roads",
            "note.move",
            "Through 0102, for 0.67 points; 2.33 left.",
            "Por 0102, con un coste de 0,67 puntos; quedan 2,33.",
        ),
        (
            "4 marsh",
            "risk.marsh",
            "Salt marsh in 0102: 33% that the truck (t) is lost.",
            "Pantano salado en 0102: 33 % de perder al camión (t).",
        ),
        (
            "a barrage",
            "event.barrage",
            "Commonwealth fires 1 battery on 0102, strength 8, column 8: no effect.",
            "Commonwealth dispara 1 batería sobre 0102, fuerza 8, columna 8: sin efecto.",
        ),
    ],
)
def test_names_and_figures_read_as_each_language_writes_them(scene, code, english, spanish):
    game, told = staged(scene)
    assert game.sentences(next(m for m in told if m.code == f"ak.{code}")) == (english, spanish)
