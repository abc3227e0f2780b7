"""Wire, ditches, mines and trenches. They are wide, so as to show round a counter."""

import math
from cmath import phase
from collections.abc import Container, Iterator
from typing import NamedTuple

from sangar.drawing.geometry import heading
from sangar.drawing.paths import dash, disc, loop, pair, polygon
from sangar.drawing.randomness import SeededRandom
from sangar.drawing.svg import Markup, filled, join, number, stroked
from sangar.games.afrika_korps.drawing.colours import INK, WHITE
from sangar.games.afrika_korps.drawing.coordinates import HALF_HEX, centre
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.scenario import Obstacles
from sangar.games.afrika_korps.rules.terrain import Ground

STEEL, SPOIL, CUT, FLOOR = "#35383a", "#c4a56d", "#8d6b3f", "#4d3820"
MINE_RED = "#b3261a"
OUTLYING = (-36 + 0j, 36 + 0j)
"""Where the details go that must show beside a counter."""
MINES = (0, 180, 90, 270, 30, 210, 150, 330, 60, 240, 120, 300)
"""The mines' bearings from the centre: four for each point of strength."""


class Placement(NamedTuple):
    symbol: str
    at: complex
    turn: int = 0


def place_works(
    ground: Ground, obstacles: Obstacles, unknown_mines: Container[Hex] = ()
) -> Iterator[Placement]:
    """Where each symbol of `works` goes, from the bottom up.

    Wire and ditches have a hub in each hex, and an arm towards each neighbour of the same kind.
    """
    grid = ground.grid
    for kind, belt in (("ditch", obstacles.ditches), ("wire", obstacles.wire)):
        yield from (Placement(f"{kind}-hub", centre(grid, hex)) for hex in sorted(belt))
        for hex in sorted(belt):
            at = centre(grid, hex)
            links = [centre(grid, other) - at for other in grid.neighbours[hex] if other in belt]
            turns = [round(math.degrees(phase(link))) + 90 for link in links] or [60]
            for turn in turns if len(turns) > 1 else (turns[0], turns[0] + 180):
                yield Placement(f"{kind}-arm", at, turn)
    for hex in sorted((ground.entrenchments - ground.forts) | obstacles.entrenchments):
        yield Placement("entrenchment", centre(grid, hex))
    for hex, strength in sorted(obstacles.minefields.items()):
        shown = "unknown" if hex in unknown_mines else strength
        yield Placement(f"minefield-{shown}", centre(grid, hex))


def works() -> dict[str, Markup]:
    return {
        "wire-hub": _wire_hub(),
        "wire-arm": _wire_arm(),
        "ditch-hub": _ditch_hub(),
        "ditch-arm": _ditch_arm(),
        **{f"minefield-{strength}": _minefield(strength) for strength in (1, 2, 3)},
        "minefield-0": _dummy_minefield(),
        "minefield-unknown": _unknown_minefield(),
        "entrenchment": _entrenchment(),
    }


def _wire_hub() -> Markup:
    """A tangle, and outlying strands that show round a counter."""
    coils = "".join(disc(heading(degrees) * 6, 6) for degrees in range(0, 360, 45))
    outliers = "".join(
        dash(at, 24j) + _picket(at - 7j, 4) + _picket(at, 4) + _picket(at + 7j, 4)
        for at in OUTLYING
    )
    return join(stroked(coils + outliers, STEEL, 0.8), stroked(_picket(0, 9), INK, 2))


def _wire_arm() -> Markup:
    pitch = HALF_HEX / 6
    coils = "".join(
        f"M{pair(complex(-9, -pitch * (n + 0.5)))}a9 5.4 0 1 1 18 0a9 5.4 0 1 1-18 0"
        for n in range(6)
    )
    barbs = "".join(
        dash(complex(x, -pitch * (n + 0.5)), 3.6 + 1.5j) for n in range(6) for x in (-9.5, 9.5)
    )
    return join(
        stroked(coils + barbs, STEEL, 1),
        stroked(_picket(-HALF_HEX * 2j / 3, 9), INK, 2),
    )


