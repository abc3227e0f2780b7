"""The figures of the 1917 list. Each has one bold mark that reads when the whole table shows."""

from collections.abc import Callable, Mapping

from sangar.drawing.paths import disc
from sangar.drawing.svg import Markup, element, filled, join, stroked
from sangar.games.over_the_top.drawing.canvas import INK
from sangar.games.over_the_top.drawing.colours import Uniform
from sangar.games.over_the_top.drawing.figure_parts import (
    CANVAS,
    GOLD,
    GUNMETAL,
    IVORY,
    SKIN,
    WALNUT,
    helmet,
    man,
    part,
    rod,
)

_TRACK, _BRIGHT_STEEL = "#3a3b38", "#a9b0b3"
_CHESTNUT, _MANE = "#a9672f", "#33200f"
_FLAME, _FUEL = "#ff7a1c", "#c9572a"


def _tank(uniform: Uniform) -> Markup:
    """Two long tracks with the hull slung between them, and a gun in each sponson."""
    tracks = "M-6-15V14.4M6-15V14.4"
    return join(
        rod("M-10.6-2L-11.6-10M10.6-2L11.6-10", GUNMETAL, 1.5, IVORY),
        part("M-8-5.4L-12-3.6V2.4L-8 5.4zM8-5.4L12-3.6V2.4L8 5.4z", uniform.steel),
        # The base shows through the roof, as a panel in the side's colour.
        part("M-4.4-12.6h8.8v10h-8.8zM-4.4 8.6h8.8v4.4h-8.8z", uniform.cloth),
        filled("M-4.4-12.6h8.8v3h-8.8z", INK, 0.25),
        rod(tracks, _TRACK, 4, IVORY),
        stroked(tracks, _BRIGHT_STEEL, 3.4, stroke_dasharray=".55 1.55", stroke_linecap="butt"),
        stroked("M0-12.6V-8", GUNMETAL, 1.2),
        part("M-3.2-8.6h6.4v5.2h-6.4z", uniform.steel),
        stroked("M-2.2-7.4h1.4M.8-7.4h1.4", INK, 0.7),
        part(disc(4.6j, 1.7), uniform.steel),
        stroked("M-2 11h.1M2 11h.1M-10.2 0h.1M10.2 0h.1", INK, 0.7),
    )


def _trooper(uniform: Uniform) -> Markup:
    """A horse from nose to tail, and a rider with his sword out."""
    body = "M0-8.6Q4.6-8 4.6-2.6Q4 2 5.2 7Q5.2 12.6 0 12.6T-5.2 7Q-4 2-4.6-2.6Q-4.6-8 0-8.6z"
    head = "M-2.6-6.6L-1.9-12-2.5-14.4-1.3-19.4Q0-20.4 1.3-19.4L2.5-14.4 1.9-12 2.6-6.6z"
    rider = (
        rod("M-5.6 0L-6.4-4.6M5.6 0L6.4-4.6", GUNMETAL, 1.8),
        man(uniform, "M-6 1L-2-5M6.4 1L9-4", "M-1.6-5.6h.1M9.2-4.8h.1"),
        helmet(uniform, 1),
    )
    return join(
        rod("M0 12Q1.6 14.6-.4 17.4", _MANE, 2, IVORY),
        stroked(body + head, IVORY, 1.6),
        part(body, _CHESTNUT),
        part(head, _CHESTNUT),
        part("M-2.2-13.4L-3.2-15.8-1-14.6zM2.2-13.4L3.2-15.8 1-14.6z", _MANE),
        stroked("M0-13.6V-6", _MANE, 1.5),
        stroked("M0-18.8V-15.6", IVORY, 0.9),
        stroked("M0 7V11", INK, 0.5, opacity=0.4),
        rod("M7.4-3.6L9.4-16", "#fff", 0.9),
        element("g", *rider, transform="translate(0 .6)scale(.78)"),
    )


def _bomber(uniform: Uniform) -> Markup:
    """A stick grenade held high, and a sack of them under each arm."""
    sacks = part("M-10.6 1q3-1.6 5 1v5q-3.4 2-5.4-1zM10.6 1q-3-1.6-5 1v5q3.4 2 5.4-1z", IVORY)
    grenade = rod("M6.2-5.6L4.6-11.4", CANVAS, 1.3), rod("M4.5-11.6L3.7-14.6", GUNMETAL, 3.4, IVORY)
    arms, hands = "M-6 1L-6.6-3-4.6-6.4M6.4 1L8-2.6 6.4-6", "M-4.2-7h.1M6.2-6.4h.1"
    return join(sacks, man(uniform, arms, hands, *grenade), helmet(uniform, 1))


