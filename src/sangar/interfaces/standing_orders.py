"""Standing orders: answers that a person gives ahead of time, and that count as ordinary orders.

They are `{"usual": POLICY, "exceptions": {piece: POLICY}}`, where a policy is `"ask"`, `"hold"`, or
the chance of an effect, in percent, from which to fire.
"""

from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias

from sangar.core import JsonObject, Match, Order
from sangar.core.forced_answers import give_forced_answers

BySide: TypeAlias = Mapping[str, JsonObject]


class StandingOrders(Protocol):
    """For a game that interrupts one side's move with questions to the other."""

    def checked(self, game: Any, side: str, orders: JsonObject) -> JsonObject:
        """A side's orders with the defaults filled in. Raises pydantic's `ValidationError`."""

    def amended(self, orders: JsonObject, order: Order[Any]) -> JsonObject | None:
        """The standing orders after an order that sets them. None for any other order."""

    def while_unseen(self, state: Any, side: str) -> JsonObject:
        """Under fog, the orders that the state holds for the side's unseen pieces."""

    def answer(self, match: Match[Any], orders: JsonObject) -> Order[Any] | None:
        """The order that they call for now, or None to ask the player."""


def answer_due(
    match: Match[Any], standing: StandingOrders | None, by_side: BySide
) -> Order[Any] | None:
    """What the side to act has left word to do now, if anything."""
    side = match.to_act
    if standing is None or side is None or side not in by_side:
        return None
    return standing.answer(match.fork(), by_side[side])


def execute(match: Match[Any], standing: StandingOrders | None, by_side: BySide) -> None:
    """Answer for those sides for as long as their orders say what to do."""
    while order := answer_due(match, standing, by_side):
        match.order(order, follows=True)
        give_forced_answers(match)
