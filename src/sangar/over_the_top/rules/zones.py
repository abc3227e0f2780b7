"""Where a unit may deploy, and whether there is room for it."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import ceil

from sangar.over_the_top.rules.army import Unit
from sangar.over_the_top.rules.coherency import LINK
from sangar.over_the_top.rules.measuring import BASE, RADIUS, Point, Table, distance2, moved
from sangar.over_the_top.rules.scenario import Edge
from sangar.over_the_top.rules.shapes import Outline
from sangar.over_the_top.rules.state import State

STRIP = 150

_STEPS = range(-(LINK + BASE), LINK + BASE + 1, BASE)
_LINKED = [(x, y) for x in _STEPS for y in _STEPS if 0 < x * x + y * y <= (LINK + BASE) ** 2]


def usual_zone(state: State, side: str) -> Outline:
    scenario = state.scenario
    return scenario.sides[side].zone or _strip(scenario.table, state.edges[side], STRIP)


def zone_for(state: State, unit: Unit) -> Outline:
    """The side's zone, deepened until there is room for the unit."""
    table, edge = state.scenario.table, state.edges[unit.side]
    zone = usual_zone(state, unit.side)
    depth = int(zone.box.south if edge == "north" else table.depth - zone.box.north)
    while not find_room(state, unit, zone, zone.points[0]):
        depth += STRIP
        zone = _strip(table, edge, min(depth, table.depth))
        if depth >= table.depth:
            break
    return zone


def find_room(state: State, unit: Unit, zone: Outline, near: Point) -> list[Point] | None:
    """One chain of places for the unit, as close to `near` as may be, on a grid a base wide."""
    free = set(_free_places(state, unit, zone))
    for first in sorted(free, key=lambda place: (distance2(place, near), place)):
        if first not in free:
            continue
        free.remove(first)
        chain: list[Point] = []
        reached = [(0, first)]
        while reached:
            chain.append(heappop(reached)[1])
            if len(chain) == unit.strength:
                return chain
            for step in _LINKED:
                if (place := moved(chain[-1], step)) in free:
                    free.remove(place)
                    heappush(reached, (distance2(place, first), place))
    return None


def _free_places(state: State, unit: Unit, zone: Outline) -> Iterator[Point]:
    west, north, east, south = zone.box
    left, top = ceil(west + RADIUS), ceil(north + RADIUS)
    taken: set[Point] = set()
    for figure in state.figures_besides(unit):
        x, y = figure[0] - (figure[0] - left) % BASE, figure[1] - (figure[1] - top) % BASE
        around = (x, y), (x + BASE, y), (x, y + BASE), (x + BASE, y + BASE)
        taken.update(place for place in around if distance2(place, figure) < BASE * BASE)
    for x in range(left, int(east), BASE):
        for y in range(top, int(south), BASE):
            if (x, y) not in taken and zone.holds_base((x, y)):
                yield x, y


def _strip(table: Table, edge: Edge, depth: int) -> Outline:
    top = 0 if edge == "north" else table.depth - depth
    return Outline([(0, top), (table.width, top), (table.width, top + depth), (0, top + depth)])
