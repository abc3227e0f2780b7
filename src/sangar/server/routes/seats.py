"""Routes between players: joining, links, preferences, turn notices, chat and take-backs."""

from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Query, Request, Response
from pydantic import AfterValidator, BaseModel, StringConstraints

from sangar.files.user_text import as_name
from sangar.server.bodies import Change, Claim, Player, Randomness
from sangar.server.errors import NotFound
from sangar.server.hosting import COOKIE_SECONDS, is_loopback
from sangar.server.middleware.security import VISITOR_COOKIE
from sangar.server.payloads import ChatLines, Joined, NewToken, Seated, Sharing
from sangar.server.routes.dependencies import CurrentCaller, CurrentViewer, Server, Words
from sangar.server.routes.rendering import render
from sangar.server.services import chat, notices, seats

router = APIRouter(include_in_schema=False)

ChatText = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=500),
    AfterValidator(as_name),
]


class LinkRequest(BaseModel):
    kind: Literal["seat", "invitation", "spectator"]
    side: str


class Preferences(BaseModel):
    player: Player
    notify: str


class HandOver(BaseModel):
    side: str
    bot: str | None


class TakeBackAnswer(Change):
    agreed: bool


def _notices_allowed(request: Request, server: Server) -> list[str]:
    """The notice services whose links this browser has opened."""
    settings = server.hosting.settings
    names = (notices.service_of_token(settings, token) for token in request.cookies.values())
    return [name for name in names if name]


_NoticesAllowed = Annotated[list[str], Depends(_notices_allowed)]


@router.get("/notices/{token}")
def open_notice_link(token: str, request: Request, server: Server, words: Words) -> Response:
    name = notices.service_of_token(server.hosting.settings, token)
    if name is None:
        raise NotFound("server.no-such-notice")
    page = render(request, "error.html", message=words("notice.allowed", name=name))
    secure = server.hosting.is_encrypted(request.url.scheme)
    page.set_cookie(notices.cookie_name(token), token, COOKIE_SECONDS, secure=secure, httponly=True)
    return page


@router.post("/ui/join")
def join(token: Annotated[str, Body(embed=True)], caller: CurrentCaller) -> Joined:
    """A link's token comes in the body, since an address would reach logs."""
    return seats.join(caller, token)


@router.post("/ui/games/{id}/seat", status_code=HTTPStatus.CREATED)
def accept_invitation(id: str, body: Claim, caller: CurrentCaller) -> Seated:
    return seats.accept_invitation(caller, id, body)


@router.post("/ui/games/{id}/sharing")
def sharing(
    viewer: CurrentViewer,
    request: Request,
    allowed: _NoticesAllowed,
    tokens: Annotated[list[str], Body(embed=True, max_length=40)],
) -> Sharing:
    cookie, local = request.cookies.get(VISITOR_COOKIE), is_loopback(request.url.hostname or "")
    return seats.sharing(viewer, tokens, cookie, allowed, at_the_server=local)


@router.post("/ui/games/{id}/links", status_code=HTTPStatus.CREATED)
def new_link(viewer: CurrentViewer, link: LinkRequest) -> NewToken:
    return {"token": seats.new_link(viewer, link.kind, link.side)}


@router.put("/ui/games/{id}/preferences", status_code=HTTPStatus.NO_CONTENT)
def set_preferences(viewer: CurrentViewer, body: Preferences, allowed: _NoticesAllowed) -> None:
    seats.set_preferences(viewer, body.player, body.notify, allowed)


@router.post("/ui/games/{id}/deputy", status_code=HTTPStatus.NO_CONTENT)
def hand_over(viewer: CurrentViewer, body: HandOver) -> None:
    seats.hand_over(viewer, body.side, body.bot)


@router.get("/ui/games/{id}/chat")
def read_chat(viewer: CurrentViewer, heard: Annotated[int, Query(ge=0, lt=2**31)] = 0) -> ChatLines:
    return chat.lines_after(viewer, heard)


@router.post("/ui/games/{id}/chat", status_code=HTTPStatus.NO_CONTENT)
def say(
    viewer: CurrentViewer,
    text: Annotated[ChatText, Body()],
    receipt: Annotated[Randomness, Body()] = "",
    team_only: Annotated[bool, Body()] = False,
) -> None:
    chat.say(viewer, text, receipt, team_only=team_only)


@router.post("/ui/games/{id}/take-back", status_code=HTTPStatus.NO_CONTENT)
def ask_to_take_back(viewer: CurrentViewer) -> None:
    chat.ask_to_take_back(viewer)


@router.post("/ui/games/{id}/take-back/answer", status_code=HTTPStatus.NO_CONTENT)
def answer_take_back(viewer: CurrentViewer, body: TakeBackAnswer) -> None:
    chat.answer_take_back(viewer, body, agreed=body.agreed)
