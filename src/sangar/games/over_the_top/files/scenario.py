"""Reading a scenario file."""

from itertools import count

from sangar.core import InvalidFile, JsonObject
from sangar.files.content import path_in
from sangar.files.document import Document
from sangar.files.faults import raise_any
from sangar.files.schema import SCENARIO_FORMAT, require_format, validated
from sangar.files.user_text import plain
from sangar.games.over_the_top.armies import ready_made
from sangar.games.over_the_top.files.army_list import read_army_file
from sangar.games.over_the_top.files.checks import scenario_faults
from sangar.games.over_the_top.files.schema import (
    PieceEntry,
    RulesEntry,
    ScenarioFile,
    SideEntry,
    UnitEntry,
    millimetres,
    points_in_millimetres,
)
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.army import TEAM_WEAPONS, UNIT_TYPES, Purchase, Unit
from sangar.games.over_the_top.rules.measuring import Table
from sangar.games.over_the_top.rules.scenario import (
    OPPOSITE,
    HouseRules,
    Objective,
    Scenario,
    Side,
    printed_turns,
)
from sangar.games.over_the_top.rules.shapes import Outline, Strip
from sangar.games.over_the_top.rules.terrain import CLASSES, KINDS, Piece


def read_scenario(document: Document) -> OverTheTop:
    """The game. Its `document` has every army inline, and every id filled in."""
    file, scenario = read_leniently(document)
    raise_any(document.name, scenario_faults(scenario))
    return OverTheTop(scenario, file.model_dump(mode="json", by_alias=True, exclude_none=True))


def read_leniently(document: Document) -> tuple[ScenarioFile, Scenario]:
    """A scenario that can be drawn, but that may have faults which keep it from being played."""
    require_format(document, SCENARIO_FORMAT)
    file = _resolved(validated(ScenarioFile, document), document)
    return file, _scenario(file)


def unit_entry(purchase: Purchase) -> JsonObject:
    """A bought unit as an entry of a side's `units`."""
    teams = [weapon.id for weapon in purchase.teams]
    named = {"name": purchase.name} if purchase.name else {}
    return {"type": purchase.type.id, "leader": purchase.leader, "teams": teams} | named


def read_purchases(entries: list[JsonObject]) -> list[Purchase]:
    """The reverse of `unit_entry`."""
    return [_purchase(validated(UnitEntry, Document("units", entry))) for entry in entries]


def _resolved(file: ScenarioFile, document: Document) -> ScenarioFile:
    armies = {id: _army(id, side, file.points, document) for id, side in file.sides.items()}
    taken = {unit.id.casefold() for army in armies.values() for unit in army if unit.id}
    sides = {}
    for id, army in armies.items():
        initial = plain(id)[:1] or "u"
        units = [_with_id(unit, initial, n, taken) for n, unit in enumerate(army, 1)]
        sides[id] = file.sides[id].model_copy(update={"units": units, "army": None})
    return file.model_copy(update={"sides": sides})


def _army(id: str, side: SideEntry, points: int, document: Document) -> list[UnitEntry]:
    if side.units is not None:
        return side.units
    if side.army is None:
        army = ready_made(points)
    elif document.folder is None:
        raise InvalidFile.because(document.name, "file.no-paths", f"sides.{id}.army")
    else:
        army = read_army_file(path_in(document.folder, side.army), points)
    return [UnitEntry(**unit_entry(purchase)) for purchase in army]


def _with_id(unit: UnitEntry, initial: str, number: int, taken: set[str]) -> UnitEntry:
    if unit.id:
        return unit
    made = next(id for n in count(number) if (id := f"{initial}{n}") not in taken)
    taken.add(made)
    return unit.model_copy(update={"id": made})


def _scenario(file: ScenarioFile) -> Scenario:
    spare_edge = next((OPPOSITE[side.edge] for side in file.sides.values() if side.edge), None)
    sides = {}
    for id, side in file.sides.items():
        zone = Outline(points_in_millimetres(side.zone)) if side.zone else None
        sides[id] = Side(
            id, side.edge or spare_edge, zone, side.score, side.name, bool(side.unseen)
        )
    return Scenario(
        points=file.points,
        turns=file.turns or printed_turns(file.points),
        table=Table(*map(millimetres, file.table)),
        terrain=tuple(map(_piece, file.terrain)),
        objectives=tuple(
            Objective(Outline(points_in_millimetres(entry.outline)), entry.points, entry.name)
            for entry in file.objectives
        ),
        rules=_house_rules(file.rules),
        sides=sides,
        units=tuple(
            _unit(id, unit) for id, side in file.sides.items() for unit in side.units or ()
        ),
    )


def _piece(entry: PieceEntry) -> Piece:
    kind = KINDS[entry.kind]
    points = points_in_millimetres(entry.line or entry.outline or ())
    shape = Strip(points, kind.strip_width) if entry.line else Outline(points)
    return Piece(kind, CLASSES[entry.grade] if entry.grade else kind.usual_class, shape)


def _house_rules(entry: RulesEntry) -> HouseRules:
    visibility = None if entry.visibility is None else millimetres(entry.visibility)
    return HouseRules(
        entry.cover_removes, entry.melee_hits_kill, entry.army_breaks, visibility, entry.fog_of_war
    )


def _purchase(entry: UnitEntry) -> Purchase:
    teams = tuple(TEAM_WEAPONS[team] for team in entry.teams)
    return Purchase(UNIT_TYPES[entry.type], entry.leader, teams, entry.name)


def _unit(side: str, entry: UnitEntry) -> Unit:
    figures = tuple(points_in_millimetres(entry.figures or ()))
    return Unit(str(entry.id), side, _purchase(entry), figures, waiting=entry.figures is None)
