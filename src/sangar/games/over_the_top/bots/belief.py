"""Play under fog of war: which enemies a side assumes, where they may be, and when to lie still."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from sangar.games.over_the_top.bots.ground import CLEAR, SIGHTS, UNIT_RADIUS, Array, Ground
from sangar.games.over_the_top.files.ready_made import ready_made_for
from sangar.games.over_the_top.rules.army import Purchase, Unit, cost
from sangar.games.over_the_top.rules.fog_of_war import CLOSE_BY, is_concealed, spots
from sangar.games.over_the_top.rules.measuring import BASE, centre
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.state import State

GUESS = "?"
"""Starts the id of a unit that has never been seen."""

_MOST_GUESSES = 12
_WATCHED = -30
"""This and the next four are log-likelihoods of a post."""
_OUT_OF_REACH = -12
_PER_HIT_OF_COVER = 1.2
_PER_MOVE_FROM_A_GOAL = -1.2
_PER_MOVE_FROM_THE_MARK = -12
"""In the turn of the mark. It is divided among the turns since."""


@lru_cache(maxsize=16)
def guessed_units(scenario: Scenario) -> tuple[Unit, ...]:
    """Stand-ins for the points that an unseen side has never shown."""
    return tuple(unit for side in scenario.sides for unit in _guesses(scenario, side))


def _guesses(scenario: Scenario, side: str) -> Iterator[Unit]:
    if not scenario.sides[side].unseen:
        return
    other = scenario.enemy_of(side)
    spent = {id: cost(u.bought for u in scenario.units if u.side == id) for id in scenario.sides}
    # A side that knows its own army supposes that the enemy has spent a like share of its points.
    share = 1 if scenario.sides[other].unseen else spent[other] / scenario.budget(other).points
    usual: Purchase = ready_made_for(scenario.types).common[0]
    count = round((share * scenario.budget(side).points - spent[side]) / usual.points)
    for n in range(min(count, _MOST_GUESSES)):
        yield Unit(f"{GUESS}{side}{n}", side, usual, (), unseen=usual.size)


def missing_units(state: State) -> tuple[Unit, ...]:
    """The guesses, or one for an army that has no known unit left, since the game goes on."""
    guesses = guessed_units(state.scenario)
    for side in state.scenario.sides.values():
        known = (*guesses, *state.units.values())
        if side.unseen and not any(unit.side == side.id and unit.strength for unit in known):
            usual = ready_made_for(state.scenario.types).common[0]
            guesses += (Unit(GUESS + side.id, side.id, usual, (), unseen=usual.size // 2 + 1),)
    return guesses


def hiding_places(state: State, ground: Ground, lines: Array, side: str) -> Array:
    """By post: the log-likelihood that a unit of the side is there, though nobody sees it."""
    watchers = lines[[ground.post_of(centre(unit.figures)) for unit in state.enemies(side)]]
    close = watchers < ground.line_at(CLOSE_BY + BASE + UNIT_RADIUS)
    watched = ((watchers % SIGHTS == CLEAR) & (close | (ground.cover == 0))).any(0)
    watched &= not state.is_setting_up
    return np.asarray(_WATCHED * watched + _PER_HIT_OF_COVER * ground.cover)


def whereabouts(
    state: State, ground: Ground, unit: Unit, from_its_zone: Array, to_a_goal: Array
) -> Array:
    """By post: what the unit's mark, or else its march so far, adds to `hiding_places`."""
    if unit.id in state.fog.last_seen:
        (x, y), turn = state.fog.last_seen[unit.id]
        moves = np.hypot(ground.x - x, ground.y - y) / unit.bought.type.move
        return np.asarray(_PER_MOVE_FROM_THE_MARK * moves / (1 + state.turn - turn))
    beyond = np.maximum(from_its_zone - (state.turn - 1 + state.second_sequence), 0)
    return np.asarray(_OUT_OF_REACH * beyond + _PER_MOVE_FROM_A_GOAL * to_a_goal)


def is_in_ambush(state: State, unit: Unit) -> bool:
    """Whether the enemies in view do not see the unit now, and would once it moved or fired."""
    if not state.scenario.rules.fog_of_war or not is_concealed(state, unit):
        return False
    ground, enemies = state.ground, state.enemies(unit.side)

    def is_seen(*, concealed: bool) -> bool:
        return any(spots(ground, (e.figures, False), (unit.figures, concealed)) for e in enemies)

    return is_seen(concealed=False) and not is_seen(concealed=True)


def with_edges(known: State) -> State:
    """Unseen units are looked for by their side's edge, so one is supposed until it is chosen."""
    if known.edges:
        return known
    supposed = known.draft()
    supposed.edges = dict(zip(known.scenario.sides, known.scenario.edges, strict=True))
    return supposed
