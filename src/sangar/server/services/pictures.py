"""A scenario's pictures as SVG. They are slow to draw, so they are cached."""

from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from sangar import catalog
from sangar.core import Dice, Game, Match


class Picture(NamedTuple):
    content: bytes
    etag: str


def ground_picture(game: Game[Any]) -> Picture:
    """The terrain alone."""
    return _draw(catalog.text_of(game), opening=False)


def opening_picture(game: Game[Any]) -> Picture:
    """The terrain with the obstacles, objectives and pieces that a game begins with."""
    return _draw(catalog.text_of(game), opening=True)


@lru_cache(maxsize=48)
def _draw(scenario: str, *, opening: bool) -> Picture:
    game = catalog.game_from_text(scenario)
    if opening:
        content = game.picture(Match.begin(game, Dice.seeded(0)).state).encode()
    else:
        content = catalog.GAMES[game.id].board.picture(game).encode()
    return Picture(content, f'"{sha256(content).hexdigest()[:32]}"')
