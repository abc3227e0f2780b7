"""Previews of moves and deployments: the legal orders nearest to a drag."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from sangar.core import Match, Message, Refusal
from sangar.games.over_the_top import notation
from sangar.games.over_the_top.arranging import (
    cover_near,
    deploy_into_cover,
    deploy_near,
    move_into_cover,
)
from sangar.games.over_the_top.arranging.reach import Reach, heading_of
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.deployment import Deploy, plan_deploy, require_deployer
from sangar.games.over_the_top.rules.fog_of_war import CLOSE_BY, is_concealed
from sangar.games.over_the_top.rules.measuring import (
    Point,
    Vector,
    centre,
    length,
    moved,
    overlaps,
    scaled,
    vector,
)
from sangar.games.over_the_top.rules.movement import Move, crushed_gap, plan_move, require_mover
from sangar.games.over_the_top.rules.orders import DeployOrder, MoveToOrder
from sangar.games.over_the_top.rules.shooting import Firers
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.views.bombardments import move_warnings
from sangar.games.over_the_top.views.cards import cover_note, sight_note
from sangar.games.over_the_top.views.layout import objective_name
from sangar.games.over_the_top.views.payloads import (
    AboutDrop,
    AboutFigures,
    MovePreview,
)
from sangar.i18n import Wording
from sangar.interfaces.payloads import note

OVERSHOOT = 70
"""A drag that goes this far past the unit's reach is not meant to stop in the cover there."""
_STEP = 2
"""In millimetres: more than the rounding of a point."""
FINAL_UNDER_FOG = Message("ott.card.final-under-fog", {}, "fog-of-war")


def drop(match: Match[State], about: AboutDrop, words: Wording) -> MovePreview:
    """The legal order nearest to the gesture. Dropped on cover, the unit goes into it."""
    state = match.state
    unit = notation.unit_named(state, about.unit)
    in_ranks: Move | Deploy
    in_cover: Move | Deploy | None
    meant = True
    if unit.waiting:
        require_deployer(state, unit)
        in_ranks, in_cover = deploy_near(state, unit, about.at), None
        if piece := cover_near(state.scenario, about.at):
            in_cover = deploy_into_cover(state, unit, piece, about.at)
    else:
        require_mover(state, unit)
        in_ranks = in_formation(state, unit, about.by)
        meant = not overshoots(about.by, [in_ranks])
        middle = centre(in_ranks.figures)
        in_cover = into_cover_at(state, unit, about.at) or into_cover_at(state, unit, middle)
    seeks_cover = meant if about.seek_cover is None else about.seek_cover
    plan = in_cover if in_cover and seeks_cover else in_ranks
    preview = _preview(state, plan, words)
    if in_cover:
        preview["seeks_cover"] = seeks_cover
    if isinstance(plan, Move) and state.phase == "movement":
        preview["onward"] = still_ahead([plan], goals_after([unit], about.by), OVERSHOOT)
    if plan is in_ranks and isinstance(plan, Move) and (why := why_short(state, plan, about.by)):
        preview.setdefault("why", note(why, words))
    return preview


def figures(match: Match[State], about: AboutFigures, words: Wording) -> MovePreview:
    """The order that puts each figure exactly at its point."""
    state = match.state
    unit = notation.unit_named(state, about.unit)
    plan = (plan_deploy if unit.waiting else plan_move)(state, unit, about.figures)
    return _preview(state, plan, words)


def in_formation(state: State, unit: Unit, by: Vector) -> Move:
    with suppress(Refusal):  # the exact point first: the search could miss a tight fit
        return plan_move(state, unit, [moved(figure, by) for figure in unit.figures])
    if move := Reach(state, unit).furthest(heading_of(by), length(by)):
        return move
    # The unit cannot move that way at all, so this raises the rules' reason.
    step = scaled(by, 2) if by != (0, 0) else by
    return plan_move(state, unit, [moved(figure, step) for figure in unit.figures])


