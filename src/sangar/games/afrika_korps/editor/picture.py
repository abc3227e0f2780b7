"""Draws a draft for the editor: its background, its overlay, and the tools' thumbnails."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from sangar.core import JsonObject
from sangar.drawing.svg import Markup, element, join
from sangar.files.document import Document
from sangar.games.afrika_korps import drawing
from sangar.games.afrika_korps.drawing.colours import SIDES
from sangar.games.afrika_korps.drawing.coordinates import HEX_RADIUS, centre, hex_outline
from sangar.games.afrika_korps.drawing.pieces import Face, draw_face, faces_of, marks
from sangar.games.afrika_korps.drawing.works import place_works, works
from sangar.games.afrika_korps.editor.terrain_tools import (
    AREA_KINDS,
    BRUSHES,
    WAYS,
    WORKS,
    AreaEditor,
    numbers,
)
from sangar.games.afrika_korps.files.pieces import ListedPiece
from sangar.games.afrika_korps.files.scenario import ParsedScenario, read_leniently
from sangar.games.afrika_korps.game import GAME_ID
from sangar.games.afrika_korps.rules.hexes import NOWHERE, Grid, Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.terrain import Way
from sangar.games.afrika_korps.views.text import type_name
from sangar.i18n import Wording
from sangar.interfaces.editor import Anchor, Background, HexGrid
from sangar.interfaces.editor.edits import Keys, keys_of
from sangar.interfaces.editor.overlay import Drags, fixed_size, flag, selectable, transformed, use
from sangar.interfaces.payloads import Point

_STACK_STEP = 9
_SMALL = 0.6


@dataclass(frozen=True)
class ParsedDraft:
    """A draft's data, the scenario read from it, and the author's language."""

    data: JsonObject
    reading: ParsedScenario
    words: Wording

    @property
    def scenario(self) -> Scenario:
        return self.reading.scenario

    @cached_property
    def entries(self) -> dict[Keys, list[ListedPiece]]:
        """The pieces that each entry of the file makes, by the entry's keys."""
        found = defaultdict(list)
        for item in self.reading.items:
            found[keys_of(item.place)].append(item)
        return dict(found)

    def point(self, hex: Hex) -> Point:
        return drawing.hex_centre(self.scenario, hex)

    def hex_of(self, item: ListedPiece) -> Hex:
        """The hex of a piece, even if its entry has a fault. `NOWHERE` if it is off the map."""
        piece = self.scenario.pieces.get(item.id)
        hex = (piece and (piece.at or piece.counter.entry)) or int(item.entry.at or NOWHERE)
        return hex if hex in self.scenario.grid else NOWHERE

    def side_name(self, id: str) -> str:
        return self.words.text(self.scenario.sides[id].name or self.words(f"ak.side.{id}"))

    def piece_name(self, item: ListedPiece) -> str:
        piece = self.scenario.pieces.get(item.id)
        usual = type_name(piece.type, self.words) if piece else item.entry.type
        return self.words.text(item.entry.name or usual)

    def face(self, item: ListedPiece) -> Markup:
        piece = self.scenario.pieces.get(item.id)
        blank = element("rect", x=-28, y=-28, width=56, height=56, rx=4, fill=SIDES[item.side])
        return face_of(piece) if piece else blank


def face_of(piece: Piece) -> Markup:
    return _drawn_face(next(faces_of(piece)))


@lru_cache(maxsize=512)
def _drawn_face(face: Face) -> Markup:
    return draw_face(face)


def background(draft: ParsedDraft) -> Background:
    scenario, grid, checked_map = draft.scenario, draft.scenario.grid, draft.reading.checked_map

    def unbroken(ways: Iterable[Way]) -> tuple[Way, ...]:
        return tuple(
            w for w in ways if w[1:] and all(b in grid.neighbours[a] for a, b in pairwise(w))
        )

    def draw() -> str:
        """Draws roads and tracks even when the rules switch them off."""
        whole = replace(
            scenario.ground, roads=unbroken(checked_map.roads), tracks=unbroken(checked_map.tracks)
        )
        shaded = [hex for area in checked_map.areas for hex in sorted(area.hexes)]
        return drawing.draw_map(replace(scenario, ground=whole), shaded)

    def hexes() -> HexGrid:
        return {
            "radius": HEX_RADIUS,
            "centres": {name(hex): draft.point(hex) for hex in grid.centres},
        }

    east = grid.at(grid.columns, 1) or grid.at(grid.columns, 2)
    corners = (grid.at(1, 1), east, grid.at(1, grid.rows) or grid.at(1, grid.rows - 1))
    anchors = [
        Anchor(label=draft.words("workshop.ak.anchor", hex=name(h)), at=draft.point(h))
        for h in corners
    ]
    key = draft.data["map"], [getattr(draft.reading.file.markers, kind) for kind in AREA_KINDS]
    return Background(key, draw, drawing.map_size(scenario), anchors, hexes)


