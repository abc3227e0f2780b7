"""A stretch of desert: its landforms, then a settlement, and the roads and tracks that serve it.

It uses only arithmetic that every machine rounds alike, and never the order of a set.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from heapq import heappop, heappush
from typing import Literal, NamedTuple, TypeAlias

from sangar.core import JsonObject
from sangar.drawing.randomness import SeededRandom
from sangar.games.afrika_korps.rules.hexes import Edge, Grid, Hex, name

Marker: TypeAlias = Literal["ocean", "salt_marsh", "hill", "wadi"]
_Costs: TypeAlias = Mapping[Marker, int]

_COLUMN_WIDTH = 0.866
"""In rows."""
_WAY_COSTS: _Costs = {"ocean": 10_000, "salt_marsh": 150, "wadi": 40, "hill": 15}
_WADI_COSTS: _Costs = {"salt_marsh": 60, "hill": 80}
_EDGE_COST = 60
_SMALLEST_AREA = 3


class Area(NamedTuple):
    marker: Marker
    hexes: list[Hex]


class Landscape:
    """Places are given as shares of the map, east from the west edge and south from the north."""

    def __init__(self, columns: int, rows: int, chance: SeededRandom) -> None:
        self.grid, self.chance = Grid(columns, rows), chance
        self.areas: list[Area] = []
        self.marked: dict[Hex, Marker] = {}
        self.roads: list[list[Hex]] = []
        self.tracks: list[list[Hex]] = []
        self.town: list[Hex] = []
        self.fort: list[Hex] = []
        self._points = {
            hex: ((x - 1) * _COLUMN_WIDTH, y / 2 - 1) for hex, (x, y) in self.grid.centres.items()
        }
        self._width, self._height = (columns - 1) * _COLUMN_WIDTH, rows - 0.5

    def east(self, hex: Hex) -> float:
        return self._points[hex][0] / self._width

    def south(self, hex: Hex) -> float:
        return self._points[hex][1] / self._height

    def is_firm(self, hex: Hex) -> bool:
        return self.marked.get(hex) not in ("ocean", "salt_marsh")

    def firm(self, *, inland: bool = False) -> list[Hex]:
        """With `inland`, none on the map's edges."""
        hexes = filter(self.is_firm, self.grid.centres)
        return [hex for hex in hexes if not (inland and self.grid.edges(hex))]

    def edge(self, edge: Edge) -> list[Hex]:
        return [hex for hex in self.firm() if edge in self.grid.edges(hex)]

    def nearest(self, east: float, south: float, among: Iterable[Hex] | None = None) -> Hex:
        point = east * self._width, south * self._height
        return min(among or self.grid.centres, key=lambda hex: _apart(self._points[hex], point))

    def shore(self, depth: float) -> None:
        line = self._wavy_line(depth, 0.09)
        self._add(
            "ocean", [h for h in self.grid.centres if h % 100 == 1 or self.south(h) < line(h)]
        )

    def escarpment(self, foot: float, *, rises_south: bool, ends: bool) -> None:
        """A plateau along the north or south edge. One that `ends` falls away to one side."""
        line, sign = self._wavy_line(foot, 0.1), 1 if rises_south else -1
        end = self.chance.pick((0, 1))

        def height(hex: Hex) -> float:
            beyond = max(0.45 - abs(self.east(hex) - end), 0) if ends else 0
            return sign * (self.south(hex) - line(hex)) - 3 * beyond * beyond

        plateau = self._add("hill", [hex for hex in self.grid.centres if height(hex) > 0])
        upper = [hex for hex in self._inner(plateau) if height(hex) * self._height > 2.6]
        self._add("hill", upper, on_top=True)

    def ridge(self, east: float, south: float, length: float) -> None:
        """It keeps clear of other areas, since a hill that touches a larger one is higher."""
        outline = self._oval(east, south, length, self.chance.between(1.1, 1.2 + length / 6))
        clear = [h for h in outline if self.marked.keys().isdisjoint(self.grid.neighbours[h])]
        top = self._inner(self._add("hill", clear))
        self._add("hill", [hex for hex in top if not self.grid.edges(hex)], on_top=True)

    def marsh(self, east: float, south: float, length: float, breadth: float) -> None:
        self._add("salt_marsh", self._oval(east, south, length, breadth))

    def wadi(self, source: Hex, mouth: Hex) -> None:
        """It runs on low ground, widens here and there, and ends at the sea or a marsh."""
        bed: list[Hex] = []
        for hex in self._route(source, mouth, _WADI_COSTS, bend=0.22):
            if bed and not self.is_firm(hex):
                break
            if hex not in self.marked:
                bed.append(hex)
        banks = [self.chance.pick(self.grid.neighbours[hex]) for hex in bed[len(bed) // 2 :: 3]]
        self._add("wadi", bed + [hex for hex in banks if not self.grid.edges(hex)])

    def settle(self, east: float, south: float, houses: int) -> Hex:
        """Builds a town, or a fort if there are no houses, and returns its middle."""
        sites = [hex for hex in self.firm(inland=True) if self.marked.get(hex) != "wadi"]
        level = [
            hex
            for hex in sites
            if all(self.marked.get(n) == self.marked.get(hex) for n in self.grid.neighbours[hex])
        ]
        wanted = self.nearest(east, south)
        middle = self.nearest(
            east, south, [h for h in level if self.grid.distance(h, wanted) < 2] or sites
        )
        if not houses:
            self.fort = [middle]
            return middle
        self.town = [middle]
        plots = [h for h in sites if self.marked.get(h) == self.marked.get(middle)]
        for _ in range(houses - 1):
            beside = [h for h in self.grid.neighbours[middle] if h in plots and h not in self.town]
            self.town += [self.chance.pick(beside)] if beside else []
        return middle

    def highway(self, through: Hex, *, paved: bool) -> list[Hex]:
        """The way from the west edge to the east."""

        def from_edge(edge: Edge) -> list[Hex]:
            south = min(max(self.south(through) + self.chance.between(-0.2, 0.2), 0.15), 0.85)
            low = [hex for hex in self.edge(edge) if hex not in self.marked]
            end = self.nearest(edge == "east", south, low or self.edge(edge))
            return self._route(end, through, _WAY_COSTS, bend=0.1)

        way = from_edge("west") + from_edge("east")[-2::-1]
        (self.roads if paved else self.tracks).append(way)
        return way

    def track(self, edge: Edge, share: float, to: Hex) -> None:
        """From a place on an edge towards a hex, as far as the first way. None crosses marsh."""
        if not (ends := self.edge(edge)):
            return
        place = {"north": (share, 0), "south": (share, 1), "west": (0, share), "east": (1, share)}
        route = self._route(self.nearest(*place[edge], ends), to, _WAY_COSTS, bend=0.15)
        joins = next(n for n, hex in enumerate(route) if hex == to or self.ways_through(hex))
        if joins > 1 and all(map(self.is_firm, route)):
            self.tracks.append(route[: joins + 1])

    def ways_through(self, hex: Hex) -> int:
        return sum(hex in way for way in (*self.roads, *self.tracks))

    def entries(self) -> JsonObject:
        """The `map` and `markers` of a scenario file."""
        markers: dict[str, list[str]] = {}
        areas = []
        for n, (marker, hexes) in enumerate(self.areas):
            covered = {hex for later in self.areas[n + 1 :] for hex in later.hexes}
            markers.setdefault(marker, []).append(name(min(set(hexes) - covered)))
            rim = sorted(set(hexes).difference(self._inner(hexes)))[::2]
            partial = {"partial": names(rim)} if marker == "salt_marsh" else {}
            areas.append({"hexes": names(hexes)} | partial)
        ways = {"roads": [*map(names, self.roads)], "tracks": [*map(names, self.tracks)]}
        return {
            "markers": markers | {"town": names(self.town), "fort": names(self.fort)},
            "map": {"columns": self.grid.columns, "rows": self.grid.rows, **ways, "areas": areas},
        }

    def _add(self, marker: Marker, hexes: Iterable[Hex], *, on_top: bool = False) -> list[Hex]:
        """Marks the largest connected part of the free hexes, unless it is too small."""
        free = {hex for hex in hexes if on_top or hex not in self.marked}
        largest: list[Hex] = []
        while free:
            part = [min(free)]
            free.remove(part[0])
            for hex in part:  # it grows
                part += (found := [n for n in self.grid.neighbours[hex] if n in free])
                free.difference_update(found)
            largest = max(largest, sorted(part), key=len)
        if len(largest) < _SMALLEST_AREA:
            return []
        self.areas.append(Area(marker, largest))
        self.marked |= dict.fromkeys(largest, marker)
        return largest

    def _inner(self, hexes: Collection[Hex]) -> list[Hex]:
        inside = set(hexes)
        inner = [hex for hex in hexes if inside.issuperset(self.grid.neighbours[hex])]
        return inner if len(inner) < len(hexes) else []

    def _wavy_line(self, south: float, swing: float) -> Callable[[Hex], float]:
        """A line from west to east, as its share south at each hex's column."""
        wave, tilt = _wave(self.chance, self.grid.columns // 5), self.chance.between(-swing, swing)
        return lambda hex: south + swing * wave(self.east(hex)) + tilt * (2 * self.east(hex) - 1)

    def _oval(self, east: float, south: float, length: float, breadth: float) -> list[Hex]:
        """Lying roughly east and west. `length` and `breadth` are from its middle, in hexes."""
        middle_x, middle_y = east * self._width, south * self._height
        slant, curve = self.chance.between(-0.5, 0.5), self.chance.between(-0.9, 0.9)

        def is_inside(hex: Hex) -> bool:
            x, y = self._points[hex]
            along = (x - middle_x) / length
            across = (y - middle_y - slant * (x - middle_x) - curve * along * along) / breadth
            return along * along + across * across < 1

        return list(filter(is_inside, self.grid.centres))

    def _route(self, start: Hex, end: Hex, costs: _Costs, bend: float) -> list[Hex]:
        """The cheapest way that keeps near a winding line between two hexes."""
        (x, y), (to_x, to_y) = self._points[start], self._points[end]
        wave, count = _wave(self.chance, 3), 2 * self.grid.distance(start, end) + 1
        guide = []
        for share in (n / count for n in range(count + 1)):
            aside = bend * wave(share) * 4 * share * (1 - share)
            east, south = to_x - x, to_y - y
            guide.append((x + east * share - south * aside, y + south * share + east * aside))
        came_from, queue = {start: start}, [(0, start)]
        while end not in came_from:
            cost, hex = heappop(queue)
            for other in self.grid.neighbours[hex]:
                if other not in came_from:  # a hex costs the same from any side
                    came_from[other] = hex
                    step = 10 + int(8 * min(_apart(self._points[other], p) for p in guide))
                    step += costs.get(self.marked[other], 0) if other in self.marked else 0
                    heappush(
                        queue, (cost + step + _EDGE_COST * bool(self.grid.edges(other)), other)
                    )
        route = [end]
        while route[-1] != start:
            route.append(came_from[route[-1]])
        return route[::-1]


def names(hexes: Iterable[Hex]) -> list[str]:
    return [*map(name, hexes)]


def _apart(one: tuple[float, float], other: tuple[float, float]) -> float:
    """The square of the distance."""
    x, y = one[0] - other[0], one[1] - other[1]
    return x * x + y * y


def _wave(chance: SeededRandom, bends: int) -> Callable[[float], float]:
    """A smooth random curve from -1 to 1, over 0 to 1."""
    heights = [chance.between(-1, 1) for _ in range(bends + 2)]

    def height(share: float) -> float:
        n, part = divmod(share * bends, 1)
        before, after = heights[int(n)], heights[int(n) + 1]
        return before + (after - before) * part * part * (3 - 2 * part)

    return height
