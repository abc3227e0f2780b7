"""Playing a finished game again, with sides swapped."""

from collections.abc import Mapping
from contextlib import nullcontext
from http import HTTPStatus

from fastapi import APIRouter
from pydantic import BaseModel

from sangar.core import JsonObject, Refusal
from sangar.server.errors import Forbidden
from sangar.server.routes.bodies import Faces, Randomness, Receipt
from sangar.server.routes.dependencies import MAKES_A_GAME, Visitor, visitor_of
from sangar.server.services.lobby import Arrival
from sangar.server.services.new_games import begin_with_typed_dice
from sangar.server.services.viewers import AtGame, Viewer, keys_of
from sangar.server.store.tokens import Grant

router = APIRouter(prefix="/ui")


class Rematch(BaseModel):
    randomness: Randomness
    dice: Faces = []
    """After a game whose dice were typed: those that the next begins with."""


@router.post("/games/{id}/rematch", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
def rematch(place: AtGame, body: Rematch, visitor: Visitor, receipt: Receipt = "") -> JsonObject:
    """The same battle with sides swapped. The first to ask opens it, and the other joins."""
    server, game, side = place.server, place.game.match.game, place.side
    if place.game.match.to_act is not None:
        raise Refusal("turn", "server.not-over")
    swapped = dict(zip(game.sides, reversed(game.sides), strict=True))
    arrival = Arrival(visitor, place.seats[side].player, body.randomness, receipt=receipt)
    invitations: dict[str, str] = {}
    # Only two players can race, and beginning a game is too slow for a transaction.
    with server.store.transaction() if place.has_company else nullcontext():
        listing = server.store.games.listing(place.id)
        if listing.rematch:
            id, tokens = (
                listing.rematch,
                _join_rematch(place, listing.rematch, swapped[side], arrival),
            )
        else:
            bots = {swapped[s]: bot for s, bot in listing.bots.items() if s not in place.seats}
            if bots:
                server.opponents.require_room()
            others = [swapped[s] for s in place.seats if s not in place.sides]
            if place.game.match.dice.secret is None and not others:
                match = begin_with_typed_dice(game, body.dice)
                id, tokens, _ = server.lobby.adopt(match, arrival, name=listing.name, bots=bots)
            else:
                id, tokens, invitations = server.lobby.open(
                    game, arrival, name=listing.name, bots=bots, invited=others
                )
            if others:
                _offer_rematch(place, id, swapped)
    server.changed(place.id)
    server.changed(id)
    return {"id": id, "tokens": tokens, "invitations": invitations}


def _offer_rematch(place: Viewer, id: str, swapped: Mapping[str, str]) -> None:
    """It reaches the other player's list of games and their notices, wherever they are."""
    store = place.server.store
    for side, seat in place.seats.items():
        taken = side in place.sides
        store.seats.put(
            id, seat._replace(side=swapped[side], taken=taken, buys=False, standing_orders=None)
        )
        if not taken:
            for holder in store.keys.holders(Grant(place.id, "seat", side)):
                store.keys.hand(Grant(id, "invitation", swapped[side]), holder)
    store.games.set(id, "notice_due", value=True)
    store.games.set(place.id, "rematch", id)
    store.chat.add(place.id, place.side, code="chat.rematch")


def _join_rematch(place: Viewer, id: str, side: str, arrival: Arrival) -> dict[str, str]:
    server = place.server
    if not server.store.seats.of(id)[side].taken:
        return {side: server.lobby.sit(id, side, arrival)}
    server.store.keys.put_back(visitor_of(place.connection), id)
    if not keys_of(place.connection, id):
        raise Forbidden("server.rematch-begun")
    return {}
