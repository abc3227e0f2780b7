"""What is done out of turn: conceding, standing orders under fog, and taking back by consent.

Each is an entry of the log with no side, so the past stays on record and replays like any order.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from sangar.core.errors import Refusal
from sangar.core.game import JsonObject, State
from sangar.core.log import TAKEN_BACK, Entry
from sangar.core.match import Match
from sangar.core.order_context import OrderContext

_STANDING_ORDERS = TypeAdapter[JsonObject](dict[str, int | str | dict[str, int | str]])


def concede(match: Match[Any], side: str) -> None:
    _require_going(match)
    match.execute(match.game.concession(side), None, f"{side} concedes", follows=False)


def set_standing_orders(match: Match[Any], side: str, orders: JsonObject) -> None:
    """Stores a side's standing orders in the state, where its unseen pieces follow them."""
    fog = match.game.fog
    if fog and match.to_act and (plan := fog.standing_orders(match.state, side, orders)):
        match.execute(plan, None, f"{side} stands by {json.dumps(orders)}", follows=True)


def last_step(match: Match[Any], side: str) -> Entry | None:
    """The last order that the side itself gave, and that still stands."""
    own = (entry for entry in reversed(match.log.standing()) if entry.side == side)
    return next((entry for entry in own if not entry.follows), None)


def go_back(match: Match[State], moment: int, state: State) -> None:
    """Returns to the state after entry `moment`. Dice rolled since stay spent."""
    _require_going(match)
    if match.game.fog:
        raise Refusal("undo", "match.no-take-back-in-fog")
    context = OrderContext(match.dice)
    context.emit(None, TAKEN_BACK, moment=moment)
    match.record(state, context, None, f"back to {moment}", follows=False)


def moment_in(text: str) -> int | None:
    """Where an entry with no side goes back to, if it is a take-back."""
    found = re.fullmatch("back to ([0-9]{1,9})", text)
    return int(found[1]) if found else None


def repeat(match: Match[State], text: str, states: Mapping[int, State]) -> None:
    """Do again what an entry with no side says. `states` are those after earlier entries."""
    if (moment := moment_in(text)) is not None and moment in states:
        go_back(match, moment, states[moment])
    elif (found := re.fullmatch("(.+) concedes", text)) and found[1] in match.game.sides:
        concede(match, found[1])
    elif (found := re.fullmatch("(.+?) stands by (.+)", text)) and found[1] in match.game.sides:
        set_standing_orders(match, found[1], _STANDING_ORDERS.validate_json(found[2]))
    else:
        raise Refusal("notation", "match.no-such-intervention")


def _require_going(match: Match[Any]) -> None:
    if match.to_act is None:
        raise Refusal("turn", "match.over")
