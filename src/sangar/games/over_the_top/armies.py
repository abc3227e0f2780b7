"""Ready-made armies, and filling a list up to its limit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle, islice
from math import gcd
from random import Random

from sangar.games.over_the_top.files.ready_made import ready_made_for
from sangar.games.over_the_top.files.schema import MOST_POINTS, MOST_UNITS
from sangar.games.over_the_top.rules.army import Purchase, cost
from sangar.games.over_the_top.rules.type_list import TypeList


def ready_made(types: TypeList, points: int, style: str | None = None) -> list[Purchase]:
    """The list's first style is the default."""
    styles = ready_made_for(types).styles
    army: list[Purchase] = []
    for purchase in islice(cycle(styles[style or next(iter(styles))].units), MOST_UNITS):
        if cost(army) + purchase.points > points:
            break
        army.append(purchase)
    # Giving back the last units may let the points come out even.
    starts = (army, army[:-1], army[:-2])
    return max((filled(types, start, points, Random(0)) for start in starts), key=cost)


def bought_at_random(types: TypeList, points: int, random: Random) -> list[Purchase]:
    """An army for the computer: some line troops, a few specialists, and whatever else fits."""
    choices = ready_made_for(types)
    wanted = choices.common[:1] * (points // 240)
    wanted += [random.choice(choices.specialists) for _ in range(points // 250)]
    army: list[Purchase] = []
    for purchase in wanted:
        if cost(army) + purchase.points <= points:
            army.append(purchase)
    return sorted(filled(types, army, points, random), key=lambda unit: -unit.points)


def filled(
    types: TypeList, army: Sequence[Purchase], points: int, random: Random
) -> list[Purchase]:
    """The army with units added, and then leaders and better weapons, as far as the points go."""
    army, choices = list(army), ready_made_for(types)
    while (left := points - cost(army)) >= types.cheapest.points and len(army) < MOST_UNITS:
        army.append(
            random.choice(
                _spendable(types, choices.common, left)
                or _spendable(types, choices.cheap, left)
                or [_dearest(types, left)]
            )
        )
    for n in reversed(range(len(army))):
        for better in _upgrades(types, army[n]):
            if cost(army) - army[n].points + better.points <= points and not better.faults():
                army[n] = better
                break
    return army


def _spendable(types: TypeList, choices: Sequence[Purchase], points: int) -> list[Purchase]:
    """The choices that leave a sum which can still be spent."""
    step, sums = _sums(types)
    return [unit for unit in choices if (points - unit.points) // step * step in sums]


@lru_cache(maxsize=32)
def _sums(types: TypeList) -> tuple[int, set[int]]:
    """The step that prices go in, and every sum that units with no teams add up to."""
    prices, sums = {unit.points for unit in _without_teams(types)}, {0}
    step = gcd(*prices)
    for total in range(step, MOST_POINTS + 1, step):
        if any(total - price in sums for price in prices):
            sums.add(total)
    return step, sums


def _without_teams(types: TypeList) -> Iterator[Purchase]:
    for kind in types.units.values():
        yield Purchase(kind)
        if kind.may_have_leader:
            yield Purchase(kind, leader=True)


def _dearest(types: TypeList, points: int) -> Purchase:
    affordable = (unit for unit in _without_teams(types) if unit.points <= points)
    return max(affordable, key=lambda unit: unit.points)


def _upgrades(types: TypeList, unit: Purchase) -> Iterator[Purchase]:
    """A leader, or a dearer weapon in place of a second one of the cheapest kind."""
    if unit.type.may_have_leader and not unit.leader:
        yield replace(unit, leader=True)
    weapons = sorted(types.weapons_for(unit.type), key=lambda weapon: weapon.points)
    if weapons and unit.teams.count(weapons[0]) > 1:
        kept = list(unit.teams)
        kept.remove(weapons[0])
        yield from (replace(unit, teams=(*kept, weapon)) for weapon in reversed(weapons[1:]))
