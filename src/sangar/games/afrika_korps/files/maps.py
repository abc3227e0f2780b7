"""Checking a map, and making the ground from it and a scenario's markers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from sangar.files.document import Document, read_toml
from sangar.files.faults import Faults
from sangar.files.reading import path_in
from sangar.files.schema import validated
from sangar.games.afrika_korps.files import boards
from sangar.games.afrika_korps.files.schema import (
    AnyMap,
    JoinedMapEntry,
    MapEntry,
    MarkersEntry,
    RulesEntry,
)
from sangar.games.afrika_korps.rules import shaded_areas
from sangar.games.afrika_korps.rules.charts import Charts
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.scenario import Obstacles
from sangar.games.afrika_korps.rules.terrain import Ground, Way


class CheckedMap:
    """A map's grid, roads and areas. Faults are added under `prefix`, its place in the file."""

    def __init__(self, entry: AnyMap, faults: Faults, prefix: str) -> None:
        self.faults = faults
        self.grid = boards.grid_of(entry, faults)
        self.roads = self._ways(f"{prefix}roads", entry.roads)
        self.tracks = self._ways(f"{prefix}tracks", entry.tracks)
        self.areas = []
        for n, area in enumerate(entry.areas, 1):
            place = f"{prefix}areas[{n}]"
            hexes = frozenset(self.hexes(f"{place}.hexes", area.hexes))
            partial = self.hexes(f"{place}.partial", area.partial)
            if stray := [name(hex) for hex in partial if hex not in hexes]:
                faults.add(f"{place}.partial", "ak.file.partial-outside", hexes=stray[:10])
            if hexes:
                self.areas.append(shaded_areas.Area(hexes, frozenset(partial)))

    def hexes(self, place: str, names: Iterable[str | int]) -> list[Hex]:
        """The named hexes that are on the map. Each other one adds a fault."""
        hexes = [int(hex) for hex in names]
        for hex in hexes:
            if hex not in self.grid:
                self.faults.report(place, replace(self.grid.off_the_map(hex).message, rule=None))
        return [hex for hex in hexes if hex in self.grid]

    def _ways(self, place: str, ways: Sequence[Sequence[str | int]]) -> tuple[Way, ...]:
        return tuple(self._way(f"{place}[{n}]", names) for n, names in enumerate(ways, 1))

    def _way(self, place: str, names: Sequence[str | int]) -> Way:
        way = self.hexes(place, names)
        if len(way) == len(names):  # a hex off the map would be reported again as a gap
            for start, end in pairwise(way):
                if end not in self.grid.neighbours[start]:
                    self.faults.add(place, "ak.file.gap", start=name(start), end=name(end))
        return tuple(way)


def read_map(document: Document) -> MapEntry:
    entry, faults = validated(MapEntry, document), Faults(document.name)
    CheckedMap(entry, faults, "")
    faults.raise_any()
    return entry


def whole_map(entry: str | AnyMap, folder: Path | None, faults: Faults) -> AnyMap:
    """The map with its files read, and with any boards' terrain joined as the whole map's."""

    def read(path: str) -> MapEntry:
        return read_map(read_toml(path_in(folder or Path(), path)))

    if not isinstance(entry, JoinedMapEntry):
        return read(entry) if isinstance(entry, str) else entry
    laid = {str(number) for row in boards.layout_of(entry) for number in row}
    found, own_faults = dict(entry.boards), Faults(faults.file)
    for key, board in entry.boards.items():
        if not isinstance(board, str):
            CheckedMap(board, own_faults, f"map.boards.{key}.")
        elif key in laid:
            found[key] = read(board)
    own_faults.raise_any()
    return boards.joined(entry.model_copy(update={"boards": found}), faults)


def make_ground(
    checked_map: CheckedMap, markers: MarkersEntry, rules: RulesEntry, charts: Charts
) -> tuple[Ground, Obstacles]:
    whole = shaded_areas.with_enclosed(checked_map.grid, checked_map.areas)

    def marked(kind: str) -> list[shaded_areas.Area]:
        found = {
            hex: shaded_areas.marked(whole, hex)
            for hex in checked_map.hexes(f"markers.{kind}", getattr(markers, kind))
        }
        for hex, area in found.items():
            if area is None:
                checked_map.faults.add(f"markers.{kind}", "ak.file.outside-areas", hex=name(hex))
        return list(dict.fromkeys(filter(None, found.values())))

    def on_land(kind: str) -> list[Hex]:
        return land_hexes(checked_map, ocean, f"markers.{kind}", getattr(markers, kind))

    ocean, marshes = _union(area.hexes for area in marked("ocean")), marked("salt_marsh")
    marsh = _union(area.hexes for area in marshes)
    forts = frozenset(on_land("fort"))
    ground = Ground(
        grid=checked_map.grid,
        costs=charts.costs,
        levels=shaded_areas.levels(checked_map.grid, marked("hill")),
        wadi=_union(area.hexes for area in marked("wadi")),
        ocean=ocean,
        marsh=marsh,
        partial_marsh=marsh - _union(area.hexes - area.partial for area in marshes),
        entrenchments=forts.union(on_land("entrenchment")),
        towns=forts.union(on_land("town")),
        forts=forts,
        roads=checked_map.roads if rules.roads else (),
        tracks=checked_map.tracks if rules.tracks else (),
    )
    minefields = {hex: markers.minefield[name(hex)] for hex in sorted(on_land("minefield"))}
    if not rules.fog_of_war:
        minefields = {hex: strength for hex, strength in minefields.items() if strength}
    wire = frozenset(on_land("wire"))
    ditches = dict.fromkeys(sorted(on_land("ditch")), 0)
    return ground, Obstacles(wire, ditches, minefields)


def land_hexes(
    checked_map: CheckedMap, ocean: frozenset[Hex], place: str, names: Iterable[str | int]
) -> list[Hex]:
    """The named hexes that are on the map and not in the sea. Each other one adds a fault."""
    hexes = checked_map.hexes(place, names)
    for hex in hexes:
        if hex in ocean:
            checked_map.faults.add(place, "ak.refusal.ocean", hex=name(hex))
    return [hex for hex in hexes if hex not in ocean]


def _union(sets: Iterable[frozenset[Hex]]) -> frozenset[Hex]:
    return frozenset[Hex]().union(*sets)
