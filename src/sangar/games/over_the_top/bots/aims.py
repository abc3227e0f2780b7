"""What units could shoot at, charge and reach by the true rules, for the start of a rollout.

Posts are too coarse to tell whether a unit just sees its target, or just reaches its goal.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from sangar.games.over_the_top.bots.attacks import kills_of
from sangar.games.over_the_top.bots.battle import Battle
from sangar.games.over_the_top.bots.forecast import Forecast
from sangar.games.over_the_top.bots.ground import Array
from sangar.games.over_the_top.bots.moves import move_into
from sangar.games.over_the_top.bots.rollouts import Aims
from sangar.games.over_the_top.legal_orders import charges, volleys
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import Point, centre
from sangar.games.over_the_top.rules.state import State

_NO_LIMIT = 30
"""A strength that no volley could use up."""
_MOST_SHIFTED = 90
"""How far a unit's post may be from its middle."""


def aims_from(
    state: State, battle: Battle, unit: Unit, places: Sequence[tuple[Point, ...]]
) -> Array:
    """The two rows of `Aims` for one unit, by enemy and by place for its figures."""
    enemies = battle.units_of(1 - battle.sides.index(unit.side))
    found = np.full((2, len(enemies), len(places)), np.nan, np.float32)
    found[:, [enemies.index(battle.number[each.id]) for each in state.enemies(unit.side)]] = 0
    draft = state.draft()
    draft.acted, draft.fired = (), ()
    for n, figures in enumerate(places):
        draft.put(there := unit.at(figures))
        draft.phase = "shooting"
        for volley in volleys(draft, there):
            mean, _ = kills_of(volley.pool, volley.hits_lost, _NO_LIMIT)
            found[0, enemies.index(battle.number[volley.target.id]), n] = mean
        draft.phase = "combat"
        for charge in charges(draft, there):
            found[1, enemies.index(battle.number[charge.melee.defender.id]), n] = 1
    return found


def true_post(state: State, forecast: Forecast, unit: Unit) -> int:
    """The nearest post from which one move enters the same goals as the unit could.

    Only goals that are about to score are tried.
    """
    battle, ground, (x, y) = forecast.battle, forecast.battle.ground, centre(unit.figures)
    post, stakes = ground.post_of((x, y)), forecast.stakes(battle.sides.index(unit.side))
    due = ((stakes.last > 0) & (stakes.due <= 2)).nonzero()[0].tolist()
    if not due or unit.broken or state.is_frozen(unit):
        return post
    draft, far = state.draft(), np.hypot(ground.x - x, ground.y - y)
    draft.side, draft.phase, draft.acted, draft.may_take_ground = unit.side, "movement", (), None
    draft.put(unit)
    posts = (far < _MOST_SHIFTED).nonzero()[0]
    costs = far[posts] * (posts != post)
    for goal in due:
        moves = battle.moves_to.take(battle.march_row[goal, battle.number[unit.id]] + posts)
        enters, place = moves <= 1, battle.goals.all[goal]
        if enters.any() and not enters.all() and not place.has(unit.figures):
            costs += 2 * _MOST_SHIFTED * (enters != bool(move_into(draft, unit, place)))
    return int(posts[costs.argmin()]) if len(posts) else post


def joined(battle: Battle, side: int, by_unit: Mapping[str, Array], copies: int) -> Aims:
    """Each unit's rows are by enemy and copy."""
    ours, theirs = battle.units_of(side), battle.units_of(1 - side)
    found = np.full((2, len(ours), len(theirs), copies), np.nan, np.float32)
    for id, rows in by_unit.items():
        found[:, ours.index(battle.number[id])] = rows
    return Aims(*found)
