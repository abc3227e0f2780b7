"""Creates games and fills their seats. Play begins when the last seat is taken."""

import secrets
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sangar import catalog
from sangar.core import Game, JsonObject, Match
from sangar.core.dice import DiceCommitment
from sangar.core.forced_answers import give_forced_answers
from sangar.files.document import Document
from sangar.i18n import Message
from sangar.server.bodies import ClubTerms
from sangar.server.errors import Forbidden, NoSuchGame, OverLimit, ServerError
from sangar.server.hosting import Limits
from sangar.server.services.games import (
    GameService,
    act_and_answer,
    by_side,
    first_headline,
    headline_of,
)
from sangar.server.services.links import replace_seat_link
from sangar.server.services.team_play import TeamPlay, with_pieces_divided
from sangar.server.store.clocks import Clocks
from sangar.server.store.game_listing import PendingRoll
from sangar.server.store.records import MatchRows
from sangar.server.store.seats import Seat
from sangar.server.store.teams import UMPIRE, Teams, seat_ids
from sangar.server.store.tokens import Grant, digest

USUAL_TERMS = ClubTerms()


class SeatTaker(NamedTuple):
    """Someone who takes a seat. `visitor` is their browser, if they come in one."""

    visitor: str | None = None
    player: str = ""
    randomness: str = ""
    army: Sequence[JsonObject] | None = None
    receipt: str = ""
    """Chosen by the page. A repeated request with it gives the same game."""
    scenario: str = ""
    """The id under which a new game counts for its players' records, if it does."""

    def game_id(self) -> str:
        if self.visitor and self.receipt:
            return digest(f"{self.visitor} {self.receipt}")[:12]
        return secrets.token_hex(6)


class CreatedGame(NamedTuple):
    """By seat: the tokens of the seats that were taken, and the invitations to the rest."""

    id: str
    tokens: dict[str, str]
    invitations: dict[str, str]


class _Beginning(NamedTuple):
    """A game's first rows. They are made before the transaction, which every order waits for."""

    headline: JsonObject
    rows: MatchRows
    wanted: PendingRoll | None
    teams: Teams | None

    @classmethod
    def of(
        cls, match: Match[Any], bots: Collection[str], teams: Teams | None = None
    ) -> "_Beginning":
        game = match.game
        play = TeamPlay(with_pieces_divided(teams, game), match) if teams else None
        people: dict[str, JsonObject] = {side: {} for side in game.sides if side not in bots}
        given = by_side(game, people, play.teams if play else None)
        wanted = act_and_answer(match, give_forced_answers, given, play)
        headline = headline_of(first_headline(game), match)
        return cls(headline, MatchRows.of(match, 0), wanted, play.teams if play else None)


class Seating(NamedTuple):
    """The slow part of taking a seat. It is valid while the dice commitment is still `before`."""

    before: DiceCommitment
    after: DiceCommitment
    game: Game[Any]
    beginning: _Beginning | None


