"""The table as a grid of posts, with the cover at each and the sight between each pair.

A post is where the middle of a unit in close order might stand. Each cell of the grid has one,
placed in the cell's best cover. All this is approximate: real orders are planned by the rules.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import pi, sqrt, tau
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sangar.games.over_the_top.rules.cover import CLOSE_BEHIND
from sangar.games.over_the_top.rules.measuring import BASE, RADIUS, Point
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline, Shape
from sangar.games.over_the_top.rules.terrain import HEAVY, Piece

Array: TypeAlias = NDArray[Any]

UNIT_RADIUS = 30
"""About how far a unit's outer figures stand from its middle."""
HIDDEN, AFTER_A_MOVE, PARTLY, CLEAR = range(4)
"""How well a unit at one post sees a unit at another."""
SIGHTS, DISTANCES = 4, 64
LINES = SIGHTS * DISTANCES
"""A *line* between two posts is a byte: the distance in steps, times `SIGHTS`, plus the sight."""

_LEAST_CELL, _MOST_POSTS = 50, 1100
_PIXELS_PER_CELL = 5
_FROM_THE_EDGE = 40
_COVERED, _WELL_COVERED = 0.5, 0.8
"""Shares of the ground under a unit."""
_BEARINGS = 256
_PER_RADIAN = _BEARINGS / tau


def within(shape: Shape, x: Array, y: Array, margin: float = 0) -> Array:
    """Which of the points are in the shape, or within the margin of it."""
    west, north, east, south = shape.box.grown(margin)
    found = (west <= x) & (x <= east) & (north <= y) & (y <= south)
    found[found] = distances(shape, x[found], y[found]) <= margin
    return np.asarray(found)


def distances(shape: Shape, x: Array, y: Array) -> Array:
    """From each point to the shape. 0 inside it."""
    ax, ay, bx, by = np.array(shape.segments, np.float32).reshape(-1, 4).T[..., None]
    px, py, dx, dy = x - ax, y - ay, bx - ax, by - ay
    along = np.clip((px * dx + py * dy) / np.maximum(dx * dx + dy * dy, 1), 0, 1)
    off = np.sqrt(((px - along * dx) ** 2 + (py - along * dy) ** 2).min(0))
    if isinstance(shape, Outline):
        crosses = ((py < 0) != (py < dy)) & ((dx * py > dy * px) == (dy > 0))
        off *= crosses.sum(0) % 2 == 0
    return np.asarray(np.maximum(off - shape.width / 2, 0))


