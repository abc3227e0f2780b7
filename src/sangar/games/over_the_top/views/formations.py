"""When and where formations arrive, are released or withdraw, in words; and a scenario's events."""

from collections.abc import Iterator

from sangar.core import Message, Text
from sangar.core.scenario_events import RULE, ScenarioEvent
from sangar.games.over_the_top.notation import centimetres
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.edges import strip
from sangar.games.over_the_top.rules.scenario import Entry, Formation, Scenario
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.views.conditions import place_name
from sangar.games.over_the_top.views.payloads import WaveLayout
from sangar.i18n import Wording
from sangar.interfaces.scenario_events import UNSEEN_FORCE, describe
from sangar.interfaces.views import RuleInForce

_IN_FIGURES_AND_CENTIMETRES = {
    "scenario-event.when.suffers": "ott.waves.when.suffers",
    "scenario-event.when.inflicts": "ott.waves.when.inflicts",
    "scenario-event.visibility": "ott.event.visibility",
}


def event_rules(scenario: Scenario, words: Wording) -> Iterator[RuleInForce]:
    """`words` names the sides and the units."""
    for event in scenario.events:
        yield RuleInForce(describe_event(scenario, event, words), RULE, "event")
    for formation in scenario.formations.values():
        if lines := [*map(words.say, timetable(formation))]:
            who = {"formation": formation.name, "side": formation.side, "units": formation.units}
            # The players may be about to buy other units for a share.
            code = "ott.waves.who-by-share" if formation.share else "ott.waves.who"
            heading = words(code, **who, share=formation.share)
            yield RuleInForce(" ".join([heading, *lines]), "reinforcements", "event")


def describe_event(scenario: Scenario, event: ScenarioEvent, words: Wording) -> str:
    def force(id: str) -> Text | Message:
        return scenario.formations[id].name if id in scenario.formations else UNSEEN_FORCE

    def place(number: str) -> str:
        return place_name(scenario, int(number) - 1, words)

    return describe(event, force, place, words, _IN_FIGURES_AND_CENTIMETRES)


def timetable(formation: Formation) -> Iterator[Message]:
    if formation.zone:
        yield Message("ott.waves.deploys", {"where": _within(formation.zone)}, "reinforcements")
    if formation.entry:
        facts = {"when": _arrival(formation), "where": _where(formation.entry)}
        yield Message("ott.waves.enters", facts, "reinforcements")
    if formation.released:
        yield Message("ott.waves.released", {"turn": formation.released}, "frozen")
    elif formation.frozen:
        yield Message("ott.waves.frozen", {}, "frozen")
    if formation.withdraws:
        yield Message("ott.waves.withdraws", {"turn": formation.withdraws}, "frozen")


def formation_facts(state: State, unit: Unit) -> Iterator[Message]:
    """For a unit's card: its formation, and what is still to come of that one's timetable."""
    if unit.exited:
        yield Message("ott.exit.gone", {"unit": unit.id}, "conditions")
    elif unit.withdrawn:
        yield Message("ott.waves.has-withdrawn", {}, "frozen")
    elif formation := state.scenario.formation_of.get(unit.id):
        yield Message("ott.waves.formation", {"formation": formation.name}, "reinforcements")
        if not unit.reserve:
            formation = formation._replace(entry=None)
        if not state.is_frozen(unit):
            formation = formation._replace(frozen=False, released=None)
        yield from timetable(formation._replace(zone=None))


def entry_area(scenario: Scenario, wave: Formation) -> Outline | None:
    """None if it is not a wave, or if it enters by an edge that is still to be rolled for."""
    if wave.entry is None:
        return None
    edge = wave.entry.edge or scenario.sides[wave.side].edge
    return wave.entry.zone or (strip(scenario.table, edge, wave.entry.depth) if edge else None)


def waves(scenario: Scenario) -> list[WaveLayout]:
    return [
        {"side": wave.side, "units": list(wave.units), "outline": area.points}
        for wave in scenario.formations.values()
        if (area := entry_area(scenario, wave))
    ]


def _arrival(formation: Formation) -> Message:
    if formation.roll:
        facts = {"turn": formation.arrives or 1, "need": formation.roll}
        return Message("ott.waves.on-a-roll", facts)
    if formation.arrives:
        return Message("ott.waves.on-turn", {"turn": formation.arrives})
    return Message("ott.waves.on-an-event")


def _where(entry: Entry) -> Message:
    if entry.zone:
        return _within(entry.zone)
    code = "ott.waves.by-edge" if entry.edge else "ott.waves.by-own-edge"
    return Message(code, {"edge": entry.edge, "depth": entry.depth})


def _within(zone: Outline) -> Message:
    west, north, east, south = (centimetres(round(length)) for length in zone.box)
    return Message("ott.waves.in-zone", {"from": f"{west},{north}", "to": f"{east},{south}"})
