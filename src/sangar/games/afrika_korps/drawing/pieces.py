"""The counters: their faces, their emblems, and the marks that show a piece's state."""

from collections.abc import Iterator
from typing import NamedTuple

from sangar.drawing.geometry import heading
from sangar.drawing.paths import dash, disc, loop, pair, polygon
from sangar.drawing.randomness import SeededRandom
from sangar.drawing.svg import Markup, element, filled, join, number, stroked
from sangar.games.afrika_korps.drawing.colours import (
    DIE_YELLOW,
    FONT,
    INK,
    SIDES,
    WHITE,
    printed_as,
)
from sangar.games.afrika_korps.drawing.silhouettes import draw_silhouette
from sangar.games.afrika_korps.drawing.sky import sky
from sangar.games.afrika_korps.drawing.works import works
from sangar.games.afrika_korps.rules.drawn_leaders import as_drawn, possible_draws
from sangar.games.afrika_korps.rules.nations import Nation
from sangar.games.afrika_korps.rules.pieces import Fire, Piece, UnitType
from sangar.games.afrika_korps.rules.scenario import Scenario

BRAID = "#ffe07a"
BOX = "M-14-19h28V0h-28z"
CROSS = "M-14-19 14 0M14-19-14 0"
OFFICER = (
    "M-11 0q0-4.5 7-6v-2.5q-1.5-2-1-5l-2.5-3q5-3 14-3"
    "L4-15l3.5 2H3.8l1.4 3H3.8q.2 3-2.3 3v1.2Q9-4 9 0z"
)


def draw_foot(type: UnitType) -> Markup:
    """The usual map symbol, in the same place as a silhouette."""
    if "engineer" in type.traits:
        sign = stroked("M-8-6v-7H8v7M0-13v7", INK, 1.8)
    elif type.bombard.full:
        sign = stroked(disc(-5j, 2.3) + "M0-7.5V-16m-3.5 3.5L0-16l3.5 3.5", INK, 1.5)
    elif type.id.endswith("MG"):
        sign = join(stroked(CROSS, INK, 1.3), filled("M-14-19 0-9.5-14 0z", INK))
    else:
        sign = stroked(CROSS, INK, 1.3)
    return join(filled(BOX, WHITE, 0.6), sign, stroked(BOX, INK, 1.6))


def draw_officer() -> Markup:
    return join(filled(OFFICER, INK), stroked("M-4.6-14.4H3.6", BRAID, 0.9))


def draw_rank(rank: int, at: complex) -> Markup:
    """Stripes for a sergeant; then from one star for a lieutenant to four for a colonel."""
    if rank == 1:
        stripes = "".join(f"M{pair(at + complex(-7, y))}l7 3 7-3" for y in (-4.5, -1.5, 1.5))
        return stroked(stripes, BRAID, 1.6)
    stars = "".join(star(at + 11.5 * (n - rank / 2 + 1), 5.4) for n in range(rank - 1))
    return filled(stars, BRAID)


def draw_pennant(at: complex, colour: str) -> Markup:
    """A tank leader's pennant."""
    flag = f"M{pair(at + complex(-4, -4))}h12l-3.5 3.2 3.5 3.2h-12z"
    return join(
        stroked(flag, WHITE, 1.8),
        filled(flag, colour),
        stroked(f"M{pair(at + complex(-4, -4))}v9.5", INK, 1.1),
    )


def draw_double_one(at: complex) -> Markup:
    """The roll that bursts a captured gun, on dice in its first owner's colour."""
    dice = "".join(f"M{pair(at + complex(x, -5))}h6v6h-6z" for x in (-4, 3.4))
    pips = "".join(dash(at + complex(x, -2)) for x in (-1, 6.4))
    return join(filled(dice, DIE_YELLOW), stroked(dice, INK, 0.8), stroked(pips, INK, 2))


def draw_sights(at: complex) -> Markup:
    """The emblem of a leader's fire bonus."""
    return stroked(disc(at, 3) + dash(at, 9) + dash(at, 9j), INK, 1)


def draw_standard(at: complex) -> Markup:
    """The emblem of a leader's rally bonus."""
    top = pair(at + complex(-3, -4.5))
    return join(stroked(f"M{top}v9", INK, 1.1), filled(f"M{top}l8 2.8-8 2.8z", INK))


def star(at: complex, radius: float) -> str:
    return polygon([at + heading(36 * n - 90) * radius * (0.45 if n % 2 else 1) for n in range(10)])


AMBER, RED, SACKING = "#ff9f1a", "#d5170f", "#f0e2b8"


