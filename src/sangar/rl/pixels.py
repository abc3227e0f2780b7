"""A position as an array of pixels."""

from collections.abc import Hashable
from functools import lru_cache
from io import BytesIO
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from resvg_py import svg_to_bytes

from sangar.catalog import GAMES
from sangar.core import Match


def as_pixels(match: Match[Any]) -> NDArray[np.uint8]:
    pieces = _pixels(GAMES[match.game.id].encoding.draw_position(match.state))
    ground = _ground(cast(Hashable, match.game), pieces.size)
    return np.array(Image.alpha_composite(ground, pieces).convert("RGB"))


@lru_cache(maxsize=4)
def _ground(game: Any, size: tuple[int, int]) -> Image.Image:
    """It takes seconds to paint, and never changes."""
    return _pixels(GAMES[game.id].board.picture(game), width=size[0]).resize(size)


def _pixels(svg: str, width: int | None = None) -> Image.Image:
    png = svg_to_bytes(svg_string=str(svg), width=width, sans_serif_family="DejaVu Sans")
    return Image.open(BytesIO(png)).convert("RGBA")
