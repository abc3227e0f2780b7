"""The paints and parts that figures are drawn from. Everything faces north."""

from sangar.drawing.paths import disc
from sangar.drawing.svg import Markup, element, filled, join, stroked
from sangar.games.over_the_top.drawing.canvas import INK
from sangar.games.over_the_top.drawing.colours import Uniform

IVORY, GOLD, SKIN = "#f6efdc", "#ffd24d", "#e9b98f"
GUNMETAL, WALNUT, CANVAS = "#1c1e20", "#7b4a24", "#d9caa0"


def part(path: str, colour: str) -> Markup:
    return element("path", d=path, fill=colour, stroke=INK, stroke_width=0.55)


def rod(path: str, colour: str, width: float, edging: str = INK) -> Markup:
    return join(stroked(path, edging, width + 1), stroked(path, colour, width))


def helmet(uniform: Uniform, y: float) -> Markup:
    return element(
        "g",
        part(uniform.brim, uniform.steel),
        filled(uniform.brim, INK, 0.14),
        filled(uniform.dome, uniform.steel),
        stroked(uniform.dome, INK, 0.45, opacity=0.55),
        filled(disc(-1.1 - 1.3j, 1.6), "#fff", 0.45),
        stroked(uniform.fittings, INK, 0.6),
        transform=f"translate(0 {y})scale(.88)",
    )


def man(uniform: Uniform, arms: str, hands: str, *held: Markup, y: float = 1.6) -> Markup:
    """A soldier with his shoulders at `y`, holding something."""
    return join(
        part(f"M-3.6 {y + 3}h7.2v3.4q-3.6 1.2-7.2 0z", CANVAS),
        rod(arms, uniform.cloth, 2.6),
        part(f"M-7.8 {y + 0.6}q0-3.6 7.8-3.6t7.8 3.6q0 3.9-7.8 3.9t-7.8-3.9z", uniform.cloth),
        *held,
        rod(hands, SKIN, 1.7),
    )
