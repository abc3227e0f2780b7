"""Recovery, and the flight of those that fail."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction

from sangar.core import Message, Modifier, OrderContext, Refusal, total_of
from sangar.games.afrika_korps.rules import disengage
from sangar.games.afrika_korps.rules.actions import (
    Action,
    require_active,
    require_fresh,
    take_action,
)
from sangar.games.afrika_korps.rules.casualties import eliminate
from sangar.games.afrika_korps.rules.charts import POINT, at_most
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched, stops_for_mines
from sangar.games.afrika_korps.rules.hex_hazards import arrive
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.morale import morale_modifiers, own_morale
from sangar.games.afrika_korps.rules.pieces import MoraleState, Piece
from sangar.games.afrika_korps.rules.routes import step_into
from sangar.games.afrika_korps.rules.sight import threats
from sangar.games.afrika_korps.rules.stacking import unfit
from sangar.games.afrika_korps.rules.state import State


@dataclass(frozen=True, slots=True)
class Recovery(Action):
    piece: Piece
    morale: int
    """With its modifiers."""
    modifiers: tuple[Modifier, ...]
    flees: bool
    """If it fails."""

    def odds(self) -> dict[str, Fraction]:
        """The chance of each state that the piece can end in."""
        chances: dict[str, Fraction] = {}
        for total in range(2, 13):
            after = self._after(total)
            chances[after] = chances.get(after, 0) + at_most(total) - at_most(total - 1)
        return chances

    def outcome(self, key: Hashable) -> Message:
        return Message(f"ak.state.{key}", rule="recovery")

    def notes(self) -> list[Message]:
        notes = [Message("ak.note.recovery", {"morale": self.morale}, "recovery")]
        notes += [modifier.message("recovery") for modifier in self.modifiers]
        if self.flees:
            notes.append(Message("ak.risk.flight", {"piece": self.piece.id}, "recovery"))
        return notes

    def act(self, state: State, context: OrderContext) -> None:
        take_action(state, self.piece)
        self.attempt(state, context)

    def attempt(self, state: State, context: OrderContext) -> None:
        piece = state.pieces[self.piece.id]
        total = context.roll(2, "ak.roll.recovery", side=piece.side, pieces=[piece.id]).total
        after = self._after(total)
        facts = {"piece": piece.id, "total": total, "morale": self.morale, "state": after}
        if after != piece.state:
            state.put(piece._replace(state=after))
            context.emit("recovery", "ak.event.recovers", **facts)
            return
        context.emit("recovery", "ak.event.fails-to-recover", **facts)
        if self.flees:
            _flee(state, context, piece)

    def _after(self, total: int) -> MoraleState:
        if total == 2:
            return "good"
        if total >= self.morale:
            return self.piece.state
        return "disrupted" if self.piece.demoralised else "good"


def plan_recovery(state: State, piece: Piece) -> Recovery:
    require_active(state, piece)
    require_fresh(piece)
    if piece.state == "good":
        raise Refusal("recovery", "ak.refusal.in-good-order", piece=piece.id)
    return recovery_of(state, piece)


def recovery_of(state: State, piece: Piece) -> Recovery:
    entrenched = is_entrenched(state, piece)
    shelter = state.scenario.charts.modifiers("recovery", {"entrenched": entrenched})
    modifiers = morale_modifiers(state, piece) + shelter
    can_flee = piece.demoralised and piece.type.is_unit and not piece.aboard and not entrenched
    flees = can_flee and bool(_dangers(state, piece))
    return Recovery(piece, own_morale(piece) + total_of(modifiers), modifiers, flees)


def _dangers(state: State, unit: Piece) -> list[Hex]:
    """The hexes of the enemies that the unit flees from."""
    dangers = [
        enemy.at for enemy in threats(state, unit, unit.at) if state.knows_of(unit.side, enemy)
    ]
    if state.is_engaged(unit):
        dangers.append(unit.at)
    return dangers


def _flee(state: State, context: OrderContext, unit: Piece) -> None:
    if unit.type.kind == "gun":
        eliminate(state, context, unit, "recovery", "ak.event.abandoned")
        return
    left, first = unit.type.move * POINT, True
    while unit.at and (step := _next_step(state, unit)):
        cost, hex = step
        if cost > left and not first:
            return
        last = state.is_engaged(unit) or stops_for_mines(state, unit, hex)
        disengage.break_away(state, context, [unit])
        for survivor in state.survivors([unit.id]):
            state.shift(survivor, hex)
            where = {"start": name(unit.at), "hex": name(hex), "path": [name(hex)]}
            context.emit("recovery", "ak.event.flees", piece=unit.id, **where)
            arrive(state, context, [unit.id])
        if last:
            return
        unit, left, first = state.pieces[unit.id], left - cost, False


def _next_step(state: State, unit: Piece) -> tuple[int, Hex] | None:
    """The cost and the hex. No step gains more than one hex, so all that gain are equally far."""
    grid, dangers = state.scenario.grid, _dangers(state, unit)
    if not dangers:
        return None

    def safety(hex: Hex) -> int:
        return min(grid.distances(hex, dangers))

    here = safety(unit.at)
    steps = [
        (step_into(state, unit, unit.at, hex)[0], hex)
        for hex in grid.neighbours[unit.at]
        if safety(hex) > here and not unfit(state, unit, hex)
    ]
    return min(steps, default=None)
