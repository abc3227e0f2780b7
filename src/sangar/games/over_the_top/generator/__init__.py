"""Fair tables from a seed.

A theme lays out the northern half. `Landscape` adds each piece's mirror image in the south.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from sangar.core import JsonObject
from sangar.drawing.geometry import Line
from sangar.drawing.randomness import SeededRandom
from sangar.games.over_the_top.game import GAME_ID
from sangar.games.over_the_top.generator.landscape import (
    CENTRE,
    SIZE,
    Feature,
    Landscape,
    church,
    coordinates,
    crater,
    house,
    line,
    opposite,
    patch,
    pillbox,
    surroundings,
    wander,
    zigzag,
)
from sangar.i18n import in_each_language

MINUTES = 45


class ObjectivePieces(NamedTuple):
    """The pieces that become objectives. The flank one is in the west, and mirrored in the east."""

    centre: Feature
    flank: Feature


def generate_table(seed: int) -> JsonObject:
    """The data of a scenario file: a free battle on a table that favours neither edge."""
    chance, land = SeededRandom(f"table/{seed}"), Landscape()
    theme = chance.pick(list(THEMES))
    centre, flank = THEMES[theme](chance, land)
    west = surroundings(flank)
    return {
        "game": GAME_ID,
        "title": in_each_language(f"ott.table.{theme}.title", seed=str(seed)),
        "briefing": in_each_language(f"ott.table.{theme}.briefing"),
        "minutes": MINUTES,
        "table": [SIZE.real, SIZE.imag],
        "terrain": [feature.entry() for feature in land.features],
        "objectives": [
            _objective("ott.table.west", flank.kind, west, points=1),
            _objective("ott.table.centre", centre.kind, surroundings(centre), points=2),
            _objective("ott.table.east", flank.kind, opposite(west), points=1),
        ],
        "rules": {"army_breaks": True},
        "sides": {"british": {}, "german": {}},
    }


def _objective(code: str, kind: str, outline: Line, points: int) -> JsonObject:
    return {
        "name": in_each_language(code, kind=kind),
        "points": points,
        "outline": coordinates(outline),
    }


def _trench_lines(chance: SeededRandom, land: Landscape) -> ObjectivePieces:
    at, facing = _flank(chance), chance.turn(25)
    objectives = ObjectivePieces(
        crater(chance, CENTRE, chance.between(8, 11)),
        pillbox(at, facing * -1j) if chance.happens(0.6) else house(at, 15 + 11j, facing),
    )
    land.lay(*objectives)
    support = zigzag(chance, chance.between(115, 170) + 8.5j, chance.between(10, 50) + 8.5j)
    depth, gap = chance.between(26, 30), chance.between(60, 120)
    fronts = [
        zigzag(chance, complex(east, depth + chance.between(-2, 2)), complex(west, depth))
        for east, west in ((gap - 11, chance.between(5, 16)), (chance.between(164, 175), gap + 11))
    ]
    land.lay(support, *fronts, *(_communication_trench(chance, support, front) for front in fronts))
    _wire(chance, land, depth + 12)
    land.scatter(1, partial(_patch, chance, "open-wood", 8, 11), gap=2)
    land.scatter(2, partial(_patch, chance, "mud", 6, 10), gap=2)
    _add_craters(chance, land, chance.whole(6, 9))
    return objectives


def _village(chance: SeededRandom, land: Landscape) -> ObjectivePieces:
    street = chance.turn(14)
    objectives = ObjectivePieces(
        church(CENTRE, 26 + 19j, street), _house(chance, _flank(chance), street)
    )
    land.lay(*objectives)
    _start_line(chance, land, "wall")

    def on_the_street() -> Feature:
        return _house(chance, CENTRE + chance.inside(-58 - 30j, 58 - 14j) * street, street)

    land.scatter(chance.whole(3, 4), on_the_street, gap=7)
    land.scatter(3, partial(_field_corner, chance, "wall", street), gap=4)
    land.scatter(1, partial(_patch, chance, "open-wood", 8, 11))
    land.scatter(2, partial(_field_corner, chance, "hedge", street), gap=4)
    _add_craters(chance, land, chance.whole(3, 5))
    return objectives


def _wood(chance: SeededRandom, land: Landscape) -> ObjectivePieces:
    objectives = ObjectivePieces(
        patch(chance, "open-wood", CENTRE, chance.between(13, 16)),
        crater(chance, _flank(chance), chance.between(6.5, 8)),
    )
    land.lay(*objectives)
    _start_line(chance, land, "trench")
    land.scatter(chance.whole(1, 2), partial(_patch, chance, "dense-wood", 11, 15), gap=5)
    land.scatter(3, partial(_patch, chance, "open-wood", 9, 15), gap=5)
    land.scatter(1, partial(_patch, chance, "mud", 6, 9))
    _add_craters(chance, land, chance.whole(4, 6))
    return objectives


def _farmland(chance: SeededRandom, land: Landscape) -> ObjectivePieces:
    grain = chance.turn(12)
    objectives = ObjectivePieces(
        house(CENTRE, 22 + 14j, grain),
        patch(chance, "open-wood", _flank(chance), chance.between(9, 11)),
    )
    yard = line("wall", [CENTRE + place * grain for place in (-21 + 2j, -21 - 16j, 6 - 16j)])
    land.lay(*objectives, yard)
    _start_line(chance, land, "wall")
    land.scatter(chance.whole(4, 5), partial(_field_corner, chance, "hedge", grain), gap=7)
    land.scatter(1, lambda: _house(chance, _midfield(chance), grain), gap=4)
    land.scatter(1, partial(_patch, chance, "dense-wood", 7, 10))
    land.scatter(1, partial(_patch, chance, "mud", 6, 9))
    _add_craters(chance, land, chance.whole(2, 3))
    return objectives


THEMES: Mapping[str, Callable[[SeededRandom, Landscape], ObjectivePieces]] = {
    "trench-lines": _trench_lines,
    "village": _village,
    "wood": _wood,
    "farmland": _farmland,
}


def _flank(chance: SeededRandom) -> complex:
    return chance.inside(24 + 55j, 42 + 65j)


def _midfield(chance: SeededRandom) -> complex:
    return chance.inside(8 + 22j, 172 + 60j)


def _start_line(chance: SeededRandom, land: Landscape, kind: str) -> None:
    """Cover in the deployment strip, on each wing."""
    for wing in (12, 100):
        west = complex(wing + chance.between(0, 22), 9 if kind == "trench" else 12)
        east = west + chance.between(36, 50)
        dug = kind == "trench"
        land.lay(zigzag(chance, east, west) if dug else wander(chance, kind, west, east, 0.5))


def _communication_trench(chance: SeededRandom, support: Feature, front: Feature) -> Feature:
    aim = front.places[len(front.places) // 2]
    start = min(support.places, key=lambda place: abs(place - aim))
    end = min(front.places, key=lambda place: abs(place - start - 6))
    return wander(chance, "trench", start, end, 3)


def _house(chance: SeededRandom, at: complex, street: complex) -> Feature:
    winged = chance.happens(0.35)
    size = chance.inside(17 + 14j, 21 + 17j) if winged else chance.inside(13 + 10j, 19 + 12j)
    return house(at, size, street * chance.turn(5) * chance.pick((1, -1)), winged=winged)


def _patch(chance: SeededRandom, kind: str, least: float, most: float) -> Feature:
    return patch(chance, kind, _midfield(chance), chance.between(least, most))


def _wire(chance: SeededRandom, land: Landscape, depth: float) -> None:
    """Belts across the table, with gaps that a unit can use."""
    west = chance.between(3, 14)
    while west < SIZE.real - 20:
        east = min(west + chance.between(20, 34), SIZE.real - 3)
        ends = (complex(x, depth + chance.between(-1.5, 1.5)) for x in (west, east))
        belt = wander(chance, "wire", next(ends), next(ends))
        if land.fits(belt, gap=1):
            land.lay(belt)
        west = east + chance.between(14, 22)


def _field_corner(chance: SeededRandom, kind: str, grain: complex) -> Feature:
    """Two sides of a field, the longer across the table."""
    corner = _midfield(chance)
    long = grain * chance.between(18, 36) * chance.pick((1, -1))
    short = grain * chance.between(9, 16) * chance.pick((1j, -1j))
    return line(kind, [*wander(chance, kind, corner + long, corner, 0.5).places, corner + short])


def _add_craters(chance: SeededRandom, land: Landscape, count: int) -> None:
    land.scatter(count, lambda: crater(chance, _midfield(chance), chance.between(3, 6.5)), gap=2.5)
