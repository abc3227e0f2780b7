"""What the players say to each other."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Body, Query
from pydantic import StringConstraints

from sangar.core import JsonObject
from sangar.server.errors import Forbidden, OverLimit
from sangar.server.places import AtGame, Place

MOST_LINES = 5000

Said = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]

router = APIRouter(prefix="/ui/games/{id}")


@router.get("/chat")
def hear(place: AtGame, heard: Annotated[int, Query(ge=0, lt=2**31)] = 0) -> JsonObject:
    if not place.sides:
        raise Forbidden("server.watching")
    lines = [
        {
            "side": None if line.code else line.side,
            "time": line.time,
            "text": place.words(line.code, side=line.side) if line.code else line.text,
        }
        for line in place.server.store.chat.after(place.id, heard)
    ]
    return {"heard": heard, "lines": lines}


@router.post("/chat", status_code=HTTPStatus.NO_CONTENT)
def say(place: AtGame, text: Annotated[Said, Body(embed=True)]) -> None:
    require_room_to_talk(place)
    place.server.store.chat.add(place.id, place.side, text=text)
    place.server.changed(place.id)


def require_room_to_talk(place: Place) -> None:
    if place.server.store.chat.length(place.id) >= MOST_LINES:
        raise OverLimit("server.limit.chat", MOST_LINES)
