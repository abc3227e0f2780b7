"""Setting up: edges, and deploying unit by unit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import islice, product
from math import ceil, floor

from sangar.core import OrderContext, Plan, Refusal
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.coherency import LINK, is_one_chain
from sangar.games.over_the_top.rules.edges import (
    OPPOSITE,
    Edge,
    along_first,
    deepest,
    forward,
    strip,
)
from sangar.games.over_the_top.rules.fog_of_war import opening_intelligence
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    RADIUS,
    BoundingBox,
    Point,
    check_standing,
    distance2,
    moved,
    within,
)
from sangar.games.over_the_top.rules.movement import require_one_each
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import (
    Fog,
    State,
    require_own,
    require_phase,
    require_present,
)
from sangar.games.over_the_top.rules.turn import begin_turn, roll_off

STRIP = 150
_FINE_PITCH = BASE // 5


def usual_zone(state: State, side: str) -> Outline:
    scenario = state.scenario
    return scenario.sides[side].zone or strip(scenario.table, state.edges[side], STRIP)


def own_zone(state: State, unit: Unit) -> Outline:
    """Where it deploys if there is room: its wave's entry, or its formation's or side's zone."""
    formation = state.scenario.formation_of.get(unit.id)
    if formation and (entry := formation.entry):
        return entry.zone or strip(state.scenario.table, edge_for(state, unit), entry.depth)
    return (formation and formation.zone) or usual_zone(state, unit.side)


def edge_for(state: State, unit: Unit) -> Edge:
    """The edge that the unit deploys with its back to."""
    formation = state.scenario.formation_of.get(unit.id)
    entry = formation.entry if formation else None
    return entry.edge if entry and entry.edge else state.edges[unit.side]


def zone_for(state: State, unit: Unit) -> Outline:
    """The unit's own zone, deepened until there is room for the unit."""
    table, edge = state.scenario.table, edge_for(state, unit)
    zone = own_zone(state, unit)
    depth = deepest(table, edge, zone.box)
    while not _has_room(state, unit, zone):
        depth += STRIP
        zone = strip(table, edge, depth)
        if depth >= along_first(edge, table)[1]:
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
            for place in BoundingBox.around(chain[-1:], LINK + BASE).select(free):
                if within(place, chain[-1], LINK):
                    free.remove(place)
                    heappush(reached, (distance2(place, first), place))
    return None


def _free_places(state: State, unit: Unit, zone: Outline, pitch: int) -> Iterator[Point]:
    """Places on a grid, clear of every base and of each other."""
    west, north, east, south = zone.box
    corner = ceil(west + RADIUS), ceil(north + RADIUS)
    taken: set[Point] = set()
    for figure in BoundingBox.around(zone.points, RADIUS).select(state.figures_besides(unit)):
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


# Two staggered ranks: each man has a lane of his own, so the unit can file into a trench.
LANE = 20
RANK = 16


