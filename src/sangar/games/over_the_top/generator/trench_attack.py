"""An attack on a trench line, from a seed.

It is laid out with the defender in the north, and then turned to face any of the four ways.
"""

from collections.abc import Callable, Mapping
from functools import partial

from sangar.core import JsonObject
from sangar.drawing.geometry import Line
from sangar.drawing.randomness import SeededRandom
from sangar.games.over_the_top.game import GAME_ID
from sangar.games.over_the_top.generator.landscape import (
    Feature,
    Landscape,
    coordinates,
    crater,
    house,
    line,
    patch,
    pillbox,
    surroundings,
    wander,
    zigzag,
)
from sangar.games.over_the_top.rules.edges import Edge
from sangar.i18n import in_each_language

SIDE = 120
"""The table is square, so that it can be turned."""
MINUTES = 40
ATTACKER_POINTS, DEFENDER_POINTS = 550, 350
_TURNS: Mapping[Edge, complex] = {"north": 1, "east": 1j, "south": -1, "west": -1j}
"""By the defender's edge, the turn of the table about its middle."""
_MIDDLE = SIDE * (1 + 1j) / 2
_SECTOR = 13 + 6j
"""Half the size of an objective in the front line."""


def generate_trench_attack(seed: int) -> JsonObject:
    """The data of a scenario file. Both sides buy their armies, the attacker with more points."""
    chance, land = SeededRandom(f"trench/{seed}"), Landscape(2 * _MIDDLE, symmetrical=False)
    ground, edge = chance.pick(list(GROUNDS)), chance.pick(list(_TURNS))
    attacker, defender = chance.pick(
        (("british", "german"), ("german", "british"), ("french", "german"))
    )
    depth = chance.between(38, 43)
    front, strongpoint = _position(chance, land, depth)
    _wire(chance, land, depth + 11)
    GROUNDS[ground](chance, land, depth)
    land.scatter(chance.whole(9, 13), partial(_shell_hole, chance, depth), gap=2.5)

    def turned(places: Line) -> list[complex]:
        return [_MIDDLE + (place - _MIDDLE) * _TURNS[edge] for place in places]

    def objective(id: str, outline: Line) -> JsonObject:
        name = in_each_language(f"ott.trench.{id}")
        return {"name": name, "points": 1, "outline": coordinates(turned(outline))}

    # Left and right are the attacker's.
    left, right = (_sector(front, x + chance.between(-6, 6)) for x in (28, 92))
    return {
        "game": GAME_ID,
        "title": in_each_language(f"ott.trench.{ground}.title", seed=str(seed)),
        "briefing": in_each_language(f"ott.trench.{ground}.briefing"),
        "minutes": MINUTES,
        "table": [SIDE, SIDE],
        "terrain": [
            Feature(piece.kind, turned(piece.places), is_line=piece.is_line).entry()
            | ({"class": "heavy"} if piece is front else {})
            for piece in land.features
        ],
        "objectives": [
            objective("left", left),
            objective("right", right),
            objective("strongpoint", surroundings(strongpoint)),
        ],
        "rules": {"army_breaks": True},
        "sides": {
            defender: {
                "name": in_each_language("ott.trench.defender", name=defender),
                "edge": edge,
                "zone": coordinates(turned(_box(0, complex(SIDE, depth + 6)))),
                "points": DEFENDER_POINTS,
            },
            attacker: {
                "name": in_each_language("ott.trench.attacker", name=attacker),
                "points": ATTACKER_POINTS,
            },
        },
    }


