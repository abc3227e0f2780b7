"""Pictures of scenarios and games as SVG. They are slow to draw, so a scenario's are cached."""

from functools import cache, lru_cache
from hashlib import sha256
from typing import Any, Literal, NamedTuple, TypeAlias

from sangar import catalog
from sangar.core import Dice, Game, Match
from sangar.server.services.new_games import begins_with_fog, public_opening
from sangar.server.services.viewers import Viewer

Shown: TypeAlias = Literal["ground", "public", "all"]
"""The terrain alone; with what both sides would know under fog of war; or with everything."""

SAMPLE_BATTLE, SAMPLE_TURN = "cambrai", 3


class Picture(NamedTuple):
    content: bytes
    etag: str


def ground_picture(game: Game[Any]) -> Picture:
    return _draw(catalog.text_of(game), "ground")


def opening_picture(game: Game[Any], shown: Shown | None) -> Picture:
    """The position that a game begins with. By default, a battle played under fog has no pieces."""
    return _draw(catalog.text_of(game), shown or ("ground" if begins_with_fog(game) else "all"))


def position_picture(viewer: Viewer) -> Picture:
    """The game as it stands, as far as the viewer knows it."""
    known = viewer.known()
    return _picture(known.game.picture(known.state))


@cache
def sample_picture() -> Picture:
    """A battle in full swing, for the home page of someone who has none yet."""
    match, bot = catalog.start(SAMPLE_BATTLE, seed=1), catalog.bot(catalog.LEVELS[0], 1)
    while match.to_act and match.summary()["turn"] < SAMPLE_TURN:
        match.order(bot.choose(match))
    return _picture(match.game.picture(match.state))


@lru_cache(maxsize=48)
def _draw(scenario: str, shown: Shown) -> Picture:
    game = catalog.game_from_text(scenario)
    if shown == "ground":
        svg = catalog.GAMES[game.id].board.picture(game)
    else:
        match = public_opening(game) if shown == "public" else Match.begin(game, Dice.seeded(0))
        svg = match.game.picture(match.state)
    return _picture(svg)


def _picture(svg: str) -> Picture:
    return Picture(svg.encode(), f'"{sha256(svg.encode()).hexdigest()[:32]}"')
