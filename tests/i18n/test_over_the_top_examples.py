"""The rulebook's worked examples, played out by the referee."""

from itertools import count

import pytest

from sangar import Refusal
from sangar.catalog import read_scenario
from sangar.core import Dice, Match
from sangar.files.document import Document
from sangar.games.over_the_top.rules import army, coherency, deployment, measuring, morale, sight
from tests.games.over_the_top import printed
from tests.i18n.books import OVER_THE_TOP as BOOK
from tests.i18n.books import in_each_language

TRENCH = {"kind": "trench", "line": [[10, 50], [170, 50]]}
WITH_A_GUN = {"leader": True, "teams": ["machine-gun"]}
SHOOTING, COMBAT = ["next"], ["next", "next"]
assert_example_gives = BOOK.assert_example_gives


def row(y, men=6, x=50):
    return [[x + 3 * n, y] for n in range(men)]


def unit(figures, type="light", **extras):
    return {"type": type, "figures": figures, **extras}


def area(west, north, east, south):
    return [[west, north], [east, north], [east, south], [west, south]]


def across(kind, y):
    return {"kind": kind, "line": [[10, y], [170, y]]}


def battle(ours, theirs, orders=(), **scenario):
    """Units b1... in the south have won the initiative against g1... and given these orders."""
    sides = {
        side: {"edge": edge, "units": [u | {"id": f"{side}{n}"} for n, u in enumerate(units, 1)]}
        for side, edge, units in (("b", "south", ours), ("g", "north", theirs))
    }
    document = Document("example", {"game": "over-the-top", "sides": sides, **scenario})
    match = Match.begin(read_scenario(document), Dice.scripted([5, 3]))
    for order in ["first", *orders]:
        match.order(order)
    return match


def play(match, order, dice):
    """The order's rolls. It must take just these dice."""
    match.add_dice(dice)
    rolls = [roll for event in match.order(order) for roll in event.rolls]
    assert [face for roll in rolls for face in roll.faces] == dice
    return rolls


def refusing_rule(match, order):
    try:
        match.preview(order)
    except Refusal as refusal:
        return refusal.rule
    return None


def longest_advance(match):
    return next(mm for mm in count() if refusing_rule(match, f"move b1 by 0,-{(mm + 1) / 10}")) / 10


def figures(match, id):
    return match.summary()["units"][id]["figures"]


def test_the_gap_is_between_the_bases():
    assert_example_gives("measuring", measuring.gap((0, 0), (100, 0)) / 10)


def test_the_cost_and_makeup_of_veterans():
    bought = army.Purchase(
        printed.UNIT_TYPES["veterans"], True, (printed.MACHINE_GUN, printed.ARTILLERY)
    )
    veterans = army.Unit("b1", "b", bought, (), waiting=True)
    size, crewmen = veterans.strength, sum(len(crew) for _, crew in veterans.crews())
    assert bought.faults() == []
    assert_example_gives("army", bought.points, size, crewmen, size - crewmen - 1)


def test_a_trench_shelters_and_slows():
    leaving = battle([unit(row(50))], [unit(row(10))], terrain=[TRENCH])
    aiming = battle([unit(row(90))], [unit(row(50))], SHOOTING, terrain=[TRENCH])
    lost = aiming.plan("shoot b1 at g1").hits_lost
    assert_example_gives("terrain", lost, longest_advance(leaving))


def test_sight_goes_into_a_wood_and_along_its_edge_but_not_through():
    wood = {"kind": "open-wood", "outline": area(14, 2, 28, 14)}
    scenario = battle([unit(row(90))], [unit(row(50))], terrain=[wood]).state.scenario
    a, b, c, d = points = (40, 125), (185, 62), (355, 85), (345, 190)
    sees = sight.Sight(scenario, points).sees
    assert (sees(a, b), sees(a, c), sees(a, d), sees(b, c)) == (True, False, True, True)
    assert sees((40, 140), (345, 140))


