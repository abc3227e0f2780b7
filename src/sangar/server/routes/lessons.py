"""Lessons. Each is played in a game of its own, whose enemy has no seat and follows a script.

The page says which step it is at, so nothing is stored but the game.
"""

import secrets
import time
from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Response

from sangar import catalog
from sangar.core import JsonObject
from sangar.files.document import Document
from sangar.i18n import Wording
from sangar.lessons import Exercise, Lesson
from sangar.server.errors import Forbidden, NotFound
from sangar.server.hosting import DAY
from sangar.server.routes.bodies import Change
from sangar.server.routes.dependencies import MAKES_A_GAME, Server, Visitor
from sangar.server.services.game_view import view
from sangar.server.services.games import Act
from sangar.server.services.lobby import Arrival
from sangar.server.services.viewers import AtGame, Viewer
from sangar.server.store.seats import Seat

PREFIX = "lesson-"
"""A lesson's game has an id like `lesson-tanks-0a1b2c3d4e5f`."""

router = APIRouter(prefix="/ui")

_Number = Annotated[int, Path(ge=0)]


class Deed(Change):
    deed: Literal["reset", "show", "reply"]


def lesson_of(game: str) -> str:
    """Empty for any other game."""
    return game.removeprefix(PREFIX).rpartition("-")[0] if game.startswith(PREFIX) else ""


def outline(game: str, words: Wording) -> JsonObject | None:
    """What the coach on a game's page needs, if the game is a lesson's."""
    id, lessons = lesson_of(game), catalog.lessons()
    if id not in lessons:
        return None
    lesson, ids = lessons[id], list(lessons)
    return {
        "id": id,
        "steps": [
            {"say": words.text(step.say), "then": words.text(step.then), "rule": step.rule}
            for step in lesson.steps
        ],
        "battle": lesson.battle,
        "next": None if lesson.battle else ids[ids.index(id) + 1],
    }


@router.post("/lessons/{id}", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
def begin(id: str, server: Server, visitor: Visitor) -> JsonObject:
    """It replaces this browser's last try at the lesson, and clears away everyone's old ones."""
    lesson, store = _lesson(id), server.store
    game = catalog.read_scenario(Document(id, lesson.document))
    match, own = Exercise(lesson, game, 0).start, f"{PREFIX}{id}-{secrets.token_hex(6)}"
    unseated = {side: "" for side in game.sides if side != lesson.side}
    with store.transaction():
        store.games.delete_idle(PREFIX, time.time() - DAY)
        for listing in store.games.listings(visitor):
            if lesson_of(listing.id) == id:
                store.games.delete(listing.id)
        server.lobby.adopt(match, Arrival(visitor), bots=unseated, id=own)
        store.games.set(own, "bots", {})
        store.seats.put(own, Seat(lesson.side, standing_orders=lesson.standing_orders))
    return {"id": own}


@router.get("/games/{id}/steps/{number}")
def progress(place: AtGame, number: _Number) -> JsonObject:
    """`begins` and `ends` are the first and last moments of the step, as the model plays it."""
    exercise = _exercise(place, number)
    listing, match = place.server.games.whole(place.id)
    found = {
        "revision": listing.revision,
        "begins": exercise.moment + 1,
        "ends": exercise.solved().log.number,
    }
    if exercise.reply(match.copy()):
        return found | {"state": "replying"}
    orders = exercise.left_to_do(match)
    if not orders:
        return found | {"state": "astray" if orders is None else "done"}
    hint = catalog.GAMES[match.game.id].board.hint(match.fork(), orders[0], place.words)
    return found | {"state": "going", "order": orders[0]} | hint._asdict()


@router.post("/games/{id}/steps/{number}")
def act(place: AtGame, number: _Number, body: Deed) -> Response:
    exercise = _exercise(place, number)
    if not place.sides:
        raise Forbidden("server.watching")
    game = place.server.games.whole(place.id)
    game.require_revision(body.revision)

    deeds: dict[str, Act] = {
        "reset": exercise.reset,
        "show": exercise.show,
        "reply": exercise.reply,
    }
    return view(
        place, place.server.games.change(game, deeds[body.deed], body.receipt), body.revision
    )


def _lesson(id: str) -> Lesson:
    if id not in catalog.lessons():
        raise NotFound
    return catalog.lessons()[id]


def _exercise(place: Viewer, number: int) -> Exercise:
    lesson = _lesson(lesson_of(place.id))
    if number >= len(lesson.steps):
        raise NotFound
    return Exercise(lesson, place.game.match.game, number)
