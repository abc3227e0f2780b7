"""Opens stored games, and changes them one revision at a time."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from sangar import catalog
from sangar.core import (
    DiceNeeded,
    Game,
    JsonObject,
    Match,
    Refusal,
    forced_answers,
    interventions,
    umpire,
)
from sangar.core.log import Entry
from sangar.i18n import LANGUAGES, Wording
from sangar.interfaces import standing_orders
from sangar.server.errors import DamagedGame, NotFound, StaleRevision
from sangar.server.services import campaign_state, record
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.open_games import RECENT_ENTRIES, GameCache, OpenGame
from sangar.server.services.team_play import TeamPlay, joint_standing_orders
from sangar.server.store import Listing, Store
from sangar.server.store.game_listing import PendingRoll
from sangar.server.store.records import MatchRows, StoredGame, damage_named
from sangar.server.store.teams import UMPIRE, Teams, side_of

MOST_UNDOABLE = 250
LESSON_PREFIX = "lesson-"
"""A lesson's game has an id like `lesson-tanks-0a1b2c3d4e5f`."""

Act: TypeAlias = Callable[[Match[Any]], object]


class GameService:
    def __init__(self, store: Store, broadcast: Broadcast) -> None:
        self.store = store
        self._broadcast = broadcast
        self.cache = GameCache()

    def open(self, id: str) -> OpenGame:
        listing = self._started(id)
        if cached := self.cache.get(listing):
            return cached
        return self.cache.put(self._load(self.store.games.read(id, RECENT_ENTRIES)))

    def open_whole(self, id: str) -> OpenGame:
        """The game with all of its log."""
        return self._load(self.store.games.read(self._started(id).id))

    def open_further_back(self, game: OpenGame, first: int) -> OpenGame:
        """The game with its log from entry `first` on, unless much has been played meanwhile."""
        recent = game.match.log.number - first + RECENT_ENTRIES if first else None
        return self._load(self.store.games.read(game.listing.id, recent))

    def give(self, game: OpenGame, seat: str, orders: Sequence[str], receipt: str = "") -> OpenGame:
        """Carries out a batch of orders from a seat that must decide."""
        match = game.match.copy()
        if play := _team_play(game, match, seat):
            return self._change(game, match, lambda _: play.give(seat, orders), play, receipt)
        return self.change(game, partial(forced_answers.give_orders, orders=orders), receipt)

    def undo(self, game: OpenGame, seat: str, receipt: str = "") -> OpenGame:
        match = game.match.copy()
        if play := _team_play(game, match, seat):
            return self._change(game, match, lambda _: play.undo(seat), play, receipt)
        return self.change(game, forced_answers.take_back, receipt)

    def resume(self, game: OpenGame, seat: str, receipt: str = "") -> OpenGame:
        """Takes back a commander's "I am done"."""
        match = game.match.copy()
        if play := _team_play(game, match, seat):
            return self._change(game, match, lambda _: play.resume(seat), play, receipt)
        raise NotFound("team.refusal.no-team")

    def change(
        self, game: OpenGame, act: Act, receipt: str = "", *, paused: bool | None = None
    ) -> OpenGame:
        """Acts on a copy and stores it. Raises `StaleRevision` if the game has moved on.

        `paused` stops or starts the clocks with it.
        """
        match, teams = game.match.copy(), game.listing.teams
        play = TeamPlay(teams, match) if teams else None
        return self._change(game, match, act, play, receipt, paused)

    def _change(
        self,
        game: OpenGame,
        match: Match[Any],
        act: Act,
        play: TeamPlay | None,
        receipt: str,
        paused: bool | None = None,
    ) -> OpenGame:
        store, before, id = self.store, game.listing, game.listing.id
        wanted = self.play_out(before, match, act, play)
        kept = _entries_in_common(game.match.log, match.log)
        new = match.log.since(kept)
        amended = self._standing_orders_typed(game, new)
        # Undoing would not restore standing orders. A bot never undoes, and each state is stored.
        if amended or _last_to_order(match, play) in before.bots:
            match.undoable = ()
        rows, headline = MatchRows.of(match, kept), headline_of(before.headline, match)
        is_over, side = match.to_act is None, game.match.to_act
        battle = campaign_state.battle_ended(store, id, match) if is_over else None
        with store.transaction():
            store.games.claim(id, before.revision, receipt)
            for its_side, orders in amended.items():
                store.seats.put(id, store.seats.of(id)[its_side]._replace(standing_orders=orders))
            if play:
                self._store_teams(before, play, is_unseen=not new and kept > game.match.log.number)
            listing = store.games.advance(id, headline, rows, wanted)
            self._note_who_waits(before, listing)
            play_passed = match.to_act != side or any(e.side not in (side, None) for e in new)
            listing = self.run_clocks(listing, play_passed=play_passed, paused=paused)
            if any(map(umpire.is_umpires, new)):
                store.results.stop_counting(id)
            if is_over:
                record.note_game(store, listing, match)
            if battle:
                campaign_state.advance(store, battle)
        changed = self.cache.put(OpenGame(listing, match))
        self._announce(before, listing)
        return changed

    def play_out(
        self, listing: Listing, match: Match[Any], act: Act, play: TeamPlay | None = None
    ) -> PendingRoll | None:
        """`act_and_answer` with the seats' standing orders, which under fog enter the state."""
        given = self.standing_orders(listing, match.game)
        # Not in a lesson, whose enemy is no player and whose log must match its script.
        if {*given, *listing.bots} >= set(match.game.sides):
            for side, orders in given.items():
                interventions.set_standing_orders(match, side, orders)
        return act_and_answer(match, act, given, play)

    def run_clocks(
        self, listing: Listing, *, play_passed: bool = False, paused: bool | None = None
    ) -> Listing:
        """Charges the time used, and runs the clocks of those who must decide. In a transaction."""
        if not (clocks := listing.clocks):
            return listing
        now = self.store.uptime.now()
        clocks = clocks.deciding_now(now, listing.people_due, play_passed=play_passed)
        if paused is not None:
            clocks = clocks.at(now, paused=paused)
        self.store.games.set_clocks(listing.id, clocks)
        return listing._replace(clocks=clocks)

    def set_bots(self, listing: Listing, bots: Mapping[str, str]) -> None:
        """Takes a revision too, so that no order lands from whoever played the seat before."""
        store, id = self.store, listing.id
        with store.transaction():
            store.games.claim(id, listing.revision)
            store.games.claim_views(id, listing.views or ())
            store.games.set(id, "bots", bots)
            store.results.stop_counting(id)
            now = store.games.listing(id)
            for seat in listing.bots.keys() - bots.keys():
                clocks = now.clocks and now.clocks.on_return(store.uptime.now(), seat)
                now = now._replace(clocks=clocks)
            self.run_clocks(now)

    def tell(self, id: str, seat: str, code: str) -> None:
        """Adds a line to the chat about something that a seat has done."""
        self.store.chat.add(id, seat, code=code)
        self._broadcast.announce(id)

    def standing_orders(self, listing: Listing, game: Game[Any]) -> dict[str, JsonObject]:
        """By side, for each that has a person or a team."""
        seats = self.store.seats.of(listing.id).values()
        given = {s.id: s.standing_orders or {} for s in seats if s.id not in listing.bots}
        return by_side(game, given, listing.teams)

    def _store_teams(self, before: Listing, play: TeamPlay, *, is_unseen: bool) -> None:
        """`is_unseen` is for a change that leaves the log alone, and so only its team learns of."""
        if self.store.games.listing(before.id).teams != before.teams:  # as by dividing the pieces
            raise StaleRevision
        teams = play.at_revision(lambda side: before.seen_by(side).revision)
        self.store.games.set_teams(before.id, teams)
        if is_unseen:
            self.store.games.claim_views(before.id, [before.headline["to_act"]])

    def _note_who_waits(self, before: Listing, after: Listing) -> None:
        """A seat that has just played needs no notice that it is still to act."""
        is_news = not set(after.due) <= set(before.due)
        if is_news or len(after.due) <= 1 >= len(before.due):
            self.store.games.set(after.id, "notice_due", is_news)

    def _standing_orders_typed(self, game: OpenGame, new: list[Entry]) -> dict[str, JsonObject]:
        """By side: a seat's standing orders, if one of its new orders has changed them."""
        side, standing = game.match.to_act, catalog.GAMES[game.match.game.id].standing_orders
        if not (game.match.game.fog and standing and side):
            return {}
        given, amended = (
            self.standing_orders(game.listing, game.match.game),
            dict[str, JsonObject](),
        )
        for entry in new:
            if entry.side == side and side in given:
                with suppress(Refusal):  # a later order of a batch may name a piece just found
                    if orders := standing.amended(given[side], game.match.parse(entry.order)):
                        amended[side] = given[side] = orders
        return amended

    def _announce(self, before: Listing, after: Listing) -> None:
        """Under fog, only the umpire and viewers whose own revision has changed hear of it."""
        for viewpoint in after.views or (None,):
            revision = after.seen_by(viewpoint).revision
            if revision != before.seen_by(viewpoint).revision:
                self._broadcast.announce(after.id, revision, viewpoint)
        if after.views:
            self._broadcast.announce(after.id, after.revision, UMPIRE)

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


