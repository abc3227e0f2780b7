"""What the page needs in order to draw any position: sizes, colours, symbols and pieces."""

from typing import get_args

from sangar.games.afrika_korps import drawing
from sangar.games.afrika_korps.drawing.far_faces import far_faces
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules.ditch import FILLED
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.state import Phase
from sangar.games.afrika_korps.views import briefing
from sangar.games.afrika_korps.views.conditions import victory_text
from sangar.games.afrika_korps.views.formations import reinforcements
from sangar.games.afrika_korps.views.payloads import Layout, PieceLayout
from sangar.i18n import Wording
from sangar.interfaces.payloads import Point


def picture(game: AfrikaKorps) -> str:
    return game.map_picture()


def layout(game: AfrikaKorps, words: Wording) -> Layout:
    scenario = game.scenario
    faces = drawing.counter_faces(scenario)
    far_symbols, far = far_faces(scenario)
    worth = {objective.hex: objective.points for objective in scenario.objectives}
    return {
        "size": drawing.map_size(scenario),
        "colours": drawing.side_colours(scenario),
        "phases": {phase: words(f"ak.phase.{phase}") for phase in get_args(Phase)},
        "sequence": [],
        "aims": briefing.aims(scenario, words, listing=False),
        "rules": [rule.payload() for rule in briefing.rules_in_force(game, words)],
        "forces": {
            id: {"began": piece.steps, "tally": words(briefing.loss_tally(piece))}
            for id, piece in scenario.pieces.items()
        },
        "scored": not scenario.grading.needs,
        "conditions": victory_text(scenario, words).layout(),
        "chapters": {"ak.event.turn": 1},
        "brief": [
            "ak.event.holds",
            "ak.event.holds-all",
            "ak.event.ends-segment",
            "ak.event.moves",
        ],
        "symbols": drawing.symbols(scenario) + str(far_symbols),
        "radius": drawing.HEX_RADIUS,
        "counter": drawing.COUNTER,
        "filled": FILLED,
        "centres": {name(hex): _centre(scenario, hex) for hex in scenario.grid.centres},
        "objectives": {name(hex): worth.get(hex) for hex in scenario.flagged_hexes},
        "exits": [
            {"side": side.id, "edge": edge}
            for side in scenario.sides.values()
            for edge in scenario.exit_edges[side.id]
            if scenario.rules.exit
        ],
        "reinforcements": reinforcements(scenario, words),
        "pieces": {id: _piece(piece, faces[id], far[id]) for id, piece in scenario.pieces.items()},
        "fog_of_war": scenario.rules.fog_of_war,
    }


def _centre(scenario: Scenario, hex: Hex) -> Point:
    x, y = drawing.hex_centre(scenario, hex)
    return round(x, 1), round(y, 1)


def _piece(piece: Piece, faces: dict[str, str], far: dict[str, str]) -> PieceLayout:
    return {
        "faces": faces,
        "far_faces": far,
        "leader": not piece.type.is_unit,
        "arrives": piece.counter.arrives,
    }
