"""Many copies of one position, simplified so that numpy can play them all at once.

A unit is a post, a strength and a few flags. The last axis of every array is the copy.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from math import ceil
from random import Random

import numpy as np

from sangar.core.victory import VictoryRecord
from sangar.games.over_the_top.bots import belief
from sangar.games.over_the_top.bots.battle import Battle, battle_of
from sangar.games.over_the_top.bots.decisions import FEATURES, Decision
from sangar.games.over_the_top.bots.goals import Stakes, Tally, goals_under
from sangar.games.over_the_top.bots.ground import UNIT_RADIUS, Array, Ground, within
from sangar.games.over_the_top.bots.networks import Networks
from sangar.games.over_the_top.bots.routes import NEVER
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.cover import hits_lost, unit_cover
from sangar.games.over_the_top.rules.deployment import edge_for, own_zone, usual_zone
from sangar.games.over_the_top.rules.edges import Edge, along_first, far_edge, forward
from sangar.games.over_the_top.rules.measuring import Point, centre
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import State

NO_GOAL = -1

_STREAMS = 1 << 16
_CHANCES = (np.frombuffer(Random(0).randbytes(2 * _STREAMS), "<u2") + np.float32(0.5)) / _STREAMS
"""Fixed numbers between 0 and 1. They have nothing to do with the dice of the match."""
_SEARCH_TURNS = 3
"""An unseen enemy's likeliest place changes this often, so that a vain search moves on."""
_EVENT_DELAY = 2
"""The turns that a formation is assumed to wait for an event."""


@dataclass(slots=True)
class Forecast:
    battle: Battle
    record: VictoryRecord
    turn: int
    forward: tuple[Point, Point]
    """By side: one millimetre away from its edge."""
    arrives: tuple[int, ...]
    """By unit: the turn from which it is on the table, and that from which it may move."""
    released: tuple[int, ...]
    networks: tuple[Networks | None, Networks | None]
    """By side."""
    choose: Callable[[Decision], Array]
    """Training replaces this, to try other options than the best."""

    post: Array
    """This and the next eight are by unit."""
    strength: Array
    cover: Array
    broken: Array
    bloodied: Array
    unseen: Array
    still: Array
    """Whether it has neither moved nor fired since its side's last sequence began."""
    exited: Array
    assigned: Array
    """The goal that a plan sends it to, or `NO_GOAL`."""
    inside: Array
    """By goal and unit."""
    earned: Array
    """By condition: how often it has scored, if it is timed."""
    second: Array
    """Whether the side to act has the second sequence of the turn."""
    result: Array
    """Side 0's points, or NaN while the game goes on."""
    luck: Array
    """The figures by which the dice have favoured side 0."""
    stream: Array
    """Copies with the same stream have the same dice."""
    stance: Array
    """By side and feature of a move: what its weight is multiplied by."""

    @property
    def copies(self) -> int:
        return len(self.result)

    @property
    def turns_left(self) -> int:
        """With the present one."""
        return self.battle.scenario.turns - self.turn + 1

    def take(self, copies: Array) -> "Forecast":
        return replace(self, **{name: getattr(self, name).take(copies, -1) for name in _ARRAYS})

    def put(self, copies: Array, part: "Forecast") -> None:
        for name in _CHANGING:
            getattr(self, name)[..., copies] = getattr(part, name)

    def chances(self, purpose: int, count: int) -> Array:
        """Numbers between 0 and 1, which are the same for the same turn, purpose and stream."""
        slots = ((self.turn * 8 + purpose) * 409 + np.arange(count)[:, None]) * 7919
        return np.asarray(_CHANCES.take((slots + self.stream) % _STREAMS))

    def stakes(self, side: int) -> Stakes:
        return self.battle.stakes(side, self.record, self.turn)

    def on_table(self) -> Array:
        """By unit: its figures on the table."""
        if max(self.arrives) <= self.turn:
            return self.strength
        return np.asarray(self.strength * (np.array(self.arrives) <= self.turn)[:, None])

    def fit(self) -> Array:
        """By unit: its figures that can move, fire and hold ground."""
        return np.asarray(self.on_table() * ~self.broken)

    def concealed(self) -> Array:
        return np.asarray(self.still & (self.cover > 0) & self.battle.rules.fog_of_war)

    def defence(self) -> Array:
        return np.asarray(self.cover + self.battle.armour)

    def place(self, unit: int, posts: Array, moves: Array) -> None:
        """Puts the unit at the posts, in the copies where it `moves`."""
        battle = self.battle
        np.copyto(self.post[unit], posts, where=moves)
        if battle.takes_cover[unit, 0]:
            np.copyto(self.cover[unit], battle.ground.cover[posts], where=moves)
        np.copyto(self.inside[:, unit], battle.goals.posts[:, posts], where=moves)

    def moves_to_goals(self) -> Array:
        """By goal and unit: the moves until it counts there, with any turns that it must wait."""
        battle = self.battle
        march = np.maximum(battle.moves_to.take(battle.march_row[..., None] + self.post), 0.2)
        if max(self.released) > self.turn:
            march += np.maximum(np.array(self.released, np.float32) - self.turn, 0)[:, None]
        there = self.inside & (self.on_table() > 0)
        return np.asarray(march * ~there + battle.delay[..., None] + self.broken)

    def tally(self) -> Tally:
        """How the conditions stand now."""
        battle, there = self.battle, self.inside & (self.fit() > 0)
        present = np.array([there[:, army].any(1) for army in battle.armies], np.float32)
        lost = battle.size - self.strength - self.exited
        return Tally(present * (1 - present[::-1]), present, lost, self.exited)

    def lead(self, tally: Tally) -> Array:
        """Above 0 where side 0 would win, if the tally held for the rest of the game."""
        battle, times = self.battle, self.earned.copy()
        for n, condition in enumerate(battle.scenario.conditions):
            turns = condition.turns(battle.scenario.turns)
            if due := len(range(max(turns.start, self.turn), turns.stop)):
                times[n] = self.scored(n, tally, due)
        return battle.goals.lead(tally.held, times, self.record)

    def scored(self, n: int, tally: Tally, turns: int) -> Array:
        """How often a condition will have scored, when so many of its turns have been judged."""
        met = self.battle.goals.times_met(n, tally, self.battle.counted[n])
        if self.battle.scenario.conditions[n].scored == "each-turn":
            return np.asarray(self.earned[n] + turns * met)
        return np.asarray(np.maximum(self.earned[n], met))


