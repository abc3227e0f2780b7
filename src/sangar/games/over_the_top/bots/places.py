"""A unit at one post of a forecast, and the average blows between two such."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple

from sangar.games.over_the_top.bots.ground import RANGES, Eye, same_ground
from sangar.games.over_the_top.bots.might import mean_kills, melee_kills, might, pool_of, steadiness
from sangar.games.over_the_top.bots.posts import LOBS_FROM, Post
from sangar.games.over_the_top.bots.timetables import HORIZON, Timetable
from sangar.games.over_the_top.rules.army import Purchase, Unit
from sangar.games.over_the_top.rules.charge import CHARGE
from sangar.games.over_the_top.rules.measuring import BASE
from sangar.games.over_the_top.rules.movement import MOVE
from sangar.games.over_the_top.rules.scenario import HouseRules, Scenario
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import MEDIUM

_SIDESTEP = 0.4
"""The share of its fire that a unit keeps against one out of sight, by shifting its ground."""


class Blows(NamedTuple):
    """Mean kills, by the strength of the unit that makes them."""

    fire: Sequence[float]
    melee: tuple[Sequence[float], Sequence[float]] | None
    """The charger's and the defender's, if they are close enough."""


class Place:
    __slots__ = ("blows", "breaks", "half", "post", "unit")

    def __init__(self, unit: Unit, post: Post) -> None:
        self.unit = unit
        self.post = post
        self.half = unit.bought.type.size / 2
        self.breaks = 1 - steadiness(unit.bought, in_cover=post.cover >= MEDIUM.hits_lost)
        self.blows: dict[Place, Blows] = {}
        """On each place that it has met."""

    def meet(self, target: "Place", state: State) -> Blows:
        bought, post, there = self.unit.bought, self.post, target.post
        ground, rules = same_ground(state.scenario), state.scenario.rules
        # Sight is the same both ways, and the enemy has fewer posts to work it out from.
        if self.unit.side == state.side:
            a, c, b, d = _bands(ground, there, post)
        else:
            a, b, c, d = _bands(ground, post, there)
        apart = dist(post.at, there.at)
        sidesteps = apart < min(RANGES[0], rules.visibility or RANGES[0]) + MOVE / 2
        bands = min(a, b), min(c, d)
        fire = _fire(bought, rules, bands, apart > LOBS_FROM, there.cover, sidesteps)
        melee = None
        if apart < CHARGE + BASE:
            charging = int(there.cover < MEDIUM.hits_lost)
            melee = _melee(bought, rules, charging), _melee(target.unit.bought, rules, 0)
        self.blows[target] = blows = Blows(fire, melee)
        return blows


class Routes:
    """Timetables as places, which the rollouts of one forecast share."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, Post], Place] = {}
        self._routes: dict[tuple[str, Timetable], list[Place]] = {}

    def of(self, unit: Unit, plan: Timetable) -> list[Place]:
        """Where it stands now, and after each move to the horizon."""
        if (route := self._routes.get((unit.id, plan))) is None:
            route = self._routes[unit.id, plan] = [self._place(unit, post) for post in plan.posts]
            route += route[-1:] * HORIZON
        return route

    def _place(self, unit: Unit, post: Post) -> Place:
        if (place := self._places.get((unit.id, post))) is None:
            place = self._places[unit.id, post] = Place(unit, post)
        return place


@lru_cache(maxsize=8192)
def _bands(ground: Scenario, eyes: Post, seen: Post) -> tuple[int, int, int, int]:
    one, other = Eye(ground, eyes.left), Eye(ground, eyes.right)
    return one.band(seen.left), one.band(seen.right), other.band(seen.left), other.band(seen.right)


@lru_cache(maxsize=8192)
def _fire(
    bought: Purchase,
    rules: HouseRules,
    bands: tuple[int, int],
    lobs: bool,
    cover: int,
    sidesteps: bool,
) -> Sequence[float]:
    if sidesteps:
        fire, free = (_fire(bought, rules, seen, lobs, cover, False) for seen in (bands, (0, 0)))
        return [kills + _SIDESTEP * (most - kills) for kills, most in zip(fire, free, strict=True)]
    pools = [pool_of(might(bought, men, rules), bands, lobs, cover) for men in _strengths(bought)]
    return [mean_kills(*pool) for pool in pools]


@lru_cache(maxsize=1024)
def _melee(bought: Purchase, rules: HouseRules, bonus: int) -> Sequence[float]:
    chances = [melee_kills(might(bought, men, rules), bonus, men + 1) for men in _strengths(bought)]
    return [0, *(sum(n * chance for n, chance in enumerate(kills)) for kills in chances[1:])]


def _strengths(bought: Purchase) -> list[int]:
    """The last is there twice, to be the far end of an interpolation."""
    return [*range(bought.type.size + 1), bought.type.size]
