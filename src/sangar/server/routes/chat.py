"""What the players say to each other."""

import json
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Body, Query
from pydantic import AfterValidator, StringConstraints

from sangar.core import JsonObject
from sangar.files.user_text import as_name
from sangar.i18n import Wording
from sangar.server.errors import Forbidden, OverLimit
from sangar.server.routes.bodies import Randomness
from sangar.server.services.viewers import AtGame, Viewer
from sangar.server.store.chat import Line

MOST_LINES = 5000

Said = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=500),
    AfterValidator(as_name),
]

router = APIRouter(prefix="/ui/games/{id}")


@router.get("/chat")
def hear(place: AtGame, heard: Annotated[int, Query(ge=0, lt=2**31)] = 0) -> JsonObject:
    if not place.sides:
        raise Forbidden("server.watching")
    lines = [
        {
            "side": None if line.code else line.side,
            "time": line.time,
            "text": _worded(line, place.words),
            "receipt": line.receipt,
        }
        for line in place.server.store.chat.after(place.id, heard)
    ]
    return {"heard": heard, "lines": lines}


def _worded(line: Line, words: Wording) -> str:
    if not line.code:
        return as_name(line.text)  # it may be older than that rule
    return words(line.code, side=line.side, order=line.text and words.text(json.loads(line.text)))


@router.post("/chat", status_code=HTTPStatus.NO_CONTENT)
def say(
    place: AtGame, text: Annotated[Said, Body()], receipt: Annotated[Randomness, Body()] = ""
) -> None:
    store, side = place.server.store, place.side
    with store.transaction():
        if store.chat.has_receipt(place.id, receipt):
            return
        require_room_to_talk(place)
        store.chat.add(place.id, side, text=text, receipt=receipt)
    place.server.changed(place.id)


def require_room_to_talk(place: Viewer) -> None:
    if place.server.store.chat.length(place.id) >= MOST_LINES:
        raise OverLimit("server.limit.chat", MOST_LINES)
