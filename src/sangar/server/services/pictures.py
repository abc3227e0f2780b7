"""A scenario's pictures, which take long enough to draw and to send to be worth keeping."""

from functools import lru_cache
from hashlib import sha256
from http import HTTPStatus
from typing import Any, NamedTuple

from fastapi import Request, Response

from sangar import catalog
from sangar.core import Dice, Game, Match
from sangar.server.routes.rendering import SVG


class _Picture(NamedTuple):
    content: bytes
    etag: str


def ground_of(game: Game[Any], request: Request) -> Response:
    """It shows no army."""
    return _reply(_drawn(catalog.text_of(game), opening=False), request)


def opening_of(game: Game[Any], request: Request) -> Response:
    """The ground with the works, objectives and pieces that a game begins with."""
    return _reply(_drawn(catalog.text_of(game), opening=True), request)


@lru_cache(maxsize=48)
def _drawn(scenario: str, *, opening: bool) -> _Picture:
    game = catalog.game_from_text(scenario)
    if opening:
        content = game.picture(Match.begin(game, Dice.seeded(0)).state).encode()
    else:
        content = catalog.GAMES[game.id].board.picture(game).encode()
    return _Picture(content, f'"{sha256(content).hexdigest()[:32]}"')


def _reply(picture: _Picture, request: Request) -> Response:
    headers = {"ETag": picture.etag}
    if picture.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
    return Response(picture.content, headers=headers, media_type=SVG)
