"""Queues each visitor's requests fairly, and caps what an address may have under way."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from http import HTTPStatus

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sangar import i18n
from sangar.files.reading import MEGABYTE
from sangar.server.errors import OverLimit, ServerError
from sangar.server.hosting import Limits
from sangar.server.middleware import offloading
from sangar.server.middleware.connections import seconds_to_send
from sangar.server.middleware.security import TooLarge
from sangar.server.routes.dependencies import is_owner, services_of
from sangar.server.routes.error_replies import error_reply
from sangar.server.services.rate_limiter import RateLimiter, address_of
from sangar.server.services.scheduler import FairQueue, current_address

OWNER = "owner"
"""The owner's key in the queues. Their address is shared with the computer's other accounts."""
MOST_SOCKETS_A_GAME = 20
MOST_MEGABYTES_HELD = 50
LARGE_BODY = 8_000
LARGE_MEGABYTES_A_MINUTE = 6
BYTES_A_VALUE = 10
MOST_VALUES = 20_000
MORE_VALUES = {"/ui/workshop/balance-tests": 500_000}


class TooSlow(ServerError):
    status = HTTPStatus.REQUEST_TIMEOUT


class FairShareMiddleware:
    def __init__(self, app: ASGIApp, limits: Limits, *, use_workers: bool) -> None:
        self._app = app
        self._most = limits.connections
        self._use_workers = use_workers
        self._held: Counter[Hashable] = Counter()
        self._large_bodies = RateLimiter("server.limit.megabytes", LARGE_MEGABYTES_A_MINUTE, 60)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        token = current_address.set(OWNER if is_owner(connection) else address_of(connection))
        try:
            if is_owner(connection):
                await self._app(scope, receive, send)
            elif scope["type"] == "websocket":
                await self._serve_socket(scope, receive, send)
            else:
                await self._answer(Request(scope, receive), send)
        finally:
            current_address.reset(token)
        return None

    async def _serve_socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as held:
            try:
                held.enter_context(self._holding("sockets", self._most))
                held.enter_context(self._holding(scope["path"], MOST_SOCKETS_A_GAME))
            except OverLimit:
                await send({"type": "websocket.close"})  # the page asks now and then instead
            else:
                await self._app(scope, receive, send)

    async def _answer(self, request: Request, send: Send) -> None:
        size = int(request.headers.get("content-length", 0))
        megabytes = size // MEGABYTE
        try:
            with (
                self._holding("requests", self._most),
                self._holding("megabytes", MOST_MEGABYTES_HELD, megabytes, "server.limit.uploads"),
            ):
                body, kind = await _body_of(request, size), offloading.kind_of(request)
                if size > LARGE_BODY and not kind:
                    self._limit_large_body(request, body)
                if kind and self._use_workers:
                    await offloading.answer(request, body, kind, send)
                else:
                    await self._answer_here(request, body, send)
        except ClientDisconnect:
            return
        except ServerError as error:
            reply = error_reply(request, error)
            if isinstance(error, TooSlow):
                reply.headers["Connection"] = "close"
            await reply(request.scope, request.receive, send)

    def _limit_large_body(self, request: Request, body: bytes) -> None:
        """Parsing and validating a body stop the event loop, for longer the more values it has."""
        values, most = sum(map(body.count, b",[{")), MORE_VALUES.get(request["path"], MOST_VALUES)
        if values > most:
            self._large_bodies.spend(request, len(body) / MEGABYTE)
            raise TooLarge(i18n.Message("file.too-many-values", {"most": most}))
        self._large_bodies.spend(request, max(len(body), values * BYTES_A_VALUE) / MEGABYTE)

    async def _answer_here(self, request: Request, body: bytes, send: Send) -> None:
        queue = services_of(request).scheduler.threads

        async def send_after_leaving(message: Message) -> None:
            queue.leave(request.state.ticket)  # a slow reader needs no slot
            await send(message)

        try:
            await _wait_for_slot(request, queue)
            await self._app(
                request.scope, offloading.replaying(body, request.receive), send_after_leaving
            )
        finally:
            queue.leave(request.state.ticket)

    @contextmanager
    def _holding(
        self, what: str, most: int, amount: int = 1, code: str = "server.limit.connections"
    ) -> Iterator[None]:
        key = current_address.get(), what
        if self._held[key] and self._held[key] + amount > most:
            raise OverLimit(code, most)
        self._held[key] += amount
        try:
            yield
        finally:
            self._held[key] -= amount
            if not self._held[key]:
                del self._held[key]


@asynccontextmanager
async def queue_slot_released(connection: HTTPConnection) -> AsyncIterator[None]:
    """Frees the request's slot while it waits for a worker, so that other requests go on."""
    queue, ticket = (
        services_of(connection).scheduler.threads,
        getattr(connection.state, "ticket", None),
    )
    if ticket:
        queue.leave(ticket)
    yield
    if ticket:
        await _wait_for_slot(connection, queue)


async def _wait_for_slot(connection: HTTPConnection, queue: FairQueue) -> None:
    ticket = connection.state.ticket = queue.join(current_address.get())
    if not ticket.done():
        await asyncio.wrap_future(ticket)


async def _body_of(request: Request, size: int) -> bytes:
    try:
        async with asyncio.timeout(seconds_to_send(size)):
            return await request.body()
    except TimeoutError:
        raise TooSlow(i18n.Message("server.too-slow")) from None
