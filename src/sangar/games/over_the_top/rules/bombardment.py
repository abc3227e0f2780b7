"""Calling barrages, gas and smoke, and what they do to the units under them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sangar.core import Message, OrderContext, Plan, Refusal, odds
from sangar.games.over_the_top.rules import victory
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.casualties import KILLS_ON, take_losses
from sangar.games.over_the_top.rules.cover import cover_for, hits_lost
from sangar.games.over_the_top.rules.edges import forward
from sangar.games.over_the_top.rules.markers import (
    BOMBARDMENTS,
    Bombardment,
    Template,
    bombardments_left,
    has_wire,
)
from sangar.games.over_the_top.rules.measuring import Point
from sangar.games.over_the_top.rules.shooting import emit_losses
from sangar.games.over_the_top.rules.state import State, require_phase

HITS_ON = 4


class Shelling(NamedTuple):
    """What a template does to one unit."""

    unit: Unit
    dice: int
    hits_lost: int

    def odds(self) -> odds.Counts:
        hits = odds.reduced(odds.successes(self.dice, odds.chance_of(HITS_ON)), self.hits_lost)
        return odds.capped(odds.confirmed(hits, odds.chance_of(KILLS_ON)), self.unit.strength)


def shelling_of(state: State, template: Template, unit: Unit) -> Shelling | None:
    under = template.box.select(unit.figures)
    if not (dice := template.kind.dice * len(under)):
        return None
    cover = None if template.kind.lingers else cover_for(state.scenario.terrain, unit)
    return Shelling(unit, dice, unit.bought.type.armour or hits_lost(cover))


def shellings(state: State, template: Template) -> list[Shelling]:
    """What the template would do to the units of both sides, as they stand."""
    found = (shelling_of(state, template, unit) for unit in state.units.values())
    return [shelling for shelling in found if shelling]


def strikes(template: Template, moving: str, unit: Unit) -> bool:
    """Whether the template acts on a unit under it when the side's movement phase ends."""
    return (unit.side if template.kind.lingers else template.side) == moving


@dataclass(frozen=True, slots=True)
class Call(Plan[State]):
    template: Template

    def notes(self) -> list[Message]:
        return [described(self.template.kind)]

    def execute(self, state: State, context: OrderContext) -> None:
        (kind, side, at, *_), markers = self.template, state.markers
        state.mark(
            markers._replace(
                templates=(*markers.templates, self.template),
                called=(*markers.called, (side, kind.id)),
            )
        )
        context.emit("bombardments", "ott.event.calls", side=side, kind=kind.id, at=list(at))


def described(kind: Bombardment) -> Message:
    values = kind._asdict() | {"need": HITS_ON}
    return Message(f"ott.bombardment.detail.{kind.id}", values, "bombardments")


def callable_kinds(state: State) -> Iterator[Bombardment]:
    """The kinds that the side to act may call now."""
    if state.phase != "movement" or not state.command.is_senior:
        return
    for id, left in bombardments_left(state.scenario, state.markers, state.side).items():
        if left and (state.turn == 1 or not BOMBARDMENTS[id].first_turn_only):
            yield BOMBARDMENTS[id]


def plan_call(state: State, kind: Bombardment, at: Point) -> Call:
    require_phase(state, "movement")
    state.command.require_senior()
    if not bombardments_left(state.scenario, state.markers, state.side).get(kind.id):
        raise Refusal("bombardments", "ott.refusal.none-to-call", side=state.side, kind=kind.id)
    if kind not in callable_kinds(state):
        raise Refusal("bombardments", "ott.refusal.first-turn-only", kind=kind.id)
    width, depth = state.scenario.table
    if not (0 <= at[0] <= width and 0 <= at[1] <= depth):
        raise Refusal("bombardments", "ott.refusal.template-off-table")
    return Call(Template(kind, state.side, at, forward(state.edges[state.side], 1)))


def end_movement(state: State, context: OrderContext) -> None:
    """Each template acts, in the order that they were called."""
    for template in state.markers.templates:
        if template.kind.cuts_wire and template.side == state.side:
            _fall(state, context, template)
        for shelling in shellings(state, template):
            if strikes(template, state.side, shelling.unit):
                _shell(state, context, template, shelling)
    staying = tuple(template for template in state.markers.templates if template.kind.lasts)
    state.mark(state.markers._replace(templates=staying))
    victory.end_if_destroyed(state, context)


def begin_sequence(state: State, context: OrderContext) -> None:
    """The templates of the side to act creep forward, or end."""
    staying = []
    for template in state.markers.templates:
        about = {"side": template.side, "kind": template.kind.id}
        if template.side != state.side:
            staying.append(template)
        elif template.age + 1 >= template.kind.lasts:
            context.emit("bombardments", "ott.event.bombardment-ends", **about)
        else:
            staying.append(template.later())
            if template.kind.creeps:
                context.emit("bombardments", "ott.event.creeps", **about, by=template.kind.creeps)
    state.mark(state.markers._replace(templates=tuple(staying)))


def _fall(state: State, context: OrderContext, template: Template) -> None:
    box = template.box
    cuts = has_wire(state.ground, box)
    if cuts:
        state.mark(state.markers._replace(gaps=(*state.markers.gaps, box)))
    code = "ott.event.falls-on-wire" if cuts else "ott.event.falls"
    context.emit("bombardments", code, side=template.side, kind=template.kind.id, box=list(box))


def _shell(state: State, context: OrderContext, template: Template, shelling: Shelling) -> None:
    unit, side = shelling.unit, template.side
    hits = context.roll(shelling.dice, "ott.roll.bombardment", HITS_ON, side=side).successes
    stopped = min(hits, shelling.hits_lost)
    code = "ott.event.shelled-in-cover" if stopped else "ott.event.shelled"
    context.emit("bombardments", code, unit=unit.id, kind=template.kind.id, hits=hits, lost=stopped)
    kills = context.roll(hits - stopped, "ott.roll.kill", KILLS_ON, side=side).successes
    emit_losses(context, "bombardments", unit, kills, shelling.odds())
    take_losses(state, context, unit, kills, [template.at])
