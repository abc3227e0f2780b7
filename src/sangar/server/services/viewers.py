"""A viewer: someone at one game, with the seats that they hold and what they may know and do."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from sangar import catalog
from sangar.core import Game, Match, Refusal, interventions
from sangar.core.fog import SPECTATOR
from sangar.core.snapshot import Snapshot
from sangar.core.teams import Command
from sangar.i18n import Language, Wording
from sangar.server.bodies import DAY
from sangar.server.errors import Forbidden, NoSuchGame, NoToken, StaleRevision
from sangar.server.services.container import Services
from sangar.server.services.games import Act
from sangar.server.services.open_games import OpenGame
from sangar.server.services.team_play import command_of, commanded
from sangar.server.store import Listing
from sangar.server.store.seats import Seat
from sangar.server.store.teams import UMPIRE, side_of
from sangar.server.store.tokens import Grant


class Caller(NamedTuple):
    """Who sent a request, whatever game it is about."""

    services: Services
    visitor: str
    """The digest of the browser's cookie."""
    is_owner: bool
    language: Language

    @property
    def words(self) -> Wording:
        return Wording(self.language)

    def grants(self, id: str) -> list[Grant]:
        """The browser's access to a game.

        The owner of a local Sangar who holds no token has every seat, or under fog only watches.
        """
        store = self.services.store
        grants = store.tokens.held(self.visitor, id)
        if grants or not self.is_owner:
            return grants
        watching = Grant(id, "spectator", "")
        if store.games.has_fog(id):  # a seat that the owner left can still be put back
            return [] if id in store.tokens.games_left(self.visitor) else [watching]
        taken = [seat for seat in store.seats.of(id).values() if seat.taken]
        return [watching, *(Grant(id, "seat", seat.id) for seat in taken)]

    def may_follow(self, id: str, viewpoint: str | None) -> bool:
        """Whether the browser still has access, and a seat if the viewpoint is not for all."""
        grants = self.grants(id)
        seats = [grant.seat for grant in grants if grant.kind == "seat"]
        return viewpoint in (*seats, *map(side_of, seats)) if viewpoint else bool(grants)

    def viewer(self, id: str, grants: Sequence[Grant], side: str | None = None) -> "Viewer":
        seats = self.services.store.seats.of(id)
        umpire = seats.pop(UMPIRE, None)
        return Viewer(self, id, grants, seats, umpire, side)

    def viewer_in_browser(self, id: str, side: str | None) -> "Viewer":
        grants = self.grants(id)
        if not any(grant.kind in ("seat", "spectator") for grant in grants):
            raise NoSuchGame  # and not `Forbidden`, which would say that the game exists
        if self.is_owner:  # who has access even to a game that is not there
            self.services.store.games.listing(id)
        return self.viewer(id, grants, side)

    def grant_of_token(self, id: str, token: str | None) -> Grant:
        grant = self.services.store.tokens.find(token) if token else None
        if grant is None or grant.game != id:
            raise NoToken
        return grant

    def viewer_with_token(self, id: str, token: str | None) -> "Viewer":
        grant = self.grant_of_token(id, token)
        if grant.kind == "used-invitation":
            raise Forbidden("server.invitation-used")
        return self.viewer(id, [grant])


