"""Standing orders: kept by the server for each person's seat, and given as ordinary orders."""

from collections.abc import Iterable
from typing import Any

from sangar import catalog
from sangar.core import Game, JsonObject, Match
from sangar.core.steward import skip_formalities
from sangar.server.errors import NotFound
from sangar.server.store import Store
from sangar.server.store.seats import Seat


def carry_out(match: Match[Any], seats: Iterable[Seat]) -> None:
    """Answer for the people in `seats` for as long as their orders say what to do."""
    standing = catalog.BOXES[match.game.id].standing_orders
    given = {seat.side: seat.standing_orders or {} for seat in seats}
    while standing and (side := match.to_act) and side in given:
        order = standing.answer(match.fork(), given[side])
        if order is None:
            return
        match.give(order, follows=True)
        skip_formalities(match)


def amended(
    store: Store, id: str, game: Game[Any], side: str, orders: JsonObject | None
) -> JsonObject:
    """A seat's standing orders, replaced first if new ones are given."""
    standing = catalog.BOXES[game.id].standing_orders
    if standing is None:
        raise NotFound("server.no-standing-orders")
    with store.together(write=orders is not None):
        seat = store.seats.of(id)[side]
        if orders is None:
            return standing.checked(game, side, seat.standing_orders or {})
        checked = standing.checked(game, side, orders)
        store.seats.put(id, seat._replace(standing_orders=checked))
        return checked
