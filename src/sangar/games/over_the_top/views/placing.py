"""From a dragged unit to a legal move or deployment."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import Field

from sangar.core import JsonObject, Match, Message, Refusal
from sangar.games.over_the_top import notation
from sangar.games.over_the_top.formations import cover_near, deploy_into, deploy_near, file_into
from sangar.games.over_the_top.formations.reach import Reach, heading_of
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.deployment import Deploy, plan_deploy, require_deployer
from sangar.games.over_the_top.rules.measuring import (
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
from sangar.games.over_the_top.views.cards import cover_note
from sangar.games.over_the_top.views.layouts import objective_name
from sangar.games.over_the_top.views.questions import AboutUnit, Place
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
            filed = deploy_into(state, unit, piece, asked.at)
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
    return piece and file_into(state, unit, piece, at)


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
