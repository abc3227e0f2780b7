"""Replacing a seat's link, and with it every access that came through it."""

from collections.abc import Iterator

from sangar.server.store import Store
from sangar.server.store.tokens import Grant


def replace_seat_link(store: Store, id: str, side: str, visitor: str | None = None) -> str:
    """The new token. Only `visitor` keeps the seat, and the links that they gave out from it."""
    with store.transaction():
        # The owner of a local Sangar, who came with no key, must not be left with only this one.
        holds = visitor is not None and Grant(id, "seat", side) in store.keys.held(visitor, id)
        keeper = visitor if holds else None
        _withdraw_links_given_out(store, id, side, visitor)
        for rematch, swapped in rematches(store, id, side):
            taken = store.seats.of(rematch)[swapped].taken
            if taken:
                _withdraw_links_given_out(store, rematch, swapped, visitor)
            store.keys.issue(Grant(rematch, "seat" if taken else "invitation", swapped), keeper)
        return store.keys.issue(Grant(id, "seat", side), keeper)


def rematches(store: Store, id: str, side: str) -> Iterator[tuple[str, str]]:
    """The games that followed this one, each with the side that the same player has in it."""
    while rematch := (listing := store.games.listing(id)).rematch:
        id, side = rematch, next(s for s in listing.headline["sides"]["en"] if s != side)
        yield id, side


def _withdraw_links_given_out(store: Store, id: str, side: str, except_by: str | None) -> None:
    for key in store.keys.of(id):
        issuer = store.keys.issuer(key)
        # An invitation with no issuer was made with the game, before any link could leak.
        given_out = key == Grant(id, "spectator", side) or (key.kind == "invitation" and issuer)
        if given_out and not (issuer and issuer == except_by):
            store.keys.withdraw(key)
