"""The ground of a scenario, which takes long enough to draw to be worth keeping."""

import json
from functools import lru_cache
from typing import Any

from sangar import catalog
from sangar.core import Game
from sangar.files.document import Document


def picture(game: Game[Any]) -> str:
    return _drawn(json.dumps(game.document))


@lru_cache(maxsize=32)
def _drawn(scenario: str) -> str:
    """By content, since a user's file may change."""
    game = catalog.read_scenario(Document("scenario", json.loads(scenario)))
    return catalog.BOXES[game.id].board.picture(game)
