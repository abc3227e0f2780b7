"""The position as plain data."""

from sangar.core import JsonObject
from sangar.core.patches import Patch, difference, replaced
from sangar.games.afrika_korps.rules import victory
from sangar.games.afrika_korps.rules.bombardment import batteries_left
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.opportunity_fire import movers
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.routes import points
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.turn import initiative


def summary(state: State) -> JsonObject:
    pieces = {piece.id: _piece(state, piece) for piece in state.pieces.values()}
    parts = _turn(state) | _score(state) | _control(state) | _segment(state) | _ground(state)
    return parts | {"pieces": pieces}


def changes(before: State, after: State) -> Patch:
    """A part that goes over all the pieces or hexes is compared only if it may have changed."""
    pieces = list(replaced(before.pieces, after.pieces))
    parts = [_turn, _segment]
    losses = any((old.steps, old.status) != (new.steps, new.status) for old, new in pieces)
    if losses or "over" in (before.phase, after.phase):
        parts.append(_score)
    if before.control is not after.control:
        parts.append(_control)
    if before.fog.marks.last_seen != after.fog.marks.last_seen:
        pieces = list(zip(before.pieces.values(), after.pieces.values(), strict=True))
    if before.obstacles is not after.obstacles or before.fog.marks != after.fog.marks:
        parts.append(_ground)
    patch = [step for part in parts for step in difference(part(before), part(after))]
    for old, new in pieces:
        patch += difference(_piece(before, old), _piece(after, new), ("pieces", new.id))
    return patch


def _turn(state: State) -> JsonObject:
    scenario = state.scenario
    return {
        "turn": state.turn,
        "turns": scenario.turns,
        "phase": state.phase,
        "to_act": state.to_act,
        "result": state.result,
        "night": state.night,
        "visibility": scenario.visibility(state.turn),
        "batteries": {side: list(batteries_left(state, side)) for side in scenario.sides},
    }


def _score(state: State) -> JsonObject:
    """Until the game is over, this depends only on the pieces' steps and status."""
    sides = state.scenario.sides
    return {
        "score": victory.score(state),
        "losses": {side: victory.loss_points(state, side) for side in sides},
        "initiative": {side: initiative(state, side) for side in sides},
    }


def _control(state: State) -> JsonObject:
    return {"control": {name(hex): state.control.get(hex) for hex in state.scenario.scoring_hexes}}


def _segment(state: State) -> JsonObject:
    ledger = state.this_turn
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
    ground, (wire, ditches, minefields) = state.scenario.ground, state.obstacles
    unknown = state.fog.marks.unknown_mines
    return {
        "wire": [name(hex) for hex in sorted(wire)],
        "ditch": [name(hex) for hex in sorted(ditches)],
        "ditch_work": {name(hex): done for hex, done in sorted(ditches.items()) if done},
        "minefields": {
            name(hex): None if hex in unknown else n for hex, n in sorted(minefields.items())
        },
        "entrenchments": [name(hex) for hex in sorted(ground.entrenchments)],
        "levels": {name(hex): level for hex, level in ground.levels.items()},
    }


def _piece(state: State, piece: Piece) -> JsonObject:
    facts: JsonObject = {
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
    if state.scenario.rules.fog_of_war:
        mark = state.fog.marks.last_seen.get(piece.id)
        facts["last_seen"] = mark and {"at": name(mark[0]), "turn": mark[1]}
    return facts
