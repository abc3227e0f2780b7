"""Maps of a review's moments, with orders and losses marked, and cut down to what matters."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from itertools import chain

from sangar.drawing.paths import disc, polyline
from sangar.drawing.position import INK
from sangar.drawing.svg import Markup, element, join, number, stroked
from sangar.interfaces.payloads import Point
from sangar.interfaces.views import Hint

PLAYED, BETTER, LOSS = "#ff6b57", "#5fe07a", "#ffd766"

_GROUND = "review-ground"
_RING, _MARGIN, _NARROWEST, _SHAPE = 46, 190, 800, 4 / 3
"""In the units of a board's picture, but for the ratio of width to height."""


def shared_ground(picture: str, size: Point) -> Markup:
    """Put once in a page, for all its maps to use."""
    ground = element("defs", _image(picture, size, id=_GROUND))
    return element("svg", ground, width=0, height=0, aria_hidden="true", class_="shared")


def marked_map(
    position: str,
    size: Point,
    title: str,
    *,
    played: Sequence[Hint] = (),
    better: Sequence[Hint] = (),
    losses: Sequence[Point] = (),
) -> Markup:
    """`position` is an SVG file. The played order is dashed, so colour is not all that tells."""
    orders = [*played, *better]
    points = [*losses, *(p for hint in orders for p in chain(hint.rings, *hint.arrows))]
    left, top, width, height = _view(points, size)
    pen = width / 130
    crosses = "".join(
        polyline([complex(*at) - arm, complex(*at) + arm])
        for at in dict.fromkeys(losses)
        for arm in (pen * (1.6 + 1.6j), pen * (1.6 - 1.6j))
    )
    return element(
        "svg",
        element("use", href=f"#{_GROUND}"),
        _image(position, size),
        _outlined(crosses, LOSS, 0.7 * pen),
        _outlined("".join(_marks(better, pen, _RING)), BETTER, pen),
        _outlined("".join(_marks(played, pen, _RING + 2 * pen)), PLAYED, 0.8 * pen, dashed=True),
        viewBox=" ".join(map(number, (left, top, width, height))),
        stroke_linecap="round",
        stroke_linejoin="round",
        role="img",
        aria_label=title,
        class_="map",
    )


def _image(picture: str, size: Point, id: str | None = None) -> Markup:
    """As an image, a picture keeps its ids to itself and can run nothing."""
    address = f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"
    width, height = size
    return element(
        "image", id=id, href=address, width=width, height=height, preserveAspectRatio="none"
    )


def _view(points: Sequence[Point], size: Point) -> tuple[float, float, float, float]:
    if not points:
        return 0, 0, *size
    (west, east), (north, south) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
    wanted = max(east - west + 2 * _MARGIN, (south - north + 2 * _MARGIN) * _SHAPE, _NARROWEST)
    width, height = min(wanted, size[0]), min(wanted / _SHAPE, size[1])
    left = min(max((west + east - width) / 2, 0), size[0] - width)
    return left, min(max((north + south - height) / 2, 0), size[1] - height), width, height


def _marks(hints: Sequence[Hint], pen: float, radius: float) -> Iterator[str]:
    for ring in dict.fromkeys(ring for hint in hints for ring in hint.rings):
        yield disc(complex(*ring), radius)
    for arrow in (arrow for hint in hints for arrow in hint.arrows):
        line = [complex(*point) for point in arrow]
        if back := line[-2] - line[-1]:
            barb = back / abs(back) * 3.6 * pen
            head = [line[-1] + barb * (1 + 0.6j), line[-1], line[-1] + barb * (1 - 0.6j)]
            yield polyline(line) + polyline(head)


def _outlined(path: str, colour: str, width: float, *, dashed: bool = False) -> Markup:
    dashes = {"stroke_dasharray": f"{number(1.4 * width)} {number(2.2 * width)}"} if dashed else {}
    return join(stroked(path, INK, 1.8 * width, 0.8), stroked(path, colour, width, None, **dashes))
