"""The value of units, volleys and melees.

`expected_loss`, which `recruit` uses, is in army points. The other values are in figures: a
figure counts 1, plus the kills that it is expected to make.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import dist
from typing import NamedTuple

from sangar.core import Modifier, odds
from sangar.games.over_the_top.bots.stakes import bounty
from sangar.games.over_the_top.bots.terrain import reaches
from sangar.games.over_the_top.rules import morale
from sangar.games.over_the_top.rules.army import Purchase, Unit, crewmen
from sangar.games.over_the_top.rules.edges import far_edge
from sangar.games.over_the_top.rules.measuring import BASE, Point, centre, nearest
from sangar.games.over_the_top.rules.melee import HITS_ON, MOUNTED_DICE, kills_of, rides_down
from sangar.games.over_the_top.rules.scenario import HouseRules, Objective
from sangar.games.over_the_top.rules.shooting import Pool, dice_against, kill_odds
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import MEDIUM
from sangar.games.over_the_top.rules.type_list import UnitType

_FORCES_TEST = 0.08
_DESTROYS = 0.12
"""Shares of a unit's cost, on top of its figures, for forcing a test and for wiping it out."""
_BROKEN = 0.6
_ON_AN_OBJECTIVE = 1.6
FIRM_HOLD_FIGURES = 4
"""Figures in an objective, so that a few losses do not give it up."""
_USUAL_COVER = 1
_TURNS_OF_FIRE = 3.5
_TURNS_BROKEN = 2.0
"""What each sequence that a broken unit sits out costs, in its own volleys."""
_BREAKING_COST = 0.25
"""The share of a unit's worth that is at stake when it breaks: it leaves cover, and may flee."""
_LATER_TEST = 0.1
_PER_HIT_OF_ARMOUR = 0.7
"""What each adds to the worth of a figure."""


def middle_figure(figures: Sequence[Point]) -> Point:
    """The figure nearest the unit's centre."""
    return nearest(centre(figures), figures)


