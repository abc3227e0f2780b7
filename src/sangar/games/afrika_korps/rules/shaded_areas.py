"""Shaded areas, and what markers make of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sangar.games.afrika_korps.rules.hexes import Grid, Hex


class Area(NamedTuple):
    hexes: frozenset[Hex]
    partial: frozenset[Hex] = frozenset()


def with_enclosed(grid: Grid, areas: Sequence[Area]) -> list[Area]:
    """Each area, holding also the hexes of those that it encloses."""
    whole = []
    for area in areas:
        inside = area.hexes | _cut_off(grid, area.hexes)
        enclosed = [other.hexes for other in areas if other.hexes <= inside]
        whole.append(area._replace(hexes=area.hexes.union(*enclosed)))
    return whole


def marked(areas: Sequence[Area], marker: Hex) -> Area | None:
    holding = [area for area in areas if marker in area.hexes]
    return min(holding, key=lambda area: len(area.hexes), default=None)


def levels(grid: Grid, hills: Iterable[Area]) -> dict[Hex, int]:
    """The level of each hex that is on a hill, by rising number."""
    raised: list[tuple[frozenset[Hex], int]] = []
    level_of: dict[Hex, int] = {}
    for hexes in sorted(dict.fromkeys(hill.hexes for hill in hills), key=len, reverse=True):
        near = hexes.union(*(grid.neighbours[hex] for hex in sorted(hexes)))
        below = [
            n for larger, n in raised if len(larger) > len(hexes) and not near.isdisjoint(larger)
        ]
        level = 1 + max(below, default=0)
        raised.append((hexes, level))
        level_of |= {hex: max(level, level_of.get(hex, 0)) for hex in sorted(hexes)}
    return dict(sorted(level_of.items()))


def _cut_off(grid: Grid, wall: frozenset[Hex]) -> set[Hex]:
    """The hexes with no way to the map's edge but across `wall`. They lie within its box."""
    columns, rows = zip(*(grid.position(hex) for hex in sorted(wall)), strict=True)
    box = [
        hex
        for column in range(min(columns), max(columns) + 1)
        for row in range(min(rows), max(rows) + 1)
        if (hex := grid.at(column, row)) and hex not in wall
    ]
    shut = set(box)
    known = shut | wall
    free = [hex for hex in box if grid.edges(hex) or not known.issuperset(grid.neighbours[hex])]
    while free:
        if (hex := free.pop()) in shut:
            shut.remove(hex)
            free += grid.neighbours[hex]
    return shut
