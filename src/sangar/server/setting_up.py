"""The new-game page's routes: a scenario's picture, army lists, and starting the game."""

from dataclasses import replace
from http import HTTPStatus
from random import Random
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field, StringConstraints
from starlette.concurrency import run_in_threadpool

from sangar import catalog
from sangar.core import Dice, Game, JsonObject, Match
from sangar.presenting import Armoury
from sangar.server import pictures
from sangar.server.context import Server, Words
from sangar.server.errors import NotFound, ServerError
from sangar.server.pages import SVG
from sangar.wording import Message

GameName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=80)]
Points = Annotated[int, Field(ge=0, le=5000)]
Units = Annotated[list[JsonObject], Field(max_length=200)]

SPREADSHEETS = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

router = APIRouter(prefix="/ui")


class NewGame(BaseModel):
    scenario: str
    name: GameName = ""
    bots: dict[str, str] = {}
    switches: dict[str, bool] = {}
    points: Points | None = None
    armies: dict[str, Units] = {}


class Army(BaseModel):
    points: Points = 0
    units: Units = []


@router.post("/games", status_code=HTTPStatus.CREATED)
def start(body: NewGame, server: Server) -> JsonObject:
    document = server.shelf.find(body.scenario)
    box = catalog.BOXES[catalog.read_scenario(document).id]
    document = replace(document, data=box.setup.switched(document.data, body.switches))
    if box.armoury and (buyers := box.armoury.buyers(document.data)):
        if body.points is not None:
            document = replace(document, data=document.data | {"points": body.points})
        for side in buyers:
            units = body.armies.get(side)
            if units is None:
                units = box.armoury.bought(document.data, Random())
            document = catalog.with_army(document, side, units=units)
    game = catalog.read_scenario(document)
    _check_seats(game, body.bots)
    match = Match.begin(game, Dice.seeded(None))
    return {"id": server.games.create(match, body.name, body.bots).listing.id}


def _check_seats(game: Game[Any], bots: dict[str, str]) -> None:
    for side, name in bots.items():
        catalog.bot(name)
        if side not in game.sides:
            raise ServerError(Message("catalog.unknown-side", {"side": side, "known": game.sides}))


@router.get("/scenarios/{id}/picture.svg")
def picture(id: str, server: Server) -> Response:
    game = catalog.read_scenario(server.shelf.find(id))
    return Response(pictures.picture(game), media_type=SVG)


def _armoury(game: str) -> Armoury:
    if game not in catalog.BOXES or (armoury := catalog.BOXES[game].armoury) is None:
        raise NotFound
    return armoury


Shop = Annotated[Armoury, Depends(_armoury)]


@router.post("/armies/{game}/ready-made/{style}")
def ready_made(armoury: Shop, style: str, army: Army) -> JsonObject:
    if style not in armoury.STYLES:
        raise NotFound
    return {"units": armoury.ready_made(army.points, style)}


@router.post("/armies/{game}/fill")
def fill(armoury: Shop, army: Army) -> JsonObject:
    return {"units": armoury.filled(army.units, army.points, Random())}


@router.post("/armies/{game}/import")
async def import_army(armoury: Shop, name: str, request: Request) -> JsonObject:
    return {"units": await run_in_threadpool(armoury.read, name, await request.body())}


@router.post("/armies/{game}/export.{kind}")
def export_army(armoury: Shop, kind: Literal["csv", "xlsx"], army: Army, words: Words) -> Response:
    return Response(armoury.write(army.units, words, kind), media_type=SPREADSHEETS[kind])
