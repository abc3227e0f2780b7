"""A browser's list of games: naming one, deleting it, taking it off and putting it back."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Body, Request

from sangar.core import JsonObject
from sangar.server.errors import DamagedGame, Forbidden, NoSuchGame
from sangar.server.routes.bodies import GameName
from sangar.server.routes.dependencies import Server, Visitor, Words, is_owner, services_of
from sangar.server.services.viewers import AtGame, keys_of, viewer_for
from sangar.server.store.tokens import Grant

router = APIRouter(prefix="/ui")


@router.patch("/games/{id}", status_code=HTTPStatus.NO_CONTENT)
def rename(place: AtGame, name: Annotated[GameName, Body(embed=True)]) -> None:
    if not place.may_rename:
        raise Forbidden("server.watching")
    place.server.store.games.set(place.id, "name", name)
    place.server.changed(place.id)


@router.delete("/games/{id}", status_code=HTTPStatus.NO_CONTENT)
def delete(id: str, request: Request, server: Server, visitor: Visitor) -> None:
    """A game that is someone else's too only leaves this browser's list."""
    store = server.store
    if is_owner(request) and store.damaged.has(id):
        store.games.delete(id)
        return
    with store.transaction():
        keys = keys_of(request, id)
        if not keys or not store.games.exists(id):
            raise NoSuchGame
        if _may_delete(request, id, keys):
            store.games.delete(id)
        else:
            store.keys.forget(visitor, id)
    server.news.announce(id)


def _may_delete(request: Request, id: str, keys: list[Grant]) -> bool:
    try:
        return viewer_for(request, id, keys).may_delete
    except DamagedGame:  # its seats cannot be read, but each has a key
        seats = {key for key in services_of(request).store.keys.of(id) if key.kind == "seat"}
        return bool(seats) and seats <= set(keys)


@router.get("/games-left")
def games_left(request: Request, server: Server, visitor: Visitor, words: Words) -> JsonObject:
    ids = [id for id in server.store.keys.games_left(visitor) if not keys_of(request, id)]
    return {
        "games": [{"id": g.id, "name": g.title(words)} for g in server.store.games.readable(ids)]
    }


@router.post("/games/{id}/put-back", status_code=HTTPStatus.NO_CONTENT)
def put_back(id: str, request: Request, server: Server, visitor: Visitor) -> None:
    server.store.keys.put_back(visitor, id)
    if not keys_of(request, id):
        raise NoSuchGame