class Lobby:
    def __init__(self, games: GameService, limits: Limits) -> None:
        self._games = games
        self._store = games.store
        self._limits = limits

    def create(
        self,
        game: Game[Any],
        host: SeatTaker,
        *,
        name: str = "",
        bots: Mapping[str, str],
        invited: Collection[str] = (),
        buying: Collection[str] = (),
        terms: ClubTerms = USUAL_TERMS,
    ) -> CreatedGame:
        """Creates a game with sealed dice. Invited sides that are `buying` bring an army.

        `bots` and `invited` name seats. The host takes the rest.
        """
        seats, teams = seats_in(game, terms), Teams.of_sizes(terms.teams)
        own = [seat for seat in seats if seat not in bots and seat not in invited]
        pledge = DiceCommitment.new()._replace(randomness=dict.fromkeys(own, host.randomness))
        beginning = (
            None if invited else _Beginning.of(Match.begin(game, pledge.dice()), bots, teams)
        )
        store = self._store
        with store.transaction():
            if repeated := self.repeated(host):
                return repeated
            created = self._insert(game, host, name, bots, invited, seats)
            store.games.set(created.id, "pledge", pledge.as_json())
            for seat in invited:
                store.seats.put(created.id, Seat.with_id(seat, taken=False, buys=seat in buying))
            self._set_terms(created.id, terms)
            if beginning:
                self._begin(created.id, beginning)
        return created

    def _set_terms(self, id: str, terms: ClubTerms) -> None:
        games, teams = self._store.games, Teams.of_sizes(terms.teams)
        games.set_teams(id, teams)
        games.set_clocks(id, Clocks(terms=terms.clock) if terms.clock else None)
        games.set(id, "challenge", terms.challenge)
        games.set(id, "spectators", terms.spectators)
        if teams:  # a record is of what a player did alone
            self._store.results.stop_counting(id)

    def create_from_match(
        self,
        match: Match[Any],
        host: SeatTaker,
        *,
        name: str = "",
        bots: Mapping[str, str],
        pledge: DiceCommitment | None = None,
        id: str = "",
        seats: Iterable[Seat] = (),
        also: Callable[[str], None] | None = None,
        terms: ClubTerms = USUAL_TERMS,
    ) -> CreatedGame:
        """Creates a game from a match: a branch, an import, a lesson, or one with typed dice.

        `also` is given the game's id inside the transaction, which it may add to or fail.
        """
        beginning = _Beginning.of(match, bots, Teams.of_sizes(terms.teams))
        ids = seats_in(match.game, terms)
        with self._store.transaction():
            if repeated := self.repeated(host):
                return repeated
            created = self._insert(match.opening, host, name, bots, (), ids, id)
            self._set_terms(created.id, terms)
            self._store.games.set(created.id, "pledge", pledge and pledge.as_json())
            for seat in seats:
                self._store.seats.put(created.id, seat)
            self._begin(created.id, beginning)
            if also:
                also(created.id)
        return created

    def repeated(self, host: SeatTaker) -> CreatedGame | None:
        """The game that this request has already made, if any, with new invitations."""
        store, id = self._store, host.game_id()
        if not store.games.exists(id):
            return None
        if not store.tokens.held(host.visitor or "", id):
            raise NoSuchGame  # its link has been replaced since
        empty = [seat for seat in store.seats.of(id).values() if not seat.taken]
        return CreatedGame(
            id, {}, {s.id: store.tokens.issue(Grant(id, "invitation", s.id)) for s in empty}
        )

    def seating(self, id: str, seat_id: str, taker: SeatTaker) -> Seating | None:
        """Prepares for `take_seat`, outside any transaction. None if the seat is not free."""
        with self._store.transaction(write=False):
            listing, seats = self._store.games.listing(id), self._store.seats.of(id)
            scenario = self._store.games.scenario(id)
        seat = seats[seat_id]
        if seat.taken or listing.pledge is None:
            return None
        game = _with_army(catalog.game_from_text(scenario), seat, taker.army)
        pledge, beginning = listing.pledge.adding(seat.id, taker.randomness), None
        if all(other.taken or other is seat for other in seats.values()):
            beginning = _Beginning.of(Match.begin(game, pledge.dice()), listing.bots, listing.teams)
        return Seating(listing.pledge, pledge, game, beginning)

    def take_seat(
        self, id: str, seat_id: str, taker: SeatTaker, seating: Seating | None = None
    ) -> str:
        """Takes an invited seat and returns its token. The last seat starts the game."""
        store = self._store
        with store.transaction():
            if store.seats.of(id)[seat_id].taken:
                return self._take_over(id, seat_id, taker)
            if seating is None or seating.before != store.games.listing(id).pledge:
                seating = self.seating(id, seat_id, taker)
            if seating is None:
                raise Forbidden("server.invitation-used")
            store.games.set_scenario(id, seating.game)  # under today's revision of the rules
            store.games.set(id, "pledge", seating.after.as_json())
            seat = store.seats.of(id)[seat_id]
            store.seats.put(id, seat._replace(taken=True, player=taker.player))
            store.tokens.use_invitation(id, seat_id)
            if seating.beginning:
                self._begin(id, seating.beginning)
                store.games.set(id, "notice_due", value=True)
            return store.tokens.issue(Grant(id, "seat", seat_id), taker.visitor)

    def _take_over(self, id: str, seat_id: str, taker: SeatTaker) -> str:
        """Takes a seat that is being handed on. Its last player's links stop working."""
        store = self._store
        if Grant(id, "invitation", seat_id) not in store.tokens.of(id):
            raise Forbidden("server.invitation-used")
        if taker.army is not None:
            raise ServerError(Message("server.army-given"))
        store.tokens.use_invitation(id, seat_id)
        token = replace_seat_link(store, id, seat_id)
        if taker.visitor:
            store.tokens.give(Grant(id, "seat", seat_id), taker.visitor)
        store.seats.put(id, store.seats.of(id)[seat_id]._replace(player=taker.player, notify=""))
        store.results.stop_counting(id)
        store.chat.add(id, seat_id, code="team.chat.handed-on")
        return token

    def _insert(
        self,
        game: Game[Any],
        host: SeatTaker,
        name: str,
        bots: Mapping[str, str],
        invited: Collection[str],
        seats: Iterable[str],
        id: str = "",
    ) -> CreatedGame:
        store, created = self._store, CreatedGame(id or host.game_id(), {}, {})
        if store.games.count() >= self._limits.games:
            raise OverLimit("server.limit.games", self._limits.games)
        store.games.create(created.id, name, bots, first_headline(game))
        store.games.set_scenario(created.id, game)
        if host.scenario:
            store.results.count(created.id, host.scenario)
        for seat in seats:
            if seat in invited:
                created.invitations[seat] = store.tokens.issue(
                    Grant(created.id, "invitation", seat)
                )
            elif seat not in bots:
                store.seats.put(created.id, Seat.with_id(seat, player=host.player, is_host=True))
                created.tokens[seat] = store.tokens.issue(
                    Grant(created.id, "seat", seat), host.visitor
                )
        if host.visitor and not created.tokens:
            store.tokens.issue(
                Grant(created.id, "spectator", ""), host.visitor, issuer=host.visitor
            )
        return created

    def _begin(self, id: str, beginning: _Beginning) -> None:
        games, (headline, rows, wanted, teams) = self._store.games, beginning
        games.claim(id, games.listing(id).revision)
        games.set_teams(id, teams)
        games.set(id, "challenge", value=False)
        self._games.run_clocks(games.advance(id, headline, rows, wanted))


def seats_in(game: Game[Any], terms: ClubTerms) -> list[str]:
    commanders = [id for side in game.sides for id in seat_ids(side, terms.teams.get(side, 1))]
    return [*commanders, UMPIRE] if terms.umpire else commanders


def _with_army(game: Game[Any], seat: Seat, army: Sequence[JsonObject] | None) -> Game[Any]:
    if army is None:
        return game
    if not seat.buys:
        raise ServerError(Message("server.army-given"))
    document = Document("army", game.document)
    if "generated" in game.document:
        return catalog.read_scenario(catalog.with_force(document, seat.side, army))
    return catalog.read_scenario(catalog.with_army(document, seat.side, units=list(army)))