_ARRAYS = [each.name for each in fields(Forecast) if each.type == Array]
_CHANGING = [name for name in _ARRAYS if name not in ("assigned", "stream", "stance")]


def forecast_of(state: State, networks: Networks | None) -> Forecast:
    """One copy of a position as some viewer knows it. Both sides play by the networks."""
    if not state.edges:
        state = state.draft()
        state.edges = dict(zip(state.scenario.sides, state.scenario.edges, strict=True))
    battle, exposed = battle_of(state), state.fog.exposed
    units = [state.units.get(unit.id, unit) for unit in battle.units]
    places = [
        placing(battle, unit, unit.figures, state.edges[unit.side])
        if unit.figures
        else (0, 0, goals_under(battle.goals, ()))
        for unit in units
    ]
    posts, covers, inside = zip(*places, strict=True)
    counts = np.array(
        [
            posts,
            [0 if unit.withdrawn else unit.strength for unit in units],
            covers,
            [unit.withdrawn for unit in units],
            [NO_GOAL] * len(units),
        ]
    )[..., None]
    flags = np.array(
        [(u.broken, u.id in state.bloodied, u.unseen > 0, u.id not in exposed) for u in units]
    ).T[..., None]
    first, second = (forward(state.edges[side], 1) for side in battle.sides)
    arrives, released = zip(*(_timetable(state, unit) for unit in units), strict=True)
    earned = [state.victory.earned.get(n, 0) for n in range(len(state.scenario.conditions))]
    forecast = Forecast(
        battle,
        state.victory,
        state.turn,
        (first, second),
        arrives,
        released,
        (networks, networks),
        Decision.best,
        post=counts[0],
        strength=counts[1],
        cover=counts[2],
        exited=counts[3],
        assigned=counts[4],
        broken=flags[0],
        bloodied=flags[1],
        unseen=flags[2],
        still=flags[3],
        inside=np.array(inside).T[..., None],
        earned=np.array(earned, np.float32)[:, None],
        second=np.array([state.second_sequence]),
        result=np.array([np.nan], np.float32),
        luck=np.zeros(1, np.float32),
        stream=np.zeros(1, np.intp),
        stance=np.ones((2, len(FEATURES), 1), np.float32),
    )
    _place_the_waiting(forecast, state, units)
    place_the_unseen(forecast, state, np.array([state.turn // _SEARCH_TURNS]))
    return forecast


def placing(
    battle: Battle, unit: Unit, figures: tuple[Point, ...], edge: Edge
) -> tuple[int, int, list[bool]]:
    """The post, the cover and the goals of a unit with its figures here."""
    post, cover = _post_and_cover(battle.ground, figures, edge)
    return post, cover * unit.bought.type.takes_cover, goals_under(battle.goals, figures)


@lru_cache(maxsize=1024)
def _post_and_cover(ground: Ground, figures: tuple[Point, ...], edge: Edge) -> tuple[int, int]:
    """The cover is against fire from straight ahead."""
    middle, scenario = centre(figures), ground.scenario
    cover = unit_cover(scenario.terrain, figures, [far_edge(scenario.table, edge, middle)])
    return ground.post_of(middle), hits_lost(cover)


def _timetable(state: State, unit: Unit) -> tuple[int, int]:
    """The turns in which the unit is expected on the table, and to be free to move."""
    formation, arrives = state.scenario.formation_of.get(unit.id), 0
    if formation and unit.reserve:
        on_time = formation.arrives or (1 if formation.roll else state.turn + _EVENT_DELAY)
        rolls = ceil(6 / (7 - (formation.roll or 1)))
        arrives = max(on_time, state.turn + 1) + rolls - 1
    if formation and state.is_frozen(unit):
        return arrives, max(arrives, formation.released or state.turn + _EVENT_DELAY)
    return arrives, arrives


def posts_in(ground: Ground, zone: Outline) -> Array:
    """By post: whether a unit could deploy there. At least one can."""
    return _posts_in(ground, zone.points)


@lru_cache(maxsize=32)
def _posts_in(ground: Ground, corners: tuple[Point, ...]) -> Array:
    zone = Outline(corners)
    posts = within(zone, ground.x, ground.y)
    if not posts.any():
        posts = within(zone, ground.x, ground.y, ground.cell + UNIT_RADIUS)
    return posts


def _place_the_waiting(forecast: Forecast, state: State, units: list[Unit]) -> None:
    """Units that are yet to deploy are assumed to spread along the front of their zones."""
    ground, zones = forecast.battle.ground, dict[object, list[int]]()
    for n, unit in enumerate(units):
        if unit.waiting:
            zones.setdefault((unit.side, own_zone(state, unit).points), []).append(n)
    for numbers in zones.values():
        unit = units[numbers[0]]
        edge, posts = edge_for(state, unit), posts_in(ground, own_zone(state, unit)).nonzero()[0]
        (x, y), along = forward(edge, 1), (ground.x, ground.y)[along_first(edge, (0, 1))[0]][posts]
        ahead = x * ground.x[posts] + y * ground.y[posts]
        for lane, n in enumerate(numbers, 1):
            aim = along.min() + (along.max() - along.min()) * lane / (len(numbers) + 1)
            forecast.place(n, posts[[(ahead / 4 - abs(along - aim)).argmax()]], np.ones(1, bool))


def place_the_unseen(forecast: Forecast, state: State, seeds: Array) -> None:
    """Draws a place for each unseen unit. `seeds` has one for each copy."""
    battle, ground = forecast.battle, forecast.battle.ground
    seeds, copies = (
        np.unique(seeds, return_inverse=True) if forecast.unseen.any() else (seeds, None)
    )
    if copies is None:
        return
    for side, name in enumerate(battle.sides):
        hidden = [n for n in battle.units_of(side) if forecast.unseen[n, 0]]
        if not hidden:
            continue
        routes, wanted = battle.routes[hidden[0]], forecast.stakes(side).worth > 0
        from_its_zone = routes.march_to(posts_in(ground, usual_zone(state, name))).moves
        marches = [routes.march_to(posts).moves for posts in battle.goals.posts[wanted]]
        to_a_goal = np.minimum(np.min(marches or [from_its_zone], 0), NEVER / 10)
        hiding = belief.hiding_places(state, ground, battle.lines, name)
        for n in hidden:
            unit = battle.units[n]
            odds = hiding + belief.whereabouts(state, ground, unit, from_its_zone, to_a_goal)
            chances = np.exp(odds - odds.max()).cumsum()
            draws = _CHANCES.take((seeds * 613 + len(hidden) - hidden.index(n)) % _STREAMS)
            posts = np.minimum(chances.searchsorted(draws * chances[-1]), ground.size - 1)
            forecast.place(n, posts[copies], np.ones(len(copies), bool))
