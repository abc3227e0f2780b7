"""Playing the rest of the battle out by averages, with every unit keeping to a timetable.

There are no dice in it. Units lose fractions of men and are partly broken, so one rollout says
what would take hundreds with dice.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import dist, exp, sqrt, tanh
from typing import NamedTuple

from sangar.over_the_top.rules.army import RIFLE, Purchase, Unit
from sangar.over_the_top.rules.charge import CHARGE
from sangar.over_the_top.rules.morale import breaking_point
from sangar.over_the_top.rules.movement import MOVE
from sangar.over_the_top.rules.scenario import HouseRules, Scenario
from sangar.over_the_top.rules.shapes import Outline
from sangar.over_the_top.rules.state import State
from sangar.over_the_top.rules.terrain import MEDIUM
from sangar.over_the_top.tactics.ground import Eye, same_ground
from sangar.over_the_top.tactics.might import mean_kills, melee_kills, might, pool_of, steadiness
from sangar.over_the_top.tactics.posts import LOBS_FROM, Post
from sangar.over_the_top.tactics.timetables import Timetable
from sangar.over_the_top.tactics.worth import men_in, turns_left

HORIZON = 10
"""The most turns looked ahead."""

_SIDESTEP = 0.4
"""The share of its fire that a unit keeps against one out of sight, by shifting its ground."""
_LUCK = 0.6
"""How far real losses stray from the average, for the root of each figure lost."""
_A_FIGURE = 0.015
"""Of a win, so that men still count when the result seems settled."""
_A_CLEAR_LEAD = 0.3
"""As a share of all the objective points."""


class _Blows(NamedTuple):
    """The mean kills that one unit makes on another, by its strength."""

    fire: Sequence[float]
    melee: Sequence[float] | None
    struck_back: Sequence[float] | None


class _Army:
    """One side's part of a rollout."""

    def __init__(self, state: State, units: Sequence[Unit], plans: Mapping[str, Timetable]) -> None:
        side = units[0].side
        self.units = units
        self.plans = [plans[unit.id] for unit in units]
        self.posts = [plan.posts[0] for plan in self.plans]
        self.men = [float(len(unit.figures)) for unit in units]
        self.fit = [float(not unit.broken) for unit in units]
        self.moves = 0
        self.began = sum(self.men)
        self.spare = sum(len(unit.figures) for unit in state.army(side)) - 0.5
        if state.scenario.rules.army_breaks:
            self.spare -= breaking_point(state, side)
        self.standing = 1.0

    def move(self) -> None:
        self.moves += 1
        self.posts = [plan.posts[min(self.moves, len(plan.posts) - 1)] for plan in self.plans]

    def suffer(self, losses: Sequence[float]) -> None:
        for n, lost in enumerate(losses):
            if lost:
                bought = self.units[n].bought
                men = self.men[n] = max(self.men[n] - lost, 0)
                shaken = min(max((bought.type.size / 2 + 2 - men) / 3, 0), 1)
                steady = _steady(bought, self.posts[n].cover)
                self.fit[n] *= 1 - shaken * (1 - exp(-lost)) * (1 - steady)

    def rally(self) -> None:
        self.fit = [fit + (1 - fit) / 2 for fit in self.fit]

    def gives_way(self) -> float:
        """The chance that it is destroyed now, having stood so far."""
        lost = self.began - sum(self.men)
        standing = (1 + tanh((self.spare - lost) / (2 * _LUCK * sqrt(lost + 0.1)))) / 2
        before, self.standing = self.standing, min(standing, self.standing)
        return 1 - self.standing / before if before else 1


