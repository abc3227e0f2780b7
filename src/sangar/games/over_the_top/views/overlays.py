"""Lines of sight, and the areas that can be seen or fired at."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import atan2, ceil, floor, hypot, tau

from sangar.core import Match
from sangar.drawing.geometry import thickened
from sangar.games.over_the_top.arranging.reach import compass
from sangar.games.over_the_top.rules.measuring import BASE, Point, moved, vector
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Shape
from sangar.games.over_the_top.rules.sight import Sight, is_on_a_hill
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import Piece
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
    view = Sight(match.state.ground, ends)
    if piece := view.blocker(*ends):
        return {"blocked": words("ott.card.line-blocked", kind=piece.kind.id)}
    return {"blocked": None if view.sees(*ends) else words("ott.card.line-too-dark")}


def fields_of_view(match: Match[State], about: AboutViewpoints, words: Wording) -> FieldsOfView:
    return {"areas": [areas_in_view(match.state.ground, at, None) for at in about.points]}


def fields_of_fire(match: Match[State], about: AboutSide, words: Wording) -> FieldsOfFire:
    """The ground that a side's rifles reach, and that its direct-fire teams reach."""
    state = match.state
    rifles, teams = [], []
    for unit in state.army(about.side):
        if unit.broken:
            continue
        rifles += [
            area
            for figure in unit.figures
            for area in areas_in_view(state.ground, figure, unit.weapon.range)
        ]
        teams += [
            area
            for weapon, crew in unit.crews()
            if not weapon.indirect
            for area in areas_in_view(state.ground, unit.figures[crew[0]], weapon.range)
        ]
    return {"rifles": rifles, "teams": teams}


def areas_in_view(scenario: Scenario, eye: Point, reach: int | None) -> list[Polygon]:
    """Where a figure's centre would be seen within `reach`: into each blocker, not beyond it.

    The first area is round the eye. Any others are on hills that rise behind a blocker.
    """
    limits = (hypot(*scenario.table), reach, scenario.rules.visibility)
    radius = min(limit for limit in limits if limit is not None) + BASE
    is_high = is_on_a_hill(scenario.hills, eye)
    depths = _depths(scenario.high_blockers if is_high else scenario.blockers, eye, radius)
    areas = [_around(eye, depths, radius)]
    if scenario.hills and not is_high:
        feet = _depths(scenario.hills, eye, radius, entering=True)
        skyline = _depths(scenario.high_blockers, eye, radius)
        areas += _between(eye, [*map(max, depths, feet)], skyline)
    return areas


def _depths(
    pieces: Sequence[Piece], eye: Point, radius: float, *, entering: bool = False
) -> list[float]:
    depths = [radius] * len(_RAYS)
    for piece in pieces:
        if not piece.shape.contains(eye):
            _shorten(depths, eye, _outline(piece.shape), entering=entering)
    return depths


def _between(eye: Point, near: Sequence[float], far: Sequence[float]) -> Iterator[Polygon]:
    """The ground between two depths, for each run of rays that has some."""
    for has_some, run in groupby(range(len(_RAYS)), lambda n: near[n] < far[n]):
        if has_some:
            rays = list(run)
            rim = [*((n, far[n]) for n in rays), *((n, near[n]) for n in reversed(rays))]
            yield [moved(eye, (round(_RAYS[n][0] * d), round(_RAYS[n][1] * d))) for n, d in rim]


def _around(eye: Point, depths: Sequence[float], radius: float) -> Polygon:
    open_rays = [depth == radius for depth in depths]
    return [
        (round(eye[0] + dx * depth), round(eye[1] + dy * depth))
        for n, ((dx, dy), depth) in enumerate(zip(_RAYS, depths, strict=True))
        if n % _RAYS_PER_ARC_POINT == 0
        or not (open_rays[n - 1] and open_rays[n] and open_rays[(n + 1) % len(_RAYS)])
    ]


def _shorten(depths: list[float], eye: Point, outline: Sequence[Point], *, entering: bool) -> None:
    """Stop each ray where it leaves the outline, or else where it enters."""
    corners = [vector(eye, point) for point in outline]
    sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
    winding = sum(ax * by - ay * bx for (ax, ay), (bx, by) in sides)
    step = tau / len(_RAYS)
    for (ax, ay), (bx, by) in sides if (winding > 0) != entering else [(b, a) for a, b in sides]:
        area = ax * by - ay * bx
        if area <= 0:
            continue  # a ray crosses this side the other way
        start = atan2(ay, ax)
        end = start + atan2(area, ax * bx + ay * by)
        for ray in range(ceil(start / step), floor(end / step) + 1):
            n = ray % len(_RAYS)
            dx, dy = _RAYS[n]
            depths[n] = min(depths[n], area / (dx * (by - ay) - dy * (bx - ax)))


def _outline(shape: Shape) -> Sequence[Point]:
    if not shape.width:
        return shape.points
    ring = thickened([complex(*point) for point in shape.points], shape.width)
    return [(round(corner.real), round(corner.imag)) for corner in ring]