class Ground:
    """One table's posts. Posts and pixels are numbered row by row."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        width, depth = scenario.table
        self.cell = max(_LEAST_CELL, sqrt(width * depth / _MOST_POSTS))
        self.columns, self.rows = round(width / self.cell), round(depth / self.cell)
        self.size = self.columns * self.rows
        self.step = int(self.cell / 2)
        """The unit of a line's distance."""
        self._per_x, self._per_y = self.columns / (width + 1), self.rows / (depth + 1)
        self.pixel_x, self.pixel_y = np.meshgrid(
            *(
                (np.arange(cells * _PIXELS_PER_CELL, dtype=np.float32) + 0.5)
                / (per * _PIXELS_PER_CELL)
                for cells, per in ((self.columns, self._per_x), (self.rows, self._per_y))
            )
        )
        self._pixel_cover = self.painted(
            (piece.shape, (RADIUS + CLOSE_BEHIND) / 2 * piece.kind.shelters, piece.hits_lost)
            for piece in scenario.terrain
        )
        self.unit_cover = np.zeros(self.pixel_x.shape, np.intp)
        """By pixel: the cover of a unit with its middle there."""
        self.x, self.y, self.cover = self._place_posts()

    def painted(self, layers: Iterable[tuple[Shape, float, int]]) -> Array:
        """By pixel: the highest value of the shapes that cover it, each with its margin."""
        pixels = np.zeros(self.pixel_x.shape, np.int16)
        for shape, margin, value in layers:
            if value:
                found = within(shape, self.pixel_x, self.pixel_y, margin)
                pixels[found] = np.maximum(pixels[found], value)
        return pixels

    def post_of(self, point: Point) -> int:
        return int(point[1] * self._per_y) * self.columns + int(point[0] * self._per_x)

    def posts_at(self, x: Array, y: Array) -> Array:
        """A point off the table gets the nearest post."""
        return self._cells(x, y, 1)

    def pixels_at(self, x: Array, y: Array) -> Array:
        return self._cells(x, y, _PIXELS_PER_CELL)

    def point(self, post: int) -> Point:
        return round(self.x[post].item()), round(self.y[post].item())

    def line_at(self, distance: Any) -> Any:
        """Lines below this one are shorter than the distance."""
        return (distance + self.step // 2) // self.step * SIGHTS

    def _cells(self, x: Array, y: Array, scale: int) -> Array:
        columns, rows = self.columns * scale, self.rows * scale
        column = np.minimum(np.maximum(x * (self._per_x * scale), 0), columns - 1)
        row = np.minimum(np.maximum(y * (self._per_y * scale), 0), rows - 1)
        return np.asarray(row.astype(np.intp) * columns + column.astype(np.intp))

    def _place_posts(self) -> tuple[Array, Array, Array]:
        cover, depth = self.unit_cover, np.zeros(self.pixel_x.shape)
        for hits in range(1, HEAVY.hits_lost + 1):
            share = self._share_under_a_unit(self._pixel_cover >= hits)
            cover[share >= _COVERED] = hits
            depth = np.where(share >= _COVERED, np.minimum(share, _WELL_COVERED), depth)

        def by_cell(pixels: Array) -> Array:
            cells = pixels.reshape(self.rows, _PIXELS_PER_CELL, self.columns, _PIXELS_PER_CELL)
            return cells.swapaxes(1, 2).reshape(self.size, -1)

        x, y, cover, depth = map(by_cell, (self.pixel_x, self.pixel_y, cover, depth))
        middle = _PIXELS_PER_CELL**2 // 2
        off_centre = np.hypot(x - x[:, [middle]], y - y[:, [middle]]) / self.cell
        best = np.arange(self.size), (cover + depth - off_centre / 10).argmax(1)
        width, length = self.scenario.table
        return (
            np.clip(x[best].round(), _FROM_THE_EDGE, width - _FROM_THE_EDGE),
            np.clip(y[best].round(), _FROM_THE_EDGE, length - _FROM_THE_EDGE),
            cover[best],
        )

    def _share_under_a_unit(self, pixels: Array) -> Array:
        radius = (UNIT_RADIUS + 3) * _PIXELS_PER_CELL / self.cell
        reach, (rows, columns) = int(radius), pixels.shape
        padded, steps = np.pad(pixels.astype(np.uint8), reach), range(2 * reach + 1)
        disc = [
            padded[down : down + rows, across : across + columns]
            for down in steps
            for across in steps
            if (down - reach) ** 2 + (across - reach) ** 2 <= radius**2
        ]
        return np.asarray(np.mean(disc, 0))


@dataclass(frozen=True)
class _Terrain:
    """A cache key that is equal for scenarios with the same terrain."""

    description: tuple[object, ...]
    scenario: Scenario = field(compare=False)


def _described(pieces: Iterable[Piece]) -> tuple[object, ...]:
    return tuple((kind, grade, shape.width, shape.points) for kind, grade, shape in pieces)


@lru_cache(maxsize=16)
def ground_of(scenario: Scenario) -> Ground:
    """Successive games on one table share its ground."""
    return _ground(_Terrain((scenario.table, _described(scenario.terrain)), scenario))


@lru_cache(maxsize=8)
def _ground(terrain: _Terrain) -> Ground:
    return Ground(terrain.scenario)


def lines_of(ground: Ground, marked: Scenario) -> Array:
    """By the watcher's post and the target's: their line, with the smoke and visibility now."""
    return _lines(ground, _Terrain((_described(marked.screens), marked.rules.visibility), marked))


@lru_cache(maxsize=6)
def _lines(ground: Ground, terrain: _Terrain) -> Array:
    scenario = terrain.scenario
    dx, dy = ground.x - ground.x[:, None], ground.y - ground.y[:, None]
    distance = np.sqrt(dx * dx + dy * dy)
    bearing = ((np.arctan2(dy, dx) + np.float32(pi)) * np.float32(_PER_RADIAN) + 0.5).astype(
        np.intp
    )
    bearing = bearing % _BEARINGS + _BEARINGS * np.arange(ground.size)[:, None]
    clear = distance <= _horizons(ground, scenario.blockers).take(bearing)
    if scenario.hills:
        high = np.any([within(hill.shape, ground.x, ground.y) for hill in scenario.hills], 0)
        over = distance <= _horizons(ground, scenario.high_blockers).take(bearing)
        clear |= over & (high | high[:, None])
    if scenario.rules.visibility is not None:
        clear &= distance <= scenario.rules.visibility + BASE + UNIT_RADIUS
    clear &= clear.T
    beside = _from_beside(ground, clear)
    after_a_move = _from_beside(ground, _from_beside(ground, beside))
    partly = beside | beside.T
    sight = (after_a_move | partly).astype(np.uint8) + partly + clear
    steps = np.minimum(distance / ground.step, DISTANCES - 1).astype(np.uint8)
    return np.asarray(steps * np.uint8(SIGHTS) + sight)


def _from_beside(ground: Ground, sees: Array) -> Array:
    """What is seen from each post or from one next to it."""
    grid = sees.reshape(ground.rows, ground.columns, -1)
    wider = grid.copy()
    wider[1:] |= grid[:-1]
    wider[:-1] |= grid[1:]
    wider[:, 1:] |= grid[:, :-1]
    wider[:, :-1] |= grid[:, 1:]
    return wider.reshape(sees.shape)


def _horizons(ground: Ground, blockers: Sequence[Piece]) -> Array:
    """By post and bearing: how far one sees. Sight enters a piece, and ends on leaving it."""
    horizons = np.full(ground.size * _BEARINGS, np.inf, np.float32)
    angles = np.arange(_BEARINGS, dtype=np.float32) / _PER_RADIAN - pi
    ray_x, ray_y = np.cos(angles), np.sin(angles)
    for _, _, shape in blockers:
        ax, ay, bx, by = _clockwise_sides(shape).T[..., None]
        ax, ay, bx, by = ax - ground.x, ay - ground.y, bx - ground.x, by - ground.y
        area = ax * by - ay * bx
        leaves = (area > 0) & ~within(shape, ground.x, ground.y)
        ax, ay, bx, by, area = (values[leaves] for values in (ax, ay, bx, by, area))
        first = np.ceil((np.arctan2(ay, ax) + pi) * _PER_RADIAN).astype(np.intp)
        last = np.floor((np.arctan2(by, bx) + pi) * _PER_RADIAN).astype(np.intp)
        counts = (last - first + 1) % _BEARINGS
        # One entry for each ray that meets each side.
        side = np.repeat(np.arange(len(counts)), counts)
        ray = (np.arange(len(side)) - (counts.cumsum() - counts - first)[side]) % _BEARINGS
        across = ray_x[ray] * (by - ay)[side] - ray_y[ray] * (bx - ax)[side]
        far = area[side] / np.maximum(across, 1e-6) + shape.width / 2
        np.minimum.at(horizons, leaves.nonzero()[1][side] * _BEARINGS + ray, far)
    return horizons


def _clockwise_sides(shape: Shape) -> Array:
    """A line's sides are listed in both directions."""
    forwards = np.array(shape.segments, np.float32).reshape(-1, 4)
    backwards = forwards[:, [2, 3, 0, 1]]
    if shape.width:
        return np.concatenate([forwards, backwards])
    area = sum(a[0] * b[1] - a[1] * b[0] for a, b in shape.segments)
    return forwards if area > 0 else backwards
