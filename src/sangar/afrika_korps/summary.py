"""The position as plain data."""

from sangar.afrika_korps.rules import victory
from sangar.afrika_korps.rules.bombardment import batteries_left
from sangar.afrika_korps.rules.hexes import name
from sangar.afrika_korps.rules.opportunity_fire import movers
from sangar.afrika_korps.rules.pieces import Piece, ids
from sangar.afrika_korps.rules.routes import points
from sangar.afrika_korps.rules.state import State
from sangar.afrika_korps.rules.turn import initiative
from sangar.core import JsonObject


def summary(state: State) -> JsonObject:
    scenario, sides = state.scenario, state.scenario.sides
    return {
        "turn": state.turn,
        "turns": scenario.turns,
        "phase": state.phase,
        "to_act": state.to_act,
        "result": state.result,
        "score": victory.score(state),
        "losses": {side: victory.loss_points(state, side) for side in sides},
        "control": {name(hex): state.control.get(hex) for hex in scenario.prizes},
        "night": state.night,
        "visibility": scenario.visibility(state.turn),
        "initiative": {side: initiative(state, side) for side in sides},
        "batteries": {side: list(batteries_left(state, side)) for side in sides},
        **_segment(state),
        **_ground(state),
        "pieces": {piece.id: _piece(piece) for piece in state.pieces.values()},
    }


def _segment(state: State) -> JsonObject:
    ledger = state.ledger
    asked = movers(state) if state.phase == "opportunity" else []
    return {
        "active": ids(state.survivors(state.group.active)),
        "led": ids(state.survivors(state.group.led)),
        "moving": _moving(state),
        "question": {"pieces": ids(asked), "hex": name(asked[0].at)} if asked else None,
        "segments": ledger.segments,
        "passed": ledger.passed,
        "tally": {side: ledger.tally.count(side) for side in state.scenario.sides},
    }


def _moving(state: State) -> JsonObject | None:
    move = state.move
    if move is None or move.over or not state.pieces[move.pieces[0]].at:
        return None
    return {"piece": move.pieces[0], "used": float(points(move.used))}


def _ground(state: State) -> JsonObject:
    ground, (wire, ditches, minefields) = state.scenario.ground, state.works
    return {
        "wire": [name(hex) for hex in sorted(wire)],
        "ditch": [name(hex) for hex in sorted(ditches)],
        "ditch_work": {name(hex): done for hex, done in sorted(ditches.items()) if done},
        "minefields": {name(hex): strength for hex, strength in sorted(minefields.items())},
        "entrenchments": [name(hex) for hex in sorted(ground.entrenchments)],
        "levels": {name(hex): level for hex, level in ground.levels.items()},
    }


def _piece(piece: Piece) -> JsonObject:
    return {
        "side": piece.side,
        "nation": piece.nation.id,
        "type": piece.type.id,
        "at": name(piece.at) if piece.at else None,
        "aboard": piece.aboard,
        "steps": piece.steps,
        "state": piece.state,
        "spent": piece.spent,
        "dug_in": piece.dug_in,
        "digging": bool(piece.digging) and not piece.dug_in,
        "exposed": piece.exposed,
        "status": piece.status,
    }
