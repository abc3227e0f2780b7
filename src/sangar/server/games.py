"""The server's games: opening them, and changing them one revision at a time."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from sangar import catalog
from sangar.core import JsonObject, Match
from sangar.core.log import Entry
from sangar.core.steward import skip_formalities
from sangar.files.document import Document
from sangar.server import standing
from sangar.server.errors import StaleRevision
from sangar.server.news import News
from sangar.server.store import Listing, Store
from sangar.wording import LANGUAGES, Wording

KEPT_OPEN = 64


class OpenGame(NamedTuple):
    """A game at one revision. Its match is shared, so change only a copy."""

    listing: Listing
    match: Match[Any]

    @property
    def bot_to_act(self) -> str | None:
        return self.listing.bots.get(self.match.to_act or "")

    def require_revision(self, revision: int) -> None:
        if revision != self.listing.revision:
            raise StaleRevision


class Games:
    def __init__(self, store: Store, news: News) -> None:
        self.store = store
        self._news = news
        self._lock = threading.Lock()
        self._open: OrderedDict[str, OpenGame] = OrderedDict()

    def create(self, match: Match[Any], name: str, bots: Mapping[str, str]) -> OpenGame:
        skip_formalities(match)
        listing = self.store.create(secrets.token_hex(6), name, bots, _headline(match), match)
        return self._keep(OpenGame(listing, match))

    def open(self, id: str) -> OpenGame:
        listing = self.store.listing(id)
        kept = self._open.get(id)
        if kept and kept.listing.revision == listing.revision:
            return OpenGame(listing, kept.match)
        listing, save = self.store.read(id)
        return self._keep(OpenGame(listing, catalog.open_save(Document(id, save))))

    def change(self, game: OpenGame, act: Callable[[Match[Any]], None]) -> OpenGame:
        """Act on a copy and store it, unless the game has moved on meanwhile."""
        match, id, revision = game.match.copy(), game.listing.id, game.listing.revision
        act(match)
        standing.carry_out(match, self.seats(game))
        kept = _entries_in_common(game.match.log, match.log)
        listing = self.store.advance(id, revision, _headline(match), match, kept)
        changed = self._keep(OpenGame(listing, match))
        self._news.announce(id)
        return changed

    def seats(self, game: OpenGame) -> dict[str, JsonObject]:
        """The sides that people play, each with the standing orders that it has given."""
        given = self.store.standing_orders(game.listing.id)
        people = (side for side in game.match.game.sides if side not in game.listing.bots)
        return {side: given.get(side, {}) for side in people}

    def rename(self, id: str, name: str) -> None:
        self.store.rename(id, name)
        self._news.announce(id)

    def delete(self, id: str) -> None:
        self.store.delete(id)
        self._news.announce(id)

    def _keep(self, game: OpenGame) -> OpenGame:
        with self._lock:
            self._open[game.listing.id] = game
            self._open.move_to_end(game.listing.id)
            if len(self._open) > KEPT_OPEN:
                self._open.popitem(last=False)
        return game


def _entries_in_common(a: Entry | None, b: Entry | None) -> int:
    while a is not None and b is not None:
        if a is b:
            return a.number + 1
        a, b = (a.previous, b) if a.number > b.number else (a, b.previous)
    return 0


def _headline(match: Match[Any]) -> JsonObject:
    """Enough to list the game in either language without opening it."""
    game, summary = match.game, match.summary()
    narrator = catalog.BOXES[game.id].narrator
    return {
        "game": game.id,
        "title": game.document.get("title", ""),
        "sides": {lang: narrator.names(game, Wording(lang))["side"] for lang in LANGUAGES},
        **{key: summary[key] for key in ("turn", "turns", "to_act", "result")},
    }
