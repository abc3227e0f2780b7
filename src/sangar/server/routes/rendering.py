"""Replies that are not JSON: pages from templates, pictures and downloads."""

from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import Request, Response
from fastapi.templating import Jinja2Templates

from sangar.i18n import Language, catalogue
from sangar.server.routes.dependencies import LANGUAGE_COOKIE, services_of, words_for
from sangar.server.routes.static_files import files_version
from sangar.server.services.pictures import Picture

SVG = "image/svg+xml"

_templates = Jinja2Templates(Path(__file__).parents[1] / "templates")
# Jinja would sort keys, and a page counts on the order of the sides.
_templates.env.policies["json.dumps_kwargs"] = {}


def render(request: Request, template: str, status: int = 200, **values: Any) -> Response:
    words = words_for(request)
    shared = {
        "words": words,
        "script_words": _script_words(words.language),
        "files_version": files_version(),
        "is_hosted": not services_of(request).hosting.local,
        "language_cookie": LANGUAGE_COOKIE,
    }
    return _templates.TemplateResponse(request, template, shared | values, status)


def attachment(content: str | bytes, kind: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=kind, headers=headers)


def picture_reply(request: Request, picture: Picture) -> Response:
    headers = {"ETag": picture.etag}
    if picture.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
    return Response(picture.content, headers=headers, media_type=SVG)


@cache
def _script_words(language: Language) -> dict[str, str]:
    return {
        code: templates[language]
        for code, templates in catalogue().items()
        if code.startswith("page.")
    }
