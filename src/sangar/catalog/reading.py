"""Reading scenarios and saves, of whichever game."""

import json
import os
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from sangar.catalog.built_in import find_built_in, scenarios
from sangar.catalog.games import GAMES, definition_of
from sangar.core import Game, InvalidFile, JsonObject, Match
from sangar.files.content import kind_of
from sangar.files.document import Document, read_toml
from sangar.files.faults import raise_any
from sangar.files.save_file import read_save, read_save_file

StrPath: TypeAlias = str | os.PathLike[str]


def find_scenario(scenario: StrPath) -> Document:
    if isinstance(scenario, str) and (document := find_built_in(scenario)):
        return document
    path = Path(scenario)
    if not path.suffix and not path.exists():
        known = [listed.id for listed in scenarios()]
        raise InvalidFile.because(str(path), "catalog.unknown-scenario", known=known)
    return read_toml(path)


def read_scenario(document: Document) -> Game[Any]:
    return definition_of(document).read_scenario(document)


@lru_cache(maxsize=32)
def game_from_text(scenario: str) -> Game[Any]:
    """For the JSON of `game.document`. Its matches share it, and what it knows of its ground."""
    return read_scenario(Document("scenario", json.loads(scenario)))


def text_of(game: Game[Any]) -> str:
    return json.dumps(game.document, separators=(",", ":"))


def open_save(document: Document) -> Match[Any]:
    return read_save(document, read_scenario)


def load(path: StrPath) -> Match[Any]:
    """The match that `match.save` wrote."""
    return open_save(read_save_file(Path(path)))


def check_file(path: Path, points: int | None = None) -> JsonObject:
    """What any of Sangar's files is, if it is sound. `points` limits an army."""
    for definition in GAMES.values():
        if definition.check_part and (part := definition.check_part(path)):
            return part
    kind = kind_of(path)
    for definition in GAMES.values():
        if definition.check_army and kind == "spreadsheet":
            return definition.check_army(path, points)
    if kind == "json":
        found, game = "save", load(path).game
    else:
        found, game = "scenario", read_scenario(read_toml(path))
        raise_any(str(path), GAMES[game.id].victory_faults(game))
    return {"kind": found, "game": game.id, "title": game.document["title"]}
