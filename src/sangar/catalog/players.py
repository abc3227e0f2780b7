"""The computer players, by name."""

from random import Random
from typing import Any

from sangar.bots import Bot, at_random, plugins
from sangar.catalog.games import GAMES
from sangar.core import Match, Message, Order, SangarError

RANDOM = "random"
LEVELS = tuple(dict.fromkeys(level for definition in GAMES.values() for level in definition.bots))


def opponents() -> list[str]:
    """The bots to offer a person: the built-in levels, then those installed. None is imported."""
    return [name for name in dict.fromkeys([*LEVELS, *plugins.installed()]) if name != RANDOM]


def require_opponent(name: str) -> None:
    """For a name from a stranger, who must not have a module imported."""
    if name not in (RANDOM, *opponents()):
        raise _unknown(name)


def bot(name: str, seed: int | str = 0) -> Bot:
    """A computer player for any game. A name like `mymodule:MyBot` is imported."""

    def at_level(match: Match[Any], random: Random) -> Order[Any]:
        return GAMES[match.game.id].bots[name](match, random)

    if name == RANDOM:
        return Bot(name, at_random, seed)
    if name in LEVELS:
        return Bot(name, at_level, seed)
    if visitor := plugins.find(name, seed):
        return visitor
    raise _unknown(name)


def _unknown(name: str) -> SangarError:
    known = [RANDOM, *opponents()]
    return SangarError(Message("catalog.unknown-bot", {"name": name, "known": known}))
