"""Following a game and giving orders."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Response, WebSocket, WebSocketDisconnect
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from sangar.core import JsonObject, Match, Refusal, interventions
from sangar.core.forced_answers import give_forced_answers, take_back
from sangar.server.errors import Forbidden, StaleRevision
from sangar.server.routes.bodies import Change, Faces, Revision
from sangar.server.routes.dependencies import Server
from sangar.server.services.broadcast import Inbox
from sangar.server.services.game_view import view
from sangar.server.services.viewers import AtGame, keys_of

HEARTBEAT_SECONDS = 2

router = APIRouter(prefix="/ui/games/{id}")


class Orders(Change):
    orders: list[str] = Field(min_length=1, max_length=200)


class Concession(Change):
    side: str | None = None
    """At a shared screen, the side to act may change while the request is on its way."""


class Throw(Change):
    faces: Faces


@router.get("")
async def read(place: AtGame, since: Revision = -1) -> Response:
    def answer() -> Response:
        place.server.opponents.wake(place.game.listing)  # another process may have made the game
        return view(place, place.game, since)

    # Most pages have missed one order, and that costs less to tell than a thread would.
    if place.server.games.has_just_left(place.id, since):
        return answer()
    return await run_in_threadpool(answer)


@router.post("/orders")
def order(place: AtGame, body: Orders) -> Response:
    body.require_position(place.game.listing)
    return view(place, place.give(body.orders, body.revision, body.receipt), body.revision)


@router.post("/undo")
def undo(place: AtGame, body: Change) -> Response:
    body.require_position(place.game.listing)
    return view(place, place.decide(take_back, body.revision, body.receipt), body.revision)


@router.post("/concede")
def concede(place: AtGame, body: Concession) -> Response:
    """At any moment, so the revision need not be the latest."""
    side = place.require_seat(body.side or place.side)
    games, give_up = place.server.games, partial(interventions.concede, side=side)
    while True:
        with suppress(StaleRevision):  # the other side got in first
            changed = games.change(games.open(place.id), give_up, body.receipt)
            return view(place, changed, body.revision)


@router.post("/dice")
def throw(place: AtGame, body: Throw) -> Response:
    place.game.require_revision(body.revision)
    body.require_position(place.game.listing)
    wanted = place.game.listing.wanted
    if wanted is None or not place.throws_the_dice(place.game):
        raise Forbidden("server.no-dice-wanted", "turn")
    if len(body.faces) != wanted.dice:
        raise Refusal("notation", "server.dice-count", count=wanted.dice)

    def roll(match: Match[Any]) -> None:
        match.add_dice(body.faces)
        match.order(wanted.order, follows=wanted.follows)
        give_forced_answers(match)

    return view(place, place.change(roll, body.receipt), body.revision)


@router.post("/receipt")
def receipt(place: AtGame, body: Change) -> JsonObject:
    """Whether a change landed whose reply was lost. If it has not, it now never will."""
    games = place.server.store.games
    if place.throws_the_dice(place.game):
        with suppress(StaleRevision):
            games.claim(place.id, body.revision)
            place.server.changed(place.id)
    return {"landed": games.has_receipt(place.id, body.revision, body.receipt)}


@router.post("/standing-orders")
def give_standing_orders(
    place: AtGame, orders: Annotated[JsonObject | None, Body(embed=True)] = None
) -> JsonObject:
    return {"side": place.side, "orders": place.standing_orders(orders)}


@router.websocket("/news")
async def news(id: str, socket: WebSocket, server: Server) -> None:
    """Says only that something changed. The page then asks for what it has missed."""

    async def relay(inbox: Inbox) -> None:
        with suppress(WebSocketDisconnect):
            while keys_of(socket, id):  # its link may be replaced
                await socket.send_text(await inbox.next(HEARTBEAT_SECONDS))
            await socket.close()

    if not keys_of(socket, id) or not server.news.has_room(id):
        return await socket.close()
    with server.news.listening(id) as inbox:
        await socket.accept()
        relaying = asyncio.create_task(relay(inbox))
        try:
            await socket.receive()  # the page sends nothing, so this waits for it to leave
        finally:
            relaying.cancel()
    return None
