"""The faces of the counters."""

from collections.abc import Iterator
from typing import NamedTuple

from sangar.drawing.chance import Chance
from sangar.drawing.paths import loop
from sangar.drawing.svg import Markup, element, filled, join, number, stroked
from sangar.games.afrika_korps.drawing import emblems
from sangar.games.afrika_korps.drawing.colours import (
    FONT,
    INK,
    MOTTLES,
    NATIONAL,
    SIDES,
    WHITE,
    printed_as,
)
from sangar.games.afrika_korps.drawing.silhouettes import draw_silhouette
from sangar.games.afrika_korps.rules.pieces import Fire, Piece, UnitType

COUNTER = 56
ANTI_TANK_RED = "#b81d13"
LONGEST_NAME = 18
TOP_LEFT, MIDDLE_RIGHT = -20.5 - 9j, 16 + 8.5j


class Face(NamedTuple):
    """All that is printed on one side of a counter."""

    side: str
    nation: str
    type: UnitType
    steps: int
    tank_leader: bool
    captured: bool
    leadership: tuple[int, int, int] | None
    """A leader's morale, fire bonus and rally bonus."""

    @property
    def reduced(self) -> bool:
        return self.steps < self.type.steps

    def rating(self, fire: Fire, reach: int) -> str:
        """Strength and range; nothing if it lacks that kind of fire."""
        strength = fire.reduced if self.reduced else fire.full
        return f"{strength}-{reach}" if strength else ""


def faces_of(piece: Piece) -> Iterator[Face]:
    """Every face that it can come to show. Steps are lost, and never regained."""
    counter = piece.counter
    leadership = None if piece.type.is_unit else (counter.morale[0], counter.fire, counter.rally)
    for type in filter(None, (piece.type, counter.on_foot)):
        for steps in range(piece.steps, 0, -1):
            nation = printed_as(piece)
            yield Face(
                piece.side, nation, type, steps, counter.tank_leader, counter.captured, leadership
            )


def draw_face(face: Face, *, shadow: bool = True) -> Markup:
    printing = _leader(face, *face.leadership) if face.leadership else _unit(face)
    return element(
        "g",
        _box(-27 - 26j, 57 + 57j, "#2b1c08", radius=5, opacity=0.38) if shadow else "",
        _card(face),
        printing,
        fill=INK,
        font_family=FONT,
        font_weight="bold",
        text_anchor="middle",
        text_rendering="geometricPrecision",
    )


def _card(face: Face) -> Markup:
    """The cardboard: the nation's colour, inside a rim of the side's."""
    return join(
        _box(-28 - 28j, 56 + 56j, SIDES[face.side], radius=4),
        _box(-26.2 - 17j, 52.4 + 43.2j, NATIONAL[face.nation], radius=2.4),
        filled(_mottling(), MOTTLES[face.nation]) if face.nation in MOTTLES else "",
        stroked("M-27.3 23v-47q0-3.3 3.3-3.3h47", WHITE, 0.7, 0.45),
    )


def _mottling() -> str:
    chance = Chance("mottling")
    places = (-17 - 9j, 3 - 9j, 18 - 3j, -8 + 5j, -18 + 17j, 11 + 16j)
    return "".join(loop(chance.blob(at, 7, 8, 0.4)) for at in places)


def _leader(face: Face, morale: int, fire: int, rally: int) -> Markup:
    return join(
        _box(-27 - 18j, 54 + 5j, SIDES[face.side], radius=0),
        emblems.draw_rank(face.type.rank, -20.2j),
        element("g", emblems.draw_officer(), transform="translate(-11 12) scale(1.15)"),
        element("circle", cx=13, cy=0.5, r=10.5, fill=WHITE, stroke=INK, stroke_width=1),
        _text(str(morale), 13 + 6j, 15.5, 17),
        emblems.draw_sights(-19.5 + 19.5j),
        _text(f"+{fire}" if fire else "0", -7.5 + 23.6j, 11.5, 13),
        emblems.draw_standard(6.3 + 19.5j),
        _text(f"+{rally}" if rally else "0", 18.6 + 23.6j, 11.5, 13),
    )