def marks() -> dict[str, Markup]:
    return {
        "mark-disrupted": _disrupted(),
        "mark-demoralised": _demoralised(),
        "mark-dug-in": _sandbags(-24, -12, 0, 12, 24),
        "mark-digging": _digging(),
        "mark-loaded": _loaded(),
        "mark-spent": _spent(),
    }


def marker_art() -> dict[str, Markup]:
    """The marks by themselves, each centred on 0,0, for printed markers."""
    return {
        "disrupted": _warning(),
        "demoralised": _white_flag(),
        "dug-in": element("g", _sandbags(-12, 0, 12), transform="scale(.7)translate(0 -31.5)"),
        "digging": element("g", _spade(), transform="scale(.7)translate(-10 -32)"),
        "spent": element("g", _tick(), transform="scale(1.5)"),
    }


def _mark_badge(outline: str, paint: str, sign: Markup, at: str) -> Markup:
    return element(
        "g",
        stroked(outline, WHITE, 4),
        stroked(outline, INK, 2),
        filled(outline, paint),
        sign,
        transform=f"translate({at})",
    )


def _rim(paint: str) -> Markup:
    return stroked("M-29-29h58v58h-58z", paint, 3)


def _disrupted() -> Markup:
    return join(_rim(AMBER), _warning("29 -29"))


def _warning(at: str = "0 0") -> Markup:
    return _mark_badge("M0-10 9.5 7h-19z", AMBER, stroked("M0-4v4.5M0 4v0", INK, 2.4), at)


def _demoralised() -> Markup:
    return join(_rim(RED), _white_flag("30 -30"))


def _white_flag(at: str = "0 0") -> Markup:
    burst = polygon([heading(22.5 * n) * (8.3 if n % 2 else 12) for n in range(16)])
    white_flag = join(stroked("M-3.5 6V-5", WHITE, 1.5), filled("M-3-5.5h9l-2 3 2 3h-9z", WHITE))
    return _mark_badge(burst, RED, white_flag, at)


def _sandbags(*places: float) -> Markup:
    bags = "".join(dash(complex(x, 31.5), 5.5) for x in places)
    return join(stroked(bags, INK, 8.5), stroked(bags, SACKING, 6))


def _digging() -> Markup:
    return join(_sandbags(-24), _spade())


def _spade() -> Markup:
    spade = "M-4 30.5H13v-3.5h7q6 1.5 7 5q-1 3.5-7 5h-7v-3.5H-4v2.5h-3v-8h3z"
    return join(stroked(spade, INK, 2.4), filled(spade, WHITE))


def _loaded() -> Markup:
    """A soldier's head and shoulders."""
    rider = filled(
        "M-5.5 5.5q0-5 5.5-5t5.5 5zM-5-2q1.5-1 2-2.5q3-3 6 0Q3.5-3 5-2H2.6Q0 2-2.6-2z", WHITE
    )
    return _mark_badge("M-7-7.5H7V7H-7z", "#2f6b3a", rider, "-29 -30")


def _spent() -> Markup:
    """A translucent grey square and a tick."""
    veil = element(
        "rect", x=-28, y=-28, width=56, height=56, rx=4, fill="#4a4a4e", fill_opacity=0.33
    )
    return join(veil, _tick("-31 2"))


def _tick(at: str = "0 0") -> Markup:
    return _mark_badge(disc(0, 6), "#55565a", stroked("M-3.2 0-.8 2.8 3.4-2.8", WHITE, 1.9), at)


COUNTER = 56
ANTI_TANK_RED = "#b81d13"
LONGEST_NAME = 18
TOP_LEFT, MIDDLE_RIGHT = -20.5 - 9j, 16 + 8.5j


class Face(NamedTuple):
    """All that is printed on one side of a counter."""

    side: str
    nation: Nation
    type: UnitType
    steps: int
    tank_leader: bool
    captured: bool
    leadership: tuple[int, int, int] | None
    """A leader's morale, fire bonus and rally bonus. All are 0 if he has yet to be drawn."""

    @property
    def reduced(self) -> bool:
        return self.steps < self.type.steps

    def rating(self, fire: Fire, reach: int) -> str:
        """Strength and range, or nothing if the unit lacks that kind of fire."""
        strength = fire.reduced if self.reduced else fire.full
        return f"{strength}-{reach}" if strength else ""


