"""Where a unit means to be in each turn to come. The search picks among these."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist
from typing import NamedTuple

from sangar.games.over_the_top.bots.ground import cover_of, slowing_between
from sangar.games.over_the_top.bots.missions import cover_in, inner_points, middle_of
from sangar.games.over_the_top.bots.posts import Post
from sangar.games.over_the_top.formations.reach import compass
from sangar.games.over_the_top.rules.measuring import Point, Vector, moved, nearest, scaled, vector
from sangar.games.over_the_top.rules.movement import MOVE
from sangar.games.over_the_top.rules.scenario import Objective, Scenario
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.terrain import MEDIUM

HORIZON = 10
"""The most turns looked ahead."""

_STRAGGLING = 10
"""What a real move usually falls short by."""
_AN_ARMS_LENGTH = 30
"""One man in an objective is enough, so a unit's middle can stop short of it."""
_SURE_DASH = 1
"""A march of more moves than this is begun with a turn in hand."""
_OBJECTIVES_TRIED = 3
_AT_HAND = [(round(x * far), round(y * far)) for far in (40, 80) for x, y in compass(8)]


class Timetable(NamedTuple):
    posts: tuple[Post, ...]
    """After each move. The unit stays at the last."""
    holds: frozenset[Outline] = frozenset()
    """The objectives that it ends in."""


class Planner:
    """Timetables for units that have `moves` left."""

    def __init__(self, ground: Scenario, objectives: tuple[Objective, ...], moves: int) -> None:
        self._ground = ground
        self._objectives = [objective.outline for objective in objectives]
        self._moves = moves

    def portfolio(self, staying: Timetable) -> Iterator[Timetable]:
        """Stay; or make for an objective, at once or at the last moment."""
        yield self.digging_in(staying)
        at = staying.posts[-1].at
        outlines = sorted(self._objectives, key=lambda outline: dist(at, middle_of(outline)))
        for outline in outlines[:_OBJECTIVES_TRIED]:
            ways = (self.to_objective(staying, outline, in_hand) for in_hand in (None, self._moves))
            yield from dict.fromkeys(way for way in ways if way is not staying)

    def digging_in(self, staying: Timetable) -> Timetable:
        """A unit that stays in the open does not stay so for long, if there is cover at hand."""
        [post] = staying.posts
        if post.cover < MEDIUM.hits_lost and not staying.holds:
            cover, by = _cover_at_hand(self._ground, post.at)
            if cover > post.cover:
                at, left, right = (moved(point, by) for point in post[:3])
                return Timetable((post, Post(at, left, right, cover)))
        return staying

    def to_objective(self, staying: Timetable, outline: Outline, in_hand: int | None) -> Timetable:
        """To arrive with so many turns in hand, or the fewest that are safe; or else to stay."""
        start = staying.posts[-1]
        march = _march_into(self._ground, start, outline, self._moves)
        spare = self._moves - len(staying.posts) + 1 - len(march)
        if outline in staying.holds or spare < 0:
            return staying
        wait = max(spare - (len(march) > _SURE_DASH if in_hand is None else in_hand), 0)
        posts = (*staying.posts, *[start] * wait, *march, _dug_in(self._ground, march[-1], outline))
        return Timetable(posts, frozenset([outline]))

    def towards(self, staying: Timetable, goal: Point, near_enough: int) -> Timetable:
        march = _march(self._ground, staying.posts[-1], goal, near_enough, self._moves)
        return Timetable((*staying.posts, *march)) if march else staying


@lru_cache(maxsize=2048)
def _march_into(ground: Scenario, start: Post, outline: Outline, moves: int) -> tuple[Post, ...]:
    goal = nearest(start.at, inner_points(outline))
    return _march(ground, start, goal, _AN_ARMS_LENGTH, moves + 1) or (start,)


def _march(
    ground: Scenario, post: Post, goal: Point, near_enough: int, moves: int
) -> tuple[Post, ...]:
    posts: list[Post] = []
    while len(posts) < moves and (far := dist(post.at, goal)) > near_enough:
        line = vector(post.at, goal)
        ahead = moved(post.at, scaled(line, min(far, MOVE)))
        pace = MOVE - _STRAGGLING - slowing_between(ground, post.at, ahead)
        by = scaled(line, min(far, pace))
        at, left, right = (moved(point, by) for point in post[:3])
        posts.append(post := Post(at, left, right, cover_of(ground, (at, left, right), goal)))
    return tuple(posts)


@lru_cache(maxsize=2048)
def _cover_at_hand(ground: Scenario, at: Point) -> tuple[int, Vector]:
    covers = [(cover_of(ground, (moved(at, by),), at), by) for by in _AT_HAND]
    return max(covers, key=lambda found: found[0])


def _dug_in(ground: Scenario, post: Post, outline: Outline) -> Post:
    """Given a turn more, it finds what cover the objective has."""
    return post._replace(cover=max(post.cover, cover_in(ground, outline)))
