"""Questions about a position. Each is answered on a fork, which holds no secret."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from starlette.concurrency import run_in_threadpool

from sangar import catalog
from sangar.core import JsonObject, Plan
from sangar.i18n import Message, Wording
from sangar.interfaces.payloads import note
from sangar.interfaces.views import run_query
from sangar.server.errors import ServerError
from sangar.server.middleware.fair_share import queue_slot_released
from sangar.server.routes.rendering import picture_reply
from sangar.server.services.pictures import ground_picture
from sangar.server.services.viewers import AtGame, Viewer

ADVISER = "veteran"
LEAST_CHANCE_LISTED = 0.01

router = APIRouter(prefix="/ui/games/{id}")


@router.post("/ask/{question}")
def ask(place: AtGame, question: str, about: JsonObject) -> JsonObject:
    match = place.game.match
    answer = catalog.GAMES[match.game.id].board.QUERIES.get(question)
    if answer is None:
        raise ServerError(Message("server.bad-request"))
    return dict(run_query(answer, match.fork(), about, place.words))


@router.post("/preview")
def preview(place: AtGame, order: Annotated[str, Body(embed=True)]) -> JsonObject:
    return {"notes": _notes(place.game.match.fork().plan(order), place.words)}


@router.get("/advice")
async def advice(place: AtGame) -> JsonObject:
    """It is thought out in another process, and no thread waits for that."""
    await run_in_threadpool(place.require_decision)
    async with queue_slot_released(place.connection):
        choice = await asyncio.wrap_future(place.server.opponents.advise(place.game, ADVISER))
    return await run_in_threadpool(_advised, place, choice.order)


def _advised(place: Viewer, order: str) -> JsonObject:
    fork, words = place.game.match.fork(), place.words
    notes = _notes(fork.plan(order), words)
    hint = catalog.GAMES[fork.game.id].board.hint(fork, order, words)
    return {
        "revision": place.game.listing.revision,
        "order": order,
        "notes": notes,
    } | hint._asdict()


def _notes(plan: Plan[Any], words: Wording) -> list[JsonObject]:
    return [note(message, words) for message in plan.notes()] + [
        {"text": f"{words.say(plan.outcome(key))}: {words.percent(chance)}"}
        for key, chance in plan.odds().items()
        if chance >= LEAST_CHANCE_LISTED
    ]


@router.get("/text")
def text(place: AtGame) -> JsonObject:
    match, words = place.game.match, place.words
    narrator = catalog.GAMES[match.game.id].text_view
    sheets = [*narrator.position(match.game, match.summary(), words), narrator.orders(words)]
    return {"sheets": [sheet._asdict() for sheet in sheets]}


@router.get("/picture.svg")
def picture(place: AtGame, request: Request) -> Response:
    return picture_reply(request, ground_picture(place.game.match.game))
