"""What players say and ask of each other: the chat, and what needs their consent."""

import json
from functools import partial
from typing import Any

from sangar import catalog
from sangar.core import JsonObject, Match, Refusal, interventions
from sangar.core.branching import branch
from sangar.core.log import Entry
from sangar.files.user_text import as_name
from sangar.i18n import LANGUAGES, Wording
from sangar.server.bodies import Change
from sangar.server.errors import Forbidden, NotFound, OverLimit, StaleRevision
from sangar.server.payloads import ChatLine, ChatLines
from sangar.server.services import umpire
from sangar.server.services.viewers import Viewer
from sangar.server.store.chat import Line
from sangar.server.store.teams import UMPIRE, side_of

MOST_LINES = 5000


def length(viewer: Viewer) -> int:
    """How many lines the viewer may read."""
    chat, listing = viewer.server.store.chat, viewer.listing
    if listing.teams or listing.clocks:  # only these have lines for one side
        return chat.count(viewer.id, _audiences(viewer))
    return chat.length(viewer.id)


def lines_after(viewer: Viewer, heard: int) -> ChatLines:
    if not viewer.is_seated:
        raise Forbidden("server.watching")
    words = _with_seats_named(viewer)
    lines: list[ChatLine] = [
        {
            "seat": None if line.code else line.seat,
            "team_only": line.audience is not None,
            "time": line.time,
            "text": worded(line, words),
            "receipt": line.receipt,
        }
        for line in viewer.server.store.chat.after(viewer.id, heard, _audiences(viewer))
    ]
    return {"heard": heard, "lines": lines}


def _audiences(viewer: Viewer) -> list[str] | None:
    """The sides whose own lines the viewer may read. None for all."""
    return None if viewer.is_umpire else [*filter(viewer.knows_all_of, viewer.sides)]


def _with_seats_named(viewer: Viewer) -> Wording:
    """The server's lines name a side, which in a team must be one of its commanders."""
    words, listing = viewer.words, viewer.listing
    names = {UMPIRE: words("umpire.title"), **words.names["side"]}
    for id in (id for id in listing.seat_ids if len(listing.seats_of(side_of(id))) > 1):
        player = viewer.seats[id].player if id in viewer.seats else ""
        names[id] = player or listing.seat_name(id, words)
    return Wording(words.language, {**words.names, "side": names})


def worded(line: Line, words: Wording) -> str:
    if not line.code:
        return as_name(line.text)  # the first release stored it uncleaned
    return words(line.code, side=line.seat, order=line.text and words.text(json.loads(line.text)))


def say(viewer: Viewer, text: str, receipt: str, *, team_only: bool = False) -> None:
    store, seat = viewer.server.store, viewer.speaker
    if team_only and len(viewer.listing.seats_of(seat.side)) == 1:
        raise NotFound("team.refusal.no-team")
    with store.transaction():
        if store.chat.has_receipt(viewer.id, receipt):
            return
        require_room_in_chat(viewer)
        audience = seat.side if team_only else None
        store.chat.add(viewer.id, seat.id, text=text, receipt=receipt, audience=audience)
    if team_only:
        viewer.server.broadcast.announce_to_side(viewer.id, seat.side)
    else:
        viewer.server.changed(viewer.id)


def require_room_in_chat(viewer: Viewer) -> None:
    if viewer.server.store.chat.length(viewer.id) >= MOST_LINES:
        raise OverLimit("server.limit.chat", MOST_LINES)


def ask_to_take_back(viewer: Viewer) -> None:
    if viewer.listing.has_fog:
        raise Refusal("undo", "match.no-take-back-in-fog")
    listing, match = viewer.server.games.open_whole(viewer.id)
    step = interventions.last_step(match, viewer.side)
    if match.to_act is None or step is None or len(viewer.held) == len(viewer.seats):
        raise Refusal("undo", "server.nothing-to-take-back")
    order = _described(step, match)
    code = "chat.asks-for" if all(order.values()) else "chat.asks-to-take-back"
    _ask(viewer, listing.revision, code, {"moment": step.number - 1, "order": order})


def ask_for_edit(viewer: Viewer, act: str) -> None:
    if umpire.standing_of(viewer) != "asks":
        raise Forbidden("umpire.server.not-the-umpire")
    revision, order = viewer.game.listing.revision, umpire.described(viewer, act)
    _ask(viewer, revision, "umpire.chat.asks-for", {"act": act, "order": order})


def _ask(viewer: Viewer, revision: int, code: str, request: JsonObject) -> None:
    """`revision` is the true one that the request was worked out for."""
    server, seat = viewer.server, viewer.seat.id
    asked = {"side": seat, **request}
    require_room_in_chat(viewer)
    with server.store.transaction():
        now = server.store.games.listing(viewer.id)
        if now.revision != revision:
            raise StaleRevision
        if now.take_back == asked:
            return  # a double click, or a second try after a lost reply
        if now.take_back and now.take_back["side"] != seat:
            raise Forbidden("server.answer-first")
        server.store.games.set(viewer.id, "take_back", asked)
        server.store.chat.add(viewer.id, seat, code=code, text=json.dumps(request["order"]))
    server.changed(viewer.id)


def may_answer(viewer: Viewer, asker: str) -> bool:
    """The other side's people answer a request, or the asker's partners if it has none."""
    others = [seat for seat in viewer.seats.values() if seat.id != asker]
    enemies = [seat for seat in others if seat.side != side_of(asker)]
    return any(seat in viewer.held for seat in enemies or others)


def _described(step: Entry, match: Match[Any]) -> dict[str, str]:
    """The order in each language. One with arguments may hold a path, so its event is used."""
    wordings = [catalog.wording_for(match.game, Wording(language)) for language in LANGUAGES]
    before = branch(match, step.number - 1) if len(step.order.split()) == 1 else None
    if before is None:
        return {words.language: " ".join(map(words.say, step.events[:1])) for words in wordings}
    board = catalog.GAMES[match.game.id].board
    return {words.language: board.hint(before.fork(), step.order, words).text for words in wordings}


def answer_take_back(viewer: Viewer, change: Change, *, agreed: bool) -> None:
    """The seat that asked may answer too, but only to withdraw its request."""
    server, id, seat = viewer.server, viewer.id, viewer.seat.id
    asked = viewer.game.listing.take_back
    withdraws = asked is not None and asked["side"] == seat and not agreed
    if asked is None or not (withdraws or may_answer(viewer, asked["side"])):
        raise Forbidden("server.nothing-to-agree-to")
    viewer.require_revision(change.revision)
    viewer.require_updated(change.updated)
    goes_back = agreed and "moment" in asked
    then = branch(server.games.open_whole(id).match, asked["moment"]) if goes_back else None
    with server.store.transaction():
        if server.store.games.listing(id).take_back != asked:
            raise Forbidden("server.nothing-to-agree-to")
        server.store.games.set(id, "take_back", None)
    if not agreed:
        server.games.tell(id, seat, "chat.withdraws" if withdraws else "chat.declines")
        return
    try:
        if then:
            viewer.change(partial(interventions.go_back, moment=asked["moment"], then=then))
        else:
            umpire.carry_out(viewer, asked["act"])
    except StaleRevision:
        server.games.tell(id, asked["side"], "chat.lapsed")
        raise
    server.games.tell(id, seat, "chat.agrees")
