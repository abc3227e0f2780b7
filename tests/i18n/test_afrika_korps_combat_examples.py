"""The Afrika Korps rulebook's examples of fire, assault and morale, played out by the referee."""

from sangar.core import Dice, OrderContext, total_of
from sangar.games.afrika_korps import standing_orders
from sangar.games.afrika_korps.rules import sight, victory
from sangar.games.afrika_korps.rules.casualties import eliminate
from tests.games.afrika_korps.desert import active, always, codes, desert, rolls
from tests.i18n.books import AFRIKA_KORPS as BOOK

assert_example_gives = BOOK.assert_example_gives
TWO_DICE = range(2, 13)
LIEUTENANT = "lt british lieutenant 0101 fire=1"


def dice(total):
    return f"{total // 2}{total - total // 2}"


def percent(chance):
    return round(100 * chance)


def australians(hex, extra=""):
    return [f"{id} australian INF {hex} {extra}" for id in "ab"]


def penalty(result):
    return int(result.removeprefix("M"))


def test_height_and_digging_change_how_far_a_leader_spots():
    def furthest(dug_in):
        axis = [f"e{row} italian INF 01{row:02d} dug_in={dug_in}" for row in range(2, 25)]
        state = desert("1", commonwealth=[LIEUTENANT, "u british INF 2401"], axis=axis).match.state
        return max(n for n in range(1, 24) if sight.spots(state, state.pieces["lt"], 101 + n))

    assert_example_gives("spotting", furthest("false"), furthest("true"))


def test_disrupted_units_fire_at_half_strength():
    ours = [LIEUTENANT, *australians("0101", "state=disrupted")]
    shot = active("lt", commonwealth=ours, axis=["e italian INF 0103"]).plan("fire 0103 with a b")
    assert_example_gives("fire", shot.strength, shot.column)


def test_range_and_digging_shift_direct_fire():
    ours = [LIEUTENANT, "inf british INF 0101", "mg british MG 0101"]
    game = active("lt", commonwealth=ours, axis=["e italian INF 0104 dug_in=true"])
    shot = game.order("fire 0104 with inf mg", "55 11")[0].params
    assert_example_gives("direct-fire", shot["strength"], shot["column"], penalty(shot["result"]))


def test_a_leader_spots_for_a_gun_and_for_batteries():
    game = desert(
        commonwealth=["gun british 25-pdr 0101", "lt british lieutenant 0120"],
        axis=["e italian INF 0124"],
        sides={"commonwealth": {"offboard": [16, 16]}},
    )
    barrage = game.plan("barrage 0124")
    game.order("activate gun")
    shot = game.plan("bombard 0124 with gun")
    reach = shot.firers[0].type.bombard_range
    assert_example_gives("bombardment", reach, shot.column, barrage.column)


def test_an_x_takes_a_step_and_endangers_a_leader():
    def after(leaders_roll, checks):
        axis = ["weak italian INF 0103 steps=1", "full italian INF 0103", "t italian truck 0103"]
        axis.append("lt italian lieutenant 0103")
        game = active("u", commonwealth=["u british INF 0101"], axis=axis, charts=always("X"))
        events = game.order("fire 0103 with u", "66" + dice(leaders_roll) + "11" * checks)
        assert game.each("steps", "weak full t") == [1, 1, 1]
        return events

    assert "leader-killed" in codes(after(3, checks=3))
    spared = after(4, checks=4)
    assert_example_gives("results", 3, sum(roll.startswith("morale") for roll in rolls(spared)))
    assert_example_gives("dice", sum(len(roll.faces) for event in spared for roll in event.rolls))


def test_crossfire_needs_a_wide_angle():
    guns = [
        f"{id} british 2-pdr {hex}" for id, hex in (("a", "0102"), ("b", "0702"), ("c", "0401"))
    ]

    def need(gun):
        game = active("a", commonwealth=guns, axis=["m13 italian M13/40 0404"], start="41")
        if gun != "a":
            game.play("antitank m13 with a @ 11", "end", f"activate {gun}")
        shot = game.plan(f"antitank m13 with {gun}")
        return shot.step_on - total_of(shot.modifiers)

    assert_example_gives("anti-tank", *map(need, "acb"))


def test_only_a_whole_efficient_tank_shoots_twice():
    def shots(tank):
        game = active("t", commonwealth=[f"t {tank} 0101"], axis=["e italian M13/40 0104"])
        taken = []
        while not game.ruling("antitank e with t"):
            taken.append(game.order("antitank e with t", "11"))
        return len(taken)

    tanks = "british Matilda", "british Matilda steps=1", "australian M13/40"
    assert_example_gives("efficiency", *map(shots, tanks))


