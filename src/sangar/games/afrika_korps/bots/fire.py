"""Offers shots, barrages, air strikes and smoke, each valued by its exact odds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sangar.core import Refusal, total_of
from sangar.games.afrika_korps.bots.belief import spoils_an_ambush
from sangar.games.afrika_korps.bots.evaluation import Evaluation, Option
from sangar.games.afrika_korps.bots.firepower import check_cost, expected
from sangar.games.afrika_korps.bots.maps import BLOCKED, RANGES
from sangar.games.afrika_korps.legal_orders import can_fire_smoke, is_legal
from sangar.games.afrika_korps.rules import anti_tank, opportunity_fire
from sangar.games.afrika_korps.rules.air_strikes import flights_ready, plan_air_strike
from sangar.games.afrika_korps.rules.bombardment import (
    MOST_BATTERIES,
    Bombardment,
    batteries_left,
    plan_barrage,
    plan_bombardment,
)
from sangar.games.afrika_korps.rules.charts import POINT, RESULTS
from sangar.games.afrika_korps.rules.direct_fire import DirectFire, plan_direct_fire
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.orders import (
    AirStrikeOrder,
    AntiTankOrder,
    AttackOrder,
    BarrageOrder,
    SmokeOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.smoke import plan_smoke

_FRIENDLY_FIRE = 0.02
"""The cost of each friendly hex that shells might hit."""
_SALVO = 0.9
"""Batteries fire together unless that costs them much."""
_HEXES_COMPARED = 2
_GOOD_STRIKE = 0.02
"""What a flight waits for, for each point of its strength, while it has turns to spare."""
_PATIENCE = 3


def shots(evaluation: Evaluation, unit: Piece) -> list[Option]:
    """The value of a shot that is shared is this unit's share."""
    state = evaluation.state
    if state.is_engaged(unit):
        return []
    found = list(_anti_tank_shots(evaluation, unit))
    if not unit.spent:
        found += _volleys(evaluation, unit)
        found += _bombardments(evaluation, unit)
    return [
        shot
        for shot in found
        if shot.value >= evaluation.weights.least_shot
        if not spoils_an_ambush(state, unit.side, shot.steps[0].order)
    ]


def _anti_tank_shots(evaluation: Evaluation, unit: Piece) -> Iterator[Option]:
    state = evaluation.state
    if not (reach := unit.type.anti_tank.range):
        return
    count = 1 + (anti_tank.is_efficient(state, unit) and not unit.spent)
    apart = evaluation.map.distances(unit.at).item
    for contact in evaluation.contacts:
        enemy = contact.piece
        if (
            enemy.type.armour is not None
            and contact.confidence == 1
            and apart(contact.hex_index) <= reach
        ):
            with suppress(Refusal):
                shot = anti_tank.plan_anti_tank(state, enemy, unit)
                value, chance = _anti_tank_value(evaluation, shot)
                order = AntiTankOrder(enemy.id, unit.id)
                value = count * value - _cost_of_revealing(evaluation, [unit])
                yield Option.of(value, order, "anti-tank", enemy=enemy.id, chance=chance)


def _anti_tank_value(evaluation: Evaluation, shot: anti_tank.AntiTankFire) -> tuple[float, float]:
    """With the chance of a hit."""
    firepower, target = evaluation.firepower, shot.target
    step, destroyed = firepower.hit_chances(total_of(shot.modifiers))
    victim = evaluation.victim(target)
    hit = victim.step
    if target.steps > 1:
        hit += (victim.disruption + check_cost(victim, 2, firepower.breaks_by)) / 2
    weight = evaluation.target_weight(target.at, not target.spent)
    return weight * (destroyed * victim.step * target.steps + step * hit), step + destroyed


