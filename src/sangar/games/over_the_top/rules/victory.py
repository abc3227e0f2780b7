"""Objectives, the score, and the end of the game."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from sangar.core import OrderContext, Plan, Text
from sangar.core.victory import (
    DRAW,
    Award,
    Condition,
    Level,
    Verdict,
    announce_earned,
    conditions_met,
    judge_turns,
    times_scored,
    verdict,
)
from sangar.games.over_the_top.rules.conditions import holder, seen_by, terms_of
from sangar.games.over_the_top.rules.scenario import Objective
from sangar.games.over_the_top.rules.state import State


class ScoreLine(NamedTuple):
    """Points that can be scored, and the side that has them now."""

    subject: Objective | Condition | Award | None
    """None for the points that a side starts with."""
    points: int
    side: str | None


@dataclass(frozen=True, slots=True)
class Concede(Plan[State]):
    side: str

    def execute(self, state: State, context: OrderContext) -> None:
        winner = state.scenario.enemy_of(self.side)
        context.emit("victory", "ott.event.concedes", side=self.side, winner=winner)
        declare(state, winner, state.scenario.grading.level("major"))


def score_lines(state: State) -> list[ScoreLine]:
    scenario = state.scenario
    starts = [
        ScoreLine(None, side.score, side.id) for side in scenario.sides.values() if side.score
    ]
    return [
        *starts,
        *(ScoreLine(aim, aim.points, holder(state, aim)) for aim in scenario.objectives),
        *(
            ScoreLine(condition, condition.points * times, condition.side)
            for condition, times in zip(scenario.conditions, times_of(state), strict=True)
        ),
        *(ScoreLine(given, given.points, given.side) for given in state.victory.awards),
    ]


def times_of(state: State) -> list[int]:
    """How many times each of the scenario's conditions scores."""
    return times_scored(state.scenario.conditions, state.victory, partial(terms_of, state))


def judge_conditions(state: State, context: OrderContext, through: int) -> None:
    """Score the timed conditions for the end of this turn, and of each turn up to `through`."""
    scenario, before = state.scenario, state.victory
    if not any(condition.is_timed for condition in scenario.conditions):
        return
    known = {viewer: partial(terms_of, seen_by(state, viewer)) for viewer in state.fog.intelligence}
    turns = range(state.turn, through + 1)
    state.victory = judge_turns(before, scenario.conditions, turns, partial(terms_of, state), known)
    announce_earned(context, scenario.conditions, scenario.grading, before, state.victory)


def score(state: State) -> dict[str, int]:
    points = dict.fromkeys(state.scenario.sides, 0)
    for line in score_lines(state):
        if line.side:
            points[line.side] += line.points
    return points


def destroyed_by(state: State, side: str) -> Fraction:
    """The enemy's points lost: each unit's cost times the share of its figures that are gone."""
    lost = Fraction(0)
    for unit in state.units.values():
        size = unit.bought.size
        if unit.side != side and unit.strength < size:
            lost += Fraction(unit.bought.points * (size - unit.strength), size)
    return lost


def end_if_destroyed(state: State, context: OrderContext) -> bool:
    """An army of which a part has exited is not destroyed, though the game ends without it."""
    standing = [side for side in state.scenario.sides if state.is_in_the_field(side)]
    if len(standing) == len(state.scenario.sides):
        return False
    if any(unit.exited and unit.side not in standing for unit in state.units.values()):
        end_early(state, context)
        return True
    if standing:
        loser = state.scenario.enemy_of(standing[0])
        context.emit("victory", "ott.event.army-destroyed", side=loser, winner=standing[0])
    else:
        context.emit("victory", "ott.event.both-destroyed")
    level = state.scenario.grading.level("major") if standing else None
    declare(state, standing[0] if standing else DRAW, level)
    return True


def standing_result(state: State) -> tuple[Verdict, dict[str, int], dict[str, int]]:
    """The result if time ran out now, with each side's score and its conditions met."""
    scenario, scores = state.scenario, score(state)
    met = conditions_met(scenario.sides, scenario.conditions, times_of(state))
    return verdict(scenario.grading, scores, met), scores, met


def end_game(state: State, context: OrderContext) -> None:
    found, scores, met = standing_result(state)
    low, high = sorted(scores.values())
    if not found.is_plain:
        found.announce(context, scores, met)
    elif found.result == DRAW:
        context.emit("victory", "ott.event.drawn", turn=state.turn)
    else:
        context.emit("victory", "ott.event.wins-on-points", winner=found.result, high=high, low=low)
    declare(state, found.result, found.level)


def end_early(state: State, context: OrderContext) -> None:
    """End the game as if the turns that are left went by with no change."""
    judge_conditions(state, context, through=state.scenario.turns)
    end_game(state, context)


def award(
    state: State, side: str, points: int, reason: Text | None = None, *, secret: bool = False
) -> None:
    state.victory = state.victory.awarding(Award(side, points, reason, secret))


def declare(state: State, result: str, level: Level | None = None) -> None:
    """End the game with this result, whatever the score."""
    state.victory = state.victory._replace(level=level)
    state.phase, state.result, state.may_take_ground = "over", result, None
