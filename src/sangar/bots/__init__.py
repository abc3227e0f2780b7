"""Computer players. Each game supplies its own policies."""

import logging
from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

from sangar.core import Match, Order, SangarError
from sangar.i18n import Message

Policy: TypeAlias = Callable[[Match[Any], Random], Order[Any]]
"""Picks a legal order for the side to act in a fork, drawing any chance from the generator."""

log = logging.getLogger(__name__)


class Bot:
    def __init__(self, name: str, policy: Policy, seed: int | str) -> None:
        self.name = name
        self.failures = 0
        """How often it raised an error or chose an illegal order, and `fallback_order` was used."""
        self._policy = policy
        self._random = Random(f"{name}/{seed}")

    def choose(self, match: Match[Any]) -> str:
        """The order from `decide`, as text."""
        return match.game.write(self.decide(match))

    def decide(self, match: Match[Any]) -> Order[Any]:
        """A legal order for the side to act. The bot sees only a fork, never the dice to come."""
        if match.to_act is None:
            raise SangarError(Message("match.over"))
        try:
            order = self._policy(match.fork(self._random.getrandbits(64)), self._random)
            match.plan(order)
        except Exception:
            self.failures += 1
            if self.failures == 1:  # a broken bot fails at every order
                log.exception("The bot %r failed, and a legal order is given for it", self.name)
            return fallback_order(match)
        return order

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def at_random(match: Match[Any], random: Random) -> Order[Any]:
    return random.choice(match.legal_orders())


def fallback_order(match: Match[Any]) -> Order[Any]:
    """A legal order that moves the game on: each game suggests last the one that ends a step."""
    return match.fork(0).legal_orders()[-1]
