"""The tools that paint terrain, lay roads and obstacles, and resize the map."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import cast

from sangar.core import JsonObject, Message, SangarError
from sangar.games.afrika_korps.drawing.coordinates import HALF_HEX, HEX_RADIUS, centre, point
from sangar.games.afrika_korps.editor.board_terrain import (
    gather_terrain,
    is_joined,
    joined_grid,
    rename_hexes,
)
from sangar.games.afrika_korps.rules import shaded_areas
from sangar.games.afrika_korps.rules.hexes import Edge, Grid, Hex, name
from sangar.interfaces.editor.edits import Edit, EditResult, Keys, Tool, append_at, get_at, set_at
from sangar.interfaces.payloads import Point

_LONGEST_STROKE = 20_000
"""Hexes in one stroke: twice as many as the largest map has."""


def grid_of(data: JsonObject) -> Grid:
    if is_joined(data):
        return joined_grid(data)
    map = data["map"]
    return Grid(map["columns"], map["rows"], map.get("low_columns", "odd") == "odd")


def names(hexes: Iterable[Hex]) -> list[str]:
    return [name(hex) for hex in hexes]


def numbers(written: Iterable[str | int]) -> list[Hex]:
    return [int(hex) for hex in written]


def hex_at(grid: Grid, where: Point) -> Hex:
    """The hex under a point, or the nearest hex if the point is off the map."""
    at = complex(*where)
    offset = at - point((0, 0))
    column = min(max(round(offset.real / (1.5 * HEX_RADIUS)), 1), grid.columns)
    row = min(max(round(offset.imag / (2 * HALF_HEX)), 1), grid.rows)
    guess = grid.at(column, row) or grid.at(column, row + 1) or grid.at(column, row - 1)
    return min((guess, *grid.neighbours[guess]), key=lambda hex: abs(centre(grid, hex) - at))


def hexes_along(grid: Grid, points: Sequence[Point]) -> list[Hex]:
    """An unbroken path of adjacent hexes through the points."""
    path = [hex_at(grid, points[0])]
    for start, end in pairwise(hex_at(grid, at) for at in points):
        first, last = centre(grid, start), centre(grid, end)
        while path[-1] != end and len(path) < _LONGEST_STROKE:
            left = grid.distance(path[-1], end)
            nearer = [hex for hex in grid.neighbours[path[-1]] if grid.distance(hex, end) < left]
            path.append(min(nearer, key=lambda hex: _off_line(centre(grid, hex), first, last)))
    return path


def straightened(grid: Grid, path: Sequence[Hex]) -> list[Hex]:
    """The path without its needless corners and backward steps."""
    way: list[Hex] = []
    for hex in path:
        while len(way) > 1 and grid.distance(way[-2], hex) <= 1:
            way.pop()
        if way[-1:] != [hex]:
            way.append(hex)
    return way


def _off_line(at: complex, first: complex, last: complex) -> float:
    return round(abs(((at - first) / (last - first)).imag), 6)


AREA_KINDS = ("hill", "wadi", "salt_marsh", "ocean")


@dataclass(eq=False)
class DraftArea:
    entry: JsonObject
    hexes: set[Hex]
    partial: set[Hex] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)


class AreaEditor:
    """Changes a draft's areas, and then rewrites its markers to match.

    A marker belongs to the smallest area that holds it, so repainting one area could otherwise
    pass its marker to another.
    """

    def __init__(self, data: JsonObject) -> None:
        gather_terrain(data)
        self.data, self.grid = data, grid_of(data)
        self.areas = [
            DraftArea(entry, set(numbers(entry["hexes"])), set(numbers(entry.get("partial", ()))))
            for entry in get_at(data, ("map", "areas"), [])
        ]
        self.strays: set[Hex] = set()
        """Markers in no area. They are faults, and stay until they are erased."""
        owners = self._owners()
        for kind in AREA_KINDS:
            for hex in numbers(get_at(data, ("markers", kind), [])):
                if hex in owners:
                    owners[hex].kinds.add(kind)
                else:
                    self.strays.add(hex)

    def paint(self, kind: str | None, hexes: Collection[Hex], level: int = 1) -> DraftArea:
        """Joins the hexes to the areas of that kind and height that they touch."""
        levels = self._levels()
        if bare := [hex for hex in hexes if levels.get(hex, 0) < level - 1]:
            self.paint(kind, self._around(bare), level - 1)
        kinds, near, levels = {kind} if kind else set(), self._around(hexes), self._levels()
        alike = [
            area
            for area in self.areas
            if area.kinds == kinds and area.hexes & near
            if kind != "hill" or min(levels.get(hex, level) for hex in area.hexes) == level
        ]
        if not alike:
            self.areas += (alike := [DraftArea({}, set(), kinds=kinds)])
        joined, *others = alike
        for area in others:
            joined.hexes |= area.hexes
            joined.partial |= area.partial
            self.areas.remove(area)
        joined.hexes.update(hexes)
        for area in self.areas:
            if kind and kind not in area.kinds:
                area.hexes.difference_update(hexes)
        return joined

    def unmarked_at(self, hex: Hex) -> DraftArea | None:
        owner = self._owners().get(hex)
        return owner if owner and not owner.kinds else None

    def erase(self, hexes: Collection[Hex]) -> None:
        self.strays.difference_update(hexes)
        for area in self.areas:
            area.hexes.difference_update(hexes)

    def write(self) -> None:
        """Writes only what has changed, so that the rest stays as its author spelt it."""
        self.areas = [area for area in self.areas if area.hexes]
        for area in self.areas:
            for key, hexes in (("hexes", area.hexes), ("partial", area.partial & area.hexes)):
                if hexes != set(numbers(area.entry.get(key, ()))):
                    set_at(area.entry, (key,), names(sorted(hexes)) or None)
        self._change(("map", "areas"), [area.entry for area in self.areas])
        owners = self._owners()
        for kind in AREA_KINDS:
            kept = [
                hex
                for hex in get_at(self.data, ("markers", kind), [])
                if (
                    kind in owners[int(hex)].kinds
                    if int(hex) in owners
                    else int(hex) in self.strays
                )
            ]
            marked = [owners.get(hex) for hex in numbers(kept)]
            for area in self.areas:
                if kind in area.kinds and area not in marked:
                    own = sorted(hex for hex in area.hexes if owners.get(hex) is area)
                    kept += [name(own[len(own) // 2])] if own else []
            self._change(("markers", kind), kept)

    def _change(self, keys: tuple[str, str], items: list[JsonObject] | list[str]) -> None:
        if items != get_at(self.data, keys, []):
            set_at(self.data, keys, items or None)

    def _whole(self) -> list[tuple[DraftArea, shaded_areas.Area]]:
        on_map = {area: frozenset(area.hexes & self.grid.centres.keys()) for area in self.areas}
        drawn = {area: shaded_areas.Area(hexes) for area, hexes in on_map.items() if hexes}
        return list(
            zip(drawn, shaded_areas.with_enclosed(self.grid, [*drawn.values()]), strict=True)
        )

    def _owners(self) -> dict[Hex, DraftArea]:
        """The area that a marker in each hex would mark."""
        by_size = sorted(self._whole(), key=lambda pair: len(pair[1].hexes))
        return {hex: area for area, whole in reversed(by_size) for hex in whole.hexes}

    def _levels(self) -> dict[Hex, int]:
        hills = [whole for area, whole in self._whole() if "hill" in area.kinds]
        return shaded_areas.levels(self.grid, hills)

    def _around(self, hexes: Iterable[Hex]) -> set[Hex]:
        return {near for hex in hexes for near in (hex, *self.grid.neighbours[hex])}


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
"""The marker and the height that each brush paints."""
WAYS = ("roads", "tracks")
WORKS = ("town", "fort", "wire", "ditch", "entrenchment")
MINES = ("markers", "minefield")


def hexes_of_stroke(data: JsonObject, edit: Edit) -> list[Hex]:
    return list(dict.fromkeys(hexes_along(grid_of(data), edit.points)))


def paint(data: JsonObject, edit: Edit) -> None:
    """A tap in an area with no marker drops one there, as on the printed maps."""
    editor, hexes = AreaEditor(data), hexes_of_stroke(data, edit)
    kind, level = BRUSHES[edit.value]
    if kind and len(hexes) == 1 and (area := editor.unmarked_at(hexes[0])):
        area.kinds.add(kind)
    else:
        area = editor.paint(kind, hexes, level)
    area.partial.difference_update(hexes)
    if edit.value == "partial":
        area.partial.update(hexes)
    editor.write()


def set_area_kinds(data: JsonObject, edit: Edit) -> None:
    editor = AreaEditor(data)
    editor.areas[int(edit.keys[2])].kinds = set(edit.value or ())
    editor.write()


def remove_area(data: JsonObject, edit: Edit) -> EditResult:
    editor = AreaEditor(data)
    del editor.areas[int(edit.keys[2])]
    editor.write()
    return EditResult(())


def lay_way(data: JsonObject, edit: Edit) -> None:
    gather_terrain(data)
    grid = grid_of(data)
    way = names(straightened(grid, hexes_along(grid, edit.points)))
    if len(way) < 2:
        return
    for old in get_at(data, edit.keys, []):
        if int(old[-1]) == int(way[0]):
            old += way[1:]
            return
    append_at(data, edit.keys, way)


def add_hexes(data: JsonObject, edit: Edit) -> None:
    """Adds hexes to a list of them, such as wire or a zone."""
    old = get_at(data, edit.keys, [])
    held = set(numbers(old))
    set_at(
        data, edit.keys, old + names(hex for hex in hexes_of_stroke(data, edit) if hex not in held)
    )


def lay_mines(data: JsonObject, edit: Edit) -> None:
    hexes = hexes_of_stroke(data, edit)
    remove_hexes(data, MINES, hexes)
    for hex in hexes:
        set_at(data, (*MINES, name(hex)), edit.value)


def erase_terrain(data: JsonObject, edit: Edit) -> None:
    """Erases only the top layer, so that a road can be taken off a hill."""
    hexes = set(hexes_of_stroke(data, edit))
    if not clear_works(data, hexes) and not cut_ways(data, hexes):
        editor = AreaEditor(data)
        editor.erase(hexes)
        editor.write()


def remove_hexes(data: JsonObject, keys: Keys, hexes: Collection[Hex]) -> bool:
    """Removes hexes from a list, or from a table keyed by hex. Returns whether any was there."""
    old = get_at(data, keys, [])
    kept = [hex for hex in old if int(hex) not in hexes]
    if len(kept) < len(old):
        set_at(
            data, keys, ({hex: old[hex] for hex in kept} if isinstance(old, dict) else kept) or None
        )
    return len(kept) < len(old)


def clear_works(data: JsonObject, hexes: Collection[Hex]) -> bool:
    return sum(remove_hexes(data, ("markers", kind), hexes) for kind in (*WORKS, "minefield")) > 0


def cut_ways(data: JsonObject, hexes: Collection[Hex]) -> bool:
    gather_terrain(data)
    changed = False
    for kind in WAYS:
        old = get_at(data, ("map", kind), [])
        runs = (
            [*run] for way in old for cut, run in groupby(way, lambda h: int(h) in hexes) if not cut
        )
        if (kept := [run for run in runs if len(run) > 1]) != old:
            set_at(data, ("map", kind), kept or None)
            changed = True
    return changed


def resize(data: JsonObject, edit: Edit) -> EditResult:
    """Adds or cuts off a row or a column. Everything keeps its place on the ground."""
    edge, step = edit.keys[0], 1 if edit.value > 0 else -1
    grid, length = grid_of(data), "columns" if edge in ("west", "east") else "rows"
    if step < 0 and data["map"][length] > 1:
        cut_off(data, grid.along(cast(Edge, edge)))
    across, down = step * (edge == "west"), step * (edge == "north")
    if across or down:
        rename_hexes(data, lambda hex: hex + 100 * across + down)
    data["map"][length] += step
    if across:  # each column has a new number, and must stay as high or as low as it was
        set_at(data, ("map", "low_columns"), "even" if grid.odd_columns_low else None)
    return EditResult(shift=(across * 1.5 * HEX_RADIUS, down * 2 * HALF_HEX))


def cut_off(data: JsonObject, hexes: set[Hex]) -> None:
    for keys in _single_hex_keys(data):
        if (hex := int(get_at(data, keys))) in hexes:
            raise SangarError(Message("workshop.ak.in-the-way", {"hex": name(hex)}))
    clear_works(data, hexes)
    cut_ways(data, hexes)
    for keys in _zone_keys(data):
        remove_hexes(data, listed_hexes(data, keys), hexes)
    editor = AreaEditor(data)
    editor.erase(hexes)
    editor.write()


def _zone_keys(data: JsonObject) -> list[Keys]:
    entries: list[Keys] = [
        ("sides", id, "formations", formation, "entry")
        for id, side in data["sides"].items()
        for formation in side.get("formations", ())
    ]
    return entries + [
        ("sides", id, *owner, "zone")
        for id, side in data["sides"].items()
        for owner in ((), ("defences",), *(("formations", f) for f in side.get("formations", ())))
    ]


def listed_hexes(data: JsonObject, zone: Keys) -> Keys:
    """The keys of a zone's list of hexes, whether the zone is that list or a table."""
    return (*zone, "hexes") if isinstance(get_at(data, zone), dict) else zone


