"""Reading a scenario's events, and finding the events and formations that cannot work."""

from collections.abc import Callable, Iterator

from sangar.core import Fault, Message
from sangar.core.scenario_events import ScenarioEvent
from sangar.files.scenario_events import Possibilities, impossible_events, read_events
from sangar.games.afrika_korps.files.maps import CheckedMap, land_hexes
from sangar.games.afrika_korps.files.schema import ScenarioFile
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.scenario import Formation, Scenario
from sangar.games.afrika_korps.rules.terrain import Ground
from sangar.games.afrika_korps.rules.victory import most_loss_points


def events_of(
    file: ScenarioFile, checked_map: CheckedMap, ground: Ground
) -> tuple[ScenarioEvent, ...]:
    for n, entry in enumerate(file.events, 1):
        land_hexes(checked_map, ground.ocean, f"events[{n}].takes", entry.takes)
        land_hexes(checked_map, ground.ocean, f"events[{n}].enemy_takes", entry.enemy_takes)
    forces = {str(id): None if side.unseen else side.formations for id, side in file.sides.items()}
    return read_events(file.events, forces, checked_map.faults)


def event_faults(scenario: Scenario, can_take: Callable[[str, Hex, int], bool]) -> list[Fault]:
    """`can_take` says whether a side could hold a hex by the end of a turn."""
    losses = {side: most_loss_points(scenario, side) for side in scenario.sides}
    limits = Possibilities(
        scenario.turns, scenario.enemy_of, losses, lambda side, at, by: can_take(side, int(at), by)
    )
    never = impossible_events(scenario.all_events, limits)
    possible = [event for n, event in enumerate(scenario.all_events) if n not in never]
    faults = [fault for n, fault in never.items() if n < len(scenario.events)]
    for formation in scenario.formations.values():
        faults += _formation_faults(scenario, formation, possible)
    for side in scenario.sides.values():
        for n, battery in enumerate(side.batteries, 1):
            if min(battery.turns) > scenario.turns:
                late = Message("ak.never.battery", {"turns": scenario.turns})
                faults.append(Fault(f"sides.{side.id}.batteries[{n}].turns", late))
    return faults


def _formation_faults(
    scenario: Scenario, formation: Formation, possible: list[ScenarioEvent]
) -> Iterator[Fault]:
    id, place = formation.id, f"sides.{formation.side}.formations.{formation.id}"
    arrival = min((event.turn for event in possible if id in event.arrive), default=None)
    leaves = formation.withdraws or scenario.turns + 1
    if not scenario.members(id):
        yield Fault(place, Message("ak.file.empty-formation", {"formation": formation.name}))
    if formation.entry and (arrival is None or arrival >= leaves):
        yield Fault(f"{place}.arrives", Message("ak.never.arrives", {"formation": formation.name}))
    if formation.frozen and not any(id in e.release and e.turn < leaves for e in possible):
        yield Fault(f"{place}.frozen", Message("ak.never.released", {"formation": formation.name}))
    if formation.withdraws and not any(id in event.withdraw for event in possible):
        cause = Message("ak.never.withdraws", {"formation": formation.name})
        yield Fault(f"{place}.withdraws", cause)
    if formation.entry and scenario.ground.ocean.issuperset(formation.entry):
        yield Fault(f"{place}.entry", Message("ak.never.lands"))
    for n, event in enumerate(scenario.events, 1):
        for key, applies in (("arrive", formation.entry), ("release", formation.frozen)):
            if id in getattr(event, key) and not applies:
                cause = Message(f"ak.never.to-{key}", {"formation": formation.name})
                yield Fault(f"events[{n}].{key}", cause)
