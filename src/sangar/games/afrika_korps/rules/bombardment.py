"""Bombardment, and barrages from off the map."""

from collections.abc import Sequence
from dataclasses import dataclass

from sangar.core import Message, Modifier, OrderContext, Refusal
from sangar.games.afrika_korps.rules import fire, turn
from sangar.games.afrika_korps.rules.actions import require_actor, require_phase, take_action
from sangar.games.afrika_korps.rules.fieldworks import position_in
from sangar.games.afrika_korps.rules.hexes import NOWHERE, Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece, in_order
from sangar.games.afrika_korps.rules.results import apply_result
from sangar.games.afrika_korps.rules.sight import spots
from sangar.games.afrika_korps.rules.stacking import is_crowded
from sangar.games.afrika_korps.rules.state import State

MOST_BATTERIES = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Bombardment(fire.ChartFire):
    """The plan of a bombardment, or of a barrage if it has no firers."""

    batteries: tuple[int, ...]
    spotter: Piece | None
    """The leader who spots, unless the firers all do."""
    endangered: tuple[Hex, ...]
    """The hexes that risk friendly fire."""

    def notes(self) -> list[Message]:
        notes = fire.firer_notes(self.firers, _strengths(self.firers), self.rule)
        if self.batteries:
            notes.append(Message("ak.note.batteries", {"strengths": self.batteries}, self.rule))
        if self.spotter:
            notes.append(Message("ak.note.spotter", {"piece": self.spotter.id}, self.rule))
        risks = [
            Message("ak.risk.friendly-fire", {"hex": name(hex)}, self.rule)
            for hex in self.endangered
        ]
        if self.batteries and turn.turn_may_end(self.before):
            risks.append(turn.TURN_MAY_END)
        return notes + self.chart_notes() + risks

    def act(self, state: State, context: OrderContext) -> None:
        if self.batteries:
            fired = (state.side,) * len(self.batteries)
            state.this_turn = state.this_turn._replace(batteries=state.this_turn.batteries + fired)
            self.roll(state, context, self.rule, "ak.event.barrage", count=len(fired))
        else:
            take_action(state, *self.firers)
            self._emit_doubled_range(state, context)
            self.roll(state, context, self.rule, "ak.event.bombards")
        for hex in self.endangered:
            friendly_fire(state, context, hex)
        fire.after_firing(state, context, self.firers)
        if self.batteries:
            turn.end_segment(state, context, passed=False)

    def _emit_doubled_range(self, state: State, context: OrderContext) -> None:
        for gun in self.firers:
            if state.scenario.grid.distance(gun.at, self.hex) > gun.type.bombard.range:
                context.emit(
                    self.rule, "ak.event.doubled-range", piece=gun.id, range=gun.type.bombard_range
                )


def plan_bombardment(state: State, hex: Hex, firers: Sequence[Piece]) -> Bombardment:
    for firer in firers:
        require_actor(state, firer)
    victims = fire.require_target(state, hex, state.side, "bombardment")
    strengths = _strengths(firers)
    for firer, strength in zip(firers, strengths, strict=True):
        fire.require_range(state, firer, hex, strength, firer.type.bombard_range, "bombardment")
        if firer.at != firers[0].at:
            raise Refusal("bombardment", "ak.refusal.not-in-one-hex")
    return _aim(state, hex, victims, in_order(firers), (), fire.total_strength(firers, strengths))


def plan_barrage(state: State, hex: Hex, count: int | None = None) -> Bombardment:
    require_phase(state, "segment")
    state.command.require_senior()
    ready = batteries_left(state, state.side)[:MOST_BATTERIES]
    if not ready:
        raise Refusal("bombardment", "ak.refusal.no-batteries")
    if count is not None and not 1 <= count <= len(ready):
        raise Refusal("bombardment", "ak.refusal.battery-count", most=len(ready))
    victims = fire.require_target(state, hex, state.side, "bombardment")
    return _aim(state, hex, victims, (), ready[:count], sum(ready[:count]))


def batteries_left(state: State, side: str) -> tuple[int, ...]:
    terms = state.scenario.sides[side]
    strengths = terms.offboard
    if terms.batteries:
        on_call = (battery.strength for battery in terms.batteries if state.turn in battery.turns)
        strengths = tuple(sorted((*strengths, *on_call), reverse=True))
    return strengths[state.this_turn.batteries.count(side) :]


def spotter_of(state: State, hex: Hex, side: str) -> Piece | None:
    """The first of the side's leaders who can call fire on the hex."""
    leaders = (p for p in state.army(side) if not p.type.is_unit and not p.demoralised)
    return next((leader for leader in leaders if spots(state, leader, hex)), None)


def _aim(
    state: State,
    hex: Hex,
    victims: tuple[Piece, ...],
    firers: tuple[Piece, ...],
    batteries: tuple[int, ...],
    strength: int,
) -> Bombardment:
    seen = bool(firers) and all(spots(state, firer, hex) for firer in firers)
    spotter = None if seen else spotter_of(state, hex, state.side)
    if not seen and spotter is None:
        raise Refusal("bombardment", "ak.refusal.no-spotter", hex=name(hex))
    return Bombardment(
        before=state,
        rule="bombardment",
        chart=state.scenario.charts.bombardment,
        hex=hex,
        firers=firers,
        victims=victims,
        strength=strength,
        shifts=shifts_at(state, hex, victims[0].side, seen=seen),
        batteries=batteries,
        spotter=spotter,
        endangered=endangered_hexes(state, hex, firers[0].at if firers else NOWHERE),
    )


def _strengths(firers: Sequence[Piece]) -> list[int]:
    return [firer.strength(firer.type.bombard) for firer in firers]


def endangered_hexes(state: State, hex: Hex, own: Hex) -> tuple[Hex, ...]:
    """The hexes that risk friendly fire. `own` is the firers' hex, which never does."""
    enemy = state.scenario.enemy_of[state.side]
    return tuple(
        near
        for near in state.scenario.grid.neighbours[hex]
        if near != own and state.units(near, state.side) and not state.units(near, enemy)
    )


def shifts_at(state: State, hex: Hex, enemy: str, *, seen: bool) -> tuple[Modifier, ...]:
    held = position_in(state, hex, enemy)
    reasons = {
        "spotted": seen,
        "stacked": is_crowded(state, hex, enemy),
        "dug-in": held == "dug-in",
        "entrenched": held == "entrenched",
        "town": hex in state.scenario.ground.towns,
    }
    return state.scenario.charts.modifiers("bombardment", reasons)


def friendly_fire(state: State, context: OrderContext, hex: Hex) -> None:
    if context.roll(1, "ak.roll.friendly-fire", side=state.side).total != 1:
        context.emit("bombardment", "ak.event.friends-spared", hex=name(hex))
        return
    charts = state.scenario.charts
    column = charts.bombardment.column(charts.values["friendly-fire-column"])
    roll = context.roll(2, "ak.roll.bombardment", side=state.side)
    result = charts.bombardment.result(column, roll.total)
    context.emit(
        "bombardment", "ak.event.friendly-fire", hex=name(hex), column=column, result=result
    )
    apply_result(state, context, result, state.standing(hex, state.side))
