"""Computer players. Each game supplies its own policies."""

import logging
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple, TypeAlias

from sangar.core import Match, Order, SangarError
from sangar.i18n import Message


class Advice(NamedTuple):
    order: Order[Any]
    reason: Message | None = None
    """Why, in one sentence. A hint shows it."""


Memory: TypeAlias = dict[str, Any]
"""What a bot keeps between one side's orders, such as its plan for the turn.

It must pickle, since the server sends it to a worker with each question. It may be lost, or come
from another position or game, so a policy checks it before use.
"""

Policy: TypeAlias = Callable[[Match[Any], Random, Memory], Advice]
"""Picks a legal order for the side to act in a fork, drawing any chance from the generator."""

log = logging.getLogger(__name__)


class Bot:
    def __init__(self, name: str, policy: Policy, seed: int | str) -> None:
        self.name = name
        self.failures = 0
        """How often it raised an error or chose an illegal order, and `fallback_order` was used."""
        self.memories: dict[str, Memory] = {}
        """By side, so that a bot which plays both sides keeps their secrets apart."""
        self._policy = policy
        self._random = Random(f"{name}/{seed}")

    def choose(self, match: Match[Any]) -> str:
        """The order from `decide`, as text."""
        return match.game.write(self.decide(match))

    def decide(self, match: Match[Any]) -> Order[Any]:
        return self.advise(match).order

    def advise(self, match: Match[Any]) -> Advice:
        """A legal order for the side to act. The bot sees only a fork, never the dice to come."""
        if match.to_act is None:
            raise SangarError(Message("match.over"))
        try:
            fork = match.fork(self._random.getrandbits(64))
            advice = self._policy(fork, self._random, self.memories.setdefault(match.to_act, {}))
            match.plan(advice.order)
        except Exception:
            self.failures += 1
            if self.failures == 1:  # a broken bot fails at every order
                log.exception("The bot %r failed, and a legal order is given for it", self.name)
            return Advice(fallback_order(match))
        return advice

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def at_random(match: Match[Any], random: Random, memory: Memory) -> Advice:
    return Advice(random.choice(match.legal_orders()))


def fallback_order(match: Match[Any]) -> Order[Any]:
    """A legal order that moves the game on: each game suggests last the one that ends a step."""
    return match.fork(0).legal_orders()[-1]
