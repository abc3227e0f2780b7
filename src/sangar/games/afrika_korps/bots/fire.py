"""Chooses shots and assaults. Tables of fire pick the likeliest targets, and exact odds decide."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sangar.core import Order, Refusal, total_of
from sangar.games.afrika_korps import legal_orders
from sangar.games.afrika_korps.bots.belief import spoils_an_ambush
from sangar.games.afrika_korps.bots.evaluation import Evaluation, Situation
from sangar.games.afrika_korps.bots.values import (
    Choice,
    best,
    by_column,
    expected_loss,
    hit_chances,
    piece_value,
    ranges_from,
    step_value,
    victim,
)
from sangar.games.afrika_korps.rules import anti_tank, opportunity_fire
from sangar.games.afrika_korps.rules.assault import Assault, plan_assault, require_attacker
from sangar.games.afrika_korps.rules.bombardment import (
    MOST_BATTERIES,
    Bombardment,
    batteries_left,
    plan_barrage,
    plan_bombardment,
)
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.direct_fire import DirectFire, plan_direct_fire
from sangar.games.afrika_korps.rules.fieldworks import mine_dice
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.morale import morale
from sangar.games.afrika_korps.rules.opportunity_answers import plan_direct_answer
from sangar.games.afrika_korps.rules.orders import HOLD, AntiTankOrder, AttackOrder, BarrageOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.salt_marsh import chance_of_wreck, must_test
from sangar.games.afrika_korps.rules.sight import spots
from sangar.games.afrika_korps.rules.state import State

_MIN_SHOT = 0.012
_MIN_ANSWER = 0.035
_FRIENDLY_FIRE = 0.03
"""The cost of each friendly hex that a bombardment might hit."""
_UNSPENT_TARGET = 1.2
"""Multiplies the value of losses to units that have yet to act in this turn."""
_ALONE = 0.8
"""A firer joins a volley if it adds this share of what it could do by itself."""
_SALVO = 0.9
"""Batteries fire together unless that costs them much, since it saves a segment."""
_HEXES_COMPARED = 2
_HIT = 1.4
"""A step of armour lost to a shot, with the disruption that comes with it."""
ON_A_SCORING_HEX = 1.4
"""Multiplies the value of losses inflicted in a scoring hex."""


def best_shot(state: State, evaluation: Evaluation, unit: Piece) -> Choice | None:
    """The unit's best shot, alone or combined. The value is this unit's share."""
    if state.is_engaged(unit):
        return None
    found = best(_anti_tank_shots(state, evaluation, unit))
    if not unit.spent:
        found = best(
            [found, *_volleys(state, evaluation, unit), _bombardment(state, evaluation, unit)]
        )
    if not found or found.value < _MIN_SHOT or spoils_an_ambush(state, unit.side, found.order):
        return None
    return found


def best_barrage(state: State, evaluation: Evaluation) -> Choice | None:
    """The best barrage, with the number of batteries that does most for each."""
    ready = batteries_left(state, state.side)[:MOST_BATTERIES]
    found = []
    for hex in _likeliest(evaluation, evaluation.hexes, sum(ready)) if ready else ():
        with suppress(Refusal):
            plans = [plan_barrage(state, hex, n) for n in range(len(ready), 0, -1)]
            plan = max(plans, key=lambda p: _fire_value(evaluation, p) / len(p.batteries) ** _SALVO)
            found.append(
                Choice(_fire_value(evaluation, plan), BarrageOrder(hex, len(plan.batteries)))
            )
        if len(found) == _HEXES_COMPARED:
            break
    return best(found)


def best_answer(state: State, evaluation: Evaluation) -> Order[State]:
    """The best opportunity fire, or `hold`. A fresh firer gives up its shot of the turn."""
    shots = list(opportunity_fire.possible_shots(state, opportunity_fire.movers(state)))
    scenario, found = state.scenario, []
    last_chance = bool(scenario.exit_edges[state.side]) or evaluation.turns_left == 1
    for firer, kind, target in shots:
        if kind == "anti-tank":
            shot = anti_tank.aim(state, target, firer, second=False)
            value = _anti_tank_value(evaluation, shot) * (1 + anti_tank.is_efficient(state, firer))
            party = [firer]
            order: Order[State] = AntiTankOrder(target.id, firer.id)
        else:
            party = [f for f, k, t in shots if (f.at, k, t.id) == (firer.at, kind, target.id)]
            if firer is not party[0]:
                continue
            value = _answer_value(state, evaluation, target, party)
            order = AttackOrder.of("fire", target.at, party)
        fresh = [unit for unit in party if not unit.spent]
        share = 0.3 if last_chance else 0.8 if kind == "anti-tank" else 0.6
        price = sum(max(share * evaluation.offence(unit), _MIN_ANSWER) for unit in fresh)
        found.append(Choice(value - price, order))
    side = evaluation.side
    choice = best(c for c in found if c.value > 0 and not spoils_an_ambush(state, side, c.order))
    return choice.order if choice else HOLD


def _answer_value(state: State, evaluation: Evaluation, target: Piece, party: list[Piece]) -> float:
    try:
        shot = plan_direct_answer(state, target.at, party).shot
    except Refusal:
        return 0
    assert isinstance(shot, DirectFire)
    victims = tuple(victim(p, evaluation.step_value(p), morale(state, p)) for p in shot.victims)
    value = by_column(state.scenario, "direct_fire", victims)[shot.column]
    # The last of two shots is kept for close range, if the mover may yet come on.
    used = state.move.used if state.move else 0
    coming = used < target.type.move * POINT and not target.type.is_vehicle
    far = state.scenario.grid.distance(party[0].at, target.at) > 2
    return 0 if party[0].spent and coming and far else value


def _anti_tank_shots(state: State, evaluation: Evaluation, unit: Piece) -> Iterator[Choice]:
    if not unit.type.anti_tank.range:
        return
    ranges = ranges_from(evaluation.ground, unit.at, unit.type.anti_tank.range)
    shots = 1 + (anti_tank.is_efficient(state, unit) and not unit.spent)
    for enemy, _ in evaluation.enemies:
        if enemy.type.armour is not None and ranges[enemy.at]:
            with suppress(Refusal):
                value = _anti_tank_value(evaluation, anti_tank.plan_anti_tank(state, enemy, unit))
                value *= evaluation.objective_weight(enemy.at) * (
                    1 if enemy.spent else _UNSPENT_TARGET
                )
                yield Choice(shots * value, AntiTankOrder(enemy.id, unit.id))


def _anti_tank_value(evaluation: Evaluation, shot: anti_tank.AntiTankFire) -> float:
    step, destroyed = hit_chances(evaluation.state.scenario, total_of(shot.modifiers))
    steps = shot.target.steps
    return evaluation.step_value(shot.target) * (destroyed * steps + step * min(_HIT, steps))


def _volleys(state: State, evaluation: Evaluation, unit: Piece) -> Iterator[Choice]:
    if not unit.type.direct.range:
        return
    hex_values: dict[Hex, float] = {}
    for enemy, ranges, _, by_range, weight in evaluation.targets(unit, 0):
        if not enemy.type.is_closed and 0 < ranges[unit.at] <= unit.type.direct.range:
            hex_values[enemy.at] = max(
                hex_values.get(enemy.at, 0), by_range[ranges[unit.at]] * weight
            )
    hexes = [hex for hex in hex_values if hex in evaluation.hexes and spots(state, unit, hex)]
    for hex in sorted(hexes, key=lambda hex: -hex_values[hex])[:_HEXES_COMPARED]:
        found: list[tuple[float, float, Sequence[Piece]]] = []
        for party in _firing_parties(state, evaluation, unit, hex):
            with suppress(Refusal):
                value = _fire_value(evaluation, plan_direct_fire(state, hex, party))
                others = _ALONE * sum(evaluation.offence(other) for other in party[1:])
                found.append((value - others, value, party))
        if found:
            _, value, firers = max(found, key=lambda volley: volley[0])
            yield Choice(value / len(firers), AttackOrder.of("fire", hex, firers))


def _firing_parties(
    state: State, evaluation: Evaluation, unit: Piece, hex: Hex
) -> Iterator[list[Piece]]:
    """The unit alone, with more and more of its hex, and with each hex that a leader brings in."""
    able = [
        mate
        for mate in state.survivors(state.group.active)
        if mate.type.direct.range and not (mate.spent or mate.demoralised or mate.aboard)
        if mate.id != unit.id
        and ranges_from(evaluation.ground, mate.at, mate.type.direct.range)[hex]
        if not (mate.type.fills_ditch and evaluation.situation.mission(mate).kind == "work")
    ]
    party = [unit]
    yield party
    for mate in able:
        if mate.at == unit.at:
            yield (party := [*party, mate])
    for near in evaluation.ground.grid.neighbours[unit.at]:
        others = [mate for mate in able if mate.at == near]
        if others and any(p.counter.fire for p in (*state.stacks[near], *state.stacks[unit.at])):
            yield party + others


def _bombardment(state: State, evaluation: Evaluation, unit: Piece) -> Choice | None:
    if not (reach := unit.type.bombard_range):
        return None
    distance, found = evaluation.ground.grid.distance, []
    near = [hex for hex in evaluation.hexes if distance(unit.at, hex) <= reach]
    mates = [p for p in state.units(unit.at, unit.side) if p.type.bombard_range and not p.spent]
    parties = [mates, [unit]] if len(mates) > 1 else [[unit]]
    for hex in _likeliest(evaluation, near, unit.strength(unit.type.bombard)):
        for party in parties:
            with suppress(Refusal):
                value = _fire_value(evaluation, plan_bombardment(state, hex, party)) / len(party)
                found.append(Choice(value, AttackOrder.of("bombard", hex, party)))
        if len(found) > _HEXES_COMPARED:
            break
    return best(found)


def _likeliest(evaluation: Evaluation, hexes: list[Hex], strength: int) -> list[Hex]:
    """The hexes that shells would hurt, the most first."""
    scenario, hex_values = evaluation.state.scenario, {}
    column = scenario.charts.bombardment.column
    for hex in hexes:
        if not all(piece.type.is_closed for piece in evaluation.state.stacks[hex]):
            victims = evaluation.victims(hex)
            crowded = sum(not v.is_spare for v in victims) > 2
            hex_values[hex] = by_column(scenario, "bombardment", victims)[column(strength, crowded)]
    return sorted(hex_values, key=lambda hex: -hex_values[hex])


def _fire_value(evaluation: Evaluation, shot: DirectFire | Bombardment) -> float:
    scenario, victims = evaluation.state.scenario, evaluation.victims(shot.hex)
    weight = evaluation.objective_weight(shot.hex) * (
        1 if all(p.spent for p in shot.victims) else _UNSPENT_TARGET
    )
    if isinstance(shot, DirectFire):
        return weight * by_column(scenario, "direct_fire", victims)[shot.column]
    value = weight * by_column(scenario, "bombardment", victims)[shot.column]
    return value - _FRIENDLY_FIRE * len(shot.endangered)


def best_assault(state: State, situation: Situation, piece: Piece) -> Choice | None:
    enemy = state.scenario.enemy_of[piece.side]
    return best(
        Choice(_assault_value(state, situation, plan), AttackOrder.of("assault", hex, party))
        for hex in (piece.at, *state.scenario.grid.neighbours[piece.at])
        if state.units(hex, enemy)
        for party in _parties(state, situation, piece, hex)
        for plan in [plan_assault(state, hex, party)]
    )


def _parties(state: State, situation: Situation, piece: Piece, hex: Hex) -> Iterator[list[Piece]]:
    """The piece with the strongest who can join it, and with a leader if there is one."""

    def is_free(other: Piece) -> bool:
        on_duty = other.id in situation.guards or situation.mission(other).kind == "work"
        return (other.at == hex or not on_duty) and legal_orders.is_legal(
            require_attacker, state, other, hex
        )

    if not is_free(piece) or not legal_orders.is_legal(plan_assault, state, hex, [piece]):
        return
    able = [p for p in state.survivors(state.group.active) if p.id != piece.id and is_free(p)]
    party = [piece]
    for unit in sorted(able, key=lambda p: -p.strength(p.type.direct)):
        if unit.type.is_unit and legal_orders.is_legal(plan_assault, state, hex, [*party, unit]):
            party.append(unit)
    leaders = [p for p in able if not p.type.is_unit]
    yield party + sorted(leaders, key=lambda p: (p.at != hex, -p.counter.fire))[:1]


def _assault_value(state: State, situation: Situation, plan: Assault) -> float:
    chart, attack, defence = state.scenario.charts.assault, plan.attack, plan.defence
    dealt = expected_loss(plan.joined, attack.odds(chart), defence.pieces, pierces=attack.pierces)
    taken = expected_loss(plan.joined, defence.odds(chart), attack.pieces, pierces=defence.pierces)
    if plan.first_fire:
        dealt *= 1 - float(plan.danger()) / 3
    for unit in plan.entering:
        taken += mine_dice(state, unit, plan.hex) * step_value(state, unit) / 4
        if must_test(state, unit, plan.hex):
            taken += float(chance_of_wreck(state, plan.hex)) * piece_value(state, unit)
    if points := situation.planner.scoring_hexes.get(plan.hex):
        dealt *= ON_A_SCORING_HEX + points / (1 + situation.planner.stakes.due_in(plan.hex))
    units = sum(piece.type.is_unit for piece in attack.pieces)
    return float((dealt - taken) / units**0.7)
