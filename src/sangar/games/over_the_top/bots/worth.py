"""What units and losses are worth. Every value in these tactics is in army points."""

from collections.abc import Sequence

from sangar.core import odds
from sangar.games.over_the_top.rules.army import CREW, Unit
from sangar.games.over_the_top.rules.measuring import Point, centre, nearest
from sangar.games.over_the_top.rules.scenario import Objective
from sangar.games.over_the_top.rules.state import State

_SHAKEN = 0.08
_FINISHED = 0.12
"""Shares of a unit's cost, on top of its figures, for forcing a test and for wiping it out."""
_BROKEN = 0.6
_ON_AN_OBJECTIVE = 1.6


def middle_man(figures: Sequence[Point]) -> Point:
    """The figure that stands for a unit in rough reckoning."""
    return nearest(centre(figures), figures)


def enemy_edge(state: State, side: str) -> Point:
    """The middle of the enemy's table edge: where a side faces while it sees no enemy."""
    width, depth = state.scenario.table
    return width // 2, depth if state.edges[side] == "north" else 0


def is_battery(unit: Unit) -> bool:
    """Most of its full strength serves weapons, so it should shoot and leave the rest to others."""
    return 2 * CREW * len(unit.teams) > unit.bought.type.size


def figure_worth(unit: Unit) -> float:
    return unit.bought.points / unit.bought.type.size


def turns_left(state: State) -> int:
    """Counting this one."""
    return state.scenario.turns - state.turn + 1


def men_in(objective: Objective, figures: Sequence[Point]) -> int:
    outline = objective.outline
    return sum(map(outline.contains, outline.box.select(figures)))


def points_under(state: State, unit: Unit) -> int:
    """The objective points that the unit holds or denies."""
    if unit.broken:
        return 0
    return sum(goal.points for goal in state.scenario.objectives if men_in(goal, unit.figures))


def expected_loss(state: State, unit: Unit, kills: odds.Counts) -> float:
    size, share = unit.bought.type.size, 0.0
    for lost, chance in kills.items():
        if lost:
            left = unit.strength - lost
            share += float(chance) * (
                lost / size + _SHAKEN * (2 * left <= size) + _FINISHED * (not left)
            )
    return share * _weight(state, unit) * unit.bought.points


def _weight(state: State, unit: Unit) -> float:
    if unit.broken:
        return _BROKEN
    return _ON_AN_OBJECTIVE if points_under(state, unit) else 1
