"""Standing orders at the terminal, which the `react` keyword shows and changes."""

import re
from typing import Any

from sangar import catalog
from sangar.cli.play.keywords import keyword_of
from sangar.core import JsonObject, Match, Message, Order, SangarError
from sangar.core.interventions import set_standing_orders
from sangar.i18n import Wording
from sangar.interfaces.standing_orders import answer_due
from sangar.interfaces.views import TextTable

POLICIES = ("ask", "hold")


class TerminalStandingOrders:
    def __init__(self, match: Match[Any], sides: list[str]) -> None:
        """`sides` are the sides that people play."""
        self._match = match
        self._definition = catalog.GAMES[match.game.id]
        self._given: dict[str, JsonObject] = {side: {} for side in sides}
        self._left_open: object = match.log
        """The entry at which the game was opened. A question pending then is put to the player."""

    @property
    def exist(self) -> bool:
        return self._definition.standing_orders is not None

    def answer(self) -> Order[Any] | None:
        if self._match.log is self._left_open:
            return None
        return answer_due(self._match, self._definition.standing_orders, self._given)

    def amend(self, side: str, typed: str) -> None:
        """Apply `POLICY` to the whole side, or `POLICY PIECE...` to those pieces."""
        first, *names = typed.split()
        orders, policy = self._checked(side, self._given[side]), _policy(first)
        pieces = [self._piece(side, name) for name in names]
        self._given[side], self._left_open = _amended(orders, policy, pieces), None
        if unseen := self.while_unseen(side):
            set_standing_orders(self._match, side, _amended(unseen, policy, pieces))

    def while_unseen(self, side: str) -> JsonObject | None:
        """Under fog, the orders of the side's unseen units. They are part of the state."""
        rules = self._definition.standing_orders
        return (
            rules.while_unseen(self._match.state, side) if rules and self._match.game.fog else None
        )

    def tables(self, side: str, words: Wording) -> list[TextTable]:
        titled = {
            "cli.react.title": self._checked(side, self._given[side]),
            "cli.fog.react-title": self.while_unseen(side),
        }
        return [
            TextTable(words(title, side=side), [], _rows(orders, words))
            for title, orders in titled.items()
            if orders
        ]

    def _checked(self, side: str, orders: JsonObject) -> JsonObject:
        if self._definition.standing_orders is None:
            raise SangarError(Message("server.no-standing-orders"))
        return self._definition.standing_orders.checked(self._match.game, side, orders)

    def _piece(self, side: str, name: str) -> str:
        for id, unit in self._definition.simulation.units(self._match.game).items():
            if unit.side == side and id.casefold() == name.casefold():
                return id
        raise SangarError(Message("cli.react.no-such-unit", {"name": name}))


def _amended(orders: JsonObject, policy: str | int, pieces: list[str]) -> JsonObject:
    if not pieces:
        return {"usual": policy}
    return orders | {"exceptions": orders["exceptions"] | dict.fromkeys(pieces, policy)}


def _rows(orders: JsonObject, words: Wording) -> list[list[str]]:
    policies = [(words("cli.react.usual"), orders["usual"]), *orders["exceptions"].items()]
    return [[who, _worded(policy, words)] for who, policy in policies]


def _policy(typed: str) -> str | int:
    if (percent := re.fullmatch("([0-9]{1,3})%?", typed)) and int(percent[1]) <= 100:
        return int(percent[1])
    if word := keyword_of(typed, POLICIES):
        return word
    raise SangarError(Message("cli.react.how"))


def _worded(policy: str | int, words: Wording) -> str:
    if isinstance(policy, int):
        return words("cli.react.fire-from", chance=policy / 100)
    return words(f"cli.react.{policy}")
