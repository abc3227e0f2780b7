"""Choosing targets, by the exact odds."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sangar.over_the_top.options import volleys
from sangar.over_the_top.rules.army import Unit, Weapon
from sangar.over_the_top.rules.firers import Shot
from sangar.over_the_top.rules.shooting import volley_of
from sangar.over_the_top.rules.state import State
from sangar.over_the_top.tactics.worth import expected_loss


class Fire(NamedTuple):
    worth: float
    """Of this volley, and of the best one left to the unit after it."""
    target: Unit
    weapons: Sequence[Weapon]
    """Empty for all that can fire."""


def best_fire(state: State, unit: Unit) -> Fire | None:
    """The unit's next volley. None if it can harm nobody."""
    return max(_ways_to_fire(state, unit), key=lambda fire: fire.worth, default=None)


def _ways_to_fire(state: State, unit: Unit) -> Iterator[Fire]:
    able = {volley.target.id: volley.shots for volley in volleys(state, unit)}

    @cache
    def worth(target: str, shots: tuple[Shot, ...]) -> float:
        volley = volley_of(state, unit, state.units[target], shots)
        return expected_loss(state, volley.target, volley.odds())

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