def test_only_snipers_and_artillery_reach_between_the_strips():
    state = battle([unit(row(110))], [unit(row(10))]).state
    between = (
        deployment.usual_zone(state, "b").box.north - deployment.usual_zone(state, "g").box.south
    )
    reaching = [w.id for w in printed.WEAPONS.values() if w.range is None or w.range >= between]
    assert reaching == ["sniper", "artillery"]
    assert_example_gives("deployment", between / 10)


def test_a_chain_at_full_stretch_and_a_split_one():
    step = max(mm for mm in range(200) if coherency.is_one_chain([(0, 0), (mm, 0)]))
    assert_example_gives("coherency", (5 * step + measuring.BASE) / 10)
    split = battle([unit([[50, 90], [60.5, 90]])], [unit(row(10))])
    rulings = [refusing_rule(split, f"move b1 to 50,80 {x},80") for x in (60.5, 59, 60.6)]
    assert rulings == [None, None, "coherency"]


def test_only_the_worst_terrain_slows_a_move():
    hedge = {"kind": "hedge", "line": [[40, 86], [51, 86]]}
    trench = {"kind": "trench", "line": [[65, 84], [80, 84]]}
    match = battle([unit(row(90))], [unit(row(10))], terrain=[hedge, trench])
    assert_example_gives("movement", longest_advance(match))


def test_an_advance_stops_at_the_enemy_zone():
    match = battle([unit(row(64.5))], [unit(row(50))])
    assert_example_gives("enemy-zone", longest_advance(match))


def test_a_volley_at_a_trench():
    ours = unit(row(92.5, 10), "infantry", **WITH_A_GUN)
    match = battle([ours], [unit(row(50))], SHOOTING, terrain=[TRENCH])
    rolls = play(match, "shoot b1 at g1", [4] * 6 + [3] * 5 + [2, 3, 5, 6])
    dice = [len(roll.faces) for roll in rolls]
    assert_example_gives("shooting", *dice, 6 - len(figures(match, "g1")))
    assert_example_gives("dice", sum(dice))


def test_a_gun_fires_over_a_wood_but_not_at_close_range():
    gun = unit(row(100, 2), "infantry", teams=["artillery"])
    close, hidden, spotter = unit([[22.5, 100]]), unit(row(50)), unit([[120, 50]])
    wood = {"kind": "dense-wood", "outline": area(30, 60, 80, 70)}
    alone = battle([gun], [close, hidden], SHOOTING, terrain=[wood])
    assert refusing_rule(alone, "shoot b1 at g2 with artillery") == "artillery"
    match = battle([gun, spotter], [close, hidden], SHOOTING, terrain=[wood])
    assert refusing_rule(match, "shoot b1 at g1 with artillery") == "artillery"
    [(weapon, shells)] = match.plan("shoot b1 at g2").pool
    [(_, rifles)] = match.plan("shoot b1 at g1").pool
    assert_example_gives("artillery", shells, weapon.hits_on, rifles)


def test_mixed_cover_goes_by_halves():
    building = {"kind": "building", "outline": area(45, 45, 54, 55)}
    trench = {"kind": "trench", "line": [[56, 40], [56, 55]]}
    match = battle([unit(row(90))], [unit(row(50))], SHOOTING, terrain=[building, trench])
    assert_example_gives("cover", match.plan("shoot b1 at g1").hits_lost)


def test_the_machine_gun_outlasts_the_riflemen():
    def after(kills):
        theirs = unit(row(50, 10), "infantry", **WITH_A_GUN)
        match = battle([unit(row(90, 10), "infantry")], [theirs], SHOOTING)
        play(match, "shoot b1 at g1", [6] * kills + [1] * (10 - kills) + [6] * kills)
        return match.state.units["g1"]

    borne = max(kills for kills in range(10) if after(kills).teams)
    silenced = after(borne + 1)
    assert silenced.leader
    assert_example_gives("casualties", borne, silenced.strength - 1)


