"""Smoke. `State.ground` is the ground with the smoke on it."""

from dataclasses import dataclass

from sangar.core import Message, OrderContext, Refusal
from sangar.games.afrika_korps.rules import fire, turn
from sangar.games.afrika_korps.rules.actions import (
    Action,
    require_actor,
    require_phase,
    take_action,
)
from sangar.games.afrika_korps.rules.bombardment import batteries_left
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.sight import has_sight, spotting_range
from sangar.games.afrika_korps.rules.state import State


@dataclass(frozen=True, slots=True)
class Smoke(Action):
    hex: Hex
    firer: Piece | None
    """None for a battery off the map."""
    last_turn: int
    rounds_left: int
    """Afterwards."""
    risks_turn: bool

    def notes(self) -> list[Message]:
        notes = [
            Message("ak.note.smoke", {"hex": name(self.hex), "turn": self.last_turn}, "smoke"),
            Message("ak.note.smoke-left", {"count": self.rounds_left}, "smoke"),
        ]
        if not self.firer:
            notes.append(Message("ak.note.smoke-battery", {}, "smoke"))
        elif self.firer.counter.captured:
            notes.append(Message("ak.risk.burst", {"piece": self.firer.id}, "bush-artillery"))
        return notes + [turn.TURN_MAY_END] * self.risks_turn

    def act(self, state: State, context: OrderContext) -> None:
        side, support, hex = state.side, state.support, name(self.hex)
        if self.firer:
            take_action(state, self.firer)
            context.emit("smoke", "ak.event.fires-smoke", piece=self.firer.id)
        state.support = support._replace(
            smoke={**support.smoke, self.hex: self.last_turn},
            smoke_fired=(*support.smoke_fired, side),
        )
        context.emit("smoke", "ak.event.smoke", side=side, hex=hex, turn=self.last_turn)
        if self.firer:
            fire.after_firing(state, context, [self.firer])
        else:
            state.this_turn = state.this_turn._replace(batteries=(*state.this_turn.batteries, side))
            turn.end_segment(state, context, passed=False)


def plan_smoke(state: State, hex: Hex, firer: Piece | None) -> Smoke:
    require_smoke(state, firer)
    if firer:
        strength, reach = firer.strength(firer.type.bombard), firer.type.bombard_range
        fire.require_range(state, firer, hex, strength, reach, "bombardment")
    last_turn = min(state.turn + 1, state.scenario.turns)
    if hex in state.scenario.ground.ocean:
        raise Refusal("smoke", "ak.refusal.ocean", hex=name(hex))
    if state.support.smoke.get(hex) == last_turn:
        raise Refusal("smoke", "ak.refusal.smoke-there", hex=name(hex))
    leaders = [p for p in state.army(state.side) if not p.type.is_unit and not p.demoralised]
    if not any(_can_aim(state, piece.at, hex) for piece in (firer, *leaders) if piece):
        raise Refusal("smoke", "ak.refusal.no-spotter", hex=name(hex))
    risks_turn = not firer and turn.turn_may_end(state)
    return Smoke(hex, firer, last_turn, rounds_left(state, state.side) - 1, risks_turn)


def require_smoke(state: State, firer: Piece | None) -> None:
    """Refuse a unit, or with none a battery, that can fire smoke at no hex."""
    if not state.scenario.rules.smoke:
        raise Refusal("smoke", "ak.refusal.no-smoke")
    if state.weather.sandstorm:
        raise Refusal("sandstorms", "ak.refusal.smoke-in-sandstorm")
    if not rounds_left(state, state.side):
        raise Refusal("smoke", "ak.refusal.smoke-used-up")
    if firer:
        require_actor(state, firer)
        if not firer.strength(firer.type.bombard):
            raise Refusal("smoke", "ak.refusal.cannot-fire-smoke", piece=firer.id)
    else:
        require_phase(state, "segment")
        state.command.require_senior()
        if not batteries_left(state, state.side):
            raise Refusal("smoke", "ak.refusal.no-batteries")


def rounds_left(state: State, side: str) -> int:
    rules = state.scenario.rules
    return rules.smoke_rounds - state.support.smoke_fired.count(side) if rules.smoke else 0


def _can_aim(state: State, start: Hex, hex: Hex) -> bool:
    """Smoke is aimed at the ground, so neither concealment nor other smoke matters."""
    ground = state.scenario.ground
    in_range = ground.grid.distance(start, hex) <= spotting_range(state, start, hex)
    return in_range and has_sight(ground, start, hex)
