"""Rejects cross-site and oversized requests, limits their rate, and sets the visitor cookie."""

import re
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sangar import i18n
from sangar.files.document import LARGEST_JSON
from sangar.files.reading import MEGABYTE
from sangar.server.bodies import DAY
from sangar.server.errors import Forbidden, ServerError
from sangar.server.hosting import Hosting, is_loopback
from sangar.server.routes.dependencies import is_owner, words_for
from sangar.server.services.rate_limiter import RateLimiter
from sangar.server.store.tokens import digest, new_token

LARGEST_REQUEST = 5 * MEGABYTE
LARGER_REQUESTS = {"/ui/imports": LARGEST_JSON, "/ui/workshop/upload": LARGEST_JSON}
BURST_SECONDS = 3

VISITOR_COOKIE = "sangar-visitor"
VISITOR_SECONDS = 400 * DAY  # the longest that browsers allow, renewed by each page

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'self';"
        " frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",  # or a browser would mix the scripts of two releases
}


class TooLarge(ServerError):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class NoLength(ServerError):
    status = HTTPStatus.LENGTH_REQUIRED


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, hosting: Hosting) -> None:
        self._app = app
        self._hosting = hosting
        rate = hosting.settings.limits.requests_a_second
        self._requests = RateLimiter("server.limit.requests", rate, 1, BURST_SECONDS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        try:
            self._check(connection)
        except ServerError as error:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            body = {"message": error.worded(words_for(connection)), "rule": None}
            return await JSONResponse(body, error.status, HEADERS)(scope, receive, send)

        sent = connection.cookies.get(VISITOR_COOKIE, "")
        name = sent if re.fullmatch(r"[\w-]{32}", sent, re.ASCII) else new_token()
        connection.state.visitor = digest(name)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for header, value in HEADERS.items():
                    headers.setdefault(header, value)
                is_page = headers.get("content-type", "").startswith("text/html")
                if is_page or (name != sent and scope["path"].startswith("/ui/")):
                    headers.append("Set-Cookie", self._cookie(name, connection))
            await send(message)

        return await self._app(scope, receive, send_with_headers)

    def _cookie(self, name: str, connection: HTTPConnection) -> str:
        secure = "; Secure" if self._hosting.is_encrypted(connection.scope["scheme"]) else ""
        attributes = f"Max-Age={VISITOR_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
        return f"{VISITOR_COOKIE}={name}; {attributes}"

    def _check(self, connection: HTTPConnection) -> None:
        headers, path, local = connection.headers, connection.scope["path"], self._hosting.local
        # A local Sangar has no limits by address, and a proxy would let in the whole world.
        if local and any(name in headers for name in ("forwarded", "x-forwarded-for", "x-real-ip")):
            raise Forbidden("server.behind-a-proxy")
        if self._is_cross_site(headers.get("host", ""), headers.get("origin")):
            raise Forbidden("server.foreign")
        if not local and not path.startswith("/web/"):
            self._requests.spend(connection)
        if "transfer-encoding" in headers:
            raise NoLength(i18n.Message("server.no-length"))
        if path == "/ui/imports" and is_owner(connection):
            return  # a game may be of any length
        largest = LARGER_REQUESTS.get(path, LARGEST_REQUEST)
        if int(headers.get("content-length", 0)) > largest:
            raise TooLarge(i18n.Message("file.too-large", {"megabytes": largest / MEGABYTE}))

    def _is_cross_site(self, host: str, origin: str | None) -> bool:
        if origin not in (None, self._hosting.address, f"http://{host}", f"https://{host}"):
            return True
        try:
            return self._hosting.local and not is_loopback(urlsplit(f"//{host}").hostname or "")
        except ValueError:
            return True
