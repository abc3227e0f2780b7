"""The kinds of country, and the battlefield that is laid out in one."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from sangar.drawing.randomness import SeededRandom
from sangar.games.afrika_korps.generator.landscape import Landscape
from sangar.games.afrika_korps.rules.hexes import Edge, Hex

_ENDS: tuple[Edge, ...] = ("west", "east")
_NAMES = (
    "Abiad", "Ahmar", "Aziz", "Dahar", "Faraj", "Ghazal", "Habib", "Halab", "Hamid", "Harmal",
    "Idris", "Jaber", "Khalil", "Mansur", "Murra", "Nasir", "Rahman", "Ramla", "Retem", "Salim",
    "Shibli", "Tarfa", "Yunis", "Zaitun",
)  # fmt: skip


class Battlefield(NamedTuple):
    land: Landscape
    region: str
    place: str
    """The name of the town or fort."""
    settlement: Hex
    highway: list[Hex]
    """From west to east."""


class _Region(NamedTuple):
    landforms: Callable[[Landscape], float]
    """Shapes the land, and returns how far south the settlement lies."""
    town_chance: float
    road_chance: float
    town_prefixes: tuple[str, ...]


def battlefield(seed: int, columns: int, rows: int, east: float) -> Battlefield:
    """The settlement lies that far `east`. The landforms do not depend on it."""
    chance = SeededRandom(f"desert/{seed}/ground")
    id = chance.pick(("coast", "coast", "escarpment", "escarpment", "salt-pan", "ridges"))
    region, land = REGIONS[id], Landscape(columns, rows, chance)
    is_town, paved = chance.happens(region.town_chance), chance.happens(region.road_chance)
    prefix = chance.pick(region.town_prefixes if is_town else ("Gasr", "Qaret", "Bir"))
    place = f"{prefix} {chance.pick(_NAMES)}"
    south = region.landforms(land)
    settlement = land.settle(east, south, chance.whole(2, columns // 4) if is_town else 0)
    highway = land.highway(settlement, paved=paved)
    land.track("south", east + chance.between(-0.3, 0.3), settlement)
    land.track("north", east + chance.between(-0.3, 0.3), settlement)
    for _ in range(columns // 10):
        edge, far = chance.pick(_ENDS), 0.8 if land.south(settlement) < 0.5 else 0.2
        land.track(edge, far + chance.between(-0.1, 0.1), settlement)
    return Battlefield(land, id, place, settlement, highway)


def _coast(land: Landscape) -> float:
    chance, scale = land.chance, land.grid.rows / 12
    land.shore(chance.between(0.1, 0.18))
    land.escarpment(chance.between(0.68, 0.78), rises_south=True, ends=chance.happens(0.5))
    if chance.happens(0.5):
        land.marsh(chance.between(0.1, 0.9), 0.2, chance.between(2, 4) * scale, 1.3 * scale)
    _wadis(land, 0.85, 0)
    _ridges(land, 1, 0.45, 0.55)
    return chance.between(0.3, 0.45)


def _escarpment(land: Landscape) -> float:
    chance, rises_south = land.chance, land.chance.happens(0.7)
    foot = chance.between(0.56, 0.68)
    land.escarpment(
        foot if rises_south else 1 - foot, rises_south=rises_south, ends=chance.happens(0.6)
    )
    _wadis(land, *((0.8, 0) if rises_south else (0.2, 1)))
    _ridges(land, 2, *((0.1, 0.3) if rises_south else (0.7, 0.9)))
    return chance.between(0.4, 0.6)


def _salt_pan(land: Landscape) -> float:
    chance, scale = land.chance, land.grid.rows / 12
    east, south = chance.between(0.3, 0.7), chance.between(0.8, 0.95)
    land.marsh(east, south, chance.between(4, 6) * scale, chance.between(1.8, 2.5) * scale)
    if chance.happens(0.5):
        source = land.nearest(chance.pick((0, 1)), chance.between(0.35, 0.6))
        land.wadi(source, land.nearest(east, south))
    _ridges(land, 3, 0.08, 0.35)
    return chance.between(0.42, 0.52)


def _open_ridges(land: Landscape) -> float:
    chance = land.chance
    if chance.happens(0.6):
        source = land.nearest(chance.between(0.3, 0.7), chance.between(0.6, 0.9))
        land.wadi(source, land.nearest(chance.pick((0, 1)), chance.between(0.1, 0.4)))
    _ridges(land, 2, 0.1, 0.3)
    _ridges(land, 2, 0.7, 0.9)
    return chance.between(0.4, 0.6)


def _wadis(land: Landscape, source: float, mouth: float) -> None:
    """At most one in each strip of the map, running between two shares south."""
    chance, strips = land.chance, land.grid.columns // 8
    for n in range(strips):
        if chance.happens(0.4):
            start, end = ((n + chance.between(0.25, 0.75)) / strips for _ in range(2))
            land.wadi(land.nearest(start, source), land.nearest(end, mouth))


def _ridges(land: Landscape, count: int, north: float, south: float) -> None:
    """So many on a small map, spread from west to east."""
    chance, count = land.chance, count * land.grid.columns // 16
    for n in range(count):
        east = (n + chance.between(0.2, 0.8)) / count
        land.ridge(east, chance.between(north, south), chance.between(2, land.grid.rows / 3.5))


REGIONS: Mapping[str, _Region] = {
    "coast": _Region(_coast, 0.8, 1, ("Marsa", "Sidi", "Zawiet")),
    "escarpment": _Region(_escarpment, 0.3, 0.4, ("Sidi", "Zawiet")),
    "salt-pan": _Region(_salt_pan, 0.6, 0.2, ("Ain", "Sidi")),
    "ridges": _Region(_open_ridges, 0.2, 0.1, ("Sidi", "Zawiet")),
}
