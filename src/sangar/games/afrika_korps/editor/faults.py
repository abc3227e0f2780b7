"""Finds each fault's place on the map, and the page on which it is corrected."""

from sangar.core import Fault, Message
from sangar.files.user_text import plain, quoted
from sangar.games.afrika_korps.editor.picture import ParsedDraft
from sangar.games.afrika_korps.editor.terrain_tools import numbers
from sangar.games.afrika_korps.editor.values import field_label
from sangar.games.afrika_korps.files.checks import design_faults
from sangar.games.afrika_korps.files.spreadsheets import TABLES
from sangar.interfaces.editor import EditorView, LocatedFault
from sangar.interfaces.editor.edits import get_at, keys_of

_HAVE_OWN_PLACE = {
    *("objectives", "conditions", "events", "rules"),
    *("formations", "defences", "batteries", "air"),
}
"""Keys whose faults lead to their own card or page. The rest of the check's lead to Victory."""


def located_faults(draft: ParsedDraft) -> list[LocatedFault]:
    if found := draft.reading.checked_map.faults.found:
        return [_locate(draft, fault) for fault in found]
    return [_locate_design_fault(draft, fault) for fault in design_faults(draft.scenario)]


def _locate_design_fault(draft: ParsedDraft, fault: Fault) -> LocatedFault:
    place, cause = fault
    if side := cause.params.get("side"):
        fault = Fault(place, Message(cause.code, {**cause.params, "side": draft.side_name(side)}))
    if not _HAVE_OWN_PLACE.isdisjoint(keys_of(place)):
        return _locate(draft, fault)
    return LocatedFault(
        fault, draft.words("workshop.page.victory"), [], EditorView(page=("victory",))
    )


def _column_of(fault: Fault) -> str:
    return str(fault.place.params.get("column", "")) if isinstance(fault.place, Message) else ""


def _locate(draft: ParsedDraft, fault: Fault) -> LocatedFault:
    keys, params, words = keys_of(fault.place), fault.cause.params, draft.words
    named = [params[key] for key in ("hex", "start", "end") if key in params]
    hexes, about = numbers([*named, *params.get("hexes", ())]), ""
    match keys:
        case ("sides", str(side), "pieces", int(), *_):
            items = draft.entries.get(keys[:4], [])
            hexes = hexes or [draft.hex_of(item) for item in items]
            about = draft.piece_name(items[0]) if items else draft.side_name(side)
            view = EditorView(page=("forces", side), selected=keys[:4])
        case ("sides", str(side), "formations", str(id), *_) if id in draft.scenario.formations:
            formation = draft.scenario.formations[id]
            hexes, about = hexes or list(formation.zone), words.text(formation.name)
            view = EditorView(page=("forces", side), selected=keys[:4])
        case ("events", int(), *_):
            view = EditorView(page=("events",), selected=keys[:2])
        case ("sides", str(side), "defences", *_):
            about = draft.side_name(side)
            view = EditorView(page=("forces", side), selected=keys[:3])
        case ("sides", str(side), *rest):
            hexes = hexes or (list(draft.scenario.sides[side].zone) if rest == ["zone"] else [])
            about, view = draft.side_name(side), EditorView(page=("forces", side))
        case ("objectives" | "conditions", int(), *_):
            hexes = hexes or [int(get_at(draft.data, (*keys[:2], "hex"), 0))]
            view = EditorView(page=("victory",), selected=keys[:2])
        case ("map" | "markers", *_):
            view = EditorView(page=("ground",))
        case ("rules" | "victory" as page, *_):
            view = EditorView(page=(str(page),))
        case _:
            about, view = _locate_value(draft, fault)
    points = [draft.point(hex) for hex in dict.fromkeys(hexes) if hex in draft.scenario.grid]
    return LocatedFault(fault, about or words(f"workshop.page.{view.page[0]}"), points, view)


def _locate_value(draft: ParsedDraft, fault: Fault) -> tuple[str, EditorView]:
    keys, words, about = keys_of(fault.place), draft.words, ""
    match keys:
        case ("nations", int(), *rest):
            id = get_at(draft.data, (*keys[:2], "id"))
            names = [words.text(draft.scenario.nations[id].name)]
            names += [words(f"ak.nations.key.{key}") for key in rest if key != "id"]
            about, view = " · ".join(names), EditorView(page=("values", "nations", id))
        case ("units", int(), *_):
            row = get_at(draft.data, keys[:2])
            nation, type = plain(str(row.get("nation"))).replace(" ", "-"), str(row.get("type", ""))
            entry = draft.reading.factory.units.entry(nation, type)
            column = _column_of(fault)
            about = " · ".join(filter(None, [quoted(type), column and field_label(column, words)]))
            has_field = entry and column not in ("nation", "type")
            tile = [entry.type.id] if entry and has_field else []
            view = EditorView(page=("values", "units", nation, *tile))
        case ("charts", str(table), *_) if table in TABLES:
            row = get_at(draft.data, keys[:3]) if keys[2:] else None
            cell = [get_at(row, (TABLES[table][0],)), _column_of(fault)]
            about = " · ".join(map(str, filter(None, [words(f"workshop.chart.{table}"), *cell])))
            view = EditorView(page=("values", table))
        case _:
            view = EditorView(page=("values", "modifiers"))
    return about, view
