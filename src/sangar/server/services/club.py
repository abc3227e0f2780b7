"""A hosted Sangar's lists of open challenges and of games to watch, and joining one from them."""

import time
from typing import NamedTuple

from sangar.server.bodies import DAY
from sangar.server.errors import Forbidden, NoSuchGame, NotFound
from sangar.server.services.viewers import Caller, Viewer
from sangar.server.store import Listing
from sangar.server.store.seats import Seat
from sangar.server.store.tokens import Grant

MOST_LISTED = 100
PUBLIC = ":public"
"""Stands for the seat that gave out a spectator's place, when the list did."""


class ClubGame(NamedTuple):
    listing: Listing
    """As a spectator knows it."""
    seats: dict[str, Seat]
    is_own: bool


class ClubLists(NamedTuple):
    challenges: list[ClubGame]
    to_watch: list[ClubGame]


def lists(caller: Caller) -> ClubLists:
    _require_hosted(caller)
    store = caller.services.store

    def listed(listing: Listing) -> ClubGame:
        is_own = any(grant.kind == "seat" for grant in caller.grants(listing.id))
        return ClubGame(listing.seen_by(""), store.seats.of(listing.id), is_own)

    challenges = store.games.readable(store.listings.challenges(_oldest(caller), MOST_LISTED))
    return ClubLists(
        [listed(listing) for listing in challenges if _is_open(caller, listing)],
        [*map(listed, store.games.readable(store.listings.to_watch(MOST_LISTED)))],
    )


def accept(caller: Caller, id: str, seat_id: str) -> None:
    """Gives the browser the invitation to an empty seat of an open challenge."""
    _require_hosted(caller)
    store, invitation = caller.services.store, Grant(id, "invitation", seat_id)
    with store.transaction():
        if not _is_open(caller, store.games.listing(id)):
            raise NotFound("club.gone")
        if any(grant.kind == "seat" for grant in caller.grants(id)):
            return
        seat = store.seats.of(id).get(seat_id)
        if seat is None or seat.taken or seat.role != "commander":
            raise Forbidden("club.seat-taken")
        store.tokens.forget(caller.visitor, id)  # it may have looked at another seat
        if invitation not in store.tokens.of(id):
            store.tokens.issue(invitation)
        store.tokens.give(invitation, caller.visitor)


def watch(caller: Caller, id: str) -> None:
    _require_hosted(caller)
    store, place = caller.services.store, Grant(id, "spectator", PUBLIC)
    with store.transaction():
        if not store.games.listing(id).allows_spectators:
            raise NoSuchGame
        store.tokens.put_back(caller.visitor, id)
        if any(grant.kind in ("seat", "spectator") for grant in caller.grants(id)):
            return
        if place not in store.tokens.of(id):
            store.tokens.issue(place)
        store.tokens.give(place, caller.visitor)


def stop_listing(viewer: Viewer) -> None:
    """Any player may close the game to the public. Those who came to watch from the list leave."""
    if not viewer.is_seated:
        raise Forbidden("server.watching")
    store = viewer.server.store
    with store.transaction():
        store.games.set(viewer.id, "challenge", value=False)
        store.games.set(viewer.id, "spectators", value=False)
        store.tokens.withdraw(Grant(viewer.id, "spectator", PUBLIC))
    viewer.server.changed(viewer.id)


def _is_open(caller: Caller, listing: Listing) -> bool:
    """With a bank of time it is open only while someone waits, or they would lose unawares."""
    if listing.started or not listing.is_challenge or listing.updated < _oldest(caller):
        return False
    is_live = listing.clocks is not None and not listing.clocks.terms.days
    return not is_live or caller.services.broadcast.is_watched(listing.id)


def _oldest(caller: Caller) -> float:
    return time.time() - caller.services.hosting.settings.abandoned_after_days * DAY


def _require_hosted(caller: Caller) -> None:
    if caller.services.hosting.local:
        raise NotFound("club.local")