def _volleys(evaluation: Evaluation, unit: Piece) -> Iterator[Option]:
    state = evaluation.state
    reach, profile = unit.type.direct.range, evaluation.profile(unit)
    index, apart = evaluation.map.index[unit.at], evaluation.map.distances(unit.at).item
    rough: dict[Hex, float] = {}
    for contact in evaluation.contacts if reach else ():
        hex = contact.piece.at
        if (
            contact.confidence == 1
            and not contact.piece.type.is_closed
            and 0 < apart(contact.hex_index) <= reach
        ):
            table = profile[contact.profile]
            fire = table and (table.from_close_hex if contact.is_concealed else table.from_hex)
            value = 0 if fire is None else fire.item(contact.lines.item(index)) * contact.prize
            if value or apart(contact.hex_index) > profile.range:
                rough[hex] = max(rough.get(hex, 0), value)
    compared = 0
    for hex in sorted(rough, key=lambda hex: -rough[hex]):
        with suppress(Refusal):
            yield _volley(evaluation, plan_direct_fire(state, hex, [unit]))
            if (compared := compared + 1) == _HEXES_COMPARED:
                return


def _volley(evaluation: Evaluation, alone: DirectFire) -> Option:
    """The unit alone, with more and more of its hex, or with a hex that a leader brings in."""
    state = evaluation.state
    (unit,), hex, costs = alone.firers, alone.hex, evaluation.losses_in(alone.hex)
    line = evaluation.map.lines(hex).item
    able = [
        mate
        for mate in state.survivors(state.group.active)
        if mate.id != unit.id and not (mate.spent or mate.demoralised or mate.aboard)
        if (n := line(evaluation.map.index[mate.at])) < BLOCKED
        and n % RANGES <= mate.type.direct.range
        and evaluation.mission(mate).kind != "breach"
        and evaluation.plan.posts.get(mate.id, mate.at) == mate.at
    ]
    stack = [unit, *(mate for mate in able if mate.at == unit.at)]
    parties = [stack[:n] for n in range(2, len(stack) + 1)]
    for near in state.scenario.grid.neighbours[unit.at] if able else ():
        others = [mate for mate in able if mate.at == near]
        if others and any(p.counter.fire for p in (*state.stacks[near], *state.stacks[unit.at])):
            parties.append(stack + others)
    best, firers = alone, [unit]
    most = value = expected(evaluation.firepower.direct[alone.column], costs)
    for party in parties:
        with suppress(Refusal):
            shot = plan_direct_fire(state, hex, party)
            whole = expected(evaluation.firepower.direct[shot.column], costs)
            apart = sum(_by_itself(evaluation, mate, alone) for mate in party[1:])
            if (net := whole - evaluation.weights.volley * apart) > most:
                best, firers, most, value = shot, party, net, whole
    order, reason = AttackOrder.of("fire", hex, firers), "volley" if firers[1:] else "direct-fire"
    value -= _cost_of_revealing(evaluation, firers)
    return Option.of(
        value / len(firers), order, reason, enemy=best.victims[-1].id, column=best.column
    )


def _by_itself(evaluation: Evaluation, unit: Piece, like: DirectFire) -> float:
    """What a unit's own shot is worth: one like that, or its best at another target."""
    strength = unit.strength(unit.type.direct) // (1 if unit.state == "good" else 2)
    bonus = like.leader.counter.fire if like.leader and like.leader.at == unit.at else 0
    column = like.chart.column(strength + bonus, total_of(like.shifts))
    here = expected(evaluation.firepower.direct[column], evaluation.losses_in(like.hex))
    return max(here, evaluation.weights.other_target * evaluation.prospects(unit).offence)


def _bombardments(evaluation: Evaluation, unit: Piece) -> Iterator[Option]:
    state = evaluation.state
    if not (reach := unit.type.bombard_range):
        return
    mates = [p for p in state.units(unit.at, unit.side) if p.type.bombard_range and not p.spent]
    parties = [[unit], mates] if len(mates) > 1 else [[unit]]
    distance, compared = state.scenario.grid.distance, 0
    for hex in _softest(evaluation):
        for party in parties if distance(unit.at, hex) <= reach else ():
            with suppress(Refusal):
                plan = plan_bombardment(state, hex, party)
                value = _shelling_value(evaluation, plan) / len(party)
                order = AttackOrder.of("bombard", hex, party)
                yield Option.of(value, order, "shell", enemy=plan.victims[-1].id, hex=name(hex))
                compared += 1
        if compared > _HEXES_COMPARED:
            return