def enemy_edge(state: State, side: str) -> Point:
    """The middle of the enemy's table edge: where a side faces while it sees no enemy."""
    width, depth = state.scenario.table
    return far_edge(state.scenario.table, state.edges[side], (width // 2, depth // 2))


def is_battery(unit: Unit) -> bool:
    """Whether most of the unit's figures are weapon crews."""
    return 2 * crewmen(unit.teams) > unit.bought.type.size


def figure_cost(unit: Unit) -> float:
    return unit.bought.points / unit.bought.size


def turns_left(state: State) -> int:
    """The turns left, including the current one."""
    return state.scenario.turns - state.turn + 1


def figures_in(objective: Objective, figures: Sequence[Point]) -> int:
    outline = objective.outline
    return sum(map(outline.contains, outline.box.select(figures)))


def points_under(state: State, unit: Unit) -> int:
    """The objective points that the unit holds or denies."""
    if unit.broken:
        return 0
    held = sum(goal.points for goal in state.scenario.objectives if figures_in(goal, unit.figures))
    return held + (unit.side != state.side and bounty(state, unit.bought.type.id))


def expected_loss(state: State, unit: Unit, kills: odds.Counts) -> float:
    size, share = unit.bought.type.size, 0.0
    for lost, chance in kills.items():
        if lost:
            left = unit.strength - lost
            share += float(chance) * (
                lost / unit.bought.size + _FORCES_TEST * (2 * left <= size) + _DESTROYS * (not left)
            )
    return share * _weight(state, unit) * unit.bought.points


def _weight(state: State, unit: Unit) -> float:
    if unit.broken:
        return _BROKEN
    return _ON_AN_OBJECTIVE if points_under(state, unit) else 1


@dataclass(frozen=True, eq=False, slots=True)
class Profile:
    """A unit without its position. Equal profiles are one object, so they hash quickly."""

    bought: Purchase
    strength: int
    broken: bool
    rules: HouseRules
    losses: tuple[float, ...]
    """What it costs to lose each number of figures, with the morale test that may follow."""
    used: tuple[str, ...]


def profile_of(state: State, unit: Unit) -> Profile:
    bought, tested = unit.bought, unit.id in state.bloodied
    return profile(bought, len(unit.figures), state.scenario.rules, unit.broken, tested, unit.used)


@lru_cache(maxsize=4096)
def profile(
    bought: Purchase,
    strength: int,
    rules: HouseRules,
    broken: bool = False,
    tested: bool = False,
    used: tuple[str, ...] = (),
) -> Profile:
    """`tested` means that the unit has lost a figure in this sequence, so a test is already due."""
    now = unit_value(bought, strength, broken=broken, tested=tested)
    losses = [
        now - unit_value(bought, strength - lost, broken=broken, tested=tested or lost > 0)
        for lost in range(strength + 1)
    ]
    return Profile(bought, strength, broken, rules, tuple(max(loss, 0) for loss in losses), used)


@lru_cache(maxsize=4096)
def unit_value(bought: Purchase, strength: int, *, broken: bool, tested: bool = False) -> float:
    if not strength:
        return 0
    teams = bought.teams_left(strength)
    own = bought.type.weapon
    pool = (
        (own, own.dice * (strength - crewmen(teams))),
        *((weapon, weapon.dice) for weapon in teams if not weapon.one_use),
    )
    fire = mean_kills(pool, _USUAL_COVER)
    whole = strength * (1 + _PER_HIT_OF_ARMOUR * bought.type.armour) + _TURNS_OF_FIRE * fire
    if 2 * strength > bought.type.size:
        return whole
    passes = morale_chance(bought)
    routed = min(_TURNS_BROKEN * fire / passes + _BREAKING_COST * whole, 0.7 * whole)
    return whole - routed * (1 if broken else (1 - passes) * (tested + _LATER_TEST * (not tested)))


@lru_cache(maxsize=4096)
def mean_kills(pool: Pool, lost_hits: int) -> float:
    return float(odds.mean(kill_odds(pool, lost_hits, sum(dice for _, dice in pool))))


@lru_cache(maxsize=1024)
def morale_chance(bought: Purchase, *, in_cover: bool = False) -> float:
    """The chance of passing a morale test."""
    bonus = Modifier("", bought.leader + bought.type.veteran + in_cover)
    return float(odds.chance_of(morale.need((bonus,))))


@lru_cache(maxsize=6144)
def volley_value(pool: Pool, lost_hits: int, target: Profile) -> float:
    return _expected(kill_odds(pool, lost_hits, target.strength), target)


def _expected(kills: odds.Counts, target: Profile) -> float:
    return sum(float(chance) * target.losses[lost] for lost, chance in kills.items())


@lru_cache(maxsize=16_384)
def fire_value(
    firer: Profile, bands: tuple[int, int], gap: int, cover: int, target: Profile
) -> float:
    """The value of a volley when the firer's two halves see the target in these range bands."""
    return volley_value(*pool_of(firer, bands, gap, cover, target.bought.type), target)


@lru_cache(maxsize=4096)
def pool_of(
    firer: Profile, bands: tuple[int, int], gap: int, cover: int, target: UnitType
) -> tuple[Pool, int]:
    """The dice of a volley, and the hits lost to cover."""
    bought, own = firer.bought, firer.bought.type.weapon
    ready = [arm for arm in bought.teams_left(firer.strength) if arm.id not in firer.used]
    teams = [arm for arm in ready if reaches(arm, min(bands), gap)]
    halves = sum(reaches(own, band, gap) for band in bands if own.id not in firer.used)
    rifles = (firer.strength - crewmen(teams)) * halves // 2
    return dice_against((*teams, *[own] * rifles), cover, firer.rules, target)[:2]


class MeleeEstimate(NamedTuple):
    """The charger's expected value dealt and taken, and its chances of winning and losing."""

    dealt: float
    taken: float
    wins: float
    loses: float


@lru_cache(maxsize=2048)
def melee_estimate(charger: Profile, defender: Profile, cover: int) -> MeleeEstimate:
    dealt = melee_kills(charger, defender.bought.type, cover, defender.strength)
    taken = melee_kills(defender, charger.bought.type, None, charger.strength)
    return MeleeEstimate(
        sum(chance * loss for chance, loss in zip(dealt, defender.losses, strict=False)),
        sum(chance * loss for chance, loss in zip(taken, charger.losses, strict=False)),
        sum(chance * sum(taken[:kills]) for kills, chance in enumerate(dealt)),
        sum(chance * sum(dealt[:kills]) for kills, chance in enumerate(taken)),
    )


def melee_kills(unit: Profile, enemy: UnitType, cover: int | None, most: int) -> tuple[float, ...]:
    """The chance of each number of kills. `cover` is the enemy's, and None if the enemy charges."""
    kind, bonus, dice = unit.bought.type, 0, unit.strength
    if cover is not None:
        cover *= enemy.takes_cover
        bonus = int(cover < MEDIUM.hits_lost)
        dice *= MOUNTED_DICE if rides_down(kind, enemy, in_cover=bool(cover)) else 1
    need = min(max(HITS_ON - bonus - kind.veteran + unit.broken, 2), 6)
    hits_kill = unit.rules.melee_hits_kill
    return _melee_chances(dice + unit.bought.leader, need, enemy.armour, hits_kill, most)


@lru_cache(maxsize=2048)
def _melee_chances(
    dice: int, need: int, stopped: int, hits_kill: bool, most: int
) -> tuple[float, ...]:
    return tuple(map(float, odds.capped(kills_of(dice, need, stopped, hits_kill), most).values()))


class Footprint(NamedTuple):
    """A unit's position, reduced to its middle figure, its two end figures and its cover."""

    at: Point
    left: Point
    right: Point
    cover: int


@lru_cache(maxsize=2048)
def middle_and_ends(figures: tuple[Point, ...]) -> tuple[Point, Point, Point]:
    """The middle figure, and the two at the ends."""
    middle = middle_figure(figures)
    left = max(figures, key=lambda figure: dist(figure, middle))
    return middle, left, max(figures, key=lambda figure: dist(figure, left))


def closest(ours: Footprint, theirs: Sequence[Point]) -> tuple[float, Point, Point]:
    """The approximate gap between two units, and the two figures nearest each other."""
    far, a, b = min((dist(a, b), a, b) for a in ours[:3] for b in theirs)
    return far - BASE, a, b
