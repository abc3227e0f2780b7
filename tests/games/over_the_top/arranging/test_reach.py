"""The quick search for a unit's longest move, against trying every length by the movement rule."""

from math import dist

import pytest

from sangar import Refusal
from sangar.games.over_the_top.arranging.reach import Reach, compass, heading_of
from sangar.games.over_the_top.legal_orders import may_move
from sangar.games.over_the_top.rules.movement import plan_move
from tests.games.over_the_top.rules.battle import area, battle, line, unit
from tests.games.over_the_top.rules.skirmish import steps

SOUTH = (0, 1)


def longest(state, mover, heading):
    for halves in range(300, 1, -1):
        x, y = (round(part * halves / 2) for part in heading)
        try:
            plan_move(state, mover, [(a + x, b + y) for a, b in mover.figures])
        except Refusal:
            continue
        return dist((0, 0), (x, y))
    return 0


def length(mover, move):
    return dist(mover.figures[0], move.figures[0]) if move else 0


def misses(headings):
    """For many units on each heading, whether `furthest` or `guess` is over 2 mm out."""
    for state in (step.before.state for step in steps()[::6]):
        for mover in [u for u in state.army(state.side) if may_move(state, u)][:1]:
            reach = Reach(state, mover)
            for heading in headings:
                found = length(mover, reach.furthest(heading)), reach.guess(heading)
                most = longest(state, mover, heading)
                yield any(abs(most - distance) > 2 for distance in found)


def test_on_the_eight_points_of_the_compass_reach_is_within_2_mm_of_brute_force():
    missed = list(misses(compass(8)))
    assert len(missed) > 150
    assert not any(missed)


def test_on_other_headings_it_differs_only_in_the_rare_move_that_grazes_something():
    # Rounding to whole millimetres takes a move a little off its heading, to either side.
    missed = list(misses(compass(32)[1::6]))
    assert sum(missed) < len(missed) / 20


@pytest.mark.parametrize("heading", compass(4))
@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("shape", ["outline", "line"])
def test_running_along_the_edge_of_a_piece_is_touching_it(shape, side, heading):
    dx, dy = map(round, heading)

    def place(along, aside):
        return 50 + along * dx - side * aside * dy, 50 + along * dy + side * aside * dx

    points = {
        "outline": [place(5, 0), place(20, 0), place(20, 9)],
        "line": [place(5, 1), place(20, 1)],
    }
    wire = {"kind": "wire", shape: points[shape]}
    state = battle(north=[unit("a", (50, 50))], terrain=[wire]).match.state
    assert Reach(state, state.units["a"]).guess(heading) == 80


@pytest.mark.parametrize(
    ("table", "reach"),
    [
        pytest.param({}, 150, id="open ground"),
        pytest.param({"terrain": [area("mud", 40, 40, 60, 51)]}, 130, id="out of mud"),
        pytest.param({"terrain": [line("trench", (40, 58), (60, 58))]}, 100, id="over a trench"),
        pytest.param({"terrain": [line("wire", (40, 63), (60, 63))]}, 119, id="up to wire"),
        pytest.param({"terrain": [line("wire", (51, 62), (60, 62))]}, 119, id="up to its tip"),
        pytest.param({"south": [unit("b", (50, 65))]}, 75, id="up to an enemy zone"),
        pytest.param({"south": [unit("b", (57.5, 60))]}, 150, id="grazing an enemy zone"),
        pytest.param({"south": [unit("b", (50, 55))]}, 0, id="inside an enemy zone"),
        pytest.param({"friends": [(50, 66)]}, 135, id="short of a friend"),
        pytest.param({"friends": [(50, 66), (50, 62)]}, 95, id="short of two friends"),
        pytest.param({"friends": [(50, 57)]}, 150, id="through a friend"),
        pytest.param({"table": (180, 60), "south": [unit("b", (5, 5))]}, 87, id="the table's edge"),
    ],
)
def test_a_unit_reaches_as_far_as_the_rules_allow(table, reach):
    entries = {key: value for key, value in table.items() if key != "friends"}
    friends = unit("f", *table.get("friends", [(150, 5)]))
    state = battle(north=[unit("a", (50, 50)), friends], **entries).match.state
    mover = state.units["a"]
    assert length(mover, Reach(state, mover).furthest(SOUTH)) == reach
    assert Reach(state, mover).guess(SOUTH) == pytest.approx(reach, abs=1)


def test_a_unit_goes_no_further_than_is_wished():
    state = battle(north=[unit("a", (50, 50))]).match.state
    move = Reach(state, state.units["a"]).furthest(heading_of((3, 4)), wish=50)
    assert move.figures == ((530, 540),)


def test_taking_ground_reaches_5_cm_through_any_terrain():
    south = [unit("b", (50, 60)), unit("far", (175, 115))]
    wire = area("wire", 40, 58, 60, 70)
    game = battle("combat", north=[unit("a", (50, 50))], south=south, terrain=[wire])
    game.order("charge a at b", "3 1 5")
    state = game.match.state
    assert Reach(state, state.units["a"]).furthest(SOUTH).figures == ((500, 625),)