def _picket(at: complex, size: float) -> str:
    return dash(at, complex(size, size)) + dash(at, complex(size, -size))


def _ditch_hub() -> Markup:
    """The pit, and outlying heaps of spoil that show round a counter."""
    rng = SeededRandom("spoil")
    heaps = "".join(
        loop(rng.blob(at + along, size, 7, 0.3))
        for at in OUTLYING
        for along, size in ((-8j, 3.2), (1, 5), (8j - 1, 2.6))
    )
    return join(
        stroked(heaps, CUT, 1, 0.6),
        filled(heaps, SPOIL),
        filled(disc(0, 12), CUT),
        filled(disc(0, 5), FLOOR),
    )


def _ditch_arm() -> Markup:
    """The banks stop short of the centre, so that one arm does not paint over another's floor."""
    end = number(-HALF_HEX - 0.4)
    teeth = "".join(
        polygon([complex(x * 12, y - 3), complex(x * 5.5, y), complex(x * 12, y + 3)])
        for y in (-HALF_HEX * n / 10 for n in (3, 5, 7, 9))
        for x in (-1, 1)
    )
    return join(
        filled(f"M-16-10V{end}H16V-10L12-7H-12z", SPOIL),
        filled(f"M-12 0V{end}H12V0L5-4H-5z", CUT),
        filled(f"M-5 0V{end}H5V0z", FLOOR),
        filled(teeth, SPOIL),
    )


def _minefield(strength: int) -> Markup:
    places = [heading(degrees) * 36 for degrees in MINES[: 4 * strength]]
    pips = "".join(disc(complex(7 * n - 3.5 * (strength - 1), -4), 2.4) for n in range(strength))
    return join(
        _mine_fence(0.1),
        filled("".join(disc(at + 0.8 + 1j, 5.4) for at in places), SPOIL),
        filled("".join(disc(at, 4.8) for at in places), STEEL),
        stroked("".join(disc(at, 2.2) for at in places), "#c9c8b8", 1),
        _mine_sign(),
        filled(pips, WHITE),
    )


def _dummy_minefield() -> Markup:
    """A fence with no mines inside it, and a hollow sign with a nought."""
    hollow = filled("M-11.5-7.5h23L0 11z", WHITE)
    return join(_mine_fence(0), _mine_sign(), hollow, stroked(disc(-1.5j, 3.2), MINE_RED, 1.8))


def _unknown_minefield() -> Markup:
    """Question marks take the place of the mines, whose number would tell their strength."""
    around = "".join(_question_mark(heading(degrees) * 37) for degrees in MINES[:4])
    return join(
        _mine_fence(0.1),
        stroked(around, WHITE, 5),
        stroked(around, MINE_RED, 2.4),
        _mine_sign(),
        stroked(_question_mark(-1j), WHITE, 2.2),
    )


def _question_mark(at: complex) -> str:
    return f"M{pair(at - 3.5 - 3j)}q0-3.5 3.5-3.5t3.5 3q0 2-3.5 3.5v1.5m0 4v.1"


def _mine_fence(tint: float) -> Markup:
    fence = polygon([heading(degrees) * 46 for degrees in range(0, 360, 60)])
    return join(
        filled(fence, MINE_RED, tint), stroked(fence, "#a32a1c", 1.5, stroke_dasharray="5 4")
    )


def _mine_sign() -> Markup:
    return join(stroked("M-15-9h30L0 15z", WHITE, 5), filled("M-16-10h32L0 16z", MINE_RED))


def _entrenchment() -> Markup:
    """A ring of fire bays inside a parapet of sandbags."""
    bays = polygon(
        [
            heading(degrees + turn) * radius
            for degrees in range(0, 360, 45)
            for turn, radius in ((-12, 30), (-11, 35.5), (11, 35.5), (12, 30))
        ]
    )
    bags = "".join(
        dash(heading(degrees) * 41, heading(degrees + 90) * 5.5) for degrees in range(0, 360, 15)
    )
    return join(
        stroked(disc(0, 33), SPOIL, 16),
        stroked(bays, FLOOR, 4.5),
        stroked(bags, CUT, 6.6),
        stroked(bags, "#eadbb0", 4.6),
    )
