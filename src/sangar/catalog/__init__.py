"""The games that Sangar knows, with their scenarios, lessons and computer players."""

from sangar.catalog.built_in import Listed, find_built_in, lessons, scenarios
from sangar.catalog.games import GAMES, definition_of, wording_for
from sangar.catalog.players import bot, opponents, require_opponent
from sangar.catalog.reading import (
    StrPath,
    check_file,
    find_scenario,
    game_from_text,
    load,
    open_save,
    read_scenario,
    text_of,
)
from sangar.catalog.starting import start, with_army, with_rules
from sangar.interfaces.definition import GameDefinition

__all__ = [
    "GAMES",
    "GameDefinition",
    "Listed",
    "StrPath",
    "bot",
    "check_file",
    "definition_of",
    "find_built_in",
    "find_scenario",
    "game_from_text",
    "lessons",
    "load",
    "open_save",
    "opponents",
    "read_scenario",
    "require_opponent",
    "scenarios",
    "start",
    "text_of",
    "with_army",
    "with_rules",
    "wording_for",
]
