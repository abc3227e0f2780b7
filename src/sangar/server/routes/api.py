"""The public routes, for programs. They are described at `/openapi.json`."""

from functools import partial
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from sangar import catalog
from sangar.core import InvalidFile, JsonObject, interventions
from sangar.core.match import LONGEST_ORDER
from sangar.files.document import Document
from sangar.server.errors import Forbidden, NoToken
from sangar.server.routes.bodies import (
    Claim,
    GameName,
    Player,
    Randomness,
    Receipt,
    Revision,
    Units,
)
from sangar.server.routes.dependencies import MAKES_A_GAME, OwnLibrary, Server
from sangar.server.routes.saved_games import export_of
from sangar.server.services.games import OpenGame
from sangar.server.services.lobby import Arrival
from sangar.server.services.new_games import check_seats
from sangar.server.services.viewers import Viewer, viewer_for
from sangar.server.store import Listing
from sangar.server.store.tokens import Grant, digest


class Problem(BaseModel):
    message: str = Field(description="A sentence, in the language of `Accept-Language`.")
    rule: str | None = Field(description="For a refused order, the id of the nearest rule.")


class NewGame(BaseModel):
    model_config = ConfigDict(extra="forbid")

    scenario: str = Field(description="A scenario's id. Never a path.", examples=["girba"])
    bots: dict[str, str] = Field({}, description="By side.", examples=[{"axis": "recruit"}])
    invite: list[str] = Field([], description="Sides that get an invitation in place of a token.")
    rules: JsonObject = Field({}, description="They override the scenario's own.")
    armies: dict[str, Units] = Field({}, description="By side: units, as a scenario gives them.")
    name: GameName = ""
    player: Player = ""
    randomness: Randomness = Field("", description="Your share in making the dice.")


class Created(BaseModel):
    id: str
    tokens: dict[str, str] = Field(description="By side.")
    invitations: dict[str, str] = Field(description="By side. Each can be claimed once.")
    spectator: str = Field(description="A token that can only watch.")


class Claimed(BaseModel):
    side: str
    token: str


class GameStatus(BaseModel):
    revision: int
    summary: JsonObject = Field(
        description="As `match.summary()`. While a seat is empty it holds only the keys that both"
        " games share, with `to_act` and `result` null."
    )
    sides: list[str] = Field(description="The side that the token plays, if it plays one.")
    waiting_for: list[str] = Field(description="The sides whose seats are still empty.")
    commitment: str | None = Field(description="The SHA-256 of the dice's secret.")
    bot_failures: int = Field(description="How often a bot broke down or overran.")
    suggestions: list[str] | None = Field(None, description="When asked for by the seat to act.")


class Order(BaseModel):
    order: str = Field(max_length=LONGEST_ORDER * 10, examples=["end"])
    revision: Revision = Field(description="That of the position that the order is for.")


def _problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {s: {"model": Problem, "description": HTTPStatus(s).phrase} for s in statuses}


router = APIRouter(prefix="/api/games", responses=_problems(400, 403, 404, 413, 422, 429, 507))
_NEEDS_A_TOKEN = _problems(401)

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _key(id: str, bearer: _Bearer, server: Server) -> Grant:
    key = server.store.keys.find(bearer.credentials) if bearer else None
    if key is None or key.game != id:
        raise NoToken
    return key


_Shown = Annotated[Grant, Depends(_key)]


def _place(key: _Shown, request: Request) -> Viewer:
    if key.kind == "used-invitation":
        raise Forbidden("server.invitation-used")
    return viewer_for(request, key.game, [key])


_AtGame = Annotated[Viewer, Depends(_place)]


