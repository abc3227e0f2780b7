"""The new-game page's routes: a scenario's picture, army lists, and starting the game."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from http import HTTPStatus
from random import Random
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from sangar import catalog
from sangar.core import Dice, Game, JsonObject, Match
from sangar.core.game import require_side
from sangar.files.document import Document
from sangar.files.faults import collect_ignored
from sangar.i18n import Message
from sangar.interfaces.views import ArmyBuilder
from sangar.server.errors import NotFound, ServerError
from sangar.server.routes.bodies import Faces, GameName, Player, Randomness, Receipt, Units
from sangar.server.routes.dependencies import (
    MAKES_A_GAME,
    OwnLibrary,
    Server,
    Services,
    Visitor,
    Words,
    definition_named,
)
from sangar.server.services.lobby import Arrival
from sangar.server.services.pictures import opening_of

Points = Annotated[int, Field(ge=0, le=5000)]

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
    invite: list[str] = []
    player: Player = ""
    randomness: Randomness = ""
    dice: Faces | None = None
    """For a game whose dice are typed: those that it begins with."""


class Army(BaseModel):
    points: Points = 0
    units: Units = []


@router.post("/games", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
def start(
    body: NewGame,
    request: Request,
    server: Server,
    shelf: OwnLibrary,
    visitor: Visitor,
    receipt: Receipt = "",
) -> JsonObject:
    game, buying = _chosen(shelf.find(body.scenario), body)
    request.state.game = game  # so that a request for dice names its sides
    check_seats(server, game, body.bots, body.invite)
    host = Arrival(visitor, body.player, body.randomness, receipt=receipt)
    name, bots = body.name, body.bots
    if body.dice is None:
        opened = server.lobby.open(
            game, host, name=name, bots=bots, invited=body.invite, buying=buying
        )
    elif body.invite:
        raise ServerError(Message("server.typed-dice-apart"))
    else:
        opened = server.lobby.adopt(begun_by_hand(game, body.dice), host, name=name, bots=bots)
    server.changed(opened.id)
    return opened._asdict()


def begun_by_hand(game: Game[Any], dice: Faces) -> Match[Any]:
    match = Match.begin(game, Dice.scripted(dice))
    if len(dice) > match.dice.rolled:
        raise ServerError(Message("server.dice-count", {"count": match.dice.rolled}))
    return match


def _chosen(document: Document, body: NewGame) -> tuple[Game[Any], list[str]]:
    """The scenario with the player's options and armies, and the sides that buy one."""
    definition = catalog.GAMES[catalog.read_scenario(document).id]
    document = replace(document, data=definition.setup.switched(document.data, body.switches))
    buyers = definition.army_builder.buyers(document.data) if definition.army_builder else []
    if buyers and body.points is not None:
        document = replace(document, data=document.data | {"points": body.points})
    for side in buyers:
        units = body.armies.get(side)
        if units is None and definition.army_builder:
            units = definition.army_builder.bought(document.data, Random())
        document = catalog.with_army(document, side, units=units)
    return catalog.read_scenario(document), buyers


def check_seats(
    server: Services, game: Game[Any], bots: Mapping[str, str], invited: Collection[str]
) -> None:
    for side in (*bots, *invited):
        require_side(game, side)
        if side in bots and side in invited:
            raise ServerError(Message("server.bot-invited", {"side": side}))
    for name in bots.values():
        catalog.require_opponent(name)
        server.opponents.require_room(bots_only=len(bots) == len(game.sides))


@router.get("/scenarios/{id}/picture.svg")
def picture(id: str, shelf: OwnLibrary, request: Request) -> Response:
    return opening_of(catalog.read_scenario(shelf.find(id)), request)


def _armoury(game: str) -> ArmyBuilder:
    if (armoury := definition_named(game).army_builder) is None:
        raise NotFound
    return armoury


Shop = Annotated[ArmyBuilder, Depends(_armoury)]


@router.post("/armies/{game}/ready-made/{style}")
def ready_made(armoury: Shop, style: str, army: Army) -> JsonObject:
    if style not in armoury.STYLES:
        raise NotFound
    return {"units": armoury.ready_made(army.points, style)}


@router.post("/armies/{game}/fill")
def fill(armoury: Shop, army: Army) -> JsonObject:
    return {"units": armoury.filled(army.units, army.points, Random())}


@router.post("/armies/{game}/import")
async def import_army(armoury: Shop, name: str, request: Request, words: Words) -> JsonObject:
    with collect_ignored() as notes:
        units = await run_in_threadpool(armoury.read, name, await request.body())
    return {"units": units, "passed_over": notes.worded(words)}


@router.post("/armies/{game}/export.{kind}")
def export_army(armoury: Shop, kind: Literal["csv", "xlsx"], army: Army, words: Words) -> Response:
    return Response(armoury.write(army.units, words, kind), media_type=SPREADSHEETS[kind])
