"""A seat's changes to a game: orders, undo, conceding, typed dice and standing orders."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from sangar import catalog
from sangar.core import JsonObject, Match, Refusal, forced_answers, interventions
from sangar.core.fog import SPECTATOR
from sangar.server.bodies import Change
from sangar.server.errors import Forbidden, NotFound, StaleRevision
from sangar.server.payloads import GameView, SeatStandingOrders
from sangar.server.services.game_view import view
from sangar.server.services.games import Act, OpenGame
from sangar.server.services.viewers import Viewer


def give_orders(viewer: Viewer, change: Change, orders: Sequence[str]) -> GameView:
    give = partial(forced_answers.give_orders, orders=orders)
    return view(viewer, decide(viewer, change, give), change.revision)


def undo(viewer: Viewer, change: Change) -> GameView:
    return view(viewer, decide(viewer, change, forced_answers.take_back), change.revision)


def decide(viewer: Viewer, change: Change, act: Act) -> OpenGame:
    """Applies an act that only the side to act may."""
    viewer.require_updated(change.updated)
    if viewer.held:  # the loser of a race is told so, though the turn may have passed too
        viewer.require_revision(change.revision)
    viewer.require_decision()
    return viewer.change(act, change.receipt)


def concede(viewer: Viewer, change: Change, side: str | None) -> GameView:
    """A page may concede at any moment, so its revision need not be the latest."""
    side = viewer.require_seat(side or viewer.side)
    return view(viewer, give_up(viewer, side, receipt=change.receipt), change.revision)


def give_up(
    viewer: Viewer, side: str, *, revision: int | None = None, receipt: str = ""
) -> OpenGame:
    """Tries again if another change gets in first, unless that makes `revision` stale."""
    while True:
        game = viewer.server.games.open(viewer.id)
        if revision is not None:
            viewer.require_revision(revision, game)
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
    if viewer.throws_the_dice(viewer.game) and _spend_revision(viewer, change.revision):
        server.broadcast.announce(viewer.id, only=viewpoint)
        server.opponents.wake(server.store.games.listing(viewer.id))
    # Receipts are stored by true revision, which must not be open to probing under fog.
    since = change.revision if viewpoint is None else -1
    return server.store.games.has_receipt(viewer.id, since, change.receipt)


def _spend_revision(viewer: Viewer, revision: int) -> bool:
    store, viewpoint = viewer.server.store, viewer.viewpoint
    with store.transaction():
        listing = store.games.listing(viewer.id)
        if listing.seen_by(viewpoint).revision != revision or viewpoint == SPECTATOR:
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
