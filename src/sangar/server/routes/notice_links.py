"""Who may choose where a turn notice goes: those to whom the operator gave its link."""

from fastapi import APIRouter, Request, Response

from sangar.server.errors import NotFound
from sangar.server.hosting import COOKIE_SECONDS
from sangar.server.routes.dependencies import Server, Words, is_owner
from sangar.server.routes.rendering import render
from sangar.server.services.notices import notice_tokens
from sangar.server.services.viewers import Viewer
from sangar.server.store.tokens import digest

router = APIRouter()


@router.get("/notices/{token}")
def open_link(token: str, request: Request, server: Server, words: Words) -> Response:
    names = {digest(own): name for name, own in notice_tokens(server.hosting.settings).items()}
    if (name := names.get(digest(token))) is None:
        raise NotFound("server.no-such-notice")
    page = render(request, "error.html", message=words("notice.allowed", name=name))
    secure = server.hosting.is_encrypted(request.url.scheme)
    page.set_cookie(_cookie(token), token, COOKIE_SECONDS, secure=secure, httponly=True)
    return page


def notices_offered(place: Viewer) -> list[str]:
    """A seat keeps the one that it has, in any of its browsers."""
    cookies, chosen = place.connection.cookies, place.seats[place.side].notify
    return [
        name
        for name, token in notice_tokens(place.server.hosting.settings).items()
        if name == chosen
        or is_owner(place.connection)
        or digest(cookies.get(_cookie(token), "")) == digest(token)
    ]


def _cookie(token: str) -> str:
    return f"sangar-notice-{digest(token)[:8]}"
