"""Previews of moves and deployments: the legal orders nearest to a drag."""

from collections.abc import Sequence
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
    BASE,
    BoundingBox,
    Point,
    Vector,
    centre,
    length,
    moved,
    overlaps,
    scaled,
)
from sangar.games.over_the_top.rules.movement import Move, crushed_gap, plan_move, require_mover
from sangar.games.over_the_top.rules.orders import DeployOrder, MoveToOrder
from sangar.games.over_the_top.rules.shooting import Firers
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.views.bombardments import move_warnings
from sangar.games.over_the_top.views.cards import bounds_of_move, cover_note, cover_of, sight_note
from sangar.games.over_the_top.views.layout import objective_name
from sangar.games.over_the_top.views.payloads import (
    AboutDrop,
    AboutFigures,
    AboutGroup,
    AboutGroupDrop,
    GroupBounds,
    MovePreview,
)
from sangar.i18n import Wording
from sangar.interfaces.payloads import note

_OVERSHOOT = 70
"""A drag that goes this far past the unit's reach is not meant to stop in the cover there."""
_STEP = 2
"""In millimetres: more than the rounding of a point."""
_GROUP_PASSES = 3
_FINAL_UNDER_FOG = Message("ott.card.final-under-fog", {}, "fog-of-war")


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
        in_ranks = _in_formation(state, unit, about.by)
        meant = not _overshoots(about.by, [in_ranks])
        middle = centre(in_ranks.figures)
        in_cover = _into_cover_at(state, unit, about.at) or _into_cover_at(state, unit, middle)
    seeks_cover = meant if about.seek_cover is None else about.seek_cover
    plan = in_cover if in_cover and seeks_cover else in_ranks
    preview = _preview(state, plan, words)
    if in_cover:
        preview["seeks_cover"] = seeks_cover
    if plan is in_ranks and isinstance(plan, Move) and (why := _why_short(state, plan, about.by)):
        preview.setdefault("why", note(why, words))
    return preview


def figures(match: Match[State], about: AboutFigures, words: Wording) -> MovePreview:
    """The order that puts each figure exactly at its point."""
    state = match.state
    unit = notation.unit_named(state, about.unit)
    plan = (plan_deploy if unit.waiting else plan_move)(state, unit, about.figures)
    return _preview(state, plan, words)


def _in_formation(state: State, unit: Unit, by: Vector) -> Move:
    with suppress(Refusal):  # the exact point first: the search could miss a tight fit
        return plan_move(state, unit, [moved(figure, by) for figure in unit.figures])
    if move := Reach(state, unit).furthest(heading_of(by), length(by)):
        return move
    # The unit cannot move that way at all, so this raises the rules' reason.
    step = scaled(by, 2) if by != (0, 0) else by
    return plan_move(state, unit, [moved(figure, step) for figure in unit.figures])


def _why_short(state: State, move: Move, by: Vector) -> Message | None:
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


def _into_cover_at(state: State, unit: Unit, at: Point) -> Move | None:
    piece = cover_near(state.scenario, at)
    return piece and move_into_cover(state, unit, piece, at)


def _overshoots(by: Vector, moves: Sequence[Move]) -> bool:
    return length(by) > max(move.distance for move in moves) + _OVERSHOOT


def _fire_notes(state: State, placed: Sequence[Unit]) -> list[Message]:
    firers = [
        enemy.id.upper()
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
        return [sight_note(state, placed, concealed=concealed), _FINAL_UNDER_FOG]
    concealed_note = Message("ott.card.concealed", {"within": CLOSE_BY}, "fog-of-war")
    return [concealed_note] if is_concealed(state, placed) else []


def _preview(state: State, plan: Move | Deploy, words: Wording) -> MovePreview:
    placed = plan.unit.at(plan.figures)
    notes = [*plan.notes(), cover_note(state, placed), *_fire_notes(state, [placed])]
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
        "notes": [note(message, words) for message in notes],
        "orders": [order],
        "confirm": words(label),
        "ghosts": {plan.unit.id: plan.figures},
        "seeks_cover": None,
    }
    for warning in move_warnings(state, [placed])[:1]:
        preview["why"] = note(warning, words)
    return preview


