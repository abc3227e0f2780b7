"""The faults of a scenario that its schema cannot find, and its unreachable objectives.

Every estimate of a side's reach errs in its favour. A scenario with such an objective still opens
and plays, since people may have stored one.
"""

from collections.abc import Iterator
from functools import partial

from sangar.core import Fault, Message
from sangar.files.document import key_path
from sangar.games.over_the_top.files.conditions import (
    condition_faults,
    most_points,
    unmet_conditions,
)
from sangar.games.over_the_top.files.formations import (
    formation_faults,
    place_of,
    unmet_events,
    zones_of,
)
from sangar.games.over_the_top.files.schema import ROOM_PER_FIGURE
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.deployment import STRIP
from sangar.games.over_the_top.rules.edges import strip
from sangar.games.over_the_top.rules.fall_back import FALL_BACK
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    RADIUS,
    BoundingBox,
    Point,
    Table,
    overlaps,
)
from sangar.games.over_the_top.rules.movement import TAKING_GROUND
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline, Shape
from sangar.games.over_the_top.rules.terrain import ROAD_BONUS


def scenario_faults(scenario: Scenario) -> list[Fault]:
    return [
        *_ground_faults(scenario),
        *_army_faults(scenario),
        *_figure_faults(scenario),
        *_room_faults(scenario),
        *condition_faults(scenario),
        *formation_faults(scenario),
    ]


def _ground_faults(scenario: Scenario) -> Iterator[Fault]:
    table = scenario.table
    whole = BoundingBox(0, 0, *table)
    for n, piece in enumerate(scenario.terrain):
        if not piece.shape.box.meets(whole):  # it may run over the edge
            yield Fault(key_path(["terrain", n]), _off_table("ott.file.piece-off-table", table))
        if isinstance(piece.shape, Outline):
            yield from _crossing(key_path(["terrain", n, "outline"]), piece.shape)
    outlines = {
        key_path(["objectives", n, "outline"]): objective.outline
        for n, objective in enumerate(scenario.objectives)
    }
    outlines |= {f"sides.{id}.zone": side.zone for id, side in scenario.sides.items() if side.zone}
    outlines |= {place_of(each, *keys): zone for each, keys, zone in zones_of(scenario)}
    for place, outline in outlines.items():
        yield from _crossing(place, outline)
        if len(whole.select(outline.points)) < len(outline.points):
            yield Fault(place, _off_table("ott.file.outline-off-table", table))


def _crossing(place: str, outline: Outline) -> Iterator[Fault]:
    if not outline.is_simple():
        yield Fault(place, Message("ott.file.crossed-outline"))


def _army_faults(scenario: Scenario) -> Iterator[Fault]:
    ids = set()
    for place, unit in _listed(scenario):
        yield from (Fault(place, cause) for cause in unit.bought.faults())
        if unit.id.casefold() in ids:
            yield Fault(f"{place}.id", Message("ott.file.same-id", {"id": unit.id}))
        ids.add(unit.id.casefold())
    for side in (id for id, terms in scenario.sides.items() if not terms.unseen):
        for kind, least, most in scenario.sides[side].limits:
            if most is not None and least > most:
                cause = Message("ott.budget.contradiction", {"least": least, "most": most})
                yield Fault(key_path(["sides", side, "at_least", kind.id]), cause)
        army = [unit.bought for unit in scenario.units if unit.side == side]
        causes = scenario.budget(side).faults(army) if army else [Message("ott.file.no-units")]
        yield from (Fault(f"sides.{side}.units", cause) for cause in causes)


def _figure_faults(scenario: Scenario) -> Iterator[Fault]:
    standing: dict[Point, str] = {}
    for place, unit in _listed(scenario):
        kind, found = unit.bought.type, len(unit.figures)
        if not unit.waiting and not 1 <= found <= unit.bought.size:
            params = {"type": kind.name, "size": unit.bought.size, "found": found}
            yield Fault(f"{place}.figures", Message("ott.file.figure-count", params))
            continue
        for n, figure in enumerate(unit.figures, 1):
            at = f"{place}.figures[{n}]"
            near = BoundingBox.around([figure], BASE).select(standing)
            if not scenario.table.holds(figure):
                yield Fault(at, _off_table("ott.file.figure-off-table", scenario.table))
            elif other := next((other for other in near if overlaps(figure, [other])), None):
                yield Fault(at, Message("ott.file.overlap", {"at": standing[other], "base": BASE}))
            else:
                standing[figure] = at