def ranks(unit: Unit, edge: Edge, at: Point, zone: Outline) -> list[Point]:
    """Two ranks facing away from `edge`, slid into the zone's bounds if they stick out."""
    size = unit.strength
    rank = RANK if size > 1 else 0  # for a lone figure, the point is its place
    figures = [
        moved(
            moved(at, along_first(edge, ((2 * lane + 1 - size) * LANE // 2, 0))),
            forward(edge, rank if lane % 2 else -rank),
        )
        for lane in _lanes(unit)
    ]
    box, bounds = BoundingBox.around(figures, RADIUS), zone.box
    slide = (
        ceil(max(bounds.west - box.west, 0)) + floor(min(bounds.east - box.east, 0)),
        ceil(max(bounds.north - box.north, 0)) + floor(min(bounds.south - box.south, 0)),
    )
    return [moved(figure, slide) for figure in figures]


def _lanes(unit: Unit) -> list[int]:
    """Each figure's lane. The leader and the crews, who fall last, keep to the middle."""
    middle = unit.strength // 4 * 2
    files = sorted(range(0, unit.strength, 2), key=lambda lane: abs(lane - middle))
    lanes = [lane for rear in files for lane in (rear + 1, rear) if lane < unit.strength]
    if unit.leader and len(lanes) > 1:
        ahead, leader, *others = lanes
        return [leader, *others, ahead]
    return lanes


@dataclass(frozen=True, slots=True)
class ChooseEdge(Plan[State]):
    edge: Edge

    def execute(self, state: State, context: OrderContext) -> None:
        enemy = state.scenario.enemy_of(state.side)
        edges = {state.side: self.edge, enemy: OPPOSITE[self.edge]}
        state.edges = {side: edges[side] for side in state.scenario.sides}
        context.emit("deployment", "ott.event.edge", side=state.side, edge=self.edge)
        _next_deployer(state, context, state.side)


@dataclass(frozen=True, slots=True)
class Deploy(Plan[State]):
    unit: Unit
    figures: tuple[Point, ...]

    def execute(self, state: State, context: OrderContext) -> None:
        state.put(self.unit.at(self.figures))
        if state.status(self.unit) == "entering":
            state.expose(self.unit)
            if not state.waiting(state.side):
                state.phase = "movement"
            context.emit("reinforcements", "ott.event.enters", unit=self.unit.id)
            return
        context.emit("deployment", "ott.event.deploys", unit=self.unit.id)
        # Taking turns under fog would tell each side how many units the other has.
        again = state.scenario.rules.fog_of_war
        _next_deployer(state, context, state.side if again else state.scenario.enemy_of(state.side))


def begin(scenario: Scenario, context: OrderContext) -> State:
    edges = {side.id: side.edge for side in scenario.sides.values() if side.edge}
    units = {unit.id: unit for unit in scenario.units}
    state = State(scenario, units, edges, "edge", side=next(iter(scenario.sides)))
    if scenario.keeps_secrets:
        state.fog = Fog(opening_intelligence(scenario))
    if edges:
        _next_deployer(state, context, state.side)
    else:
        state.side = roll_off(state, context, "deployment")
        context.emit("deployment", "ott.event.roll-off", side=state.side)
    return state


def plan_edge(state: State, edge: Edge) -> ChooseEdge:
    require_phase(state, "edge")
    if edge not in state.scenario.edges:
        first, second = state.scenario.edges
        raise Refusal("deployment", "ott.refusal.no-such-edge", first=first, second=second)
    return ChooseEdge(edge)


def require_deployer(state: State, unit: Unit) -> None:
    require_present(unit)
    require_phase(state, "deployment")
    require_own(state, unit)
    if not unit.waiting:
        raise Refusal("deployment", "ott.refusal.already-deployed", unit=unit.id)


def plan_deploy(state: State, unit: Unit, points: Sequence[Point]) -> Deploy:
    """Plans a deployment at one point for each figure, or around a single point."""
    require_deployer(state, unit)
    figures = _formation(state, unit, points[0]) if len(points) == 1 else points
    require_one_each(unit, figures)
    check_standing(state.scenario.table, figures, state.figures_besides(unit))
    # Looking for room is slow, and is needed only to let a unit out of the usual zone.
    in_zone = all(map(own_zone(state, unit).holds_base, figures))
    if not in_zone and not all(map(zone_for(state, unit).holds_base, figures)):
        raise Refusal("deployment", "ott.refusal.outside-zone", unit=unit.id)
    if not is_one_chain(figures):
        raise Refusal("coherency", "ott.refusal.split", unit=unit.id, link=LINK)
    return Deploy(unit, tuple(figures))


def clear_of_the_unseen(state: State, deploy: Deploy) -> Deploy:
    """The deployment, moved to the nearest room if it would overlap an unseen enemy."""
    unit, figures = deploy.unit, deploy.figures
    try:
        check_standing(state.scenario.table, figures, state.figures_besides(unit))
    except Refusal:
        if room := find_room(state, unit, zone_for(state, unit), figures[0]):
            return Deploy(unit, tuple(room))
        raise
    return deploy


def _formation(state: State, unit: Unit, at: Point) -> list[Point]:
    """Two ranks, or a huddle where the zone's shape has no room for ranks."""
    zone = own_zone(state, unit)
    if not zone.contains(at):
        zone = zone_for(state, unit)
    if not zone.contains(at):
        raise Refusal("deployment", "ott.refusal.outside-zone", unit=unit.id)
    figures = ranks(unit, edge_for(state, unit), at, zone)
    if all(map(zone.holds_base, figures)):
        return figures
    return find_room(state, unit, zone_for(state, unit), at) or figures


def _next_deployer(state: State, context: OrderContext, side: str) -> None:
    """Lets this side deploy, or the other if this one has finished, or begins the battle."""
    for deployer in (side, state.scenario.enemy_of(side)):
        if state.waiting(deployer):
            state.phase, state.side = "deployment", deployer
            return
    begin_turn(state, context)
