"""Reading a scenario file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sangar.core import JsonObject
from sangar.files.document import Document
from sangar.files.faults import Faults
from sangar.files.reading import path_in
from sangar.files.schema import SCENARIO_FORMAT, require_format, validated
from sangar.files.user_text import quoted
from sangar.games.afrika_korps.files import chart_files, nations, unit_list
from sangar.games.afrika_korps.files.conditions import read_conditions, read_objectives
from sangar.games.afrika_korps.files.formations import read_formations, read_side_zones
from sangar.games.afrika_korps.files.maps import CheckedMap, make_ground, whole_map
from sangar.games.afrika_korps.files.nation_sheets import read_nation_sheets
from sangar.games.afrika_korps.files.pieces import (
    ListedPiece,
    PieceFactory,
    listed_pieces,
    place_all,
)
from sangar.games.afrika_korps.files.scenario_events import events_of
from sangar.games.afrika_korps.files.schema import (
    AnyMap,
    JoinedMapEntry,
    RulesEntry,
    ScenarioFile,
    SideEntry,
)
from sangar.games.afrika_korps.files.spreadsheets import inline_rows, sheets_of
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules.charts import Charts
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.nations import Nations, usually_efficient
from sangar.games.afrika_korps.rules.pieces import number_under_fog
from sangar.games.afrika_korps.rules.scenario import (
    Battery,
    Flight,
    Rules,
    Scenario,
    Side,
)
from sangar.games.afrika_korps.rules.setup import opening_position

PARTS = ("map", "nations", "units", "charts")
"""The keys that may name a file."""


class ParsedScenario(NamedTuple):
    """As much of a scenario as could be read. With faults, it can be drawn but not played."""

    file: ScenarioFile
    map: AnyMap
    checked_map: CheckedMap
    items: Sequence[ListedPiece]
    factory: PieceFactory
    scenario: Scenario


def read_leniently(document: Document) -> ParsedScenario:
    file, faults = read_schema(document), Faults(document.name)
    file, known = with_nations(file, document, faults)
    map, units, charts = _parts(file, document, known, faults)
    checked_map, items = CheckedMap(map, faults, "map."), listed_pieces(file.sides, faults)
    factory = PieceFactory(units, charts, faults)
    return ParsedScenario(
        file, map, checked_map, items, factory, _scenario(file, checked_map, items, factory)
    )


def read_schema(document: Document) -> ScenarioFile:
    require_format(document, SCENARIO_FORMAT)
    file, faults = validated(ScenarioFile, document), Faults(document.name)
    if document.folder is None:
        for key in PARTS:
            if isinstance(getattr(file, key), str):
                faults.add(key, "file.no-paths")
        for key in boards_in_files(file):
            faults.add(f"map.boards.{key}", "file.no-paths")
    faults.raise_any()
    return file


def boards_in_files(file: ScenarioFile) -> list[str]:
    boards = file.map.boards if isinstance(file.map, JoinedMapEntry) else {}
    return [key for key, board in boards.items() if isinstance(board, str)]


def read_scenario(document: Document) -> AfrikaKorps:
    """The game. Its `document` has every file inline, and every id and hex filled in."""
    file, map, _, items, (units, charts, faults), scenario = read_leniently(document)
    faults.raise_any()
    resolved = file.model_copy(update={"map": map}).model_dump(mode="json", exclude_none=True)
    for id, side in resolved["sides"].items():
        side["pieces"] = [_written(item, scenario) for item in items if item.side == id]
    inline = {"units": units.inline(), "charts": chart_files.write_inline(charts)}
    return AfrikaKorps(scenario, resolved | inline)


def with_nations(
    file: ScenarioFile, document: Document, faults: Faults
) -> tuple[ScenarioFile, Nations]:
    """The file with its nations inline and its efficient ones listed, and every nation."""
    entries = file.nations
    if isinstance(entries, str):
        path = path_in(document.folder or Path(), entries)
        entries = read_nation_sheets(str(path), sheets_of(path))
    known, rules = nations.changed_by(entries, faults), file.rules
    if rules.efficient is None:
        rules = rules.model_copy(update={"efficient": usually_efficient(known)})
    distinct = [id for id, nation in known.items() if nation.counts_as == id]
    for n, id in enumerate(rules.efficient or (), 1):
        nations.require(faults, f"rules.efficient[{n}]", id, distinct)
    for side_id, side in file.sides.items():
        for id in side.morale if isinstance(side.morale, dict) else ():
            nations.require(faults, f"sides.{side_id}.morale.{quoted(id)}", id, known)
    return file.model_copy(update={"nations": entries, "rules": rules}), known


def _parts(
    file: ScenarioFile, document: Document, known: Nations, faults: Faults
) -> tuple[AnyMap, unit_list.UnitList, Charts]:
    """The map, the unit list and the charts, each from its file or from the scenario itself."""
    folder = document.folder or Path()
    map = whole_map(file.map, document.folder, faults)
    if isinstance(file.units, str):
        units, _ = unit_list.read_unit_file(path_in(folder, file.units), known)
    else:
        rows = inline_rows(file.units, faults, "units", unit_list.COLUMNS)
        units = unit_list.changed_by(rows, known)
    if isinstance(file.charts, str):
        return map, units, chart_files.read_folder(path_in(folder, file.charts))
    return map, units, chart_files.read_inline(file.charts, faults)


def _scenario(
    file: ScenarioFile, checked_map: CheckedMap, items: Sequence[ListedPiece], factory: PieceFactory
) -> Scenario:
    ground, works = make_ground(checked_map, file.markers, file.rules, factory.charts)
    numbered = zip(items, _numbers(file, items), strict=True)
    made = [factory.piece(item, n, file.sides[item.side]) for item, n in numbered]
    pieces = {piece.id: piece for piece in made if piece}
    for id, side in file.sides.items():
        if not side.unseen and all(
            piece and not piece.type.is_unit
            for item, piece in zip(items, made, strict=True)
            if item.side == id
        ):
            checked_map.faults.add(f"sides.{id}.pieces", "ak.file.no-units")
    scenario = Scenario(
        turns=file.turns,
        margin=file.margin,
        rules=_rules(file.rules, checked_map.faults),
        charts=factory.charts,
        nations=factory.units.nations,
        ground=ground,
        obstacles=works,
        sides={id: _side(id, side, checked_map, file) for id, side in file.sides.items()},
        pieces=pieces,
        objectives=read_objectives(file, checked_map, ground),
        conditions=read_conditions(file, checked_map, ground),
        grading=file.victory.as_grading(),
        mines_laid_by=file.markers.mines_laid_by,
        formations=read_formations(file.sides, checked_map),
        events=events_of(file, checked_map, ground),
    )
    state = opening_position(scenario)
    place_all(state, checked_map, [item for item in items if item.id in pieces])
    return replace(scenario, pieces=state.pieces)


def _numbers(file: ScenarioFile, items: Sequence[ListedPiece]) -> Sequence[int]:
    if not file.rules.fog_of_war:
        return range(len(items))
    counts = (sum(item.side == id for item in items) for id in file.sides)
    return [number_under_fog(side, n) for side, count in enumerate(counts) for n in range(count)]


def _rules(entry: RulesEntry, faults: Faults) -> Rules:
    dawn, dusk, storm_ends = entry.daybreak, entry.nightfall, entry.sandstorm_until
    if dawn and not entry.night and not (dusk and dusk < dawn):
        faults.add("rules.daybreak", "ak.file.daybreak")
    if dusk and entry.night and not (dawn and dawn < dusk):
        faults.add("rules.nightfall", "ak.file.nightfall")
    if storm_ends and not 0 < (entry.sandstorm_from or 0) <= storm_ends:
        faults.add("rules.sandstorm_until", "ak.file.sandstorm")
    switches = entry.model_dump(include=set(Rules._fields))
    return Rules(**switches)._replace(efficient=tuple(entry.efficient or ()))


def _side(id: str, entry: SideEntry, checked_map: CheckedMap, file: ScenarioFile) -> Side:
    zone, defences = read_side_zones(id, entry, checked_map, fog_of_war=file.rules.fog_of_war)
    offboard = tuple(sorted(entry.offboard, reverse=True))
    return Side(
        id,
        entry.initiative,
        entry.initiative_drop,
        zone,
        offboard,
        entry.loss_rate,
        entry.exit_points,
        entry.name,
        unseen=bool(entry.unseen),
        batteries=tuple(Battery(b.strength, tuple(sorted({*b.turns}))) for b in entry.batteries),
        defences=defences,
        air=tuple(
            Flight(f.strength, f.from_turn, min(f.until_turn or file.turns, file.turns))
            for f in entry.air
        ),
    )


def _written(item: ListedPiece, scenario: Scenario) -> JsonObject:
    piece = scenario.pieces[item.id]
    given = item.entry.model_dump(
        mode="json", exclude_defaults=True, exclude={"id", "count", "at", "aboard"}
    )
    if piece.status == "unseen":
        where = {}
    elif piece.aboard:
        where = {"aboard": piece.aboard}
    else:
        where = {"at": name(piece.at or piece.counter.entry)}
    return {"id": piece.id, **given, "type": piece.type.id, **where}
