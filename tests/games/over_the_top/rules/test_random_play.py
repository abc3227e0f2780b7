"""What must hold in every position, however it came about."""

from itertools import combinations
from math import dist

from tests.games.over_the_top.rules.battle import codes
from tests.games.over_the_top.rules.skirmish import steps


def test_random_play_of_the_small_battle_meets_every_part_of_the_rules():
    told = {code for step in steps() for code in codes(step.after.log.events)}
    moves = {"edge", "deploys", "moves", "moves-slowed", "takes-ground"}
    fighting = {"shoots", "cover-dice", "loses-team", "charges", "falls-back", "melee-tied"}
    morale = {"stands", "breaks", "rallies", "runs", "flees", "destroyed", "army-breaks"}
    assert moves | fighting | morale <= told


def test_bases_never_overlap_or_leave_the_table():
    for step in steps():
        state = step.after.state
        width, depth = state.scenario.table
        figures = [figure for unit in state.units.values() for figure in unit.figures]
        assert all(12.5 <= x <= width - 12.5 and 12.5 <= y <= depth - 12.5 for x, y in figures)
        assert all(dist(a, b) >= 25 for a, b in combinations(figures, 2)), step.order


def test_no_unit_ever_gains_a_figure():
    for step in steps():
        before, after = step.before.state.units, step.after.state.units
        assert all(after[id].strength <= unit.strength for id, unit in before.items())