def _light_gunner(uniform: Uniform) -> Markup:
    """A fat barrel under a round pan of cartridges."""
    gun = (
        rod("M2.6-16.4V-8", GUNMETAL, 2.8, IVORY),
        rod("M2.6-4V2", WALNUT, 1.7),
        element("circle", cx=2.6, cy=-6.4, r=4.3, fill=GUNMETAL, stroke=IVORY, stroke_width=0.9),
        stroked(disc(2.6 - 6.4j, 2.6), GOLD, 1.7, stroke_dasharray=".7 .66", stroke_linecap="butt"),
    )
    gunner = man(uniform, "M-6 3L-5-2-2.4-3.6M6.4 3.4L6.6.4", "M-2-3.8h.1M6-.4h.1", *gun, y=3.4)
    return join(gunner, helmet(uniform, 3.6))


def _mortar(uniform: Uniform) -> Markup:
    """A wide muzzle seen from above, on a square plate, with bombs laid ready."""
    return join(
        rod("M-9.4-1V3.4M9.4-1V3.4", CANVAS, 2.4),
        stroked("M-10.4.4h2M8.4.4h2", _FUEL, 1.1, stroke_linecap="butt"),
        part("M-5.8-.6h11.6v10h-11.6z", uniform.steel),
        stroked("M-4.2 1h.1M4.2 1h.1M-4.2 7.8h.1M4.2 7.8h.1", INK, 1),
        rod("M-8-8.6L0-3 8-8.6", uniform.cloth, 1.5),
        part("M-2.6 5Q0 7.4 2.6 5L4.4-7H-4.4z", GUNMETAL),
        stroked("M-1.2 4L-2.2-3", _BRIGHT_STEEL, 0.8),
        part(disc(-7.4j, 4.9), IVORY),
        filled(disc(-7.4j, 3.4), GUNMETAL),
    )


def _flamethrower(uniform: Uniform) -> Markup:
    """A tongue of flame, and two cylinders on his back."""
    flame = "M2.6-8Q-3-11.6-1.4-17L.6-14.6Q.4-18 3-20.6Q3.4-17 5-15.4L6.4-17.6Q8.4-11.4 2.6-8z"
    lance = (
        stroked("M3.6 8Q11.6 7 6-1", GUNMETAL, 1.3),
        rod("M5-1L2.8-8", _BRIGHT_STEEL, 1.3),
        part(flame, _FLAME),
        filled("M2.6-8.8Q-.4-11.6 2.8-15.6Q5.6-11.6 2.6-8.8z", "#ffe680"),
    )
    return join(
        man(uniform, "M-6 1L-3.6-3.4 2-5M6.4 1.4L6.6-1", "M2.9-5.2h.1M5.4-1.8h.1", *lance),
        part(disc(-2.8 + 7.8j, 3) + disc(2.8 + 7.8j, 3), _FUEL),
        stroked("M-2.8 7.8h.1M2.8 7.8h.1", GOLD, 1.7),
        helmet(uniform, 0.6),
    )


def _field_gun(uniform: Uniform) -> Markup:
    """A long thin barrel through a broad, bright shield."""
    return join(
        rod("M0 2V14.4M-2.6 15H2.6", uniform.cloth, 2),
        rod("M-9 1H9", GUNMETAL, 1.4),
        rod("M-9.6-4.6V7.4M9.6-4.6V7.4", WALNUT, 2, IVORY),
        stroked("M-11.4 1.4h3.6M7.8 1.4h3.6", GUNMETAL, 1.8),
        rod("M-5 5V9M5 5V9", GOLD, 1.3),
        rod("M-11-4.4L-7-7.2H7L11-4.4", IVORY, 2.4),
        part("M-2.3-11h4.6V4h-4.6z", uniform.steel),
        rod("M0-20.4V2", GUNMETAL, 1.9, IVORY),
        stroked("M0 3.6h.1", SKIN, 1.4),
    )


FIGURES_1917: Mapping[str, Callable[[Uniform], Markup]] = {
    "tank": _tank,
    "trooper": _trooper,
    "bomber": _bomber,
    "light-machine-gun": _light_gunner,
    "mortar": _mortar,
    "flamethrower": _flamethrower,
    "field-gun": _field_gun,
}
