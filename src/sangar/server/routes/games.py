"""Routes for a game as a whole: its page, its place in a list, and new games made from it."""

import json
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from sangar.server.bodies import Faces, GameName, Randomness, Receipt
from sangar.server.payloads import GameId, GameLinks, GamesLeft, Imported
from sangar.server.routes.dependencies import MAKES_A_GAME, CurrentCaller, CurrentViewer
from sangar.server.routes.rendering import attachment, picture_reply, render
from sangar.server.services import campaigns, game_lists, game_page, saved_games

router = APIRouter(include_in_schema=False)


class Branch(BaseModel):
    moment: int = Field(ge=0)
    of: str | None = None
    """The replay whose entry `moment` counts. By default it is the viewer's own log."""
    side: str | None = None
    """The side to play, against the computer. By default, all keep the sides that they had."""


class Rematch(BaseModel):
    randomness: Randomness
    dice: Faces = []
    """After a game whose dice were typed: those that the next begins with."""


@router.get("/games/{id}")
def page(request: Request, id: str, caller: CurrentCaller, side: str | None = None) -> Response:
    if game_lists.has_left(caller, id):
        return RedirectResponse("/#left")
    shown = game_page.page(caller, id, side)
    if isinstance(shown, game_page.BoardPage):
        return render(request, "game.html", **shown._asdict())
    return render(request, "invitation.html" if shown.invited else "lobby.html", **shown._asdict())


@router.get("/ui/games/{id}/picture.svg")
def board_picture(viewer: CurrentViewer, request: Request) -> Response:
    return picture_reply(request, game_page.board_picture(viewer))


@router.get("/ui/games/{id}/ground.svg")
def lobby_picture(id: str, caller: CurrentCaller, request: Request) -> Response:
    return picture_reply(request, game_page.lobby_picture(caller, id))


@router.patch("/ui/games/{id}", status_code=HTTPStatus.NO_CONTENT)
def rename(viewer: CurrentViewer, name: Annotated[GameName, Body(embed=True)]) -> None:
    game_lists.rename(viewer, name)


@router.delete("/ui/games/{id}", status_code=HTTPStatus.NO_CONTENT)
def remove(id: str, caller: CurrentCaller) -> None:
    game_lists.remove(caller, id)


@router.get("/ui/games-left")
def games_left(caller: CurrentCaller) -> GamesLeft:
    return game_lists.games_left(caller)


@router.post("/ui/games/{id}/put-back", status_code=HTTPStatus.NO_CONTENT)
def put_back(id: str, caller: CurrentCaller) -> None:
    game_lists.put_back(caller, id)


@router.get("/ui/games/{id}/export")
def export(viewer: CurrentViewer) -> Response:
    content = json.dumps(saved_games.export(viewer), ensure_ascii=False, separators=(",", ":"))
    return attachment(content, "application/json", f"sangar-{viewer.id}.json")


@router.post("/ui/imports", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
async def import_game(
    name: str, request: Request, caller: CurrentCaller, receipt: Receipt = ""
) -> Imported:
    content = await request.body()
    if id := await run_in_threadpool(campaigns.import_campaign, caller, name, content, receipt):
        return {"id": id, "campaign": True}
    return {"id": await run_in_threadpool(saved_games.import_game, caller, name, content, receipt)}


@router.post("/ui/games/{id}/branches", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
def branch(viewer: CurrentViewer, body: Branch, receipt: Receipt = "") -> GameId:
    return {"id": saved_games.branch_game(viewer, body.moment, body.of, body.side, receipt)}


@router.post("/ui/games/{id}/rematch", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
def rematch(viewer: CurrentViewer, body: Rematch, receipt: Receipt = "") -> GameLinks:
    return saved_games.rematch(viewer, body.randomness, body.dice, receipt)
