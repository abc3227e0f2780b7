"""Standing orders: kept by the server for each person's seat, and given as ordinary orders."""

from collections.abc import Mapping
from typing import Any

from sangar import catalog
from sangar.core import JsonObject, Match
from sangar.core.steward import skip_formalities


def carry_out(match: Match[Any], seats: Mapping[str, JsonObject]) -> None:
    """Answer for the people in `seats` for as long as their orders say what to do."""
    standing = catalog.BOXES[match.game.id].standing_orders
    while standing and (side := match.to_act) and side in seats:
        order = standing.answer(match.fork(), seats[side])
        if order is None:
            return
        match.give(order, follows=True)
        skip_formalities(match)
