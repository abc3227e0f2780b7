"""Answers questions about a position, each from what the asker knows. They change nothing."""

from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

from sangar import catalog
from sangar.core import Plan
from sangar.i18n import Message, Wording
from sangar.interfaces.payloads import Note, note
from sangar.interfaces.views import run_query
from sangar.server.errors import ServerError
from sangar.server.payloads import Advice, OrderPreview, PositionText
from sangar.server.services.bot_worker import Choice
from sangar.server.services.viewers import Viewer

LEAST_CHANCE_LISTED = 0.01


def ask(viewer: Viewer, name: str, about: object) -> Mapping[str, Any]:
    """The reply of one of the game's own queries."""
    fork = viewer.fork()
    query = catalog.GAMES[fork.game.id].board.QUERIES.get(name)
    if query is None:
        raise ServerError(Message("server.bad-request"))
    return run_query(query, fork, about, viewer.words)


def preview(viewer: Viewer, order: str) -> OrderPreview:
    return {"notes": _notes(viewer.fork().plan(order), viewer.words)}


def start_advice(viewer: Viewer) -> Future[Choice]:
    """Call `require_decision` first. A worker process chooses the order."""
    return viewer.server.opponents.advise(
        viewer.game, viewer.seat_at(viewer.game.listing).id, catalog.ADVISER
    )


def advice(viewer: Viewer, choice: Choice) -> Advice:
    fork, words, order = viewer.fork(), viewer.words, choice.order
    notes = _notes(fork.plan(order), words)
    hint = catalog.GAMES[fork.game.id].board.hint(fork, order, words)
    return {
        "revision": viewer.game.listing.seen_by(viewer.viewpoint).revision,
        "order": order,
        "failed": choice.failed,
        "notes": notes,
        "text": hint.text,
        "reason": words.say(choice.reason) if choice.reason else "",
        "rings": hint.rings,
        "arrows": hint.arrows,
    }


def position_text(viewer: Viewer) -> PositionText:
    known, words = viewer.known(), viewer.words
    text_view = catalog.GAMES[known.game.id].text_view
    tables = [*text_view.position(known.game, known.summary, words), text_view.orders(words)]
    return {"sheets": [table.payload() for table in tables]}


def _notes(plan: Plan[Any], words: Wording) -> list[Note]:
    odds: list[Note] = [
        {"text": f"{words.say(plan.outcome(key))}: {words.percent(chance)}", "rule": None}
        for key, chance in plan.odds().items()
        if chance >= LEAST_CHANCE_LISTED
    ]
    return [note(message, words) for message in plan.notes()] + odds
