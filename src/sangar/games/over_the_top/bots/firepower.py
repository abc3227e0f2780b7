"""Tables of the mean kills that a unit makes, at each strength and against each defence.

A *defence* is the hits of cover, from 0 to 3, or after those an index into a list of armours.
"""

from dataclasses import replace
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from sangar.core import Modifier, odds
from sangar.games.over_the_top.bots.ground import (
    AFTER_A_MOVE,
    CLEAR,
    DISTANCES,
    LINES,
    PARTLY,
    SIGHTS,
    UNIT_RADIUS,
    Array,
)
from sangar.games.over_the_top.rules import morale
from sangar.games.over_the_top.rules.army import Purchase, crewmen
from sangar.games.over_the_top.rules.casualties import KILLS_ON
from sangar.games.over_the_top.rules.measuring import BASE
from sangar.games.over_the_top.rules.melee import HITS_ON, MOUNTED_DICE
from sangar.games.over_the_top.rules.scenario import HouseRules
from sangar.games.over_the_top.rules.shooting import dice_against
from sangar.games.over_the_top.rules.terrain import HEAVY, LIGHT, MEDIUM
from sangar.games.over_the_top.rules.type_list import UnitType, Weapon

COVERS = HEAVY.hits_lost + 1

_KILL = float(odds.chance_of(KILLS_ON))
_PARTLY_SEEN = 0.35
"""The share of a volley that can fire when only the edges of two units see each other."""
_SPOTTED = 0.8
"""The chance that some friend sees the target for an indirect weapon."""
_USUAL_MOVE = 0.8
"""The share of its move that terrain leaves a unit."""
_USUAL_GAPS = (100, 180, 350, 420, 550, 700)


class Firepower(NamedTuple):
    """Each table is indexed by strength first."""

    volley: Array
    """Then by defence and line."""
    after_a_move: Array
    """The same, if it moves to where it shoots best."""
    charging: Array
    """Then by defence."""
    charged: Array
    usual: Array
    """A volley's kills at mixed ranges, against light cover."""


@lru_cache(maxsize=128)
def firepower_of(
    bought: Purchase, used: tuple[str, ...], rules: HouseRules, armours: tuple[int, ...], step: int
) -> Firepower:
    """`step` is the ground's unit of distance."""
    kind = bought.type
    target = replace(kind, mounted=False, armour=0)
    defences = [(cover, target) for cover in range(COVERS)]
    defences += [(0, replace(target, armour=armour)) for armour in armours]
    gaps = [max((n + 0.5) * step - BASE - UNIT_RADIUS, 0) for n in range(DISTANCES)]
    # Most distances are alike, so each set of weapons in range is worked out once.
    arms = [arm for arm in dict.fromkeys((kind.weapon, *bought.teams)) if arm.id not in used]
    in_range = [tuple(arm for arm in arms if _reaches(arm, gap)) for gap in (*gaps, *_USUAL_GAPS)]
    indirect = [tuple(arm for arm in able if arm.indirect) for able in in_range[:DISTANCES]]
    sets = list(dict.fromkeys(in_range + indirect))
    strengths = range(bought.size + 1)
    kills = np.array(
        [
            [[_volley(_firing(bought, n, able), rules, *d) for able in sets] for d in defences]
            for n in strengths
        ],
        np.float32,
    )
    seen = kills[..., [sets.index(able) for able in in_range]]
    usual, seen = seen[:, LIGHT.hits_lost, DISTANCES:].mean(1), _blurred(seen[..., :DISTANCES])
    unseen = _SPOTTED * _blurred(kills[..., [sets.index(able) for able in indirect]])
    shares = np.zeros(SIGHTS, np.float32)
    shares[[PARTLY, CLEAR]] = _PARTLY_SEEN, 1
    volley = unseen[..., None] + shares * (seen - unseen)[..., None]
    shares[[AFTER_A_MOVE, PARTLY]] = _USUAL_MOVE, 1
    closer = _best_within(seen, round(_USUAL_MOVE * kind.move / step))
    after_a_move = unseen[..., None] + shares * (closer - unseen)[..., None]
    charging, charged = (
        np.array(
            [[_melee(bought, n, rules, *d, charges) for d in defences] for n in strengths],
            np.float32,
        )
        for charges in (True, False)
    )
    shape = len(strengths), len(defences), LINES
    return Firepower(volley.reshape(shape), after_a_move.reshape(shape), charging, charged, usual)


def morale_chance(bought: Purchase, *, in_cover: bool = False) -> float:
    """The chance of passing a morale test."""
    bonus = Modifier("", bought.leader + bought.type.veteran + in_cover)
    return _chance(morale.need((bonus,)))


def _reaches(weapon: Weapon, gap: float) -> bool:
    return weapon.least_range <= gap <= (weapon.range or gap)


def _firing(bought: Purchase, strength: int, able: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """One weapon for each team or figure that fires."""
    teams, own = [arm for arm in bought.teams_left(strength) if arm in able], bought.type.weapon
    return (*teams, *[own] * (strength - crewmen(teams)) * (own in able))


@lru_cache(maxsize=8192)
def _volley(weapons: tuple[Weapon, ...], rules: HouseRules, cover: int, target: UnitType) -> float:
    if not weapons:
        return 0
    pool, hits_lost, _ = dice_against(weapons, cover, rules, target)
    sure = sum(dice * _chance(arm.hits_on) for arm, dice in pool if arm.ignores_cover)
    others = tuple((dice, arm.hits_on) for arm, dice in pool if not arm.ignores_cover)
    return _KILL * (sure + _hits_left(others, hits_lost))


def _melee(
    bought: Purchase, strength: int, rules: HouseRules, cover: int, enemy: UnitType, charges: bool
) -> float:
    rides_down = charges and bought.type.mounted and not cover and not enemy.armour
    dice = strength * (MOUNTED_DICE if rides_down else 1) + (bought.leader and strength > 0)
    need = HITS_ON - bought.type.veteran - (charges and cover < MEDIUM.hits_lost)
    return _hits_left(((dice, need),), enemy.armour) * (1 if rules.melee_hits_kill else _KILL)


@lru_cache(maxsize=4096)
def _hits_left(pool: tuple[tuple[int, int], ...], hits_lost: int) -> float:
    """The mean, from so many dice at each least roll."""
    chances = np.ones(1)
    for dice, need in pool:
        p = _chance(need)
        hits = [comb(dice, n) * p**n * (1 - p) ** (dice - n) for n in range(dice + 1)]
        chances = np.convolve(chances, hits)
    return sum(max(n - hits_lost, 0) * p for n, p in enumerate(chances.tolist())) + 0.0


def _chance(need: int) -> float:
    return (7 - need) / 6


def _blurred(by_distance: Array) -> Array:
    """At the limit of a range, the nearer figures can fire and the further ones cannot."""
    padded = np.pad(by_distance, ((0, 0), (0, 0), (1, 1)), "edge")
    return np.asarray((padded[..., :-2] + 2 * by_distance + padded[..., 2:]) / 4)


def _best_within(by_distance: Array, steps: int) -> Array:
    best = by_distance.copy()
    for n in range(1, min(steps, DISTANCES - 1) + 1):
        np.maximum(best[..., n:], by_distance[..., :-n], out=best[..., n:])
    return best
