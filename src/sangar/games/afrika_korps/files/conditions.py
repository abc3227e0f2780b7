"""Reading a scenario's objectives and victory conditions."""

from sangar.core.victory import Condition
from sangar.files.victory import MOST_PLACES, contradictions
from sangar.games.afrika_korps.files.formations import region_hexes
from sangar.games.afrika_korps.files.maps import CheckedMap, land_hexes
from sangar.games.afrika_korps.files.schema import (
    MOST_WITHIN,
    ConditionEntry,
    RegionEntry,
    ScenarioFile,
)
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.scenario import Objective
from sangar.games.afrika_korps.rules.terrain import Ground


def read_objectives(
    file: ScenarioFile, checked_map: CheckedMap, ground: Ground
) -> tuple[Objective, ...]:
    found: dict[int, Objective] = {}
    for n, entry in enumerate(file.objectives, 1):
        for hex in land_hexes(checked_map, ground.ocean, f"objectives[{n}].hex", [entry.hex]):
            if hex in found:
                checked_map.faults.add(f"objectives[{n}].hex", "ak.file.twice", word=name(hex))
            found[hex] = Objective(hex, entry.points, entry.held_by, entry.name)
    return tuple(found.values())


def read_conditions(
    file: ScenarioFile, checked_map: CheckedMap, ground: Ground
) -> tuple[Condition, ...]:
    found, faults = [], checked_map.faults
    for n, entry in enumerate(file.conditions, 1):
        place = f"conditions[{n}]"
        clear, within = _clear(checked_map, ground, f"{place}.clear", entry)
        if len(clear) > MOST_PLACES:
            facts = {"count": len(clear), "most": MOST_PLACES}
            faults.add(f"{place}.clear", "ak.file.too-many-hexes", **facts)
        listed = entry.clear if isinstance(entry.clear, list) else clear
        on_the_map = entry.holds or listed or entry.road or entry.exits
        if not on_the_map and entry.inflicts is None and entry.suffers_at_most is None:
            faults.add(place, "ak.file.empty-condition")
        if entry.edge and not entry.exits:
            faults.add(f"{place}.edge", "ak.victory.edge-alone")
        if entry.road and not len(entry.road) == len(set(entry.road)) == 2:
            faults.add(f"{place}.road", "ak.victory.road-ends")
        road = tuple(checked_map.hexes(f"{place}.road", entry.road))
        found.append(
            entry.as_condition()._replace(
                holds=tuple(land_hexes(checked_map, ground.ocean, f"{place}.holds", entry.holds)),
                clear=tuple(clear[:MOST_PLACES]),
                road=road if len(road) == 2 else (),
                within=within,
                exits=entry.exits,
                edge=entry.edge,
                kinds=tuple(entry.kinds),
            )
        )
    for fault in contradictions(found, file.victory.as_grading(), file.sides):
        faults.add(fault.place, fault.cause.code, **fault.cause.params)
    return tuple(found)


def _clear(
    checked_map: CheckedMap, ground: Ground, place: str, entry: ConditionEntry
) -> tuple[list[Hex], int]:
    """The hexes to keep clear, and the distance from them at which an enemy counts."""
    region = entry.clear
    if isinstance(region, list):
        return land_hexes(checked_map, ground.ocean, place, region), entry.within
    # One hex or one edge with a distance is shorter to say and to flag than all that it covers.
    keys = region.model_dump(exclude_defaults=True).keys()
    if keys in ({"of", "within"}, {"edge", "depth"}) and not entry.road:
        middle = region_hexes(checked_map, place, RegionEntry(of=region.of, edge=region.edge))
        within = entry.within + region.within + region.depth - 1
        if ground.ocean.isdisjoint(middle) and within <= MOST_WITHIN:
            return list(middle), within
    hexes = region_hexes(checked_map, place, region)
    return [hex for hex in hexes if hex not in ground.ocean], entry.within
