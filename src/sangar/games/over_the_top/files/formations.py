"""Reading a scenario's formations and events, and finding those that cannot work."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from sangar.core import Fault, Message
from sangar.core.scenario_events import ScenarioEvent
from sangar.files.document import key_path
from sangar.files.faults import Faults
from sangar.files.scenario_events import Possibilities, check_events, event_of, impossible_events
from sangar.files.user_text import hint, quoted
from sangar.games.over_the_top.files.schema import (
    FormationEntry,
    ScenarioFile,
    SideEntry,
    WaveEntry,
    millimetres,
    points_in_millimetres,
)
from sangar.games.over_the_top.rules.army import Unit, cost
from sangar.games.over_the_top.rules.scenario import Entry, Formation, Scenario
from sangar.games.over_the_top.rules.shapes import Outline


def unknown_formations(file: ScenarioFile) -> Iterator[Fault]:
    taken: set[str] = set()
    for id, side in file.sides.items():
        known = side.formations or {}
        for name in (name for name in known if name in taken):
            place = key_path(["sides", id, "formations", name])
            yield Fault(place, Message("ott.file.same-id", {"id": name}))
        taken.update(known)
        for n, unit in enumerate(side.units or ()):
            if unit.formation and unit.formation not in known:
                unknown = {"word": quoted(unit.formation), "hint": hint(unit.formation, known)}
                place = key_path(["sides", id, "units", n, "formation"])
                yield Fault(place, Message("file.unknown-value", unknown))


def read_formations(file: ScenarioFile, units: Sequence[Unit]) -> dict[str, Formation]:
    formations = {}
    for side, terms in file.sides.items():
        members = _members(terms, [unit for unit in units if unit.side == side])
        for id, entry in (terms.formations or {}).items():
            formations[id] = Formation(
                id,
                side,
                entry.name or id,
                tuple(unit for unit, formation in members.items() if formation == id),
                _outline(entry.zone),
                _entry(entry),
                entry.arrives,
                entry.roll,
                entry.frozen or bool(entry.released),
                entry.released,
                entry.withdraws,
                entry.share,
            )
    return formations


def with_reserves(units: Sequence[Unit], formations: Mapping[str, Formation]) -> tuple[Unit, ...]:
    held_back = {id for each in formations.values() if each.entry for id in each.units}
    return tuple(
        unit._replace(reserve=True) if unit.waiting and unit.id in held_back else unit
        for unit in units
    )


def read_events(file: ScenarioFile) -> tuple[ScenarioEvent, ...]:
    return tuple(
        event._replace(
            takes=tuple(map(str, event.takes)), enemy_takes=tuple(map(str, event.enemy_takes))
        )
        for event in map(event_of, file.events or ())
    )


def _members(side: SideEntry, army: Sequence[Unit]) -> dict[str, str | None]:
    """Each unit's formation. Shares are taken from the end of the list, the last share first."""
    members = {u.id: entry.formation for u, entry in zip(army, side.units or (), strict=True)}
    free = [unit for unit in army if unit.waiting and not members[unit.id]]
    whole, owed = cost(unit.bought for unit in army), 0
    for id, formation in reversed((side.formations or {}).items()):
        owed += whole * (formation.share or 0)  # in hundredths of a point
        while free and formation.share:
            price = 100 * free[-1].bought.points
            if 2 * owed < price and id in members.values():
                break
            members[free.pop().id] = id
            owed -= price
    return members


def _entry(formation: FormationEntry) -> Entry | None:
    if formation.entry is None and not (formation.arrives or formation.roll):
        return None
    entry = formation.entry or WaveEntry()
    edge = None if entry.edge == "own" else entry.edge
    return Entry(edge, millimetres(entry.depth), _outline(entry.zone))


def _outline(corners: Sequence[tuple[float, float]] | None) -> Outline | None:
    return Outline(points_in_millimetres(corners)) if corners else None


