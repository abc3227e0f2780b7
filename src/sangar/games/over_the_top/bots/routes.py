"""Where a type of unit can get to: in one move, and how many moves a longer march takes."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from sangar.games.over_the_top.arranging.reach import compass
from sangar.games.over_the_top.bots.ground import UNIT_RADIUS, Array, Ground
from sangar.games.over_the_top.rules.markers import with_gaps
from sangar.games.over_the_top.rules.measuring import BoundingBox, Point
from sangar.games.over_the_top.rules.movement import slowing_for
from sangar.games.over_the_top.rules.terrain import ROAD_BONUS
from sangar.games.over_the_top.rules.type_list import UnitType

NEVER = 99
"""The moves that it takes to reach what cannot be reached."""

_OVERSHOOT = 15
"""A post this far beyond a move counts as reached, if the cover is as good short of it."""
_LEADS_BY = 20
"""How far a unit's leading figure is ahead of its middle."""
_MOST_CELLS = 5
"""Of a longer move, only every second or third cell is tried."""
_SAMPLES = np.linspace(0, 1, 5, dtype=np.float32)[:, None, None]
"""Where terrain is tested along a move. It is painted wider than the gaps between them."""


class March(NamedTuple):
    """The way to some place, by post."""

    moves: Array
    next_post: Array


class Routes:
    def __init__(self, ground: Ground, kind: UnitType, gaps: tuple[BoundingBox, ...]) -> None:
        self._ground, self._move = ground, kind.move
        scenario = with_gaps(ground.scenario, gaps)
        pieces = [p for p in scenario.terrain if not (p.kind.can_be_cut and kind.crushes_wire)]
        land, water = (
            ground.painted(
                (piece.shape, UNIT_RADIUS, slowing_for(kind, piece.grade.slows))
                for piece in pieces
                if piece.kind.water == is_water
            )
            for is_water in (False, True)
        )
        bridges = ground.painted((piece.shape, UNIT_RADIUS, 1) for piece in scenario.bridges)
        self._slows = np.maximum(land, water * (1 - bridges))
        self._roads = ground.painted((p.shape, UNIT_RADIUS / 2, ROAD_BONUS) for p in scenario.roads)
        self.slows = self._slows.take(ground.pixels_at(ground.x, ground.y)).astype(np.intp)
        """By post: what its terrain takes off a move or a charge."""

        cells = ceil((kind.move + ROAD_BONUS * bool(scenario.roads)) / ground.cell)
        stride = ceil(cells / _MOST_CELLS)
        steps = sorted({-1, 1, *range(0, cells + 1, stride), *range(0, -cells - 1, -stride)})
        offsets = [(x, y) for x in steps for y in steps if x * x + y * y <= (cells + 0.7) ** 2]
        across, down = np.array(sorted(offsets, key=np.linalg.norm)).T[..., None]
        row, column = np.divmod(np.arange(ground.size), ground.columns)
        self._around = np.clip(row + down, 0, ground.rows - 1) * ground.columns + np.clip(
            column + across, 0, ground.columns - 1
        )
        """By offset and post: the posts that a move might reach. The first is the post itself."""
        self._adjacent = abs(across) + abs(down) <= 1
        self._costs = self._move_costs(ground.x, ground.y, self._around)
        self.options = self._few_options()
        """By option and post: a few posts within a move, for rollouts. The first is the post."""
        self._marches: dict[bytes, March] = {}

    def reachable(self, start: Point) -> tuple[Array, Array]:
        """The posts within a move of a point, and the share of a move that each takes."""
        posts = self._around[:, self._ground.post_of(start), None]
        x, y = np.array(start, np.float32)[:, None]
        costs = self._move_costs(x, y, posts)
        return posts[costs < NEVER], costs[costs < NEVER]

    def slowing(self, start: Array, end: Array) -> Array:
        """What the worst terrain between two posts takes off a charge."""
        ground = self._ground
        x, y = ((along.take(start) + along.take(end)) / 2 for along in (ground.x, ground.y))
        at_the_ends = np.maximum(self.slows.take(start), self.slows.take(end))
        return np.asarray(np.maximum(at_the_ends, self._slows.take(ground.pixels_at(x, y))))

    def march_to(self, place: Array) -> March:
        """`place` says of each post whether a unit there has arrived."""
        if (key := place.tobytes()) not in self._marches:
            moves = np.where(place, np.float32(0), np.float32(NEVER))
            while ((better := (self._costs + moves[self._around]).min(0)) < moves - 0.01).any():
                moves = np.minimum(moves, better)
            onward = np.where(self._costs < NEVER, moves[self._around], 2 * NEVER)
            # Of the posts that arrive, the best covered.
            best = (onward - self._ground.cover[self._around] / 100).argmin(0)
            self._marches[key] = March(moves, self._around[best, np.arange(len(best))])
        return self._marches[key]

    def into_a_goal(self, posts: Array, distance: Array) -> March:
        """As `march_to`, but it takes one move just when the leading figure could get in."""
        moves, onward = self.march_to(posts)
        ground = self._ground
        x, y = ((along + along[onward]) / 2 for along in (ground.x, ground.y))
        slows = np.maximum(self.slows, self._slows.take(ground.pixels_at(x, y)))
        on_a_road = self._roads.take(ground.pixels_at(ground.x, ground.y))
        road = np.minimum(on_a_road, on_a_road[onward])
        enters = distance <= self._move + road - slows + _LEADS_BY
        return March(np.where(enters, np.minimum(moves, 1), np.maximum(moves, 1.1)), onward)

    def _move_costs(self, x: Array, y: Array, posts: Array) -> Array:
        """The share of a move from each point to each of its posts, or `NEVER`."""
        ground = self._ground
        dx, dy = ground.x[posts] - x, ground.y[posts] - y
        pixels = ground.pixels_at(x + _SAMPLES * dx, y + _SAMPLES * dy)
        limit = self._move - self._slows.take(pixels).max(0)
        if ground.scenario.roads:
            limit += np.minimum(self._roads.take(pixels[0]), self._roads.take(pixels[-1]))
        distance = np.hypot(dx, dy)
        # However slow the ground and coarse the grid, a unit can always set out for the next cell.
        may_stop_short = ground.unit_cover.take(pixels[-2]) >= ground.cover[posts]
        reached = (distance <= limit + _OVERSHOOT * may_stop_short) | self._adjacent
        return np.where(reached, distance / limit, np.float32(NEVER))

    def _few_options(self) -> Array:
        """The longest move on each of eight headings, and the best cover on each of four."""
        ground, around = self._ground, self._around
        dx, dy = ground.x[around] - ground.x, ground.y[around] - ground.y
        barred, cover = 1e6 * (self._costs >= NEVER), 1000 * ground.cover[around]
        scores = [dx * x + dy * y - abs(dx * y - dy * x) / 2 for x, y in compass(8)]
        scores += [cover + np.minimum(score, 2 * ground.cell) for score in scores[::2]]
        posts = np.arange(ground.size)
        return np.array([posts, *(around[(s - barred).argmax(0), posts] for s in scores)])


def routes_for(ground: Ground, kind: UnitType, gaps: tuple[BoundingBox, ...]) -> Routes:
    """Types that move alike share their routes."""
    alike = UnitType(
        id="",
        points=1,
        size=1,
        weapon=next(iter(ground.scenario.types.weapons.values())),
        move=kind.move,
        mounted=kind.mounted,
        crushes_wire=kind.crushes_wire,
    )
    return _routes(ground, alike, () if kind.crushes_wire else gaps)


_routes = lru_cache(maxsize=24)(Routes)
