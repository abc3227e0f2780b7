"""Reading a scenario file."""

from collections.abc import Collection, Iterator
from itertools import count

from sangar.core import Fault, InvalidFile, JsonObject, Message
from sangar.files.document import Document, key_path
from sangar.files.faults import raise_any
from sangar.files.reading import path_in
from sangar.files.schema import SCENARIO_FORMAT, Keys, require_format, validated
from sangar.files.user_text import hint, plain, quoted
from sangar.games.over_the_top.armies import ready_made
from sangar.games.over_the_top.files.army_list import read_army_file
from sangar.games.over_the_top.files.checks import scenario_faults
from sangar.games.over_the_top.files.conditions import read_condition
from sangar.games.over_the_top.files.formations import (
    read_events,
    read_formations,
    unknown_formations,
    with_reserves,
)
from sangar.games.over_the_top.files.schema import (
    ListKeys,
    PieceEntry,
    RulesEntry,
    ScenarioFile,
    SideEntry,
    UnitEntry,
    millimetres,
    points_in_millimetres,
)
from sangar.games.over_the_top.files.type_entries import TypeEntry, differences, entries_of
from sangar.games.over_the_top.files.type_lists import PRINTED, built_in, scenario_types
from sangar.games.over_the_top.fitting import fitted
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.army import Budget, Limit, Purchase, Unit
from sangar.games.over_the_top.rules.edges import OPPOSITE, axis_of
from sangar.games.over_the_top.rules.measuring import Table
from sangar.games.over_the_top.rules.scenario import (
    HouseRules,
    Objective,
    Scenario,
    Side,
    printed_turns,
)
from sangar.games.over_the_top.rules.shapes import Outline, Strip
from sangar.games.over_the_top.rules.terrain import CLASSES, KINDS, Piece
from sangar.games.over_the_top.rules.type_list import TypeList

_LIST_KEYS = ("list", "types", "replace_list")


def read_scenario(document: Document) -> OverTheTop:
    """The game. Its `document` has every army inline, and every id filled in."""
    file, scenario = read_leniently(document)
    raise_any(document.name, scenario_faults(scenario))
    return OverTheTop(scenario, file.model_dump(mode="json", by_alias=True, exclude_none=True))


def read_leniently(document: Document) -> tuple[ScenarioFile, Scenario]:
    """A scenario that can be drawn, but that may have faults which keep it from being played."""
    require_format(document, SCENARIO_FORMAT)
    file = validated(ScenarioFile, document)
    types = _types(file, document)
    _require_affordable(file, types, document.name)
    file = _resolved(_with_own_copy(file, types), types, document)
    raise_any(document.name, [*_unknown_types(file, types), *unknown_formations(file)])
    return file, _scenario(file, types)


def list_keys(scenario: JsonObject) -> JsonObject:
    """The keys of a scenario that make its list of types."""
    return {key: value for key, value in scenario.items() if key in _LIST_KEYS}


def types_of(scenario: JsonObject) -> TypeList:
    """The list that a scenario's keys make. They may name no file."""
    document = Document("types", list_keys(scenario))
    return _types(validated(ListKeys, document), document)


def with_types(scenario: JsonObject, types: TypeList) -> JsonObject:
    """The scenario with this list, written as briefly as it can be."""
    base = built_in(types.id)
    keys: JsonObject = {} if base is built_in() else {"list": types.id}
    kept = (list(types.units)[: len(base.units)], list(types.weapons)[: len(base.weapons)])
    if kept != (list(base.units), list(base.weapons)):
        keys |= {"types": differences(types, TypeList(types.id, {}, {})), "replace_list": True}
    elif changes := differences(types, base):
        keys["types"] = changes
    return {key: value for key, value in scenario.items() if key not in _LIST_KEYS} | keys


def _types(file: ScenarioFile | ListKeys, document: Document) -> TypeList:
    written = file.model_dump(mode="json", include={"types"}, exclude_none=True).get("types")
    id, replaces = file.type_list or PRINTED, bool(file.replace_list)
    return scenario_types(document, id, written, replaces=replaces)


def _require_affordable(file: ScenarioFile, types: TypeList, name: str) -> None:
    budgets = {f"sides.{id}.points": side.points for id, side in file.sides.items() if side.points}
    for place, points in {"points": file.points, **budgets}.items():
        if points < (cheapest := types.cheapest.points):
            limits = {"points": points, "cheapest": cheapest}
            raise InvalidFile.because(name, "ott.file.limit-too-low", place, **limits)


def _with_own_copy(file: ScenarioFile, types: TypeList) -> ScenarioFile:
    """With the whole list inline, so that a save does not depend on the built-in lists."""
    entries = {id: TypeEntry(**entry) for id, entry in entries_of(types).items()}
    return file.model_copy(update={"types": entries, "replace_list": True})


def _unknown_types(file: ScenarioFile, types: TypeList) -> Iterator[Fault]:
    for id, side in file.sides.items():
        for n, unit in enumerate(side.units or ()):
            yield from _unknown_in(unit, types, "sides", id, "units", n)
        for key, counts in (("at_least", side.at_least), ("at_most", side.at_most)):
            for word in (word for word in counts or () if word not in types.limitable):
                unknown = {"word": quoted(word), "hint": hint(word, types.limitable)}
                yield Fault(key_path(["sides", id, key]), Message("file.unknown-value", unknown))


