"""The army that `veteran` buys: the most worth on this ground for the points."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from sangar.games.over_the_top.bots.unit_worth import Appraiser
from sangar.games.over_the_top.files.schema import MOST_UNITS
from sangar.games.over_the_top.fitting import fitted
from sangar.games.over_the_top.rules.army import Budget, Purchase, cost
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.type_list import TypeList

_MOST_CHOICES = 150
"""Of a longer list, it looks at each type's plain unit and a sample of the rest."""
_WHIM = 0.025
"""The spread of its liking for each type and weapon, so that its armies differ."""
_ALL_OF_ONE_TYPE = 0.08
"""What an army of a single type loses, since the enemy may have the answer to it."""
_TRIES = 8


def bought_for_the_ground(scenario: Scenario, side: str, random: Random) -> list[Purchase]:
    types, budget, appraiser = scenario.types, scenario.budget(side), Appraiser(scenario)
    liking = {kind: random.gauss(1, _WHIM) for kind in types.limitable.values()}
    worths = {}
    for unit in _choices(types, budget, random):
        whim = liking[unit.type] * (liking[unit.teams[0]] if unit.teams else 1)
        worths[unit] = appraiser.worth(unit) * whim
    tries = (_improved(_drafted(worths, budget, random), worths, budget) for _ in range(_TRIES))
    army = fitted(max(tries, key=lambda army: _total(army, worths)), budget, types)
    return sorted(army, key=lambda unit: -unit.points)


def _choices(types: TypeList, budget: Budget, random: Random) -> list[Purchase]:
    """Each type with and without a leader, and with any number of teams of one weapon."""
    plain = [Purchase(kind) for kind in types.units.values()]
    equipped = [
        Purchase(kind, leader, teams)
        for kind in types.units.values()
        for leader in (False, True)
        for teams in [
            (),
            *((arm,) * (n + 1) for arm in types.weapons_for(kind) for n in range(kind.most_teams)),
        ]
        if leader or teams
    ]
    plain, equipped = (
        [unit for unit in units if not unit.faults() and budget.allows([unit])]
        for units in (plain, equipped)
    )
    return plain + random.sample(equipped, min(len(equipped), _MOST_CHOICES - len(plain)))


def _total(army: Sequence[Purchase], worths: Mapping[Purchase, float]) -> float:
    by_type: dict[str, float] = {}
    for unit, count in Counter(army).items():
        by_type[unit.type.id] = by_type.get(unit.type.id, 0) + count * worths[unit]
    whole = sum(by_type.values())
    return whole and whole - _ALL_OF_ONE_TYPE * sum(part**2 for part in by_type.values()) / whole


def _drafted(worths: Mapping[Purchase, float], budget: Budget, random: Random) -> list[Purchase]:
    """Good bargains, one after another, until nothing more is allowed."""
    army: list[Purchase] = []
    left = list(worths)
    while left and len(army) < MOST_UNITS:
        unit = max(left, key=lambda unit: worths[unit] / unit.points * random.gauss(1, 2 * _WHIM))
        if budget.allows([*army, unit]):
            army.append(unit)
        else:
            spare = budget.points - cost(army)
            left = [other for other in left if other is not unit and other.points <= spare]
    return army


def _improved(
    army: list[Purchase], worths: Mapping[Purchase, float], budget: Budget
) -> list[Purchase]:
    """The army after each of its kinds of unit has had the chance of a better replacement."""

    def swaps(old: Purchase) -> Iterator[list[Purchase]]:
        rest, spare = list(army), budget.points - cost(army) + old.points
        rest.remove(old)
        better = (new for new in worths if new.points <= spare and worths[new] > worths[old])
        by_gain = sorted(better, key=lambda new: -worths[new])
        return filter(budget.allows, ([*rest, new] for new in by_gain))

    for old in dict.fromkeys(army):
        army = next(swaps(old), army)
    return army
