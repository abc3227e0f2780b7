"""The games that are kept open in memory, so that an order need not read its game from disk."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from sangar.core import Game, Match
from sangar.core.log import Entry
from sangar.server.store import Listing

MOST_GAMES = 1500
MOST_SCENARIOS = 256
"""Games of one scenario share it. It takes far more memory than a position does."""
RECENT_ENTRIES = 8

_Value = TypeVar("_Value")


class OpenGame(NamedTuple):
    """The whole truth of a game at one revision. Its match is shared, so change only a copy.

    Its log may hold only the latest entries, which keeps a late order as cheap as an early one.
    """

    listing: Listing
    match: Match[Any]

    @property
    def bot_to_act(self) -> str | None:
        """The level of the computer that must decide."""
        return self.listing.bots.get(self.listing.bot_due or "")


class _Cached(NamedTuple):
    game: OpenGame
    results: dict[Hashable, Any]


class GameCache:
    """Holds the latest revision of each game, and forgets those that were changed longest ago."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._games: OrderedDict[str, _Cached] = OrderedDict()
        self._scenarios: Counter[Game[Any]] = Counter()

    def get(self, listing: Listing) -> OpenGame | None:
        cached = self._at(listing)
        return cached and OpenGame(listing, cached.game.match)

    def put(self, game: OpenGame) -> OpenGame:
        id, match = game.listing.id, game.match.copy()
        first = match.log.number - len(match.undoable) - RECENT_ENTRIES
        if first > 0 and match.log.reaches(max(first - RECENT_ENTRIES // 2, 0)):
            match.log = _detached(match.log.since(first))
        with self._lock:
            earlier = self._games.get(id)
            if earlier is None or earlier.game.listing.revision <= game.listing.revision:
                self._games[id] = _Cached(OpenGame(game.listing, match), {})
                self._scenarios[match.game] += 1
                if earlier:
                    self._release(earlier)
            self._games.move_to_end(id)
            while len(self._games) > MOST_GAMES or len(self._scenarios) > MOST_SCENARIOS:
                self._release(self._games.popitem(last=False)[1])
        return game

    def is_quick_to_view(self, id: str, viewpoint: str | None, since: int) -> bool:
        """Whether the game is cached, still going, and at most one revision past `since`."""
        cached = self._games.get(id)
        if cached is None or cached.game.match.to_act is None:
            return False
        return max(cached.game.listing.seen_by(viewpoint).revision - 1, 0) <= since

    def once(self, game: OpenGame, key: Hashable, work: Callable[[], _Value]) -> _Value:
        """The result of `work`, cached under `key` for this revision. Never change it."""
        cached = self._at(game.listing)
        results = cached.results if cached else {}
        value: _Value = results[key] if key in results else results.setdefault(key, work())
        return value

    def _at(self, listing: Listing) -> _Cached | None:
        cached = self._games.get(listing.id)
        return cached if cached and cached.game.listing.revision == listing.revision else None

    def _release(self, cached: _Cached) -> None:
        scenario = cached.game.match.game
        self._scenarios[scenario] -= 1
        if not self._scenarios[scenario]:
            del self._scenarios[scenario]


def _detached(entries: list[Entry]) -> Entry:
    """The last of a chain of copies, which holds on to no earlier entry."""
    last = replace(entries[0], previous=None)
    for entry in entries[1:]:
        last = replace(entry, previous=last)
    return last
