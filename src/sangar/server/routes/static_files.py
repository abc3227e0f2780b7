"""Scripts, styles and art: where they are, the version that names them, and the board's bundles.

An address with the present `?v=` may be cached for ever, since any change to a file changes it.
"""

import os
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from sangar import catalog
from sangar.server.routes.dependencies import definition_named
from sangar.server.services.bundling import bundle
from sangar.server.services.new_games import scripts_url

STATIC_FOLDERS = {
    **{scripts_url(definition): definition.folder / "web" for definition in catalog.GAMES.values()},
    "/web": Path(__file__).parents[2] / "web",
}
"""By URL prefix, the longest first."""
BOARD_SCRIPTS = ("/web/shell/language.js", "/web/pages/game.js")
BOARD_STYLES = (
    *("base", "game", "viewport", "status", "panel", "log", "card", "briefing", "standing"),
    *("players", "seats", "dice", "overlays", "fog", "marks"),
)
"""In `web/styles`, in the order in which they apply. The game's own `board.css` follows."""
IMMUTABLE = {"Cache-Control": "private, max-age=31536000, immutable"}

router = APIRouter(prefix="/web/bundles", include_in_schema=False)


class VersionedFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if (asked := Request(scope).query_params.get("v")) and asked == files_version():
            response.headers.update(IMMUTABLE)
        return response


def files_version() -> str:
    """A digest of all the files. It follows an edit with no restart, so reloading shows that."""
    files = sorted(
        (file.path, file.stat().st_mtime_ns)
        for folder in STATIC_FOLDERS.values()
        for parent, _, _ in os.walk(folder)
        for file in os.scandir(parent)
        if file.name.endswith((".js", ".css", ".svg")) and not file.name.startswith(".")
    )
    return _digest(tuple(files))


@lru_cache(maxsize=1)
def _digest(files: tuple[tuple[str, int], ...]) -> str:
    digest = sha256()
    for file, _ in files:
        digest.update(Path(file).read_bytes())
    return digest.hexdigest()[:16]


@router.get("/version")
def version() -> str:
    return files_version()


@router.get("/{game}.js")
def board_script(game: str, v: str = "") -> Response:
    folder = scripts_url(definition_named(game))
    if v != files_version():  # the page came from the browser's history, and is of another release
        return Response("location.reload();", media_type="text/javascript")
    return Response(_script(folder, v), headers=IMMUTABLE, media_type="text/javascript")


@router.get("/{game}.css")
def board_styles(game: str, v: str = "") -> Response:
    own = f"{scripts_url(definition_named(game))}/board.css"
    sheets = map(_read, (*(f"/web/styles/{name}.css" for name in BOARD_STYLES), own))
    headers = IMMUTABLE if v == files_version() else {}
    return Response("\n".join(sheets), headers=headers, media_type="text/css")


@lru_cache(maxsize=len(catalog.GAMES))
def _script(folder: str, _version: str) -> str:
    return bundle(BOARD_SCRIPTS, [f"{folder}/board.js", f"{folder}/event-kinds.js"], _read)


def _read(url: str) -> str:
    start = next(start for start in STATIC_FOLDERS if url.startswith(f"{start}/"))
    return (STATIC_FOLDERS[start] / url.removeprefix(f"{start}/")).read_text("utf-8")
