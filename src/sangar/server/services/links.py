"""Replaces a seat's link, and with it every access that came through it."""

from collections.abc import Iterator, Sequence

from sangar.server.store import Store
from sangar.server.store.teams import side_of
from sangar.server.store.tokens import Grant


def replace_seat_link(store: Store, id: str, seat_id: str, visitor: str | None = None) -> str:
    """Returns the new token. Only `visitor` keeps the seat, and the links that they gave out."""
    with store.transaction():
        own = Grant(id, "seat", seat_id)
        # The owner of a local Sangar, who came with no token, must not be left with only this one.
        keeper = visitor if visitor is not None and own in store.tokens.held(visitor, id) else None
        _withdraw_links_given_out(store, id, seat_id, visitor)
        for rematch, swapped in rematches(store, id, seat_id):
            taken = store.seats.of(rematch)[swapped].taken
            if taken:
                _withdraw_links_given_out(store, rematch, swapped, visitor)
            store.tokens.issue(Grant(rematch, "seat" if taken else "invitation", swapped), keeper)
        if campaign := store.campaigns.of_game(id):
            withdraw_from_campaign(store, campaign, seat_id, keeper)
        return store.tokens.issue(own, keeper)


def withdraw_from_campaign(store: Store, campaign: str, side: str, keeper: str | None) -> None:
    """A seat in a campaign and in its battles is one access, so all their links stop together."""
    store.campaign_seats.withdraw(campaign, side, keeper)
    for id in store.campaigns.battles(campaign).values():
        _withdraw_links_given_out(store, id, side, keeper)
        store.tokens.issue(Grant(id, "seat", side), keeper)


def seat_in_campaign(store: Store, campaign: str, side: str, visitor: str) -> None:
    """Gives a browser a side of a campaign, and its seat in every battle so far."""
    store.campaign_seats.hold(campaign, visitor, side, "seated")
    for id in store.campaigns.battles(campaign).values():
        store.tokens.give(Grant(id, "seat", side), visitor)


def rematches(store: Store, id: str, seat_id: str) -> Iterator[tuple[str, str]]:
    """The games that followed this one, each with the seat that the same player has in it."""
    while rematch := (listing := store.games.listing(id)).rematch:
        id, seat_id = rematch, swapped_seat(listing.sides, seat_id)
        yield id, seat_id


def swapped_seat(sides: Sequence[str], seat_id: str) -> str:
    """The same place on the other side. The umpire stays the umpire."""
    if not (side := side_of(seat_id)):
        return seat_id
    return next(other for other in sides if other != side) + seat_id.removeprefix(side)


def _withdraw_links_given_out(store: Store, id: str, seat_id: str, except_by: str | None) -> None:
    for grant in store.tokens.of(id):
        issuer = store.tokens.issuer(grant)
        # An invitation with no issuer was made with the game, before any link could leak.
        invitation = grant.kind == "invitation" and issuer
        given_out = grant == Grant(id, "spectator", seat_id) or invitation
        if given_out and not (issuer and issuer == except_by):
            store.tokens.withdraw(grant)