def _position(chance: SeededRandom, land: Landscape, depth: float) -> tuple[Feature, Feature]:
    """Lays the defender's trenches. Returns the front line, and the strongpoint behind it."""
    front = zigzag(chance, *(complex(x, depth + chance.between(-3, 3)) for x in (SIDE - 4, 4)))
    at = complex(chance.between(48, 72), depth - chance.between(17, 20))
    facing = chance.turn(12)
    strongpoint = pillbox(at, facing) if chance.happens(0.6) else house(at, 14 + 10j, facing)
    wing = chance.pick((1, -1))
    near, far = at + wing * 11 - 6j, at + wing * chance.between(40, 46) - chance.between(4, 9) * 1j
    support = zigzag(chance, *((far, near) if wing > 0 else (near, far)))
    start = support.places[len(support.places) // 2]
    end = min(front.places, key=lambda place: abs(place - start))
    jumping_off = zigzag(
        chance, complex(chance.between(5, 25), 110), complex(chance.between(95, 115), 110)
    )
    land.lay(front, strongpoint, support, wander(chance, "trench", start, end, 3), jumping_off)
    return front, strongpoint


def _sector(front: Feature, x: float) -> list[complex]:
    depths = [place.imag for place in front.places if abs(place.real - x) <= _SECTOR.real]
    middle = complex(x, (min(depths) + max(depths)) / 2)
    return _box(middle - _SECTOR, middle + _SECTOR)


def _box(first: complex, last: complex) -> list[complex]:
    return [first, complex(last.real, first.imag), last, complex(first.real, last.imag)]


def _wire(chance: SeededRandom, land: Landscape, depth: float) -> None:
    """Belts across the table, with gaps that a unit can use."""
    west = chance.between(2, 12)
    while west < SIDE - 16:
        east = min(west + chance.between(16, 28), SIDE - 2)
        start, end = (complex(x, depth + chance.between(-1, 1)) for x in (west, east))
        land.lay(wander(chance, "wire", start, end))
        west = east + chance.between(12, 20)


def _no_mans_land(chance: SeededRandom, depth: float) -> complex:
    return chance.inside(complex(6, depth + 18), complex(SIDE - 6, 100))


def _shell_hole(chance: SeededRandom, depth: float) -> Feature:
    at = _no_mans_land(chance, depth) if chance.happens(0.8) else chance.inside(0, SIDE + 30j)
    return crater(chance, at, chance.between(3, 6.5))


def _patch(chance: SeededRandom, kind: str, depth: float, least: float, most: float) -> Feature:
    return patch(chance, kind, _no_mans_land(chance, depth), chance.between(least, most))


def _road(chance: SeededRandom, land: Landscape, x: float) -> None:
    """A road across the table, which the trenches have cut."""
    bend, lean = chance.between(-8, 8), chance.between(-5, 5)
    shares = [n / 4 - 1 for n in range(9)]
    places = [complex(x + bend * t * t + lean * t, _MIDDLE.imag + 62 * t) for t in shares]
    land.lay(line("road", places))


def _mire(chance: SeededRandom, land: Landscape, depth: float) -> None:
    land.lay(crater(chance, chance.inside(30 + 72j, 90 + 80j), chance.between(9, 11)))
    land.scatter(3, partial(_patch, chance, "mud", depth, 7, 11), gap=2)


def _ridge(chance: SeededRandom, land: Landscape, depth: float) -> None:
    land.scatter(1, partial(_patch, chance, "hill", depth, 17, 21), gap=2)
    land.scatter(1, partial(_patch, chance, "open-wood", depth, 7, 10))
    land.scatter(1, partial(_patch, chance, "mud", depth, 6, 8))


def _wood(chance: SeededRandom, land: Landscape, depth: float) -> None:
    _road(chance, land, chance.pick((30, 90)) + chance.between(-5, 5))
    land.scatter(2, partial(_patch, chance, "open-wood", depth, 9, 13))
    land.scatter(1, lambda: house(_no_mans_land(chance, depth), 14 + 10j, chance.turn(15)))


def _river(chance: SeededRandom, land: Landscape, depth: float) -> None:
    across = chance.between(80, 84)
    river = wander(chance, "river", complex(-3, across), complex(SIDE + 3, across), 1.3)
    land.lay(river)
    for bridge in (chance.between(20, 42), chance.between(78, 100)):
        middle = complex(bridge, across)
        land.lay(line("bridge", [middle - 7j, middle + 7j]))
        land.lay(
            line(
                "road",
                [
                    complex(bridge + chance.between(-6, 6), SIDE + 2),
                    middle + 10j,
                    middle - 10j,
                    complex(bridge + chance.between(-3, 3), depth + 4),
                ],
            )
        )
    land.scatter(2, partial(_patch, chance, "open-wood", depth, 6, 8), gap=1)


GROUNDS: Mapping[str, Callable[[SeededRandom, Landscape, float], None]] = {
    "mire": _mire,
    "ridge": _ridge,
    "wood": _wood,
    "river": _river,
}
"""What lies in front of the wire. Each is given the depth of the front line."""
