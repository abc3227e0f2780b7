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
from sangar.core.log import Entry
from sangar.files.document import Document
from sangar.i18n import Wording
from sangar.interfaces.payloads import Point
from sangar.lessons import Exercise, Lesson
from sangar.server.bodies import DAY
from sangar.server.errors import Forbidden, NotFound
from sangar.server.payloads import GameView
from sangar.server.services.game_view import view
from sangar.server.services.games import LESSON_PREFIX
from sangar.server.services.lobby import Lobby, SeatTaker
from sangar.server.services.viewers import Viewer
from sangar.server.store import Store
from sangar.server.store.seats import Seat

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
    """The scenario to play next, if the lesson leads to one."""
    next: str | None
    """The lesson to take next, if it does not."""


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
    seat = Seat.with_id(lesson.side, standing_orders=lesson.standing_orders)
    with store.transaction():
        store.games.delete_idle(LESSON_PREFIX, time.time() - DAY)
        for listing in store.games.listings(visitor):
            if _lesson_id(listing.id) == id:
                store.games.delete(listing.id)
        lobby.create_from_match(match, SeatTaker(visitor), bots=unseated, id=game_id)
        store.games.set(game_id, "bots", {})
        store.seats.put(game_id, seat)
    return game_id


def progress(viewer: Viewer, step: int) -> StepProgress:
    listing, match = game = viewer.server.games.open_whole(viewer.id)
    exercise = _exercise(viewer.id, match.game, step)
    log = exercise.solved().log.since()
    found: StepProgress = {
        "revision": listing.seen_by(viewer.viewpoint).revision,
        "state": "replying",
        "begins": _own_number(viewer, log[exercise.last_entry_before]) + 1,
        "ends": _own_number(viewer, log[-1]),
    }
    if exercise.reply(match.copy()):
        return found
    orders = exercise.left_to_do(match)
    if not orders:
        return {**found, "state": "astray" if orders is None else "done"}
    board = catalog.GAMES[match.game.id].board
    text, rings, arrows = board.hint(viewer.fork(game), orders[0], viewer.words_at(game))
    found["state"] = "going"
    return {**found, "order": orders[0], "text": text, "rings": rings, "arrows": arrows}


def act(viewer: Viewer, step: int, action: StepAction, revision: int, receipt: str) -> GameView:
    if not viewer.held:
        raise Forbidden("server.watching")
    game = viewer.server.games.open_whole(viewer.id)
    exercise = _exercise(viewer.id, game.match.game, step)
    viewer.require_revision(revision, game)
    return view(viewer, viewer.change(getattr(exercise, action), receipt, game), revision)


def _own_number(viewer: Viewer, entry: Entry) -> int:
    """The number, in the viewer's log, of the last entry that it saw up to this one."""
    return (entry if viewer.viewpoint is None else entry.log_seen_by(viewer.viewpoint)).number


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
