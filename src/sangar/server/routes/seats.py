"""Links, and who sits where."""

from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Request, Response
from pydantic import BaseModel

from sangar import catalog
from sangar.catalog import require_opponent
from sangar.core import JsonObject, Refusal
from sangar.server.errors import Forbidden, NoSuchGame, NotFound
from sangar.server.hosting import is_loopback
from sangar.server.middleware.security import VISITOR_COOKIE
from sangar.server.routes.bodies import Claim, Player
from sangar.server.routes.chat import require_room_to_talk
from sangar.server.routes.dependencies import Server, Visitor, Words
from sangar.server.routes.notice_links import notices_offered
from sangar.server.routes.rendering import picture_reply
from sangar.server.services.links import rematches, replace_seat_link
from sangar.server.services.lobby import Arrival
from sangar.server.services.pictures import ground_picture
from sangar.server.services.viewers import AtGame, Viewer, keys_of
from sangar.server.store.tokens import Grant

router = APIRouter(prefix="/ui")


class Link(BaseModel):
    kind: Literal["seat", "invitation", "spectator"]
    side: str


class Preferences(BaseModel):
    player: Player
    notify: str


class Deputy(BaseModel):
    """With no bot, the seat goes back to its player."""

    side: str
    bot: str | None


@router.post("/join")
def join(token: Annotated[str, Body(embed=True)], server: Server, visitor: Visitor) -> JsonObject:
    """A link's token comes in a body, since an address would reach logs."""
    keys = server.store.keys
    with server.store.transaction():
        key = keys.find(token)
        if key is None:
            raise NotFound("server.dead-link")
        keys.put_back(visitor, key.game)
        seated = any(held.kind == "seat" for held in keys.held(visitor, key.game))
        if key.kind == "used-invitation" and not seated:
            raise Forbidden("server.invitation-used")
        if key.kind == "seat" or not seated:
            keys.hand(key, visitor)
    return {"id": key.game, "kind": key.kind, "side": key.side}


@router.post("/games/{id}/seat", status_code=HTTPStatus.CREATED)
def sit(id: str, body: Claim, server: Server, visitor: Visitor) -> JsonObject:
    arrival = Arrival(visitor, body.player, body.randomness, body.army)
    invited = [key.side for key in server.store.keys.held(visitor, id) if key.kind == "invitation"]
    seatings = {side: server.lobby.seating(id, side, arrival) for side in invited[-1:]}
    with server.store.transaction():
        held = {key.kind: key.side for key in server.store.keys.held(visitor, id)}
        if side := held.get("invitation"):
            tokens = {side: server.lobby.sit(id, side, arrival, seatings.get(side))}
        elif Grant(id, "used-invitation", held.get("seat", "")) in server.store.keys.of(id):
            tokens = {}  # the reply to an earlier try was lost
        else:
            raise Forbidden("server.invitation-used")
    server.changed(id)
    return {"id": id, "tokens": tokens}


@router.get("/games/{id}/ground.svg")
def ground(id: str, request: Request, server: Server) -> Response:
    """For those who wait for the game to start. It shows no army."""
    if not keys_of(request, id):
        raise NoSuchGame
    game = catalog.game_from_text(server.store.games.scenario(id))
    return picture_reply(request, ground_picture(game))


@router.post("/games/{id}/sharing")
def sharing(
    place: AtGame, tokens: Annotated[list[str], Body(embed=True, max_length=20)]
) -> JsonObject:
    """The links that a seat may give out. The browser sends the tokens that it has kept.

    For a seat whose token it lacks, one is derived from its cookie, of which we keep no copy.
    """
    server = place.server
    good: dict[Grant | None, str | None] = {
        server.store.keys.find(token): token for token in tokens
    }
    if secret := place.connection.cookies.get(VISITOR_COOKIE):
        for key in {Grant(place.id, "seat", side) for side in place.sides} - good.keys():
            good[key] = server.store.keys.token_for(key, secret)
    listing, made = server.store.games.listing(place.id), server.store.keys.of(place.id)
    hosting, own = server.hosting, place.seats[place.side] if place.sides else None
    at_the_server = is_loopback(place.connection.url.hostname or "")
    return {
        "started": bool(listing.started),
        "local": hosting.local,
        "address": hosting.address if hosting.proxied or at_the_server else None,
        "links": [
            {"kind": key.kind, "side": key.side, "made": key in made, "token": good.get(key)}
            for key in _own_links(place)
        ],
        "commitment": listing.pledge and listing.pledge.commitment,
        "player": own and own.player,
        "notify": own and own.notify,
        "notices": notices_offered(place) if own else [],
    }


@router.post("/games/{id}/links", status_code=HTTPStatus.CREATED)
def new_link(place: AtGame, link: Link, visitor: Visitor) -> JsonObject:
    key, store = Grant(place.id, link.kind, link.side), place.server.store
    if key not in _own_links(place):
        raise Forbidden("server.not-your-seat")
    if key.kind == "seat":
        token = replace_seat_link(store, place.id, key.side, visitor)
    else:
        token = store.keys.issue(key, issuer=visitor)
    place.server.changed(place.id)
    for id, _ in rematches(store, place.id, key.side):
        place.server.news.announce(id)
    return {"token": token}


def _own_links(place: Viewer) -> list[Grant]:
    if not place.sides:
        return []
    empty = [side for side, seat in place.seats.items() if not seat.taken]
    return [
        *(Grant(place.id, "invitation", side) for side in empty),
        *(Grant(place.id, "seat", side) for side in place.sides),
        Grant(place.id, "spectator", place.sides[0]),
    ]


@router.put("/games/{id}/preferences", status_code=HTTPStatus.NO_CONTENT)
def set_preferences(place: AtGame, body: Preferences, words: Words) -> None:
    server = place.server
    if body.notify and body.notify not in notices_offered(place):
        raise Forbidden("server.no-such-notice")
    with server.store.transaction():
        seat = server.store.seats.of(place.id)[place.side]
        chosen = seat._replace(player=body.player, notify=body.notify, language=words.language)
        server.store.seats.put(place.id, chosen)
    server.changed(place.id)


@router.post("/games/{id}/deputy", status_code=HTTPStatus.NO_CONTENT)
def hand_over(place: AtGame, body: Deputy) -> None:
    """One's own seat at any time, and another's once it is abandoned. Its player can come back."""
    server, game, side = place.server, place.game, body.side
    if game.match.to_act is None:
        raise Refusal("turn", "match.over")
    abandoned = side not in game.listing.bots and place.is_abandoned(game, side)
    if not (body.bot and place.sides and abandoned):
        place.require_seat(side)
    if body.bot == game.listing.bots.get(side):
        return  # taking a revision for nothing would spoil an order on its way
    if body.bot:
        require_opponent(body.bot)
        server.opponents.require_room()
        require_room_to_talk(place)
    with server.store.transaction():
        listing = server.store.games.listing(place.id)
        if side not in place.sides:  # its player may have come back this very moment
            game.require_revision(listing.revision)
        bots = {other: bot for other, bot in listing.bots.items() if other != side}
        server.games.set_bots(listing, bots | ({side: body.bot} if body.bot else {}))
        code = "chat.handed-over" if body.bot else "chat.came-back"
        server.store.chat.add(place.id, side, code=code)
    server.changed(place.id)