@dataclass(frozen=True)
class Viewer:
    """Made for one request. Whatever it is sent must come from `known`, `fork` or its own log."""

    caller: Caller
    id: str
    grants: Sequence[Grant]
    seats: Mapping[str, Seat]
    """The seats of the people who command, by id."""
    umpire: Seat | None
    asked_side: str | None = None
    """The side whose view a browser with several seats has asked for, or `UMPIRE`."""

    @property
    def server(self) -> Services:
        return self.caller.services

    @cached_property
    def held(self) -> list[Seat]:
        """The viewer's own seats as a commander. A spectator has none."""
        # Grants come in the order of their digests, which changes whenever a link is replaced.
        ids = sorted(grant.seat for grant in self.grants if grant.kind == "seat")
        return [self.seats[id] for id in ids if id != UMPIRE]

    @cached_property
    def is_umpire(self) -> bool:
        return Grant(self.id, "seat", UMPIRE) in self.grants

    @property
    def is_seated(self) -> bool:
        return bool(self.held) or self.is_umpire

    @property
    def all_seats(self) -> list[Seat]:
        return [*self.seats.values(), *filter(None, [self.umpire])]

    @property
    def own_seats(self) -> list[Seat]:
        """`held`, and the umpire's if the viewer has it."""
        return [*self.held, self.umpire] if self.umpire and self.is_umpire else self.held

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(seat.side for seat in self.held))

    @property
    def players(self) -> dict[str, str]:
        """By side: the names of its people, for each that has any."""
        names: dict[str, list[str]] = {}
        for seat in (seat for seat in self.seats.values() if seat.player):
            names.setdefault(seat.side, []).append(seat.player)
        return {side: ", ".join(each) for side, each in names.items()}

    @cached_property
    def listing(self) -> Listing:
        return self.server.store.games.listing(self.id)

    @cached_property
    def game(self) -> OpenGame:
        return self.server.games.open(self.id)

    @cached_property
    def viewpoint(self) -> str | None:
        """Whose knowledge it gets under fog: a side's or `SPECTATOR`'s. None for the truth."""
        if not self.listing.has_fog or self._looks_as_umpire:
            return None
        if self.asked_side:
            return self.require_seat(self.asked_side)
        sides = self.sides_played(self.listing) or self.sides
        return sides[0] if len(sides) == 1 else SPECTATOR

    @property
    def _looks_as_umpire(self) -> bool:
        """A lone player who umpires their own game has to ask for that view."""
        return self.is_umpire and (not self.held or self.asked_side == UMPIRE)

    @property
    def channel(self) -> str | None:
        """Whose announcements it hears."""
        return UMPIRE if self.viewpoint is None and self.listing.has_fog else self.viewpoint

    def knows_all_of(self, side: str) -> bool:
        return self.viewpoint in (None, side)

    def known(self, game: OpenGame | None = None) -> Snapshot[Any]:
        """The game and its position as the viewer knows them."""
        return (game or self.game).match.snapshot(self.viewpoint)

    def fork(self, game: OpenGame | None = None) -> Match[Any]:
        """A match to try things on, which holds only what the viewer knows."""
        listing, match = game = game or self.game
        if self.channel == UMPIRE:
            return match.fork_of_the_truth()
        if self.viewpoint:
            # Otherwise they would appear with the enemy's next order, even a hidden one.
            orders = self.server.games.standing_orders(listing, match.game).get(self.viewpoint)
            if orders is not None:
                match = match.copy()
                interventions.set_standing_orders(match, self.viewpoint, orders)
        return commanded(match.fork(viewer=self.viewpoint), self.command(game))

    def command(self, game: OpenGame) -> Command | None:
        """Its part of the side to act, if that is its own and has a team."""
        listing, acting = game.listing, game.match.to_act
        if not (listing.teams and acting in self.sides and self.knows_all_of(acting)):
            return None
        return command_of(listing.teams, game.match.game, self.seat_at(listing).id)

    @property
    def words(self) -> Wording:
        return self.words_at(self.game)

    def words_at(self, game: OpenGame) -> Wording:
        """The viewer's language, with the names of the sides and pieces that it knows."""
        return _wording(self.known(game).game, self.caller.language)

    @property
    def error_words(self) -> Wording:
        """`words`, unless that would mean opening the game."""
        return self.words if {"game", "viewpoint"} <= vars(self).keys() else self.caller.words

    @property
    def has_company(self) -> bool:
        """Whether a seat is someone else's."""
        return len(self.own_seats) < len(self.all_seats)

    @property
    def is_invited(self) -> bool:
        return any(grant.kind == "invitation" for grant in self.grants) and not self.is_seated

    @property
    def _is_here_as_owner(self) -> bool:
        tokens = self.server.store.tokens
        return self.caller.is_owner and not tokens.held(self.caller.visitor, self.id)

    @property
    def may_rename(self) -> bool:
        """A game between bots belongs to the browser that began it, and not to its spectators."""
        if self.is_seated or self._is_here_as_owner:
            return True
        if self.all_seats:
            return False
        creator = self.server.store.tokens.issuer(Grant(self.id, "spectator", ""))
        return self.caller.is_owner or creator == self.caller.visitor

    @property
    def may_delete(self) -> bool:
        if any(seat.taken and seat not in self.own_seats for seat in self.all_seats):
            return self._is_here_as_owner
        return self.may_rename or self.caller.is_owner

    @property
    def seat(self) -> Seat:
        return self.seat_at(self.listing)

    def seat_at(self, listing: Listing) -> Seat:
        """The seat that the request is from. At a shared screen it is the one looking or to act."""
        if not self.held:
            raise Forbidden("server.watching")
        if len(self.held) == 1:
            return self.held[0]
        listing = listing.seen_by(self.viewpoint)

        def rank(seat: Seat) -> tuple[bool, ...]:
            is_waiting = seat.side != listing.headline["to_act"], seat.id not in listing.due
            return seat.side != self.viewpoint, seat.id in listing.bots, *is_waiting

        return min(self.held, key=rank)

    @property
    def speaker(self) -> Seat:
        """`seat`, or the umpire's for a viewer who commands nothing."""
        return self.own_seats[0] if self.is_umpire and not self.held else self.seat

    @property
    def side(self) -> str:
        return self.seat.side

    def sides_played(self, listing: Listing) -> tuple[str, ...]:
        """The viewer's sides, without the seats that it has handed over to the computer."""
        return tuple(dict.fromkeys(seat.side for seat in self.held if seat.id not in listing.bots))

    def is_due(self, listing: Listing) -> bool:
        return any(seat.id in listing.people_due for seat in self.held)

    def decides(self, game: OpenGame) -> bool:
        return self.is_due(game.listing) and self.channel in (None, game.match.to_act)

    def throws_the_dice(self, game: OpenGame) -> bool:
        """People throw for the computer too."""
        return self.decides(game) or bool(self.held and game.match.to_act in game.listing.bots)

    def is_abandoned(self, game: OpenGame, seat: str) -> bool:
        listing = game.listing.seen_by(self.viewpoint)
        waited = time.time() - listing.updated
        long_enough = waited >= self.server.hosting.settings.abandoned_after_days * DAY
        return long_enough and seat in listing.due

    def only_partners_acted(self, game: OpenGame, revision: int) -> bool:
        """Whether the viewer may give an order for that revision, though it is not the latest."""
        if not (teams := game.listing.teams) or not self.held:
            return False
        now, progress = game.listing.seen_by(self.viewpoint).revision, teams.progress
        since = progress.accepted_since.get(self.seat_at(game.listing).id)
        return progress.revision == now and since is not None and since <= revision < now

    def require_seat(self, side: str) -> str:
        if side not in self.sides:
            raise Forbidden("server.not-your-seat")
        return side

    def require_revision(self, revision: int, game: OpenGame | None = None) -> None:
        if revision != (game or self.game).listing.seen_by(self.viewpoint).revision:
            raise StaleRevision

    def require_updated(self, updated: float | None, game: OpenGame | None = None) -> None:
        """Catches a revision number that was used again after a backup was restored."""
        if updated not in (None, (game or self.game).listing.seen_by(self.viewpoint).updated):
            raise StaleRevision

    def require_decision(self, game: OpenGame | None = None) -> None:
        game = game or self.game
        if game.match.to_act is None:
            raise Refusal("turn", "match.over")
        if game.listing.wanted:
            raise Refusal("turn", "server.dice-wanted")
        if self.decides(game):
            return
        if not self.held:
            raise Forbidden(
                "umpire.server.no-side" if self.is_umpire else "server.watching", "turn"
            )
        if self.is_due(game.listing):
            raise Forbidden("server.other-sides-view", "turn")
        if game.match.to_act in self.sides_played(game.listing):
            raise Forbidden("team.refusal.partners-turn", "teams")
        is_computer = set(game.listing.seats_of(game.match.to_act)) <= game.listing.bots.keys()
        raise Forbidden("server.computer-to-act" if is_computer else "server.not-your-turn", "turn")

    def change(self, act: Act, receipt: str = "", game: OpenGame | None = None) -> OpenGame:
        changed = self.server.games.change(game or self.game, act, receipt)
        self.server.opponents.wake(changed.listing)
        return changed


@lru_cache(maxsize=256)
def _wording(game: Game[Any], language: Language) -> Wording:
    return catalog.wording_for(game, Wording(language))
