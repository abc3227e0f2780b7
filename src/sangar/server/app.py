"""The web application, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError

from sangar.core import SangarError
from sangar.server import pages, playing, setting_up, table_aids, workshop
from sangar.server.context import Parts, words_for
from sangar.server.errors import NotFound, ServerError
from sangar.server.games import Games
from sangar.server.guard import Guard
from sangar.server.news import News
from sangar.server.opponents import Opponents
from sangar.server.shelf import Shelf
from sangar.server.store import Store
from sangar.wording import Message

WEB = Path(__file__).parent.parent / "web"


def create_app(store: Store, *, loopback: bool = True) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        news = News()
        games = Games(store, news)
        opponents = Opponents(games)
        app.state.parts = Parts(games, news, opponents, Shelf(store.folder))
        yield
        opponents.stop()

    # Windows takes these from its registry, where they can be wrong.
    for extension, kind in (("js", "text/javascript"), ("css", "text/css"), ("svg", pages.SVG)):
        mimetypes.add_type(kind, f".{extension}")

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.add_middleware(Guard, loopback=loopback)
    app.mount("/web", StaticFiles(directory=WEB))
    for routes in (pages, setting_up, playing, workshop, table_aids):
        app.include_router(routes.router)
    for error in (SangarError, RequestValidationError, ValidationError, HTTPStatus.NOT_FOUND):
        app.add_exception_handler(error, _explain)
    return app


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError | ValidationError):
        error = ServerError(Message("server.bad-request"))
    elif not isinstance(error, SangarError):
        error = NotFound()
    status = error.status if isinstance(error, ServerError) else ServerError.status
    words = getattr(request.state, "words", words_for(request))
    message = error.worded(words).encode(errors="replace").decode()  # it may quote the request
    if request.url.path.startswith("/ui/"):
        return JSONResponse({"message": message, "rule": error.message.rule}, status)
    return pages.render(request, "error.html", status=status, message=message)
