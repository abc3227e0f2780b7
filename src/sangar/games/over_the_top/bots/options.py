"""The few legal moves of a unit that `veteran` tries in rollouts."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from math import dist
from typing import NamedTuple

import numpy as np

from sangar.core import Message, Refusal
from sangar.games.over_the_top.bots import reasons
from sangar.games.over_the_top.bots.battle import battle_of
from sangar.games.over_the_top.bots.decisions import BARRED, FEATURES
from sangar.games.over_the_top.bots.ground import Array
from sangar.games.over_the_top.bots.intents import Choices, Intent, choices_for, fitted, intent_for
from sangar.games.over_the_top.bots.moves import (
    dash,
    move_into,
    move_to,
    stretch_between,
    way_into,
)
from sangar.games.over_the_top.bots.tactics import Tactics
from sangar.games.over_the_top.legal_orders import exit_for
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import Point, centre
from sangar.games.over_the_top.rules.movement import Move, plan_move
from sangar.games.over_the_top.rules.state import State

_BEST_POSTS, _APART = 4, 70
_GOALS_TRIED = 3
_HOPELESS = 6
"""A move that scores this much less than the best is not tried."""
_GRAZED = 0.25
"""The mean loss to a template that a move may risk."""
_MOVE_AND_CHARGE = 2.7
"""In moves, between the middles of two units."""
LAST_TURNS = 2


class Option(NamedTuple):
    """A legal move. With the unit's own figures it stays, and with none it leaves the table."""

    figures: tuple[Point, ...]
    score: float
    reason: Message | None = None
    intent: Intent | None = None
    """For making it again, if a friend has moved into its way."""


def options_for(state: State, tactics: Tactics, unit: Unit) -> list[Option]:
    """`state` has its friends where they are expected to be when it moves."""
    battle, choices = tactics.forecast.battle, choices_for(state, tactics, unit)
    found = {unit.figures: Option(unit.figures, 0)}
    for n in _promising(tactics, unit, choices):
        intent = intent_for(state, tactics, unit, choices, n)
        if move := move_to(state, battle, unit, intent.post, intent.limit, onward=intent.onward):
            option = Option(move.figures, float(choices.scores[n]), intent.reason, intent)
            found.setdefault(move.figures, option)
    best = max(option.score for option in found.values())
    for figures, reason in _moves_into_goals(state, tactics, unit):
        found.setdefault(figures, Option(figures, best - 0.5, reason))
    for figures, reason in _dashes(state, tactics, unit):
        found.setdefault(figures, Option(figures, best - 1, reason))
    if exit_for(state, unit):
        found[()] = Option((), best, Message("ott.reason.exits", {"unit": unit.id}))
    if choices.shelled[0] > _GRAZED and len(found) > 1 and tactics.forecast.turns_left > 1:
        del found[unit.figures]  # rollouts do not know of templates
    return [*found.values()]


def _promising(tactics: Tactics, unit: Unit, choices: Choices) -> list[int]:
    """The best posts that differ, the best for each single aim, and the ways to goals."""
    battle, number = tactics.forecast.battle, tactics.forecast.battle.number[unit.id]
    posts, gains, safest = choices.posts, choices.changes, choices.shelled.min()
    is_open = (choices.scores > -BARRED / 2) & (choices.shelled <= safest + _GRAZED)
    scores = np.where(is_open, choices.scores, -BARRED)
    scores[0] = -BARRED
    found = spread_out(battle.ground.x[posts], battle.ground.y[posts], scores, _BEST_POSTS, _APART)
    for names in (("fire",), ("charge",), ("danger", "exposure", "charged"), ("cover",)):
        found.append(int((scores + 3 * gains[[*map(FEATURES.index, names)]].sum(0)).argmax()))
    moves, stakes = (
        tactics.forecast.moves_to_goals(),
        tactics.forecast.stakes(tactics.situation.side),
    )
    for goal in goals_in_reach(moves[:, number, 0], stakes.last):
        march = battle.moves_to.take(battle.march_row[goal, number] + posts)
        found.append(int((scores - 10 * march).argmax()))
    least = scores.max() - _HOPELESS if tactics.forecast.turns_left > LAST_TURNS else -BARRED
    return [n for n in dict.fromkeys(found) if is_open[n] and n and scores[n] > least]


