"""Naming, deleting, branching, exporting and importing games."""

import json
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from starlette.concurrency import run_in_threadpool

from sangar import catalog
from sangar.core import InvalidFile, JsonObject, Match
from sangar.core.branching import afresh, branch
from sangar.core.pledge import Pledge
from sangar.files.document import parse_json
from sangar.files.save_file import exported
from sangar.server.context import MAKES_A_GAME, Server, Visitor, Words, is_owner
from sangar.server.errors import Forbidden
from sangar.server.lobby import Arrival
from sangar.server.places import AtGame, Place
from sangar.server.routes.bodies import GameName
from sangar.wording import Wording

router = APIRouter(prefix="/ui")


@router.patch("/games/{id}", status_code=HTTPStatus.NO_CONTENT)
def rename(place: AtGame, name: Annotated[GameName, Body(embed=True)]) -> None:
    if place.seats and not place.sides:
        raise Forbidden("server.watching")
    place.server.store.games.set(place.id, "name", name)
    place.server.changed(place.id)


@router.delete("/games/{id}", status_code=HTTPStatus.NO_CONTENT)
def delete(place: AtGame, visitor: Visitor) -> None:
    """A game that someone else plays too only leaves this browser's list."""
    store = place.server.store
    with store.together():
        taken = {side for side, seat in store.seats.of(place.id).items() if seat.taken}
        only_watches = place.seats and not place.sides and not is_owner(place.connection)
        if taken <= set(place.sides) and not only_watches:
            store.games.delete(place.id)
        else:
            store.keys.forget(visitor, place.id)
    place.server.news.announce(place.id)


@router.post("/games/{id}/branches", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
def play_on(
    place: AtGame, moment: Annotated[int, Body(embed=True, ge=0)], visitor: Visitor, words: Words
) -> JsonObject:
    server = place.server
    listing, whole = server.games.whole(place.id)
    if listing.bots:
        server.opponents.require_room()
    match = branch(whole, moment)
    if whole.to_act and (place.has_company or not place.sides):
        match = afresh(match)  # the other side's orders may hold paths that it never walked
    if whole.dice.secret is None:
        match.dice = match.dice._replace(secret=None)  # its dice are typed too
    name = words("server.branch-name", name=listing.title(words), turn=match.summary()["turn"])
    with server.store.together():
        id = server.lobby.adopt(match, Arrival(visitor), name=name, bots=listing.bots).id
        for side in set(place.sides) - set(listing.bots):
            server.store.seats.put(id, place.seats[side])
    server.changed(id)
    return {"id": id}


@router.get("/games/{id}/export")
def export(place: AtGame) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="sangar-{place.id}.json"'}
    content = json.dumps(export_of(place), ensure_ascii=False, separators=(",", ":"))
    return Response(content, media_type="application/json", headers=headers)


def export_of(place: Place) -> JsonObject:
    if place.game.match.to_act is not None:
        return exported(place.game.match, None)
    listing, match = place.server.games.whole(place.id)
    played_under = place.server.store.games.rules_revision(place.id)
    return exported(match, listing.pledge) | {"rules_revision": played_under}


@router.post("/imports", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
async def import_game(
    name: str, request: Request, server: Server, visitor: Visitor, words: Words
) -> JsonObject:
    content = await request.body()

    def adopt() -> str:
        match, title, pledge = _imported(name, content, words)
        return server.lobby.adopt(match, Arrival(visitor), name=title, bots={}, pledge=pledge).id

    return {"id": await run_in_threadpool(adopt)}


def _imported(name: str, content: bytes, words: Wording) -> tuple[Match[Any], str, Pledge | None]:
    document = parse_json(name, content)
    match = catalog.open_save(document)
    if match.to_act is not None:  # whoever has the file may know its dice
        title = words.text(match.game.document.get("title", "")) or name
        turn = match.summary()["turn"]
        return afresh(match), words("server.import-name", name=title, turn=turn), None
    try:
        catalog.BOXES[match.game.id].board.report(match, catalog.wording_for(match.game, words))
    except (LookupError, TypeError, ValueError, ArithmeticError) as error:
        raise InvalidFile.because(name, "file.save.log", "log") from error
    pledge = document.data.get("pledge")
    return match, "", pledge and Pledge.from_json(pledge)
