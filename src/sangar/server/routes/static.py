"""Where the pages' scripts are, and which of them each one needs."""

import posixpath
import re
from functools import cache
from pathlib import Path

from sangar import catalog


def scripts_url(definition: catalog.GameDefinition) -> str:
    """Where a game's own scripts and styles are served."""
    return f"/web/games/{definition.id}"


STATIC_FOLDERS = {
    **{scripts_url(definition): definition.folder / "web" for definition in catalog.GAMES.values()},
    "/web": Path(__file__).parents[2] / "web",
}
"""By the start of their URLs, the longest first."""

_IMPORT = re.compile(r'^(?:import|export)\s(?:[^;"]*\sfrom\s)?"([./][^"]+)";', re.MULTILINE)


@cache
def with_imports(*scripts: str) -> tuple[str, ...]:
    """Named in a page's head they come at once. A browser would find them a level at a time."""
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
