"""What stays the same through a game."""

from typing import get_args

from sangar.afrika_korps import drawing
from sangar.afrika_korps.game import AfrikaKorps
from sangar.afrika_korps.rules.ditch import FILLED
from sangar.afrika_korps.rules.hexes import name
from sangar.afrika_korps.rules.pieces import Piece
from sangar.afrika_korps.rules.scenario import Condition, Scenario
from sangar.afrika_korps.rules.state import Phase
from sangar.core import JsonObject, Message
from sangar.wording import Wording


def picture(game: AfrikaKorps) -> str:
    return game.map_picture()


def layout(game: AfrikaKorps, words: Wording) -> JsonObject:
    scenario = game.scenario
    faces = drawing.counter_faces(scenario)
    worth = {objective.hex: objective.points for objective in scenario.objectives}
    return {
        "size": drawing.map_size(scenario),
        "colours": drawing.side_colours(scenario),
        "phases": {phase: words(f"ak.phase.{phase}") for phase in get_args(Phase)},
        "sequence": [],
        "aims": " ".join(map(words.say, _aims(scenario))),
        "scored": True,
        "chapters": {"ak.event.turn": 1},
        "brief": [
            "ak.event.holds",
            "ak.event.holds-all",
            "ak.event.ends-segment",
            "ak.event.moves",
        ],
        "symbols": drawing.symbols(scenario),
        "radius": drawing.HEX_RADIUS,
        "counter": drawing.COUNTER,
        "filled": FILLED,
        "centres": {
            name(hex): [round(along, 1) for along in drawing.hex_centre(scenario, hex)]
            for hex in scenario.grid.centres
        },
        "prizes": {name(hex): worth.get(hex) for hex in scenario.prizes},
        "exits": [
            {"side": side.id, "edge": edge}
            for side in scenario.sides.values()
            for edge in side.exit_points
        ],
        "pieces": {id: _piece(piece, faces[id]) for id, piece in scenario.pieces.items()},
    }


def _piece(piece: Piece, faces: dict[str, str]) -> JsonObject:
    return {
        "faces": faces,
        "steps": piece.type.steps,
        "leader": not piece.type.is_unit,
        "arrives": piece.counter.arrives,
    }


def _aims(scenario: Scenario) -> list[Message]:
    aims = [Message("ak.aim.score", {"turns": scenario.turns})]
    if scenario.margin:
        aims.append(Message("ak.aim.margin", {"margin": scenario.margin}))
    if scenario.objectives:
        aims.append(Message("ak.aim.objectives"))
    for side in scenario.sides.values():
        if side.loss_rate != 1:
            aims.append(Message("ak.aim.loss-rate", {"side": side.id, "rate": side.loss_rate}))
        aims += [
            Message("ak.aim.exit", {"side": side.id, "edge": edge, "points": points})
            for edge, points in side.exit_points.items()
        ]
    return aims + [_condition(condition) for condition in scenario.conditions]


def _condition(condition: Condition) -> Message:
    side, points, holds, inflicts, suffers = condition
    terms = [Message("ak.text.holds", {"hexes": [*map(name, holds)]})] if holds else []
    terms += [
        Message(code, {"points": limit})
        for code, limit in (("ak.text.inflicts", inflicts), ("ak.text.suffers", suffers))
        if limit is not None
    ]
    return Message("ak.aim.condition", {"side": side, "points": points, "terms": terms})