def place_of(formation: Formation, *keys: str) -> str:
    return key_path(["sides", formation.side, "formations", formation.id, *keys])


def zones_of(scenario: Scenario) -> Iterator[tuple[Formation, tuple[str, ...], Outline]]:
    """Each zone that a formation has, with its keys under the formation."""
    for each in scenario.formations.values():
        if each.zone:
            yield each, ("zone",), each.zone
        if each.entry and each.entry.zone:
            yield each, ("entry", "zone"), each.entry.zone


def formation_faults(scenario: Scenario) -> Iterator[Fault]:
    """The faults of formations and events that keep a scenario from being played."""
    formations = scenario.formations.values()
    forces = {
        id: None if side.unseen else [each.id for each in formations if each.side == id]
        for id, side in scenario.sides.items()
    }
    check_events(scenario.events, forces, faults := Faults("events"))
    yield from faults.found
    count = len(scenario.objectives)
    for n, event in enumerate(scenario.events):
        for key in ("takes", "enemy_takes"):
            for number in (int(place) for place in getattr(event, key) if int(place) > count):
                cause = Message("ott.waves.fault.no-objective", {"number": number})
                yield Fault(key_path(["events", n, key]), cause)
    placed = {unit.id for unit in scenario.units if not unit.waiting}
    for wave in (each for each in formations if each.entry):
        for key in (key for key in ("zone", "frozen") if getattr(wave, key)):
            yield Fault(place_of(wave, key), Message("ott.waves.fault.entry-excludes"))
        if ids := [id for id in wave.units if id in placed]:
            yield Fault(place_of(wave), Message("ott.waves.fault.placed", {"ids": ids}))


def unmet_events(scenario: Scenario, can_reach: Callable[[str, int, int], bool]) -> list[Fault]:
    """`can_reach` says whether a side could reach an objective, by its index, in so many turns."""
    sides, events = scenario.sides, scenario.all_events
    if not events and not scenario.formations:
        return []
    limits = Possibilities(
        scenario.turns,
        {side: scenario.enemy_of(side) for side in sides},
        {side: sum(u.bought.size for u in scenario.units if u.side == side) for side in sides},
        lambda side, place, turns: can_reach(side, int(place) - 1, turns),
    )
    never = impossible_events(events, limits)
    faults = [_in_figures(fault) for n, fault in never.items() if n < len(scenario.events)]
    possible = [event for n, event in enumerate(events) if n not in never]
    for formation in scenario.formations.values():
        for place, code in _idle(scenario, formation, possible):
            faults.append(Fault(place, Message(code, {"formation": formation.name})))
    return faults


def _in_figures(fault: Fault) -> Fault:
    if fault.cause.code != "scenario-event.never.losses":
        return fault
    return fault._replace(cause=Message("ott.waves.never.losses", fault.cause.params))


def _idle(
    scenario: Scenario, formation: Formation, possible: Sequence[ScenarioEvent]
) -> Iterator[tuple[str, str]]:
    id, leaves = formation.id, formation.withdraws or scenario.turns + 1
    in_time = [event for event in possible if event.turn < leaves]
    if not formation.units:
        yield place_of(formation), "ott.waves.never.units"
    if formation.entry and not any(id in event.arrive for event in in_time):
        yield place_of(formation, "arrives"), "ott.waves.never.arrives"
    if formation.frozen and not any(id in event.release for event in in_time):
        yield place_of(formation, "frozen"), "ott.waves.never.released"
    if formation.withdraws and not any(id in event.withdraw for event in possible):
        yield place_of(formation, "withdraws"), "ott.waves.never.withdraws"
    for n, event in enumerate(scenario.events):
        if id in event.arrive and not formation.entry:
            yield key_path(["events", n, "arrive"]), "ott.waves.never.to-arrive"
        if id in event.release and not formation.frozen:
            yield key_path(["events", n, "release"]), "ott.waves.never.to-release"
