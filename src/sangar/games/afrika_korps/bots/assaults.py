"""Offers assaults, each valued by its exact odds and by the ground that it wins or leaves."""

from collections.abc import Iterator
from contextlib import suppress

from sangar.core import Refusal
from sangar.games.afrika_korps.bots.evaluation import Evaluation, Option
from sangar.games.afrika_korps.bots.firepower import expected
from sangar.games.afrika_korps.bots.hex_values import AT_ITS_POST, hazard, is_ours, standing_on
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.assault import Assault, plan_assault, require_attacker
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import (
    AttackOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.stacking import MOST

_FIRST_FIRE = 0.25
"""The share of an assault that defenders who fire first take from it."""


def assaults(evaluation: Evaluation, piece: Piece) -> Iterator[Option]:
    state = evaluation.state
    for hex in (piece.at, *state.scenario.grid.neighbours[piece.at]):
        if hex in state.stacks and state.units(hex, evaluation.enemy):
            if (post := evaluation.plan.posts.get(piece.id)) and post != hex:
                continue
            with suppress(Refusal):
                require_attacker(state, piece, hex)
                party = _party(evaluation, piece, hex)
                plan = plan_assault(state, hex, party)
                facts = {"ours": plan.attack.column, "theirs": plan.defence.column}
                reason = "assault" if plan.defence.column else "assault-unopposed"
                order = AttackOrder.of("assault", hex, party)
                bonus = AT_ITS_POST if post and post != piece.at else 0
                yield Option.of(_assault_value(evaluation, plan) + bonus, order, reason, **facts)


def _party(evaluation: Evaluation, piece: Piece, hex: Hex) -> list[Piece]:
    """The piece with the strongest who are free to join it, and with a leader if there is one."""
    state = evaluation.state
    able = [
        other
        for other in state.survivors(state.group.active)
        if other.id != piece.id
        and not other.spent
        and is_legal(require_attacker, state, other, hex)
        if (post := evaluation.plan.posts.get(other.id)) in (None, hex)
        if post or other.at == hex or not _is_on_duty(evaluation, other)
    ]
    room = MOST - sum(unit.type.is_combat for unit in state.units(hex, piece.side))
    party, room = [piece], room - (piece.at != hex and piece.type.is_combat)
    for unit in sorted(able, key=lambda other: -other.strength(other.type.direct)):
        if unit.type.is_unit and (unit.at == hex or room > 0):
            party.append(unit)
            room -= unit.at != hex
    leaders = [other for other in able if not other.type.is_unit]
    return party + sorted(leaders, key=lambda leader: (leader.at != hex, -leader.counter.fire))[:1]


def _is_on_duty(evaluation: Evaluation, piece: Piece) -> bool:
    guards = piece.type.is_unit and standing_on(evaluation, piece, piece.at) > 0.5
    return guards or evaluation.mission(piece).kind == "breach"


def _assault_value(evaluation: Evaluation, plan: Assault) -> float:
    state = evaluation.state
    w, attack, defence, odds = (
        evaluation.weights,
        plan.attack,
        plan.defence,
        evaluation.firepower.assault,
    )
    dealt = taken = 0.0
    if attack.column is not None:
        costs = evaluation.losses_of(defence.pieces, attack.pierces)
        dealt = expected(odds[attack.column], costs)
    if defence.column is not None:
        costs = evaluation.losses_of(attack.pieces, defence.pierces)
        taken = expected(odds[defence.column], costs)
        dealt *= 1 - _FIRST_FIRE * plan.first_fire * (1 - odds[defence.column][0])
    taken += _cost_of_entering(evaluation, plan)
    caution = evaluation.caution * evaluation.mission(attack.pieces[-1]).caution ** 0.5
    value = w.assault * dealt - w.assault_risk * caution * taken
    if stake := evaluation.plan.stakes.get(plan.hex):
        held = sum(evaluation.step_worth(unit) * unit.steps for unit in defence.pieces)
        wanted = 0.3 if is_ours(evaluation, plan.hex) else 1
        value += w.assault_for_ground * stake.value * wanted * (1 + dealt / (held + 1e-9)) * dealt
        guards = sum(not unit.demoralised for unit in state.units(plan.hex, evaluation.side))
        if is_ours(evaluation, plan.hex) and plan.entering:
            value += w.reinforcing * stake.value / (1 + guards)
    if not state.units(plan.hex, evaluation.side) and evaluation.turns_left > 1:
        value += w.silencing * _fire_from(evaluation, plan.hex)
    units = sum(piece.type.is_unit for piece in attack.pieces)
    return float(value / units**w.assault_party_exponent)


def _fire_from(evaluation: Evaluation, hex: Hex) -> float:
    """What the enemies in a hex could gain by their best shots in a turn."""
    pieces, total = evaluation.state.pieces, 0.0
    for contact in evaluation.contacts:
        if contact.piece.at == hex:
            theirs, line = contact.profile, contact.lines.item
            shots = (
                table.at_hex.item(line(index)) * evaluation.step_worth(pieces[unit.id])
                for unit, ours, index in evaluation.units
                if (table := theirs[ours])
            )
            total += max(shots, default=0)
    return total


def _cost_of_entering(evaluation: Evaluation, plan: Assault) -> float:
    """The hazards of the hex, the fire that falls on it, and the cover and objectives left."""
    state, w, cost = evaluation.state, evaluation.weights, 0.0
    units = [piece for piece in plan.entering if piece.type.is_unit]
    for unit in units:
        cost += hazard(state, unit, plan.hex) * evaluation.step_worth(unit)
        cost += w.digging_lost * (2 if is_entrenched(state, unit) else unit.digging)
    for unit in {unit.at: unit for unit in units}.values():
        cost += standing_on(evaluation, unit, unit.at, ids(units))
    if units and evaluation.turns_left > 1:
        ours, index = evaluation.profile(units[0]), evaluation.map.index[plan.hex]
        steps = sum(
            table.at_hex.item(enemy.lines.item(index)) * enemy.threat
            for enemy in evaluation.contacts
            if enemy.piece.at != plan.hex and (table := enemy.profile[ours])
        )
        cost += w.assault_exposure * steps * evaluation.step_worth(units[0])
    return cost
