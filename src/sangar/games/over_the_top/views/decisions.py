"""What the player is asked, and the buttons that answer."""

from sangar.core import JsonObject, Match
from sangar.games.over_the_top.legal_orders import ready_units, volleys
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.movement import TAKING_GROUND
from sangar.games.over_the_top.rules.state import State
from sangar.i18n import Wording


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
