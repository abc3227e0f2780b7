"""Adding or cutting off a row or a column. Everything on the map keeps its place on the ground."""

from collections.abc import Callable, Iterator
from typing import Any

from sangar.core import JsonObject, Message, SangarError
from sangar.games.afrika_korps.drawing.layout import HALF_HEX, HEX_RADIUS
from sangar.games.afrika_korps.editor.painting import MINES, WAYS, clear_works, cut_ways, take_out
from sangar.games.afrika_korps.editor.shading import Shading
from sangar.games.afrika_korps.editor.strokes import grid_of
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.interfaces.editor import Done, Edit
from sangar.interfaces.editor.keys import Keys, got, put


def resize(data: JsonObject, edit: Edit) -> Done:
    edge, step = edit.keys[0], 1 if edit.value > 0 else -1
    grid, length = grid_of(data), "columns" if edge in ("west", "east") else "rows"
    if step < 0 and data["map"][length] > 1:
        _cut_off(data, {hex for hex in grid.centres if edge in grid.edges(hex)})
    data["map"][length] += step
    across, down = step * (edge == "west"), step * (edge == "north")
    if across or down:
        _renumber(data, lambda hex: name(int(hex) + 100 * across + down))
    if across:  # each column has a new number, and must stay as high or as low as it was
        put(data, ("map", "low_columns"), "even" if grid.odd_columns_low else None)
    return Done(shift=(across * 1.5 * HEX_RADIUS, down * 2 * HALF_HEX))


def _cut_off(data: JsonObject, hexes: set[Hex]) -> None:
    for keys in _standing(data):
        if (hex := int(got(data, keys))) in hexes:
            raise SangarError(Message("workshop.desert.in-the-way", {"hex": name(hex)}))
    clear_works(data, hexes)
    cut_ways(data, hexes)
    for side in data["sides"]:
        take_out(data, ("sides", side, "zone"), hexes)
    shading = Shading(data)
    shading.rub_out(hexes)
    shading.write()


def _standing(data: JsonObject) -> Iterator[Keys]:
    """The hexes of pieces and of aims."""
    for id, side in data["sides"].items():
        pieces = enumerate(side["pieces"])
        yield from (("sides", id, "pieces", n, "at") for n, piece in pieces if "at" in piece)
    yield from (("objectives", n, "hex") for n in range(len(data.get("objectives", ()))))
    for n, condition in enumerate(data.get("conditions", ())):
        yield from (("conditions", n, "holds", m) for m in range(len(condition.get("holds", ()))))


def _renumber(data: JsonObject, moved: Callable[[Any], str]) -> None:
    for keys in list(_standing(data)):
        put(data, keys, moved(got(data, keys)))
    lists = [
        *(side.get("zone", []) for side in data["sides"].values()),
        *(hexes for hexes in data.get("markers", {}).values() if isinstance(hexes, list)),
        *(way for kind in WAYS for way in data["map"].get(kind, ())),
        *(hexes for area in data["map"].get("areas", ()) for hexes in area.values()),
    ]
    for hexes in lists:
        hexes[:] = map(moved, hexes)
    if mines := got(data, MINES):
        put(data, MINES, {moved(hex): strength for hex, strength in mines.items()})
