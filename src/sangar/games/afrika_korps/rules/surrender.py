"""Demands for surrender."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from sangar.core import Message, OrderContext, Refusal
from sangar.games.afrika_korps.rules.actions import Action, require_phase
from sangar.games.afrika_korps.rules.casualties import remove
from sangar.games.afrika_korps.rules.charts import at_most
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.morale import morale
from sangar.games.afrika_korps.rules.pieces import MORALE_STATES, Piece, ids
from sangar.games.afrika_korps.rules.state import State

DEMANDING_SIDE = "commonwealth"
AS_PRINTED = "undisrupted"
YIELD_TO_TANKS = {
    "undisrupted": ("good", "demoralised"),
    "any": MORALE_STATES,
    "demoralised": ("demoralised",),
}


@dataclass(frozen=True, slots=True)
class Demand(Action):
    hex: Hex
    pieces: tuple[Piece, ...]
    """All who would be taken."""
    morale: int

    def odds(self) -> dict[str, Fraction]:
        chances = {"surrender": self.effect(), "refuse": at_most(self.morale)}
        return {outcome: chance for outcome, chance in chances.items() if chance}

    def effect(self) -> Fraction:
        return 1 - at_most(self.morale)

    def outcome(self, key: Hashable) -> Message:
        return Message(f"ak.outcome.{key}", rule="surrender")

    def notes(self) -> list[Message]:
        facts = {"pieces": ids(self.pieces), "morale": self.morale}
        return [Message("ak.note.demand", facts, "surrender")]

    def act(self, state: State, context: OrderContext) -> None:
        asked = [p.id for p in self.pieces if p.type.is_unit and p.nation.surrenders]
        state.this_turn = state.this_turn._replace(
            asked=tuple(dict.fromkeys((*state.this_turn.asked, *asked)))
        )
        side = self.pieces[0].side
        total = context.roll(2, "ak.roll.surrender", side=side, pieces=ids(self.pieces)).total
        yields = total > self.morale
        code = "ak.event.surrenders" if yields else "ak.event.refuses"
        facts = {"hex": name(self.hex), "total": total, "morale": self.morale}
        context.emit("surrender", code, side=state.side, pieces=ids(self.pieces), **facts)
        if yields:
            for piece in self.pieces:
                if not piece.aboard:  # passengers go with their carrier
                    remove(state, piece, "surrendered")


def plan_demand(state: State, hex: Hex) -> Demand:
    require_phase(state, "segment", "activation")
    if not state.scenario.rules.surrender:
        raise Refusal("surrender", "ak.refusal.no-surrender")
    enemy = state.scenario.enemy_of[state.side]
    units = state.units(hex, enemy)
    cornered = _cornered(state, units, state.scenario.rules.surrender_to_tanks)
    if not cornered:
        if is_spared_by_scenario(state, hex):
            raise Refusal("surrender", "ak.refusal.only-demoralised", hex=name(hex))
        raise Refusal("surrender", "ak.refusal.nobody-to-ask", hex=name(hex))
    for unit in units:
        if (
            unit.nation.prevents_surrender
            and not unit.demoralised
            and unit.strength(unit.type.direct)
        ):
            raise Refusal("surrender", "ak.refusal.stiffened", piece=unit.id, hex=name(hex))
    if all(unit.id in state.this_turn.asked for unit in cornered):
        raise Refusal("surrender", "ak.refusal.asked-already", hex=name(hex))
    pieces = tuple(piece for piece in state.stacks[hex] if piece.side == enemy)
    return Demand(hex, pieces, max(morale(state, unit, next_door=False) for unit in units))


def demands(state: State) -> list[Demand]:
    """Every demand that the side to act can make now, by rising hex."""
    if not state.scenario.rules.surrender:
        return []
    enemies = state.army(state.scenario.enemy_of[state.side])
    found = []
    for hex in sorted({piece.at for piece in enemies if piece.nation.surrenders}):
        with suppress(Refusal):
            found.append(plan_demand(state, hex))
    return found


def is_spared_by_scenario(state: State, hex: Hex) -> bool:
    """Whether the printed rule would let a tank ask the hex, and this scenario's does not."""
    rules, units = state.scenario.rules, state.units(hex, state.scenario.enemy_of[state.side])
    return (
        rules.surrender
        and bool(_cornered(state, units, AS_PRINTED))
        and not _cornered(state, units, rules.surrender_to_tanks)
    )


def _cornered(state: State, units: Sequence[Piece], to_tanks: str) -> list[Piece]:
    if state.side != DEMANDING_SIDE:
        return []
    return [u for u in units if u.nation.surrenders and _is_cornered(state, u, to_tanks)]


def _is_cornered(state: State, unit: Piece, to_tanks: str) -> bool:
    if unit.demoralised and any(
        "takes-surrender" in captor.type.traits and captor.state != "disrupted"
        for captor in state.units(unit.at, state.side)
    ):
        return True
    return unit.state in YIELD_TO_TANKS[to_tanks] and any(
        tank.type.kind == "tank" and tank.state == "good"
        for hex in (unit.at, *state.scenario.grid.neighbours[unit.at])
        for tank in state.units(hex, state.side)
    )
