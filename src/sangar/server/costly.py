"""Costly requests, which a worker process answers so that they hold no GIL against orders.

The worker runs the same application on the same data folder. So these routes may keep nothing in
memory between requests. What they ask of the server's own memory goes through `_Relay`.
"""

import asyncio
import logging
import re
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, cast

from fastapi import FastAPI, Request
from starlette.types import Message, Receive, Scope, Send

from sangar import wording
from sangar.server.context import Parts, parts_of
from sangar.server.errors import OverLimit, ServerError
from sangar.server.hosting import Hosting
from sangar.server.scheduler import current_address
from sangar.server.store import Listing, Store
from sangar.workers import Lost, Overran, Worker

KINDS = {
    "editor": re.compile(r"/ui/workshop/(?!trials).*"),
    "files": re.compile(
        r"/ui/(print/.*|imports|armies/[^/]+/(roster|import|export\..*))"
        r"|/(ui|api)/games/[^/]+/(export|branches)"
    ),
    "pages": re.compile(r"/|/workshop|/(new|print)/.*|/ui/(scenarios|games)/[^/]+/\w+\.svg"),
}
"""By path. An address has one of each kind answered at a time."""
LONGEST_SECONDS = 120

_SCOPE_KEYS = (
    *("type", "asgi", "http_version", "server", "client", "scheme", "method", "root_path"),
    *("path", "raw_path", "query_string", "headers", "state"),
)

log = logging.getLogger(__name__)

_app: FastAPI
"""In a worker: its own application."""


@dataclass
class _Relay:
    """In a worker it stands for the news, the opponents and the allowance of new games."""

    no_new_game: OverLimit | None
    no_bot_room: dict[bool, OverLimit | None]
    new_games: int = 0
    changed: set[str] = field(default_factory=set)

    def spend(self, _: object) -> None:
        if self.no_new_game:
            raise self.no_new_game
        self.new_games += 1

    def require_room(self, *, bots_only: bool = False) -> None:
        if refusal := self.no_bot_room[bots_only]:
            raise refusal

    def announce(self, id: str) -> None:
        self.changed.add(id)

    def wake(self, listing: Listing) -> None:
        self.changed.add(listing.id)


class _Reply(NamedTuple):
    messages: list[Message]
    relay: _Relay


def kind_of(request: Request) -> str | None:
    return next((kind for kind, paths in KINDS.items() if paths.fullmatch(request["path"])), None)


def replaying(body: bytes, then: Receive) -> Receive:
    """For a request whose body has been read already."""
    unread = [body]

    async def receive() -> Message:
        return {"type": "http.request", "body": unread.pop()} if unread else await then()

    return receive


async def answer(request: Request, body: bytes, kind: str, send: Send) -> None:
    server, address = parts_of(request), current_address.get()
    scope = {key: request.scope[key] for key in _SCOPE_KEYS if key in request.scope}

    def errand(worker: Worker) -> list[Message]:
        rooms = {only: server.opponents.refusal(address, bots_only=only) for only in (False, True)}
        relay = _Relay(server.new_games.refusal(request), rooms)
        reply: _Reply = worker.call(partial(_answer, scope, body, relay), LONGEST_SECONDS)
        server.new_games.charge(request, reply.relay.new_games)
        changed.extend(reply.relay.changed)
        return reply.messages

    changed: list[str] = []
    try:
        messages = await asyncio.wrap_future(server.scheduler.costly.submit(address, errand, kind))
    except Overran:
        raise ServerError(wording.Message("server.too-long", {"most": LONGEST_SECONDS})) from None
    except Lost as lost:
        raise RuntimeError(f"a worker ended with status {lost.status}") from lost
    for id in changed:
        server.changed(id)
    for message in messages:
        await send(message)


def prepare(folder: Path, hosting: Hosting) -> None:
    """In a new worker."""
    from sangar.server.app import create_parts, routes_only  # which imports this module

    global _app
    _app = routes_only(hosting)
    _app.state.parts = create_parts(Store(folder), hosting)


def _answer(scope: Scope, body: bytes, relay: _Relay) -> _Reply:
    stand_in, messages = cast(Any, relay), []
    parts: Parts = _app.state.parts
    _app.state.parts = replace(parts, news=stand_in, opponents=stand_in, new_games=stand_in)

    async def send(message: Message) -> None:
        messages.append(message)

    async def never() -> Message:
        return await asyncio.Future()

    try:
        asyncio.run(_app(scope, replaying(body, never), send))
    except Exception:  # Starlette has answered 500, and raises for the server to log
        log.exception("Could not answer %s", scope["path"])
    return _Reply(messages, relay)
