"""Which group should act next, and in what order its pieces should."""

from collections.abc import Iterator

from sangar.bots import Advice
from sangar.games.afrika_korps.bots.belief import is_scout
from sangar.games.afrika_korps.bots.evaluation import Evaluation, Option
from sangar.games.afrika_korps.rules.command import Activation, plan_activation
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import (
    ActivateOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.state import Group, State

_MARCHING, _SCOUTING = 0.01, 0.15
"""How urgent each is, beside the value of a shot."""


def activated(state: State, group: Activation) -> State:
    trial = state.draft()
    trial.phase, trial.group = "activation", Group(tuple(ids(group.active)), group.led)
    return trial


def after_activating(group: Activation, option: Option) -> Option:
    activation = Advice(ActivateOrder(group.piece.id), option.steps[0].reason)
    return option._replace(steps=(activation, *option.steps))


def largest_groups(state: State) -> Iterator[tuple[Activation, list[Piece]]]:
    """Groups that together have every fresh piece, each with the pieces that no larger one has."""
    frozen, seen = state.frozen(), set[str]()
    heads = {p.at: p for p in state.army(state.side) if not p.spent and p.id not in frozen}
    groups = (plan_activation(state, head) for head in heads.values())
    for group in sorted(groups, key=lambda group: -len(group.led)):
        yield group, [piece for piece in group.active if piece.id not in seen]
        seen.update(ids(group.active))


def circumstances(evaluation: Evaluation, piece: Piece) -> object:
    """A piece that had nothing to do thinks again when these change."""
    state = evaluation.state
    if not piece.type.is_unit or piece.aboard:
        return piece.state
    offence, danger, reserve = evaluation.prospects(piece)
    is_ending = state.this_turn.passed and (evaluation.turns_left == 1 or reserve > 0)
    return offence, danger > 0, reserve > 0, piece.state, state.control, is_ending


def urgencies(
    evaluation: Evaluation, fresh: list[Piece], waking: list[Piece]
) -> Iterator[tuple[Piece, float]]:
    """For each hex that would activate a waking piece: one of its pieces, and its urgency."""
    needs: dict[Hex, list[tuple[bool, float]]] = {}
    for piece in waking:
        needs.setdefault(piece.at, []).append((piece.type.is_closed, _urgency(evaluation, piece)))
    heads: dict[Hex, Piece] = {}
    for piece in fresh:
        if piece.at not in heads or _gives_orders(piece):
            heads[piece.at] = piece
    neighbours = evaluation.state.scenario.grid.neighbours
    for hex, head in heads.items():
        found = [urgency for _, urgency in needs.get(hex, ())]
        for near in neighbours[hex] if _gives_orders(head) else ():
            if near in needs:
                found += [u for closed, u in needs[near] if closed == head.counter.tank_leader]
        if found:
            total = sum(found) / len(found) ** evaluation.weights.urgent_size_exponent
            yield head, total + _MARCHING * (len(found) + head.type.rank + 2 * _gives_orders(head))


def _gives_orders(piece: Piece) -> bool:
    return piece.counter.tank_leader or (not piece.type.is_unit and piece.state == "good")


def _urgency(evaluation: Evaluation, piece: Piece) -> float:
    """Those that can fire, are in danger or are in a race for an objective go first."""
    state, w, mission = evaluation.state, evaluation.weights, evaluation.mission(piece)
    if not piece.type.is_unit or piece.aboard:
        return 0
    offence, danger, _ = evaluation.prospects(piece)
    total = max(offence, w.urgent_shelling * piece.type.bombard.full)
    total += w.urgent_danger * danger * evaluation.step_worth(piece)
    total += w.urgent_recovery * (piece.state != "good")
    total += w.urgent_engaged * state.is_engaged(piece)
    if mission.kind in ("take", "hold") and (goal := mission.goal[0]) not in state.stacks:
        stake, stride = evaluation.plan.stakes[goal], evaluation.profile(piece).stride
        is_in_reach = state.scenario.grid.distance(piece.at, goal) <= stride
        total += w.urgent_race * stake.value * stake.threat * is_in_reach
    return total + _SCOUTING * (state.scenario.rules.fog_of_war and is_scout(piece))


def still_to_act(state: State) -> list[Piece]:
    """One that has begun; shaken leaders, to help the rest; carriers; slow units; leaders."""
    under_way = state.group.second_shot
    if state.move and not state.move.over:
        under_way = state.move.pieces[0]
    able = [p for p in state.survivors(state.group.active) if not p.spent or p.id == under_way]
    return sorted(
        able,
        key=lambda piece: (
            piece.id != under_way,
            piece.type.is_unit or piece.state == "good",
            not piece.type.is_unit,
            not piece.type.is_transport,
            piece.type.move,
        ),
    )
