"""The posts that a unit on the table might move to, scored, and the move to the chosen one."""

from math import dist
from typing import NamedTuple

import numpy as np

from sangar.core import Message
from sangar.games.over_the_top.bots import reasons
from sangar.games.over_the_top.bots.battle import battle_of
from sangar.games.over_the_top.bots.bombardments import following, hazard
from sangar.games.over_the_top.bots.decisions import FEATURES
from sangar.games.over_the_top.bots.forecast import placing
from sangar.games.over_the_top.bots.ground import Array
from sangar.games.over_the_top.bots.moves import (
    move_to,
)
from sangar.games.over_the_top.bots.tactics import Tactics
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import centre
from sangar.games.over_the_top.rules.movement import TAKING_GROUND, Move
from sangar.games.over_the_top.rules.state import State

_PER_FIGURE_SHELLED, _FOR_FOLLOWING = 3, 4
"""The networks know nothing of templates, so these are added to the score of a move."""
_TROUBLE = 0.3
"""A move must score this much, or a unit with nothing to do would step back and forth."""
_ONWARD = 0.45
"""A march of this share of a move, or more, is made at full pace."""


class Intent(NamedTuple):
    """A move that has been chosen, and is yet to be fitted to the figures."""

    post: int
    limit: int
    onward: bool
    reason: Message


class Choices(NamedTuple):
    """Where one unit might go. The first is where it stands."""

    posts: Array
    costs: Array
    """The share of a move that each takes."""
    changes: Array
    """By feature and post: how much better it is than staying."""
    weights: Array
    shelled: Array
    scores: Array


def choices_for(state: State, tactics: Tactics, unit: Unit) -> Choices:
    forecast, battle = tactics.forecast, tactics.forecast.battle
    number, ground, (x, y) = battle.number[unit.id], battle.ground, centre(unit.figures)
    posts, costs = battle.routes[number].reachable((x, y))
    if state.may_take_ground == unit.id:
        costs = np.hypot(ground.x[posts] - x, ground.y[posts] - y) / TAKING_GROUND
        posts, costs = posts[costs < 1.5], costs[costs < 1.5]
    posts, costs = np.concatenate([forecast.post[number], posts]), np.concatenate([[0], costs])
    decision = tactics.decision(number, posts[:, None])
    changes, scores = (decision.features - decision.features[:, :1])[..., 0], decision.scores()
    scores, shelled = scores[:, 0] - scores[0, 0], np.zeros(len(posts))
    scores[1:] -= _TROUBLE * bool(forecast.networks[tactics.situation.side])
    if state.markers.templates:
        shelled = hazard(state, unit, ground.x[posts[1:]], ground.y[posts[1:]])
        follows = following(state, ground.x[posts], ground.y[posts])
        scores += _FOR_FOLLOWING * (follows - follows[0])
        scores -= _PER_FIGURE_SHELLED * (shelled - shelled[0])
    return Choices(posts, costs, changes, decision.weights[:, 0], shelled, scores)


def intent_for(state: State, tactics: Tactics, unit: Unit, choices: Choices, n: int) -> Intent:
    battle, post, cost = tactics.forecast.battle, int(choices.posts[n]), float(choices.costs[n])
    changes, weights = choices.changes[:, n], choices.weights
    far = dist(centre(unit.figures), battle.ground.point(post))
    marches = changes[FEATURES.index("progress")] > 2 * _ONWARD
    reason = reasons.for_move(tactics, battle.number[unit.id], post, changes, weights)
    if choices.shelled[n] < choices.shelled[0] / 2:
        reason = Message("ott.reason.shelled", {"unit": unit.id})
    onward = marches and not state.markers.templates
    return Intent(post, round(far / cost) if cost else 1, bool(onward), reason)


def fitted(state: State, unit: Unit, intent: Intent | None) -> Move | None:
    """The move that carries out the intent, if one is worth making."""
    if not intent:
        return None
    post, limit, onward, _ = intent
    battle, edge = battle_of(state), state.edges[unit.side]
    move = move_to(state, battle, unit, post, limit, onward=onward)
    if move and battle.ground.cover[post] and not state.markers.templates:
        _, had, was_in = placing(battle, unit, unit.figures, edge)
        _, has, is_in = placing(battle, unit, move.figures, edge)
        if had and not has and sum(is_in) <= sum(was_in):  # it would fall short, in the open
            return None
    return move
