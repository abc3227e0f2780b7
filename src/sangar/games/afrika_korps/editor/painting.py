"""The tools that change the ground."""

from collections.abc import Collection, Mapping
from itertools import groupby

from sangar.core import JsonObject
from sangar.games.afrika_korps.editor.shading import Shading
from sangar.games.afrika_korps.editor.strokes import (
    grid_of,
    hexes_along,
    names,
    numbers,
    straightened,
)
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.interfaces.editor import Done, Edit, Tool
from sangar.interfaces.editor.keys import Keys, append, got, put

BRUSHES: Mapping[str, tuple[str | None, int]] = {
    "hill": ("hill", 1),
    "hill-2": ("hill", 2),
    "hill-3": ("hill", 3),
    "wadi": ("wadi", 1),
    "salt_marsh": ("salt_marsh", 1),
    "partial": ("salt_marsh", 1),
    "ocean": ("ocean", 1),
    "area": (None, 1),
}
"""The marker and the height that each paints."""
WAYS = ("roads", "tracks")
WORKS = ("wire", "ditch", "entrenchment")
MINES = ("markers", "minefield")


def stroke(data: JsonObject, edit: Edit) -> list[Hex]:
    return list(dict.fromkeys(hexes_along(grid_of(data), edit.points)))


def paint(data: JsonObject, edit: Edit) -> None:
    """A tap in an area with no marker drops one there, as on the printed maps."""
    shading, hexes = Shading(data), stroke(data, edit)
    kind, level = BRUSHES[edit.value]
    if kind and len(hexes) == 1 and (patch := shading.unmarked_at(hexes[0])):
        patch.kinds.add(kind)
    else:
        patch = shading.paint(kind, hexes, level)
    patch.partial.difference_update(hexes)
    if edit.value == "partial":
        patch.partial.update(hexes)
    shading.write()


def mark(data: JsonObject, edit: Edit) -> None:
    shading = Shading(data)
    shading.patches[int(edit.keys[2])].kinds = set(edit.value or ())
    shading.write()


def remove_area(data: JsonObject, edit: Edit) -> Done:
    shading = Shading(data)
    del shading.patches[int(edit.keys[2])]
    shading.write()
    return Done(())


def lay_way(data: JsonObject, edit: Edit) -> None:
    grid = grid_of(data)
    way = names(straightened(grid, hexes_along(grid, edit.points)))
    if len(way) < 2:
        return
    for old in got(data, edit.keys, []):
        if int(old[-1]) == int(way[0]):
            old += way[1:]
            return
    append(data, edit.keys, way)


def spread(data: JsonObject, edit: Edit) -> None:
    """Add hexes to a list of them, such as wire or a zone."""
    old = got(data, edit.keys, [])
    held = set(numbers(old))
    put(data, edit.keys, old + names(hex for hex in stroke(data, edit) if hex not in held))


def lay_mines(data: JsonObject, edit: Edit) -> None:
    hexes = stroke(data, edit)
    take_out(data, MINES, hexes)
    for hex in hexes:
        put(data, (*MINES, name(hex)), edit.value)


def rub_out_ground(data: JsonObject, edit: Edit) -> None:
    """One layer at a time, so that a road can be taken off a hill."""
    hexes = set(stroke(data, edit))
    if not clear_works(data, hexes) and not cut_ways(data, hexes):
        shading = Shading(data)
        shading.rub_out(hexes)
        shading.write()


def take_out(data: JsonObject, keys: Keys, hexes: Collection[Hex]) -> bool:
    """From a list of hexes, or a table by hex. Returns whether any was there."""
    old = got(data, keys, [])
    kept = [hex for hex in old if int(hex) not in hexes]
    if len(kept) < len(old):
        put(
            data, keys, ({hex: old[hex] for hex in kept} if isinstance(old, dict) else kept) or None
        )
    return len(kept) < len(old)


def clear_works(data: JsonObject, hexes: Collection[Hex]) -> bool:
    return sum(take_out(data, ("markers", kind), hexes) for kind in (*WORKS, "minefield")) > 0


def cut_ways(data: JsonObject, hexes: Collection[Hex]) -> bool:
    changed = False
    for kind in WAYS:
        old = got(data, ("map", kind), [])
        runs = (
            [*run] for way in old for cut, run in groupby(way, lambda h: int(h) in hexes) if not cut
        )
        if (kept := [run for run in runs if len(run) > 1]) != old:
            put(data, ("map", kind), kept or None)
            changed = True
    return changed


TOOLS: Mapping[str, Tool] = {
    "paint": paint,
    "mark": mark,
    "remove-area": remove_area,
    "way": lay_way,
    "spread": spread,
    "mines": lay_mines,
    "rub-out-ground": rub_out_ground,
}
