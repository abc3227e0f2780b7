"""What is done out of turn: conceding, losing on time, standing orders under fog, and taking back.

Each is an entry of the log with no side, so the past stays on record and replays like any order.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from sangar.core import umpire
from sangar.core.errors import Refusal
from sangar.core.game import JsonObject, State
from sangar.core.log import TAKEN_BACK, Entry
from sangar.core.match import Match
from sangar.core.order_context import OrderContext

_STANDING_ORDERS = TypeAdapter[JsonObject](dict[str, int | str | dict[str, int | str]])


def concede(match: Match[Any], side: str) -> None:
    _require_going(match)
    match.execute(match.game.concession(side), None, f"{side} concedes", follows=False)


def lose_on_time(match: Match[Any], side: str) -> None:
    _require_going(match)
    game, context = match.game, OrderContext(match.dice)
    after, winner = game.draft(match.state), next(other for other in game.sides if other != side)
    context.emit("clocks", "clock.event.out-of-time", side=side, winner=winner)
    game.umpire.declare(after, winner, game.umpire.grading.level("major"))
    match.record(after, context, None, f"{side} runs out of time", follows=False)


def set_standing_orders(match: Match[Any], side: str, orders: JsonObject) -> None:
    """Stores a side's standing orders in the state, where its unseen pieces follow them."""
    fog = match.game.fog
    if fog and match.to_act and (plan := fog.standing_orders(match.state, side, orders)):
        match.execute(plan, None, f"{side} stands by {json.dumps(orders)}", follows=True)


def last_step(match: Match[Any], side: str) -> Entry | None:
    """The last order that the side itself gave, and that still stands, since any umpire's act."""
    for entry in reversed(match.log.standing()):
        if umpire.is_umpires(entry):
            return None
        if entry.side == side and not entry.follows:
            return entry
    return None


def go_back(match: Match[State], moment: int, then: Match[State]) -> None:
    """Returns to the match as it was after entry `moment`. Dice rolled since stay spent."""
    _require_going(match)
    if match.game.fog:
        raise Refusal("undo", "match.no-take-back-in-fog")
    context = OrderContext(match.dice)
    context.emit(None, TAKEN_BACK, moment=moment)
    match.record(then.state, context, None, f"back to {moment}", follows=False, game=then.game)
    match.additions = then.additions


def moment_in(text: str) -> int | None:
    """Where an entry with no side goes back to, if it does."""
    found = re.fullmatch("back to ([0-9]{1,9})", text)
    return int(found[1]) if found else umpire.moment_in(text)


def repeat(match: Match[State], text: str, past: Mapping[int, Match[State]]) -> None:
    """Do again what an entry with no side says. `past` has the moments that are gone back to."""
    sides = match.game.sides
    if (found := re.fullmatch("(.+) concedes", text)) and found[1] in sides:
        concede(match, found[1])
    elif (found := re.fullmatch("(.+) runs out of time", text)) and found[1] in sides:
        lose_on_time(match, found[1])
    elif (found := re.fullmatch("(.+?) stands by (.+)", text)) and found[1] in sides:
        set_standing_orders(match, found[1], _STANDING_ORDERS.validate_json(found[2]))
    elif text.startswith(umpire.PREFIX):
        umpire.act(match, text.removeprefix(umpire.PREFIX), past.__getitem__)
    elif (moment := moment_in(text)) is not None and moment in past:
        go_back(match, moment, past[moment])
    else:
        raise Refusal("notation", "match.no-such-intervention")


def _require_going(match: Match[Any]) -> None:
    if match.to_act is None:
        raise Refusal("turn", "match.over")