def _team_play(game: OpenGame, match: Match[Any], seat: str) -> TeamPlay | None:
    teams = game.listing.teams
    return TeamPlay(teams, match) if teams and side_of(seat) in teams.sides else None


def _last_to_order(match: Match[Any], play: TeamPlay | None) -> str | None:
    """The seat whose orders could be undone."""
    return play.teams.progress.last if play and match.to_act in play.teams.sides else match.to_act


def by_side(
    game: Game[Any], by_seat: Mapping[str, JsonObject], teams: Teams | None
) -> dict[str, JsonObject]:
    """The standing orders of each side that has a team, or whose one seat has some."""
    joint = {
        side: joint_standing_orders(game, team, by_seat)
        for side, team in (teams.sides.items() if teams else ())
    }
    return {side: by_seat[side] for side in game.sides if side in by_seat} | joint


def act_and_answer(
    match: Match[Any], act: Act, given: Mapping[str, JsonObject], play: TeamPlay | None = None
) -> PendingRoll | None:
    """Acts, then lets standing orders answer. Returns the order that waits for typed dice, if any.

    `given` has the standing orders of each side that a person or a team plays.
    """
    standing = catalog.GAMES[match.game.id].standing_orders

    def answer() -> None:
        forced_answers.give_forced_answers(match)
        standing_orders.execute(match, standing, given)

    try:
        act(match)
        standing_orders.execute(match, standing, given)
        if play:
            play.settle(given, answer)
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
    return earlier | {key: summary[key] for key in ("turn", "turns", "phase", "to_act", "result")}


def _entries_in_common(a: Entry | None, b: Entry | None) -> int:
    while a is not None and b is not None:
        if a is b:
            return a.number + 1
        a, b = (a.previous, b) if a.number > b.number else (a, b.previous)
    return 0