@router.post("", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
def create_game(body: NewGame, server: Server, shelf: OwnLibrary) -> Created:
    """No die is rolled until every invited side has claimed its seat."""
    document = shelf.find(body.scenario)
    game = catalog.read_scenario(document)
    check_seats(server.opponents, game, body.bots, body.invite)
    armoury = catalog.GAMES[game.id].army_builder
    if body.armies and not armoury:
        raise InvalidFile.because(body.scenario, "catalog.no-armies")
    # Once resolved it has no folder, so nothing in the request can name a file.
    asked = Document(body.scenario, game.document)
    if body.rules:
        asked = catalog.with_rules(asked, body.rules)
    for side, units in body.armies.items():
        asked = catalog.with_army(asked, side, units=units)
    buying = set(armoury.buyers(document.data) if armoury else ()) - body.armies.keys()
    game = catalog.read_scenario(asked)
    host = Arrival(player=body.player, randomness=body.randomness)
    opened = server.lobby.open(
        game, host, name=body.name, bots=body.bots, invited=body.invite, buying=buying
    )
    # That of the first seat, whose page can then replace it.
    spectator = server.store.keys.issue(
        Grant(opened.id, "spectator", next(iter(opened.tokens), ""))
    )
    server.changed(opened.id)
    return Created(**opened._asdict(), spectator=spectator)


@router.post("/{id}/seats", status_code=HTTPStatus.CREATED, responses=_NEEDS_A_TOKEN)
def claim_seat(
    key: _Shown, bearer: _Bearer, server: Server, body: Claim | None = None, receipt: Receipt = ""
) -> Claimed:
    """Send the invitation as the token. A side that brings no army gets a ready-made one."""
    if key.kind not in ("invitation", "used-invitation"):
        raise Forbidden("server.not-an-invitation")
    body, keys, seat = body or Claim(), server.store.keys, Grant(key.game, "seat", key.side)
    # A program that sends a receipt holds its seat as a browser would, under this secret name.
    secret = f"{bearer.credentials} {receipt}" if bearer and receipt else ""
    holder = digest(secret) if secret else None
    arrival = Arrival(holder, body.player, body.randomness, body.army)
    seating = server.lobby.seating(key.game, key.side, arrival)
    with server.store.transaction():
        token = ""
        if not (holder and seat in keys.held(holder, key.game)):
            token = server.lobby.sit(key.game, key.side, arrival, seating)
        if secret:
            token = keys.token_for(seat, secret) or token
    server.changed(key.game)
    return Claimed(side=key.side, token=token)


@router.get("/{id}", responses=_NEEDS_A_TOKEN, response_model_exclude_unset=True)
def read_game(place: _AtGame, suggestions: bool = False) -> GameStatus:
    listing = place.server.store.games.listing(place.id)
    if listing.started:
        return _status(place, place.game, suggestions=suggestions)
    score = dict.fromkeys(listing.headline["sides"]["en"], 0)
    summary = {"turn": 1, "to_act": None, "result": None, "dice_rolled": 0, "score": score}
    return _described(place, listing, summary)


@router.post("/{id}/orders", responses=_problems(401, 409), response_model_exclude_unset=True)
def give_order(place: _AtGame, body: Order, suggestions: bool = False) -> GameStatus:
    """The reply comes once the order is on disk. Questions with one answer are then answered."""
    if body.order.strip().casefold() == "concede" and place.sides:
        give_up = partial(interventions.concede, side=place.side)
        place.game.require_revision(body.revision)
        return _status(place, place.change(give_up), suggestions=suggestions)
    return _status(place, place.give([body.order], body.revision), suggestions=suggestions)


@router.put("/{id}/standing-orders", responses=_NEEDS_A_TOKEN)
def give_standing_orders(place: _AtGame, orders: JsonObject) -> JsonObject:
    """How the server answers opportunity fire for this seat. `{"usual": "ask"}` leaves it to you.

    `usual` is `"ask"`, `"hold"`, or the chance of an effect, in percent, from which to fire.
    `exceptions` gives the same by piece.
    """
    return place.standing_orders(orders)


@router.get("/{id}/export", responses=_NEEDS_A_TOKEN)
def export_game(place: _AtGame) -> JsonObject:
    """A save for `sangar.load`. Until the game is over it holds the position and no dice."""
    return export_of(place)


def _status(place: Viewer, game: OpenGame, *, suggestions: bool) -> GameStatus:
    reply = _described(place, game.listing, game.summary)
    if suggestions and place.decides(game):
        reply.suggestions = game.match.fork().suggestions()
    return reply


def _described(place: Viewer, listing: Listing, summary: JsonObject) -> GameStatus:
    return GameStatus(
        revision=listing.revision,
        summary=summary,
        sides=list(place.sides),
        waiting_for=[side for side, seat in place.seats.items() if not seat.taken],
        commitment=listing.pledge.commitment if listing.pledge else None,
        bot_failures=listing.bot_failures,
    )
