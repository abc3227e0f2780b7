"""What each piece of an active group should do."""

from sangar.games.afrika_korps.bots.bands import fights
from sangar.games.afrika_korps.bots.fire import best_assault
from sangar.games.afrika_korps.bots.groups import still_to_act
from sangar.games.afrika_korps.bots.movement import best_post, best_refuge
from sangar.games.afrika_korps.bots.regular.field import Field
from sangar.games.afrika_korps.bots.regular.manoeuvre import best_move, best_push, prizes
from sangar.games.afrika_korps.bots.regular.shots import best_shot
from sangar.games.afrika_korps.bots.tasks import best_task
from sangar.games.afrika_korps.bots.transport import deliver, pick_up
from sangar.games.afrika_korps.bots.worth import Choice, best
from sangar.games.afrika_korps.rules.orders import TaskOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State

_RALLYING = 0.13
"""The share of a unit's worth that an attempt to recover is likely to bring back."""
_GOOD_SHOT = 0.7
"""No move is looked for by a unit with one as good, until the last turns."""


def next_action(state: State, field: Field) -> Choice | None:
    able = still_to_act(state)
    if able and not able[0].spent:
        # Leaders rally first, so as to help those round them.
        able.sort(key=lambda piece: piece.type.is_unit or piece.state == "good")
    return next(filter(None, (best_action(state, field, p) for p in able)), None)


def best_action(state: State, field: Field, piece: Piece) -> Choice | None:
    shaken = piece.state != "good"
    if piece.demoralised or piece.aboard or (shaken and not piece.type.is_unit):
        return _recovery(field, piece) if shaken else None
    if not piece.type.is_unit:
        return None if _is_posted(state, field, piece) else best_post(state, field.view, piece)
    if piece.id == state.group.second_shot:
        return best_shot(state, field, piece)
    return _unit_action(state, field, piece)


def _unit_action(state: State, field: Field, piece: Piece) -> Choice | None:
    view, shaken = field.view, piece.state != "good"
    task = _recovery(field, piece) if shaken else None
    if not shaken or view.mission(piece).kind == "exit":
        task = best([task, best_task(state, view, piece)])
    if piece.type.is_transport:
        if state.passengers(piece):
            return best([task, deliver(state, view, piece)])
        if lift := pick_up(state, view, piece):
            return lift
        if not fights(state, piece):
            return best([task, _errand(state, field, piece)])
    found = task
    if not piece.spent:
        found = best([task, best_shot(state, field, piece), best_assault(state, view, piece)])
    beat = found.worth if found else 0
    if piece.type.kind == "gun":
        return best([found, best_push(state, field, piece)])
    if (beat >= _GOOD_SHOT and field.turns_left > 2) or (found and state.is_engaged(piece)):
        return found
    return best_move(state, field, piece, field.stance, beat) or found


def _recovery(field: Field, piece: Piece) -> Choice | None:
    worth = _RALLYING * piece.steps * field.step_worth(piece)
    return None if piece.spent else Choice(max(worth, 0.2), TaskOrder("recover", piece.id))


def _errand(state: State, field: Field, truck: Piece) -> Choice | None:
    """An empty truck bars the way into a hex that scores, or else keeps out of harm's way."""
    if field.turns_left <= 2 and prizes(state, field, truck):
        return best_move(state, field, truck, field.stance, 0)
    return None if truck.spent else best_refuge(state, field.view, truck)


def _is_posted(state: State, field: Field, leader: Piece) -> bool:
    """He has company, and all his band is within call."""
    near = (leader.at, *field.ground.grid.neighbours[leader.at])
    units = field.view.band(leader).units
    return any(unit.at == leader.at for unit in units) and all(unit.at in near for unit in units)