def group_bounds(match: Match[State], about: AboutGroup, words: Wording) -> GroupBounds:
    state = match.state
    return {"bounds": {unit.id: bounds_of_move(state, unit) for unit in _movers(state, about)}}


def group_drop(match: Match[State], about: AboutGroupDrop, words: Wording) -> MovePreview:
    """Moves each unit the same way as far as it may. Dropped on cover, they go into it."""
    state = match.state
    units = _movers(state, about)
    moves, held = _group_moves(state, units, about.by, seek_cover=False)
    if not moves:
        raise held[0][1]
    near_cover = any(cover_near(state.scenario, centre(move.figures)) for move in moves)
    meant = bool(cover_near(state.scenario, about.at)) and not _overshoots(about.by, moves)
    seeks_cover = near_cover and (meant if about.seek_cover is None else about.seek_cover)
    if seeks_cover:
        moves, held = _group_moves(state, units, about.by, seek_cover=True)
    notes = [_move_note(state, move) for move in sorted(moves, key=lambda m: units.index(m.unit))]
    if not seeks_cover:
        notes += _why_short_each(state, moves, about.by)
    notes += [
        Message("ott.card.stays", {"unit": unit.id.upper(), "why": why.message}, why.rule)
        for unit, why in held
    ]
    notes += _fire_notes(state, [move.unit.at(move.figures) for move in moves])
    notes[:0] = move_warnings(state, [move.unit.at(move.figures) for move in moves])
    if state.scenario.rules.fog_of_war:
        notes.append(_FINAL_UNDER_FOG)
    return {
        "title": words("ott.card.group", count=len(units)),
        "side": state.side,
        "notes": [note(message, words) for message in notes],
        "orders": [notation.write(MoveToOrder(move.unit.id, move.figures)) for move in moves],
        "confirm": words("ott.button.move"),
        "ghosts": {move.unit.id: move.figures for move in moves},
        "seeks_cover": seeks_cover if near_cover else None,
    }


def _movers(state: State, about: AboutGroup) -> list[Unit]:
    units = {unit.id: unit for unit in (notation.unit_named(state, id) for id in about.units)}
    for unit in units.values():
        require_mover(state, unit)
    return [*units.values()]


def _group_moves(
    state: State, units: Sequence[Unit], by: Vector, *, seek_cover: bool
) -> tuple[list[Move], list[tuple[Unit, Refusal]]]:
    """The moves, foremost unit first, and the units that cannot move. A blocked unit goes later."""

    def progress(unit: Unit) -> int:
        x, y = centre(unit.figures)
        return x * by[0] + y * by[1]

    state, moves, held = state.draft(), [], []
    waiting = sorted(units, key=progress, reverse=True)
    for left in range(_GROUP_PASSES, 0, -1):
        going, waiting = waiting, []
        for unit in going:
            if left > 1 and _is_blocked_by_friend(state, unit, by):
                waiting.append(unit)
                continue
            try:
                move = _in_formation(state, unit, by)
            except Refusal as refusal:
                held.append((unit, refusal))
                continue
            if seek_cover:
                move = _into_cover_at(state, unit, centre(move.figures)) or move
            moves.append(move)
            state.put(unit.at(move.figures))
    return moves, held


def _why_short_each(state: State, moves: Sequence[Move], by: Vector) -> list[Message]:
    state, reasons = state.draft(), []
    for move in moves:
        if why := _why_short(state, move, by):
            reasons.append(why)
        state.put(move.unit.at(move.figures))
    return reasons


def _is_blocked_by_friend(state: State, unit: Unit, by: Vector) -> bool:
    """Whether a friend stands where the unit's move would end."""
    limit = Reach(state, unit).limit(heading_of(by))
    step = scaled(by, limit) if length(by) > limit else by
    ends = [moved(figure, step) for figure in unit.figures]
    friends = BoundingBox.around(ends, BASE).select(state.figures_besides(unit))
    return any(overlaps(end, friends) for end in ends)


def _move_note(state: State, move: Move) -> Message:
    params = {"unit": move.unit.id.upper(), "distance": move.distance, "limit": move.limit}
    if cover := cover_of(state, move.unit.at(move.figures)):
        return Message("ott.card.goes-to-cover", params | {"kind": cover.kind.id}, "movement")
    return Message("ott.card.goes-in-the-open", params, "movement")
