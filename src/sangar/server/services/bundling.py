"""Joins ES modules into one script, so that a page needs one request and Sangar no build step.

Each module becomes a function that returns its exports. It relies on the layout that Prettier
gives, and knows only named imports and exported declarations. Anything else is an error.
"""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(
    r"^export (?:\{\};|(?=(?:const|class|(?:async )?function\*?) (\w+)|const \{([\w\s,]+)\} =))",
    re.MULTILINE,
)
_DYNAMIC_IMPORT = re.compile(r'await import\((?:"([^"]+)")?')
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)

_LOADER = """const __modules = {};
const __exports = {};
const __load = (url) => (__exports[url] ??= __modules[url]());
"""


def bundle(entries: Sequence[str], others: Iterable[str], read: Callable[[str], str]) -> str:
    """A module that runs `entries`. Only they may await at their top level.

    `others` are those that are imported by a name worked out as the page runs.
    """
    parts: dict[str, str] = {}

    def add(url: str, importers: tuple[str, ...] = ()) -> None:
        if url in importers:
            raise ValueError(f"modules import each other: {' > '.join((*importers, url))}")
        if url not in parts:
            body, imported = _as_function_body(url, read(url))
            for each in imported:
                add(each, (*importers, url))
            # The parentheses make a browser compile it now, and not parse it again when called.
            kind = "async function" if url in entries else "function"
            parts[url] = f'__modules["{url}"] = ({kind} () {{\n{body}\n}});\n'

    for url in (*entries, *others):
        add(url)
    return "".join([_LOADER, *parts.values(), *(f'await __load("{url}");\n' for url in entries)])


def _as_function_body(url: str, source: str) -> tuple[str, list[str]]:
    """The body, and the modules that it imports."""
    imported: list[str] = []
    exported: list[str] = []

    def resolve(specifier: str) -> str:
        imported.append(posixpath.normpath(posixpath.join(posixpath.dirname(url), specifier)))
        return f'"{imported[-1]}"'

    def static_import(found: re.Match[str]) -> str:
        names = f"const {found[1].replace(' as ', ': ')} = " if found[1] else ""
        return f"{names}__load({resolve(found[2])});"

    def export(found: re.Match[str]) -> str:
        exported.extend(re.findall(r"\w+", found[1] or found[2] or ""))
        return ""

    body = _EXPORT.sub(export, _IMPORT.sub(static_import, source))
    body = _DYNAMIC_IMPORT.sub(lambda m: f"await __load({resolve(m[1]) if m[1] else ''}", body)
    if unsupported := _UNSUPPORTED.search(body):
        raise ValueError(f"{url} cannot be bundled, because of: {unsupported[0]}")
    return f"{body}return {{ {', '.join(exported)} }};", imported
