"""Schedules: where a unit will stand after each of its moves, for rollouts to play out."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist
from typing import NamedTuple

from sangar.games.over_the_top.arranging.reach import compass
from sangar.games.over_the_top.bots.missions import cover_in
from sangar.games.over_the_top.bots.terrain import (
    cover_of,
    inner_points,
    middle_of,
    slowing_between,
    way_to,
)
from sangar.games.over_the_top.bots.values import (
    Footprint,
)
from sangar.games.over_the_top.rules.measuring import (
    Point,
    Vector,
    moved,
    nearest,
    scaled,
    vector,
)
from sangar.games.over_the_top.rules.movement import LEAST_MOVE, MOVE
from sangar.games.over_the_top.rules.scenario import Objective, Scenario
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.terrain import MEDIUM

_MOVE_SHORTFALL = 10
"""What a real move usually falls short by."""
_STOP_SHORT = 30
"""One figure in an objective is enough, so a unit's middle can stop this far short of it."""
_SHORT_MARCH = 1
"""A march of more moves than this starts with a spare turn."""
_OBJECTIVES_TRIED = 3
_NEARBY = [(round(x * far), round(y * far)) for far in (40, 80) for x, y in compass(8)]


class Schedule(NamedTuple):
    footprints: tuple[Footprint, ...]
    """The unit's position after each move. It stays at the last."""
    holds: frozenset[Outline] = frozenset()
    """The objectives that it ends in."""


class Planner:
    """Makes schedules for units that have `moves` moves left, each of `move` in the open."""

    def __init__(
        self, ground: Scenario, objectives: tuple[Objective, ...], moves: int, move: int = MOVE
    ) -> None:
        self._ground = ground
        self._move = move
        self._objectives = [objective.outline for objective in objectives]
        self._moves = moves

    def portfolio(self, staying: Schedule) -> Iterator[Schedule]:
        """The schedules to try: stay, or march to an objective at once or as late as possible."""
        yield self.taking_cover(staying)
        at = staying.footprints[-1].at
        outlines = sorted(self._objectives, key=lambda outline: dist(at, middle_of(outline)))
        for outline in outlines[:_OBJECTIVES_TRIED]:
            ways = (
                self.to_objective(staying, outline, spare_turns)
                for spare_turns in (None, self._moves)
            )
            yield from dict.fromkeys(way for way in ways if way is not staying)

    def taking_cover(self, staying: Schedule) -> Schedule:
        """`staying`, followed by a move into cover if the unit is in the open and cover is near."""
        [footprint] = staying.footprints
        if footprint.cover < MEDIUM.hits_lost and not staying.holds:
            cover, by = _cover_nearby(self._ground, footprint.at)
            if cover > footprint.cover:
                at, left, right = (moved(point, by) for point in footprint[:3])
                return Schedule((footprint, Footprint(at, left, right, cover)))
        return staying

    def to_objective(
        self, staying: Schedule, outline: Outline, spare_turns: int | None
    ) -> Schedule:
        """Arrive with `spare_turns` left, or the fewest that are safe. `staying` if too late."""
        start = staying.footprints[-1]
        march = _march_into(self._ground, start, outline, self._moves, self._move)
        spare = self._moves - len(staying.footprints) + 1 - len(march)
        if outline in staying.holds or spare < 0:
            return staying
        wait = max(spare - (len(march) > _SHORT_MARCH if spare_turns is None else spare_turns), 0)
        footprints = (
            *staying.footprints,
            *[start] * wait,
            *march,
            _in_objective_cover(self._ground, march[-1], outline),
        )
        return Schedule(footprints, frozenset([outline]))

    def towards(self, staying: Schedule, goal: Point, stop_within: int) -> Schedule:
        march = _march(
            self._ground, staying.footprints[-1], goal, stop_within, self._moves, self._move
        )
        return Schedule((*staying.footprints, *march)) if march else staying


@lru_cache(maxsize=2048)
def _march_into(
    ground: Scenario, start: Footprint, outline: Outline, moves: int, move: int
) -> tuple[Footprint, ...]:
    goal = nearest(start.at, inner_points(outline))
    return _march(ground, start, goal, _STOP_SHORT, moves + 1, move) or (start,)


def _march(
    ground: Scenario, footprint: Footprint, goal: Point, stop_within: int, moves: int, move: int
) -> tuple[Footprint, ...]:
    footprints: list[Footprint] = []
    while len(footprints) < moves and (far := dist(footprint.at, goal)) > stop_within:
        way = way_to(ground, footprint.at, goal)
        line = vector(footprint.at, goal if way == footprint.at else way)
        ahead = moved(footprint.at, scaled(line, min(far, move)))
        pace = (
            max(move - slowing_between(ground, footprint.at, ahead), LEAST_MOVE) - _MOVE_SHORTFALL
        )
        by = scaled(line, min(far, pace))
        at, left, right = (moved(point, by) for point in footprint[:3])
        footprints.append(
            footprint := Footprint(at, left, right, cover_of(ground, (at, left, right), goal))
        )
    return tuple(footprints)


@lru_cache(maxsize=2048)
def _cover_nearby(ground: Scenario, at: Point) -> tuple[int, Vector]:
    covers = [(cover_of(ground, (moved(at, by),), at), by) for by in _NEARBY]
    return max(covers, key=lambda found: found[0])


def _in_objective_cover(ground: Scenario, footprint: Footprint, outline: Outline) -> Footprint:
    """The footprint with the cover that the unit would find in the objective a turn later."""
    return footprint._replace(cover=max(footprint.cover, cover_in(ground, outline)))
