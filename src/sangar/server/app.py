"""Builds the web application from its routes, middleware and services."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.types import Lifespan

from sangar.core import SangarError
from sangar.server.bodies import DAY
from sangar.server.hosting import Hosting
from sangar.server.middleware import offloading
from sangar.server.middleware.fair_share import FairShareMiddleware
from sangar.server.middleware.security import SecurityMiddleware
from sangar.server.routes import (
    api,
    campaigns,
    club,
    games,
    lessons,
    new_game,
    pages,
    play,
    real_table,
    reviews,
    seats,
    static_files,
    workshop,
)
from sangar.server.routes.error_replies import SIGNS_OF_DAMAGE, error_reply
from sangar.server.routes.rendering import SVG
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.clocks import ClockWatcher
from sangar.server.services.container import Services
from sangar.server.services.games import GameService
from sangar.server.services.lobby import Lobby
from sangar.server.services.notices import Notices
from sangar.server.services.opponents import Opponents
from sangar.server.services.rate_limiter import RateLimiter
from sangar.server.services.scheduler import Scheduler
from sangar.server.store import Store

SMALLEST_COMPRESSED = 1400
"""In bytes. Less goes in one packet anyway."""
PAGE_ROUTES = (
    play,  # the busiest come first, since routes are tried in turn
    games,
    pages,
    new_game,
    seats,
    club,
    lessons,
    campaigns,
    reviews,
    workshop,
    real_table,
)


def create_app(
    store: Store, hosting: Hosting | None = None, *, use_workers: bool = False
) -> FastAPI:
    """With `use_workers`, other processes answer visitors' costly requests."""
    hosting = hosting or Hosting()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        services = app.state.services = create_services(store, hosting)
        notices = Notices(store, hosting)
        clocks = ClockWatcher(services, notices.remind)
        for listing in store.games.readable(store.listings.computer_to_act()):
            services.opponents.wake(listing)
        if use_workers and not hosting.local:  # or the first visitor would wait for one to start
            services.scheduler.offloaded.submit("", lambda worker: worker.call(int))
        yield
        await run_in_threadpool(clocks.stop)
        notices.stop()
        services.opponents.stop()
        services.balance_tests.stop()
        await run_in_threadpool(services.scheduler.close)

    app = routes_only(hosting, lifespan)
    app.add_middleware(FairShareMiddleware, limits=hosting.settings.limits, use_workers=use_workers)
    app.add_middleware(SecurityMiddleware, hosting=hosting)
    return app


def routes_only(hosting: Hosting, lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """The application without the middleware that guards it, as a worker runs it."""
    # Windows takes these from its registry, where they can be wrong.
    for extension, kind in (("js", "text/javascript"), ("css", "text/css"), ("svg", SVG)):
        mimetypes.add_type(kind, f".{extension}")

    # FastAPI's own pages of documentation load their scripts from elsewhere.
    app = FastAPI(
        title="Sangar", version=version("sangar"), lifespan=lifespan, docs_url=None, redoc_url=None
    )
    if not hosting.local:  # on one machine it would only cost time
        app.add_middleware(GZipMiddleware, minimum_size=SMALLEST_COMPRESSED, compresslevel=4)
    app.routes.extend(static_files.router.routes)
    for url, folder in static_files.STATIC_FOLDERS.items():
        app.mount(url, static_files.VersionedFiles(directory=folder))
    for module in (api, *PAGE_ROUTES):  # `include_router` would analyse every route a second time
        app.routes.extend(module.router.routes)
    for error in (
        SangarError,
        RequestValidationError,
        ValidationError,
        HTTPException,
        *SIGNS_OF_DAMAGE,
    ):
        app.add_exception_handler(error, error_reply)
    return app


def create_services(store: Store, hosting: Hosting) -> Services:
    limits, broadcast = hosting.settings.limits, Broadcast()
    game_service = GameService(store, broadcast)
    scheduler = Scheduler(partial(offloading.prepare, store.folder, hosting))
    return Services(
        hosting,
        store,
        game_service,
        Lobby(game_service, limits),
        broadcast,
        Opponents(game_service, broadcast, scheduler, limits),
        RateLimiter("server.limit.new-games", limits.new_games_a_day, DAY),
        scheduler,
    )
