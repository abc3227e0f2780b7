"""Towns and forts, seen from above. The light comes from the north-west."""

from collections.abc import Sequence
from itertools import pairwise

from sangar.drawing.geometry import heading
from sangar.drawing.paths import dash, disc, loop, polygon
from sangar.drawing.randomness import SeededRandom
from sangar.drawing.svg import Markup, filled, join, stroked
from sangar.games.afrika_korps.drawing.coordinates import centre
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.terrain import Ground

WALL, SHADOW, STONE = "#6b5238", "#5a4428", "#d9b584"
ROOFS = ("#fdf8ec", "#f3e3c3", "#e6c79a")
PLOTS = (
    *(heading(degrees) * 36 for degrees in range(0, 360, 60)),
    *(heading(degrees) * 33 for degrees in range(30, 360, 60)),
    *(heading(degrees) * 14 for degrees in range(45, 360, 90)),
)
"""From a hex's centre. The outer houses show round a counter."""
STREET = 13
"""The room that houses leave on each side of a road."""


def paint_towns(ground: Ground) -> Markup:
    """Each hex has dice of its own, so that painting one leaves the others as they were."""
    towns, streets = sorted(ground.towns - ground.forts), _streets(ground)
    at = {hex: centre(ground.grid, hex) for hex in towns}
    earth = "".join(loop(SeededRandom(f"earth {hex}").blob(at[hex], 53, 12, 0.07)) for hex in towns)
    return join(
        filled(earth, "#d8bd8a"),
        *(_houses(at[hex], streets.get(hex, ()), SeededRandom(f"town {hex}")) for hex in towns),
    )


def paint_forts(ground: Ground) -> Markup:
    return join(*(_fort(centre(ground.grid, hex)) for hex in sorted(ground.forts)))


def _streets(ground: Ground) -> dict[Hex, list[complex]]:
    """Points along the roads and tracks in each town hex."""
    found: dict[Hex, list[complex]] = {}
    for way in (*ground.roads, *ground.tracks):
        for hex, other in (*pairwise(way), *pairwise(way[::-1])):
            if hex in ground.towns:
                start, end = centre(ground.grid, hex), centre(ground.grid, other)
                found.setdefault(hex, []).extend(start + (end - start) * n / 10 for n in range(6))
    return found


def _houses(middle: complex, streets: Sequence[complex], rng: SeededRandom) -> Markup:
    lie, parts = rng.turn(25), []
    for plot in PLOTS:
        at = middle + plot + rng.nudge(2)
        if any(abs(at - street) < STREET for street in streets):
            continue
        if rng.happens(0.14):
            parts.append(_palm(at, rng))
            continue
        half, turn = complex(rng.between(5.5, 8.5), rng.between(4.5, 6.5)), lie * rng.turn(7)
        parts.append(_building(at, half, turn * rng.pick((1, 1j)), rng.pick(ROOFS)))
        if rng.happens(0.15):
            parts += [filled(disc(at + 1 + 1j, 3.8), SHADOW, 0.35), _round(at, 3.6, ROOFS[0])]
    return join(*parts)


def _box(at: complex, half: complex, turn: complex = 1) -> str:
    corners = (half, -half.conjugate(), -half, half.conjugate())
    return polygon([at + corner * turn for corner in corners])


def _building(at: complex, half: complex, turn: complex, roof: str) -> Markup:
    """A flat roof inside a low parapet."""
    outline = _box(at, half, turn)
    return join(
        filled(_box(at + 2 + 2.4j, half, turn), SHADOW, 0.45),
        filled(outline, roof),
        stroked(outline, WALL, 0.9),
        stroked(_box(at, half - 1.8 - 1.8j, turn), WALL, 0.5, 0.35),
    )


def _round(at: complex, radius: float, paint: str) -> Markup:
    return join(filled(disc(at, radius), paint), stroked(disc(at, radius), WALL, 0.9))


def _palm(at: complex, rng: SeededRandom) -> Markup:
    turn = rng.turn()
    fronds = "".join(dash(at, heading(degrees) * turn * 13) for degrees in range(0, 180, 45))
    return join(filled(disc(at + 3 + 3j, 5), SHADOW, 0.25), stroked(fronds, "#55733a", 2))


def _fort(at: complex) -> Markup:
    """Battlements round a yard, with a tower at each corner."""
    walls = _box(at, 33 + 32j)
    towers = [at + complex(x * 32, y * 31) for x in (-1, 1) for y in (-1, 1)]
    cast = _box(at + 4 + 4.5j, 37 + 36j) + "".join(disc(tower + 4 + 4.5j, 9) for tower in towers)
    return join(
        filled(cast, SHADOW, 0.35),
        filled(walls, "#e9d3a2"),
        stroked(_box(at + 2 + 2.5j, 31 + 30j), SHADOW, 7, 0.25),
        _building(at - 17j, 19 + 5j, 1, ROOFS[1]),
        _building(at - 15 + 10j, 5 + 12j, 1, ROOFS[0]),
        _building(at + 12 + 12j, 8 + 8j, 1, ROOFS[2]),
        stroked(walls, WALL, 9),
        stroked(walls, STONE, 7),
        stroked(_box(at, 35.3 + 34.3j), WALL, 2.4, stroke_dasharray="3 3", stroke_linecap="butt"),
        filled(_box(at + 32j, 5 + 4.5j), "#4d3820"),
        *(join(_round(tower, 9, STONE), _round(tower, 5.2, ROOFS[1])) for tower in towers),
    )
