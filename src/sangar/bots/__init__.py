"""Computer players. Each game supplies its own tactics."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

from sangar.core import Match, SangarError
from sangar.wording import Message

Tactic: TypeAlias = Callable[[Match[Any], Random], str]
"""Picks a legal order for the side to act in a fork, drawing any chance from the generator."""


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
