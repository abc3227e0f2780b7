"""Filling in a page's template."""

from functools import cache
from pathlib import Path
from typing import Any

from fastapi import Request, Response
from fastapi.templating import Jinja2Templates

from sangar.i18n import Language, catalogue
from sangar.server.routes.dependencies import LANGUAGE_COOKIE, words_for
from sangar.server.routes.static import with_imports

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


@cache
def _script_words(language: Language) -> dict[str, str]:
    return {
        code: templates[language]
        for code, templates in catalogue().items()
        if code.startswith("page.")
    }