def why_short(state: State, move: Move, by: Vector) -> Message | None:
    """Why a move ends before both the drag's end and its limit, if it does."""
    further = move.distance + _STEP
    if further > min(length(by), move.limit):
        return None
    ends = [moved(figure, scaled(by, further)) for figure in move.unit.figures]
    try:
        plan_move(state, move.unit, ends)
    except Refusal as refusal:
        about = {"unit": move.unit.id}
        for other in state.army(move.unit.side):
            if other.id != move.unit.id and any(overlaps(end, other.figures) for end in ends):
                return Message("ott.card.stopped-by", about | {"friend": other.id}, "measuring")
        return Message("ott.card.stops-short", about | {"why": refusal.message}, refusal.rule)
    return None


def into_cover_at(state: State, unit: Unit, at: Point) -> Move | None:
    piece = cover_near(state.scenario, at)
    return piece and move_into_cover(state, unit, piece, at)


def overshoots(by: Vector, moves: Sequence[Move]) -> bool:
    return length(by) > max(move.distance for move in moves) + OVERSHOOT


def fire_notes(state: State, placed: Sequence[Unit]) -> list[Message]:
    firers = [
        enemy.id
        for enemy in state.enemies(placed[0].side)
        if not enemy.broken and any(Firers(state, enemy, unit).shots() for unit in placed)
    ]
    return [Message("ott.card.in-range", {"units": firers}, "shooting")] if firers else []


def _fog_notes(state: State, plan: Move | Deploy) -> list[Message]:
    if not state.scenario.rules.fog_of_war:
        return []
    placed = plan.unit.at(plan.figures)
    if isinstance(plan, Move):
        concealed = plan.figures == plan.unit.figures and is_concealed(state, placed)
        return [sight_note(state, placed, concealed=concealed), FINAL_UNDER_FOG]
    concealed_note = Message("ott.card.concealed", {"within": CLOSE_BY}, "fog-of-war")
    return [concealed_note] if is_concealed(state, placed) else []


def _preview(state: State, plan: Move | Deploy, words: Wording) -> MovePreview:
    placed = plan.unit.at(plan.figures)
    notes = [*plan.notes(), cover_note(state, placed), *fire_notes(state, [placed])]
    notes += [
        Message("ott.card.on-objective", {"name": objective_name(objective, words)}, "victory")
        for objective in state.scenario.objectives
        if any(map(objective.outline.contains, plan.figures))
    ]
    if isinstance(plan, Move) and crushed_gap(state, plan.unit, plan.figures):
        notes.append(Message("ott.note.leaves-a-gap", {}, "traits"))
    notes += _fog_notes(state, plan)
    if isinstance(plan, Move):
        order, label = notation.write(MoveToOrder(plan.unit.id, plan.figures)), "ott.button.move"
    else:
        order, label = notation.write(DeployOrder(plan.unit.id, plan.figures)), "ott.button.deploy"
        passes = (
            state.waiting(state.scenario.enemy_of(state.side)) or not state.waiting(state.side)[1:]
        )
        if passes if state.is_setting_up else state.scenario.rules.fog_of_war:
            notes.append(Message("match.final", {}, "undo"))
    preview: MovePreview = {
        "title": words.names["piece"][plan.unit.id],
        "side": plan.unit.side,
        "piece": plan.unit.id,
        "notes": [note(message, words) for message in notes],
        "orders": [order],
        "confirm": words(label),
        "ghosts": {plan.unit.id: plan.figures},
        "seeks_cover": None,
    }
    for warning in move_warnings(state, [placed])[:1]:
        preview["why"] = note(warning, words)
    return preview


def goals_after(units: Iterable[Unit], by: Vector) -> dict[str, Point]:
    return {unit.id: moved(centre(unit.figures), by) for unit in units}


def way_to_go(unit: Unit, goals: Mapping[str, Point]) -> Vector:
    return vector(centre(unit.figures), goals[unit.id])


def still_ahead(moves: Sequence[Move], goals: Mapping[str, Point], near: int) -> dict[str, Point]:
    """The goals that the moves end further than `near` from."""
    ends = (move.unit.at(move.figures) for move in moves)
    return {unit.id: goals[unit.id] for unit in ends if length(way_to_go(unit, goals)) > near}
