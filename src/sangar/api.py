"""The functions that `sangar` exports. Their parameters and results are public API."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias, cast

from sangar import bots, catalog
from sangar.catalog import StrPath
from sangar.core.game import require_side
from sangar.core.public import Match, unwrapped
from sangar.games.afrika_korps.position import AfrikaKorpsPosition
from sangar.games.over_the_top.position import OverTheTopPosition

Position: TypeAlias = OverTheTopPosition | AfrikaKorpsPosition


@dataclass(frozen=True)
class Scenario:
    id: str
    game: str


class Bot:
    """A computer player, from `bot`."""

    __slots__ = ("_bot",)

    def __init__(self, _bot: bots.Bot) -> None:
        self._bot = _bot

    @property
    def failures(self) -> int:
        """How often it broke down or chose an illegal order, and a legal one was given for it."""
        return self._bot.failures

    def choose(self, match: Match) -> str:
        """A legal order for the side to act. The bot sees only a fork, never the dice to come."""
        return self._bot.choose(unwrapped(match))

    def __repr__(self) -> str:
        return repr(self._bot)


def start(
    scenario: StrPath,
    *,
    seed: int | None = None,
    dice: Iterable[int] | None = None,
    rules: Mapping[str, object] | None = None,
    armies: Mapping[str, StrPath] | None = None,
) -> Match:
    """A new match of a built-in scenario or a scenario file.

    `seed` makes the dice repeat, and `dice` gives them outright. `rules` overrides the scenario's
    own, and `armies` gives army lists by side.
    """
    return Match(catalog.start(scenario, seed=seed, dice=dice, rules=rules, armies=armies))


def load(path: StrPath) -> Match:
    """Open a file that `match.save` wrote."""
    return Match(catalog.load(path))


def scenarios() -> list[Scenario]:
    """The built-in scenarios."""
    return [Scenario(listed.id, listed.game) for listed in catalog.scenarios()]


def bot(name: str, seed: int | str = 0) -> Bot:
    """A computer player for any game. The same seed makes the same choices.

    A name like `mymodule:MyBot` is imported, so never pass on a stranger's.
    """
    return Bot(catalog.bot(name, seed))


def position(match: Match, side: str | None = None) -> Position:
    """The position as typed objects: the whole truth, or what one side knows."""
    inner = unwrapped(match)
    if side is not None:
        require_side(inner.game, side)
    state = inner.game.as_known(inner.snapshot(side).state)
    return cast(Position, catalog.GAMES[inner.game.id].position(state))
