"""Play under fog of war: where unseen enemies are assumed to be, who scouts, and ambushes.

Missions and evaluation read `believed_state`. Orders are planned on the known state, so none
names an assumed unit or is hindered by one.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import dist, hypot
from random import Random

from sangar.games.over_the_top.arranging.reach import compass
from sangar.games.over_the_top.bots.terrain import inner_points, middle_of, shared_terrain
from sangar.games.over_the_top.bots.values import (
    is_battery,
    mean_kills,
    middle_and_ends,
    points_under,
    turns_left,
)
from sangar.games.over_the_top.rules.army import Purchase, Unit, cost
from sangar.games.over_the_top.rules.cover import unit_cover
from sangar.games.over_the_top.rules.deployment import usual_zone
from sangar.games.over_the_top.rules.fog_of_war import is_concealed, spots
from sangar.games.over_the_top.rules.measuring import Point, centre, moved
from sangar.games.over_the_top.rules.movement import MOVE
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shooting import Volley
from sangar.games.over_the_top.rules.state import State

_REMEMBERED, _GUESSED = 0.6, 0.12
"""The confidence in an enemy that has left a mark, and in one whose place is guessed."""
_MARK_TURNS = 2
"""The age up to which a mark in the open is believed. One in cover is believed until checked."""
_NEAR_A_MARK = [(round(x * far), round(y * far)) for far in (40, MOVE) for x, y in compass(8)]
_GUESS_ID = "?"
"""Starts the id of a guessed unit."""
_MOST_GUESSES = 6
_GUESS_SPACING = 250
_OPEN_GROUND = 300
"""How much further from the enemy's goals a place counts if it has no cover."""
_SEARCH_TURNS = 3
"""The guesses are shuffled this often, so that a search that finds nothing moves on."""
_AMBUSH_KILLS = 0.1
"""For each of its figures, the mean kills for which a concealed unit reveals itself."""


def is_under_fog(state: State) -> bool:
    """Whether the state hides part of the enemy of the side to act."""
    return state.scenario.sides[state.scenario.enemy_of(state.side)].unseen


def is_assumed(unit: Unit) -> bool:
    return bool(unit.unseen)


def is_guess(unit: Unit) -> bool:
    return unit.id.startswith(_GUESS_ID)


def confidence(unit: Unit) -> float:
    """The weight of an enemy in a believed state: 1 for one that is seen."""
    if not unit.unseen:
        return 1
    return _GUESSED if is_guess(unit) else _REMEMBERED


def believed_state(state: State) -> State:
    """The state with the unseen enemies where the side to act assumes them to be."""
    if not is_under_fog(state):
        return state
    believed, enemy = state.draft(), state.scenario.enemy_of(state.side)
    unplaced = []
    for id, (at, turn) in state.fog.last_seen.items():
        unit = state.units[id]
        if place := _near_its_mark(state, at, state.turn - turn):
            believed.put(unit._replace(figures=(place,) * unit.strength))
        else:
            unplaced.append(unit.strength)
    guessed = Purchase(next(iter(state.scenario.types.units.values())))  # the list's first type
    strengths = unplaced + [guessed.type.size] * _never_seen(state)
    if not strengths and not believed.army(enemy):  # the game goes on, so somebody is left
        strengths = [guessed.type.size]
    places = _likely_places(state)
    for n, strength in enumerate(strengths[:_MOST_GUESSES]):
        taken = [unit.figures[0] for unit in believed.army(enemy)]
        free = (at for at in places if all(dist(at, other) > _GUESS_SPACING for other in taken))
        if place := next(free, None):
            figures = (place,) * min(strength, guessed.type.size)
            believed.put(Unit(f"{_GUESS_ID}{n}", enemy, guessed, figures, unseen=strength))
    return believed


def scout_of(believed: State) -> str | None:
    """The id of the cheapest unit, if the side sees no enemy and has units to keep back."""
    if not is_under_fog(believed) or not all(map(is_assumed, believed.enemies(believed.side))):
        return None
    army = [unit for unit in believed.army(believed.side) if not unit.broken]
    able = [unit for unit in army if not is_battery(unit)]
    return min(able, key=lambda unit: unit.bought.points).id if able and len(army) > 1 else None


