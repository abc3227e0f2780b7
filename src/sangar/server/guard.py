"""Keeping other web pages from driving a local Sangar, and huge requests from filling it."""

from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sangar.files.content import MEGABYTE
from sangar.server.context import words_for

LARGEST_REQUEST = 5 * MEGABYTE

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'self';"
        " frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",  # or a browser would mix the scripts of two releases
}


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, app: ASGIApp, *, loopback: bool) -> None:
        self._app = app
        self._loopback = loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(HTTPConnection(scope))
        if refusal is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await refusal(scope, receive, send_with_headers)

    def _refusal(self, connection: HTTPConnection) -> JSONResponse | None:
        headers, words = connection.headers, words_for(connection)
        if self._is_foreign(headers.get("host", ""), headers.get("origin")):
            return JSONResponse({"message": words("server.foreign")}, HTTPStatus.FORBIDDEN)
        # A chunked body gives no length, and no browser sends one.
        if (
            "transfer-encoding" in headers
            or int(headers.get("content-length", 0)) > LARGEST_REQUEST
        ):
            message = words("file.too-large", megabytes=LARGEST_REQUEST / MEGABYTE)
            return JSONResponse({"message": message}, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return None

    def _is_foreign(self, host: str, origin: str | None) -> bool:
        if origin is not None and origin.partition("://")[2] != host:
            return True
        try:
            return self._loopback and not is_loopback(urlsplit(f"//{host}").hostname or "")
        except ValueError:
            return True
