"""What the player is asked, and the buttons that answer."""

from collections.abc import Sequence
from statistics import fmean

from sangar.core import JsonObject, Match
from sangar.games.over_the_top.legal_orders import ready_units, volleys
from sangar.games.over_the_top.notation import unit_named
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.movement import TAKING_GROUND
from sangar.games.over_the_top.rules.state import State
from sangar.i18n import Wording
from sangar.interfaces.views import Hint


def decision(match: Match[State], words: Wording) -> JsonObject:
    state = match.state
    units = ready_units(state)
    ready = [unit.id for unit in units]
    asked: JsonObject = {"prompt": _prompt(state, bool(ready), words), "ready": ready}
    if state.phase in ("edge", "initiative"):
        choices = [
            {
                "order": order,
                "label": words(f"ott.choice.{order}"),
                "detail": words(f"ott.choice.{order}.detail"),
            }
            for order in match.suggestions()
        ]
        return asked | {"choices": choices}
    if state.phase == "deployment":
        return asked | {"select": ready[0], "delegate": words("ott.button.deploy-all")}
    unused = [unit.id for unit in units if _is_worth_using(state, unit)]
    warning = words(f"ott.unused.{state.phase}", count=len(unused)) if unused else None
    end = {"order": "next", "label": words(f"ott.end.{state.phase}"), "warning": warning}
    first_to_fire = next(iter(unused + ready), None) if state.phase == "shooting" else None
    return asked | {"select": state.may_take_ground or first_to_fire, "end": end}


def _is_worth_using(state: State, unit: Unit) -> bool:
    if state.phase == "shooting":
        return any(volley.effect() for volley in volleys(state, unit))
    return unit.id != state.may_take_ground


def _prompt(state: State, any_ready: bool, words: Wording) -> str:
    if state.may_take_ground:
        return words("ott.prompt.take-ground", unit=state.may_take_ground, limit=TAKING_GROUND)
    if any_ready or state.phase in ("edge", "initiative"):
        return words(f"ott.prompt.{state.phase}")
    return words("ott.prompt.nothing-left")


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
