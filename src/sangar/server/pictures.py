"""A scenario's ground, which takes long enough to draw to be worth keeping."""

from functools import lru_cache
from typing import Any

from fastapi import Response

from sangar import catalog
from sangar.core import Game
from sangar.server.rendering import SVG


def picture_of(game: Game[Any]) -> Response:
    return Response(_drawn(catalog.text_of(game)), media_type=SVG)


@lru_cache(maxsize=48)
def _drawn(scenario: str) -> str:
    game = catalog.game_from_text(scenario)
    return catalog.BOXES[game.id].board.picture(game)