def overlay(draft: ParsedDraft, selected: Keys) -> Markup:
    grid, sides = draft.scenario.grid, draft.scenario.sides.values()
    areas = sorted(enumerate(draft.reading.map.areas), key=lambda pair: -len(pair[1].hexes))
    flags = list(_flags(draft))
    # The shading is translucent, so a hex that several conditions name is shaded once.
    shaded = {hex: keys for keys, hex, _ in sorted(flags, key=lambda flag: flag[0] == selected)}
    return join(
        symbols(),
        element("g", *_works(draft.reading), class_="inert"),
        *(_hexes(grid, side.zone, "zone", SIDES[side.id]) for side in sides),
        *_inner_zones(draft, selected),
        *(
            _hexes(grid, sorted(grid.along(edge)), "exit", SIDES[side.id])
            for side in sides
            for edge in draft.scenario.exit_edges[side.id]
        ),
        *(
            selectable(
                ("map", "areas", n),
                selected,
                _hexes(grid, numbers(area.hexes), "terrain-area"),
                drags="never",
            )
            for n, area in areas
        ),
        *(
            selectable(keys, selected, _hexes(grid, [hex], "objective-area"), drags=_drags(keys))
            for hex, keys in shaded.items()
        ),
        *_counters(draft, selected),
        *(selectable(keys, selected, flag_art, drags=_drags(keys)) for keys, _, flag_art in flags),
    )


@lru_cache(maxsize=1)
def symbols() -> Markup:
    pen = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return element(
        "defs", *(element("g", a, id=id, **pen) for id, a in (works() | marks()).items())
    )


def _works(reading: ParsedScenario) -> Iterator[Markup]:
    """Dummy minefields are drawn even without fog of war, when the rules leave them out."""
    scenario = reading.scenario
    mines = {int(hex): strength for hex, strength in reading.file.markers.minefield.items()}
    on_map = {hex: strength for hex, strength in mines.items() if hex in scenario.grid}
    obstacles = scenario.obstacles._replace(minefields=on_map)
    for symbol, at, turn in place_works(scenario.ground, obstacles):
        yield transformed((at.real, at.imag), use(symbol), turn=turn)


def _hexes(grid: Grid, hexes: Iterable[Hex], kind: str, colour: str | None = None) -> Markup:
    size = 1 if kind == "terrain-area" else 0.9
    path = "".join(hex_outline(centre(grid, hex), size) for hex in hexes if hex in grid)
    return element("path", d=path, class_=kind, fill=colour, stroke=colour) if path else Markup()


def _inner_zones(draft: ParsedDraft, selected: Keys) -> Iterator[Markup]:
    """Each formation's zone or entry, and the zone of a side's defences while selected."""
    scenario = draft.scenario
    zones: dict[Keys, tuple[Hex, ...]] = {
        ("sides", f.side, "formations", id): f.zone or f.entry
        for id, f in scenario.formations.items()
    }
    if selected[2:] == ("defences",):
        zones[selected] = scenario.defence_zones.get(str(selected[1]), ())
    for keys, hexes in zones.items():
        shape = _hexes(scenario.grid, hexes, "zone", SIDES.get(str(keys[1])))
        yield selectable(keys, selected, shape, drags="never") if keys == selected else shape