def limits_of(side: SideEntry, types: TypeList) -> tuple[Limit, ...]:
    least, most = side.at_least or {}, side.at_most or {}
    return tuple(
        Limit(kind, least.get(id, 0), most.get(id))
        for id, kind in types.limitable.items()
        if id in least or id in most
    )


def _unknown_in(entry: UnitEntry, types: TypeList, *keys: str | int) -> Iterator[Fault]:
    named: list[tuple[Keys, str, Collection[str]]] = [(("type",), entry.type, types.units)]
    named += [(("teams", n), team, types.team_weapons) for n, team in enumerate(entry.teams)]
    for place, word, known in named:
        if word not in known:
            unknown = {"word": quoted(word), "hint": hint(word, known)}
            yield Fault(key_path([*keys, *place]), Message("file.unknown-value", unknown))


def unit_entry(purchase: Purchase) -> JsonObject:
    """A bought unit as an entry of a side's `units`."""
    teams = [weapon.id for weapon in purchase.teams]
    named = {"name": purchase.name} if purchase.name else {}
    strength = {"strength": purchase.size} if purchase.missing else {}
    return {"type": purchase.type.id, "leader": purchase.leader, "teams": teams} | named | strength


def read_purchases(entries: list[JsonObject], types: TypeList) -> list[Purchase]:
    """The reverse of `unit_entry`."""
    units = [validated(UnitEntry, Document("units", entry)) for entry in entries]
    raise_any("units", (fault for unit in units for fault in _unknown_in(unit, types)))
    return [_purchase(unit, types) for unit in units]


def _resolved(file: ScenarioFile, types: TypeList, document: Document) -> ScenarioFile:
    armies = {
        id: _army(id, side, side.points or file.points, types, document)
        for id, side in file.sides.items()
    }
    taken = {unit.id.casefold() for army in armies.values() for unit in army if unit.id}
    sides = {}
    for id, army in armies.items():
        initial = plain(id)[:1] or "u"
        units = [_with_id(unit, initial, n, taken) for n, unit in enumerate(army, 1)]
        sides[id] = file.sides[id].model_copy(update={"units": units, "army": None})
    return file.model_copy(update={"sides": sides})


def _army(
    id: str, side: SideEntry, points: int, types: TypeList, document: Document
) -> list[UnitEntry]:
    if side.units is not None:
        return side.units
    if side.army is None:
        army = fitted(ready_made(types, points), Budget(points, limits_of(side, types)), types)
    elif document.folder is None:
        raise InvalidFile.because(document.name, "file.no-paths", f"sides.{id}.army")
    else:
        army = read_army_file(path_in(document.folder, side.army), types, points)
    return [UnitEntry(**unit_entry(purchase)) for purchase in army]


def _with_id(unit: UnitEntry, initial: str, number: int, taken: set[str]) -> UnitEntry:
    if unit.id:
        return unit
    made = next(id for n in count(number) if (id := f"{initial}{n}") not in taken)
    taken.add(made)
    return unit.model_copy(update={"id": made})


def _scenario(file: ScenarioFile, types: TypeList) -> Scenario:
    spare_edge = next((OPPOSITE[side.edge] for side in file.sides.values() if side.edge), None)
    sides = {}
    for id, side in file.sides.items():
        zone = Outline(points_in_millimetres(side.zone)) if side.zone else None
        sides[id] = Side(
            id,
            side.edge or spare_edge,
            zone,
            side.score,
            side.name,
            bool(side.unseen),
            bombardments=tuple((kind, n) for kind, n in side.bombardments or () if n),
            points=side.points,
            limits=limits_of(side, types),
        )
    units = [_unit(id, unit, types) for id, side in file.sides.items() for unit in side.units or ()]
    formations = read_formations(file, units)
    return Scenario(
        points=file.points,
        turns=file.turns
        or printed_turns(max(side.points or file.points for side in sides.values())),
        table=Table(*map(millimetres, file.table)),
        terrain=tuple(map(_piece, file.terrain)),
        objectives=tuple(
            Objective(Outline(points_in_millimetres(entry.outline)), entry.points, entry.name)
            for entry in file.objectives
        ),
        conditions=tuple(map(read_condition, file.conditions)),
        grading=file.victory.as_grading(),
        rules=_house_rules(file.rules),
        sides=sides,
        axis=axis_of(spare_edge) if spare_edge else file.axis or "north-south",
        types=types,
        units=with_reserves(units, formations),
        formations=formations,
        events=read_events(file),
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


def _purchase(entry: UnitEntry, types: TypeList) -> Purchase:
    teams = tuple(types.weapons[team] for team in entry.teams)
    kind = types.units[entry.type]
    missing = kind.size - (entry.strength or kind.size)
    return Purchase(kind, entry.leader, teams, entry.name, missing, bool(entry.free))


def _unit(side: str, entry: UnitEntry, types: TypeList) -> Unit:
    figures = tuple(points_in_millimetres(entry.figures or ()))
    return Unit(
        str(entry.id), side, _purchase(entry, types), figures, waiting=entry.figures is None
    )
