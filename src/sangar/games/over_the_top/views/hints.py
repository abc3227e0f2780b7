"""An order that is advised, in words and arrows."""

from collections.abc import Sequence
from statistics import fmean

from sangar.core import Match
from sangar.games.over_the_top.notation import unit_named
from sangar.games.over_the_top.rules.state import State
from sangar.i18n import Wording
from sangar.interfaces.views import Hint


def hint(match: Match[State], order: str, words: Wording) -> Hint:
    state, (verb, *rest) = match.state, order.casefold().split()
    if not rest:
        return Hint(words(f"ott.advice.{verb}"))
    unit = unit_named(state, rest[0])
    if verb in ("shoot", "charge"):
        target = unit_named(state, rest[2])
        ends = [_middle(unit.figures), _middle(target.figures)]
        return Hint(words(f"ott.advice.{verb}", unit=unit.id, target=target.id), ends[:1], [ends])
    match.order(order)
    goal = _middle(match.state.units[unit.id].figures)
    arrows = [[_middle(unit.figures), goal]] if verb == "move" else []
    return Hint(words(f"ott.advice.{verb}", unit=unit.id), [goal], arrows)


def _middle(figures: Sequence[tuple[int, int]]) -> tuple[float, float]:
    return fmean(x for x, _ in figures), fmean(y for _, y in figures)