def _counters(draft: ParsedDraft, selected: Keys) -> Iterator[Markup]:
    stacks = defaultdict(list)
    for keys, items in draft.entries.items():
        for item in items:
            stacks[draft.hex_of(item)].append((keys, item))
    stacks.pop(NOWHERE, None)
    for hex, stack in sorted(stacks.items()):
        x, y = draft.point(hex)
        small = [pair for pair in stack if _is_drawn_small(draft, pair[1])]
        pile = [pair for pair in stack if pair not in small]
        if not pile:
            pile, small = small, []
        step = min(_STACK_STEP, 4 * _STACK_STEP / len(pile))
        for n, (keys, item) in enumerate(pile):
            along = (n - (len(pile) - 1) / 2) * step
            counter = transformed((x + along, y + along), _counter(draft, item))
            yield selectable(keys, selected, counter, drags="always")
        for n, (keys, item) in enumerate(small):
            at = (x + 27, y - 25 + n * min(22, 60 / len(small)))
            yield selectable(
                keys, selected, transformed(at, _counter(draft, item), size=_SMALL), drags="always"
            )


def _is_drawn_small(draft: ParsedDraft, item: ListedPiece) -> bool:
    """Leaders and passengers are drawn small, on the edge of their stack."""
    piece = draft.scenario.pieces.get(item.id)
    return bool(piece and (piece.aboard or not piece.type.is_unit))


def _counter(draft: ParsedDraft, item: ListedPiece) -> Markup:
    entry = item.entry
    shown = {"dug-in": entry.dug_in, entry.state: entry.state != "good"}
    turn = join(element("circle", r=13), element("text", str(entry.arrives)))
    return element(
        "g",
        element("rect", x=-28, y=-28, width=56, height=56, rx=4, class_="glow"),
        draft.face(item),
        *(use(f"mark-{mark}") for mark, on in shown.items() if on),
        transformed((-24, -24), element("g", turn, class_="arrives")) if entry.arrives else "",
        class_="counter",
    )


def _flags(draft: ParsedDraft) -> Iterator[tuple[Keys, Hex, Markup]]:
    """Each hex that scores, and its flag."""
    grid, file = draft.scenario.grid, draft.reading.file

    def flag_art(hex: Hex, text: str, side: str | None, across: int) -> Markup:
        x, y = draft.point(hex)
        return fixed_size((x + across, y - 15), flag(text, side and SIDES[side]))

    for n, condition in enumerate(file.conditions):
        hexes = [*numbers([*condition.holds, *condition.road]), *draft.scenario.conditions[n].clear]
        for hex in filter(grid.__contains__, hexes):
            yield ("conditions", n), hex, flag_art(hex, "★", condition.side, 30)
    for n, objective in enumerate(file.objectives):
        if (hex := int(objective.hex)) in grid:
            yield (
                ("objectives", n),
                hex,
                flag_art(hex, str(objective.points), objective.held_by, -37),
            )


def _drags(keys: Keys) -> Drags:
    return "always" if keys[0] == "objectives" else "never"


MINEFIELDS = {f"minefield-{strength}": strength for strength in (1, 2, 3, 0)}
_MIDDLE = 505


def thumbnail(id: str) -> str | None:
    return _drawn_thumbnail(id) if id in (*BRUSHES, *WAYS, *WORKS, *MINEFIELDS) else None


@cache
def _drawn_thumbnail(id: str) -> str:
    reading = read_leniently(Document(id, _sample(id)))
    scenario = reading.scenario
    shaded = [hex for area in reading.checked_map.areas for hex in sorted(area.hexes)]
    (x, y), (width, height) = drawing.hex_centre(scenario, _MIDDLE), drawing.map_size(scenario)
    half = {"hill-2": 140, "hill-3": 200}.get(id, 75 if id in BRUSHES else 44)
    map = element("svg", Markup(drawing.draw_map(scenario, shaded)), width=width, height=height)
    box = f"{x - half} {y - half} {2 * half} {2 * half}"
    parts = map, symbols(), *_works(reading)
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
        editor, (kind, level) = AreaEditor(data), BRUSHES[id]
        long = {"wadi": across, "ocean": [404, 405, 504, _MIDDLE, 604, 605, 305, 304, 704]}
        patch = editor.paint(kind, long.get(id, [_MIDDLE]), level)
        patch.partial = {_MIDDLE} if id == "partial" else set()
        editor.write()
    elif id in WAYS:
        data["map"][id] = [across]
    else:
        data["markers"] = (
            {id: [_MIDDLE]} if id in WORKS else {"minefield": {"0505": MINEFIELDS[id]}}
        )
    return data
