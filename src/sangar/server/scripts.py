"""Where the pages' scripts are, and which of them each one needs."""

import posixpath
import re
from functools import cache
from pathlib import Path

WEB = Path(__file__).parent.parent / "web"

_IMPORT = re.compile(r'^(?:import|export)\s(?:[^;"]*\sfrom\s)?"(\.[^"]+)";', re.MULTILINE)


@cache
def with_imports(*scripts: str) -> tuple[str, ...]:
    """Named in a page's head they come at once. A browser would find them a level at a time."""
    found = list(scripts)
    for script in found:
        for relative in _IMPORT.findall((WEB / script).read_text("utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(script), relative))
            if imported not in found:
                found.append(imported)
    return tuple(found)
