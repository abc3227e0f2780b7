"""Chooses volleys and charges, given a level's way of valuing them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sangar.games.over_the_top.bots.belief import spoils_an_ambush
from sangar.games.over_the_top.legal_orders import charges, volleys
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.shooting import Shot, Volley, volley_of
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.type_list import Weapon


class Fire(NamedTuple):
    value: float
    """The value of this volley plus the best one left to the unit after it."""
    target: Unit
    weapons: Sequence[Weapon]
    """Empty when every weapon that can fire does."""


def best_fire(state: State, unit: Unit, value_of: Callable[[Volley], float]) -> Fire | None:
    """The unit's next volley. None if it can harm nobody, or does better to stay concealed."""
    return max(_ways_to_fire(state, unit, value_of), key=lambda fire: fire.value, default=None)


def _ways_to_fire(state: State, unit: Unit, value_of: Callable[[Volley], float]) -> Iterator[Fire]:
    possible = (v for v in volleys(state, unit) if not spoils_an_ambush(state, unit, v))
    full = {volley.target.id: volley for volley in possible}
    able = {target: volley.shots for target, volley in full.items()}

    @cache
    def value(target: str, shots: tuple[Shot, ...]) -> float:
        volley = full[target]
        if shots is not volley.shots:
            volley = volley_of(state, unit, volley.target, shots, volley.cover)
        return value_of(volley)

    def value_of_the_rest(target: str, shots: tuple[Shot, ...]) -> float:
        spent = {n for shot in shots for n in shot.figures}
        return max(
            (
                value(other, tuple(shot for shot in able[other] if spent.isdisjoint(shot.figures)))
                for other in able
                if other != target
            ),
            default=0,
        )

    for target, everything in able.items():
        choices: dict[tuple[Shot, ...], list[Weapon]] = {everything: []}
        for weapon in unit.teams:
            choices.setdefault(tuple(s for s in everything if s.weapon == weapon), [weapon])
        for shots, named in choices.items():
            if first := value(target, shots):
                yield Fire(first + value_of_the_rest(target, shots), state.units[target], named)


def best_charge(state: State, value_of: Callable[[Charge], float]) -> Charge | None:
    """The side's best charge, if any is worth making."""
    possible = [charge for unit in state.army(state.side) for charge in charges(state, unit)]
    value = [*map(value_of, possible)]
    return possible[value.index(max(value))] if possible and max(value) > 0 else None
