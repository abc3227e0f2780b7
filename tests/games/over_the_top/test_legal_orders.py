from itertools import product

from sangar import Refusal
from sangar.games.over_the_top import legal_orders
from sangar.games.over_the_top.rules.orders import NEXT
from tests.games.over_the_top.rules.battle import battle, row, setting_up, unit
from tests.games.over_the_top.rules.skirmish import steps

NUDGES = ("0.1,0", "-0.1,0", "0,0.1", "0,-0.1", "0,0")


def is_legal(match, order):
    try:
        match.plan(order)
    except Refusal:
        return False
    return True


def test_every_legal_volley_charge_and_mover_is_suggested():
    for step in steps()[::4]:
        match, ids = step.before, list(step.before.state.units)
        attacks = [f"{v} {a} at {b}" for v, a, b in product(("shoot", "charge"), ids, ids)]
        assert {order for order in attacks if is_legal(match, order)} <= set(step.suggestions)
        movers = {a for a, by in product(ids, NUDGES) if is_legal(match, f"move {a} by {by}")}
        assert movers == {o.split()[1] for o in step.suggestions if o.startswith("move")}


def test_the_ready_units_are_those_that_the_suggestions_name():
    for step in steps()[::4]:
        named = {order.split()[1] for order in step.suggestions if " " in order}
        assert {unit.id for unit in legal_orders.ready_units(step.before.state)} == named


def test_each_weapon_is_offered_alone_where_that_is_another_volley():
    north = [unit("a", *row(50, 10, 4), type="infantry", teams=["machine-gun"])]
    south = [unit("near", (50, 40)), unit("mid", (50, 80)), unit("far", (175, 115))]
    assert battle("shooting", north=north, south=south).match.suggestions() == [
        "shoot a at near",
        "shoot a at near with rifle",
        "shoot a at near with machine-gun",
        "shoot a at mid",
        "next",
    ]


def test_a_unit_in_the_open_is_offered_its_full_move_in_eight_directions():
    offered = battle(north=[unit("a", (50, 50))]).match.suggestions()
    straight = {"15,0", "-15,0", "0,15", "0,-15"}
    diagonal = {f"{x},{y}" for x, y in product((10.6, -10.6), repeat=2)}
    assert set(offered) == {f"move a by {by}" for by in straight | diagonal} | {"next"}


def test_a_unit_that_is_hemmed_in_may_still_stand_where_it_is():
    ring = unit("b", (50, 45), (55, 50), (50, 55), (45, 50))
    game = battle(north=[unit("a", (50, 50))], south=[ring])
    assert game.match.suggestions() == ["move a by 0,0", "next"]


def test_every_waiting_unit_of_the_side_is_offered_a_place():
    game = setting_up(north=[unit("a"), unit("b", type="infantry")], south=[unit("c")])
    offered = game.match.suggestions()
    assert {tuple(order.split()[:2]) for order in offered} == {("deploy", "a"), ("deploy", "b")}


def test_next_is_the_only_answer_once_no_unit_can_act():
    game = battle()
    assert legal_orders.only_answer(game.match.state) is None
    game.order("move far-north by 0,1")
    assert legal_orders.only_answer(game.match.state) == NEXT
    assert legal_orders.only_answer(setting_up("61").match.state) is None
