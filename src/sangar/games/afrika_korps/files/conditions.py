"""Reading a scenario's victory conditions."""

from sangar.core.victory import Condition
from sangar.files.victory import contradictions
from sangar.games.afrika_korps.files.maps import CheckedMap, land_hexes
from sangar.games.afrika_korps.files.schema import ScenarioFile
from sangar.games.afrika_korps.rules.terrain import Ground


def read_conditions(
    file: ScenarioFile, checked_map: CheckedMap, ground: Ground
) -> tuple[Condition, ...]:
    found, faults = [], checked_map.faults
    for n, entry in enumerate(file.conditions, 1):
        place = f"conditions[{n}]"
        on_the_map = entry.holds or entry.clear or entry.road or entry.exits
        if not on_the_map and entry.inflicts is None and entry.suffers_at_most is None:
            faults.add(place, "ak.file.empty-condition")
        if entry.edge and not entry.exits:
            faults.add(f"{place}.edge", "ak.victory.edge-alone")
        if len(set(entry.road)) == 1:
            faults.add(f"{place}.road", "ak.victory.road-ends")
        road = tuple(checked_map.hexes(f"{place}.road", entry.road))
        found.append(
            entry.as_condition()._replace(
                holds=tuple(land_hexes(checked_map, ground.ocean, f"{place}.holds", entry.holds)),
                clear=tuple(land_hexes(checked_map, ground.ocean, f"{place}.clear", entry.clear)),
                road=road if len(road) == 2 else (),
                within=entry.within,
                exits=entry.exits,
                edge=entry.edge,
                kinds=tuple(entry.kinds),
            )
        )
    for fault in contradictions(found, file.victory.as_grading(), file.sides):
        faults.add(fault.place, fault.cause.code, **fault.cause.params)
    return tuple(found)
