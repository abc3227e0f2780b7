"""What can be wrong with a scenario whose every value is right on its own."""

from collections.abc import Iterator

from sangar.core import Fault, Message
from sangar.files.document import key_path
from sangar.games.over_the_top.files.army_list import limit_faults
from sangar.games.over_the_top.files.limits import ROOM_PER_FIGURE
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import BASE, BoundingBox, Point, Table, overlaps
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline


def scenario_faults(scenario: Scenario) -> list[Fault]:
    return [
        *_ground_faults(scenario),
        *_army_faults(scenario),
        *_figure_faults(scenario),
        *_room_faults(scenario),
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
        army = [unit.bought for unit in scenario.units if unit.side == side]
        causes = limit_faults(army, scenario.points) if army else [Message("ott.file.no-units")]
        yield from (Fault(f"sides.{side}.units", cause) for cause in causes)


def _figure_faults(scenario: Scenario) -> Iterator[Fault]:
    standing: dict[Point, str] = {}
    for place, unit in _listed(scenario):
        kind, found = unit.bought.type, len(unit.figures)
        if not unit.waiting and not 1 <= found <= kind.size:
            params = {"type": kind.id, "size": kind.size, "found": found}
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
