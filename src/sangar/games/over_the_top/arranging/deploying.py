"""Deploying into cover, or tidily near any point."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import islice
from math import ceil, dist

from sangar.core import Refusal
from sangar.games.over_the_top.arranging.cover_slots import (
    CoverSlots,
    IsFree,
    cover_slots_of,
    standing_room,
)
from sangar.games.over_the_top.rules.army import Unit, crewmen
from sangar.games.over_the_top.rules.coherency import is_one_chain
from sangar.games.over_the_top.rules.deployment import (
    Deploy,
    edge_for,
    find_room,
    plan_deploy,
    ranks,
    require_deployer,
    zone_for,
)
from sangar.games.over_the_top.rules.measuring import (
    BoundingBox,
    Point,
    centre,
    distance2,
    moved,
    overlaps,
)
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import Piece

_ANCHORS_TRIED = 24
_RANKS_TRIED = 600
_UNTIDINESS = 25
"""The cost of each less tidy layout, as a distance from the drop."""

_BESIDE = sorted(
    ((x, y) for x in range(-56, 57, 7) for y in range(-56, 57, 7)),
    key=lambda by: distance2(by, (0, 0)),
)


def deploy_into_cover(
    state: State, unit: Unit, piece: Piece, at: Point, *, close_order: bool = False
) -> Deploy | None:
    """As many figures as will fit in the piece's cover around `at`. None if the zone has none.

    In `close_order` the unit takes up as little of the piece as it can.
    """
    if not _may_deploy(state, unit) or not piece.hits_lost:
        return None
    zone, slots = zone_for(state, unit), cover_slots_of(state, unit, piece, at)
    has_room = standing_room(state, unit, zone.box)

    def is_free(place: Point) -> bool:
        return zone.holds_base(place) and has_room(place)

    for layout in _best_layouts(slots, zone.box, at, unit.strength, is_free, close_order):
        places = _with_the_rest(layout, unit.strength, is_free)
        if len(places) == unit.strength and is_one_chain(places):
            return plan_deploy(state, unit, _crews_in_the_middle(unit, places))
    return None


def deploy_near(state: State, unit: Unit, at: Point) -> Deploy:
    """Two ranks as near to `at` as they fit, or any one chain where they do not."""
    require_deployer(state, unit)
    zone, edge = zone_for(state, unit), edge_for(state, unit)
    is_free = standing_room(state, unit, zone.box)
    west, north, east, south = map(ceil, zone.box)
    at = min(max(at[0], west), east), min(max(at[1], north), south)
    grid = [at, *((x, y) for x in range(west, east, 20) for y in range(north, south, 20))]
    for point in nsmallest(_RANKS_TRIED, grid, key=lambda point: distance2(point, at)):
        figures = ranks(unit, edge, point, zone)
        if all(map(is_free, figures)) and all(map(zone.holds_base, figures)):
            return plan_deploy(state, unit, figures)
    return plan_deploy(state, unit, find_room(state, unit, zone, at) or [at])


def _may_deploy(state: State, unit: Unit) -> bool:
    try:
        require_deployer(state, unit)
    except Refusal:
        return False
    return True


def _best_layouts(
    slots: CoverSlots, box: BoundingBox, at: Point, size: int, is_free: IsFree, close_order: bool
) -> Iterator[list[Point]]:
    anchors = sorted(slots.anchors(box), key=lambda anchor: distance2(anchor, at))
    ranked = []
    for anchor in islice(filter(is_free, anchors), _ANCHORS_TRIED):
        layouts = slots.layouts(anchor, size, is_free)
        for untidy, layout in enumerate(reversed([*layouts]) if close_order else layouts):
            if layout:
                ranked.append(
                    (-len(layout), dist(centre(layout), at) + _UNTIDINESS * untidy, layout)
                )
            if len(layout) == size:
                break
    return (layout for *_, layout in sorted(ranked))


def _with_the_rest(layout: list[Point], size: int, is_free: IsFree) -> list[Point]:
    """The layout, with places close to its middle for the figures that it has no room for."""
    if len(layout) == size:
        return layout
    places, middle = list(layout), centre(layout)
    beside = dict.fromkeys(moved(place, by) for place in layout for by in _BESIDE)
    for place in sorted(beside, key=lambda place: distance2(place, middle)):
        if len(places) < size and not overlaps(place, places) and is_free(place):
            places.append(place)
    return places


def _crews_in_the_middle(unit: Unit, places: Sequence[Point]) -> list[Point]:
    """The places reordered so that the leader and the crews, who fall last, are in the middle."""
    core = unit.leader + crewmen(unit.teams)
    start = (len(places) - core) // 2
    return [*places[start:], *places[:start]]
