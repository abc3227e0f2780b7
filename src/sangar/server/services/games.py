"""Opens stored games, and changes them one revision at a time."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias, TypeVar

from sangar import catalog
from sangar.core import DiceNeeded, Game, JsonObject, Match, Refusal, interventions
from sangar.core.log import Entry
from sangar.i18n import LANGUAGES, Wording
from sangar.interfaces import standing_orders
from sangar.server.errors import DamagedGame
from sangar.server.services import campaign_state, record
from sangar.server.services.broadcast import Broadcast
from sangar.server.store import Listing, Store
from sangar.server.store.records import MatchRows, PendingRoll, StoredGame, damage_named

KEPT_OPEN = 256
RECENT_ENTRIES = 30
MOST_UNDOABLE = 250

Act: TypeAlias = Callable[[Match[Any]], object]
_Value = TypeVar("_Value")


class OpenGame(NamedTuple):
    """The whole truth of a game at one revision. Its match is shared, so change only a copy.

    Its log may hold only the latest entries, which keeps a late order as cheap as an early one.
    """

    listing: Listing
    match: Match[Any]

    @property
    def bot_to_act(self) -> str | None:
        return None if self.listing.wanted else self.listing.bots.get(self.match.to_act or "")


class _Cached(NamedTuple):
    game: OpenGame
    results: dict[Hashable, Any]


class GameService:
    def __init__(self, store: Store, broadcast: Broadcast) -> None:
        self.store = store
        self._broadcast = broadcast
        self._lock = threading.Lock()
        self._open: OrderedDict[str, _Cached] = OrderedDict()

    def open(self, id: str) -> OpenGame:
        listing = self._started(id)
        if cached := self._cached_at(listing):
            return OpenGame(listing, cached.game.match)
        return self._cache(self._load(self.store.games.read(id, RECENT_ENTRIES)))

    def open_whole(self, id: str) -> OpenGame:
        """The game with all of its log."""
        return self._load(self.store.games.read(self._started(id).id))

    def is_quick_to_view(self, id: str, viewpoint: str | None, since: int) -> bool:
        """Whether the game is cached, still going, and at most one revision past `since`."""
        cached = self._open.get(id)
        if cached is None or cached.game.match.to_act is None:
            return False
        return max(cached.game.listing.seen_by(viewpoint).revision - 1, 0) <= since

    def once(self, game: OpenGame, key: Hashable, work: Callable[[], _Value]) -> _Value:
        """The result of `work`, cached under `key` for this revision. Never change it."""
        cached = self._cached_at(game.listing)
        results = cached.results if cached else {}
        value: _Value = results[key] if key in results else results.setdefault(key, work())
        return value

    def change(self, game: OpenGame, act: Act, receipt: str = "") -> OpenGame:
        """Acts on a copy and stores it. Raises `StaleRevision` if the game has moved on."""
        id, match = game.listing.id, game.match.copy()
        wanted = self.play_out(game.listing, match, act)
        kept = _entries_in_common(game.match.log, match.log)
        amended = self._standing_orders_typed(game, match.log.since(kept))
        if amended:
            match.undoable = ()  # undoing the order would not restore the seat's standing orders
        rows, headline = MatchRows.of(match, kept), headline_of(game.listing.headline, match)
        is_over = match.to_act is None
        battle = campaign_state.battle_ended(self.store, id, match) if is_over else None
        with self.store.transaction():
            self.store.games.claim(id, game.listing.revision, receipt)
            # A side that has just played needs no notice that it is still to act.
            self.store.games.set(id, "notice_due", match.to_act not in (None, game.match.to_act))
            for side, orders in amended.items():
                seat = self.store.seats.of(id)[side]
                self.store.seats.put(id, seat._replace(standing_orders=orders))
            listing = self.store.games.advance(id, headline, rows, wanted)
            if is_over:
                record.note_game(self.store, listing, match)
            if battle:
                campaign_state.advance(self.store, battle)
        changed = self._cache(OpenGame(listing, match))
        self._announce(game.listing, listing)
        return changed

    def play_out(self, listing: Listing, match: Match[Any], act: Act) -> PendingRoll | None:
        """`act_and_answer` with the seats' standing orders, which under fog enter the state."""
        given = self._standing_orders(listing)
        # Not in a lesson, whose enemy is no player and whose log must match its script.
        if {*given, *listing.bots} >= set(match.game.sides):
            for side, orders in given.items():
                interventions.set_standing_orders(match, side, orders)
        return act_and_answer(match, act, given)

    def set_bots(self, listing: Listing, bots: Mapping[str, str]) -> None:
        """Takes a revision too, so that no order lands from whoever played the side before."""
        with self.store.transaction():
            self.store.games.claim(listing.id, listing.revision)
            self.store.games.claim_views(listing.id, listing.views or ())
            self.store.games.set(listing.id, "bots", bots)
            self.store.results.stop_counting(listing.id)

    def tell(self, id: str, side: str, code: str) -> None:
        """Adds a line to the chat about something that a side has done."""
        self.store.chat.add(id, side, code=code)
        self._broadcast.announce(id)

    def _standing_orders(self, listing: Listing) -> dict[str, JsonObject]:
        seats = self.store.seats.of(listing.id).values()
        return {s.side: s.standing_orders or {} for s in seats if s.side not in listing.bots}

    def _standing_orders_typed(self, game: OpenGame, new: list[Entry]) -> dict[str, JsonObject]:
        """By side: a seat's standing orders, if one of its new orders has changed them."""
        side, standing = game.match.to_act, catalog.GAMES[game.match.game.id].standing_orders
        if not (game.match.game.fog and standing and side):
            return {}
        given, amended = self._standing_orders(game.listing), dict[str, JsonObject]()
        for entry in new:
            if entry.side == side and side in given:
                with suppress(Refusal):  # a later order of a batch may name a piece just found
                    if orders := standing.amended(given[side], game.match.parse(entry.order)):
                        amended[side] = given[side] = orders
        return amended

    def _announce(self, before: Listing, after: Listing) -> None:
        """Under fog, only viewers whose own revision has changed hear of it."""
        for viewpoint in after.views or (None,):
            revision = after.seen_by(viewpoint).revision
            if revision != before.seen_by(viewpoint).revision:
                self._broadcast.announce(after.id, revision, viewpoint)

    def _started(self, id: str) -> Listing:
        listing = self.store.games.listing(id)
        if not listing.started:
            raise Refusal("turn", "server.not-started")
        return listing

    def _load(self, stored: StoredGame) -> OpenGame:
        listing, scenario, position, first, entries = stored
        revision = self.store.games.rules_revision(listing.id)
        with damage_named(listing.id):
            game = catalog.game_from_text(scenario).under(revision)
            if listing.has_fog != bool(game.fog):
                raise DamagedGame(listing.id)
            return OpenGame(listing, Match.from_json(game, position, entries, first))

    def _cached_at(self, listing: Listing) -> _Cached | None:
        cached = self._open.get(listing.id)
        return cached if cached and cached.game.listing.revision == listing.revision else None

    def _cache(self, game: OpenGame) -> OpenGame:
        id, match = game.listing.id, game.match.copy()
        first = match.log.number - len(match.undoable) - RECENT_ENTRIES
        match.log = _detached(match.log.since(first))
        with self._lock:
            earlier = self._open.get(id)
            if earlier is None or earlier.game.listing.revision <= game.listing.revision:
                self._open[id] = _Cached(OpenGame(game.listing, match), {})
            self._open.move_to_end(id)
            if len(self._open) > KEPT_OPEN:
                self._open.popitem(last=False)
        return game


