"""Which figures fall."""

from collections.abc import Sequence

from sangar.core import OrderContext
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.coherency import holds_together
from sangar.games.over_the_top.rules.measuring import Point, distance2, nearest
from sangar.games.over_the_top.rules.state import State

KILLS_ON = 5


def take_losses(
    state: State, context: OrderContext, unit: Unit, kills: int, enemy: Sequence[Point]
) -> None:
    left = unit
    for _ in range(min(kills, unit.strength)):
        fallen = _next_to_fall(left, enemy)
        left = left.at(_without(left.figures, fallen))
    if left is unit:
        return
    state.put(left)
    if unit.id not in state.bloodied:
        state.bloodied += (unit.id,)
    if not left.figures:
        context.emit("casualties", "ott.event.destroyed", unit=unit.id)
        return
    for weapon in reversed(unit.teams[len(left.teams) :]):
        context.emit("casualties", "ott.event.loses-team", unit=unit.id, weapon=weapon.id)


def _next_to_fall(unit: Unit, enemy: Sequence[Point]) -> int:
    figures = unit.figures
    by_nearness = sorted(
        _first_in_line(unit), key=lambda n: (distance2(figures[n], nearest(figures[n], enemy)), -n)
    )
    spared = (n for n in by_nearness if holds_together(figures, _without(figures, n)))
    return next(spared, by_nearness[0])


def _first_in_line(unit: Unit) -> range:
    """The riflemen, or else the last crew, or else the leader."""
    crews = unit.crews()
    last_crew = crews[-1][1] if crews else range(unit.leader)
    return range(last_crew.stop, unit.strength) or last_crew


def _without(figures: tuple[Point, ...], number: int) -> tuple[Point, ...]:
    return figures[:number] + figures[number + 1 :]