def _room_faults(scenario: Scenario) -> Iterator[Fault]:
    width, depth = scenario.table
    room = (width // BASE) * (depth // BASE) // ROOM_PER_FIGURE
    figures = sum(unit.strength for unit in scenario.units)
    if figures > room and any(unit.waiting for unit in scenario.units):
        yield Fault("table", Message("ott.file.crowded", {"room": room, "figures": figures}))


def _listed(scenario: Scenario) -> Iterator[tuple[str, Unit]]:
    """Each unit, with its place in the file."""
    for side in scenario.sides:
        army = (unit for unit in scenario.units if unit.side == side)
        for n, unit in enumerate(army):
            yield key_path(["sides", side, "units", n]), unit


def _off_table(code: str, table: Table) -> Message:
    return Message(code, {"table": Message("ott.file.table-size", table._asdict())})


def farthest_in_a_turn(scenario: Scenario) -> int:
    """By the quickest type, which moves, charges, takes ground and is then driven on."""
    move = max(kind.move for kind in scenario.types.units.values())
    return 2 * move + ROAD_BONUS + TAKING_GROUND + FALL_BACK


def design_faults(scenario: Scenario) -> list[Fault]:
    unmet = unmet_conditions(scenario, partial(_can_reach, scenario))
    faults = [*_objective_faults(scenario), *unmet] or [*_score_faults(scenario)]
    return [
        *faults,
        *_bridge_faults(scenario),
        *unmet_events(scenario, partial(_can_reach_objective, scenario)),
    ]


def _bridge_faults(scenario: Scenario) -> Iterator[Fault]:
    rivers = [river.shape for river in scenario.rivers]
    for n, (kind, _, bridge) in enumerate(scenario.terrain):
        if kind.spans_water and not any(_touch(bridge, river) for river in rivers):
            yield Fault(key_path(["terrain", n]), Message("unmet.dry-bridge"))


def _touch(one: Shape, other: Shape) -> bool:
    return one.box.meets(other.box) and any(
        a.touched_by(*segment) for a, b in ((one, other), (other, one)) for segment in b.segments
    )


def _objective_faults(scenario: Scenario) -> Iterator[Fault]:
    standing_room = BoundingBox(0, 0, *scenario.table).grown(-RADIUS)
    starts = [box for side in scenario.sides for box in _starts(scenario, side)]
    for n, objective in enumerate(scenario.objectives):
        box, place = objective.outline.box, key_path(["objectives", n, "outline"])
        if not objective.points:
            continue
        if not box.meets(standing_room):
            yield Fault(place, Message("unmet.objective-at-edge"))
        elif not any(map(box.grown(scenario.turns * farthest_in_a_turn(scenario)).meets, starts)):
            yield Fault(place, Message("unmet.objective-too-far", {"turns": scenario.turns}))


def _can_reach_objective(scenario: Scenario, side: str, index: int, turns: int) -> bool:
    return _can_reach(scenario, side, scenario.objectives[index].outline, turns)


def _can_reach(scenario: Scenario, side: str, ground: Outline, turns: int) -> bool:
    box = ground.box.grown(turns * farthest_in_a_turn(scenario))
    return any(map(box.meets, _starts(scenario, side)))


def _score_faults(scenario: Scenario) -> Iterator[Fault]:
    """With no objective, a starting score only says who wins if both armies survive."""
    objectives = sum(objective.points for objective in scenario.objectives)
    for side in () if scenario.grading.needs else scenario.sides.values():
        enemy = scenario.sides[scenario.enemy_of(side.id)]
        at_stake = objectives + most_points(scenario, enemy.id)
        at_stake += sum(event.score for event in scenario.events if event.side == enemy.id)
        if at_stake and side.score > enemy.score + at_stake:
            facts = {"side": enemy.id, "most": enemy.score + at_stake, "score": side.score}
            yield Fault(f"sides.{side.id}.score", Message("unmet.starting-score", facts))


def _starts(scenario: Scenario, id: str) -> Iterator[BoundingBox]:
    """Where the side's units may begin."""
    side = scenario.sides[id]
    units = [unit for unit in scenario.units if unit.side == id]
    yield from (BoundingBox.around(unit.figures) for unit in units if unit.figures)
    yield from (zone.box.grown(STRIP) for each, _, zone in zones_of(scenario) if each.side == id)
    for wave in scenario.formations.values():
        if wave.side == id and (entry := wave.entry) and not entry.zone:
            for edge in [given] if (given := entry.edge or side.edge) else scenario.edges:
                yield strip(scenario.table, edge, entry.depth + STRIP).box
    if any(unit.waiting for unit in units):
        edges = [side.edge] if side.edge else scenario.edges
        strips = [strip(scenario.table, edge, STRIP).box for edge in edges]
        # A zone that is full is deepened.
        yield from (box.grown(STRIP) for box in ([side.zone.box] if side.zone else strips))
