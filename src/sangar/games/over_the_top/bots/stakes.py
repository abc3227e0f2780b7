"""Victory conditions as the bots play them: as objectives, with their own points and deadlines."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache, partial
from math import ceil, hypot
from typing import Any

from sangar.bots.victory import DECIDING_POINTS, OpenCondition, open_conditions
from sangar.core.victory import DRAW, Condition, judge_turns
from sangar.games.over_the_top.rules import victory
from sangar.games.over_the_top.rules.conditions import terms_of
from sangar.games.over_the_top.rules.edges import Edge
from sangar.games.over_the_top.rules.measuring import RADIUS, Point, centre
from sangar.games.over_the_top.rules.scenario import Objective, Scenario
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import State

_LARGE_OBJECTIVE = 3
"""The points of an objective that decides a game, for which the bots' weights are set."""


@dataclass(frozen=True, eq=False, kw_only=True)
class WithStakes(Scenario):
    """A scenario whose objectives stand for its conditions too."""

    true: Scenario
    deadlines: Mapping[Outline, tuple[int, int]] = field(default_factory=dict)
    """By objective: the last turn in which it counts, and the first in which it must be held."""
    quarry: tuple[Condition, ...] = ()
    """The conditions that turn on the losses of certain types of enemy."""
    exits: tuple[tuple[Condition, int], ...] = ()
    """The side's conditions that ask for exits, each with the turn by which to leave."""

    @cached_property
    def exit_edges(self) -> Mapping[str, tuple[Edge, ...]]:
        return self.true.exit_edges


def with_stakes(state: State) -> State:
    """The state for the side to act to plan on. Every order is as legal in it as before."""
    scenario = state.scenario
    if not scenario.conditions:
        return state
    found = open_conditions(
        scenario.conditions, scenario.grading, state.victory, state.turn, scenario.turns
    )
    # Counted from turn 1, so that one scenario serves for as long as the stakes are the same.
    past = state.turn - 1
    stakes = tuple(
        OpenCondition(_hashable(c), n, left + past, due + past) for c, n, left, due in found
    )
    planning = state.draft()
    planning.scenario = _with_stakes(scenario, state.side, stakes)
    return planning


def lead(state: State) -> int:
    """Above 0 if the side to act would win, were nothing to change."""
    scenario, side = state.scenario, state.side
    if isinstance(scenario, WithStakes):
        state, scenario = state.draft(), scenario.true
        state.scenario, turns = scenario, range(state.turn, scenario.turns + 1)
        terms = partial(terms_of, state)
        state.victory = judge_turns(state.victory, scenario.conditions, turns, terms, {})
    elif not scenario.grading.otherwise:
        points = victory.score(state)
        return points[side] - points[scenario.enemy_of(side)]
    result = victory.standing_result(state)[0].result
    return 0 if result == DRAW else 1 if result == side else -1


def deadlines(state: State, objective: Objective) -> tuple[int, int]:
    """The turns in which to reach an objective, and those before it should be held."""
    scenario = state.scenario
    known = scenario.deadlines if isinstance(scenario, WithStakes) else {}
    last, due = known.get(objective.outline, (scenario.turns, scenario.turns))
    return last - state.turn + 1, due - state.turn + 1


def open_exits(state: State) -> Iterator[tuple[Condition, int]]:
    """Each condition for which the side to act may still exit, with the turns left to do it."""
    for condition, due in state.scenario.exits if isinstance(state.scenario, WithStakes) else ():
        yield condition, due - state.turn + 1


def bounty(state: State, type: str) -> int:
    """The objective points that an enemy unit of this type is worth to the side to act."""
    quarry = state.scenario.quarry if isinstance(state.scenario, WithStakes) else ()
    return _LARGE_OBJECTIVE * any(type in condition.kinds for condition in quarry)


def _hashable(condition: Condition) -> Condition:
    return condition._replace(name=None)


@lru_cache(maxsize=32)
def _with_stakes(scenario: Scenario, side: str, stakes: tuple[OpenCondition, ...]) -> WithStakes:
    by_points = not scenario.grading.needs
    points = {aim.outline: aim.points * by_points for aim in scenario.objectives}
    timing = {outline: (scenario.turns, scenario.turns) for outline, n in points.items() if n}
    for condition, worth, last, due in stakes:
        worth = worth if by_points else worth * _LARGE_OBJECTIVE // DECIDING_POINTS
        held = [scenario.objectives[n].outline for n in condition.holds]
        places = dict.fromkeys(held, ceil(worth / max(condition.places_needed, 1)))
        for n in condition.clear:
            outline, ours = scenario.objectives[n].outline, condition.side == side
            places[_zone(scenario, outline, condition.within, whole=ours)] = worth
        for outline, share in places.items():
            points[outline] = points.get(outline, 0) + share
            old_last, old_due = timing.get(outline, (last, due))
            timing[outline] = max(last, old_last), min(due, old_due)
    quarry = tuple(
        condition
        for condition, *_ in stakes
        if (condition.inflicts if condition.side == side else condition.suffers_at_most) is not None
    )
    changed: dict[str, Any] = {
        "objectives": tuple(Objective(outline, n) for outline, n in points.items() if n),
        "conditions": (),
    }
    kept: dict[str, Any] = {each.name: getattr(scenario, each.name) for each in fields(Scenario)}
    exits = tuple((c, due) for c, _, _, due in stakes if c.exits and c.side == side)
    return WithStakes(**kept | changed, true=scenario, deadlines=timing, quarry=quarry, exits=exits)


@lru_cache(maxsize=64)
def _zone(scenario: Scenario, outline: Outline, within: int, *, whole: bool) -> Outline:
    """The ground within a distance of an outline: `whole` for all of it, or else only such."""
    if not within:
        return outline
    (width, depth), (x, y) = scenario.table, centre(outline.points)

    def on_table(across: float, down: float) -> Point:
        return round(min(max(across, 0), width)), round(min(max(down, 0), depth))

    if whole:
        west, north, east, south = outline.box.grown(within)
        corners = (west, north), (east, north), (east, south), (west, south)
        return Outline([on_table(*corner) for corner in corners])
    stretches = (
        1 + max(within - RADIUS, 0) / max(hypot(u - x, v - y), 1) for u, v in outline.points
    )
    pairs = zip(outline.points, stretches, strict=True)
    return Outline([on_table(x + (u - x) * by, y + (v - y) * by) for (u, v), by in pairs])
