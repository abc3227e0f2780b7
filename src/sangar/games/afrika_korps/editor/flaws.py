"""Where each fault lies on the map, and on which page it is mended."""

from sangar.core import Fault, Message
from sangar.files.spelling import plain, quoted
from sangar.games.afrika_korps.editor.scene import Desk
from sangar.games.afrika_korps.editor.strokes import numbers
from sangar.games.afrika_korps.editor.values import field_label
from sangar.games.afrika_korps.files.layouts import TABLES
from sangar.games.afrika_korps.rules.pieces import NATIONS
from sangar.games.afrika_korps.victory_checks import victory_faults
from sangar.interfaces.editor import Flaw, View
from sangar.interfaces.editor.keys import got, keys_of


def flaws(desk: Desk) -> list[Flaw]:
    if found := desk.reading.survey.faults.found:
        return [_flaw(desk, fault) for fault in found]
    return [_unmet_term(desk, fault) for fault in victory_faults(desk.scenario)]


def _unmet_term(desk: Desk, fault: Fault) -> Flaw:
    place, cause = fault
    if side := cause.params.get("side"):
        fault = Fault(place, Message(cause.code, {**cause.params, "side": desk.side_name(side)}))
    if keys_of(place)[0] in ("objectives", "conditions"):
        return _flaw(desk, fault)
    return Flaw(fault, desk.words("workshop.page.victory"), [], View(page=("victory",)))


def _column_of(fault: Fault) -> str:
    return str(fault.place.params.get("column", "")) if isinstance(fault.place, Message) else ""


def _flaw(desk: Desk, fault: Fault) -> Flaw:
    keys, params, words = keys_of(fault.place), fault.cause.params, desk.words
    named = [params[key] for key in ("hex", "start", "end") if key in params]
    hexes, about = numbers([*named, *params.get("hexes", ())]), ""
    match keys:
        case ("sides", str(side), "pieces", int(), *_):
            items = desk.entries.get(keys[:4], [])
            hexes = hexes or [desk.where(item) for item in items]
            about = desk.piece_name(items[0]) if items else desk.side_name(side)
            view = View(page=("forces", side), selected=keys[:4])
        case ("sides", str(side), *rest):
            hexes = hexes or (list(desk.scenario.sides[side].zone) if rest == ["zone"] else [])
            about, view = desk.side_name(side), View(page=("forces", side))
        case ("objectives" | "conditions", int(), *_):
            hexes = hexes or [int(got(desk.data, (*keys[:2], "hex"), 0))]
            view = View(page=("victory",), selected=keys[:2])
        case ("units", int(), *_):
            row = got(desk.data, keys[:2])
            nation, type = plain(str(row.get("nation"))), str(row.get("type", ""))
            entry = desk.reading.stores.units.entry(nation, type) if nation in NATIONS else None
            column = _column_of(fault)
            about = " · ".join(filter(None, [quoted(type), column and field_label(column, words)]))
            has_field = entry and column not in ("nation", "type")
            tile = [entry.type.id] if entry and has_field else []
            view = View(page=("values", "units", nation, *tile))
        case ("charts", str(table), *_) if table in TABLES:
            row = got(desk.data, keys[:3]) if keys[2:] else None
            cell = [got(row, (TABLES[table][0],)), _column_of(fault)]
            about = " · ".join(map(str, filter(None, [words(f"workshop.chart.{table}"), *cell])))
            view = View(page=("values", table))
        case ("map" | "markers", *_):
            view = View(page=("ground",))
        case ("rules", *_):
            view = View(page=("rules",))
        case _:
            view = View(page=("values", "modifiers"))
    spots = [desk.spot(hex) for hex in dict.fromkeys(hexes) if hex in desk.scenario.grid]
    return Flaw(fault, about or words(f"workshop.page.{view.page[0]}"), spots, view)
