"""Plays the rest of a battle out by averages, with every unit following a schedule.

There are no dice. Units lose fractions of figures and are partly broken, so one rollout
replaces hundreds with dice.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import dist, exp, inf, nextafter, sqrt, tanh
from typing import NamedTuple

from sangar.games.over_the_top.bots.bombardments import mean_losses
from sangar.games.over_the_top.bots.missions import is_strong
from sangar.games.over_the_top.bots.schedules import Schedule
from sangar.games.over_the_top.bots.terrain import (
    Viewpoint,
    ranges_of,
    shared_terrain,
)
from sangar.games.over_the_top.bots.values import (
    Footprint,
    figures_in,
    mean_kills,
    melee_kills,
    morale_chance,
    pool_of,
    profile,
    turns_left,
)
from sangar.games.over_the_top.rules.army import Purchase, Unit
from sangar.games.over_the_top.rules.bombardment import strikes
from sangar.games.over_the_top.rules.markers import Template
from sangar.games.over_the_top.rules.measuring import (
    BASE,
)
from sangar.games.over_the_top.rules.morale import breaking_point
from sangar.games.over_the_top.rules.movement import MOVE
from sangar.games.over_the_top.rules.scenario import HouseRules, Scenario
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import MEDIUM
from sangar.games.over_the_top.rules.type_list import UnitType

HORIZON = 10
"""The most turns looked ahead."""
_SIDESTEP = 0.4
"""The share of its fire that a unit keeps against one out of sight, by shifting its ground."""
_DESTROYED_BELOW = 0.05
_LOSS_DEVIATION = 0.6
"""The deviation of real losses, for the square root of the mean losses."""
_PER_FIGURE = 0.015
"""A figure's value as a share of a win, so that losses count when the result seems settled."""
_BARRED, _BARRED_BY_WALLS = 0.3, 0.8
"""The chance that the second side to arrive cannot enter an objective."""
_CLEAR_LEAD = 0.3
"""As a share of all the objective points."""


class MeanKills(NamedTuple):
    """Mean kills, by the strength of the unit that makes them."""

    fire: Sequence[float]
    melee: tuple[Sequence[float], Sequence[float]] | None
    """The charger's kills and the defender's, if the units are within a charge."""


class Waypoint:
    """A unit at one footprint of its schedule."""

    __slots__ = ("breaks", "footprint", "half", "kills_on", "unit")

    def __init__(self, unit: Unit, footprint: Footprint) -> None:
        self.unit = unit
        self.footprint = footprint
        self.half = unit.bought.type.size / 2
        self.breaks = 1 - morale_chance(unit.bought, in_cover=footprint.cover >= MEDIUM.hits_lost)
        self.kills_on: dict[Waypoint, MeanKills] = {}
        """The estimates made so far, by target."""

    def estimate(self, target: "Waypoint", state: State) -> MeanKills:
        bought, footprint, there = self.unit.bought, self.footprint, target.footprint
        ground, rules = shared_terrain(state.scenario), state.scenario.rules
        # Sight is the same both ways, and the enemy has fewer footprints to work it out from.
        if self.unit.side == state.side:
            a, c, b, d = _bands(ground, there, footprint)
        else:
            a, b, c, d = _bands(ground, footprint, there)
        apart = dist(footprint.at, there.at)
        reach = bought.type.weapon.range or inf
        sidesteps = apart < min(reach, rules.visibility or reach) + MOVE / 2
        gap = ranges_of(ground).rounded(nextafter(apart - BASE, 0))
        bands = min(a, b), min(c, d)
        enemy = target.unit.bought
        fire = _fire(bought, rules, bands, gap, there.cover, enemy.type, sidesteps)
        melee = None
        if apart < bought.type.move + BASE:
            charging = _melee(bought, rules, enemy.type, there.cover)
            melee = charging, _melee(enemy, rules, bought.type, None)
        self.kills_on[target] = kills_on = MeanKills(fire, melee)
        return kills_on


class Waypoints:
    """Converts schedules to waypoints, which the rollouts of one forecast share."""

    def __init__(self) -> None:
        self._waypoints: dict[tuple[str, Footprint], Waypoint] = {}
        self._routes: dict[tuple[str, Schedule], list[Waypoint]] = {}

    def of(self, unit: Unit, plan: Schedule) -> list[Waypoint]:
        """The unit's waypoint now, and after each move up to the horizon."""
        if (route := self._routes.get((unit.id, plan))) is None:
            route = self._routes[unit.id, plan] = [
                self._waypoint(unit, footprint) for footprint in plan.footprints
            ]
            route += route[-1:] * HORIZON
        return route

    def _waypoint(self, unit: Unit, footprint: Footprint) -> Waypoint:
        if (waypoint := self._waypoints.get((unit.id, footprint))) is None:
            waypoint = self._waypoints[unit.id, footprint] = Waypoint(unit, footprint)
        return waypoint


