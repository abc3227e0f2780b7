"""Fitting an army that was bought on points alone to a side's limits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sangar.games.over_the_top.files.schema import MOST_UNITS
from sangar.games.over_the_top.rules.army import Budget, Limit, Purchase
from sangar.games.over_the_top.rules.type_list import TypeList, UnitType, Weapon


def fitted(
    wanted: Sequence[Purchase], budget: Budget, types: TypeList, kept: Sequence[Purchase] = ()
) -> list[Purchase]:
    """`kept`, then what the limits require, then as much that is like `wanted` as they allow."""
    if not budget.limits or not budget.faults([*kept, *wanted]):
        return [*kept, *wanted]
    army = list(kept)
    for limit in sorted(budget.limits, key=lambda limit: isinstance(limit.of, Weapon)):
        while limit.shortfall(army) and (
            more := _with_one_more(army, len(kept), limit, budget, types)
        ):
            army = more
    bare = [n for n in range(len(kept), len(army)) if not army[n].teams]
    spare = []
    for unit in wanted:
        place = next((n for n in bare if army[n].type == unit.type), None)
        if place is None:
            spare.append(unit)
        elif allowed := _allowed([*army[:place], *army[place + 1 :]], unit, budget):
            army[place] = allowed
            bare.remove(place)
    plain = [Purchase(kind) for kind in types.units.values()]
    _add(army, spare, budget)
    for units in (wanted, plain):
        while _add(army, units, budget):
            pass
    return army


def _add(army: list[Purchase], units: Sequence[Purchase], budget: Budget) -> bool:
    """Adds each of the units that fits. False if none does."""
    before = len(army)
    for unit in units:
        if len(army) < MOST_UNITS and (allowed := _allowed(army, unit, budget)):
            army.append(allowed)
    return len(army) > before


def _allowed(army: Sequence[Purchase], unit: Purchase, budget: Budget) -> Purchase | None:
    """The unit without the teams that a limit forbids, if the army then has room for it."""
    teams: tuple[Weapon, ...] = ()
    for weapon in unit.teams:
        trial = [*army, replace(unit, teams=(*teams, weapon))]
        if not any(limit.of == weapon and limit.is_exceeded(trial) for limit in budget.limits):
            teams += (weapon,)
    unit = replace(unit, teams=teams)
    return unit if budget.allows([*army, unit]) else None


def _with_one_more(
    army: list[Purchase], fixed: int, limit: Limit, budget: Budget, types: TypeList
) -> list[Purchase] | None:
    """The army with another of what the limit counts. Its first `fixed` units are not changed."""

    def choices(needed: UnitType | Weapon) -> Iterator[list[Purchase]]:
        if isinstance(needed, UnitType):
            yield [*army, Purchase(needed)]
            return
        carriers = [Purchase(kind) for kind in sorted(types.units.values(), key=lambda k: k.points)]
        for n, unit in [*[*enumerate(army)][fixed:], *((len(army), unit) for unit in carriers)]:
            if not (armed := replace(unit, teams=(*unit.teams, needed))).faults():
                yield [*army[:n], armed, *army[n + 1 :]]

    return next(filter(budget.allows, choices(limit.of)), None)
