"""The scenarios and lessons that come with the games."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from sangar.catalog.games import GAMES
from sangar.core import JsonObject
from sangar.files.document import Document, read_toml
from sangar.files.schema import validated
from sangar.i18n import Text
from sangar.lessons import Lesson


@dataclass(frozen=True)
class Listed:
    """A scenario as a chooser shows it."""

    id: str
    game: str
    title: Text
    briefing: Text
    minutes: int | None

    @classmethod
    def of(cls, id: str, data: JsonObject) -> "Listed":
        return cls(id, data["game"], data["title"], data["briefing"], data.get("minutes"))


def scenarios() -> list[Listed]:
    """The built-in scenarios."""
    return [Listed.of(id, document.data) for id, document in _documents().items()]


@cache
def lessons() -> Mapping[str, Lesson]:
    """By id, in the order that they are taught. The file of `tanks` is `2-tanks.toml`."""
    return {
        path.stem.partition("-")[2]: validated(Lesson, read_toml(path))
        for definition in GAMES.values()
        for path in sorted((definition.folder / "lessons").glob("*.toml"))
    }


def find_built_in(id: str) -> Document | None:
    for generator in filter(None, (definition.generator for definition in GAMES.values())):
        if seed := re.fullmatch(f"{generator.prefix}([0-9]{{1,9}})", id.casefold()):
            return Document(id, generator.generate(int(seed[1])))
    return _documents().get(id.casefold())


@cache
def _documents() -> Mapping[str, Document]:
    return {
        path.stem: replace(read_toml(path), name=path.stem)
        for definition in GAMES.values()
        for path in sorted((definition.folder / "scenarios").glob("*.toml"))
    }
