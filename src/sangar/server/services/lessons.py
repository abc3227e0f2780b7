"""Lessons on the server. Each is played in a game of its own, whose enemy has no seat.

The page says which step it is at, so nothing is stored but the game.
"""

import secrets
import time
from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from sangar import catalog
from sangar.core import Game
from sangar.files.document import Document
from sangar.i18n import Wording
from sangar.interfaces.payloads import Point
from sangar.lessons import Exercise, Lesson
from sangar.server.errors import NotFound
from sangar.server.hosting import DAY
from sangar.server.services.games import GameService, OpenGame
from sangar.server.services.lobby import Arrival, Lobby
from sangar.server.store import Store
from sangar.server.store.seats import Seat

LESSON_PREFIX = "lesson-"
"""A lesson's game has an id like `lesson-tanks-0a1b2c3d4e5f`."""

StepAction: TypeAlias = Literal["reset", "show", "reply"]
"""Go to the step's start; play the model answer; or let the enemy follow its script."""


class StepText(TypedDict):
    say: str
    then: str
    rule: str


class LessonOutline(TypedDict):
    id: str
    steps: list[StepText]
    battle: str | None
    """The scenario to play next, after a game's last lesson."""
    next: str | None
    """The lesson to take next, after any other."""


class StepProgress(TypedDict):
    revision: int
    state: Literal["going", "replying", "done", "astray"]
    begins: int
    """The number of the step's first log entry."""
    ends: int
    """The number of its last log entry, as the model answer plays it."""
    order: NotRequired[str]
    """The next order to give. `text`, `rings` and `arrows` are its `Hint`."""
    text: NotRequired[str]
    rings: NotRequired[Sequence[Point]]
    arrows: NotRequired[Sequence[Sequence[Point]]]


def outline(game_id: str, words: Wording) -> LessonOutline | None:
    """What the coach on a game's page needs. None unless the game is a lesson's."""
    id, lessons = _lesson_id(game_id), catalog.lessons()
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


def begin(store: Store, lobby: Lobby, id: str, visitor: str) -> str:
    """Returns the new game's id. Deletes this browser's last try, and anyone's idle lessons."""
    lesson = _lesson(id)
    game = catalog.read_scenario(Document(id, lesson.document))
    match, game_id = Exercise(lesson, game, 0).start, f"{LESSON_PREFIX}{id}-{secrets.token_hex(6)}"
    unseated = {side: "" for side in game.sides if side != lesson.side}
    with store.transaction():
        store.games.delete_idle(LESSON_PREFIX, time.time() - DAY)
        for listing in store.games.listings(visitor):
            if _lesson_id(listing.id) == id:
                store.games.delete(listing.id)
        lobby.adopt(match, Arrival(visitor), bots=unseated, id=game_id)
        store.games.set(game_id, "bots", {})
        store.seats.put(game_id, Seat(lesson.side, standing_orders=lesson.standing_orders))
    return game_id


def progress(games: GameService, game_id: str, step: int, words: Wording) -> StepProgress:
    listing, match = games.whole(game_id)
    exercise = _exercise(game_id, match.game, step)
    found: StepProgress = {
        "revision": listing.revision,
        "state": "replying",
        "begins": exercise.last_entry_before + 1,
        "ends": exercise.solved().log.number,
    }
    if exercise.reply(match.copy()):
        return found
    orders = exercise.left_to_do(match)
    if not orders:
        return {**found, "state": "astray" if orders is None else "done"}
    text, rings, arrows = catalog.GAMES[match.game.id].board.hint(match.fork(), orders[0], words)
    found["state"] = "going"
    return {**found, "order": orders[0], "text": text, "rings": rings, "arrows": arrows}


def act(
    games: GameService, game_id: str, step: int, action: StepAction, revision: int, receipt: str
) -> OpenGame:
    game = games.whole(game_id)
    exercise = _exercise(game_id, game.match.game, step)
    game.require_revision(revision)
    return games.change(game, getattr(exercise, action), receipt)


def _lesson_id(game_id: str) -> str:
    """Empty for a game that is not a lesson's."""
    if not game_id.startswith(LESSON_PREFIX):
        return ""
    return game_id.removeprefix(LESSON_PREFIX).rpartition("-")[0]


def _lesson(id: str) -> Lesson:
    if id not in catalog.lessons():
        raise NotFound
    return catalog.lessons()[id]


def _exercise(game_id: str, game: Game[Any], step: int) -> Exercise:
    lesson = _lesson(_lesson_id(game_id))
    if step >= len(lesson.steps):
        raise NotFound
    return Exercise(lesson, game, step)
