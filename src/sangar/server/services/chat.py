"""What players say and ask of each other: the chat, and taking an order back by consent."""

import json
from typing import Any

from sangar import catalog
from sangar.core import Match, Refusal, interventions
from sangar.core.branching import branch
from sangar.core.log import Entry
from sangar.files.user_text import as_name
from sangar.i18n import LANGUAGES, Wording
from sangar.server.bodies import Change
from sangar.server.errors import Forbidden, OverLimit, StaleRevision
from sangar.server.payloads import ChatLine, ChatLines
from sangar.server.services.viewers import Viewer
from sangar.server.store.chat import Line

MOST_LINES = 5000


def lines_after(viewer: Viewer, heard: int) -> ChatLines:
    if not viewer.held:
        raise Forbidden("server.watching")
    lines: list[ChatLine] = [
        {
            "side": None if line.code else line.side,
            "time": line.time,
            "text": _worded(line, viewer.words),
            "receipt": line.receipt,
        }
        for line in viewer.server.store.chat.after(viewer.id, heard)
    ]
    return {"heard": heard, "lines": lines}


def _worded(line: Line, words: Wording) -> str:
    if not line.code:
        return as_name(line.text)  # the first release stored it uncleaned
    return words(line.code, side=line.side, order=line.text and words.text(json.loads(line.text)))


def say(viewer: Viewer, text: str, receipt: str) -> None:
    store, side = viewer.server.store, viewer.side
    with store.transaction():
        if store.chat.has_receipt(viewer.id, receipt):
            return
        require_room_in_chat(viewer)
        store.chat.add(viewer.id, side, text=text, receipt=receipt)
    viewer.server.changed(viewer.id)


def require_room_in_chat(viewer: Viewer) -> None:
    if viewer.server.store.chat.length(viewer.id) >= MOST_LINES:
        raise OverLimit("server.limit.chat", MOST_LINES)


def ask_to_take_back(viewer: Viewer) -> None:
    server, side = viewer.server, viewer.side
    if viewer.listing.has_fog:
        raise Refusal("undo", "match.no-take-back-in-fog")
    listing, match = server.games.open_whole(viewer.id)
    step = interventions.last_step(match, side)
    if match.to_act is None or step is None or not viewer.has_company:
        raise Refusal("undo", "server.nothing-to-take-back")
    require_room_in_chat(viewer)
    order = _described(step, match)
    asked = {"side": side, "moment": step.number - 1, "order": order}
    with server.store.transaction():
        now = server.games.open(viewer.id)
        viewer.require_revision(listing.revision, now)
        if now.listing.take_back == asked:
            return  # a double click, or a second try after a lost reply
        if now.listing.take_back and now.listing.take_back["side"] != side:
            raise Forbidden("server.answer-first")
        server.store.games.set(viewer.id, "take_back", asked)
        code = "chat.asks-for" if all(order.values()) else "chat.asks-to-take-back"
        server.store.chat.add(viewer.id, side, code=code, text=json.dumps(order))
    server.changed(viewer.id)


def _described(step: Entry, match: Match[Any]) -> dict[str, str]:
    """The order in each language. One with arguments may hold a path, so its event is used."""
    wordings = [catalog.wording_for(match.game, Wording(language)) for language in LANGUAGES]
    before = branch(match, step.number - 1) if len(step.order.split()) == 1 else None
    if before is None:
        return {words.language: " ".join(map(words.say, step.events[:1])) for words in wordings}
    board = catalog.GAMES[match.game.id].board
    return {words.language: board.hint(before.fork(), step.order, words).text for words in wordings}


def answer_take_back(viewer: Viewer, change: Change, *, agreed: bool) -> None:
    """The side that asked may answer too, but only to withdraw its request."""
    server, id, side = viewer.server, viewer.id, viewer.side
    asked = viewer.game.listing.take_back
    if asked is None or (agreed and asked["side"] == side):
        raise Forbidden("server.nothing-to-agree-to")
    viewer.require_revision(change.revision)
    viewer.require_updated(change.updated)
    state = branch(server.games.open_whole(id).match, asked["moment"]).state if agreed else None
    with server.store.transaction():
        if server.store.games.listing(id).take_back != asked:
            raise Forbidden("server.nothing-to-agree-to")
        server.store.games.set(id, "take_back", None)
    if not agreed:
        server.games.tell(id, side, "chat.withdraws" if asked["side"] == side else "chat.declines")
        return
    try:
        viewer.change(lambda match: interventions.go_back(match, asked["moment"], state))
    except StaleRevision:
        server.games.tell(id, asked["side"], "chat.lapsed")
        raise
    server.games.tell(id, side, "chat.agrees")
