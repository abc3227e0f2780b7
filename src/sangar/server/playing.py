"""The game page's routes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Request, Response, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field

from sangar import catalog
from sangar.core import JsonObject, Match, Refusal
from sangar.core.branching import branch
from sangar.core.steward import give_orders, take_back
from sangar.presenting import note
from sangar.server import pictures
from sangar.server.context import Parts, Server, Words
from sangar.server.errors import NotFound, ServerError
from sangar.server.games import OpenGame
from sangar.server.opponents import choose
from sangar.server.pages import SVG
from sangar.server.setting_up import GameName
from sangar.server.view import view
from sangar.wording import Message, Wording

ADVISER = "recruit"
LEAST_CHANCE_LISTED = 0.01

router = APIRouter(prefix="/ui/games/{id}")


def _open(id: str, server: Server) -> OpenGame:
    return server.games.open(id)


Game = Annotated[OpenGame, Depends(_open)]


def _name_things(game: Game, words: Words, request: Request) -> Wording:
    """Kept on the request, so that a refusal too calls pieces by their names."""
    named = request.state.words = catalog.wording_for(game.match.game, words)
    return named


NamedWords = Annotated[Wording, Depends(_name_things)]
Revision = Annotated[int, Field(ge=-1, lt=2**31)]


class Change(BaseModel):
    revision: Revision


class Orders(Change):
    orders: list[str] = Field(min_length=1, max_length=200)


@router.get("")
def read(game: Game, server: Server, words: NamedWords, since: Revision = -1) -> JsonObject:
    server.opponents.wake(game)  # a restart leaves the computer asleep until someone looks
    return view(game, server.games.store.entries_kept(game.listing.id, since), words)


@router.post("/orders")
def order(game: Game, body: Orders, server: Server, words: NamedWords) -> JsonObject:
    return _change(game, body, server, words, lambda match: give_orders(match, body.orders))


@router.post("/undo")
def undo(game: Game, body: Change, server: Server, words: NamedWords) -> JsonObject:
    return _change(game, body, server, words, take_back)


def _change(
    game: OpenGame, body: Change, server: Parts, words: Wording, act: Callable[[Match[Any]], None]
) -> JsonObject:
    game.require_revision(body.revision)
    if game.bot_to_act:
        raise Refusal("turn", "server.computer-to-act")
    changed = server.games.change(game, act)
    server.opponents.wake(changed)
    return view(changed, server.games.store.entries_kept(game.listing.id, body.revision), words)


@router.post("/ask/{question}")
def ask(game: Game, question: str, about: JsonObject, words: NamedWords) -> JsonObject:
    answer = catalog.BOXES[game.match.game.id].board.QUESTIONS.get(question)
    if answer is None:
        raise ServerError(Message("server.bad-request"))
    return answer(game.match.fork(), about, words)


@router.post("/standing-orders")
def standing_orders(
    game: Game, server: Server, orders: Annotated[JsonObject | None, Body(embed=True)] = None
) -> JsonObject:
    """Those of the person at the screen, replaced first if new ones are sent."""
    rules, id = game.match.game, game.listing.id
    standing, seats = catalog.BOXES[rules.id].standing_orders, server.games.seats(game)
    side = game.match.to_act if game.match.to_act in seats else next(iter(seats), None)
    if standing is None or side is None:
        raise NotFound
    checked = standing.checked(rules, side, seats[side] if orders is None else orders)
    if orders is not None:
        server.games.store.set_standing_orders(id, side, checked)
    return {"side": side, "orders": checked}


@router.post("/preview")
def preview(game: Game, order: Annotated[str, Body(embed=True)], words: NamedWords) -> JsonObject:
    plan = game.match.fork().plan(order)
    notes = [note(message, words) for message in plan.notes()]
    notes += [
        {"text": f"{words.say(plan.outcome(key))}: {words.percent(chance)}"}
        for key, chance in plan.odds().items()
        if chance >= LEAST_CHANCE_LISTED
    ]
    return {"notes": notes}


@router.get("/advice")
def advice(game: Game) -> JsonObject:
    if game.match.to_act is None:
        raise Refusal("turn", "match.over")
    return {"order": choose(game, ADVISER)}


@router.get("/text")
def text(game: Game, words: NamedWords) -> JsonObject:
    rules, summary = game.match.game, game.match.summary()
    narrator = catalog.BOXES[rules.id].narrator
    sheets = [*narrator.position(rules, summary, words), narrator.orders(words)]
    return {"sheets": [sheet._asdict() for sheet in sheets]}


@router.get("/picture.svg")
def picture(game: Game) -> Response:
    return Response(pictures.picture(game.match.game), media_type=SVG)


@router.post("/branches", status_code=HTTPStatus.CREATED)
def play_on(
    game: Game, moment: Annotated[int, Body(embed=True, ge=0)], server: Server, words: Words
) -> JsonObject:
    match, listing = branch(game.match, moment), game.listing
    name = words("server.branch-name", name=listing.title(words), turn=match.summary()["turn"])
    id = server.games.create(match, name, listing.bots).listing.id
    for side, orders in server.games.store.standing_orders(listing.id).items():
        server.games.store.set_standing_orders(id, side, orders)
    return {"id": id}


@router.patch("", status_code=HTTPStatus.NO_CONTENT)
def rename(id: str, name: Annotated[GameName, Body(embed=True)], server: Server) -> None:
    server.games.rename(id, name)


@router.delete("", status_code=HTTPStatus.NO_CONTENT)
def delete(id: str, server: Server) -> None:
    server.games.delete(id)


@router.websocket("/news")
async def news(id: str, socket: WebSocket, server: Server) -> None:
    """Says only that something changed. The page then asks for what it has missed."""

    async def relay(changed: asyncio.Event) -> None:
        with suppress(WebSocketDisconnect):
            while await changed.wait():
                changed.clear()
                await socket.send_text("changed")

    with server.news.listening(id) as changed:
        await socket.accept()
        relaying = asyncio.create_task(relay(changed))
        try:
            await socket.receive()  # the page sends nothing, so this waits for it to leave
        finally:
            relaying.cancel()
