"""What a unit that may be bought is worth on a battlefield, from its values and traits.

By Lanchester's square law, that is about the root of the harm that it does while it lasts. The
constants are set from games between random armies, such as `benchmarks/armies.py` plays.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import cos, sin, sqrt, tau
from random import Random
from statistics import NormalDist, fmean

from sangar.games.over_the_top.bots.firepower import morale_chance
from sangar.games.over_the_top.files.ready_made import equipped
from sangar.games.over_the_top.rules.army import Purchase, crewmen
from sangar.games.over_the_top.rules.cover import figure_cover, hits_lost
from sangar.games.over_the_top.rules.measuring import Point, centre
from sangar.games.over_the_top.rules.melee import HITS_ON, MOUNTED_DICE
from sangar.games.over_the_top.rules.movement import MOVE, slowing_for
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.terrain import MEDIUM, slowing, worst_crossed
from sangar.games.over_the_top.rules.type_list import UnitType, Weapon

_PLACES = 48
_AROUND_AN_OBJECTIVE = 350
_TIME_AT_GAP = {120: 0.1, 190: 0.1, 280: 0.1, 400: 0.2, 550: 0.25, 700: 0.3, 850: 0.07, 1100: 0.05}
"""The weight of fire at each distance."""
_FROM_ANYWHERE = 0.25
"""The further weight of a weapon with no limit to its range, which never waits for a target."""
_IN_MELEE = 0.07
_PRESENCE = 0.045
"""What a figure does by standing on objectives and drawing fire, in hits."""
_ROOT = 0.57
"""Over a half, since small units crowd each other and cover cancels more of their hits."""
_PACE = 0.35
"""The power to which speed counts."""
_MOUNTED, _ARMOURED = 0.7, 1.25
"""What the games showed beyond the arithmetic."""
_ONE_USE = 0.4
_USUAL_GAP = 400
_SPOTTERS = 3
_IF_BROKEN = 0.3
_PER_HIT_OF_ARMOUR = 0.5
"""How much more a hit on an armoured figure is worth."""
_SEEKS_COVER = 3
"""A unit takes the best cover of so many spots."""
_NORMAL = NormalDist()


class Appraiser:
    """Surveys the ground where the battle will be fought. It never looks at the enemy's army."""

    def __init__(self, scenario: Scenario) -> None:
        self._ground, self._random = scenario, Random(0)
        width, depth = scenario.table
        aims = [centre(objective.outline.points) for objective in scenario.objectives]
        aims = aims or [(width * n // 4, depth // 2) for n in (1, 2, 3)]
        places = [
            self._near(aims[n % len(aims)], _AROUND_AN_OBJECTIVE * self._random.random())
            for n in range(_PLACES)
        ]
        sight = Sight(scenario, [(0, 0), scenario.table])
        self._seen = {
            gap: fmean(sight.sees(*self._across(at, gap)) for at in places) for gap in _TIME_AT_GAP
        }
        self._covers = _shares(
            max(
                hits_lost(figure_cover(scenario.terrain, self._near(at, 80), [at]))
                for _ in range(_SEEKS_COVER)
            )
            for at in places
        )
        crossed = (worst_crossed(scenario.terrain, [self._across(at, MOVE)]) for at in places)
        self._going = Counter((slowing(p), bool(p and p.kind.can_be_cut)) for p in crossed)
        self._spotted = {
            gap: 1 - (1 - self._seen[min(gap, _USUAL_GAP)]) ** _SPOTTERS for gap in _TIME_AT_GAP
        }
        kinds = scenario.types.units.values()
        self._enemies = [equipped(kind, scenario.types) for kind in kinds]
        self._armours = _shares(kind.armour for kind in kinds)
        self._lasts = lru_cache(self._volleys_per_figure)
        self._fire = lru_cache(None)(self._volley)

    def _near(self, at: Point, far: float) -> Point:
        return self._across(at, 2 * far)[0]

    def _across(self, at: Point, length: float) -> tuple[Point, Point]:
        """The ends of a line through the point, at a random angle."""
        angle, (width, depth) = tau * self._random.random(), self._ground.table
        x, y = cos(angle) * length / 2, sin(angle) * length / 2
        one, other = (
            (min(max(round(at[0] + n * x), 0), width), min(max(round(at[1] + n * y), 0), depth))
            for n in (1, -1)
        )
        return one, other

    def worth(self, unit: Purchase) -> float:
        kind, harm = unit.type, 0.0
        pace = self._pace(kind)
        for strength in range(1, unit.size + 1):
            hits = _PRESENCE * strength + _IN_MELEE * pace * self._melee(unit, strength)
            for gap, time in _TIME_AT_GAP.items():
                hits += time * self._fire_at(unit, strength, gap)
            far = (arm for arm in unit.teams_left(strength) if arm.indirect and not arm.range)
            shells = sum(arm.dice * _chance(arm.hits_on) for arm in far)
            hits += _FROM_ANYWHERE * self._spotted[_USUAL_GAP] * shells
            steady = morale_chance(unit) ** 2 if 2 * strength <= kind.size else 1
            harm += hits * (steady + _IF_BROKEN * (1 - steady))
        traits = (_MOUNTED if kind.mounted else 1) * (_ARMOURED if kind.armour else 1)
        return float((harm * self._lasts(kind)) ** _ROOT * pace**_PACE * traits)

    def _pace(self, kind: UnitType) -> float:
        """Its usual move here, in moves of a printed unit over open ground."""
        lost = sum(
            count * slowing_for(kind, slows)
            for (slows, is_wire), count in self._going.items()
            if not (is_wire and kind.crushes_wire)
        )
        return (kind.move - lost / _PLACES) / MOVE

    def _fire_at(self, unit: Purchase, strength: int, gap: int) -> float:
        seen, spotted = self._seen[gap], self._spotted[gap]
        weapons = _firing(unit, strength, gap)
        unaimed = tuple((weapon, n) for weapon, n in weapons if weapon.indirect)
        return seen * self._fire(weapons) + max(spotted - seen, 0) * self._fire(unaimed)

    def _volley(self, weapons: tuple[tuple[Weapon, int], ...]) -> float:
        """The worth of its hits, against the list's types in the cover that there is."""
        return sum(
            share * (1 + _PER_HIT_OF_ARMOUR * armour) * self._hits(weapons, armour, exposed=False)
            for armour, share in self._armours.items()
        )

    def _hits(
        self, weapons: tuple[tuple[Weapon, int], ...], armour: int, *, exposed: bool
    ) -> float:
        sure = mean = variance = 0.0
        for weapon, count in weapons:
            dice = count * weapon.dice * (_ONE_USE if weapon.one_use else 1)
            chance = _chance(weapon.hits_on)
            if weapon.pierces_armour if armour else weapon.ignores_cover:
                sure += dice * chance
            else:
                mean, variance = mean + dice * chance, variance + dice * chance * (1 - chance)
        covers = {armour: 1.0} if armour or exposed else self._covers
        return sure + sum(share * _over(mean, variance, lost) for lost, share in covers.items())

    def _melee(self, unit: Purchase, strength: int) -> float:
        kind, hits = unit.type, 0.0
        for cover, share in self._covers.items():
            dice = strength * (MOUNTED_DICE if kind.mounted and not cover else 1) + unit.leader
            hits += share * dice * _chance(HITS_ON - kind.veteran - (cover < MEDIUM.hits_lost))
        return hits

    def _volleys_per_figure(self, kind: UnitType) -> float:
        """How long a figure lasts, under fire from each of the list's types."""
        volleys = (_firing(enemy, enemy.size, _USUAL_GAP) for enemy in self._enemies)
        taken = fmean(self._hits(v, kind.armour, exposed=not kind.takes_cover) for v in volleys)
        return 1 / (taken + _IN_MELEE * _over(6, 2.5, kind.armour) + 0.01)


def _firing(unit: Purchase, strength: int, gap: int) -> tuple[tuple[Weapon, int], ...]:
    """The weapons that reach so far, and how many there are of each."""

    def reaches(weapon: Weapon) -> bool:
        return weapon.least_range <= gap <= (weapon.range or gap)

    teams, own = [*filter(reaches, unit.teams_left(strength))], unit.type.weapon
    others = [(own, strength - crewmen(teams))] if reaches(own) else []
    return (*Counter(teams).items(), *others)


def _chance(need: int) -> float:
    return (7 - max(need, 2)) / 6


def _over(mean: float, variance: float, lost: int) -> float:
    """The mean number of hits left when some are cancelled, by the normal approximation."""
    if not (lost and variance):
        return mean
    z = (mean - lost) / (spread := sqrt(variance))
    return spread * (z * _NORMAL.cdf(z) + _NORMAL.pdf(z))


def _shares(values: Iterable[int]) -> dict[int, float]:
    counts = Counter(values)
    return {value: count / counts.total() for value, count in counts.items()}
