"""The tidy formation that a unit takes when it is deployed around one point."""

from math import ceil, floor

from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import RADIUS, Box, Point, moved
from sangar.games.over_the_top.rules.scenario import Edge
from sangar.games.over_the_top.rules.shapes import Outline

# Two staggered ranks: each man has a lane of his own, so the unit can file into a trench.
LANE = 20
RANK = 16


def ranks(unit: Unit, edge: Edge, at: Point, zone: Outline) -> list[Point]:
    """Two ranks facing away from `edge`, slid into the zone's bounds if they stick out."""
    size = unit.strength
    forward = 1 if edge == "north" else -1
    figures = [
        moved(at, ((2 * lane + 1 - size) * LANE // 2, forward * (RANK if lane % 2 else -RANK)))
        for lane in _lanes(unit)
    ]
    box, bounds = Box.around(figures, RADIUS), zone.box
    slide = (
        ceil(max(bounds.west - box.west, 0)) + floor(min(bounds.east - box.east, 0)),
        ceil(max(bounds.north - box.north, 0)) + floor(min(bounds.south - box.south, 0)),
    )
    return [moved(figure, slide) for figure in figures]


def _lanes(unit: Unit) -> list[int]:
    """Each figure's lane. The leader and the crews, who fall last, keep to the middle."""
    middle = unit.strength // 4 * 2
    files = sorted(range(0, unit.strength, 2), key=lambda lane: abs(lane - middle))
    lanes = [lane for rear in files for lane in (rear + 1, rear)]
    if unit.leader:
        ahead, leader, *others = lanes
        return [leader, *others, ahead]
    return lanes
