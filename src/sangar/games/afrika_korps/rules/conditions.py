"""What victory conditions measure on the map: steps of a kind, enemies near by, and open roads."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from sangar.core.victory import Condition
from sangar.games.afrika_korps.rules.hexes import Grid, Hex
from sangar.games.afrika_korps.rules.pieces import KINDS, Piece
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.terrain import Ground

COUNTED_KINDS = (*KINDS, "leader")


def is_counted(condition: Condition, piece: Piece) -> bool:
    """Whether it is of one of the condition's kinds or, if that names none, a combat unit."""
    kind = "gun" if piece.type.kind == "portee" else piece.type.kind
    return kind in condition.kinds if condition.kinds else piece.type.is_combat


def steps_lost_of(state: State, side: str, condition: Condition) -> int:
    """The side's steps of the condition's kinds that are destroyed or have surrendered."""
    starts, lost = state.scenario.pieces, 0
    for id in state.scenario.rosters[side]:
        if is_counted(condition, piece := state.pieces[id]):
            gone = piece.status in ("surrendered", "burst")
            lost += starts[id].steps - (0 if gone else piece.steps)
    return lost


def steps_exited(state: State, condition: Condition) -> int:
    pieces = (state.pieces[id] for id in state.scenario.rosters[condition.side])
    return sum(
        piece.steps
        for piece in pieces
        if piece.left_by and condition.edge in (None, piece.left_by)
        if is_counted(condition, piece)
    )


def can_hold(piece: Piece) -> bool:
    """Whether the piece can hold a hex, cut a road, or keep ground from being clear."""
    return piece.type.is_combat and piece.state != "demoralised" and not piece.aboard


def intruders(state: State, condition: Condition, hexes: Iterable[Hex]) -> list[Piece]:
    """The enemy units that are within the condition's distance of these hexes."""
    zone = hexes_near(state.scenario.grid, tuple(hexes), condition.within)
    enemies = state.army(state.scenario.enemy_of[condition.side])
    return [piece for piece in enemies if piece.at in zone and can_hold(piece)]


@lru_cache(maxsize=1024)
def hexes_near(grid: Grid, hexes: tuple[Hex, ...], within: int) -> frozenset[Hex]:
    found, frontier = set(hexes), set(hexes)
    for _ in range(within):
        frontier = {other for hex in frontier for other in grid.neighbours[hex]} - found
        found |= frontier
    return frozenset(found)


def clearest_road(state: State, condition: Condition) -> tuple[list[Hex], int]:
    """The way between the condition's ends that the enemy cuts least, and in how many hexes.

    Where no road joins them, there is no way, and both ends count as cut.
    """
    scenario = state.scenario
    enemies = filter(can_hold, state.army(scenario.enemy_of[condition.side]))
    cut = hexes_near(scenario.grid, tuple(piece.at for piece in enemies), condition.within)
    way = road_between(scenario.ground, condition.road, cut)
    return way, sum(hex in cut for hex in way) if way else len(condition.road)


def road_between(ground: Ground, ends: Sequence[Hex], avoiding: Collection[Hex] = ()) -> list[Hex]:
    """The shortest of the ways by road and track that have the fewest hexes to avoid."""
    start, end = ends
    network, came_from = _network(ground), dict[Hex, Hex]()
    queue = [(0, 0, start, start)] if start in network else []
    while queue and end not in came_from:
        bad, length, hex, last = heappop(queue)
        if hex not in came_from:
            came_from[hex] = last
            for onward in network[hex]:
                heappush(queue, (bad + (onward in avoiding), length + 1, onward, hex))
    way = [end] if end in came_from else []
    while way and way[-1] != start:
        way.append(came_from[way[-1]])
    return way[::-1]


@lru_cache(maxsize=16)
def _network(ground: Ground) -> Mapping[Hex, list[Hex]]:
    links: dict[Hex, list[Hex]] = {}
    for way in (*ground.roads, *ground.tracks):
        for one, other in pairwise(way):
            links.setdefault(one, []).append(other)
            links.setdefault(other, []).append(one)
    return links
