"""Demands for surrender."""

from fractions import Fraction

import pytest

from tests.games.afrika_korps.desert import active, desert

ON = {"surrender": True}
BROKEN = "x italian INF 0505 state=demoralised"
FAR = "far italian INF 2424"


def cornered(*axis, captor="INF 0505", **rules):
    return desert(commonwealth=[f"a australian {captor}"], axis=[*axis, FAR], rules=ON | rules)


def test_only_where_the_scenario_says_so_and_only_by_the_commonwealth():
    assert cornered(BROKEN, surrender=False).ruling("demand 0505") == "surrender"
    game = cornered(BROKEN)
    game.order("pass")
    assert game.ruling("demand 0505") == "surrender"


@pytest.mark.parametrize(
    ("captor", "legal"),
    [
        *((f"{type} 0505", True) for type in ("INF", "MG", "ENG", "HMG", "INF state=demoralised")),
        *((f"{type} 0505", False) for type in ("3-inch", "BREN", "INF state=disrupted")),
        ("INF 0504", False),
        ("Matilda 0505", True),
        ("Matilda 0504", True),
        ("Matilda 0503", False),
        ("Matilda 0504 state=disrupted", False),
        ("Matilda 0504 state=demoralised", False),
        ("Rolls-Royce 0504", False),
    ],
)
def test_who_can_demand(captor, legal):
    assert (cornered(BROKEN, captor=captor).ruling("demand 0505") is None) == legal


@pytest.mark.parametrize(
    ("captor", "reading", "states"),
    [
        ("INF 0505", "any", ["demoralised"]),
        ("Matilda 0504", "undisrupted", ["good", "demoralised"]),
        ("Matilda 0504", "any", ["good", "disrupted", "demoralised"]),
        ("Matilda 0504", "demoralised", ["demoralised"]),
    ],
)
def test_who_can_be_asked(captor, reading, states):
    for state in ("good", "disrupted", "demoralised"):
        unit = f"x italian-colonial INF 0505 state={state}"
        game = cornered(unit, captor=captor, surrender_to_tanks=reading)
        assert ("demand 0505" in game.match.suggestions()) == (state in states)


@pytest.mark.parametrize(("counts", "score"), [(True, 4), (False, 0)])
def test_the_whole_hex_goes_on_a_roll_over_the_best_units_morale(counts, score):
    others = "h italian HMG 0505", "lt italian lieutenant 0505 morale=11 rally=1"
    game = cornered(BROKEN, *others, prisoners_count=counts)
    assert game.preview("demand 0505").odds["surrender"] == Fraction(5, 18)
    game.order("demand 0505", "45")
    assert game.each("status", "x h lt") == ["surrendered"] * 3
    assert (game["score"]["commonwealth"], game["to_act"]) == (score, "commonwealth")


def test_once_a_turn_and_a_leader_next_door_is_no_help():
    game = cornered(BROKEN, "lt italian lieutenant 0506 rally=2")
    assert game.preview("demand 0505").effect == Fraction(7, 12)
    game.order("demand 0505", "33")
    assert (game.piece("x")["status"], game.ruling("demand 0505")) == ("on-map", "surrender")


def test_a_newcomer_or_a_new_turn_allows_another_demand():
    axis = "x italian INF 0505", "y italian INF 0506", "lt italian lieutenant 0506"
    game = cornered(*axis, captor="Matilda 0504")
    game.play("demand 0505 @ 11", "activate a", "fire 0505 with a @ 11", "end")
    game.play("activate y", "move y 0505", "end", "demand 0505 @ 11")
    assert game.ruling("demand 0505") == "surrender"
    game.next_turn()
    assert game.ruling("demand 0505") is None


@pytest.mark.parametrize(
    ("german", "rule"),
    [
        ("INF 0505", "surrender"),
        ("PzI 0505 state=disrupted", "surrender"),
        ("INF 0505 state=demoralised", None),
        ("81mm 0505", None),
        ("captain 0505", None),
        ("INF 0506", None),
        ("INF aboard=t", None),
    ],
)
def test_an_undemoralised_german_unit_with_direct_fire_prevents_it(german, rule):
    game = cornered(BROKEN, "t italian truck 0505", f"de german {german}")
    assert game.ruling("demand 0505") == rule


def test_passengers_lend_no_morale_and_go_with_their_carrier():
    game = cornered(BROKEN, "t italian truck 0505", "de german INF aboard=t morale=12")
    game.order("demand 0505", "44")
    assert (game.piece("de")["status"], game["score"]["commonwealth"]) == ("surrendered", 4)


def test_a_demand_is_free_even_in_the_middle_of_a_move():
    pieces = ["t british Matilda 0503"]
    game = active("t", commonwealth=pieces, axis=["x italian INF 0505", FAR], rules=ON)
    game.play("move t 0504", "demand 0505 @ 44", "move t 0505 0506")
    assert game.piece("t")["at"] == "0506"


def test_a_captured_tank_fights_for_the_side_that_lists_it():
    captured = "t italian M13/40 0504"
    game = desert(commonwealth=[captured], axis=["x italian L3/35 0505", FAR], rules=ON)
    assert (game.piece("t")["side"], game.ruling("demand 0505")) == ("commonwealth", None)
    game.order("pass")
    assert game.ruling("demand 0504") == "surrender"