def test_a_charge_crosses_a_hedge_but_not_wire():
    hedge, wire = (
        battle([unit(row(64.5))], [unit(row(50))], COMBAT, terrain=[across(kind, 57)])
        for kind in ("hedge", "wire")
    )
    with pytest.raises(Refusal) as refused:
        wire.order("charge b1 at g1")
    reaches = hedge.preview("charge b1 at g1").notes[0], refused.value.message
    assert_example_gives("charge", *(message.params["limit"] / 10 for message in reaches))


def test_storming_a_trench():
    ours = unit(row(60, 10), "infantry", leader=True)
    match = battle([ours], [unit(row(50))], COMBAT, terrain=[TRENCH])
    attacks = [4] * 3 + [1] * 8 + [4] + [1] * 5
    charger, defender, *_ = play(match, "charge b1 at g1", [*attacks, 5, 5, 5, 5])
    fell_back = 50 - figures(match, "g1")[0][1]
    blows = [value for roll in (charger, defender) for value in (len(roll.faces), roll.need)]
    assert_example_gives("melee", *blows, fell_back)
    assert refusing_rule(match, "move b1 by 0,-2.5") is None


def test_the_edge_stops_one_figure_short():
    theirs = [[50, 20], [53, 18], [56, 11.3]]
    match = battle([unit([[50, 30]])], [unit(theirs)], COMBAT)
    play(match, "charge b1 at g1", [6, 1, 1, 1, 6])
    ends = figures(match, "g1")
    gone = [round(start[1] - end[1], 1) for start, end in zip(theirs[1:], ends, strict=True)]
    assert_example_gives("fall-back", *reversed(gone))


def test_a_leader_and_a_trench_steady_a_unit():
    def need(leader, terrain):
        theirs = unit(row(50), "infantry", leader=leader)
        match = battle([unit(row(90))], [theirs], SHOOTING, terrain=terrain)
        hits = 3 if terrain else 1
        play(match, "shoot b1 at g1", [6] * hits + [1] * (6 - hits) + [6])
        match.order("next")
        [test] = play(match, "next", [6])
        return test.need

    assert_example_gives("morale", need(True, [TRENCH]), need(False, []))


def test_a_contested_objective_scores_for_nobody():
    held, contested = ({"outline": area(40, y, 80, y + 20), "points": 2} for y in (80, 40))
    ours, orders = [unit(row(90)), unit(row(58))], ["next"] * 6
    summary = battle(ours, [unit(row(42))], orders, objectives=[held, contested], turns=1).summary()
    assert summary["result"] == "b"
    assert_example_gives("victory", *summary["score"].values())


def test_an_army_of_fifty_breaks_at_a_quarter():
    match = battle([unit(row(y, 10), "infantry") for y in range(70, 120, 10)], [unit(row(10))])
    assert_example_gives("house-rules", morale.breaking_point(match.state, "b"))


@in_each_language
def test_the_typed_sequence_plays(language):
    ours = unit(row(110, 10), "infantry", **WITH_A_GUN)
    match = battle([ours], [unit(row(50)), unit(row(30))])
    match.add_dice([1] * 11)
    for order in BOOK.typed_orders(language):
        match.order(order)
    assert (match.to_act, match.summary()["dice_rolled"]) == ("g", 2 + 11)


def test_moves_can_be_taken_back_until_a_volley():
    moves = ["move b1 by 0,-5", "move b2 by 0,-5"]
    match = battle([unit(row(90)), unit(row(100))], [unit(row(50))], moves)
    regretted = match.copy()
    regretted.undo()
    regretted.undo()
    assert (figures(regretted, "b1"), figures(regretted, "b2")) == (row(90), row(100))
    match.order("next")
    play(match, "shoot b1 at g1", [1] * 6)
    with pytest.raises(Refusal, match="take back"):
        match.undo()
