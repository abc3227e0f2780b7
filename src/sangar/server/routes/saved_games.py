"""Branching, exporting and importing games."""

import json
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from pydantic import AfterValidator, Field, TypeAdapter
from starlette.concurrency import run_in_threadpool

from sangar import catalog
from sangar.core import JsonObject, Match
from sangar.core.branching import branch, redacted_copy
from sangar.core.dice import DiceCommitment
from sangar.files.document import LARGEST_JSON, Document, parse_json
from sangar.files.saves import exported
from sangar.files.schema import Schema, validated
from sangar.files.verification import verified_match
from sangar.i18n import Wording
from sangar.server.routes.bodies import GameName, Player, Receipt
from sangar.server.routes.dependencies import MAKES_A_GAME, Server, Visitor, Words
from sangar.server.services.lobby import Arrival
from sangar.server.services.viewers import AtGame, Viewer
from sangar.server.store.seats import Seat

LONGEST_GAME_NAME = 80

router = APIRouter(prefix="/ui")


def _as_game_name(name: str) -> str:
    """A branch's name is made by the server, and may be longer than one that is typed."""
    return TypeAdapter(GameName).validate_python(name[:LONGEST_GAME_NAME])


class _Names(Schema):
    """What an export adds to a save."""

    name: Annotated[str, AfterValidator(_as_game_name)] = ""
    players: dict[str, Player] = Field({})


@router.post("/games/{id}/branches", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
def play_on(
    place: AtGame,
    moment: Annotated[int, Body(embed=True, ge=0)],
    visitor: Visitor,
    words: Words,
    receipt: Receipt = "",
) -> JsonObject:
    server = place.server
    listing, whole = server.games.whole(place.id)
    if listing.bots:
        server.opponents.require_room(bots_only=len(listing.bots) == len(whole.game.sides))
    match = branch(whole, moment)
    if whole.to_act and (place.has_company or not place.sides):
        match = redacted_copy(match)  # the other side's orders may hold paths that it never walked
    if whole.dice.secret is None:
        match.dice = match.dice._replace(secret=None)  # its dice are typed too
    name = words("server.branch-name", name=listing.title(words), turn=match.summary()["turn"])
    seats = [place.seats[side] for side in place.sides if side not in listing.bots]
    host = Arrival(visitor, receipt=receipt)
    id = server.lobby.adopt(match, host, name=name, bots=listing.bots, seats=seats).id
    server.changed(id)
    return {"id": id}


@router.get("/games/{id}/export")
def export(place: AtGame) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="sangar-{place.id}.json"'}
    content = json.dumps(export_of(place), ensure_ascii=False, separators=(",", ":"))
    return Response(content, media_type="application/json", headers=headers)


def export_of(place: Viewer) -> JsonObject:
    listing, match = place.game
    if match.to_act is None:
        listing, match = place.server.games.whole(place.id)
    players = {side: seat.player for side, seat in place.seats.items() if seat.player}
    names = _Names.model_construct(name=listing.name, players=players)
    return exported(match, listing.pledge) | names.model_dump(exclude_defaults=True)


@router.post("/imports", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
async def import_game(
    name: str,
    request: Request,
    server: Server,
    visitor: Visitor,
    words: Words,
    receipt: Receipt = "",
) -> JsonObject:
    content = await request.body()

    def adopt() -> str:
        match, names, pledge = _imported(name, content, words)
        seats = [Seat(side, player=names.players.get(side, "")) for side in match.game.sides]
        host = Arrival(visitor, receipt=receipt)
        id = server.lobby.adopt(
            match, host, name=names.name, bots={}, pledge=pledge, seats=seats
        ).id
        server.changed(id)
        return id

    return {"id": await run_in_threadpool(adopt)}


def _imported(
    file: str, content: bytes, words: Wording
) -> tuple[Match[Any], _Names, DiceCommitment | None]:
    """The request's size has been checked already. A game that does not replay is refused."""
    document = parse_json(file, content, max(len(content), LARGEST_JSON))
    match, _ = verified_match(document, catalog.read_scenario)
    given = {key: document.data[key] for key in _Names.model_fields if key in document.data}
    names = validated(_Names, Document(file, given))
    if match.to_act is None:
        pledge = document.data.get("pledge")
        return match, names, pledge and DiceCommitment.from_json(pledge)
    if not names.name:
        title = words.text(match.game.document.get("title", "")) or file
        name = words("server.import-name", name=title, turn=match.summary()["turn"])
        names = names.model_copy(update={"name": name})
    return redacted_copy(match), names, None  # whoever has the file may know its dice
