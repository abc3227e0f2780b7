"""The games. This is the one place where shared code meets them."""

from dataclasses import replace
from typing import Any

from sangar.core import Game, InvalidFile
from sangar.files.document import Document
from sangar.files.spelling import hint, nearest
from sangar.games.afrika_korps.definition import DEFINITION as AFRIKA_KORPS
from sangar.games.over_the_top.definition import DEFINITION as OVER_THE_TOP
from sangar.i18n import Wording
from sangar.interfaces.definition import GameDefinition

GAMES = {definition.id: definition for definition in (OVER_THE_TOP, AFRIKA_KORPS)}


def definition_of(scenario: Document) -> GameDefinition:
    """That of the game which a scenario file names."""
    name, game = scenario.name, scenario.data.get("game")
    if game is None and (typo := nearest("game", scenario.data, likeness=0.7)):
        raise InvalidFile.because(name, "file.unknown-key", typo, hint=hint(typo, ["game"]))
    if not isinstance(game, str) or game not in GAMES:
        raise InvalidFile.because(name, "catalog.unknown-game", "game", known=list(GAMES))
    return GAMES[game]


def wording_for(game: Game[Any], words: Wording) -> Wording:
    """The same reader's words, with the names of this game's sides and pieces."""
    return replace(words, names=GAMES[game.id].text_view.names(game, words))