@lru_cache(maxsize=8192)
def _bands(ground: Scenario, viewpoints: Footprint, seen: Footprint) -> tuple[int, int, int, int]:
    one, other = Viewpoint(ground, viewpoints.left), Viewpoint(ground, viewpoints.right)
    return one.band(seen.left), one.band(seen.right), other.band(seen.left), other.band(seen.right)


@lru_cache(maxsize=8192)
def _fire(
    bought: Purchase,
    rules: HouseRules,
    bands: tuple[int, int],
    gap: int,
    cover: int,
    target: UnitType,
    sidesteps: bool,
) -> Sequence[float]:
    if sidesteps:
        fire, free = (
            _fire(bought, rules, seen, gap, cover, target, False) for seen in (bands, (0, 0))
        )
        return [kills + _SIDESTEP * (most - kills) for kills, most in zip(fire, free, strict=True)]
    pools = [
        pool_of(profile(bought, men, rules), bands, gap, cover, target)
        for men in _strengths(bought)
    ]
    return [mean_kills(*pool) for pool in pools]


@lru_cache(maxsize=1024)
def _melee(
    bought: Purchase, rules: HouseRules, enemy: UnitType, cover: int | None
) -> Sequence[float]:
    chances = [
        melee_kills(profile(bought, men, rules), enemy, cover, 2 * men + 1)
        for men in _strengths(bought)
    ]
    return [0, *(sum(n * chance for n, chance in enumerate(kills)) for kills in chances[1:])]


def _strengths(bought: Purchase) -> list[int]:
    """Every strength of the unit. The last is repeated, as the far end of an interpolation."""
    return [*range(bought.type.size + 1), bought.type.size]


class _Army:
    """One side's part of a rollout."""

    def __init__(
        self, state: State, units: Sequence[Unit], plans: Mapping[str, Schedule], routes: Waypoints
    ) -> None:
        side = units[0].side
        self.units = units
        self.plans = [plans[unit.id] for unit in units]
        self.routes = [routes.of(unit, plans[unit.id]) for unit in units]
        self.waypoints = [route[0] for route in self.routes]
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
        self.waypoints = [route[self.moves] for route in self.routes]

    def suffer(self, losses: Sequence[float]) -> None:
        for n, lost in enumerate(losses):
            if lost:
                men = self.men[n] = self.men[n] - lost if lost < self.men[n] else 0
                waypoint = self.waypoints[n]
                # Real losses vary about the mean, so the chance of a test rises smoothly.
                if (shaken := (waypoint.half + 2 - men) / 3) > 0:
                    self.fit[n] *= 1 - min(shaken, 1) * (1 - exp(-lost)) * waypoint.breaks

    def endure(self, template: Template, moving: str) -> None:
        """Takes the losses from a template at the end of that side's movement."""
        if not strikes(template, moving, self.units[0]):
            return
        losses, kind, box = [], template.kind, template.box
        for waypoint, men in zip(self.waypoints, self.men, strict=True):
            footprint, armour = waypoint.footprint, waypoint.unit.bought.type.armour
            points, cover = footprint[:3], footprint.cover
            dice = kind.dice * men * len(box.select(points)) / len(points)
            losses.append(mean_losses(dice, armour or (0 if kind.lingers else cover)))
        self.suffer(losses)

    def rally(self) -> None:
        self.fit = [fit + (1 - fit) / 2 for fit in self.fit]

    def chance_of_defeat(self) -> float:
        """The chance that the army is defeated now, given that it was not earlier."""
        lost = self.began - sum(self.men)
        standing = (1 + tanh((self.spare - lost) / (2 * _LOSS_DEVIATION * sqrt(lost + 0.1)))) / 2
        before, self.standing = self.standing, min(standing, self.standing)
        return 1 - self.standing / before if before else 1


