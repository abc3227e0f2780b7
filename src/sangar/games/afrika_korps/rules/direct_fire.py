"""Direct fire."""

from collections.abc import Sequence
from dataclasses import dataclass

from sangar.core import Message, Modifier, OrderContext, Refusal, total_of
from sangar.games.afrika_korps.rules import fire
from sangar.games.afrika_korps.rules.actions import require_actor, take_action
from sangar.games.afrika_korps.rules.command import may_command
from sangar.games.afrika_korps.rules.fieldworks import position_in
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece, in_order
from sangar.games.afrika_korps.rules.stacking import is_crowded
from sangar.games.afrika_korps.rules.state import State


@dataclass(frozen=True, slots=True)
class DirectFire(fire.ChartFire):
    leader: Piece | None
    """The one who adds his fire bonus."""

    def notes(self) -> list[Message]:
        notes = fire.firer_notes(self.firers, _strengths(self.firers), self.rule)
        if self.leader:
            bonus = {"piece": self.leader.id, "bonus": self.leader.counter.fire}
            notes.append(Message("ak.note.fire-bonus", bonus, self.rule))
        return notes + self.chart_notes()

    def act(self, state: State, context: OrderContext) -> None:
        take_action(state, *self.firers)
        self.shoot(state, context, "direct-fire")

    def shoot(self, state: State, context: OrderContext, rule: str) -> None:
        self.roll(state, context, rule, "ak.event.fires")
        fire.after_firing(state, context, self.firers)


def plan_direct_fire(state: State, hex: Hex, firers: Sequence[Piece]) -> DirectFire:
    for firer in firers:
        require_actor(state, firer)
    victims = fire.require_target(state, hex, state.side, "direct-fire")
    for firer in firers:
        require_bearing(state, firer, hex)
    leaders = fire_leaders(state, firers)
    if not leaders and any(firer.at != firers[0].at for firer in firers):
        raise Refusal("direct-fire", "ak.refusal.firers-apart")
    return aim(state, hex, firers, victims, leaders)


def require_bearing(state: State, firer: Piece, hex: Hex) -> None:
    """Refuse a unit whose direct fire does not reach the hex."""
    direct = firer.type.direct
    fire.require_range(state, firer, hex, firer.strength(direct), direct.range, "direct-fire")
    fire.require_spotted(state, firer, hex)


def fire_leaders(state: State, firers: Sequence[Piece]) -> list[Piece]:
    """The active leaders who stand with some of the firers and can bring in all the rest."""
    hexes = sorted({firer.at for firer in firers})
    neighbours = state.scenario.grid.neighbours
    return [
        leader
        for hex in hexes
        for leader in leaders_with_bonus(state, hex, firers[0].side)
        if leader.id in state.group.active
        and len(hexes) - 1 <= leader.counter.fire
        and all(
            f.at == hex or (f.at in neighbours[hex] and may_command(state, leader, f))
            for f in firers
        )
    ]


def leaders_with_bonus(state: State, hex: Hex, side: str) -> list[Piece]:
    return [p for p in state.standing(hex, side) if p.counter.fire and not p.demoralised]


def aim(
    state: State,
    hex: Hex,
    firers: Sequence[Piece],
    victims: tuple[Piece, ...],
    leaders: Sequence[Piece],
) -> DirectFire:
    """Work out a shot that is known to be legal."""
    able = [leader for leader in leaders if all(may_command(state, leader, f) for f in firers)]
    leader = max(able, key=lambda leader: leader.counter.fire, default=None)
    bonus = leader.counter.fire if leader else 0
    strength = fire.total_strength(firers, _strengths(firers)) + bonus
    chart, shifts = state.scenario.charts.direct_fire, _shifts(state, hex, firers, victims[0].side)
    return DirectFire(
        state, "direct-fire", chart, hex, in_order(firers), victims, strength, shifts, leader
    )


def _strengths(firers: Sequence[Piece]) -> list[int]:
    return [firer.strength(firer.type.direct) for firer in firers]


def _shifts(state: State, hex: Hex, firers: Sequence[Piece], enemy: str) -> tuple[Modifier, ...]:
    charts, opportunity = state.scenario.charts, state.phase == "opportunity"
    furthest = max(state.scenario.grid.distance(firer.at, hex) for firer in firers)
    held = None if opportunity else position_in(state, hex, enemy)
    reasons = {
        "adjacent": furthest <= 1,
        "far": furthest >= charts.values["direct-far-from"],
        "opportunity": opportunity,
        "stacked": not opportunity and is_crowded(state, hex, enemy),
        "dug-in": held == "dug-in",
        "entrenched": held == "entrenched",
        **fire.ground_advantage(state, hex, firers),
        "night": state.night,
        "sandstorm": state.weather.sandstorm,
    }
    shifts = charts.modifiers("direct", reasons)
    total = total_of(shifts)
    allowed = min(max(total, charts.values["direct-least"]), charts.values["direct-most"])
    return shifts if allowed == total else (*shifts, Modifier("ak.modifier.limit", allowed - total))