def act_and_answer(
    match: Match[Any], act: Act, given: Mapping[str, JsonObject]
) -> PendingRoll | None:
    """Acts, then lets standing orders answer. Returns the order that waits for typed dice, if any.

    `given` has the standing orders of each side that a person plays.
    """
    try:
        act(match)
        standing_orders.execute(match, catalog.GAMES[match.game.id].standing_orders, given)
    except DiceNeeded as needed:
        if needed.interrupted is None:
            raise
        match.undoable = ()  # whoever has thrown the dice has seen them
        return PendingRoll(*needed.interrupted, needed.count, needed.purpose)
    match.undoable = match.undoable[-MOST_UNDOABLE:]  # setting up could go on for ever
    return None


def first_headline(game: Game[Any]) -> JsonObject:
    """A headline holds enough to list a game in either language without opening it."""
    definition = catalog.GAMES[game.id]
    return {
        "game": game.id,
        "title": game.document["title"]
        or {lang: Wording(lang)(definition.title) for lang in LANGUAGES},
        "sides": {
            lang: definition.text_view.names(game, Wording(lang))["side"] for lang in LANGUAGES
        },
        "to_act": None,
        "result": None,
    }


def headline_of(earlier: JsonObject, match: Match[Any]) -> JsonObject:
    summary = match.snapshot().summary
    return earlier | {key: summary[key] for key in ("turn", "turns", "to_act", "result")}


def _detached(entries: list[Entry]) -> Entry:
    """The last of a chain of copies, which holds on to no earlier entry."""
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
