"""Reading formations, defences, and the regions that a file gives as zones."""

from collections.abc import Mapping
from itertools import product, starmap

from sangar.games.afrika_korps.files.maps import CheckedMap
from sangar.games.afrika_korps.files.schema import (
    MOST_ENTRY_HEXES,
    FormationEntry,
    Region,
    SideEntry,
    SideId,
)
from sangar.games.afrika_korps.rules.conditions import hexes_near
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.scenario import DefenceKind, Defences, Formation


def region_hexes(checked_map: CheckedMap, place: str, region: Region) -> tuple[Hex, ...]:
    """The hexes listed, along the edge, around the hex and between the corners, each once."""
    if isinstance(region, list):
        return tuple(dict.fromkeys(checked_map.hexes(place, region)))
    grid, hexes = checked_map.grid, checked_map.hexes(f"{place}.hexes", region.hexes)
    if region.edge:
        hexes += sorted(hexes_near(grid, tuple(grid.along(region.edge)), region.depth - 1))
    elif region.depth > 1:
        checked_map.faults.add(f"{place}.edge", "file.missing")
    if region.of is not None:
        for centre in checked_map.hexes(f"{place}.of", [region.of]):
            distances = zip(grid.centres, grid.distances(centre, grid.centres), strict=True)
            hexes += [hex for hex, distance in distances if distance <= region.within]
    elif region.within:
        checked_map.faults.add(f"{place}.of", "file.missing")
    if corners := checked_map.hexes(f"{place}.between", region.between or ()):
        columns, rows = map(sorted, zip(*map(grid.position, corners), strict=True))
        block = product(range(columns[0], columns[-1] + 1), range(rows[0], rows[-1] + 1))
        hexes += filter(None, starmap(grid.at, block))
    return tuple(dict.fromkeys(hexes))


def read_formations(
    sides: Mapping[SideId, SideEntry], checked_map: CheckedMap
) -> dict[str, Formation]:
    found: dict[str, Formation] = {}
    for side, terms in sides.items():
        for id, entry in terms.formations.items():
            place = f"sides.{side}.formations.{id}"
            if id in found:
                checked_map.faults.add(place, "ak.file.twice", word=id)
                continue
            zone = region_hexes(checked_map, f"{place}.zone", entry.zone)
            found[id] = Formation(
                id,
                side,
                entry.name or id,
                zone,
                entry=_entry_hexes(checked_map, place, entry, zone),
                arrives=entry.arrives,
                roll=entry.roll,
                frozen=entry.frozen or entry.released is not None,
                released=entry.released,
                withdraws=entry.withdraws,
            )
    return found


def _entry_hexes(
    checked_map: CheckedMap, place: str, entry: FormationEntry, zone: tuple[Hex, ...]
) -> tuple[Hex, ...]:
    hexes, faults = region_hexes(checked_map, f"{place}.entry", entry.entry), checked_map.faults
    if len(hexes) > MOST_ENTRY_HEXES:
        faults.add(
            f"{place}.entry", "ak.file.too-many-hexes", count=len(hexes), most=MOST_ENTRY_HEXES
        )
    if not hexes and (entry.arrives or entry.roll):
        faults.add(f"{place}.entry", "ak.file.no-entry")
    for key, value in {"zone": zone, "frozen": entry.frozen, "released": entry.released}.items():
        if hexes and value:
            faults.add(f"{place}.{key}", "ak.file.entry-excludes")
    return hexes


def read_side_zones(
    id: str, entry: SideEntry, checked_map: CheckedMap, *, fog_of_war: bool
) -> tuple[tuple[Hex, ...], Defences]:
    """The side's own zone, and the defences that it lays. Dummies need fog of war."""
    zone, given = region_hexes(checked_map, f"sides.{id}.zone", entry.zone), entry.defences
    counts: dict[DefenceKind, int] = {
        "wire": given.wire,
        "entrenchment": given.entrenchments,
        "mines": given.mine_points,
        "dummy": given.dummies * fog_of_war,
    }
    where = region_hexes(checked_map, f"sides.{id}.defences.zone", given.zone)
    return zone, Defences({kind: n for kind, n in counts.items() if n}, where)