def is_hidden_by_cover(state: State, unit: Unit) -> bool:
    """Whether the enemies in view do not see the unit now, and would once it moved or fired."""
    if not is_under_fog(state) or not is_concealed(state, unit):
        return False
    ground, enemies = shared_terrain(state.ground), state.enemies(unit.side)

    def is_seen(*, concealed: bool) -> bool:
        return any(spots(ground, (e.figures, False), (unit.figures, concealed)) for e in enemies)

    return is_seen(concealed=False) and not is_seen(concealed=True)


def spoils_an_ambush(state: State, unit: Unit, volley: Volley) -> bool:
    """Whether a volley would do too little to be worth revealing the unit that fires it."""
    return (
        is_under_fog(state)
        and turns_left(state) > 1
        and mean_kills(volley.pool, volley.hits_lost) < _AMBUSH_KILLS * unit.strength
        and not points_under(state, volley.target)
        and is_hidden_by_cover(state, unit)
    )


def _near_its_mark(state: State, mark: Point, age: int) -> Point | None:
    """The mark itself if a unit could be unseen there, or else such a place within a move."""
    ground, (width, depth) = shared_terrain(state.scenario), state.scenario.table
    for at in (mark, *(moved(mark, by) for by in _NEAR_A_MARK)):
        believable = age <= _MARK_TURNS or (dist(at, mark) < MOVE / 2 and _is_cover(ground, at))
        if believable and 0 < at[0] < width and 0 < at[1] < depth and _could_hide(state, at):
            return at
    return None


def _never_seen(state: State) -> int:
    """How many enemy units have never been seen, if both sides spent as much of their points."""
    ours = [unit.bought for unit in state.units.values() if unit.side == state.side]
    seen = [unit.bought for unit in state.units.values() if unit.side != state.side]
    own, enemy = map(state.scenario.budget, (state.side, state.scenario.enemy_of(state.side)))
    return max(
        round((cost(ours) * enemy.points // own.points - cost(seen)) * len(ours) / cost(ours)), 0
    )


def _likely_places(state: State) -> Iterator[Point]:
    """Unwatched places that the enemy could have reached: objectives, then cover near them."""
    scenario, ground = state.scenario, shared_terrain(state.scenario)
    west, north, east, south = usual_zone(state, scenario.enemy_of(state.side)).box
    marched = MOVE * (state.turn - 1 + state.second_sequence)

    def from_the_zone(at: Point) -> float:
        return hypot(max(west - at[0], 0, at[0] - east), max(north - at[1], 0, at[1] - south))

    def is_possible(at: Point) -> bool:
        return from_the_zone(at) <= marched and _could_hide(state, at)

    for objective in sorted(scenario.objectives, key=lambda objective: -objective.points):
        middle = middle_of(objective.outline)
        points = sorted(inner_points(objective.outline)[::7], key=lambda at: dist(at, middle))
        if place := next(filter(is_possible, points), None):
            yield place
    goals = [middle_of(objective.outline) for objective in scenario.objectives]
    shuffle = Random(state.turn // _SEARCH_TURNS)

    def unlikeliness(at: Point) -> float:
        apart = min((dist(at, goal) for goal in goals), default=from_the_zone(at))
        return apart + _OPEN_GROUND * (not _is_cover(ground, at)) + 2 * MOVE * shuffle.random()

    yield from filter(is_possible, sorted(_hiding_places(ground), key=unlikeliness))


def _could_hide(state: State, at: Point) -> bool:
    ground = shared_terrain(state.scenario)
    target = (at,), _is_cover(ground, at)
    watchers = (middle_and_ends(unit.figures) for unit in state.army(state.side))
    return not any(spots(ground, (figures, False), target) for figures in watchers)


@lru_cache(maxsize=4096)
def _is_cover(ground: Scenario, at: Point) -> bool:
    return unit_cover(ground.terrain, (at,)) is not None


@lru_cache(maxsize=8)
def _hiding_places(ground: Scenario) -> list[Point]:
    """A point in each piece of cover and each stretch of trench, and a grid over the table."""
    width, depth = ground.table
    places = [(x, y) for x in range(MOVE, width, 2 * MOVE) for y in range(MOVE // 2, depth, MOVE)]
    for piece in ground.terrain:
        if piece.hits_lost:
            shape = piece.shape
            places += map(centre, shape.segments) if shape.width else [centre(shape.points)]
    return places