def test_a_captured_gun_keeps_its_range_and_may_burst():
    def fired(faces):
        game = active("gun", commonwealth=["gun italian 75mm 0101"], axis=["e italian INF 0105"])
        game.order("bombard 0105 with gun", f"11{faces}")
        return game.match.state.pieces["gun"]

    guns = [fired(f"{first}{second}") for first in "123456" for second in "123456"]
    bursts = sum(gun.status == "burst" for gun in guns)
    assert_example_gives("bush-artillery", guns[0].type.bombard_range, len(guns) / bursts)


def shots_at_a_walker(start, path, picture=""):
    """At each question, the shot of an HMG in 0502 and the default standing order's answer."""
    ours = [f"lt british lieutenant {start}", f"inf british INF {start}"]
    game = active("lt", picture, commonwealth=ours, axis=["hmg italian HMG 0502"])
    game.order(f"move inf {path}")
    while game["to_act"] == "axis":
        shot = game.plan(f"fire {game.piece('inf')['at']} with hmg").shot
        yield shot, standing_orders.answer(game.match, {}).verb
        game.order("hold")


def test_a_hill_hides_the_first_hex_of_a_move():
    shots = [shot for shot, _ in shots_at_a_walker("0104", "0204 0304 0404", ".\n.\n. . 1")]
    assert_example_gives("opportunity-fire", len(shots), *(shot.column for shot in shots))


def test_the_default_standing_order_waits_for_a_good_shot():
    shots, answers = zip(*shots_at_a_walker("0506", "0503"), strict=True)
    assert answers == ("hold", "hold", "fire")
    assert_example_gives("standing-orders", *(percent(shot.effect()) for shot in shots))


def test_a_leader_and_morale_shift_an_assault():
    game = active(
        "lt", commonwealth=[LIEUTENANT, *australians("0101")], axis=["e italian INF 0102"]
    )
    fight = game.plan("assault 0102 with a b lt")
    assert_example_gives(
        "assault", fight.attack.strength, fight.attack.column, fight.defence.column
    )


def test_only_the_last_unit_to_leave_is_rolled_against():
    axis = ["first italian INF 0102", "last italian INF 0102"]
    game = active("first", commonwealth=australians("0102"), axis=axis)
    game.order("move first 0103")
    roll = game.order("move last 0103", "1 11")[1].params
    assert_example_gives("disengage", roll["strength"], roll["column"])


def test_who_can_be_asked_to_surrender():
    ours = ["t british Matilda 0303", "inf british INF 0703"]
    axis = ["a italian INF 0203", "b italian INF 0403", "g german INF 0403", "c italian INF 0504"]
    axis.append("d italian INF 0703 state=demoralised")
    game, with_leader = (
        desert(commonwealth=ours, axis=axis + leader, rules={"surrender": True})
        for leader in ([], ["lt italian lieutenant 0203 rally=1"])
    )
    hexes = game.each("at", "a b c d")
    assert [game.ruling(f"demand {hex}") for hex in hexes] == [None, "surrender", "surrender", None]
    demands = game.plan("demand 0203"), with_leader.plan("demand 0203")
    assert_example_gives(
        "surrender", demands[0].morale + 1, *(percent(d.effect()) for d in demands)
    )


def test_a_check_at_m2():
    def state_after(total):
        ours = ["inf british INF 0101", "lt british lieutenant 0102 rally=1"]
        game = active("e", commonwealth=ours, axis=["e italian INF 0301"], charts=always("M2"))
        game.order("fire 0101 with e", "66" + dice(total))
        return game.piece("inf")["state"]

    holds = max(total for total in TWO_DICE if state_after(total) == "good")
    breaks = min(total for total in TWO_DICE if state_after(total) == "demoralised")
    assert_example_gives("morale", holds, breaks)


def test_a_leader_helps_recovery():
    def recovers(total, rally):
        ours = ["u british INF 0101 state=demoralised", f"lt british captain 0102 rally={rally}"]
        game = active("u", commonwealth=ours)
        return "recovers" in codes(game.order("recover u", dice(total)))

    needs = (max(total for total in TWO_DICE if recovers(total, rally)) for rally in (0, 1))
    assert_example_gives("recovery", *needs)


def test_losses_and_an_objective_make_the_score():
    lost = ["tank italian M13/40 0505", "inf italian INF 0505", "lorry italian truck 0505"]
    objective = {"hex": "0101", "points": 3, "held_by": "commonwealth"}
    state = desert(axis=lost, objectives=[objective]).match.state.draft()
    for piece in state.army("axis"):
        eliminate(state, OrderContext(Dice.scripted([])), piece, "results")
    score = sum(victory.score_parts(state, "commonwealth"))
    assert_example_gives("victory", victory.loss_points(state, "axis"), score)


def test_reading_the_charts_and_the_unit_values():
    scenario = desert(axis=["t german PzIV 0505"]).match.state.scenario
    chart = scenario.charts.direct_fire
    start, shifted = chart.column(13), chart.column(13, 1)
    assert_example_gives("charts", start, shifted, penalty(chart.result(shifted, 9)))
    assert_example_gives("units", *scenario.pieces["t"].type.direct)
