"""Routes for club play: the club's lists, teams and the umpire."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from pydantic import Field

from sangar.server.bodies import Change, Commanders, UmpireAct
from sangar.server.payloads import Division, UmpireForms
from sangar.server.routes.dependencies import CurrentCaller, CurrentViewer, json_reply
from sangar.server.routes.rendering import render
from sangar.server.services import chat, club, game_view, play, teams, umpire

MOST_MARKS = 20

router = APIRouter(include_in_schema=False)

_Length = Annotated[float, Field(ge=-1e5, le=1e5)]
_Mark = Annotated[list[tuple[_Length, _Length]], Field(min_length=1, max_length=2)]


class Act(Change):
    act: UmpireAct


@router.get("/club")
def page(request: Request, caller: CurrentCaller) -> Response:
    return render(request, "club.html", **club.lists(caller)._asdict())


@router.post("/ui/club/{id}/accept", status_code=HTTPStatus.NO_CONTENT)
def accept(id: str, seat: Annotated[str, Body(embed=True)], caller: CurrentCaller) -> None:
    club.accept(caller, id, seat)


@router.post("/ui/club/{id}/watch", status_code=HTTPStatus.NO_CONTENT)
def watch(id: str, caller: CurrentCaller) -> None:
    club.watch(caller, id)


@router.post("/ui/games/{id}/unlist", status_code=HTTPStatus.NO_CONTENT)
def stop_listing(viewer: CurrentViewer) -> None:
    club.stop_listing(viewer)


@router.get("/ui/games/{id}/division")
def division(viewer: CurrentViewer) -> Division:
    return teams.division(viewer)


@router.post("/ui/games/{id}/division", status_code=HTTPStatus.NO_CONTENT)
def divide(viewer: CurrentViewer, commanders: Annotated[Commanders, Body(embed=True)]) -> None:
    teams.divide(viewer, commanders)


@router.post("/ui/games/{id}/resume")
def resume(viewer: CurrentViewer, body: Change) -> Response:
    return json_reply(play.resume(viewer, body))


@router.post("/ui/games/{id}/fight-on", status_code=HTTPStatus.NO_CONTENT)
def fight_on(viewer: CurrentViewer) -> None:
    teams.offer_to_concede(viewer, viewer.side, offered=False)


@router.post("/ui/games/{id}/marks", status_code=HTTPStatus.NO_CONTENT)
def set_marks(
    viewer: CurrentViewer, marks: Annotated[list[_Mark], Body(embed=True, max_length=MOST_MARKS)]
) -> None:
    teams.set_marks(viewer, marks)


@router.get("/ui/games/{id}/umpire")
def umpire_forms(viewer: CurrentViewer) -> UmpireForms:
    return umpire.forms(viewer)


@router.post("/ui/games/{id}/umpire")
def act_as_umpire(viewer: CurrentViewer, body: Act) -> Response:
    return json_reply(game_view.view(viewer, umpire.act(viewer, body, body.act), body.revision))


@router.post("/ui/games/{id}/umpire/request", status_code=HTTPStatus.NO_CONTENT)
def ask_for_edit(viewer: CurrentViewer, act: Annotated[UmpireAct, Body(embed=True)]) -> None:
    chat.ask_for_edit(viewer, act)


@router.post("/ui/games/{id}/umpire/seat", status_code=HTTPStatus.NO_CONTENT)
def take_the_umpires_seat(viewer: CurrentViewer) -> None:
    umpire.take_the_seat(viewer)
