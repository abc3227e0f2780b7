"""The Afrika Korps rulebook's examples of command and movement, played out by the referee."""

import re
from itertools import count, product

import pytest

from sangar import Refusal
from sangar.games.afrika_korps.rules import salt_marsh, sight, turn
from sangar.games.afrika_korps.rules.charts import POINT
from tests.games.afrika_korps.desert import active, codes, desert, rolls
from tests.i18n.books import AFRIKA_KORPS as BOOK
from tests.i18n.books import in_each_language

assert_example_gives = BOOK.assert_example_gives
INF, TRUCK = "inf british INF 0101", "lorry british truck 0101"
COLUMN = [f"01{row:02d}" for row in range(1, 31)]


def down_a_column(*pieces, **entries):
    """The first piece is active, on a map with room to go south."""
    entries["map"] = {"rows": len(COLUMN)} | entries.get("map", {})
    return active(pieces[0].split()[0], commonwealth=pieces, **entries)


def furthest(game, id, spare=0):
    """How many hexes it can go due south, keeping `spare` points."""
    start = game.match.state.pieces[id].at

    def can_go(hexes):
        order = f"move {id} {start + hexes}"
        return not game.ruling(order) and game.plan(order).left >= spare * POINT

    return next(hexes for hexes in count() if not can_go(hexes + 1))


def group(id, **entries):
    return active(id, **entries)["active"]


def test_a_unit_weakens_as_it_loses_steps():
    unit = desert(commonwealth=["inf australian INF 0101"]).match.state.pieces["inf"]
    strengths = [unit._replace(steps=steps).strength(unit.type.direct) for steps in (2, 1)]
    assert_example_gives("pieces", unit.steps, *strengths)


def test_the_initiative_gives_opening_segments():
    game = desert(start="51", sides={"commonwealth": {"initiative": 2}, "axis": {"initiative": 1}})
    assert_example_gives("turn", game.match.log.events[-1].params["segments"])


def test_limited_intelligence_begins_to_roll():
    ours = [f"u{n} british INF 0{n}01" for n in range(1, 4)]
    axis = ["e1 italian INF 2424", "e2 italian INF 2420"]
    game = desert(commonwealth=ours, axis=axis, rules={"limited_intelligence": True})
    diggers = "u1", "u2", "u3", "e1", "e2"
    u1, u2, u3, e1, e2 = ((f"activate {id}", f"dig {id}", "end") for id in diggers)
    game.play(*u1, *e1, *u2, "pass", *u3)
    tally = game.match.state.this_turn.tally.count("axis")
    assert "turn-cut-short" in codes(game.play(*e2[:2], "end @ 556 21"))
    ends = sum(sum(dice) >= turn.TURN_ENDS_ON for dice in product(range(1, 7), repeat=3))
    assert_example_gives("limited-intelligence", tally, round(100 * ends / 6**3))


def test_orders_run_down_the_ranks():
    leaders = ["a british captain 0303", "b british lieutenant 0403", "c british lieutenant 0503"]
    ours = leaders + [f"u{hex} british INF {hex}" for hex in ("0203", "0304", "0502", "0604")]
    assert_example_gives("command", *(len(group(id, commonwealth=ours)) for id in "ab"))


def test_a_tank_leader_reaches_the_vehicles_around():
    ours = ["a british A13 0303 tank_leader=true", "bren british BREN 0304", "b british INF 0404"]
    ours += [f"t{hex} british A13 {hex}" for hex in ("0203", "0403", "0503")]
    assert_example_gives("tank-leaders", len(group("a", commonwealth=ours)))


def test_a_german_commands_italians_only_by_leave():
    axis = ["cap german captain 0303", "g german INF 0302"]
    axis += ["i1 italian INF 0304", "i2 italian INF 0403"]
    groups = (group("cap", axis=axis, rules={"mixed_command": leave}) for leave in (False, True))
    assert_example_gives("allies", *(len(ids) - 1 for ids in groups))


def test_a_truck_in_the_open_in_a_wadi_and_on_a_road():
    grounds = ({}, {"picture": "v v v\n" * 9}, {"map": {"roads": [COLUMN]}})
    assert_example_gives(
        "terrain", *(furthest(down_a_column(TRUCK, **g), "lorry") for g in grounds)
    )


def test_only_slopes_cost_more():
    hill = ". . . . 1 . .\n. . 1 1 1 1 1\n. . 1 1 2 1 1\n. . 1 1 1 1 1\n. . . 1 1 1 ."
    steps = (("0205", "0304"), ("0304", "0404"), ("0404", "0503"))
    plans = (
        active("inf", hill, commonwealth=[f"inf british INF {start}"]).plan(f"move inf {end}")
        for start, end in steps
    )
    assert_example_gives("hills", *(plan.cost / POINT for plan in plans))


def test_the_risk_of_marsh():
    def sixths(partial, modifier):
        game = desert(
            map={"areas": [{"hexes": ["0505"], "partial": partial}]},
            markers={"salt_marsh": ["0505"]},
            rules={"marsh_modifier": modifier},
        )
        return 6 * salt_marsh.chance_of_wreck(game.match.state, 505)

    assert_example_gives("salt-marsh", sixths([], 0), sixths(["0505"], 0), sixths(["0505"], 1))


def test_infantry_finish_the_engineers_work():
    game = down_a_column("eng british ENG 0101", INF, picture="#")
    [work] = game.order("fill eng")
    while game["ditch"]:
        game.next_turn()
        game.play("activate inf", "fill inf")
    assert_example_gives("ditch", work.params["done"], game["turn"] - 1)