class Forecast:
    """For the units named. Any others stand where they are, and take no part in the fight."""

    def __init__(self, state: State, ours: Sequence[Unit], theirs: Sequence[Unit]) -> None:
        self._state = state
        self._ground = same_ground(state.scenario)
        self._units = ours, theirs
        self._known: dict[tuple[str, Post, str, Post], _Blows] = {}
        named = {unit.id for unit in (*ours, *theirs)}
        self._bystanders = {
            objective.outline: [
                unit
                for unit in state.units.values()
                if unit.id not in named and not unit.broken and men_in(objective, unit.figures)
            ]
            for objective in state.scenario.objectives
        }

    def roll_out(self, plans: Mapping[str, Timetable]) -> float:
        """About 1 for a sure win and -1 for a sure loss. Our side has just moved."""
        state = self._state
        ours, theirs = (_Army(state, units, plans) for units in self._units)
        sequences = 2 * min(turns_left(state), HORIZON) - state.second_sequence
        result, going_on = 0.0, 1.0
        for sequence in range(sequences):
            active, passive = (theirs, ours) if sequence % 2 else (ours, theirs)
            if sequence:
                active.move()
            self._fight(active, passive)
            active.rally()
            ends = going_on * passive.gives_way()
            result, going_on = result + (-ends if sequence % 2 else ends), going_on - ends
            if going_on < 0.02:
                break
        result += going_on * self._on_points(ours, theirs)
        return result + _A_FIGURE * (sum(ours.men) - sum(theirs.men))

    def _fight(self, active: _Army, passive: _Army) -> None:
        """Each unit spreads its fire, mostly on its best targets, and charges if that pays."""
        dealt, taken = [0.0] * len(passive.men), [0.0] * len(active.men)
        targets = [
            (n, unit, post, men if men < 1 else 1, men)
            for n, (unit, post, men) in enumerate(
                zip(passive.units, passive.posts, passive.men, strict=True)
            )
            if men > 0.05
        ]
        known = self._known
        for m, (unit, post, men, fit) in enumerate(
            zip(active.units, active.posts, active.men, active.fit, strict=True)
        ):
            if men < 0.05 or not fit:
                continue
            whole, part = int(men), men % 1
            shares, total, charge = [], 0.0, (0.0, 0, 0.0, 0.0)
            for n, target, there, alive, left in targets:
                key = unit.id, post, target.id, there
                fire, melee, struck_back = known.get(key) or self._meet(key, unit, target)
                kills = alive * (fire[whole] + part * (fire[whole + 1] - fire[whole]))
                weight = kills * kills * kills * kills
                shares.append((n, kills * weight))
                total += weight
                if melee and struck_back:
                    struck, lost = min(_at(melee, men), left), _at(struck_back, left)
                    charge = max(charge, (struck - lost, n, struck, lost))
            if total:
                for n, share in shares:
                    dealt[n] += fit * share / total
            edge, n, struck, lost = charge
            eager = fit * min(2 * edge, 1)
            if eager > 0:
                dealt[n] += eager * struck
                taken[m] += eager * lost
        passive.suffer(dealt)
        active.suffer(taken)

    def _meet(self, key: tuple[str, Post, str, Post], unit: Unit, target: Unit) -> _Blows:
        _, post, _, there = key
        rules, ours = self._state.scenario.rules, unit.side == self._state.side
        # Sight is the same both ways, and the enemy has fewer posts to work it out from.
        a, b, c, d = _bands(self._ground, *((there, post) if ours else (post, there)))
        bands = (min(a, c), min(b, d)) if ours else (min(a, b), min(c, d))
        apart = dist(post.at, there.at)
        fire = _fire(unit.bought, rules, bands, apart > LOBS_FROM, there.cover)
        if bands != (0, 0) and apart < _in_rifle_range(rules):
            free = _fire(unit.bought, rules, (0, 0), apart > LOBS_FROM, there.cover)
            fire = [
                kills + _SIDESTEP * (most - kills) for kills, most in zip(fire, free, strict=True)
            ]
        blows = _Blows(fire, None, None)
        if apart < CHARGE + 30:
            charging = int(there.cover < MEDIUM.hits_lost)
            blows = _Blows(
                fire, _melee(unit.bought, rules, charging), _melee(target.bought, rules, 0)
            )
        self._known[key] = blows
        return blows

    def _on_points(self, ours: _Army, theirs: _Army) -> float:
        scenario, side = self._state.scenario, self._state.side
        lead = float(scenario.sides[side].score - scenario.sides[scenario.enemy_of(side)].score)
        for outline, points, _ in scenario.objectives:
            (we, our_men), (they, their_men) = (
                _presence(army, outline, self._bystanders[outline]) for army in (ours, theirs)
            )
            # Where both are in it, the stronger may yet drive the other out.
            contest = (our_men - their_men) / (our_men + their_men + 3)
            lead += points * (we - they + we * they * contest)
        at_stake = sum(objective.points for objective in scenario.objectives)
        return tanh(lead / max(_A_CLEAR_LEAD * at_stake, 0.5))


def _presence(army: _Army, outline: Outline, others: Sequence[Unit]) -> tuple[float, float]:
    """The chance that it has an unbroken unit in the objective, and how many men."""
    men_there = float(sum(unit.strength for unit in others if unit.side == army.units[0].side))
    absent = float(not men_there)
    for plan, men, fit in zip(army.plans, army.men, army.fit, strict=True):
        if outline in plan.holds:
            absent *= 1 - fit * (1 - exp(-men))
            men_there += fit * men
    return 1 - absent, men_there


def _at(by_strength: Sequence[float], men: float) -> float:
    whole = int(men)
    return by_strength[whole] + (men - whole) * (by_strength[whole + 1] - by_strength[whole])


def _in_rifle_range(rules: HouseRules) -> int:
    return min(RIFLE.range or 0, rules.visibility or MOVE * 10) + MOVE // 2


@lru_cache(maxsize=256)
def _steady(bought: Purchase, cover: int) -> float:
    return steadiness(bought, in_cover=cover >= MEDIUM.hits_lost)


@lru_cache(maxsize=8192)
def _bands(ground: Scenario, eyes: Post, seen: Post) -> tuple[int, int, int, int]:
    one, other = Eye(ground, eyes.left), Eye(ground, eyes.right)
    return one.band(seen.left), one.band(seen.right), other.band(seen.left), other.band(seen.right)


@lru_cache(maxsize=8192)
def _fire(
    bought: Purchase, rules: HouseRules, bands: tuple[int, int], lobs: bool, cover: int
) -> Sequence[float]:
    pools = [pool_of(might(bought, men, rules), bands, lobs, cover) for men in _strengths(bought)]
    return [mean_kills(*pool) for pool in pools]


@lru_cache(maxsize=1024)
def _melee(bought: Purchase, rules: HouseRules, bonus: int) -> Sequence[float]:
    chances = [melee_kills(might(bought, men, rules), bonus, men + 1) for men in _strengths(bought)]
    return [0, *(sum(n * chance for n, chance in enumerate(kills)) for kills in chances[1:])]


def _strengths(bought: Purchase) -> list[int]:
    """The last is there twice, to be the far end of an interpolation."""
    return [*range(bought.type.size + 1), bought.type.size]
