"""All that one piece could do now: its own tasks, with its shots, moves and transport."""

from collections.abc import Iterator

from sangar.games.afrika_korps.bots import fire, transport
from sangar.games.afrika_korps.bots.assaults import assaults
from sangar.games.afrika_korps.bots.evaluation import Evaluation, Option
from sangar.games.afrika_korps.bots.firepower import chance_over
from sangar.games.afrika_korps.bots.hex_values import standing_on
from sangar.games.afrika_korps.bots.movement import Moves
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched
from sangar.games.afrika_korps.rules.orders import TASKS, TaskOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State

_MISSION = 5.0
"""More than any ordinary shot or move is worth."""
_CLEARING = {"sweep": 0.3, "crush": 0.05, "cut": 0.01}
_LEAST_RECOVERY = 0.1
_GOOD_SHOT = 0.9
"""A unit with a shot of this value does not consider moving, until the last turns."""


def piece_options(
    evaluation: Evaluation, piece: Piece, count: int, *, may_wait: bool = False
) -> list[Option]:
    """With a `count` over 1, options that seem to lose a little are offered too.

    Only a group that has yet to be activated `may_wait`, so only its moves have an `exposure`.
    """
    state = evaluation.state
    kind, found = piece.type, list(tasks(evaluation, piece))
    if piece.demoralised or piece.aboard:
        return found
    if piece.id == state.group.second_shot:
        return fire.shots(evaluation, piece)
    if kind.is_unit and not piece.spent and kind.kind != "truck":
        found += fire.shots(evaluation, piece)
        found += assaults(evaluation, piece)
        if kind.bombard_range:
            found += fire.smoke(evaluation, piece)
    if kind.kind == "gun":
        return found + list(transport.pushes(evaluation, piece))
    beat = max((option.value for option in found), default=0)
    least = max(beat, 0) if count == 1 else -1
    post = evaluation.plan.posts.get(piece.id)
    if count == 1 and beat >= _GOOD_SHOT and evaluation.turns_left > 2 and not post:
        return found
    if kind.is_transport and state.passengers(piece):
        return found + transport.deliveries(evaluation, piece, count, least)
    if kind.is_transport and evaluation.mission(piece).kind != "exit":
        found += transport.lifts(evaluation, piece)
    moves = Moves(evaluation, piece)
    if kind.is_unit:
        return found + moves.of_unit(count, least, may_wait=may_wait)
    return found + moves.of_leader(count, least)


def tasks(evaluation: Evaluation, piece: Piece) -> Iterator[Option]:
    state = evaluation.state
    for verb, value in _wanted(evaluation, piece):
        if is_legal(TASKS[verb], state, piece):
            yield Option.of(value, TaskOrder(verb, piece.id), f"task-{verb}", piece=piece.id)


def _wanted(evaluation: Evaluation, piece: Piece) -> Iterator[tuple[str, float]]:
    state = evaluation.state
    w, mission, kind = evaluation.weights, evaluation.mission(piece), piece.type
    if piece.state != "good":
        victim = evaluation.victim(piece)
        gain = victim.demoralisation - victim.disruption if piece.demoralised else victim.disruption
        chance = 1 - chance_over(victim.morale - 1)
        yield "recover", max(w.recovery * chance * (gain + mission.rate), _LEAST_RECOVERY)
    riders = state.passengers(piece) if kind.is_transport else []
    for each in (piece, *riders):
        way = evaluation.mission(each)
        if way.kind == "exit" and piece.at in way.goal and _may_leave(state, [piece, *riders]):
            yield "exit", _MISSION
            return
    if not kind.is_unit or piece.aboard:
        return
    if mission.kind == "breach" and piece.at in mission.goal:
        yield from (("sweep", _MISSION), ("fill", _MISSION))
    if piece.at in state.obstacles.wire or piece.at in state.obstacles.minefields:
        yield from _CLEARING.items() if mission.kind != "hold" else ()
    if evaluation.turns_left > 1 and _is_in_place(evaluation, piece):
        if kind.is_troops and not piece.dug_in and not is_entrenched(state, piece):
            guard = standing_on(evaluation, piece, piece.at) > 0
            yield "dig", w.digging * (1 + piece.digging) * (1 + guard)
        elif kind.kind == "motorcycle" and mission.kind == "hold":
            yield "dismount", w.digging


def _is_in_place(evaluation: Evaluation, unit: Piece) -> bool:
    state = evaluation.state
    mission = evaluation.mission(unit)
    if not mission.goal or not unit.type.move:
        return True
    return state.scenario.grid.distance(unit.at, mission.goal[0]) <= mission.radius


def _may_leave(state: State, party: list[Piece]) -> bool:
    """If a side's last unit leaves, the enemy takes every objective. It waits for a better end."""
    side, ids = party[0].side, [piece.id for piece in party]
    pieces = (state.pieces[id] for id in state.scenario.rosters[side] if id not in ids)
    if any(piece.type.is_unit and piece.status in ("on-map", "waiting") for piece in pieces):
        return True
    objectives = state.scenario.objectives
    held = sum(goal.points for goal in objectives if state.control.get(goal.hex) == side)
    rate = max(state.scenario.sides[side].exit_points.values(), default=0)
    return not held or rate * sum(p.steps for p in party if p.type.is_combat) > 2 * held
