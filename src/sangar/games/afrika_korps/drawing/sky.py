"""Smoke, aircraft and blowing sand."""

from sangar.drawing.geometry import heading
from sangar.drawing.paths import disc, pair
from sangar.drawing.randomness import SeededRandom
from sangar.drawing.svg import Markup, element, filled, join, pattern, stroked
from sangar.games.afrika_korps.drawing.colours import INK

SAND_TILE = 420
DUST = "#c8873a"
_HALF_AN_AIRCRAFT = (
    "M25 0C25-2.5 21-3.6 12-3.8L11.5-9 8-28Q4.5-33 1.5-28L-3-3.6-18-1.7"
    "-20-10Q-23-12-24.5-9.5L-25 0z"
)
"""It flies east."""


def sky() -> dict[str, Markup]:
    return {"smoke": _smoke(), "aircraft": _aircraft(), "sand-tile": _blowing_sand()}


def sandstorm(width: float, height: float) -> Markup:
    """It needs the symbols of `sky`."""
    return element("rect", width=width, height=height, fill="url(#blowing-sand)")


def _smoke() -> Markup:
    """Billows that fill a hex, each lit from the north-west."""
    rng = SeededRandom("smoke")
    outer = [(heading(n * 36) * 34 + rng.nudge(3), rng.between(13, 18)) for n in range(10)]
    inner = [(heading(n * 72 + 20) * 16 + rng.nudge(3), rng.between(15, 19)) for n in range(5)]
    billows = sorted(outer, key=lambda billow: billow[0].imag) + inner
    return join(
        filled("".join(disc(at + 4 + 5j, size) for at, size in billows), INK, 0.2),
        *(
            join(
                filled(disc(at, size), "#9da0a3"),
                filled(disc(at - 1.2 - 1.6j, size - 2), "#d3d5d6"),
                filled(disc(at - 3 - 3.8j, size - 6.5), "#f1f1ef"),
            )
            for at, size in billows
        ),
    )


def _aircraft() -> Markup:
    half = filled(_HALF_AN_AIRCRAFT, "#5d6248")
    edge = stroked(_HALF_AN_AIRCRAFT.removesuffix("z"), INK, 0.9)
    roundel = join(filled(disc(5 - 21j, 2.6), "#f4ecd8"), filled(disc(5 - 21j, 1.3), INK))
    return join(
        half,
        edge,
        roundel,
        element("g", half, edge, roundel, transform="scale(1 -1)"),
        stroked("M1 0h8", "#bfe0ee", 3.4),
        stroked("M26-8v16", INK, 1.2, 0.6),
    )


def _blowing_sand() -> Markup:
    """A pattern of haze and gusts. Each gust is drawn twice, so that the tiles join."""
    rng = SeededRandom("sandstorm")

    def gusts(count: int, length: int) -> str:
        starts = [rng.inside(16j, complex(SAND_TILE, SAND_TILE - 16)) for _ in range(count)]
        return "".join(
            f"M{pair(at - back, 0)}q{length // 2}-7 {length} 0t{length} 0"
            for at in starts
            for back in (0, SAND_TILE)
        )

    return pattern(
        "blowing-sand",
        SAND_TILE,
        SAND_TILE,
        filled(f"M0 0h{SAND_TILE}v{SAND_TILE}H0z", DUST, 0.34),
        stroked(gusts(9, 130), "#a8672a", 22, 0.11),
        stroked(gusts(10, 100), "#fbe9c0", 12, 0.2),
        stroked(gusts(34, 45), "#fff4d8", 1.6, 0.6),
        stroked(gusts(18, 30), "#8a5220", 1.3, 0.4),
        turn=-14,
    )
