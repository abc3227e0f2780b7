"""Charging into contact."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import cast

from sangar.core import Message, OrderContext, Plan, Refusal
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.fall_back import shifted
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    Point,
    clearance,
    distance2,
    gap,
    moved,
    scaled,
    vector,
    within,
)
from sangar.games.over_the_top.rules.melee import Melee, melee_of
from sangar.games.over_the_top.rules.movement import crush_wire, ground_for, terrain_notes
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.state import (
    State,
    require_enemy,
    require_fit,
    require_phase,
    require_released,
)
from sangar.games.over_the_top.rules.terrain import Piece, slowing, worst_crossed

CHARGE = 150
"""The charge of every printed type. Any unit charges as far as it moves."""


@dataclass(frozen=True, slots=True)
class Charge(Plan[State]):
    melee: Melee
    start: Point
    """The charging figure that makes contact."""
    aim: Point
    """The enemy figure that it meets."""
    slowed_by: Piece | None

    def odds(self) -> dict[tuple[int, int], Fraction]:
        taken, dealt = self.melee.charger_losses(), self.melee.defender_losses()
        return {(a, b): p * q for a, p in taken.items() for b, q in dealt.items()}

    def effect(self) -> Fraction:
        return Fraction(1) - self.melee.defender_losses().get(0, 0)

    def outcome(self, key: Hashable) -> Message:
        taken, dealt = cast("tuple[int, int]", key)
        return Message("ott.outcome.melee", {"taken": taken, "dealt": dealt})

    def notes(self) -> list[Message]:
        limit = self.melee.charger.bought.type.move - slowing(self.slowed_by)
        params = {"gap": ceil(gap(self.start, self.aim)), "limit": limit}
        reach = Message("ott.note.charge", params, "charge")
        return [reach, *terrain_notes(self.slowed_by), *self.melee.notes()]

    def execute(self, state: State, context: OrderContext) -> None:
        charger, defender = self.melee.charger, self.melee.defender
        state.acted += (charger.id,)
        state.may_take_ground = None
        state.expose(charger)
        state.expose(defender)
        state.put(shifted(state, charger, vector(self.start, _contact(self.start, self.aim))))
        # The summary shows only where the melee leaves them, so the log keeps where they met.
        met = [list(figure) for figure in state.units[charger.id].figures]
        context.emit("charge", "ott.event.charges", unit=charger.id, target=defender.id, to=met)
        crush_wire(state, context, charger, state.units[charger.id].figures)
        self.melee.fight(state, context, vector(self.start, self.aim))


def plan_charge(state: State, unit: Unit, target: Unit) -> Charge:
    require_phase(state, "combat")
    require_fit(state, unit)
    require_released(state, unit)
    require_enemy(unit, target, "charge")
    if unit.id in state.acted:
        raise Refusal("turn", "ott.refusal.already-charged", unit=unit.id)
    return charge_of(state, unit, target)


def charge_of(state: State, unit: Unit, target: Unit) -> Charge:
    """The charge as the ground allows it, whoever's turn it is."""
    start, aim = _leading_pair(state, unit, target)
    slowed_by = worst_crossed(ground_for(state, unit).terrain, [(start, _contact(start, aim))])
    if slowed_by and not within(start, aim, limit := unit.bought.type.move - slowing(slowed_by)):
        params = {"gap": ceil(gap(start, aim)), "limit": limit, "kind": slowed_by.kind.id}
        raise Refusal("charge", "ott.refusal.charge-slowed", target=target.id, **params)
    return Charge(melee_of(state, unit, target), start, aim, slowed_by)


def _leading_pair(state: State, unit: Unit, target: Unit) -> tuple[Point, Point]:
    """The closest pair that see each other and have a clear way, within a charge in the open."""
    pairs = [(a, b) for a in unit.figures for b in target.figures]
    reach = unit.bought.type.move
    near = sorted((pair for pair in pairs if within(*pair, reach)), key=lambda p: distance2(*p))
    if not near:
        params = {"gap": ceil(min(gap(*pair) for pair in pairs)), "limit": reach}
        raise Refusal("charge", "ott.refusal.charge-too-far", target=target.id, **params)
    sight = Sight(state.ground, unit.figures + target.figures)
    screens = []
    for start, aim in near:
        if sight.sees(start, aim):
            screen = _screen(state, target, start, _contact(start, aim))
            if screen is None:
                return start, aim
            screens.append(screen)
    if screens:
        raise Refusal("charge", "ott.refusal.screened", target=target.id, screen=screens[0].id)
    unseen = sight.refusal(unit.figures, target.figures, target.id).message
    raise Refusal("charge", unseen.code, **unseen.params)


def _screen(state: State, target: Unit, start: Point, end: Point) -> Unit | None:
    for other in state.army(target.side):
        known = other.id != target.id and state.knows_of(state.scenario.enemy_of(other.side), other)
        if known and any(clearance(f, start, end, BASE) < 0 for f in other.figures):
            return other
    return None


def _contact(start: Point, aim: Point) -> Point:
    return moved(start, scaled(vector(start, aim), gap(start, aim)))
