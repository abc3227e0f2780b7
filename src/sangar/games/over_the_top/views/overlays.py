"""Lines of sight, and the areas that can be seen or fired at."""

from collections.abc import Iterator, Sequence
from math import atan2, ceil, floor, hypot, tau

from sangar.core import Match
from sangar.games.over_the_top.formations.reach import compass
from sangar.games.over_the_top.rules.army import RIFLE
from sangar.games.over_the_top.rules.measuring import BASE, Point, moved, scaled, vector
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Shape
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.views.payloads import (
    AboutLine,
    AboutSide,
    AboutViewpoints,
    FieldsOfFire,
    FieldsOfView,
    LineOfSight,
    Polygon,
)
from sangar.i18n import Wording

_RAYS = compass(720)
_RAYS_PER_ARC_POINT = 6


def line_of_sight(match: Match[State], about: AboutLine, words: Wording) -> LineOfSight:
    ends = about.ends
    view = Sight(match.state.scenario, ends)
    if piece := view.blocker(*ends):
        return {"blocked": words("ott.card.line-blocked", kind=piece.kind.id)}
    return {"blocked": None if view.sees(*ends) else words("ott.card.line-too-dark")}


def fields_of_view(match: Match[State], about: AboutViewpoints, words: Wording) -> FieldsOfView:
    return {"areas": [field_of_view(match.state.scenario, at, None) for at in about.points]}


def fields_of_fire(match: Match[State], about: AboutSide, words: Wording) -> FieldsOfFire:
    """The ground that a side's rifles reach, and that its direct-fire teams reach."""
    state = match.state
    rifles, teams = [], []
    for unit in state.army(about.side):
        if unit.broken:
            continue
        rifles += [field_of_view(state.scenario, figure, RIFLE.range) for figure in unit.figures]
        teams += [
            field_of_view(state.scenario, unit.figures[crew[0]], weapon.range)
            for weapon, crew in unit.crews()
            if not weapon.indirect
        ]
    return {"rifles": rifles, "teams": teams}


def field_of_view(scenario: Scenario, eye: Point, reach: int | None) -> Polygon:
    """Where a figure's centre would be seen within `reach`: into each blocker, not beyond it."""
    limits = (hypot(*scenario.table), reach, scenario.rules.visibility)
    radius = min(limit for limit in limits if limit is not None) + BASE
    depths = [radius] * len(_RAYS)
    for piece in scenario.blockers:
        if not piece.shape.contains(eye):
            for outline in _outlines(piece.shape):
                _shorten(depths, eye, outline)
    open_rays = [depth == radius for depth in depths]
    return [
        (round(eye[0] + dx * depth), round(eye[1] + dy * depth))
        for n, ((dx, dy), depth) in enumerate(zip(_RAYS, depths, strict=True))
        if n % _RAYS_PER_ARC_POINT == 0
        or not (open_rays[n - 1] and open_rays[n] and open_rays[(n + 1) % len(_RAYS)])
    ]


def _shorten(depths: list[float], eye: Point, outline: Sequence[Point]) -> None:
    """Stop each ray where it leaves the outline."""
    corners = [vector(eye, point) for point in outline]
    sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
    winding = sum(ax * by - ay * bx for (ax, ay), (bx, by) in sides)
    step = tau / len(_RAYS)
    for (ax, ay), (bx, by) in sides if winding > 0 else [(b, a) for a, b in sides]:
        area = ax * by - ay * bx
        if area <= 0:
            continue  # a ray enters by this side
        start = atan2(ay, ax)
        end = start + atan2(area, ax * bx + ay * by)
        for ray in range(ceil(start / step), floor(end / step) + 1):
            n = ray % len(_RAYS)
            dx, dy = _RAYS[n]
            depths[n] = min(depths[n], area / (dx * (by - ay) - dy * (bx - ax)))


def _outlines(shape: Shape) -> Iterator[Sequence[Point]]:
    """The shape itself, or a hexagon around each stretch of a strip."""
    if not shape.width:
        yield shape.points
        return
    for a, b in shape.segments:
        x, y = scaled(vector(a, b), shape.width / 2)
        yield [
            *(moved(a, by) for by in ((y, -x), (-x, -y), (-y, x))),
            *(moved(b, by) for by in ((-y, x), (x, y), (y, -x))),
        ]
