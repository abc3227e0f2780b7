"""Replies that are not JSON: pages from templates, pictures, and where static files are."""

import posixpath
import re
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import Request, Response
from fastapi.templating import Jinja2Templates

from sangar import catalog
from sangar.i18n import Language, catalogue
from sangar.server.routes.dependencies import LANGUAGE_COOKIE, words_for
from sangar.server.services.new_games import scripts_url
from sangar.server.services.pictures import Picture

STATIC_FOLDERS = {
    **{scripts_url(definition): definition.folder / "web" for definition in catalog.GAMES.values()},
    "/web": Path(__file__).parents[2] / "web",
}
"""By URL prefix, the longest first."""

_IMPORT = re.compile(r'^(?:import|export)\s(?:[^;"]*\sfrom\s)?"([./][^"]+)";', re.MULTILINE)


@cache
def with_imports(*scripts: str) -> tuple[str, ...]:
    """The scripts and all that they import, so that a page can preload them in one round trip."""
    found = list(scripts)
    for script in found:
        for relative in _IMPORT.findall(_file_of(script).read_text("utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(script), relative))
            if imported not in found:
                found.append(imported)
    return tuple(found)


def _file_of(url: str) -> Path:
    start = next(start for start in STATIC_FOLDERS if url.startswith(f"{start}/"))
    return STATIC_FOLDERS[start] / url.removeprefix(f"{start}/")


SVG = "image/svg+xml"

_templates = Jinja2Templates(Path(__file__).parents[1] / "templates")
# Jinja would sort keys, and a page counts on the order of the sides.
_templates.env.policies["json.dumps_kwargs"] = {}
_templates.env.globals["with_imports"] = with_imports


def render(request: Request, template: str, status: int = 200, **values: Any) -> Response:
    words = words_for(request)
    shared = {
        "words": words,
        "script_words": _script_words(words.language),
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
