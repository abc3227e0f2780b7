"""The places that victory turns on, what each is worth to a side, and who is winning.

Sides are numbered 0 and 1, in the scenario's order. The last axis of an array is the forecast.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sangar.bots.victory import open_conditions
from sangar.core.victory import Condition, VictoryRecord
from sangar.games.over_the_top.bots.ground import UNIT_RADIUS, Array, Ground, distances, ground_of
from sangar.games.over_the_top.rules.conditions import exit_strip
from sangar.games.over_the_top.rules.measuring import RADIUS, Point, bounds
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline

_ARRIVED = UNIT_RADIUS / 2
"""A unit with its middle this near a goal has a figure in it."""
_AT_A_TIE = 0.5
"""In points: the lead of the side that wins what would be a draw."""


class Goal(NamedTuple):
    """An objective, the ground to keep clear for a condition, or the ground to exit from."""

    outlines: tuple[Outline, ...]
    margin: float = 0
    objective: int | None = None
    """The objective to call it by."""
    exit: Condition | None = None

    def has(self, figures: tuple[Point, ...]) -> bool:
        margin = self.margin
        return any(
            outline.contains(figure) or (margin and outline.edge_within(figure, margin))
            for outline in self.outlines
            if (box := outline.box.grown(margin)).meets(bounds(figures))
            for figure in box.select(figures)
        )


class Stakes(NamedTuple):
    """For one side in one turn, by goal."""

    worth: Array
    """Its share of all that can still be scored."""
    due: Array
    """The turns before points are lost by waiting, with the present one."""
    last: Array
    """The turns in which it can still score."""


class Tally(NamedTuple):
    """What conditions measure. An estimate may have shares between no and yes."""

    held: Array
    """By side and goal."""
    present: Array
    lost: Array
    """By unit: its figures lost."""
    exited: Array


class Goals:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._sides = scenario, list(scenario.sides)
        outlines = [objective.outline for objective in scenario.objectives]
        self.all = [Goal((outline,), objective=n) for n, outline in enumerate(outlines)]
        self._clear, self._exit = dict[int, int](), dict[int, int]()
        """By condition: the number of its goal."""
        for n, condition in enumerate(scenario.conditions):
            if condition.clear:
                self._clear[n], places = len(self.all), [outlines[m] for m in condition.clear]
                self.all.append(Goal(tuple(places), condition.within, condition.clear[0]))
            if condition.exits:
                self._exit[n] = len(self.all)
                self.all.append(Goal((exit_strip(scenario, condition),), RADIUS, exit=condition))
        if not self.all:  # one that is worth nothing, so that no array is empty
            self.all.append(Goal(()))
        ground = ground_of(scenario)
        self.distance = np.array([_distances(ground, goal) for goal in self.all])
        """By goal and post."""
        nearest = self.distance.min(1, keepdims=True)  # a small goal may lie between the posts
        self.posts = (self.distance <= np.maximum(nearest, _ARRIVED)) & (nearest < np.inf)
        """By goal and post: whether a unit there is in the goal."""
        self.cover = np.array([ground.cover[posts].max(initial=0) for posts in self.posts])
        self.middle = np.array([_middle_of(ground, posts) for posts in self.posts])
        self.is_exit = np.array([goal.exit is not None for goal in self.all])
        self._points = np.zeros(len(self.all), np.float32)
        if not scenario.grading.needs:
            self._points[: len(outlines)] = [each.points for each in scenario.objectives]

    def stakes(self, side: int, record: VictoryRecord, turn: int) -> Stakes:
        scenario = self._scenario
        worth, left = self._points.copy(), scenario.turns - turn + 1
        due, last = np.full(len(worth), left, np.float32), np.where(worth, np.float32(left), 0)
        total = worth.sum()
        for found in open_conditions(
            scenario.conditions, scenario.grading, record, turn, scenario.turns
        ):
            total += found.points
            for goal, share in self._goals_of(found.condition, side):
                worth[goal] += share * found.points
                due[goal], last[goal] = (
                    min(due[goal], found.due_in),
                    max(last[goal], found.turns_left),
                )
        return Stakes(worth / max(total, 1), due, last)

    def _goals_of(self, condition: Condition, side: int) -> Iterator[tuple[int, float]]:
        n = self._scenario.conditions.index(condition)
        yield from ((goal, 1 / condition.places_needed) for goal in condition.holds)
        if condition.clear:
            yield self._clear[n], 1
        if condition.exits and condition.side == self._sides[side]:
            yield self._exit[n], 1

    def times_met(self, n: int, tally: Tally, counted: Array) -> Array:
        """How far a condition is met. `counted` has, by side, the units that it counts."""
        condition = self._scenario.conditions[n]
        side = self._sides.index(condition.side)
        met, multiples = np.ones(tally.lost.shape[-1], np.float32), []
        if condition.holds:
            met *= _at_least(
                tally.held[side, list(condition.holds)].sum(0), condition.places_needed
            )
        if condition.clear:
            met *= 1 - tally.present[1 - side, self._clear[n]]
        if condition.suffers_at_most is not None:
            met *= _at_least(-tally.lost[counted[side]].sum(0), -condition.suffers_at_most)
        for have, need in (
            (tally.lost[counted[1 - side]], condition.inflicts),
            (tally.exited[counted[side]], condition.exits),
        ):
            if need:
                met *= _at_least(have.sum(0), need)
                multiples.append(have.sum(0) // need)
        if condition.scored == "each-multiple":
            met *= np.maximum(np.min(multiples, 0), 1)
        return met

    def lead(self, held: Array, times: Array, record: VictoryRecord) -> Array:
        """Above 0 where side 0 would win: in points, or in levels where conditions decide.

        `times` has how often each condition scores.
        """
        scenario, sign = self._scenario, dict(zip(self._sides, (1, -1), strict=True))
        lead = (self._points[:, None] * (held[0] - held[1])).sum(0)
        if not scenario.grading.needs:
            lead += sum(sign[side.id] * side.score for side in scenario.sides.values())
            lead += sum(sign[award.side] * award.points for award in record.awards)
            for condition, scored in zip(scenario.conditions, times, strict=True):
                lead += sign[condition.side] * condition.points * scored
        for side, needs in scenario.grading.needs.items():
            own = [condition.side == side for condition in scenario.conditions]
            met = np.minimum(times[own], 1).sum(0)
            lead += sign[side] * sum(_at_least(met, need) for need in needs if need)
        return np.asarray(lead + _AT_A_TIE * sign.get(scenario.grading.otherwise or "", 0))

    @property
    def usual_points(self) -> float:
        """What one goal or condition usually adds to `lead`."""
        points = [*self._points, *(condition.points for condition in self._scenario.conditions)]
        scoring = [float(each) for each in points if each]
        return sum(scoring) / len(scoring) if scoring and not self._scenario.grading.needs else 1


goals_of = lru_cache(maxsize=16)(Goals)


@lru_cache(maxsize=1024)
def goals_under(goals: Goals, figures: tuple[Point, ...]) -> list[bool]:
    """By goal: whether one of the figures is in it."""
    return [bool(figures) and goal.has(figures) for goal in goals.all]


def _distances(ground: Ground, goal: Goal) -> Array:
    found = np.full(ground.size, np.inf, np.float32)
    for outline in goal.outlines:
        found = np.minimum(found, distances(outline, ground.x, ground.y) - goal.margin)
    return found


def _middle_of(ground: Ground, posts: Array) -> int:
    return ground.post_of((ground.x[posts].mean(), ground.y[posts].mean())) if posts.any() else 0


def _at_least(have: Array, need: int) -> Array:
    """1 or 0 for whole numbers, and a share for an estimate that falls just short."""
    return np.asarray(np.clip(have - need + 1, 0, 1))
