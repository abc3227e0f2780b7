"""The table drawn in characters."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import TypeAlias

from sangar.core import Text
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.deployment import own_zone, usual_zone
from sangar.games.over_the_top.rules.markers import with_gaps
from sangar.games.over_the_top.rules.measuring import Point, Table, centre
from sangar.games.over_the_top.rules.shapes import Outline, Shape
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.summary import Summary, UnitSummary
from sangar.games.over_the_top.views.markers_text import gaps_of, marked_areas
from sangar.i18n import Wording

Run: TypeAlias = tuple[str, str | None]
"""Some text, and the side that it belongs to."""
Cell: TypeAlias = tuple[int, int]

TERRAIN_MARKS = {
    "wall": "#",
    "dense-wood": "&",
    "building": "H",
    "pillbox": "A",
    "wire": "x",
    "trench": "=",
    "open-wood": '"',
    "hedge": "%",
    "mud": "~",
    "crater": "u",
    "hill": "^",
    "river": "w",
    "road": "+",
    "bridge": "B",
}
FIGURE_MARKS = "O@"
OBJECTIVE_MARK = "*"
ZONE_MARK = ":"
LAST_SEEN_MARK = "?"
MARGIN = 4
CELL_WIDTHS = (25, 50, 100, 200, 500, 1000)
TICK = 8
"""Columns between the numbers along the top."""


class _Grid:
    """The table as cells. Like a character, a cell is twice as tall as it is wide."""

    def __init__(self, table: Table, columns: int) -> None:
        fitting = (w for w in CELL_WIDTHS if ceil(table.width / w) <= columns - MARGIN)
        self.width = next(fitting, CELL_WIDTHS[-1])
        self.depth = 2 * self.width
        self.columns = ceil(table.width / self.width)
        self.rows = ceil(table.depth / self.depth)
        self.cells: dict[Cell, Run] = {
            (x, y): ("." if x % (TICK // 2) == y % 2 == 0 else " ", None)
            for x in range(self.columns)
            for y in range(self.rows)
        }
        self._taken: set[Cell] = set()

    def shade(self, shape: Shape, run: Run) -> None:
        """Mark each cell whose middle is in the shape, and those under a line or a small patch."""
        for x, y in self.cells:
            if shape.contains((x * self.width + self.width // 2, y * self.depth + self.width)):
                self.cells[x, y] = run
        points = self._along(shape) if shape.width else [centre(shape.points)]
        for point in points:
            if (cell := self._cell(point)) in self.cells and shape.contains(point):
                self.cells[cell] = run

    def put(self, point: Point, run: Run) -> None:
        self.cells[self._cell(point)] = run
        self._taken.add(self._cell(point))

    def label(self, point: Point, text: str, side: str | None) -> None:
        """Write the text in the nearest place that hides no figure and touches no other label."""
        x, y = self._cell(point)
        half = len(text) // 2
        places = [(u, v) for u in range(-TICK, TICK + 1) for v in range(-3, 4)]
        for u, v in sorted(places, key=lambda place: place[0] ** 2 + (2 * place[1]) ** 2):
            padded = [(x + u - half + n, y + v) for n in range(-1, len(text) + 1)]
            cells = padded[1:-1]
            if self._taken.isdisjoint(padded) and all(cell in self.cells for cell in cells):
                self.cells.update((cell, (" ", None)) for cell in padded if cell in self.cells)
                self.cells.update(zip(cells, ((letter, side) for letter in text), strict=True))
                self._taken.update(cells)
                return

    def lines(self) -> Iterator[list[Run]]:
        ticks = (f"{x * self.width // 10:<{TICK}}" for x in range(0, self.columns - 2, TICK))
        yield [((" " * MARGIN + "".join(ticks)).rstrip(), None)]
        for y in range(self.rows):
            number = "" if y % 2 else y * self.depth // 10
            row = [self.cells[x, y] for x in range(self.columns)]
            yield [(f"{number:>{MARGIN - 1}} ", None), *row]

    def _cell(self, point: Point) -> Cell:
        return point[0] // self.width, point[1] // self.depth

    def _along(self, shape: Shape) -> Iterator[Point]:
        for (x, y), (u, v) in shape.segments:
            steps = max(abs(u - x), abs(v - y)) // self.width + 1
            for n in range(steps + 1):
                yield x + (u - x) * n // steps, y + (v - y) * n // steps


def in_millimetres(point: tuple[float, float]) -> Point:
    """A point of a summary, which is in centimetres."""
    return round(point[0] * 10), round(point[1] * 10)


def figures_of(unit: UnitSummary) -> list[Point]:
    return [*map(in_millimetres, unit["figures"])]


def zones(game: OverTheTop, summary: Summary) -> list[tuple[str, Text | None, Outline]]:
    """During deployment, the zones of each side and then of its formations, with their names."""
    if summary["phase"] != "deployment":
        return []
    bare = State(game.scenario, {}, summary["edges"], "deployment", "")
    units, statuses = summary["units"], [unit.get("status") for unit in summary["units"].values()]
    has_begun = "entering" in statuses
    found: list[tuple[str, Text | None, Outline]] = []
    if not has_begun:
        found += [(side, None, usual_zone(bare, side)) for side in game.sides]
    for unit in game.scenario.units:
        each = game.scenario.formation_of.get(unit.id)
        if each and (units[unit.id].get("status") == "entering" if has_begun else each.zone):
            zone = each.side, each.name, own_zone(bare, unit)
            if zone[:2] not in [known[:2] for known in found]:
                found.append(zone)
    return found


def sketch(
    game: OverTheTop, summary: Summary, words: Wording, columns: int
) -> Sequence[Sequence[Run]]:
    scenario, grid = game.scenario, _Grid(game.scenario.table, columns)
    marks = dict(zip(game.sides, FIGURE_MARKS, strict=True))
    key: dict[Run, str] = {(marks[s], s): words("ott.text.side", side=s) for s in game.sides}

    def shade(shape: Shape, run: Run, meaning: str) -> None:
        grid.shade(shape, run)
        key[run] = meaning

    for *_, zone in zones(game, summary):
        shade(zone, (ZONE_MARK, None), words("ott.text.map.zone"))
    for objective in scenario.objectives:
        shade(objective.outline, (OBJECTIVE_MARK, None), words("ott.text.map.objective"))
    # Hills and rivers lie under the rest, and bridges over it.
    for piece in sorted(
        with_gaps(scenario, gaps_of(summary)).terrain,
        key=lambda p: p.kind.spans_water - p.kind.high - p.kind.water,
    ):
        kind = piece.kind.id
        shade(piece.shape, (TERRAIN_MARKS[kind], None), words(f"ott.terrain.{kind}"))

    for shape, character, meaning in marked_areas(summary, words):
        shade(shape, (character, None), meaning)

    _draw_units(grid, summary, marks)
    for id, unit in summary["units"].items():
        if mark := unit.get("last_seen"):
            grid.label(in_millimetres(mark["at"]), f"{id.upper()}{LAST_SEEN_MARK}", unit["side"])
            key[LAST_SEEN_MARK, None] = words("ott.text.map.last-seen")
    for number, objective in enumerate(scenario.objectives, 1):
        grid.label(centre(objective.outline.points), f"{OBJECTIVE_MARK}{number}", None)

    legend = [(f"{mark} {meaning}   ", side) for (mark, side), meaning in key.items()]
    scale = words("ott.text.map.scale", width=grid.width, depth=grid.depth)
    return [*grid.lines(), *_wrapped(legend, columns), [(scale, None)]]


def _wrapped(runs: Sequence[Run], columns: int) -> list[list[Run]]:
    """The runs wrapped into lines, with none split."""
    lines: list[list[Run]] = [[]]
    for run in runs:
        if sum(len(text) for text, _ in (*lines[-1], run)) > columns:
            lines.append([])
        lines[-1].append(run)
    return lines


def _draw_units(grid: _Grid, summary: Summary, marks: dict[str, str]) -> None:
    standing = {id: unit for id, unit in summary["units"].items() if unit["figures"]}
    for unit in standing.values():
        for figure in figures_of(unit):
            grid.put(figure, (marks[unit["side"]], unit["side"]))
    for id, unit in standing.items():
        label = f"{id.upper()}!" if unit["broken"] else id.upper()
        grid.label(centre(figures_of(unit)), label, unit["side"])
