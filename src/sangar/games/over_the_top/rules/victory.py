"""Objectives, the score, and the end of the game."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from sangar.core import OrderContext, Plan, Text
from sangar.core.victory import DRAW, Award, Level
from sangar.games.over_the_top.rules.scenario import Objective
from sangar.games.over_the_top.rules.state import State


class ScoreLine(NamedTuple):
    """Points that can be scored, and the side that has them now."""

    objective: Objective | None
    """None for the points that a side starts with."""
    points: int
    side: str | None


@dataclass(frozen=True, slots=True)
class Concede(Plan[State]):
    side: str

    def execute(self, state: State, context: OrderContext) -> None:
        winner = state.scenario.enemy_of(self.side)
        context.emit("victory", "ott.event.concedes", side=self.side, winner=winner)
        declare(state, winner)


def holder(state: State, objective: Objective) -> str | None:
    outline = objective.outline
    present = {
        unit.side
        for unit in state.units.values()
        if not unit.broken and any(map(outline.contains, outline.box.select(unit.figures)))
    }
    return present.pop() if len(present) == 1 else None


def score_lines(state: State) -> list[ScoreLine]:
    scenario = state.scenario
    starts = [
        ScoreLine(None, side.score, side.id) for side in scenario.sides.values() if side.score
    ]
    return starts + [ScoreLine(aim, aim.points, holder(state, aim)) for aim in scenario.objectives]


def score(state: State) -> dict[str, int]:
    points = dict.fromkeys(state.scenario.sides, 0)
    for line in score_lines(state):
        if line.side:
            points[line.side] += line.points
    for given in state.victory.awards:
        points[given.side] += given.points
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
    standing = [id for id, side in state.scenario.sides.items() if side.unseen or state.army(id)]
    if len(standing) == len(state.scenario.sides):
        return False
    if standing:
        loser = state.scenario.enemy_of(standing[0])
        context.emit("victory", "ott.event.army-destroyed", side=loser, winner=standing[0])
    else:
        context.emit("victory", "ott.event.both-destroyed")
    declare(state, standing[0] if standing else DRAW)
    return True


def end_game(state: State, context: OrderContext) -> None:
    (low, _), (high, winner) = sorted((points, side) for side, points in score(state).items())
    if high > low:
        context.emit("victory", "ott.event.wins-on-points", winner=winner, high=high, low=low)
    else:
        context.emit("victory", "ott.event.drawn", turn=state.turn)
    declare(state, winner if high > low else DRAW)


def award(state: State, side: str, points: int, reason: Text | None = None) -> None:
    state.victory = state.victory.awarding(Award(side, points, reason))


def declare(state: State, result: str, level: Level | None = None) -> None:
    """End the game with this result, whatever the score."""
    state.victory = state.victory._replace(level=level)
    state.phase, state.result, state.may_take_ground = "over", result, None
