"""The server's games: opening them, and changing them one revision at a time."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias, TypeVar

from sangar import catalog
from sangar.core import DiceNeeded, JsonObject, Match, Refusal
from sangar.core.log import Entry
from sangar.i18n import Language, Wording
from sangar.interfaces import standing_orders
from sangar.server.errors import StaleRevision
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.headlines import headline_of
from sangar.server.store import Listing, Store
from sangar.server.store.records import Stored, Wanted, Written, damage_named

KEPT_OPEN = 256
RECENT_ENTRIES = 30
MOST_UNDOABLE = 250

Act: TypeAlias = Callable[[Match[Any]], object]
_Value = TypeVar("_Value")


class OpenGame(NamedTuple):
    """A game at one revision. Its match is shared, so change only a copy.

    Its log may hold only the latest entries. That keeps a late order as cheap as an early one.
    """

    listing: Listing
    match: Match[Any]

    @property
    def bot_to_act(self) -> str | None:
        return None if self.listing.wanted else self.listing.bots.get(self.match.to_act or "")

    @property
    def summary(self) -> JsonObject:
        return self.match.snapshot().summary

    def require_revision(self, revision: int) -> None:
        if revision != self.listing.revision:
            raise StaleRevision


class _Kept(NamedTuple):
    revision: int
    match: Match[Any]
    worked_out: dict[Hashable, Any]
    words: dict[Language, Wording]


class GameService:
    def __init__(self, store: Store, news: Broadcast) -> None:
        self.store = store
        self._news = news
        self._lock = threading.Lock()
        self._open: OrderedDict[str, _Kept] = OrderedDict()

    def open(self, id: str) -> OpenGame:
        listing = self._started(id)
        kept = self._open.get(id)
        if kept and kept.revision == listing.revision:
            return OpenGame(listing, kept.match)
        return self._keep(self._opened(self.store.games.read(id, RECENT_ENTRIES)))

    def has_just_left(self, id: str, revision: int) -> bool:
        """Whether it is at hand, still going, and one change past that revision at most."""
        kept = self._open.get(id)
        return bool(kept and kept.match.to_act and max(kept.revision - 1, 0) <= revision)

    def whole(self, id: str) -> OpenGame:
        """With all of its log."""
        return self._opened(self.store.games.read(self._started(id).id))

    def once(self, game: OpenGame, what: Hashable, work: Callable[[], _Value]) -> _Value:
        """What `work` gives, shared by all who ask for `what` at this revision. Never change it."""
        kept = self._open.get(game.listing.id)
        known = kept.worked_out if kept and kept.revision == game.listing.revision else {}
        value: _Value = known[what] if what in known else known.setdefault(what, work())
        return value

    def words(self, game: OpenGame, language: Language) -> Wording:
        """With the names of the game's sides and pieces."""
        kept = self._open.get(game.listing.id)
        known = kept.words if kept else {}
        if language not in known:
            known[language] = catalog.wording_for(game.match.game, Wording(language))
        return known[language]

    def change(self, game: OpenGame, act: Act, receipt: str = "") -> OpenGame:
        """Act on a copy and store it, unless the game has moved on meanwhile."""
        id, match = game.listing.id, game.match.copy()
        wanted = self.play_out(game.listing, match, act)
        written = Written.of(match, _entries_in_common(game.match.log, match.log))
        headline = headline_of(game.listing.headline, match)
        with self.store.transaction():
            self.store.games.claim(id, game.listing.revision, receipt)
            # A side that has just played knows very well that it is still to act.
            self.store.games.set(id, "notice_due", match.to_act not in (None, game.match.to_act))
            listing = self.store.games.advance(id, headline, written, wanted)
        changed = self._keep(OpenGame(listing, match))
        self._news.announce(id, listing.revision)
        return changed

    def play_out(self, listing: Listing, match: Match[Any], act: Act) -> Wanted | None:
        """Act, and let standing orders answer. Says which order waits for typed dice, if any."""
        seats = self.store.seats.of(listing.id).values()
        given = {s.side: s.standing_orders or {} for s in seats if s.side not in listing.bots}
        return act_and_answer(match, act, given)

    def set_bots(self, listing: Listing, bots: Mapping[str, str]) -> None:
        """It takes a revision, so that no order lands from whoever had the seat before."""
        with self.store.transaction():
            self.store.games.claim(listing.id, listing.revision)
            self.store.games.set(listing.id, "bots", bots)

    def tell(self, id: str, side: str, code: str) -> None:
        """A line in the chat about something that a side has done."""
        self.store.chat.add(id, side, code=code)
        self._news.announce(id)

    def _started(self, id: str) -> Listing:
        listing = self.store.games.listing(id)
        if not listing.started:
            raise Refusal("turn", "server.not-started")
        return listing

    def _opened(self, stored: Stored) -> OpenGame:
        listing, scenario, position, first, entries = stored
        revision = self.store.games.rules_revision(listing.id)
        with damage_named(listing.id):
            game = catalog.game_from_text(scenario).under(revision)
            return OpenGame(listing, Match.from_json(game, position, entries, first))

    def _keep(self, game: OpenGame) -> OpenGame:
        id, revision, match = game.listing.id, game.listing.revision, game.match.copy()
        match.log = _chain(match.log.since(match.log.number - len(match.undoable) - RECENT_ENTRIES))
        with self._lock:
            earlier = self._open.get(id)
            if earlier is None or earlier.revision <= revision:
                self._open[id] = _Kept(revision, match, {}, earlier.words if earlier else {})
            self._open.move_to_end(id)
            if len(self._open) > KEPT_OPEN:
                self._open.popitem(last=False)
        return game


def act_and_answer(match: Match[Any], act: Act, given: Mapping[str, JsonObject]) -> Wanted | None:
    """`given` has the standing orders of each side that a person plays."""
    try:
        act(match)
        standing_orders.execute(match, catalog.GAMES[match.game.id].standing_orders, given)
    except DiceNeeded as needed:
        if needed.interrupted is None:
            raise
        match.undoable = ()  # whoever has thrown the dice has seen them
        return Wanted(*needed.interrupted, needed.count, needed.purpose)
    match.undoable = match.undoable[-MOST_UNDOABLE:]  # setting up could go on for ever
    return None


def _chain(entries: list[Entry]) -> Entry:
    """Copies that lead back to nothing earlier."""
    last = replace(entries[0], previous=None)
    for entry in entries[1:]:
        last = replace(entry, previous=last)
    return last


def _entries_in_common(a: Entry | None, b: Entry | None) -> int:
    while a is not None and b is not None:
        if a is b:
            return a.number + 1
        a, b = (a.previous, b) if a.number > b.number else (a, b.previous)
    return 0
