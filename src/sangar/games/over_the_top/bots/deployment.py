"""Chooses a table edge, and a place for each unit."""

from collections.abc import Iterator
from math import dist
from random import Random

from sangar.games.over_the_top.arranging import deploy_into_cover, deploy_near
from sangar.games.over_the_top.arranging.cover_slots import cover_slots_of
from sangar.games.over_the_top.bots.belief import is_under_fog
from sangar.games.over_the_top.bots.terrain import inner_points, middle_of, turns_to
from sangar.games.over_the_top.bots.values import is_battery
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.cover import cover_for, hits_lost
from sangar.games.over_the_top.rules.deployment import Deploy, edge_for, own_zone, usual_zone
from sangar.games.over_the_top.rules.edges import Edge, along_first
from sangar.games.over_the_top.rules.measuring import BASE, Point, centre, nearest
from sangar.games.over_the_top.rules.scenario import Objective
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import Piece

# Places are compared in turns of marching.
_PER_HIT_OF_COVER = 0.6
_FIELD_OF_FIRE = 3
_ON_THE_OBJECTIVE = 2
_CROWDED = 3
_NOISE = 0.3
_SECTOR, _SECTOR_NOISE = 150, 1.2
"""Under fog, chance adds up to so much to each sector of the zone, so deployments differ."""
_SPACING = 170
_OPEN_ORDER, _CLOSE_ORDER = 42, 12
"""The length of a trench or wall that each figure takes up."""
_SPOTS_PER_PIECE = 30
_SPOTS_TRIED = 3


def best_edge(state: State, random: Random) -> Edge:
    """The edge with more cover, and with the shorter way to the objectives."""

    def value(edge: Edge) -> float:
        trial = state.draft()
        trial.edges = {state.side: edge}
        zone = usual_zone(trial, state.side)
        terrain, objectives = state.scenario.terrain, state.scenario.objectives
        cover = max((p.hits_lost for p in terrain if p.shape.box.meets(zone.box)), default=0)
        march = sum(o.points * _turns_from(state, zone, o) for o in objectives)
        return _PER_HIT_OF_COVER * cover - march + _NOISE * random.random()

    return max(state.scenario.edges, key=value)


def best_deployment(state: State, random: Random) -> Deploy:
    """The next unit's deployment.

    Those that crush wire deploy first, to be in front, and then batteries, for fields of fire.
    """
    unit = max(state.waiting(state.side), key=lambda u: (u.bought.type.crushes_wire, is_battery(u)))
    site = _Site(state, unit, random)
    spots = [(site.value(at, hits_lost(piece)), at, piece) for at, piece in site.spots()]
    spots.sort(key=lambda spot: _NOISE * random.random() - spot[0])
    tried = []
    for _, at, piece in spots[:_SPOTS_TRIED]:
        if deploy := piece and deploy_into_cover(
            state, unit, piece, at, close_order=site.is_short(piece)
        ):
            tried.append(deploy)
        else:
            tried.append(deploy_near(state, unit, at))
        if site.cover(tried[-1]) >= hits_lost(piece):
            break
    return max(tried, key=lambda deploy: site.value(centre(deploy.figures), site.cover(deploy)))


def _turns_from(state: State, zone: Outline, objective: Objective) -> float:
    goal = middle_of(objective.outline)
    if zone.contains(goal):
        return 0
    return turns_to(state.scenario, nearest(goal, inner_points(zone)), goal)


