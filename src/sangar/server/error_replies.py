"""Turning whatever went wrong into a sentence, as JSON or as a page."""

import logging
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from sangar import catalog
from sangar.core import DiceNeeded, JsonObject, SangarError
from sangar.files.document import key_path
from sangar.server.context import is_owner, words_for
from sangar.server.errors import NotFound, NoToken, ServerError, StoreFailure
from sangar.server.rendering import render
from sangar.wording import Message

log = logging.getLogger(__name__)


def explain(request: Request, error: Exception) -> Response:
    words, problem = words_for(request), _as_ours(request, error)
    if game := getattr(request.state, "game", None):
        words = catalog.wording_for(game, words)
    status: int = getattr(error, "status", getattr(error, "status_code", ServerError.status))
    message = problem.worded(words).encode(errors="replace").decode()  # it may quote the request
    if not request.url.path.startswith(("/ui/", "/api/")):
        return render(request, "error.html", status=status, message=message)
    body: JsonObject = {"message": message, "rule": problem.message.rule}
    if isinstance(error, DiceNeeded):
        body["wanted"] = {"count": error.count, "purpose": words(error.purpose)}
    headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, NoToken) else None
    return JSONResponse(body, status, getattr(error, "headers", headers))


def _as_ours(request: Request, error: Exception) -> SangarError:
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
