"""Marks of a piece's state. Each has its own shape and its own place on the counter's rim."""

from sangar.drawing.geometry import heading
from sangar.drawing.paths import dash, disc, polygon
from sangar.drawing.svg import Markup, element, filled, join, stroked
from sangar.games.afrika_korps.drawing.colours import INK, WHITE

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


def signs() -> dict[str, Markup]:
    """The same marks by themselves, each centred on 0,0, for markers."""
    return {
        "disrupted": _warning(),
        "demoralised": _white_flag(),
        "dug-in": element("g", _sandbags(-12, 0, 12), transform="scale(.7)translate(0 -31.5)"),
        "digging": element("g", _spade(), transform="scale(.7)translate(-10 -32)"),
        "spent": element("g", _tick(), transform="scale(1.5)"),
    }


def _badge(outline: str, paint: str, sign: Markup, at: str) -> Markup:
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
    return _badge("M0-10 9.5 7h-19z", AMBER, stroked("M0-4v4.5M0 4v0", INK, 2.4), at)


def _demoralised() -> Markup:
    return join(_rim(RED), _white_flag("30 -30"))


def _white_flag(at: str = "0 0") -> Markup:
    burst = polygon([heading(22.5 * n) * (8.3 if n % 2 else 12) for n in range(16)])
    white_flag = join(stroked("M-3.5 6V-5", WHITE, 1.5), filled("M-3-5.5h9l-2 3 2 3h-9z", WHITE))
    return _badge(burst, RED, white_flag, at)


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
    return _badge("M-7-7.5H7V7H-7z", "#2f6b3a", rider, "-29 -30")


def _spent() -> Markup:
    """A veil that the values show through, and a tick."""
    veil = element(
        "rect", x=-28, y=-28, width=56, height=56, rx=4, fill="#4a4a4e", fill_opacity=0.33
    )
    return join(veil, _tick("-31 2"))


def _tick(at: str = "0 0") -> Markup:
    return _badge(disc(0, 6), "#55565a", stroked("M-3.2 0-.8 2.8 3.4-2.8", WHITE, 1.9), at)
