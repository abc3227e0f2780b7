"""Turning an exception into a reply in the reader's language, as JSON or as a page."""

import logging
from http import HTTPStatus
from pathlib import Path
from typing import NotRequired

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

from sangar import catalog
from sangar.core.errors import DiceNeeded, InvalidFile, SangarError
from sangar.files.document import key_path
from sangar.i18n import Message
from sangar.server.errors import (
    DamagedGame,
    DamagedStore,
    NotFound,
    NoToken,
    ServerError,
    StoreFailure,
)
from sangar.server.routes.dependencies import is_owner, services_of, words_for
from sangar.server.routes.rendering import render
from sangar.server.services.recovery import is_damaged

log = logging.getLogger(__name__)

SIGNS_OF_DAMAGE = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError)
"""A damaged value that has no checksum can raise any of these. So can a bug."""


class DiceWanted(TypedDict):
    """The typed dice that a request needs."""

    count: int
    purpose: str
    roller: str | None


class ErrorReply(TypedDict):
    message: str
    rule: str | None
    wanted: NotRequired[DiceWanted]


def error_reply(request: Request, error: Exception) -> Response:
    error = _as_damage_if_damaged(request, error)
    is_expected = (SangarError, RequestValidationError, ValidationError, HTTPException)
    if request.scope["type"] != "http" or not isinstance(error, is_expected):
        raise error
    words, problem = words_for(request), _as_sangar_error(request, error)
    if viewer := getattr(request.state, "viewer", None):
        words = viewer.error_words
    elif game := getattr(request.state, "game", None):
        words = catalog.wording_for(game, words)
    status: int = getattr(error, "status", getattr(error, "status_code", ServerError.status))
    message = problem.worded(words).encode(errors="replace").decode()  # it may quote the request
    if not is_owner(request):
        message = _without_paths(message, request, problem)
    if not request.url.path.startswith(("/ui/", "/api/")):
        return render(request, "error.html", status=status, message=message)
    body: ErrorReply = {"message": message, "rule": problem.message.rule}
    if isinstance(error, DiceNeeded):
        roller = words.say(error.roller) if error.roller else None
        body["wanted"] = {"count": error.count, "purpose": words(error.purpose), "roller": roller}
    headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, NoToken) else None
    return JSONResponse(body, status, getattr(error, "headers", headers))


def _as_damage_if_damaged(request: Request, error: Exception) -> Exception:
    store, id = services_of(request).store, request.path_params.get("id")
    suspect = isinstance(error, (DamagedStore, *SIGNS_OF_DAMAGE)) and not isinstance(
        error, ValidationError
    )
    if id and suspect and "/games/" in request.url.path and is_damaged(store, id):
        error = DamagedGame(id)
    if isinstance(error, DamagedGame):
        store.damaged.note(error.id)
    return error


def _without_paths(message: str, request: Request, problem: SangarError) -> str:
    """The message with the data folder's path removed, for anyone but the owner."""
    folder = services_of(request).store.folder
    if isinstance(problem, InvalidFile) and Path(problem.file).is_relative_to(folder):
        log.error("%s", problem)
        message = message.replace(problem.file, Path(problem.file).name)
    return message.replace(str(folder), "…")


def _as_sangar_error(request: Request, error: Exception) -> SangarError:
    if isinstance(error, StoreFailure) and not is_owner(request):
        log.error("%s", error)  # only the operator needs to know where the file is
        return ServerError(Message("server.cannot-store", error.message.params))
    if isinstance(error, SangarError):
        return error
    if isinstance(error, HTTPException) and error.status_code == HTTPStatus.NOT_FOUND:
        return NotFound()
    if request.url.path.startswith("/api/"):
        faults = (
            error.errors() if isinstance(error, RequestValidationError | ValidationError) else []
        )
        places = [key_path(fault["loc"]) for fault in faults[:5]]
        return ServerError(Message("server.bad-fields", {"places": places or ["body"]}))
    return ServerError(Message("server.bad-request"))