def _unit(face: Face) -> Markup:
    type = face.type
    anti_tank = face.rating(type.anti_tank, type.anti_tank.range)
    bombard = face.rating(type.bombard, type.bombard_range)
    direct = face.rating(type.direct, type.direct.range)
    # A mortar has no direct fire, so its bombardment takes that place.
    crowded = bool(type.is_closed or anti_tank or (bombard and direct))
    pennant = emblems.draw_pennant(TOP_LEFT if bombard else MIDDLE_RIGHT, SIDES[face.side])
    return join(
        _text(_name(type), -19.2j, 9, 51, WHITE),
        _reduced_stripe(crowded) if face.reduced else "",
        _picture(face, crowded),
        pennant if face.tank_leader else "",
        emblems.draw_double_one(TOP_LEFT) if face.captured else "",
        _tag(anti_tank, -25 + 3.8j, 21, ANTI_TANK_RED),
        _tag(bombard, -2 + 3.8j if crowded else -25 + 14.5j, 27, INK),
        _text(direct, -15.4 + 24.4j, 13, 19.5),
        _armour(type.armour),
        _text(str(type.move) if type.move else "", 17.5 + 24.4j, 13, 15),
    )


def _name(type: UnitType) -> str:
    if type.id == "truck":
        return ""  # an English word, and the picture says it in any language
    return type.id if len(type.id) <= LONGEST_NAME else type.id[: LONGEST_NAME - 1] + "…"


def _reduced_stripe(crowded: bool) -> Markup:
    """A white band, and a black corner that says it is at half strength."""
    return join(
        _box(-26.2 - 17j, complex(52.4, 20 if crowded else 28), WHITE, radius=0),
        filled("M26.4-17.2H10.5l15.9 15.9z", INK),
        _text("½", 21.8 - 9j, 8.5, 8, WHITE),
    )


def _picture(face: Face, crowded: bool) -> Markup:
    paper = WHITE if face.reduced else NATIONAL[face.nation]
    type = face.type
    art = emblems.draw_foot(type) if type.kind == "foot" else draw_silhouette(type, paper)
    ground, scale = (2.5, 0.96) if crowded else (8, 1.12)
    return element("g", art, transform=f"translate(0 {ground}) scale({scale})")


def _tag(rating: str, corner: complex, width: float, colour: str) -> Markup:
    if not rating:
        return Markup()
    return join(
        _box(corner, complex(width, 10), colour, radius=2.5),
        _text(rating, corner + complex(width / 2, 8.4), 9.5, width - 3, WHITE),
    )


def _armour(armour: int | None) -> Markup:
    if armour is None:
        return Markup()
    shield = "M-3.6 14.2h12v6q0 4-6 5.8q-6-1.8-6-5.8z"
    return join(
        filled(shield, WHITE), stroked(shield, INK, 0.8), _text(str(armour), 2.4 + 23j, 9.5, 9)
    )


def _box(
    corner: complex, size: complex, colour: str, radius: float, opacity: float | None = None
) -> Markup:
    return element(
        "rect",
        x=corner.real,
        y=corner.imag,
        width=size.real,
        height=size.imag,
        rx=radius or None,
        fill=colour,
        fill_opacity=opacity,
    )


def _text(text: str, at: complex, size: float, room: float, colour: str | None = None) -> Markup:
    """Centred on its baseline, and squeezed if it would be wider than `room`."""
    if not text:
        return Markup()
    ems = sum(map(_ems, text))
    tight = ems * size > room
    return element(
        "text",
        text,
        x=at.real,
        y=at.imag,
        font_size=number(min(size, 1.35 * room / ems)),
        fill=colour,
        textLength=room if tight else None,
        lengthAdjust="spacingAndGlyphs" if tight else None,
    )


def _ems(letter: str) -> float:
    """A guess at its width, since the font is the browser's."""
    if letter in "-/ .iljI":
        return 0.33
    return 0.78 if letter.isupper() or letter in "mw" else 0.56
