"""The small signs on counters: foot units' boxes, ranks, and badges."""

from sangar.drawing.geometry import heading
from sangar.drawing.paths import dash, disc, pair, polygon
from sangar.drawing.svg import Markup, filled, join, stroked
from sangar.games.afrika_korps.drawing.colours import INK, NATIONAL, WHITE
from sangar.games.afrika_korps.rules.pieces import UnitType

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
    stars = "".join(_star(at + 11.5 * (n - rank / 2 + 1), 5.4) for n in range(rank - 1))
    return filled(stars, BRAID)


def draw_pennant(at: complex, colour: str) -> Markup:
    """A tank leader's."""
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
    return join(filled(dice, NATIONAL["italian"]), stroked(dice, INK, 0.8), stroked(pips, INK, 2))


def draw_sights(at: complex) -> Markup:
    """The fire bonus."""
    return stroked(disc(at, 3) + dash(at, 9) + dash(at, 9j), INK, 1)


def draw_standard(at: complex) -> Markup:
    """The rally bonus."""
    top = pair(at + complex(-3, -4.5))
    return join(stroked(f"M{top}v9", INK, 1.1), filled(f"M{top}l8 2.8-8 2.8z", INK))


def _star(at: complex, radius: float) -> str:
    return polygon([at + heading(36 * n - 90) * radius * (0.45 if n % 2 else 1) for n in range(10)])
