"""Assault."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import cast

from sangar.core import Message, OrderContext, Refusal
from sangar.games.afrika_korps.rules.actions import (
    Action,
    require_actor,
    require_good_order,
    take_action,
)
from sangar.games.afrika_korps.rules.fieldworks import position_in
from sangar.games.afrika_korps.rules.hex_hazards import arrive, hazards
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.melee import Force, force_of, units_among
from sangar.games.afrika_korps.rules.pieces import Piece, ids, in_order
from sangar.games.afrika_korps.rules.results import apply_result, chance_of_harm
from sangar.games.afrika_korps.rules.stacking import barred, overfull
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.victory import update_control


@dataclass(frozen=True, slots=True)
class Assault(Action):
    """The odds are at present strengths: before marsh, mines and the defenders' first fire."""

    joined: State = field(repr=False, compare=False)
    """The position once the attackers are in the hex."""
    hex: Hex
    entering: tuple[Piece, ...]
    attack: Force
    defence: Force
    first_fire: bool

    def odds(self) -> dict[tuple[str, str], Fraction]:
        chart = self.joined.scenario.charts.assault
        replies = self.defence.odds(chart).items()
        return {
            (blow, reply): blow_chance * reply_chance
            for blow, blow_chance in self.attack.odds(chart).items()
            for reply, reply_chance in replies
        }

    def effect(self) -> Fraction:
        return self._harm(self.attack, self.defence)

    def danger(self) -> Fraction:
        """The chance that the attackers are harmed."""
        return self._harm(self.defence, self.attack)

    def outcome(self, key: Hashable) -> Message:
        attack, defence = cast(tuple[str, str], key)
        return Message("ak.outcome.assault", {"attack": attack, "defence": defence}, "assault")

    def notes(self) -> list[Message]:
        notes = self.attack.notes() + self.defence.notes()
        if self.first_fire:
            notes.append(Message("ak.note.first-fire", {}, "assault"))
        for piece in self.entering:
            notes += hazards(self.joined, piece, self.hex)
        return notes

    def act(self, state: State, context: OrderContext) -> None:
        attackers = ids(self.attack.pieces)
        take_action(state, *self.attack.pieces)
        state.group = state.group._replace(assaulted=(*state.group.assaulted, self.hex))
        context.emit(
            "assault", "ak.event.assaults", side=state.side, pieces=attackers, hex=name(self.hex)
        )
        for piece in self.entering:
            state.shift(state.pieces[piece.id], self.hex)
        arrive(state, context, ids(self.entering))
        update_control(state, context)
        if self.first_fire and (forces := self._forces_now(state)):
            context.emit("assault", "ak.event.first-fire", hex=name(self.hex))
            attack, defence = forces
            _strike(state, context, defence, defence.roll(state, context, "assault"), attack)
        if forces := self._forces_now(state):
            attack, defence = forces
            blow = attack.roll(state, context, "assault")
            reply = "-" if self.first_fire else defence.roll(state, context, "assault")
            _strike(state, context, attack, blow, defence)
            _strike(state, context, defence, reply, attack)

    def _forces_now(self, state: State) -> tuple[Force, Force] | None:
        attackers = state.survivors(ids(self.attack.pieces))
        if not units_among(attackers):
            return None
        return _forces(state, self.hex, attackers, self.entering)

    def _harm(self, by: Force, to: Force) -> Fraction:
        odds = by.odds(self.joined.scenario.charts.assault)
        return chance_of_harm(self.joined, odds, to.pieces, pierces=by.pierces)


def plan_assault(state: State, hex: Hex, pieces: Sequence[Piece]) -> Assault:
    for piece in pieces:
        require_attacker(state, piece, hex)
    enemy = state.scenario.enemy_of[state.side]
    if not state.units(hex, enemy):
        raise Refusal("assault", "ak.refusal.no-enemy-units", hex=name(hex))
    if hex in state.group.assaulted:
        raise Refusal("assault", "ak.refusal.assaulted-already", hex=name(hex))
    if not units_among(pieces):
        raise Refusal("assault", "ak.refusal.leaders-alone")
    entering = in_order(piece for piece in pieces if piece.at != hex)
    if entering and (refusal := overfull(state, entering, hex)):
        raise refusal
    joined = state.draft()
    for piece in entering:
        joined.shift(piece, hex)
    attack, defence = _forces(joined, hex, in_order(joined.survivors(ids(pieces))), entering)
    first_fire = bool(entering) and position_in(state, hex, enemy) is not None
    return Assault(joined, hex, entering, attack, defence, first_fire)


def require_attacker(state: State, piece: Piece, hex: Hex) -> None:
    require_actor(state, piece)
    if piece.type.is_truck or piece.type.kind == "gun" or state.passengers(piece):
        raise Refusal("assault", "ak.refusal.cannot-assault", piece=piece.id)
    if piece.at == hex:
        return
    if hex not in state.scenario.grid.neighbours[piece.at]:
        raise Refusal("assault", "ak.refusal.not-adjacent", piece=piece.id, hex=name(hex))
    if state.is_engaged(piece):
        raise Refusal("disengage", "ak.refusal.engaged", piece=piece.id)
    if piece.id not in state.group.led:
        raise Refusal("assault", "ak.refusal.not-led", piece=piece.id)
    require_good_order(piece, "assault")
    if refusal := barred(state, piece, hex):
        raise refusal


def _forces(
    state: State, hex: Hex, attackers: Sequence[Piece], entering: Sequence[Piece]
) -> tuple[Force, Force]:
    """`entering` are as they stood before they entered."""
    ground, defenders = state.scenario.ground, state.enemies_in(hex, state.side)
    entrenched = bool(entering) and position_in(state, hex, defenders[0].side) == "entrenched"
    going_in = {
        "entrenched": entrenched,
        "engineers": entrenched and any("engineer" in piece.type.traits for piece in attackers),
        "wadi": hex in ground.wadi and hex not in ground.towns,
        "town": hex in ground.towns,
    }
    uphill = bool(entering) and all(ground.level(hex) > ground.level(p.at) for p in entering)
    attack = force_of(state, attackers, defenders, going_in)
    defence = force_of(state, defenders, attackers, {"uphill": uphill})
    return attack, defence


def _strike(state: State, context: OrderContext, by: Force, result: str, to: Force) -> None:
    apply_result(state, context, result, state.survivors(ids(to.pieces)), pierces=by.pierces)
