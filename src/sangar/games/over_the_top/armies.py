"""Ready-made armies, and filling a list up to its limit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from random import Random

from sangar.games.over_the_top.files.type_lists import built_in
from sangar.games.over_the_top.rules.army import Purchase, cost
from sangar.games.over_the_top.rules.type_list import Weapon

ARTILLERY = built_in().weapons["artillery"]
MACHINE_GUN = built_in().weapons["machine-gun"]
SNIPER = built_in().weapons["sniper"]
UNIT_TYPES = built_in().units


def _unit(kind: str, *teams: Weapon, leader: bool = True) -> Purchase:
    return Purchase(UNIT_TYPES[kind], leader and UNIT_TYPES[kind].may_have_leader, teams)


_LINE = _unit("infantry", MACHINE_GUN)
_LIGHT = _unit("light")
_SCOUTS = _unit("light", leader=False)
_STORMERS = _unit("veterans", MACHINE_GUN, MACHINE_GUN)
_GUNS = _unit("support", MACHINE_GUN, MACHINE_GUN, ARTILLERY)

_COMMON_UNITS = (*[_LINE] * 5, _LIGHT, _STORMERS, _STORMERS, _GUNS)
_CHEAP_UNITS = (_unit("infantry", MACHINE_GUN, leader=False), _unit("infantry", SNIPER), _SCOUTS)
_SPECIALISTS = (
    _unit("veterans", MACHINE_GUN, SNIPER),
    _unit("support", MACHINE_GUN, MACHINE_GUN, MACHINE_GUN),
    _unit("support", ARTILLERY, ARTILLERY, MACHINE_GUN),
    _unit("infantry", ARTILLERY),
    _LIGHT,
)

READY_MADE: Mapping[str, Sequence[Purchase]] = {
    "company": (_LINE, _LINE, _unit("veterans", MACHINE_GUN, SNIPER), _GUNS, _LINE, _LIGHT),
    "waves": (_LINE, _LINE, _LIGHT, _LINE, _LINE, _LINE, _LIGHT, _LINE),
    "storm": (_STORMERS, _LIGHT, _STORMERS, _STORMERS, _LINE, _SCOUTS, _SCOUTS),
    "battery": (_LINE, _unit("support", ARTILLERY, ARTILLERY, MACHINE_GUN), _LINE, _GUNS, _LINE),
}
"""Lists of 500 points. At any other limit, units are bought in this order."""

CHEAPEST = _SCOUTS.points


def ready_made(points: int, style: str = "company") -> list[Purchase]:
    army: list[Purchase] = []
    for purchase in cycle(READY_MADE[style]):
        if cost(army) + purchase.points > points:
            break
        army.append(purchase)
    # Giving back the last units may let the points come out even.
    return max(
        (filled(start, points, Random(0)) for start in (army, army[:-1], army[:-2])), key=cost
    )


def bought_at_random(points: int, random: Random) -> list[Purchase]:
    """An army for the computer: some line infantry, a few specialists, and whatever else fits."""
    army = [_LINE] * (points // 240)
    for _ in range(points // 250):
        army.append(random.choice(_SPECIALISTS))
    return sorted(filled(army, points, random), key=lambda unit: -unit.points)


def filled(army: Sequence[Purchase], points: int, random: Random) -> list[Purchase]:
    """The army with units added, and then leaders and better weapons, as far as the points go."""
    army = list(army)
    while (left := points - cost(army)) >= CHEAPEST:
        army.append(
            random.choice(
                _spendable(_COMMON_UNITS, left) or _spendable(_CHEAP_UNITS, left) or [_LIGHT]
            )
        )
    for n in reversed(range(len(army))):
        for better in _upgrades(army[n]):
            if cost(army) - army[n].points + better.points <= points:
                army[n] = better
                break
    return army


def _spendable(choices: Sequence[Purchase], points: int) -> list[Purchase]:
    """The choices that leave a sum which can still be spent. Prices go in tens, and none is 50."""
    left = {unit: (points - unit.points) // 10 * 10 for unit in choices}
    return [unit for unit in choices if left[unit] in (0, 30, 40) or left[unit] >= 60]


def _upgrades(unit: Purchase) -> Iterator[Purchase]:
    if unit.type.may_have_leader and not unit.leader:
        yield replace(unit, leader=True)
    if unit.teams.count(MACHINE_GUN) > 1:
        kept = list(unit.teams)
        kept.remove(MACHINE_GUN)
        yield replace(unit, teams=(*kept, ARTILLERY))
        yield replace(unit, teams=(*kept, SNIPER))
