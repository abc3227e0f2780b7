"""Where a unit may deploy, and whether there is room for it."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice, product
from math import ceil

from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.coherency import LINK
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    RADIUS,
    Box,
    Point,
    Table,
    distance2,
    within,
)
from sangar.games.over_the_top.rules.scenario import Edge
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import State

STRIP = 150
_FINE_PITCH = BASE // 5


def usual_zone(state: State, side: str) -> Outline:
    scenario = state.scenario
    return scenario.sides[side].zone or _strip(scenario.table, state.edges[side], STRIP)


def zone_for(state: State, unit: Unit) -> Outline:
    """The side's zone, deepened until there is room for the unit."""
    table, edge = state.scenario.table, state.edges[unit.side]
    zone = usual_zone(state, unit.side)
    depth = int(zone.box.south if edge == "north" else table.depth - zone.box.north)
    while not _has_room(state, unit, zone):
        depth += STRIP
        zone = _strip(table, edge, min(depth, table.depth))
        if depth >= table.depth:
            break
    return zone


def find_room(state: State, unit: Unit, zone: Outline, near: Point) -> list[Point] | None:
    """One chain of places for the unit, as close to `near` as may be.

    Tidy rows are tried first, and then a close packing into whatever gaps there are.
    """
    for pitch in (BASE, _FINE_PITCH):
        if chain := _chain(set(_free_places(state, unit, zone, pitch)), unit.strength, near):
            return chain
    return None


def _has_room(state: State, unit: Unit, zone: Outline) -> bool:
    # The first few places nearly always do, and a large zone is slow to list.
    corner = zone.points[0]
    first_few = set(islice(_free_places(state, unit, zone, BASE), 4 * unit.strength))
    return bool(_chain(first_few, unit.strength, corner) or find_room(state, unit, zone, corner))


def _chain(free: set[Point], length: int, near: Point) -> list[Point] | None:
    for first in sorted(free, key=lambda place: (distance2(place, near), place)):
        if first not in free:
            continue
        free.remove(first)
        chain: list[Point] = []
        reached = [(0, first)]
        while reached:
            chain.append(heappop(reached)[1])
            if len(chain) == length:
                return chain
            for place in Box.around(chain[-1:], LINK + BASE).select(free):
                if within(place, chain[-1], LINK):
                    free.remove(place)
                    heappush(reached, (distance2(place, first), place))
    return None


def _free_places(state: State, unit: Unit, zone: Outline, pitch: int) -> Iterator[Point]:
    """Places on a grid, clear of every base and of each other."""
    west, north, east, south = zone.box
    corner = ceil(west + RADIUS), ceil(north + RADIUS)
    taken: set[Point] = set()
    for figure in Box.around(zone.points, RADIUS).select(state.figures_besides(unit)):
        taken.update(_blocked_by(figure, corner, pitch))
    for place in product(range(corner[0], int(east), pitch), range(corner[1], int(south), pitch)):
        if place not in taken and zone.holds_base(place):
            yield place
            if pitch < BASE:
                taken.update(_blocked_by(place, corner, pitch))


def _blocked_by(figure: Point, corner: Point, pitch: int) -> Iterator[Point]:
    """The grid's points where a base would overlap this one."""
    xs, ys = (
        range(at - BASE + (start - at) % pitch, at + BASE, pitch)
        for at, start in zip(figure, corner, strict=True)
    )
    return (place for place in product(xs, ys) if distance2(place, figure) < BASE * BASE)


def _strip(table: Table, edge: Edge, depth: int) -> Outline:
    top = 0 if edge == "north" else table.depth - depth
    return Outline([(0, top), (table.width, top), (table.width, top + depth), (0, top + depth)])
