"""Shifting a unit, in a charge or a fall-back."""

from collections.abc import Sequence
from math import floor

from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    BoundingBox,
    Point,
    Table,
    Vector,
    length,
    moved,
    overlaps,
    scaled,
)
from sangar.games.over_the_top.rules.state import State

FALL_BACK = 150


def shifted(state: State, unit: Unit, by: Vector) -> Unit:
    """The unit with every figure moved by one vector, or as far along it as there is room."""
    if by == (0, 0):
        return unit
    figures = list(unit.figures)
    swept = BoundingBox.around(figures + [moved(figure, by) for figure in figures], BASE)
    others = swept.select(state.figures_besides(unit))
    ahead = [figure[0] * by[0] + figure[1] * by[1] for figure in figures]
    for n in sorted(range(len(figures)), key=lambda n: -ahead[n]):
        taken = others + figures[:n] + figures[n + 1 :]
        figures[n] = _furthest_free(state.scenario.table, figures[n], by, taken)
    return unit.at(figures)


def _furthest_free(table: Table, start: Point, by: Vector, taken: Sequence[Point]) -> Point:
    end, distance = moved(start, by), floor(length(by))
    while not table.holds(end) or overlaps(end, taken):
        if distance == 0:
            return start
        end, distance = moved(start, scaled(by, distance)), distance - 1
    return end
