"""The public routes, for programs. They are described at `/openapi.json`."""

from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from sangar.server.bodies import Claim, Commanders, Receipt
from sangar.server.routes.dependencies import (
    MAKES_A_GAME,
    CurrentCaller,
    OwnLibrary,
    Server,
    caller_of,
)
from sangar.server.services import play, public_api, saved_games, teams
from sangar.server.services.public_api import Act, Claimed, Created, GameStatus, NewGame, Order
from sangar.server.services.viewers import Viewer


class Problem(BaseModel):
    message: str = Field(description="A sentence, in the language of `Accept-Language`.")
    rule: str | None = Field(description="For a refused order, the id of the nearest rule.")


def _problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {s: {"model": Problem, "description": HTTPStatus(s).phrase} for s in statuses}


router = APIRouter(
    prefix="/api/games",
    responses=_problems(400, 403, 404, 413, 422, 429, 507),
    generate_unique_id_function=lambda route: route.name,
)
_NEEDS_A_TOKEN = _problems(401)

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _valid_token(id: str, bearer: _Bearer, caller: CurrentCaller) -> str | None:
    token = bearer.credentials if bearer else None
    caller.grant_of_token(id, token)  # here, so that a bad token is reported before a bad body
    return token


async def _viewer(id: str, bearer: _Bearer, request: Request) -> Viewer:
    """It reads a few rows that never wait for a writer, which costs less than a thread would."""
    viewer = caller_of(request).viewer_with_token(id, bearer.credentials if bearer else None)
    request.state.viewer = viewer
    return viewer


def _reply(status: GameStatus) -> Response:
    """For the busiest routes. FastAPI would validate the model again, in another thread."""
    return Response(status.model_dump_json(exclude_unset=True), media_type="application/json")


_Token = Annotated[str | None, Depends(_valid_token)]
_AtGame = Annotated[Viewer, Depends(_viewer)]


@router.post(
    "", status_code=HTTPStatus.CREATED, dependencies=MAKES_A_GAME, response_model_exclude_unset=True
)
def create_game(body: NewGame, server: Server, library: OwnLibrary) -> Created:
    """No die is rolled until every invited seat has been claimed."""
    return public_api.create_game(server, library, body)


@router.post("/{id}/seats", status_code=HTTPStatus.CREATED, responses=_NEEDS_A_TOKEN)
def claim_seat(
    id: str, token: _Token, caller: CurrentCaller, body: Claim | None = None, receipt: Receipt = ""
) -> Claimed:
    """Send the invitation as the token. A side that brings no army gets a ready-made one."""
    return public_api.claim_seat(caller, id, token, body or Claim(), receipt)


@router.get("/{id}", responses=_NEEDS_A_TOKEN, response_model=GameStatus)
async def read_game(viewer: _AtGame, suggestions: bool = False) -> Response:
    def answer() -> Response:
        return _reply(public_api.read_game(viewer, suggestions=suggestions))

    if not suggestions and public_api.is_quick_to_read(viewer):
        return answer()
    return await run_in_threadpool(answer)


@router.post("/{id}/orders", responses=_problems(401, 409), response_model=GameStatus)
def give_order(viewer: _AtGame, body: Order, suggestions: bool = False) -> Response:
    """The reply comes once the order is on disk. Questions with one answer are then answered."""
    return _reply(public_api.give_order(viewer, body, suggestions=suggestions))


@router.post("/{id}/umpire", responses=_problems(401, 409), response_model_exclude_unset=True)
def act_as_umpire(viewer: _AtGame, body: Act) -> GameStatus:
    """Changes the game by hand, with the umpire's token. `pause` stops the clocks."""
    return public_api.act_as_umpire(viewer, body)


@router.put("/{id}/commanders", responses=_NEEDS_A_TOKEN)
def divide_pieces(viewer: _AtGame, commanders: Commanders) -> dict[str, str]:
    """Gives pieces to the seats of a team, and returns who commands each of the side's."""
    teams.divide(viewer, commanders)
    formations = teams.division(viewer)["formations"]
    return {id: seat for each in formations for id, seat in each["commanders"].items()}


@router.put("/{id}/standing-orders", responses=_NEEDS_A_TOKEN)
def give_standing_orders(viewer: _AtGame, orders: dict[str, Any]) -> dict[str, Any]:
    """How the server answers opportunity fire for this seat. `{"usual": "ask"}` leaves it to you.

    `usual` is `"ask"`, `"hold"`, or the chance of an effect, in percent, from which to fire.
    `exceptions` gives the same by piece.
    """
    return play.standing_orders(viewer, orders)["orders"]


@router.get("/{id}/export", responses=_NEEDS_A_TOKEN)
def export_game(viewer: _AtGame) -> dict[str, Any]:
    """A save for `sangar.load`. Until the game is over it holds the known position and no dice."""
    return saved_games.export(viewer)
