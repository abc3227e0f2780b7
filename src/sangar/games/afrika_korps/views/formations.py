"""When and where formations arrive, are released or withdraw, in words; and a scenario's events."""

from collections.abc import Iterator, Sequence
from functools import partial

from sangar.core import Message, Text
from sangar.core.scenario_events import ScenarioEvent
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.reinforcements import RULE
from sangar.games.afrika_korps.rules.scenario import Formation, Scenario
from sangar.games.afrika_korps.views.payloads import Reinforcement
from sangar.i18n import Wording
from sangar.interfaces.scenario_events import UNSEEN_FORCE, describe, event_rules, special_rules
from sangar.interfaces.views import RuleInForce


def added_rules(game: AfrikaKorps, words: Wording) -> list[RuleInForce]:
    """The special rules, the events, and the timetables of formations and batteries."""
    scenario = game.scenario
    return [
        *special_rules(game.document, words),
        *event_rules(scenario.events, partial(_force_name, scenario), str, words),
        *(
            RuleInForce(words.say(line), line.rule or RULE, "event")
            for line in _timetable(scenario)
        ),
    ]


def describe_event(scenario: Scenario, event: ScenarioEvent, words: Wording) -> str:
    return describe(event, partial(_force_name, scenario), str, words)


def arrival(scenario: Scenario, piece: Piece) -> Message:
    """When a piece comes on, if it does so by its formation's entry hexes."""
    carrier = scenario.pieces[piece.aboard] if piece.aboard else piece
    return _arrival(scenario.formations[carrier.counter.formation or ""])


def enters_by_choice(scenario: Scenario, piece: Piece) -> bool:
    return bool(scenario.entry_of(scenario.pieces[piece.aboard] if piece.aboard else piece))


def reinforcements(scenario: Scenario, words: Wording) -> list[Reinforcement]:
    return [
        {
            "side": formation.side,
            "name": words.text(formation.name),
            "when": words.say(_arrival(formation)),
            "hexes": [name(hex) for hex in formation.entry if hex not in scenario.ground.ocean],
            "pieces": [
                piece.id
                for piece in scenario.pieces.values()
                if scenario.pieces[piece.aboard or piece.id].counter.formation == formation.id
            ],
        }
        for formation in scenario.formations.values()
        if formation.entry
    ]


def _force_name(scenario: Scenario, id: str) -> Text | Message:
    formation = scenario.formations.get(id)
    return formation.name if formation else UNSEEN_FORCE


def _timetable(scenario: Scenario) -> Iterator[Message]:
    for formation in scenario.formations.values():
        who = {"formation": formation.name, "side": formation.side}
        if formation.entry:
            facts = {"when": _arrival(formation), "where": _where(scenario, formation.entry)}
            yield Message("ak.timetable.enters", who | facts)
        if formation.released:
            yield Message("ak.timetable.released", who | {"turn": formation.released}, "frozen")
        elif formation.frozen:
            yield Message("ak.timetable.frozen", who, "frozen")
        if formation.withdraws:
            yield Message("ak.timetable.withdraws", who | {"turn": formation.withdraws}, "frozen")
    for side in scenario.sides.values():
        for battery in side.batteries:
            yield Message("ak.timetable.battery", {"side": side.id, **battery._asdict()}, "frozen")


def _arrival(formation: Formation) -> Message:
    if formation.roll:
        return Message("ak.arrival.roll", {"turn": formation.arrives or 1, "need": formation.roll})
    if formation.arrives:
        return Message("ak.arrival.turn", {"turn": formation.arrives})
    return Message("ak.arrival.event")


def _where(scenario: Scenario, hexes: Sequence[Hex]) -> Message:
    if edge := scenario.grid.edge_made_of(hexes):
        return Message("ak.arrival.edge", {"edge": edge})
    return Message("ak.arrival.hexes", {"hexes": [*map(name, hexes)]})