class _Site:
    """Values places in the deployment zone for one unit."""

    def __init__(self, state: State, unit: Unit, random: Random) -> None:
        self._state = state
        self._unit = unit
        self._zone = own_zone(state, unit)
        self._friends = [figure for friend in state.army(unit.side) for figure in friend.figures]
        table, self._edge = state.scenario.table, edge_for(state, unit)
        width, depth = along_first(self._edge, table)
        self._width = width
        """The length of the side's edge."""
        self._sight = Sight(state.scenario, [(0, 0), table])
        self._enemy_line = depth * 2 // 3 if self._edge in ("north", "west") else depth // 3
        self._approaches = [self._ahead(width * n // 6) for n in range(1, 6)]
        sectors = range(width // _SECTOR + 1) if is_under_fog(state) else ()
        self._sector_noise = {n: _SECTOR_NOISE * random.random() for n in sectors}
        self._objective = self._objective_faced()
        objective = self._objective
        self._goal = middle_of(objective.outline) if objective else self._lane()

    def _ahead(self, along: int) -> Point:
        """A point on the line where the enemy is expected."""
        return along_first(self._edge, (along, self._enemy_line))

    def _along(self, at: Point) -> int:
        return along_first(self._edge, at)[0]

    def _objective_faced(self) -> Objective | None:
        """The objective to deploy towards. Nearer and more valuable ones get more units."""
        state, placed = self._state, len(self._state.army(self._unit.side))
        shares = []
        for objective in state.scenario.objectives:
            claim = objective.points / (2 + _turns_from(state, self._zone, objective))
            shares += [(claim / (1 + 3 * n), objective) for n in range(placed + 1)]
        return sorted(shares, key=lambda seat: -seat[0])[placed][1] if shares else None

    def _lane(self) -> Point:
        """The point to face when there are no objectives. Units spread out from the middle."""
        placed, width = len(self._state.army(self._unit.side)), self._width
        step = min(width // (placed + len(self._state.waiting(self._unit.side)) + 3), 300)
        return self._ahead(width // 2 + (placed + 1) // 2 * (step if placed % 2 else -step))

    def spots(self) -> Iterator[tuple[Point, Piece | None]]:
        zone = self._zone
        west, north, east, south = map(int, zone.box)
        (first, low), (last, high) = (
            along_first(self._edge, p) for p in ((west, north), (east, south))
        )
        front = high - BASE if self._enemy_line > low else low + BASE
        in_line = [along_first(self._edge, (n, front)) for n in range(first + BASE, last, 2 * BASE)]
        for at in (*filter(zone.contains, [self._goal, *in_line]), *inner_points(zone)):
            yield at, None
        for piece in self._state.scenario.terrain:
            if self._has_room(piece):
                slots = cover_slots_of(self._state, self._unit, piece, centre(piece.shape.points))
                anchors = slots.anchors(zone.box)
                for at in filter(zone.holds_base, anchors[:: len(anchors) // _SPOTS_PER_PIECE + 1]):
                    yield at, piece

    def is_short(self, piece: Piece) -> bool:
        """Whether the piece is a line, and the zone's lines are too short for open order."""
        state = self._state
        lines = [p for p in state.scenario.terrain if p.shape.width and self._has_room(p)]
        men = sum(unit.strength for unit in state.units.values() if unit.side == state.side)
        return bool(piece.shape.width) and sum(map(self._frontage, lines)) < _OPEN_ORDER * men

    def _has_room(self, piece: Piece) -> bool:
        """Whether the piece gives cover inside the zone, with room for the unit."""
        if not self._unit.bought.type.takes_cover:
            return False
        if not piece.hits_lost or not piece.shape.box.meets(self._zone.box):
            return False
        return not piece.shape.width or self._frontage(piece) >= _CLOSE_ORDER * self._unit.strength

    def _frontage(self, line: Piece) -> float:
        """The approximate length of the line inside the zone."""
        sides = line.shape.segments
        return sum(
            dist(a, b) * sum(map(self._zone.contains, (a, centre((a, b)), b))) / 3 for a, b in sides
        )

    def cover(self, deploy: Deploy) -> int:
        ahead = self._ahead(self._along(deploy.figures[0]))
        unit = self._unit.at(deploy.figures)
        return hits_lost(cover_for(self._state.scenario.terrain, unit, [ahead]))

    def value(self, at: Point, cover: int) -> float:
        value = _PER_HIT_OF_COVER * cover - turns_to(self._state.scenario, at, self._goal)
        value += self._sector_noise.get(self._along(at) // _SECTOR, 0)
        if self._objective and self._objective.outline.contains(at):
            value += _ON_THE_OBJECTIVE
        if self._friends:
            room = dist(at, nearest(at, self._friends))
            value -= _CROWDED * max(1 - room / _SPACING, 0) ** 0.5
        if is_battery(self._unit):
            watched = [self._goal, *self._approaches]
            clear = sum(self._sight.blocker(at, point) is None for point in watched)
            value += _FIELD_OF_FIRE * clear / len(watched)
        return value
