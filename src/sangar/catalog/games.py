"""The games. This is the one place where shared code meets them."""

from dataclasses import replace
from typing import Any

from sangar.core import Game, InvalidFile
from sangar.files.document import Document
from sangar.files.spelling import hint, nearest
from sangar.games.afrika_korps.definition import BOX as AFRIKA_KORPS
from sangar.games.over_the_top.definition import BOX as OVER_THE_TOP
from sangar.i18n import Wording
from sangar.interfaces.definition import Box

BOXES = {box.id: box for box in (OVER_THE_TOP, AFRIKA_KORPS)}


def box_of(scenario: Document) -> Box:
    """That of the game which a scenario file names."""
    name, game = scenario.name, scenario.data.get("game")
    if game is None and (typo := nearest("game", scenario.data, likeness=0.7)):
        raise InvalidFile.because(name, "file.unknown-key", typo, hint=hint(typo, ["game"]))
    if not isinstance(game, str) or game not in BOXES:
        raise InvalidFile.because(name, "catalog.unknown-game", "game", known=list(BOXES))
    return BOXES[game]


def wording_for(game: Game[Any], words: Wording) -> Wording:
    """The same reader's words, with the names of this game's sides and pieces."""
    return replace(words, names=BOXES[game.id].narrator.names(game, words))
