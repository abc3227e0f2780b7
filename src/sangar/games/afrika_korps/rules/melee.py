"""One side's part in an assault: its strength, its shifts and its roll."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from sangar.core import Message, Modifier, OrderContext, total_of
from sangar.games.afrika_korps.rules.charts import Chart
from sangar.games.afrika_korps.rules.command import may_command
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.morale import morale
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.state import State

_QUARTERS = {"good": 4, "disrupted": 2, "demoralised": 1}


class Force(NamedTuple):
    pieces: tuple[Piece, ...]
    strength: int
    """The total, with any leader's bonus."""
    leader: Piece | None
    shifts: tuple[Modifier, ...]
    column: int | None
    """None for a side that does not roll."""
    pierces: bool
    """It can take steps from closed vehicles."""

    def odds(self, chart: Chart) -> Mapping[str, Fraction]:
        return {"-": Fraction(1)} if self.column is None else chart.odds[self.column]

    def notes(self) -> list[Message]:
        who = {"side": self.pieces[0].side, "pieces": ids(self.pieces), "strength": self.strength}
        if self.column is None:
            return [Message("ak.note.does-not-roll", who, "assault")]
        notes = [Message("ak.note.force", who, "assault")]
        if self.leader and self.leader.counter.fire:
            bonus = {"piece": self.leader.id, "bonus": self.leader.counter.fire}
            notes.append(Message("ak.note.fire-bonus", bonus, "assault"))
        notes += [shift.message("assault") for shift in self.shifts]
        notes.append(Message("ak.note.column", {"column": self.column}, "assault"))
        return notes

    def roll(self, state: State, context: OrderContext, rule: str) -> str:
        side, hex = self.pieces[0].side, name(self.pieces[0].at)
        for piece in self.pieces:
            if piece.type.kind == "portee":
                context.emit("portee", "ak.event.portee-assaulted", piece=piece.id)
            elif _is_at_work(state, piece):
                context.emit("ditch", "ak.event.caught-at-work", piece=piece.id)
        if self.column is None:
            return "-"
        roll = context.roll(
            1, "ak.roll.assault", modifiers=self.shifts, side=side, pieces=ids(self.pieces)
        )
        result = state.scenario.charts.assault.result(self.column, roll.total)
        facts = {"strength": self.strength, "column": self.column, "result": result}
        context.emit(
            rule, "ak.event.assault-roll", side=side, hex=hex, pieces=ids(self.pieces), **facts
        )
        return result


def force_of(
    state: State, pieces: Sequence[Piece], enemies: Sequence[Piece], ground: Mapping[str, bool]
) -> Force:
    """One side's force in an assault. `ground` has the shifts that only this side can get."""
    charts = state.scenario.charts
    units, foes = units_among(pieces), units_among(enemies)
    fighting = [unit for unit in units if not unit.type.is_truck and not _is_at_work(state, unit)]
    leaders = [
        piece
        for piece in pieces
        if not piece.type.is_unit
        and not piece.demoralised
        and any(may_command(state, piece, unit) for unit in units)
    ]
    leader = max(leaders, key=lambda piece: piece.counter.fire, default=None)
    quarters = sum(_strength(unit) * _QUARTERS[unit.state] for unit in fighting)
    strength = quarters // 4 + (leader.counter.fire if leader else 0)
    trained = [unit.type.kind for unit in units if unit.nation.combined_arms]
    reasons = {
        "leader": leader is not None,
        "morale": max(morale(state, u) for u in units) > max(morale(state, u) for u in foes),
        "enemy-demoralised": all(foe.demoralised for foe in foes),
        "combined-arms": "tank" in trained and "foot" in trained,
    }
    shifts = charts.modifiers("assault", {**reasons, **ground})
    rolls = not all(unit.type.is_truck for unit in units)
    column = charts.assault.column(strength, total_of(shifts)) if rolls else None
    pierces = any(
        "engineer" in unit.type.traits or unit.strength(unit.type.anti_tank) for unit in fighting
    )
    return Force(tuple(pieces), strength, leader, shifts, column, pierces)


def units_among(pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.type.is_unit]


def _strength(unit: Piece) -> int:
    """A unit's strength in an assault. A combat unit with no direct fire counts for one."""
    return unit.strength(unit.type.direct) or int(unit.type.is_combat)


def _is_at_work(state: State, unit: Piece) -> bool:
    return any(id == unit.id for id, _ in state.this_turn.worked)
