"""What a piece can do where it stands, other than to attack."""

from collections.abc import Iterator

from sangar.games.afrika_korps.bots.appraisal import Appraisal
from sangar.games.afrika_korps.bots.movement import is_in_place
from sangar.games.afrika_korps.bots.worth import Choice, best
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.orders import TASKS, TaskOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.positions import is_entrenched
from sangar.games.afrika_korps.rules.state import State

_CLEARING = {True: 0.6, False: 0.1}
"""By whether vehicles are coming that way."""
_RECOVERY = 0.35
_DIGGING = 0.06
_DUTY = 3.0
"""More than any ordinary shot or move."""


def best_task(state: State, view: Appraisal, piece: Piece) -> Choice | None:
    return best(
        Choice(worth, TaskOrder(verb, piece.id))
        for verb, worth in _wishes(state, view, piece)
        if is_legal(TASKS[verb], state, piece)
    )


def _wishes(state: State, view: Appraisal, piece: Piece) -> Iterator[tuple[str, float]]:
    mission = view.mission(piece)
    if piece.state != "good":
        yield "recover", _RECOVERY
    if not piece.type.is_unit:
        return
    if mission.kind == "exit" and piece.at in mission.goal:
        yield "exit", _DUTY
    if mission.kind == "work" and piece.at in mission.goal:
        yield from (("sweep", _DUTY), ("fill", _DUTY))
    if piece.at in view.lanes:
        yield from ((verb, _CLEARING[view.lanes[piece.at]]) for verb in ("crush", "cut", "sweep"))
    if view.aims.turns_left > 2 and _is_settled(state, view, piece):
        yield from (("dig", _DIGGING * (1 + piece.digging)), ("dismount", _DIGGING))


def _is_settled(state: State, view: Appraisal, unit: Piece) -> bool:
    """It will stay where it is, and has no better cover."""
    stays = unit.type.kind == "gun" or is_in_place(state, unit, view.mission(unit))
    return stays and not is_entrenched(state, unit) and not state.is_engaged(unit)