class Forecast:
    """Runs rollouts for the given units. Any others stay still and do not fight."""

    def __init__(self, state: State, ours: Sequence[Unit], theirs: Sequence[Unit]) -> None:
        self._state = state
        self._ground = shared_terrain(state.scenario)
        self._units = ours, theirs
        self._routes = Waypoints()
        named = {unit.id for unit in (*ours, *theirs)}
        self._other_holders = {
            objective.outline: [
                unit
                for unit in state.units.values()
                if unit.id not in named and not unit.broken and figures_in(objective, unit.figures)
            ]
            for objective in state.scenario.objectives
        }

    def roll_out(self, plans: Mapping[str, Schedule]) -> float:
        """About 1 for a sure win and -1 for a sure loss. Our side has just moved."""
        state = self._state
        ours, theirs = (_Army(state, units, plans, self._routes) for units in self._units)
        sequences = 2 * min(turns_left(state), HORIZON) - state.second_sequence
        result, going_on = 0.0, 1.0
        for sequence in range(sequences):
            active, passive = (theirs, ours) if sequence % 2 else (ours, theirs)
            if sequence:
                active.move()
            for template in self._templates(sequence):
                for army in (ours, theirs):
                    army.endure(template, moving=active.units[0].side)
            self._fight(active, passive)
            active.rally()
            ends = going_on * passive.chance_of_defeat()
            result, going_on = result + (-ends if sequence % 2 else ends), going_on - ends
            if going_on < 0.02:
                break
        result += going_on * self._on_points(ours, theirs)
        return result + _PER_FIGURE * (sum(ours.men) - sum(theirs.men))

    def _templates(self, sequence: int) -> Iterator[Template]:
        """Those that can kill, where they lie so many sequences from now."""
        state = self._state
        for template in state.markers.templates:
            later = template.later((sequence + (template.side != state.side)) // 2)
            if template.kind.dice and later.age < max(template.kind.lasts, 1):
                yield later

    def _fight(self, active: _Army, passive: _Army) -> None:
        """Each unit spreads its fire, mostly on its best targets, and charges if that pays."""
        dealt, taken = [0.0] * len(passive.men), [0.0] * len(active.men)
        targets = [
            (n, passive.waypoints[n], men)
            for n, men in enumerate(passive.men)
            if men > _DESTROYED_BELOW
        ]
        for m, men in enumerate(active.men):
            waypoint, fit = active.waypoints[m], active.fit[m]
            if men <= _DESTROYED_BELOW or not fit:
                continue
            whole, part, known = int(men), men % 1, waypoint.kills_on
            shares, total, charge = [], 0.0, (0.0, 0, 0.0, 0.0)
            for n, target, left in targets:
                fire, melee = known.get(target) or waypoint.estimate(target, self._state)
                kills = fire[whole] + part * (fire[whole + 1] - fire[whole])
                if left < 1:
                    kills *= left
                weight = kills * kills * kills * kills
                shares.append((n, kills * weight))
                total += weight
                if melee:
                    struck, lost = min(_at(melee[0], men), left), _at(melee[1], left)
                    charge = max(charge, (struck - lost, n, struck, lost))
            if total:
                for n, share in shares:
                    dealt[n] += fit * share / total
            edge, n, struck, lost = charge
            if edge > 0:
                eager = fit * min(2 * edge, 1)
                dealt[n] += eager * struck
                taken[m] += eager * lost
        passive.suffer(dealt)
        active.suffer(taken)

    def _on_points(self, ours: _Army, theirs: _Army) -> float:
        scenario, side = self._state.scenario, self._state.side
        lead = float(scenario.sides[side].score - scenario.sides[scenario.enemy_of(side)].score)
        for outline, points, _ in scenario.objectives:
            (we, our_men, we_come), (they, their_men, they_come) = (
                _presence(army, outline, self._other_holders[outline]) for army in (ours, theirs)
            )
            barred = _BARRED_BY_WALLS if is_strong(self._ground, outline) else _BARRED
            if we_come > they_come:
                we *= 1 - barred * they
            elif they_come > we_come:
                they *= 1 - barred * we
            # Where both are in it, the stronger may yet drive the other out.
            contest = (our_men - their_men) / (our_men + their_men + 3)
            lead += points * (we - they + we * they * contest)
        at_stake = sum(objective.points for objective in scenario.objectives)
        return tanh(lead / max(_CLEAR_LEAD * at_stake, 0.5))


def _presence(army: _Army, outline: Outline, others: Sequence[Unit]) -> tuple[float, float, float]:
    """The chance that the army is in the objective, its figures there, and when it arrives."""
    men_there = float(sum(unit.strength for unit in others if unit.side == army.units[0].side))
    absent, comes = (0.0, 0.0) if men_there else (1.0, inf)
    for plan, men, fit in zip(army.plans, army.men, army.fit, strict=True):
        if outline in plan.holds:
            absent *= 1 - fit * (1 - exp(-men))
            men_there += fit * men
            comes = min(comes, len(plan.footprints))
    return 1 - absent, men_there, comes


def _at(by_strength: Sequence[float], men: float) -> float:
    whole = int(men)
    return by_strength[whole] + (men - whole) * (by_strength[whole + 1] - by_strength[whole])
