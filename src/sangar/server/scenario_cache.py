"""Scenarios that take long enough to read and to draw to be worth keeping, by their content."""

import json
from functools import lru_cache
from typing import Any

from sangar import catalog
from sangar.core import Game
from sangar.files.document import Document


def text_of(game: Game[Any]) -> str:
    return json.dumps(game.document, separators=(",", ":"))


@lru_cache(maxsize=32)
def rules_of(scenario: str) -> Game[Any]:
    """Games of one scenario share it, and so what it has worked out about its ground."""
    return catalog.read_scenario(Document("scenario", json.loads(scenario)))


def picture(game: Game[Any]) -> str:
    return _drawn(text_of(game))


@lru_cache(maxsize=48)
def _drawn(scenario: str) -> str:
    game = rules_of(scenario)
    return catalog.BOXES[game.id].board.picture(game)