def _softest(evaluation: Evaluation) -> list[Hex]:
    """The hexes that shells would hurt, roughly the most first."""
    prizes: dict[Hex, float] = {}
    for contact in evaluation.contacts:
        if contact.confidence == 1 and not contact.piece.type.is_closed:
            prize = contact.prize * (0.5 if contact.is_concealed else 1)
            prizes[contact.piece.at] = max(prizes.get(contact.piece.at, 0), prize)
    return sorted(prizes, key=lambda hex: -prizes[hex])


def _shelling_value(evaluation: Evaluation, plan: Bombardment) -> float:
    value = expected(evaluation.firepower.bombardment[plan.column], evaluation.losses_in(plan.hex))
    return value - _FRIENDLY_FIRE * len(plan.endangered)


def support(evaluation: Evaluation) -> list[Option]:
    """What the side could do with a segment from off the map."""
    found = [*_barrages(evaluation), *_air_strikes(evaluation)]
    return found + smoke(evaluation, None)


def _barrages(evaluation: Evaluation) -> Iterator[Option]:
    state = evaluation.state
    ready, compared = batteries_left(state, state.side)[:MOST_BATTERIES], 0
    for hex in _softest(evaluation) if ready else ():
        with suppress(Refusal):
            plans = [plan_barrage(state, hex, n) for n in range(len(ready), 0, -1)]
            plan = max(
                plans, key=lambda p: _shelling_value(evaluation, p) / len(p.batteries) ** _SALVO
            )
            order, value = BarrageOrder(hex, len(plan.batteries)), _shelling_value(evaluation, plan)
            yield Option.of(value, order, "shell", enemy=plan.victims[-1].id, hex=name(hex))
            if (compared := compared + 1) > _HEXES_COMPARED:
                return


def _air_strikes(evaluation: Evaluation) -> Iterator[Option]:
    state = evaluation.state
    ready = flights_ready(state, state.side)
    for hex in _softest(evaluation)[: 3 * _HEXES_COMPARED] if ready else ():
        with suppress(Refusal):
            plan = plan_air_strike(state, hex)
            odds = plan.odds()
            value = expected((float(odds.get(r, 0)) for r in RESULTS), evaluation.losses_in(hex))
            value -= _FRIENDLY_FIRE * len(plan.endangered)
            later = state.scenario.weather[state.turn + 1 : ready[plan.flight].last_turn + 1]
            spare = sum(not (weather.night or weather.sandstorm) for weather in later)
            if value >= _GOOD_STRIKE * plan.strength * min(spare / _PATIENCE, 1):
                facts = {"enemy": plan.victims[-1].id, "hex": name(hex)}
                yield Option.of(value, AirStrikeOrder(hex), "air-strike", **facts)


