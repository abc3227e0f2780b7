"""Choosing targets. Reckoners find the likeliest, and the rules' own odds settle the rest."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sangar.core import Order, Refusal, total_of
from sangar.games.afrika_korps.bots.regular.field import Field
from sangar.games.afrika_korps.bots.regular.gunnery import arc, by_column, hit_chances
from sangar.games.afrika_korps.bots.worth import Choice, best, victim
from sangar.games.afrika_korps.rules import anti_tank, opportunity_fire
from sangar.games.afrika_korps.rules.bombardment import (
    MOST_BATTERIES,
    Bombardment,
    batteries_left,
    plan_barrage,
    plan_bombardment,
)
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.direct_fire import DirectFire, plan_direct_fire
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.morale import morale
from sangar.games.afrika_korps.rules.opportunity_answers import plan_direct_answer
from sangar.games.afrika_korps.rules.orders import HOLD, AntiTankOrder, AttackOrder, BarrageOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.sight import spots
from sangar.games.afrika_korps.rules.state import State

_LEAST = 0.012
_LEAST_ANSWER = 0.035
_FRIENDLY_FIRE = 0.03
"""For each hex at risk."""
_FORESTALLING = 1.2
"""Harm counts for more on those who have yet to act in this turn."""
_ALONE = 0.8
"""A firer joins a volley if it adds this share of what it could do by itself."""
_SALVO = 0.9
"""Batteries fire together unless that costs them much, since it saves a segment."""
_HEXES_WEIGHED = 2
_HIT = 1.4
"""A step of armour lost to a shot, with the disruption that comes with it."""


def best_shot(state: State, field: Field, unit: Piece) -> Choice | None:
    """Alone or with others. Its worth is this unit's share."""
    if state.is_engaged(unit):
        return None
    found = best(_anti_tank_shots(state, field, unit))
    if not unit.spent:
        found = best([found, *_volleys(state, field, unit), _bombardment(state, field, unit)])
    return found if found and found.worth >= _LEAST else None


def best_barrage(state: State, field: Field) -> Choice | None:
    """With as many batteries as do most for each."""
    ready = batteries_left(state, state.side)[:MOST_BATTERIES]
    found = []
    for hex in _likeliest(field, field.hexes, sum(ready)) if ready else ():
        with suppress(Refusal):
            plans = [plan_barrage(state, hex, n) for n in range(len(ready), 0, -1)]
            plan = max(plans, key=lambda p: _fire_worth(field, p) / len(p.batteries) ** _SALVO)
            found.append(Choice(_fire_worth(field, plan), BarrageOrder(hex, len(plan.batteries))))
        if len(found) == _HEXES_WEIGHED:
            break
    return best(found)


def best_answer(state: State, field: Field) -> Order[State]:
    """To a moving unit. A firer that is still fresh gives up the shot that it could choose."""
    shots = list(opportunity_fire.possible_shots(state, opportunity_fire.movers(state)))
    scenario, found = state.scenario, []
    fleeting = bool(scenario.sides[state.side].exit_points) or field.turns_left == 1
    for firer, kind, target in shots:
        if kind == "anti-tank":
            shot = anti_tank.aim(state, target, firer, second=False)
            worth = _anti_tank_worth(field, shot) * (1 + anti_tank.is_efficient(state, firer))
            party = [firer]
            order: Order[State] = AntiTankOrder(target.id, firer.id)
        else:
            party = [f for f, k, t in shots if (f.at, k, t.id) == (firer.at, kind, target.id)]
            if firer is not party[0]:
                continue
            worth = _answer_worth(state, field, target, party)
            order = AttackOrder.of("fire", target.at, party)
        fresh = [unit for unit in party if not unit.spent]
        keen = 0.3 if fleeting else 0.8 if kind == "anti-tank" else 0.6
        price = sum(max(keen * field.offence(unit), _LEAST_ANSWER) for unit in fresh)
        found.append(Choice(worth - price, order))
    choice = best(found)
    return choice.order if choice else HOLD


def _answer_worth(state: State, field: Field, target: Piece, party: list[Piece]) -> float:
    try:
        shot = plan_direct_answer(state, target.at, party).shot
    except Refusal:
        return 0
    assert isinstance(shot, DirectFire)
    victims = tuple(victim(p, field.step_worth(p), morale(state, p)) for p in shot.victims)
    worth = by_column(state.scenario, "direct_fire", victims)[shot.column]
    # The last of two shots is kept for close range, if the mover may yet come on.
    used = state.move.used if state.move else 0
    coming = used < target.type.move * POINT and not target.type.is_vehicle
    far = state.scenario.grid.distance(party[0].at, target.at) > 2
    return 0 if party[0].spent and coming and far else worth


