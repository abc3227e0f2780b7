"""The pictures on the ground tools: scraps of a real map."""

from functools import cache

from sangar.core import JsonObject
from sangar.drawing.svg import Markup, element
from sangar.files.document import Document
from sangar.games.afrika_korps import drawing
from sangar.games.afrika_korps.editor.painting import BRUSHES, WAYS, WORKS
from sangar.games.afrika_korps.editor.scene import symbols, works_on
from sangar.games.afrika_korps.editor.shading import Shading
from sangar.games.afrika_korps.files.scenario import read_leniently
from sangar.games.afrika_korps.game import GAME_ID

MINEFIELDS = {f"minefield-{strength}": strength for strength in (1, 2, 3)}
_MIDDLE = 505


def swatch(id: str) -> str | None:
    return _drawn(id) if id in (*BRUSHES, *WAYS, *WORKS, *MINEFIELDS) else None


@cache
def _drawn(id: str) -> str:
    reading = read_leniently(Document(id, _sample(id)))
    scenario = reading.scenario
    shaded = [hex for area in reading.survey.areas for hex in sorted(area.hexes)]
    (x, y), (width, height) = drawing.hex_centre(scenario, _MIDDLE), drawing.map_size(scenario)
    half = {"hill-2": 140, "hill-3": 200}.get(id, 75 if id in BRUSHES else 44)
    map = element("svg", Markup(drawing.draw_map(scenario, shaded)), width=width, height=height)
    box = f"{x - half} {y - half} {2 * half} {2 * half}"
    parts = map, symbols(), *works_on(scenario)
    return element("svg", *parts, xmlns="http://www.w3.org/2000/svg", viewBox=box)


def _sample(id: str) -> JsonObject:
    sides: JsonObject = {"axis": {"pieces": []}, "commonwealth": {"pieces": []}}
    data: JsonObject = {
        "game": GAME_ID,
        "turns": 1,
        "sides": sides,
        "map": {"columns": 9, "rows": 9},
    }
    across = [306, 406, _MIDDLE, 605, 704]
    if id in BRUSHES:
        shading, (kind, level) = Shading(data), BRUSHES[id]
        long = {"wadi": across, "ocean": [404, 405, 504, _MIDDLE, 604, 605, 305, 304, 704]}
        patch = shading.paint(kind, long.get(id, [_MIDDLE]), level)
        patch.partial = {_MIDDLE} if id == "partial" else set()
        shading.write()
    elif id in WAYS:
        data["map"][id] = [across]
    else:
        data["markers"] = (
            {id: [_MIDDLE]} if id in WORKS else {"minefield": {"0505": MINEFIELDS[id]}}
        )
    return data