def smoke(evaluation: Evaluation, firer: Piece | None) -> list[Option]:
    """On the enemy whose fire it pays most to stop, counting the fire at him that it stops too."""
    state = evaluation.state
    if not state.scenario.rules.smoke or not can_fire_smoke(state, firer):
        return []
    next_turn, index = evaluation.turns_left > 1, evaluation.map.index
    units = [p for p in state.army(evaluation.side) if p.type.is_unit and not p.aboard]
    values: dict[Hex, float] = {}
    blinded: dict[Hex, str] = {}
    for contact in evaluation.contacts:
        enemy, spared, lost = contact.piece, 0.0, 0.0
        for unit in units if contact.confidence == 1 else ():
            line, profile = contact.lines.item(index[unit.at]), evaluation.profile(unit)
            if line % RANGES <= 1 or line >= BLOCKED:
                continue
            if table := contact.profile[profile]:
                advances = evaluation.mission(unit).kind in ("take", "exit", "breach")
                nearer = min(profile.stride // 2 * advances, line % RANGES - 2)
                steps = table.at_hex.item(line - nearer) * evaluation.protection(unit, unit.at)
                spared = max(spared, steps * evaluation.step_worth(unit))
            if table := profile[contact.profile]:
                fire = table.from_close_hex if contact.is_concealed else table.from_hex
                lost += fire.item(line) * contact.prize * (next_turn + (not unit.spent)) / 2
        if spared:
            blinded[enemy.at] = enemy.id
        values[enemy.at] = values.get(enemy.at, 0) + spared * (next_turn + (not enemy.spent)) - lost
    price, id = evaluation.weights.smoke if next_turn else 0, firer.id if firer else None
    return [
        Option.of(values[hex] - price, SmokeOrder(hex, id), "smoke", enemy=enemy)
        for hex, enemy in blinded.items()
        if values[hex] > price and hex not in state.support.smoke
        if is_legal(plan_smoke, state, hex, firer)
    ]


def answers(evaluation: Evaluation) -> Iterator[Option]:
    """Each shot of opportunity fire, less the shot of the turn that a fresh firer gives up."""
    state = evaluation.state
    possible = list(opportunity_fire.possible_shots(state, opportunity_fire.movers(state)))
    w = evaluation.weights
    for firer, kind, target in possible:
        if kind == "anti-tank":
            shot, party = opportunity_fire.aim_anti_tank(state, target, firer), [firer]
            value, _ = _anti_tank_value(evaluation, shot)
            value *= 1 + anti_tank.is_efficient(state, firer)
            order: AntiTankOrder | AttackOrder = AntiTankOrder(target.id, firer.id)
        else:
            party = [f for f, k, t in possible if (f.at, k, t.id) == (firer.at, kind, target.id)]
            if firer is not party[0]:
                continue
            value, order = (
                _answer_value(evaluation, party),
                AttackOrder.of("fire", target.at, party),
            )
        share = w.opportunity_anti_tank if kind == "anti-tank" else w.opportunity_direct
        fresh = (unit for unit in party if not unit.spent)
        later = (_later_shot(evaluation, unit, target) for unit in fresh)
        value -= sum(max(share * shot, w.least_opportunity) for shot in later)
        value -= _cost_of_revealing(evaluation, party)
        if not spoils_an_ambush(state, evaluation.side, order):
            yield Option.of(value, order, "opportunity", enemy=target.id)


def _later_shot(evaluation: Evaluation, unit: Piece, mover: Piece) -> float:
    """What its best shot would be worth in its own segment, when the mover may have gone."""
    state, w, ours = evaluation.state, evaluation.weights, evaluation.profile(unit)
    index, best = evaluation.map.index[unit.at], 0.0
    has_stopped = not state.move or state.move.used + POINT > mover.type.move * POINT
    is_leaving = evaluation.is_leaving(mover)
    stays = 1 if has_stopped else w.passer_stays if is_leaving else w.mover_stays
    for enemy, theirs, _, lines, confidence, _, prize, is_concealed in evaluation.contacts:
        if confidence == 1 and (table := ours[theirs]):
            shot = (table.from_close_hex if is_concealed else table.from_hex).item(
                lines.item(index)
            )
            may_go = enemy.id in state.group.active and (enemy.id == mover.id or not enemy.spent)
            best = max(best, shot * prize * (stays if may_go else 1))
    return best


def _cost_of_revealing(evaluation: Evaluation, firers: Sequence[Piece]) -> float:
    """A concealed hex that fires can be fired at, and shelled, from afar."""
    w, hex = evaluation.weights, firers[0].at
    if evaluation.turns_left == 1 or not evaluation.is_unspotted(hex):
        return 0
    worth = sum(map(evaluation.step_worth, evaluation.state.units(hex, evaluation.side)))
    return worth * (w.revealing + w.revealing_to_shells * evaluation.plan.shelling)


def _answer_value(evaluation: Evaluation, party: Sequence[Piece]) -> float:
    state = evaluation.state
    shot = opportunity_fire.aim_direct(state, party)
    mover, used = shot.victims[0], state.move.used if state.move else 0
    # The last of two shots is kept for close range, if the mover may yet come on.
    coming = used < mover.type.move * POINT and not mover.type.is_vehicle
    if party[0].spent and coming and state.scenario.grid.distance(party[0].at, mover.at) > 2:
        return 0
    costs = evaluation.losses_of(shot.victims)
    weight = evaluation.target_weight(mover.at, False)
    return weight * expected(evaluation.firepower.direct[shot.column], costs)