def _moves_into_goals(
    state: State, tactics: Tactics, unit: Unit
) -> Iterator[tuple[tuple[Point, ...], Message]]:
    """Moves that posts are too coarse for, into goals that are about to score."""
    battle, stakes = tactics.forecast.battle, tactics.forecast.stakes(tactics.situation.side)
    moves = tactics.forecast.moves_to_goals()[:, battle.number[unit.id], 0]
    due = goals_in_reach(moves, 2 * (stakes.last > 0) * (stakes.due <= LAST_TURNS))
    goals, names = battle.goals.all, {n: reasons.place_name(battle, n) for n in due}
    for n in due:
        if not goals[n].has(unit.figures) and (move := move_into(state, unit, goals[n])):
            yield (
                move.figures,
                Message("ott.reason.enters", {"unit": unit.id, "place": names[n]}),
            )
    for n, m in combinations(due, 2):
        if move := stretch_between(state, unit, goals[n], goals[m]):
            params = {"unit": unit.id, "place": names[n], "other": names[m]}
            yield move.figures, Message("ott.reason.stretches", params)


def _dashes(
    state: State, tactics: Tactics, unit: Unit
) -> Iterator[tuple[tuple[Point, ...], Message]]:
    """Moves that lose no ground: to a goal that is only just in time, and to charge."""
    battle, stakes = tactics.forecast.battle, tactics.forecast.stakes(tactics.situation.side)
    moves = tactics.forecast.moves_to_goals()[:, battle.number[unit.id], 0]
    for goal in goals_in_reach(moves, stakes.due * (stakes.last > 0)):
        if moves[goal] > max(stakes.due[goal] - 0.7, 1) and (
            move := dash(state, unit, [way_into(battle.goals.all[goal], unit)])
        ):
            yield move.figures, reasons.for_hurrying(battle, unit, goal)
    middle, reach = centre(unit.figures), _MOVE_AND_CHARGE * unit.bought.type.move
    near = (e for e in state.enemies(unit.side) if dist(centre(e.figures), middle) < reach)
    for enemy in sorted(near, key=lambda e: dist(centre(e.figures), middle))[:2]:
        if closer := dash(state, unit, enemy.figures):
            yield closer.figures, reasons.for_closing(unit, enemy)


def carried_out(state: State, unit: Unit, option: Option) -> Move | None:
    """The option's move, or the nearest to it if a friend has moved into its way."""
    with suppress(Refusal):
        return plan_move(state, unit, option.figures)
    if option.intent:
        return fitted(state, unit, option.intent)
    entered = (goal for goal in battle_of(state).goals.all if goal.has(option.figures))
    entries = (move_into(state, unit, goal) for goal in entered if not goal.has(unit.figures))
    return next(filter(None, entries), None) or dash(state, unit, option.figures)


def goals_in_reach(moves: Array, left: Array) -> list[int]:
    """The nearest that can still score."""
    nearest = moves.argsort(kind="stable").tolist()
    in_time = [goal for goal in nearest if left[goal] and moves[goal] <= left[goal] + 0.5]
    return in_time[:_GOALS_TRIED]


def spread_out(x: Array, y: Array, scores: Array, count: int, apart: float) -> list[int]:
    """The best points that are no nearer to each other than `apart`."""
    found: list[int] = []
    for n in (-scores).argsort(kind="stable").tolist():
        if len(found) < count and all(dist((x[n], y[n]), (x[m], y[m])) >= apart for m in found):
            found.append(n)
    return found
