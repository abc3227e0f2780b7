"""Choosing targets, by the exact odds."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sangar.games.over_the_top.legal_orders import volleys
from sangar.games.over_the_top.rules.army import Unit, Weapon
from sangar.games.over_the_top.rules.shooting import Shot, Volley, volley_of
from sangar.games.over_the_top.rules.state import State


class Fire(NamedTuple):
    worth: float
    """Of this volley, and of the best one left to the unit after it."""
    target: Unit
    weapons: Sequence[Weapon]
    """Empty for all that can fire."""


def best_fire(state: State, unit: Unit, worth_of: Callable[[Volley], float]) -> Fire | None:
    """The unit's next volley. None if it can harm nobody."""
    return max(_ways_to_fire(state, unit, worth_of), key=lambda fire: fire.worth, default=None)


def _ways_to_fire(state: State, unit: Unit, worth_of: Callable[[Volley], float]) -> Iterator[Fire]:
    full = {volley.target.id: volley for volley in volleys(state, unit)}
    able = {target: volley.shots for target, volley in full.items()}

    @cache
    def worth(target: str, shots: tuple[Shot, ...]) -> float:
        volley = full[target]
        if shots is not volley.shots:
            volley = volley_of(state, unit, volley.target, shots, volley.cover)
        return worth_of(volley)

    def worth_of_the_rest(target: str, shots: tuple[Shot, ...]) -> float:
        spent = {n for shot in shots for n in shot.figures}
        return max(
            (
                worth(other, tuple(shot for shot in able[other] if spent.isdisjoint(shot.figures)))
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
            if first := worth(target, shots):
                yield Fire(first + worth_of_the_rest(target, shots), state.units[target], named)
