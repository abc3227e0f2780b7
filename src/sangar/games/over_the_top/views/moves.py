"""From a dragged unit to a legal move or deployment."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import BaseModel, Field

from sangar.core import JsonObject, Match, Message, Refusal
from sangar.games.over_the_top import notation
from sangar.games.over_the_top.files.schema import MOST_UNITS
from sangar.games.over_the_top.formations import (
    cover_near,
    deploy_into_cover,
    deploy_near,
    move_into_cover,
)
from sangar.games.over_the_top.formations.reach import Reach, heading_of
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.deployment import Deploy, plan_deploy, require_deployer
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
from sangar.games.over_the_top.rules.movement import Move, plan_move, require_mover
from sangar.games.over_the_top.rules.orders import DeployOrder, MoveToOrder
from sangar.games.over_the_top.rules.shooting import Firers
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.views.cards import bounds_of_move, cover_note, cover_of
from sangar.games.over_the_top.views.layout import objective_name
from sangar.games.over_the_top.views.payloads import AboutUnit, Place
from sangar.i18n import Wording
from sangar.interfaces.payloads import note
from sangar.interfaces.views import About

# A drag that goes this far past the unit's reach means "press on", not "stop in that cover".
_OVERSHOOT = 70
# In millimetres: more than a place's rounding.
_STEP = 2


class _Drop(AboutUnit):
    at: Place
    """Where the pointer let go."""
    by: Place = (0, 0)
    """How far it had dragged a unit that is on the table."""
    seek_cover: bool | None = None
    """Left out, the gesture decides."""


class _Figures(AboutUnit):
    figures: list[Place] = Field(min_length=1, max_length=100)


def drop(match: Match[State], about: About, words: Wording) -> JsonObject:
    """The legal order nearest to the gesture. On cover, the unit files into it."""
    state = match.state
    asked = _Drop.model_validate(about)
    unit = asked.unit_in(state)
    tidy: Move | Deploy
    filed: Move | Deploy | None
    meant = True
    if unit.waiting:
        require_deployer(state, unit)
        tidy, filed = deploy_near(state, unit, asked.at), None
        if piece := cover_near(state.scenario, asked.at):
            filed = deploy_into_cover(state, unit, piece, asked.at)
    else:
        require_mover(state, unit)
        tidy = in_formation(state, unit, asked.by)
        meant = not stops_short(asked.by, [tidy])
        filed = filed_at(state, unit, asked.at) or filed_at(state, unit, centre(tidy.figures))
    files = meant if asked.seek_cover is None else asked.seek_cover
    plan = filed if filed and files else tidy
    why = why_short(state, plan, asked.by) if plan is tidy and isinstance(plan, Move) else None
    card = _proposal(state, plan, words)
    return card | {"why": why and note(why, words), "seeks_cover": files if filed else None}


def figures(match: Match[State], about: About, words: Wording) -> JsonObject:
    """The order that puts each figure exactly there."""
    state = match.state
    asked = _Figures.model_validate(about)
    unit = asked.unit_in(state)
    plan = (plan_deploy if unit.waiting else plan_move)(state, unit, asked.figures)
    return _proposal(state, plan, words)


def in_formation(state: State, unit: Unit, by: Vector) -> Move:
    with suppress(Refusal):  # the very spot first: a search could step over a tight fit
        return plan_move(state, unit, [moved(figure, by) for figure in unit.figures])
    if move := Reach(state, unit).furthest(heading_of(by), length(by)):
        return move
    # No way there at all: let the rules say what stops the first step.
    step = scaled(by, 2) if by != (0, 0) else by
    return plan_move(state, unit, [moved(figure, step) for figure in unit.figures])


def why_short(state: State, move: Move, by: Vector) -> Message | None:
    """What the rules say to one step more, if the move uses neither the drag nor its limit."""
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


def filed_at(state: State, unit: Unit, at: Point) -> Move | None:
    piece = cover_near(state.scenario, at)
    return piece and move_into_cover(state, unit, piece, at)


def stops_short(by: Vector, moves: Sequence[Move]) -> bool:
    return length(by) > max(move.distance for move in moves) + _OVERSHOOT


def fire_notes(state: State, placed: Sequence[Unit]) -> list[Message]:
    firers = [
        enemy.id.upper()
        for enemy in state.enemies(placed[0].side)
        if not enemy.broken and any(Firers(state, enemy, unit).shots() for unit in placed)
    ]
    return [Message("ott.card.in-range", {"units": firers}, "shooting")] if firers else []


def _proposal(state: State, plan: Move | Deploy, words: Wording) -> JsonObject:
    placed = plan.unit.at(plan.figures)
    notes = [*plan.notes(), cover_note(state, placed), *fire_notes(state, [placed])]
    notes += [
        Message("ott.card.on-objective", {"name": objective_name(objective, words)}, "victory")
        for objective in state.scenario.objectives
        if any(map(objective.outline.contains, plan.figures))
    ]
    if isinstance(plan, Move):
        order, label = notation.write(MoveToOrder(plan.unit.id, plan.figures)), "ott.button.move"
    else:
        order, label = notation.write(DeployOrder(plan.unit.id, plan.figures)), "ott.button.deploy"
        if state.waiting(state.scenario.enemy_of(state.side)) or len(state.waiting(state.side)) < 2:
            notes.append(Message("match.final", {}, "undo"))
    return {
        "title": words.names["piece"][plan.unit.id],
        "side": plan.unit.side,
        "notes": [note(message, words) for message in notes],
        "orders": [order],
        "confirm": words(label),
        "ghosts": {plan.unit.id: plan.figures},
    }


_ROUNDS = 3


class _Group(BaseModel):
    units: list[str] = Field(min_length=1, max_length=MOST_UNITS)

    def movers_in(self, state: State) -> list[Unit]:
        units = {unit.id: unit for unit in (notation.unit_named(state, id) for id in self.units)}
        for unit in units.values():
            require_mover(state, unit)
        return [*units.values()]


class _March(_Group):
    at: Place
    by: Place
    seek_cover: bool | None = None


def bounds(match: Match[State], about: About, words: Wording) -> JsonObject:
    state = match.state
    units = _Group.model_validate(about).movers_in(state)
    return {"bounds": {unit.id: bounds_of_move(state, unit) for unit in units}}


def march(match: Match[State], about: About, words: Wording) -> JsonObject:
    """All go the same way, each as far as it may. On cover, they file into what they reach."""
    state = match.state
    asked = _March.model_validate(about)
    units = asked.movers_in(state)
    moves, held = _in_turn(state, units, asked.by, seek_cover=False)
    if not moves:
        raise held[0][1]
    near_cover = any(cover_near(state.scenario, centre(move.figures)) for move in moves)
    meant = bool(cover_near(state.scenario, asked.at)) and not stops_short(asked.by, moves)
    files = near_cover and (meant if asked.seek_cover is None else asked.seek_cover)
    if files:
        moves, held = _in_turn(state, units, asked.by, seek_cover=True)
    notes = [_move_note(state, move) for move in sorted(moves, key=lambda m: units.index(m.unit))]
    if not files:
        notes += _why_short_each(state, moves, asked.by)
    notes += [
        Message("ott.card.stays", {"unit": unit.id.upper(), "why": why.message}, why.rule)
        for unit, why in held
    ]
    notes += fire_notes(state, [move.unit.at(move.figures) for move in moves])
    return {
        "title": words("ott.card.group", count=len(units)),
        "side": state.side,
        "notes": [note(message, words) for message in notes],
        "orders": [notation.write(MoveToOrder(move.unit.id, move.figures)) for move in moves],
        "confirm": words("ott.button.move"),
        "ghosts": {move.unit.id: move.figures for move in moves},
        "seeks_cover": files if near_cover else None,
    }


def _in_turn(
    state: State, units: Sequence[Unit], by: Vector, *, seek_cover: bool
) -> tuple[list[Move], list[tuple[Unit, Refusal]]]:
    """The foremost go first, and one that a friend would stop short waits for him to leave."""

    def lead(unit: Unit) -> int:
        x, y = centre(unit.figures)
        return x * by[0] + y * by[1]

    state, moves, held = state.draft(), [], []
    waiting = sorted(units, key=lead, reverse=True)
    for left in range(_ROUNDS, 0, -1):
        going, waiting = waiting, []
        for unit in going:
            if left > 1 and _is_hemmed_in(state, unit, by):
                waiting.append(unit)
                continue
            try:
                move = in_formation(state, unit, by)
            except Refusal as refusal:
                held.append((unit, refusal))
                continue
            if seek_cover:
                move = filed_at(state, unit, centre(move.figures)) or move
            moves.append(move)
            state.put(unit.at(move.figures))
    return moves, held


def _why_short_each(state: State, moves: Sequence[Move], by: Vector) -> list[Message]:
    state, reasons = state.draft(), []
    for move in moves:
        if why := why_short(state, move, by):
            reasons.append(why)
        state.put(move.unit.at(move.figures))
    return reasons


def _is_hemmed_in(state: State, unit: Unit, by: Vector) -> bool:
    """Whether a friend stands where it would end."""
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
