"""Who is at a game: which seats they hold, and so what they may do."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from sangar import catalog
from sangar.core import JsonObject, Refusal
from sangar.core.forced_answers import give_orders
from sangar.i18n import Wording
from sangar.server.errors import Forbidden, NoSuchGame, NotFound
from sangar.server.hosting import DAY
from sangar.server.routes.dependencies import Services, is_owner, services_of, visitor_of, words_for
from sangar.server.services.games import Act, OpenGame
from sangar.server.store.seats import Seat
from sangar.server.store.tokens import Grant


@dataclass(frozen=True)
class Viewer:
    """`sides` are the seats held. A spectator has none."""

    connection: HTTPConnection
    id: str
    sides: tuple[str, ...]
    seats: Mapping[str, Seat]

    @property
    def server(self) -> Services:
        return services_of(self.connection)

    @cached_property
    def game(self) -> OpenGame:
        game = self.server.games.open(self.id)
        self.connection.state.game = game.match.game  # a refusal too calls pieces by their names
        return game

    @cached_property
    def words(self) -> Wording:
        return self.server.games.words(self.game, words_for(self.connection).language)

    @property
    def has_company(self) -> bool:
        """Whether a seat is someone else's."""
        return len(self.sides) < len(self.seats)

    @property
    def is_invited(self) -> bool:
        kinds = {key.kind for key in keys_of(self.connection, self.id)}
        return "invitation" in kinds and not self.sides

    @property
    def may_rename(self) -> bool:
        """A game between bots belongs to the browser that began it, and not to its spectators."""
        if self.sides:
            return True
        if self.seats:
            return False
        began = self.server.store.keys.issuer(Grant(self.id, "spectator", ""))
        return is_owner(self.connection) or began == visitor_of(self.connection)

    @property
    def may_delete(self) -> bool:
        taken = {side for side, seat in self.seats.items() if seat.taken}
        return taken <= set(self.sides) and (self.may_rename or is_owner(self.connection))

    @property
    def side(self) -> str:
        """The seat that speaks. At a shared screen it is the one to act."""
        if not self.sides:
            raise Forbidden("server.watching")
        if len(self.sides) == 1:
            return self.sides[0]
        listing = self.server.store.games.listing(self.id)
        return min(self.sides, key=lambda s: (s in listing.bots, s != listing.headline["to_act"]))

    def require_seat(self, side: str) -> str:
        if side not in self.sides:
            raise Forbidden("server.not-your-seat")
        return side

    def decides(self, game: OpenGame) -> bool:
        acting = game.match.to_act
        return acting in self.sides and acting not in game.listing.bots

    def throws_the_dice(self, game: OpenGame) -> bool:
        """People throw for the computer too."""
        return self.decides(game) or bool(self.sides and game.match.to_act in game.listing.bots)

    def is_abandoned(self, game: OpenGame, side: str) -> bool:
        waited = time.time() - game.listing.updated
        long_enough = waited >= self.server.hosting.settings.abandoned_after_days * DAY
        return long_enough and side == game.match.to_act

    def require_decision(self) -> None:
        if self.game.match.to_act is None:
            raise Refusal("turn", "match.over")
        if self.game.listing.wanted:
            raise Refusal("turn", "server.dice-wanted")
        if not self.decides(self.game):
            code = "server.computer-to-act" if self.game.bot_to_act else "server.not-your-turn"
            raise Forbidden(code if self.sides else "server.watching", "turn")

    def give(self, orders: list[str], revision: int, receipt: str = "") -> OpenGame:
        return self.decide(lambda match: give_orders(match, orders), revision, receipt)

    def decide(self, act: Act, revision: int, receipt: str = "") -> OpenGame:
        if self.sides:  # the loser of a race hears that, though the turn may have passed too
            self.game.require_revision(revision)
        self.require_decision()
        return self.change(act, receipt)

    def standing_orders(self, new: JsonObject | None = None) -> JsonObject:
        """Those of the seat that speaks, replaced first if new ones are given."""
        store, game, side = self.server.store, self.game.match.game, self.side
        standing = catalog.GAMES[game.id].standing_orders
        if standing is None:
            raise NotFound("server.no-standing-orders")
        with store.transaction(write=new is not None):
            seat = store.seats.of(self.id)[side]
            if new is None:
                return standing.checked(game, side, seat.standing_orders or {})
            checked = standing.checked(game, side, new)
            store.seats.put(self.id, seat._replace(standing_orders=checked))
            return checked

    def change(self, act: Act, receipt: str = "") -> OpenGame:
        changed = self.server.games.change(self.game, act, receipt)
        self.server.opponents.wake(changed.listing)
        return changed


def viewer_for(connection: HTTPConnection, id: str, keys: list[Grant]) -> Viewer:
    seats = services_of(connection).store.seats.of(id)
    # Keys come in the order of their digests, which changes whenever a link is replaced.
    sides = sorted(key.side for key in keys if key.kind == "seat")
    return Viewer(connection, id, tuple(sides), seats)


def keys_of(connection: HTTPConnection, id: str) -> list[Grant]:
    """A browser's keys to a game. The owner of a local Sangar needs none, and has every seat."""
    server = services_of(connection)
    keys = server.store.keys.held(visitor_of(connection), id)
    if keys or not is_owner(connection):
        return keys
    taken = [side for side, seat in server.store.seats.of(id).items() if seat.taken]
    return [Grant(id, "spectator", ""), *(Grant(id, "seat", side) for side in taken)]


async def _in_a_browser(connection: HTTPConnection, id: str) -> Viewer:
    """These few rows never wait for a writer, and cost less to read than a thread would."""
    keys = keys_of(connection, id)
    if not any(key.kind in ("seat", "spectator") for key in keys):
        raise NoSuchGame  # which does not even say that there is one
    if is_owner(connection):  # who has keys even to what is not there
        services_of(connection).store.games.listing(id)
    return viewer_for(connection, id, keys)


AtGame = Annotated[Viewer, Depends(_in_a_browser)]
