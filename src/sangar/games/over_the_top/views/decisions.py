"""What the side to act is asked, and the computer's advice in words and arrows."""

from cmath import phase, tau
from collections.abc import Sequence
from statistics import fmean

from sangar.core import Match, Order
from sangar.games.over_the_top import notation
from sangar.games.over_the_top.legal_orders import useful_units
from sangar.games.over_the_top.rules.deployment import Deploy
from sangar.games.over_the_top.rules.movement import TAKING_GROUND, Exit, Move
from sangar.games.over_the_top.rules.orders import NEXT, CallOrder, ChargeOrder, ShootOrder
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.views.bombardments import with_offers
from sangar.games.over_the_top.views.payloads import Decision
from sangar.i18n import Wording
from sangar.interfaces.views import Hint

_HEADINGS = ("e", "se", "s", "sw", "w", "nw", "n", "ne")
_LEAST_MARCH = 10
"""In millimetres. If its middle moves less, a unit only changes its shape."""


def decision(match: Match[State], words: Wording) -> Decision:
    state = match.state
    ready = [unit.id for unit in useful_units(state)]
    asked: Decision = {"prompt": _prompt(state, bool(ready), words), "ready": ready}
    if state.phase in ("edge", "initiative"):
        asked["choices"] = [
            {
                "order": notation.write(order),
                "label": words(f"ott.choice.{order.verb}"),
                "detail": words(f"ott.choice.{order.verb}.detail"),
            }
            for order in match.legal_orders()
        ]
    elif state.phase == "deployment":
        asked["select"] = next(iter(ready), None)
        asked["delegate"] = words("ott.button.deploy-all")
    else:
        unused = [id for id in ready if id != state.may_take_ground]
        first_to_fire = next(iter(ready), None) if state.phase == "shooting" else None
        asked["select"] = state.may_take_ground or first_to_fire
        asked["end"] = {
            "order": notation.write(NEXT),
            "label": words(f"ott.end.{state.phase}"),
            "warning": words(f"ott.unused.{state.phase}", count=len(unused)) if unused else None,
        }
    return with_offers(asked, state, words)


def _prompt(state: State, any_ready: bool, words: Wording) -> str:
    if state.may_take_ground:
        return words("ott.prompt.take-ground", unit=state.may_take_ground, limit=TAKING_GROUND)
    if any_ready and state.phase == "deployment" and not state.is_setting_up:
        return words("ott.prompt.reinforcements")
    if any_ready or state.phase in ("edge", "initiative"):
        return words(f"ott.prompt.{state.phase}")
    return words("ott.prompt.nothing-left")


def hint(match: Match[State], order: Order[State] | str, words: Wording) -> Hint:
    order = match.parse(order) if isinstance(order, str) else order
    units, code = match.state.units, f"ott.advice.{order.verb}"
    if isinstance(order, ShootOrder | ChargeOrder):
        ends = [_middle(units[id].figures) for id in (order.unit, order.target)]
        return Hint(words(code, unit=order.unit, target=order.target), ends[:1], [ends])
    if isinstance(order, CallOrder):
        return Hint(words(code, kind=order.kind.id), [order.at])
    plan = match.plan(order)
    if isinstance(plan, Exit):
        return Hint(words(code, unit=plan.unit.id), [_middle(plan.unit.figures)])
    if not isinstance(plan, Move | Deploy):
        return Hint(words(code))
    goal = _middle(plan.figures)
    if isinstance(plan, Deploy):
        return Hint(words(code, unit=plan.unit.id), [goal])
    start = _middle(plan.unit.figures)
    way = complex(*goal) - complex(*start)
    heading = _HEADINGS[round(phase(way) / tau * len(_HEADINGS)) % len(_HEADINGS)]
    text = words(code, unit=plan.unit.id, distance=round(abs(way), -1), heading=heading)
    if abs(way) < _LEAST_MARCH:
        text = words("ott.advice.rearrange", unit=plan.unit.id)
    return Hint(text, [goal], [[start, goal]])


def _middle(figures: Sequence[tuple[int, int]]) -> tuple[float, float]:
    return fmean(x for x, _ in figures), fmean(y for _, y in figures)
