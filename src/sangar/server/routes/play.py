"""The game page's routes for following a game, giving orders and asking about the position."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Body, Response, WebSocket, WebSocketDisconnect
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from sangar.server.bodies import Change, Faces, Revision
from sangar.server.errors import ServerError
from sangar.server.middleware.fair_share import queue_slot_released
from sangar.server.payloads import Landed, OrderPreview, SeatStandingOrders
from sangar.server.routes.dependencies import CurrentViewer, caller_of, json_reply
from sangar.server.services import game_view, play, questions
from sangar.server.services.broadcast import HEARTBEAT_SECONDS, Inbox

router = APIRouter(prefix="/ui/games/{id}", include_in_schema=False)


class Orders(Change):
    orders: list[str] = Field(min_length=1, max_length=200)


class Concession(Change):
    side: str | None = None
    """At a shared screen, the side to act may change while the request is on its way."""


class Throw(Change):
    faces: Faces


@router.get("")
async def read(viewer: CurrentViewer, since: Revision = -1) -> Response:
    def answer() -> Response:
        return json_reply(game_view.current_view(viewer, since))

    # Most pages have missed one order, which costs less to answer than a thread would.
    if game_view.is_quick_to_view(viewer, since):
        return answer()
    return await run_in_threadpool(answer)


@router.post("/orders")
def give_orders(viewer: CurrentViewer, body: Orders) -> Response:
    return json_reply(play.give_orders(viewer, body, body.orders))


@router.post("/ask/{query}")
def ask(viewer: CurrentViewer, query: str, about: dict[str, Any]) -> Response:
    return json_reply(questions.ask(viewer, query, about))


@router.post("/undo")
def undo(viewer: CurrentViewer, body: Change) -> Response:
    return json_reply(play.undo(viewer, body))


@router.post("/concede")
def concede(viewer: CurrentViewer, body: Concession) -> Response:
    return json_reply(play.concede(viewer, body, body.side))


@router.post("/dice")
def throw_dice(viewer: CurrentViewer, body: Throw) -> Response:
    return json_reply(play.throw_dice(viewer, body, body.faces))


@router.post("/receipt")
def receipt(viewer: CurrentViewer, body: Change) -> Landed:
    return {"landed": play.has_landed(viewer, body)}


@router.post("/standing-orders")
def standing_orders(
    viewer: CurrentViewer, orders: Annotated[dict[str, Any] | None, Body(embed=True)] = None
) -> SeatStandingOrders:
    return play.standing_orders(viewer, orders)


@router.post("/preview")
def preview(viewer: CurrentViewer, order: Annotated[str, Body(embed=True)]) -> OrderPreview:
    return questions.preview(viewer, order)


@router.get("/advice")
async def advice(viewer: CurrentViewer, request: Request) -> Response:
    """No thread waits while the worker thinks."""
    await run_in_threadpool(viewer.require_decision)
    async with queue_slot_released(request):
        choice = await asyncio.wrap_future(questions.start_advice(viewer))
    return json_reply(await run_in_threadpool(questions.advice, viewer, choice))


@router.get("/text")
def position_text(viewer: CurrentViewer) -> Response:
    return json_reply(questions.position_text(viewer))


@router.get("/replay")
def replay(viewer: CurrentViewer, of: str = game_view.TRUTH) -> Response:
    return json_reply(game_view.replay(viewer, of))


@router.websocket("/news")
async def announcements(
    id: str, socket: WebSocket, side: str | None = None, since: float | None = None
) -> None:
    """Says only that the viewer's view has changed. The page then asks for what it has missed.

    With no news it says "alive N", where N is the most seconds between its next messages.
    """
    caller = caller_of(socket)
    broadcast = caller.services.broadcast
    try:
        grants = caller.grants(id)
        viewpoint = caller.viewer(id, grants, side).channel
    except ServerError:
        grants = []
    if not grants or not broadcast.has_room(id):
        return await socket.close()

    async def relay(inbox: Inbox) -> None:
        seconds = HEARTBEAT_SECONDS
        with suppress(WebSocketDisconnect):
            while True:
                if not (news := await inbox.next(seconds)):
                    seconds = broadcast.heartbeat_seconds
                if not caller.may_follow(id, viewpoint):  # its link may be replaced
                    return await socket.close()
                await socket.send_text(news or f"alive {seconds}")

    with broadcast.listening(id, viewpoint) as inbox:
        if since is not None and broadcast.may_have_missed(id, viewpoint, since):
            inbox.add(None)
        await socket.accept()
        relaying = asyncio.create_task(relay(inbox))
        try:
            await socket.receive()  # the page sends nothing, so this waits for it to leave
        finally:
            relaying.cancel()
    return None
