"""Taking an order back by consent."""

from http import HTTPStatus

from fastapi import APIRouter

from sangar.core import Refusal, interventions
from sangar.core.branching import branch
from sangar.server.errors import Forbidden
from sangar.server.places import AtGame
from sangar.server.routes.bodies import Change
from sangar.server.routes.chat import require_room_to_talk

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
    with server.store.together():
        server.games.open(place.id).require_revision(listing.revision)
        server.store.games.set(place.id, "take_back", {"side": side, "moment": step.number - 1})
        server.store.chat.add(place.id, side, code="chat.asks-to-take-back")
    server.changed(place.id)


@router.post("/take-back/answer", status_code=HTTPStatus.NO_CONTENT)
def answer(place: AtGame, body: Answer) -> None:
    """The side that asked may answer too, but only with no."""
    server, side, game = place.server, place.side, place.game
    game.require_revision(body.revision)
    asked = game.listing.take_back
    if asked is None or (body.agreed and asked["side"] == side):
        raise Forbidden("server.nothing-to-agree-to")
    if body.agreed:
        state = branch(server.games.whole(place.id).match, asked["moment"]).state
        place.change(lambda match: interventions.go_back(match, asked["moment"], state))
        code = "chat.agrees"
    else:
        server.store.games.set(place.id, "take_back", None)
        code = "chat.withdraws" if asked["side"] == side else "chat.declines"
    server.games.tell(place.id, side, code)