def _single_hex_keys(data: JsonObject) -> Iterator[Keys]:
    """The keys of each hex that holds a piece, an objective or a condition."""
    for id, side in data["sides"].items():
        pieces = enumerate(side["pieces"])
        yield from (("sides", id, "pieces", n, "at") for n, piece in pieces if "at" in piece)
    yield from (("objectives", n, "hex") for n in range(len(data.get("objectives", ()))))
    regions, lists = _zone_keys(data), list[Keys]()
    for n in range(len(data.get("events", ()))):
        lists += [("events", n, "takes"), ("events", n, "enemy_takes")]
    for n in range(len(data.get("conditions", ()))):
        regions.append(clear := ("conditions", n, "clear"))
        lists += [("conditions", n, "holds"), ("conditions", n, "road"), listed_hexes(data, clear)]
    yield from ((*keys, "of") for keys in regions if get_at(data, (*keys, "of")))
    for keys in (*lists, *((*region, "between") for region in regions)):
        yield from ((*keys, n) for n in range(len(get_at(data, keys, ()))))


TOOLS: Mapping[str, Tool] = {
    "paint": paint,
    "area-kinds": set_area_kinds,
    "way": lay_way,
    "add-hexes": add_hexes,
    "mines": lay_mines,
    "erase-terrain": erase_terrain,
    "resize": resize,
}
