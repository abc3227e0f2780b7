"""A seat's changes to a game: orders, undo, conceding, typed dice and standing orders."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from sangar import catalog
from sangar.core import JsonObject, Match, Refusal, forced_answers, interventions
from sangar.core.fog import SPECTATOR
from sangar.server.bodies import Change
from sangar.server.errors import Forbidden, NotFound, StaleRevision
from sangar.server.payloads import GameView, SeatStandingOrders
from sangar.server.services import clocks, teams, umpire
from sangar.server.services.game_view import view
from sangar.server.services.open_games import OpenGame
from sangar.server.services.viewers import Viewer


def give_orders(viewer: Viewer, change: Change, orders: Sequence[str]) -> GameView:
    return view(viewer, order(viewer, change, orders), change.revision)


def order(viewer: Viewer, change: Change, orders: Sequence[str]) -> OpenGame:
    if viewer.command(viewer.game) and is_concession(orders[0]):
        return give_up(viewer, viewer.side, revision=change.revision, receipt=change.receipt)
    give = partial(viewer.server.games.give, orders=orders, receipt=change.receipt)
    return _decide(viewer, change, give)


def is_concession(order: str) -> bool:
    return order.strip().casefold() == "concede"


def undo(viewer: Viewer, change: Change) -> GameView:
    take_back = partial(viewer.server.games.undo, receipt=change.receipt)
    return view(viewer, _decide(viewer, change, take_back), change.revision)


def resume(viewer: Viewer, change: Change) -> GameView:
    """Takes back "I am done". Partners may be playing, so the revision need not be the latest."""
    games = viewer.server.games
    while True:
        with suppress(StaleRevision):
            game = games.open(viewer.id)
            changed = games.resume(game, viewer.seat_at(game.listing).id, change.receipt)
            return view(viewer, changed, change.revision)


def _decide(viewer: Viewer, change: Change, act: Callable[[OpenGame, str], OpenGame]) -> OpenGame:
    """Applies an act that only a seat which must decide may. It is given the game and the seat."""
    server, game = viewer.server, viewer.game
    if game.listing.clocks and clocks.enforce(server, viewer.id):
        game = server.games.open(viewer.id)
    while True:
        if not viewer.only_partners_acted(game, change.revision):
            viewer.require_updated(change.updated, game)
            if viewer.held:  # the loser of a race is told so, though the turn may have passed too
                viewer.require_revision(change.revision, game)
        viewer.require_decision(game)
        try:
            changed = act(game, viewer.seat_at(game.listing).id)
        except StaleRevision:  # what got in first may be a partner's, or hidden from the viewer
            game = server.games.open(viewer.id)
        else:
            server.opponents.wake(changed.listing)
            return changed


def concede(viewer: Viewer, change: Change, side: str | None) -> GameView:
    """A page may concede at any moment, so its revision need not be the latest."""
    side = viewer.require_seat(side or viewer.side)
    return view(viewer, give_up(viewer, side, receipt=change.receipt), change.revision)


def give_up(
    viewer: Viewer, side: str, *, revision: int | None = None, receipt: str = ""
) -> OpenGame:
    """Tries again if another change gets in first, unless that makes `revision` stale.

    In a team it is only an offer, until all the side's people have made one.
    """
    while True:
        game = viewer.server.games.open(viewer.id)
        if revision is not None and not viewer.only_partners_acted(game, revision):
            viewer.require_revision(revision, game)
        if len(game.listing.seats_of(side)) > 1 and not teams.offer_to_concede(viewer, side):
            return viewer.server.games.open(viewer.id)
        with suppress(StaleRevision):
            return viewer.change(partial(interventions.concede, side=side), receipt, game)


def throw_dice(viewer: Viewer, change: Change, faces: Sequence[int]) -> GameView:
    viewer.require_revision(change.revision)
    viewer.require_updated(change.updated)
    wanted = viewer.game.listing.wanted
    if wanted is None or not viewer.throws_the_dice(viewer.game):
        raise Forbidden("server.no-dice-wanted", "turn")
    if len(faces) != wanted.dice:
        raise Refusal("notation", "server.dice-count", count=wanted.dice)

    def roll(match: Match[Any]) -> None:
        match.add_dice(faces)
        match.order(wanted.order, follows=wanted.follows)
        forced_answers.give_forced_answers(match)

    return view(viewer, viewer.change(roll, change.receipt), change.revision)


def has_landed(viewer: Viewer, change: Change) -> bool:
    """Whether a change whose reply was lost has landed. If it has not, it now never will."""
    server, viewpoint = viewer.server, viewer.viewpoint
    may_change = viewer.throws_the_dice(viewer.game) or umpire.standing_of(viewer) == "acts"
    if may_change and _spend_revision(viewer, change.revision):
        server.broadcast.announce(viewer.id, only=viewer.channel)
        server.opponents.wake(server.store.games.listing(viewer.id))
    # Receipts are stored by true revision, which must not be open to probing under fog.
    since = change.revision if viewpoint is None else -1
    return server.store.games.has_receipt(viewer.id, since, change.receipt)


def _spend_revision(viewer: Viewer, revision: int) -> bool:
    store, viewpoint = viewer.server.store, viewer.viewpoint
    with store.transaction():
        listing = store.games.listing(viewer.id)
        could_land = listing.seen_by(viewpoint).revision == revision or viewer.only_partners_acted(
            viewer.game._replace(listing=listing), revision
        )
        if not could_land or viewpoint == SPECTATOR:
            return False
        store.games.claim(viewer.id, listing.revision)
        store.games.claim_views(viewer.id, [viewpoint] if viewpoint else [])
    return True


def standing_orders(viewer: Viewer, new: JsonObject | None) -> SeatStandingOrders:
    """The standing orders of the viewer's seat, replaced first if new ones are given."""
    store, game, own = viewer.server.store, viewer.known().game, viewer.seat
    standing = catalog.GAMES[game.id].standing_orders
    if standing is None:
        raise NotFound("server.no-standing-orders")
    if viewer.viewpoint == SPECTATOR:
        raise Forbidden("server.other-sides-view")
    with store.transaction(write=new is not None):
        seat = store.seats.of(viewer.id)[own.id]
        given = seat.standing_orders or {} if new is None else new
        orders = standing.checked(game, seat.side, given)
        if new is not None:
            store.seats.put(viewer.id, seat._replace(standing_orders=orders))
    return {"side": seat.side, "orders": orders}
