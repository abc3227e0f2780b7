"""Taking an order back by consent."""

import json
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter

from sangar import catalog
from sangar.core import Match, Refusal, interventions
from sangar.core.branching import branch
from sangar.core.log import Entry
from sangar.i18n import LANGUAGES, Wording
from sangar.server.errors import Forbidden, StaleRevision
from sangar.server.routes.bodies import Change
from sangar.server.routes.chat import require_room_to_talk
from sangar.server.services.viewers import AtGame

router = APIRouter(prefix="/ui/games/{id}")


class Answer(Change):
    agreed: bool


@router.post("/take-back", status_code=HTTPStatus.NO_CONTENT)
def ask_to_take_back(place: AtGame) -> None:
    server, side = place.server, place.side
    listing, match = server.games.whole(place.id)
    step = interventions.last_step(match, side)
    if match.to_act is None or step is None or not place.has_company:
        raise Refusal("undo", "server.nothing-to-take-back")
    require_room_to_talk(place)
    order = _name_of(step, match)
    asked = {"side": side, "moment": step.number - 1, "order": order}
    with server.store.transaction():
        now = server.games.open(place.id)
        now.require_revision(listing.revision)
        if now.listing.take_back == asked:
            return  # a double click, or a second try after a lost reply
        if now.listing.take_back and now.listing.take_back["side"] != side:
            raise Forbidden("server.answer-first")
        server.store.games.set(place.id, "take_back", asked)
        code = "chat.asks-for" if all(order.values()) else "chat.asks-to-take-back"
        server.store.chat.add(place.id, side, code=code, text=json.dumps(order))
    server.changed(place.id)


def _name_of(step: Entry, match: Match[Any]) -> dict[str, str]:
    """In each language. An order of several words may hold a path, so the log's line names it."""
    wordings = [catalog.wording_for(match.game, Wording(language)) for language in LANGUAGES]
    if len(step.order.split()) > 1:
        return {words.language: " ".join(map(words.say, step.events[:1])) for words in wordings}
    before, board = branch(match, step.number - 1), catalog.GAMES[match.game.id].board
    return {words.language: board.hint(before.fork(), step.order, words).text for words in wordings}


@router.post("/take-back/answer", status_code=HTTPStatus.NO_CONTENT)
def answer(place: AtGame, body: Answer) -> None:
    """The side that asked may answer too, but only with no."""
    server, side, game = place.server, place.side, place.game
    asked = game.listing.take_back
    if asked is None or (body.agreed and asked["side"] == side):
        raise Forbidden("server.nothing-to-agree-to")
    game.require_revision(body.revision)
    body.require_position(game.listing)
    state = None
    if body.agreed:
        state = branch(server.games.whole(place.id).match, asked["moment"]).state
    with server.store.transaction():
        if server.store.games.listing(place.id).take_back != asked:
            raise Forbidden("server.nothing-to-agree-to")
        server.store.games.set(place.id, "take_back", None)
    if not body.agreed:
        server.games.tell(
            place.id, side, "chat.withdraws" if asked["side"] == side else "chat.declines"
        )
        return
    try:
        place.change(lambda match: interventions.go_back(match, asked["moment"], state))
    except StaleRevision:
        server.games.tell(place.id, asked["side"], "chat.lapsed")
        raise
    server.games.tell(place.id, side, "chat.agrees")
