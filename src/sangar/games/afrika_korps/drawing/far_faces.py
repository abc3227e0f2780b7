"""Counters as they are drawn when small: side, silhouette, strength and state, and nothing else."""

import hashlib
from collections.abc import Iterable

from sangar.drawing.paths import pair
from sangar.drawing.svg import Markup, element, filled, join, stroked
from sangar.games.afrika_korps.drawing.colours import FONT, INK, SIDES, WHITE
from sangar.games.afrika_korps.drawing.pieces import (
    AMBER,
    ANTI_TANK_RED,
    BRAID,
    RED,
    Face,
    draw_foot,
    draw_pennant,
    keyed_faces,
    marker_art,
    marks,
    star,
)
from sangar.games.afrika_korps.drawing.silhouettes import draw_silhouette
from sangar.games.afrika_korps.rules.pieces import Fire
from sangar.games.afrika_korps.rules.scenario import Scenario

_STARS = {
    2: (19, [0j]),
    3: (12.5, [-12.5 + 0j, 12.5 + 0j]),
    4: (12, [-11j, -12.5 + 10j, 12.5 + 10j]),
    5: (11.5, [-12 - 11j, 12 - 11j, -12 + 12j, 12 + 12j]),
}
"""By rank: their radius and their places."""


def far_faces(scenario: Scenario) -> tuple[Markup, dict[str, dict[str, str]]]:
    """A `defs` element, and the id in it of each face, by piece and then by `face_key`.

    An id is made from its art, so a picture in the log stays right when fog adds pieces.
    """
    keyed = {id: keyed_faces(piece) for id, piece in scenario.pieces.items()}
    faces = dict.fromkeys(face for each in keyed.values() for face in each.values())
    art = {face: _draw(face) for face in faces}
    ids = {face: f"far-{hashlib.sha256(art[face].encode()).hexdigest()[:10]}" for face in faces}
    groups = [
        element("g", drawn, id=id, stroke_linecap="round", stroke_linejoin="round")
        for id, drawn in ({ids[face]: art[face] for face in faces} | _marks()).items()
    ]
    by_piece = {id: {key: ids[face] for key, face in each.items()} for id, each in keyed.items()}
    return element("defs", *groups), by_piece


def _draw(face: Face) -> Markup:
    card = _square(28, fill=SIDES[face.side])
    if not face.type.is_unit:
        return join(card, _square(26, fill="none", stroke=WHITE, stroke_width=2), _rank(face))
    paper = WHITE if face.reduced else face.nation.colour
    strengths = _strengths(face)
    foot = face.type.kind == "foot"
    art = draw_foot(face.type) if foot else draw_silhouette(face.type, paper)
    ground = 2.5 if strengths else 10
    return join(
        card,
        _square(23, fill=paper),
        element("g", art, transform=f"translate(0 {ground}) scale({1.25 if foot else 1.12})"),
        strengths,
        filled("M23.5-23.5H8l15.5 15.5z", INK) if face.reduced else "",
        _placed(draw_pennant(0j, SIDES[face.side]), -22 - 24j, 1.7) if face.tank_leader else "",
    )


def _rank(face: Face) -> Markup:
    if face.type.rank not in _STARS:
        return stroked("".join(f"M-17 {y}l17 9 17-9" for y in (-16, -5, 6)), BRAID, 6)
    radius, places = _STARS[face.type.rank]
    return filled("".join(star(at, radius) for at in places), BRAID)


def _strengths(face: Face) -> Markup:
    """Its best against troops, and in red against armour."""

    def best(fires: Iterable[Fire]) -> int:
        return max(fire.reduced if face.reduced else fire.full for fire in fires)

    type = face.type
    found = [(best([type.direct, type.bombard]), INK), (best([type.anti_tank]), ANTI_TANK_RED)]
    shown = [(strength, colour) for strength, colour in found if strength]
    return join(
        *(
            element(
                "text",
                str(strength),
                x=(n - (len(shown) - 1) / 2) * 24,
                y=21,
                fill=colour,
                font_family=FONT,
                font_size=23,
                font_weight="bold",
                text_anchor="middle",
            )
            for n, (strength, colour) in enumerate(shown)
        )
    )


def _marks() -> dict[str, Markup]:
    art, near = marker_art(), marks()

    def shaken(state: str, paint: str) -> Markup:
        rim = _square(27, fill="none", stroke=paint, stroke_width=7)
        return join(rim, _placed(art[state], 23 - 23j, 1.5))

    return {f"far-{id}": drawn for id, drawn in near.items()} | {
        "far-mark-disrupted": shaken("disrupted", AMBER),
        "far-mark-demoralised": shaken("demoralised", RED),
        "far-mark-spent": join(
            _square(23, fill="#4a4a4e", fill_opacity=0.4), _placed(art["spent"], -28 + 2j, 1)
        ),
    }


def _square(half: float, **paint: str | float) -> Markup:
    return element("rect", x=-half, y=-half, width=2 * half, height=2 * half, rx=4, **paint)


def _placed(art: Markup, at: complex, size: float) -> Markup:
    return element("g", art, transform=f"translate({pair(at)}) scale({size})")
