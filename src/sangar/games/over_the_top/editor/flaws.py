"""Where each fault lies on the table, and on which page it is mended."""

from sangar.core import Fault, Message
from sangar.games.over_the_top.editor.scene import Desk
from sangar.games.over_the_top.editor.shaping import owner_of, points_in
from sangar.games.over_the_top.files.checks import scenario_faults
from sangar.games.over_the_top.files.schema import on_the_grid
from sangar.games.over_the_top.rules.measuring import centre
from sangar.games.over_the_top.victory_checks import victory_faults
from sangar.interfaces.editor import Flaw, View
from sangar.interfaces.editor.keys import got, keys_of


def flaws(desk: Desk) -> list[Flaw]:
    """A unit that is dropped on another is one mistake, however many bases overlap."""
    found: dict[object, Flaw] = {}
    for fault in scenario_faults(desk.scenario) or victory_faults(desk.scenario):
        kind = owner_of(keys_of(fault.place)), fault.cause.code
        found.setdefault(kind, _flaw(desk, fault))
    return list(found.values())


def _flaw(desk: Desk, fault: Fault) -> Flaw:
    keys, words, (width, depth) = keys_of(fault.place), desk.words, desk.scenario.table
    owner = owner_of(keys)
    match keys:
        case ("terrain", int(n), *_):
            page, about = ["ground"], words(f"ott.terrain.{desk.scenario.terrain[n].kind.id}")
        case ("objectives", *_):
            page, about = ["victory"], words("workshop.objective")
        case ("sides", str(side), "score"):
            page, about, owner = ["victory"], desk.names["side"][side], ()
            params = fault.cause.params
            named = {**params, "side": desk.names["side"][params["side"]]}
            fault = fault._replace(cause=Message(fault.cause.code, named))
        case ("sides", str(side), *_):
            unit = desk.units.get(owner)
            about = desk.names["piece"][unit.id] if unit else desk.names["side"][side]
            page = ["forces", side]
            owner = owner if unit or owner[2:] == ("zone",) else ()
        case _:
            page, about, owner = ["ground"], words("workshop.page.ground"), ()
    is_figure = keys[4:5] == ("figures",)
    points = points_in(got(desk.data, keys if is_figure else owner)) if owner else []
    middles = [centre(on_the_grid((x, y) for x, y in points))] if points else []
    spots = [(min(max(x, 0), width), min(max(y, 0), depth)) for x, y in middles]
    return Flaw(fault, about, spots, View(page=tuple(page), selected=owner))