def test_a_fast_tank_crushes_wire_in_passing():
    game = down_a_column("a13 british A13 0101", "slow british Matilda 0101", picture=".\nx")
    cost = game.plan("move a13 0102").cost / POINT
    game.order("move slow 0102")
    assert game.ruling("crush slow") == "wire"
    game.play("move a13 0102", "crush a13")
    assert_example_gives("wire", cost, furthest(game, "a13"))


def test_mines_take_a_step_and_force_one_check():
    game = down_a_column(INF, markers={"minefield": {"0102": 2}})
    checks = rolls(game.order("move inf 0102", "65 11")).count("morale inf")
    assert_example_gives("positions", 2 - game.piece("inf")["steps"], checks)


def test_how_far_infantry_march():
    open_ground, road = down_a_column(INF), down_a_column(INF, map={"roads": [COLUMN]})
    games = open_ground, road, down_a_column(f"{INF} state=disrupted")
    assert_example_gives("movement", *(furthest(game, "inf") for game in games))


def test_a_passenger_takes_no_room_until_it_gets_down():
    stack = [f"u{n} british INF 0102" for n in range(3)]
    game = down_a_column(TRUCK, "inf british INF aboard=lorry", *stack)
    game.order("move lorry 0102")
    assert game.ruling("unload lorry") == "stacking"
    assert_example_gives("stacking", len(game.match.state.units(102, "commonwealth")))


def test_only_a_led_unit_closes_on_a_machine_gun():
    parties = [INF], ["lt british lieutenant 0101", INF]
    games = (down_a_column(*party, axis=["hmg italian HMG 0107"]) for party in parties)
    assert_example_gives("unled-advance", *(6 - furthest(game, "inf") for game in games))


def test_passengers_score_for_leaving():
    ours = ["lorry british truck 2405", "inf british INF aboard=lorry", "stays british INF 0101"]
    game = active("lorry", commonwealth=ours, sides={"commonwealth": {"exit_points": {"east": 1}}})
    game.order("exit lorry")
    assert_example_gives("exit", game["score"]["commonwealth"])


def test_a_track_gives_one_hex_more():
    options = ({"track_bonus": on} for on in (True, False))
    games = (down_a_column(INF, map={"tracks": [COLUMN]}, rules=rules) for rules in options)
    assert_example_gives("track-bonus", *(furthest(game, "inf") for game in games))


def test_a_lift_for_infantry_and_for_a_25_pounder():
    def lift(type, cost):
        game = down_a_column(TRUCK, f"load british {type} 0101", axis=["e italian truck 0112"])
        game.order("load lorry load")
        hexes = furthest(game, "lorry", cost)
        game.play(f"move lorry {COLUMN[hexes]}", "unload lorry")
        assert game.piece("load")["spent"] == (type == "INF")
        return hexes

    assert_example_gives("transport", lift("INF", 1), lift("25-pdr", 3))


def test_a_portee_is_a_gun_and_a_truck():
    game = down_a_column("gun british 2-pdr 0101 portee=true")
    gun = game.match.state.pieces["gun"]
    assert_example_gives("portee", furthest(game, "gun"), gun.type.anti_tank.full, gun.steps)


def test_motorcyclists_keep_their_steps():
    game = active("bikes", axis=["bikes italian MTC 0101 steps=1"])
    game.order("dismount bikes")
    unit = game.match.state.pieces["bikes"]
    assert unit.type.id == "BERS"
    assert_example_gives("dismount", unit.steps, unit.type.move)


def test_a_gun_is_pushed_one_hex():
    game = down_a_column(INF, "gun british 2-pdr 0101", rules={"manhandling": True})
    legal = [hex for hex in COLUMN[1:] if not game.ruling(f"push gun {hex} with inf")]
    game.order("push gun 0102 with inf")
    assert game.each("spent", "gun inf") == [True, True]
    assert_example_gives("manhandling", len(legal))


def test_sight_over_a_crest_and_along_a_hexside():
    hills = "1 1 1\n" * 3 + ".\n. 1 . . . 1\n. . . . . 1"
    ground = desert(hills).match.state.scenario.ground
    lines = (301, 702), (203, 702), (105, 305), (505, 705)
    assert [sight.has_sight(ground, *line) for line in lines] == [True, False, True, False]
    crest = (hex for hex in ground.levels if sight.has_sight(ground, hex, 702))
    assert_example_gives("sight", min(ground.grid.distance(203, hex) for hex in crest))


@in_each_language
def test_the_typed_sequence_plays(language):
    ours = ["cap british captain 0504", "inf british INF 0504", "mg british MG 0504"]
    game = desert(commonwealth=ours, axis=["e italian truck 0507"])
    game.play(*(order + " @ 11" * ("fire" in order) for order in BOOK.typed_orders(language)))
    assert (game["to_act"], game.each("at", "cap inf")) == ("axis", ["0505", "0505"])


def test_every_order_in_the_table_can_be_read():
    ids = "inf", "cap", "mg", "eng", "gun", "lorry", "tank", "bikes", "m13"
    game = desert(commonwealth=[f"{id} british INF 0{n}01" for n, id in enumerate(ids, 1)])
    [rows] = BOOK.tables("en", "notation")
    orders = [order for row in rows for order in re.findall("`(.+?)`", row[0])]
    assert [order for order in orders if game.ruling(order) == "notation"] == []


def test_moves_stand_once_the_enemy_could_have_fired():
    ours = "lt british lieutenant 0101", INF, "mg british MG 0101"
    game = down_a_column(*ours, axis=["hmg italian HMG 0107"])
    game.play("move inf 0102", "move mg 0102")
    game.match.undo()
    game.match.undo()
    assert game.each("at", "inf mg") == ["0101", "0101"]
    game.play("move inf 0102", "move mg 0103", "hold")
    with pytest.raises(Refusal):
        game.match.undo()
