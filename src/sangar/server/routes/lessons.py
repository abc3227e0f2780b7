"""Beginning a lesson, and following its steps."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Path, Response

from sangar.server.bodies import Change
from sangar.server.payloads import GameId
from sangar.server.routes.dependencies import (
    MAKES_A_GAME,
    CurrentViewer,
    Server,
    Visitor,
    json_reply,
)
from sangar.server.services import lessons

router = APIRouter(prefix="/ui", include_in_schema=False)

_Step = Annotated[int, Path(ge=0)]


class StepChange(Change):
    deed: lessons.StepAction


@router.post("/lessons/{id}", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME)
def begin(id: str, server: Server, visitor: Visitor) -> GameId:
    return {"id": lessons.begin(server.store, server.lobby, id, visitor)}


@router.get("/games/{id}/steps/{step}")
def progress(viewer: CurrentViewer, step: _Step) -> lessons.StepProgress:
    return lessons.progress(viewer, step)


@router.post("/games/{id}/steps/{step}")
def act(viewer: CurrentViewer, step: _Step, body: StepChange) -> Response:
    return json_reply(lessons.act(viewer, step, body.deed, body.revision, body.receipt))
