"""What a unit adds to its army in a fight, and so what a blow at it is worth.

Values here are in figures. A man is worth one for the bullet he stops, and more for his fire.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sangar.core import Modifier, odds
from sangar.games.over_the_top.bots.ground import RANGES
from sangar.games.over_the_top.rules import morale
from sangar.games.over_the_top.rules.army import CREW, RIFLE, Purchase, Unit, Weapon
from sangar.games.over_the_top.rules.casualties import KILLS_ON
from sangar.games.over_the_top.rules.melee import HITS_ON
from sangar.games.over_the_top.rules.scenario import HouseRules
from sangar.games.over_the_top.rules.shooting import Pool, dice_against, kill_odds
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import MEDIUM

_USUAL_COVER = 1
_TURNS_OF_FIRE = 3.5
_TURNS_BROKEN = 2.0
"""What each sequence that a broken unit sits out costs, in its own volleys."""
_ROUT = 0.25
"""The share of a unit's worth that is at stake when it breaks: it leaves cover, and may flee."""
_SHAKEN = 0.1


@dataclass(frozen=True, eq=False, slots=True)
class Might:
    """A unit apart from its place. Equal ones are shared, so that they are quick keys."""

    bought: Purchase
    strength: int
    broken: bool
    rules: HouseRules
    losses: tuple[float, ...]
    """What it costs to lose each number of figures, with the morale test that may follow."""


def might_of(state: State, unit: Unit) -> Might:
    bought, tested = unit.bought, unit.id in state.bloodied
    return might(bought, len(unit.figures), state.scenario.rules, unit.broken, tested)


@lru_cache(maxsize=4096)
def might(
    bought: Purchase, strength: int, rules: HouseRules, broken: bool = False, tested: bool = False
) -> Might:
    """`tested`: it has lost a figure in this sequence, so any test is already due."""
    now = unit_worth(bought, strength, broken=broken, tested=tested)
    losses = [
        now - unit_worth(bought, strength - lost, broken=broken, tested=tested or lost > 0)
        for lost in range(strength + 1)
    ]
    return Might(bought, strength, broken, rules, tuple(max(loss, 0) for loss in losses))


@lru_cache(maxsize=4096)
def unit_worth(bought: Purchase, strength: int, *, broken: bool, tested: bool = False) -> float:
    if not strength:
        return 0
    teams = bought.teams_left(strength)
    pool = ((RIFLE, strength - CREW * len(teams)), *((weapon, weapon.dice) for weapon in teams))
    fire = mean_kills(pool, _USUAL_COVER)
    whole = strength + _TURNS_OF_FIRE * fire
    if 2 * strength > bought.type.size:
        return whole
    steady = steadiness(bought)
    routed = min(_TURNS_BROKEN * fire / steady + _ROUT * whole, 0.7 * whole)
    return whole - routed * (1 if broken else (1 - steady) * (tested + _SHAKEN * (not tested)))


@lru_cache(maxsize=4096)
def mean_kills(pool: Pool, lost_hits: int) -> float:
    return float(odds.mean(kill_odds(pool, lost_hits, sum(dice for _, dice in pool))))


@lru_cache(maxsize=1024)
def steadiness(bought: Purchase, *, in_cover: bool = False) -> float:
    """The chance of passing a morale test."""
    bonus = Modifier("", bought.leader + bought.type.veteran + in_cover)
    return float(odds.chance_of(morale.need((bonus,))))


@lru_cache(maxsize=6144)
def volley_worth(pool: Pool, lost_hits: int, target: Might) -> float:
    return _expected(kill_odds(pool, lost_hits, target.strength), target)


def _expected(kills: odds.Counts, target: Might) -> float:
    return sum(float(chance) * target.losses[lost] for lost, chance in kills.items())


@lru_cache(maxsize=16_384)
def fire_worth(
    firer: Might, bands: tuple[int, int], lobs: bool, cover: int, target: Might
) -> float:
    """A volley, when the firer's two halves see the target in these bands."""
    return volley_worth(*pool_of(firer, bands, lobs, cover), target)


@lru_cache(maxsize=4096)
def pool_of(firer: Might, bands: tuple[int, int], lobs: bool, cover: int) -> tuple[Pool, int]:
    """The dice and the hits lost. `lobs`: the target is far enough away for artillery."""

    def reaches(weapon: Weapon) -> bool:
        return lobs if weapon.range is None else RANGES.index(weapon.range) >= min(bands)

    teams = [weapon for weapon in firer.bought.teams_left(firer.strength) if reaches(weapon)]
    rifles = (firer.strength - CREW * len(teams)) * bands.count(0) // 2
    return dice_against((*teams, *[RIFLE] * rifles), cover, firer.rules)[:2]


class Clash(NamedTuple):
    """A melee, for the charger."""

    dealt: float
    taken: float
    wins: float
    loses: float


@lru_cache(maxsize=2048)
def clash(charger: Might, defender: Might, cover: int) -> Clash:
    dealt = melee_kills(charger, 1 - (cover >= MEDIUM.hits_lost), defender.strength)
    taken = melee_kills(defender, 0, charger.strength)
    return Clash(
        sum(chance * loss for chance, loss in zip(dealt, defender.losses, strict=False)),
        sum(chance * loss for chance, loss in zip(taken, charger.losses, strict=False)),
        sum(chance * sum(taken[:kills]) for kills, chance in enumerate(dealt)),
        sum(chance * sum(dealt[:kills]) for kills, chance in enumerate(taken)),
    )


def melee_kills(unit: Might, bonus: int, most: int) -> tuple[float, ...]:
    """The chance of each number of kills."""
    need = min(max(HITS_ON - bonus - unit.bought.type.veteran + unit.broken, 2), 6)
    return _blows(unit.strength + unit.bought.leader, need, unit.rules.melee_hits_kill, most)


@lru_cache(maxsize=2048)
def _blows(dice: int, need: int, hits_kill: bool, most: int) -> tuple[float, ...]:
    chance = odds.chance_of(need) * (1 if hits_kill else odds.chance_of(KILLS_ON))
    return tuple(map(float, odds.capped(odds.successes(dice, chance), most).values()))
