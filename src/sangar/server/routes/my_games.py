"""A browser's list of games: naming one, deleting it, taking it off and putting it back."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Body, Request

from sangar.core import JsonObject
from sangar.server.context import Server, Visitor, Words
from sangar.server.errors import Forbidden, NoSuchGame
from sangar.server.places import AtGame, keys_of, place_for
from sangar.server.routes.bodies import GameName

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
    with store.together():
        keys = keys_of(request, id)
        if not keys or not store.games.exists(id):
            raise NoSuchGame
        if place_for(request, id, keys).may_delete:
            store.games.delete(id)
        else:
            store.keys.forget(visitor, id)
    server.news.announce(id)


@router.get("/games-left")
def games_left(request: Request, server: Server, visitor: Visitor, words: Words) -> JsonObject:
    ids = [id for id in server.store.keys.games_left(visitor) if not keys_of(request, id)]
    return {
        "games": [{"id": id, "name": server.store.games.listing(id).title(words)} for id in ids]
    }


@router.post("/games/{id}/put-back", status_code=HTTPStatus.NO_CONTENT)
def put_back(id: str, request: Request, server: Server, visitor: Visitor) -> None:
    server.store.keys.put_back(visitor, id)
    if not keys_of(request, id):
        raise NoSuchGame