def faces_of(piece: Piece) -> Iterator[Face]:
    """Every face that the piece can come to show. Steps are lost, and never regained."""
    counter = piece.counter
    leadership = None if piece.type.is_unit else (counter.morale[0], counter.fire, counter.rally)
    if counter.draw == 0:
        leadership = 0, 0, 0
    for type in filter(None, (piece.type, counter.on_foot)):
        for steps in range(piece.steps, 0, -1):
            nation = printed_as(piece)
            yield Face(
                piece.side,
                nation,
                type.with_steps(steps),
                steps,
                counter.tank_leader,
                counter.captured,
                leadership,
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
        _box(-26.2 - 17j, 52.4 + 43.2j, face.nation.colour, radius=2.4),
        filled(_mottling(), face.nation.mottle) if face.nation.mottle else "",
        stroked("M-27.3 23v-47q0-3.3 3.3-3.3h47", WHITE, 0.7, 0.45),
    )


def _mottling() -> str:
    rng = SeededRandom("mottling")
    places = (-17 - 9j, 3 - 9j, 18 - 3j, -8 + 5j, -18 + 17j, 11 + 16j)
    return "".join(loop(rng.blob(at, 7, 8, 0.4)) for at in places)


def _leader(face: Face, morale: int, fire: int, rally: int) -> Markup:
    def bonus(value: int) -> str:
        return f"+{value}" if value else "0" if morale else "?"

    return join(
        _box(-27 - 18j, 54 + 5j, SIDES[face.side], radius=0),
        draw_rank(face.type.rank, -20.2j),
        element("g", draw_officer(), transform="translate(-11 12) scale(1.15)"),
        element("circle", cx=13, cy=0.5, r=10.5, fill=WHITE, stroke=INK, stroke_width=1),
        _text(str(morale or "?"), 13 + 6j, 15.5, 17),
        draw_sights(-19.5 + 19.5j),
        _text(bonus(fire), -7.5 + 23.6j, 11.5, 13),
        draw_standard(6.3 + 19.5j),
        _text(bonus(rally), 18.6 + 23.6j, 11.5, 13),
    )


def _unit(face: Face) -> Markup:
    type = face.type
    anti_tank = face.rating(type.anti_tank, type.anti_tank.range)
    bombard = face.rating(type.bombard, type.bombard_range)
    direct = face.rating(type.direct, type.direct.range)
    # A mortar has no direct fire, so its bombardment takes that place.
    crowded = bool(type.is_closed or anti_tank or (bombard and direct))
    pennant = draw_pennant(TOP_LEFT if bombard else MIDDLE_RIGHT, SIDES[face.side])
    return join(
        _text(_name(type), -19.2j, 9, 51, WHITE),
        _reduced_stripe(crowded) if face.reduced else "",
        _picture(face, crowded),
        pennant if face.tank_leader else "",
        draw_double_one(TOP_LEFT) if face.captured else "",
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
    paper = WHITE if face.reduced else face.nation.colour
    type = face.type
    art = draw_foot(type) if type.kind == "foot" else draw_silhouette(type, paper)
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
    """Text centred on its baseline, and squeezed if it would be wider than `room`."""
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
    """A guess at the letter's width, since the font is the browser's."""
    if letter in "-/ .iljI":
        return 0.33
    return 0.78 if letter.isupper() or letter in "mw" else 0.56


def symbols(scenario: Scenario) -> str:
    """A `defs` element of groups, each centred on 0,0."""
    faces = {id: draw_face(face) for face, id in _face_ids(scenario).items()}
    groups = [
        element("g", art, id=id, stroke_linecap="round", stroke_linejoin="round")
        for id, art in (works() | sky() | marks() | faces).items()
    ]
    return element("defs", *groups)


def counter_faces(scenario: Scenario) -> dict[str, dict[str, str]]:
    """The id of each face that a piece can show, by piece and then by `face_key`."""
    ids = _face_ids(scenario)
    return {
        piece.id: {key: ids[face] for key, face in keyed_faces(piece).items()}
        for piece in scenario.pieces.values()
    }


def face_key(piece: Piece) -> str:
    """`type/steps`, and then `/draw` for a leader who was drawn at random."""
    draw = piece.counter.draw
    return f"{piece.type.id}/{piece.steps}" + (f"/{draw}" if draw else "")


def keyed_faces(piece: Piece) -> dict[str, Face]:
    draws = possible_draws(piece) if piece.counter.draw == 0 else [0]
    return {
        face_key(drawn._replace(type=face.type, steps=face.steps)): face
        for drawn in (piece.with_counter(as_drawn(piece.counter, draw)) for draw in draws)
        for face in faces_of(drawn)
    }


def _face_ids(scenario: Scenario) -> dict[Face, str]:
    """Pieces that look alike share a face."""
    faces = dict.fromkeys(
        f for piece in scenario.pieces.values() for f in keyed_faces(piece).values()
    )
    return {face: f"face-{n}" for n, face in enumerate(faces, 1)}
