"""Costly requests, which a worker process answers so that they hold no GIL against orders.

The worker runs the same application on the same data folder. So these routes may keep nothing in
memory between requests. What they ask of the server's own memory goes through `_ServicesProxy`.
"""

import asyncio
import logging
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, cast

from fastapi import FastAPI, Request
from starlette.types import Message, Receive, Scope, Send

from sangar import i18n
from sangar.server.errors import OverLimit, ServerError
from sangar.server.hosting import Hosting
from sangar.server.routes.dependencies import services_of
from sangar.server.services.container import Services
from sangar.server.services.scheduler import current_address
from sangar.server.store import Listing, Store
from sangar.workers import Worker, WorkerLost, WorkerTimeout

PATHS_BY_KIND = {
    "editor": re.compile(r"/ui/(workshop|campaign-files)/(?!balance-tests|.*\.svg).*"),
    "files": re.compile(
        r"/ui/(print/.*|imports|armies/[^/]+/(roster|import|types.*|export\..*))"
        r"|/(ui|api)/games/[^/]+/(export|branches|replay)"
        r"|/ui/campaigns(/[^/]+/(muster|battle|deputy|export|print))?"
    ),
    "pages": re.compile(
        r"/|/workshop(/campaign)?|/(new|print|campaigns)/.*|/ui/(.*\.svg|scenarios/.*)"
    ),
}
"""An address has one request of each kind answered at a time."""
LONGEST_SECONDS = 120
LONG_LOG, MANY_REVISIONS = 3000, 15
"""A worker answers a page that is this many revisions behind a log this long."""

_VIEW = re.compile(r"/ui/games/([^/]+)")
_SCOPE_KEYS = (
    *("type", "asgi", "http_version", "server", "client", "scheme", "method", "root_path"),
    *("path", "raw_path", "query_string", "headers", "state"),
)

log = logging.getLogger(__name__)

_app: FastAPI
"""A worker's own application."""


@dataclass
class _ServicesProxy:
    """Stands in, in a worker, for the broadcast, the opponents and the limiter of new games."""

    no_new_game: OverLimit | None
    no_bot_room: dict[bool, OverLimit | None]
    new_games: int = 0
    announced: set[str] = field(default_factory=set)
    woken: list[Listing] = field(default_factory=list)

    def spend(self, _: object) -> None:
        if self.no_new_game:
            raise self.no_new_game
        self.new_games += 1

    def require_room(self, *, bots_only: bool = False) -> None:
        if refusal := self.no_bot_room[bots_only]:
            raise refusal

    def announce(self, id: str) -> None:
        self.announced.add(id)

    def place_in_queue(self, id: str) -> None:
        """The page learns it with its next view."""

    def wake(self, listing: Listing) -> None:
        self.woken.append(listing)


class _Reply(NamedTuple):
    messages: list[Message]
    proxy: _ServicesProxy


def kind_of(request: Request) -> str | None:
    if request.method == "GET" and (view := _VIEW.fullmatch(request["path"])):
        return "pages" if _is_far_behind(request, view[1]) else None
    return next(
        (kind for kind, paths in PATHS_BY_KIND.items() if paths.fullmatch(request["path"])), None
    )


def _is_far_behind(request: Request, id: str) -> bool:
    games, since = services_of(request).store.games, request.query_params.get("since", "")
    known = int(since) if re.fullmatch("[0-9]{1,10}", since) else None
    with suppress(ServerError):  # the route will say what is wrong, to those who may know
        if games.entries_kept(id, sys.maxsize) > LONG_LOG:
            listing = games.listing(id)
            # Under fog each viewer has its own revision, and the caller is not known yet.
            latest = [listing.seen_by(viewpoint).revision for viewpoint in listing.views or [None]]
            return known is None or not any(0 <= now - known <= MANY_REVISIONS for now in latest)
    return False


def replaying(body: bytes, then: Receive) -> Receive:
    """A `Receive` that gives again a body that has been read already."""
    unread = [body]

    async def receive() -> Message:
        return {"type": "http.request", "body": unread.pop()} if unread else await then()

    return receive


async def answer(request: Request, body: bytes, kind: str, send: Send) -> None:
    server, address = services_of(request), current_address.get()
    scope = {key: request.scope[key] for key in _SCOPE_KEYS if key in request.scope}

    def task(worker: Worker) -> _Reply:
        rooms = {only: server.opponents.refusal(address, bots_only=only) for only in (False, True)}
        proxy = _ServicesProxy(server.new_games.refusal(request), rooms)
        reply = worker.call(partial(_answer, scope, body, proxy, server.run), LONGEST_SECONDS)
        server.new_games.charge(request, reply.proxy.new_games)
        return reply

    try:
        messages, proxy = await asyncio.wrap_future(
            server.scheduler.offloaded.submit(address, task, kind)
        )
    except WorkerTimeout:
        raise ServerError(i18n.Message("server.too-long", {"most": LONGEST_SECONDS})) from None
    except WorkerLost as lost:
        raise RuntimeError(f"a worker ended with status {lost.status}") from lost
    for id in proxy.announced:
        server.broadcast.announce(id)
    for listing in proxy.woken:
        server.opponents.wake(listing)
    for message in messages:
        await send(message)


def prepare(folder: Path, hosting: Hosting) -> None:
    """Builds the application in a new worker."""
    from sangar.server.app import (
        create_services,
        routes_only,  # which imports this module
    )

    global _app
    _app = routes_only(hosting)
    _app.state.services = create_services(Store(folder), hosting)


def _answer(scope: Scope, body: bytes, proxy: _ServicesProxy, run: str) -> _Reply:
    stand_in, messages = cast(Any, proxy), []
    services: Services = _app.state.services
    _app.state.services = replace(
        services, broadcast=stand_in, opponents=stand_in, new_games=stand_in, run=run
    )

    async def send(message: Message) -> None:
        messages.append(message)

    async def never() -> Message:
        return await asyncio.Future()

    try:
        asyncio.run(_app(scope, replaying(body, never), send))
    except Exception:  # Starlette has answered 500, and raises for the server to log
        log.exception("Could not answer %s", scope["path"])
    return _Reply(messages, proxy)