def _anti_tank_shots(state: State, field: Field, unit: Piece) -> Iterator[Choice]:
    if not unit.type.anti_tank.range:
        return
    bears = arc(field.ground, unit.at, unit.type.anti_tank.range)
    shots = 1 + (anti_tank.is_efficient(state, unit) and not unit.spent)
    for enemy, _ in field.enemies:
        if enemy.type.armour is not None and bears[enemy.at]:
            with suppress(Refusal):
                worth = _anti_tank_worth(field, anti_tank.plan_anti_tank(state, enemy, unit))
                worth *= field.stake(enemy.at) * (1 if enemy.spent else _FORESTALLING)
                yield Choice(shots * worth, AntiTankOrder(enemy.id, unit.id))


def _anti_tank_worth(field: Field, shot: anti_tank.AntiTankFire) -> float:
    step, destroyed = hit_chances(field.state.scenario, total_of(shot.modifiers))
    steps = shot.target.steps
    return field.step_worth(shot.target) * (destroyed * steps + step * min(_HIT, steps))


def _volleys(state: State, field: Field, unit: Piece) -> Iterator[Choice]:
    if not unit.type.direct.range:
        return
    worths: dict[Hex, float] = {}
    for enemy, bears, _, duel, weight in field.targets(unit, 0):
        if not enemy.type.is_closed and 0 < bears[unit.at] <= unit.type.direct.range:
            worths[enemy.at] = max(worths.get(enemy.at, 0), duel[bears[unit.at]] * weight)
    hexes = [hex for hex in worths if hex in field.hexes and spots(state, unit, hex)]
    for hex in sorted(hexes, key=lambda hex: -worths[hex])[:_HEXES_WEIGHED]:
        found: list[tuple[float, float, Sequence[Piece]]] = []
        for party in _parties(state, field, unit, hex):
            with suppress(Refusal):
                worth = _fire_worth(field, plan_direct_fire(state, hex, party))
                others = _ALONE * sum(field.offence(other) for other in party[1:])
                found.append((worth - others, worth, party))
        if found:
            _, worth, firers = max(found, key=lambda volley: volley[0])
            yield Choice(worth / len(firers), AttackOrder.of("fire", hex, firers))


def _parties(state: State, field: Field, unit: Piece, hex: Hex) -> Iterator[list[Piece]]:
    """The unit alone, with more and more of its hex, and with each hex that a leader brings in."""
    able = [
        mate
        for mate in state.survivors(state.group.active)
        if mate.type.direct.range and not (mate.spent or mate.demoralised or mate.aboard)
        if mate.id != unit.id and arc(field.ground, mate.at, mate.type.direct.range)[hex]
        if not (mate.type.fills_ditch and field.view.mission(mate).kind == "work")
    ]
    party = [unit]
    yield party
    for mate in able:
        if mate.at == unit.at:
            yield (party := [*party, mate])
    for near in field.ground.grid.neighbours[unit.at]:
        others = [mate for mate in able if mate.at == near]
        if others and any(p.counter.fire for p in (*state.stacks[near], *state.stacks[unit.at])):
            yield party + others


def _bombardment(state: State, field: Field, unit: Piece) -> Choice | None:
    if not (reach := unit.type.bombard_range):
        return None
    distance, found = field.ground.grid.distance, []
    near = [hex for hex in field.hexes if distance(unit.at, hex) <= reach]
    mates = [p for p in state.units(unit.at, unit.side) if p.type.bombard_range and not p.spent]
    parties = [mates, [unit]] if len(mates) > 1 else [[unit]]
    for hex in _likeliest(field, near, unit.strength(unit.type.bombard)):
        for party in parties:
            with suppress(Refusal):
                worth = _fire_worth(field, plan_bombardment(state, hex, party)) / len(party)
                found.append(Choice(worth, AttackOrder.of("bombard", hex, party)))
        if len(found) > _HEXES_WEIGHED:
            break
    return best(found)


def _likeliest(field: Field, hexes: list[Hex], strength: int) -> list[Hex]:
    """The hexes that shells would hurt, the most first."""
    scenario, worths = field.state.scenario, {}
    column = scenario.charts.bombardment.column
    for hex in hexes:
        if not all(piece.type.is_closed for piece in field.state.stacks[hex]):
            victims = field.victims(hex)
            crowded = sum(not v.is_spare for v in victims) > 2
            worths[hex] = by_column(scenario, "bombardment", victims)[column(strength, crowded)]
    return sorted(worths, key=lambda hex: -worths[hex])


def _fire_worth(field: Field, shot: DirectFire | Bombardment) -> float:
    scenario, victims = field.state.scenario, field.victims(shot.hex)
    weight = field.stake(shot.hex) * (1 if all(p.spent for p in shot.victims) else _FORESTALLING)
    if isinstance(shot, DirectFire):
        return weight * by_column(scenario, "direct_fire", victims)[shot.column]
    worth = weight * by_column(scenario, "bombardment", victims)[shot.column]
    return worth - _FRIENDLY_FIRE * len(shot.endangered)
