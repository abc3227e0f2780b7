"""An order being put together, one action at a time."""

from collections.abc import Iterable
from typing import Any

from sangar.core import Match, Order
from sangar.interfaces.rl import RlEncoding


class OrderBuilder:
    def __init__(self, encoding: RlEncoding, match: Match[Any], chosen: Iterable[str] = ()) -> None:
        self.chosen: list[str] = []
        self.choices = dict(encoding.menu(match.copy())) if match.to_act else {}
        for action in chosen:
            self.take(action)

    def take(self, action: str) -> Order[Any] | None:
        """The order, if this action completes one."""
        outcome = self.choices[action]
        if isinstance(outcome, Order):
            return outcome
        if callable(outcome):
            return outcome()
        self.choices = dict(outcome)
        self.chosen.append(action)
        return None
