"""Computer players. Each game supplies its own tactics."""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol, TypeAlias

from sangar.core import JsonObject, Match, SangarError
from sangar.wording import Message

Tactic: TypeAlias = Callable[[Match[Any], Random], str]
"""Picks a legal order for the side to act in a fork, drawing any chance from the generator."""


class StandingOrders(Protocol):
    """For a game that interrupts one side's move with questions to the other."""

    def checked(self, game: Any, side: str, orders: JsonObject) -> JsonObject:
        """A side's orders with the defaults filled in. Raises pydantic's `ValidationError`."""

    def answer(self, match: Match[Any], orders: JsonObject) -> str | None:
        """The order that they call for now, or None to ask the player."""


class Bot:
    def __init__(self, name: str, tactic: Tactic, seed: int | str) -> None:
        self.name = name
        self._tactic = tactic
        self._random = Random(f"{name}/{seed}")

    def choose(self, match: Match[Any]) -> str:
        """An order for the side to act. The bot sees only a fork, never the dice to come."""
        if match.to_act is None:
            raise SangarError(Message("match.over"))
        return self._tactic(match.fork(self._random.getrandbits(64)), self._random)

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def at_random(match: Match[Any], random: Random) -> str:
    return random.choice(match.suggestions())
