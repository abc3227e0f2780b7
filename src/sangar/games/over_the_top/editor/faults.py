"""Finds each fault's place on the map, and the page on which it is corrected."""

from sangar.core import Fault, Message
from sangar.games.over_the_top.editor.picture import ParsedDraft
from sangar.games.over_the_top.editor.terrain_tools import owner_of, points_in
from sangar.games.over_the_top.files.checks import design_faults, scenario_faults
from sangar.games.over_the_top.files.schema import points_in_millimetres
from sangar.games.over_the_top.rules.measuring import centre
from sangar.interfaces.editor import EditorView, LocatedFault
from sangar.interfaces.editor.edits import get_at, keys_of


def located_faults(draft: ParsedDraft) -> list[LocatedFault]:
    """One fault of each kind for each item, since overlapping units give one for each base."""
    found: dict[object, LocatedFault] = {}
    for fault in scenario_faults(draft.scenario) or design_faults(draft.scenario):
        kind = owner_of(keys_of(fault.place)), fault.cause.code
        found.setdefault(kind, _locate(draft, fault))
    return list(found.values())


def _locate(draft: ParsedDraft, fault: Fault) -> LocatedFault:
    keys, words, (width, depth) = keys_of(fault.place), draft.words, draft.scenario.table
    owner = owner_of(keys)
    match keys:
        case ("terrain", int(n), *_):
            page, about = ["ground"], words(f"ott.terrain.{draft.scenario.terrain[n].kind.id}")
        case ("objectives", *_):
            page, about = ["victory"], words("workshop.objective")
        case ("conditions" | "victory" as key, *_):
            about, selected = words("workshop.page.victory"), owner if key == "conditions" else ()
            return LocatedFault(fault, about, [], EditorView(page=("victory",), selected=selected))
        case ("events", int(n), *_):
            about = words("workshop.events.event", number=n + 1)
            if (side := str(fault.cause.params.get("side"))) in draft.names["side"]:
                named = {**fault.cause.params, "side": draft.names["side"][side]}
                fault = fault._replace(cause=Message(fault.cause.code, named))
            return LocatedFault(fault, about, [], EditorView(page=("events",), selected=owner))
        case ("sides", _, "formations", str(id), *_):
            about = words.text(draft.scenario.formations[id].name)
            return LocatedFault(fault, about, [], EditorView(page=("events",), selected=owner))
        case ("sides", str(side), "score"):
            page, about, owner = ["victory"], draft.names["side"][side], ()
            params = fault.cause.params
            named = {**params, "side": draft.names["side"][params["side"]]}
            fault = fault._replace(cause=Message(fault.cause.code, named))
        case ("sides", str(side), *_):
            unit = draft.units.get(owner)
            about = draft.names["piece"][unit.id] if unit else draft.names["side"][side]
            page = ["forces", side]
            owner = owner if unit or owner[2:] == ("zone",) else ()
        case _:
            page, about, owner = ["ground"], words("workshop.page.ground"), ()
    is_figure = keys[4:5] == ("figures",)
    corners = points_in(get_at(draft.data, keys if is_figure else owner)) if owner else []
    middles = [centre(points_in_millimetres((x, y) for x, y in corners))] if corners else []
    points = [(min(max(x, 0), width), min(max(y, 0), depth)) for x, y in middles]
    return LocatedFault(fault, about, points, EditorView(page=tuple(page), selected=owner))
