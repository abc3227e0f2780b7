"""What carriers do: drive and unload, fetch and load. And pushing guns."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from sangar.bots import Advice
from sangar.games.afrika_korps.bots.evaluation import Evaluation, Option, because
from sangar.games.afrika_korps.bots.hex_values import HexValues, costs_to, standing_on
from sangar.games.afrika_korps.bots.maps import Values
from sangar.games.afrika_korps.bots.missions import HASTE, Mission
from sangar.games.afrika_korps.bots.movement import Moves
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.orders import MoveOrder, PushOrder, TransportOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.stacking import overfull
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.transport import QUICK_HITCH, plan_load, plan_push, plan_unload

_HITCHING = 2
"""The turns that a gun loses by being put down short of its goal."""
_STILL_ABOARD = 0.3
"""In turns of marching: a passenger must get down before it can do anything."""
_IMPOSSIBLE = -1000.0


def deliveries(evaluation: Evaluation, carrier: Piece, count: int, least: float) -> list[Option]:
    """For a loaded carrier: to drive on, to drive and unload, or to unload where it is."""
    state = evaluation.state
    rider, moves = state.passengers(carrier)[-1], Moves(evaluation, carrier)
    mission = _mission_of(evaluation, carrier, rider)
    loaded, down = moves.values_for(carrier), moves.values_for(rider._replace(aboard=None))
    loaded.mission = down.mission = mission
    loaded.weigh_fire()
    loaded.weigh_company()
    if mission.goal:
        walking, riding = _turns_to_go(loaded, carrier, rider, mission)
        loaded.terms["march"], down.terms["march"] = -mission.rate * riding, -mission.rate * walking
    if rider.type.is_unit:
        down.weigh_fire()
        down.weigh_objectives()
        down.weigh_company()
    empty = sum(evaluation.worth(carrier)) / evaluation.step_worth(carrier)
    exposure = loaded.terms.get("danger", 0) + loaded.terms.get("approach", 0)
    aboard = loaded.total()
    here = aboard[0] + evaluation.weights.least_gain
    driving = moves.best(loaded, aboard - here, count, least)
    found = [
        Option(
            gain,
            (_as_carrier(loaded, MoveOrder(carrier.id, route.path), place),),
            loaded.exposure(place),
        )
        for gain, place, route in driving
    ]
    if mission.kind == "exit":
        return found
    gains = down.total() + empty * exposure - aboard[0] + 2 * evaluation.weights.least_gain
    if is_legal(plan_unload, state, carrier):
        found.append(Option(gains.item(0), (_unloading(loaded, down, 0),)))
    spare = -1 if moves.mover.one_hex else moves.mover.left - _unloading_cost(state, rider)
    gains[moves.reach.costs > spare] = _IMPOSSIBLE
    for gain, place, route in moves.best(
        loaded, gains - evaluation.weights.least_gain, count, least
    ):
        hex = route.path[-1]
        fits = not overfull(state, [rider], hex) and hex not in state.obstacles.minefields
        if route.cost <= spare and fits:
            drive = _delivering(down, MoveOrder(carrier.id, route.path), place)
            found.append(
                Option(gain, (drive, _unloading(loaded, down, place)), loaded.exposure(place))
            )
    return found


def _mission_of(evaluation: Evaluation, carrier: Piece, rider: Piece) -> Mission:
    """The carrier's own exit, or its passenger's mission. A leader goes where his units do."""
    state = evaluation.state
    if (own := evaluation.mission(carrier)).kind == "exit":
        return own
    team = state.survivors(evaluation.plan.teams.get(rider.id, ()))
    unit = next((piece for piece in (rider, *team) if piece.type.is_unit), rider)
    return evaluation.mission(unit)


def _turns_to_go(
    values: HexValues, carrier: Piece, rider: Piece, mission: Mission
) -> tuple[Values, Values]:
    """From each hex: once the rider is down, and while it is aboard."""
    drive = values.turns_to_go(carrier, mission)
    if rider.type.kind == "gun":
        return drive + _HITCHING * np.minimum(3 * drive, 1), drive + _STILL_ABOARD
    walk = values.turns_to_go(rider, mission)
    if mission.kind == "exit":
        return walk, drive
    ride = drive + values.evaluation.weights.walking_in * mission.is_opposed
    return walk, np.minimum(walk, ride) + _STILL_ABOARD


def _as_carrier(values: HexValues, order: MoveOrder, place: int) -> Advice:
    advice = values.reason(order, place)
    if values.mission.kind in ("take", "hold", "hunt") and advice.reason:
        facts = advice.reason.params
        if "goal" in facts:
            rider = values.state.passengers(values.piece)[-1]
            return because(order, "ride", piece=rider.id, goal=facts["goal"])
    return advice


def _delivering(down: HexValues, order: MoveOrder, place: int) -> Advice:
    """The passenger's own reason for the hex."""
    facts = {"piece": down.piece.id, "hex": name(down.reach.hexes[place])}
    if "objective" in down.terms and down.terms["objective"][place] > 0:
        return because(order, "deliver-objective", **facts)
    if enemy := down.chief_enemy("fire", place):
        return because(order, "deliver-fire", enemy=enemy, **facts)
    if down.mission.kind in ("take", "hold", "breach"):
        return because(order, "deliver-near", goal=name(down.mission.goal[0]), **facts)
    return because(order, "deliver", **facts)


def _unloading(loaded: HexValues, down: HexValues, place: int) -> Advice:
    carrier, order = loaded.piece, TransportOrder.of("unload", loaded.piece)
    facts = {"piece": down.piece.id, "carrier": carrier.id, "hex": name(down.reach.hexes[place])}
    if "objective" in down.terms and down.terms["objective"][place] > 0:
        return because(order, "unload-objective", **facts)
    for term in ("danger", "approach"):
        if enemy := loaded.chief_enemy(term, place):
            return because(order, f"unload-{term}", enemy=enemy, **facts)
    return because(order, "unload", **facts)


def _unloading_cost(state: State, rider: Piece) -> int:
    """The movement to keep for it. Most guns need a whole segment."""
    if rider.type.kind == "gun":
        return QUICK_HITCH if "quick-hitch" in rider.type.traits else 1000 * POINT
    return state.scenario.charts.values["loading-cost"] * POINT


def lifts(evaluation: Evaluation, carrier: Piece) -> Iterator[Option]:
    """For an empty carrier: to load a unit that has far to go, or to drive up to one."""
    state = evaluation.state
    moves, w = None, evaluation.weights
    for unit in state.army(carrier.side):
        if not unit.type.is_troops or unit.aboard or unit.demoralised:
            continue
        gain = _gain_by_riding(evaluation, carrier, unit) - w.loading
        if gain <= 0 or (evaluation.mission(unit).rate < HASTE and any(evaluation.prospects(unit))):
            continue
        can_board = unit.id in state.group.active and not unit.spent
        party = [unit, *_leaders_to_take(evaluation, unit)]
        load = because(TransportOrder.of("load", carrier, *party), "load", piece=unit.id)
        if unit.at == carrier.at:
            is_ready = can_board and is_legal(plan_load, state, carrier, party)
            if is_ready and _would_drive(evaluation, carrier, party):
                yield Option(gain, (load,))
        elif not any(other.type.is_transport for other in state.units(unit.at, unit.side)):
            moves = moves or Moves(evaluation, carrier)
            if unit.at in moves.reach.place and (route := moves.route_to(unit.at)):
                drive = because(MoveOrder(carrier.id, route.path), "fetch", piece=unit.id)
                yield Option(gain / 2, (drive, load) if can_board else (drive,))


def _would_drive(evaluation: Evaluation, carrier: Piece, party: list[Piece]) -> bool:
    """Whether the carrier, once loaded, would do better than to put the party down again."""
    state = evaluation.state
    trial = state.draft()
    for piece in party:
        trial.put(piece._replace(aboard=carrier.id, digging=0))
    with evaluation.supposing(trial):
        options = deliveries(evaluation, carrier, 1, 0)
    best = max(options, key=lambda option: option.value, default=None)
    return best is not None and isinstance(best.steps[0].order, MoveOrder)


def _gain_by_riding(evaluation: Evaluation, carrier: Piece, unit: Piece) -> float:
    mission, is_gun = evaluation.mission(unit), unit.type.kind == "gun"
    if not mission.goal or not carrier.type.move:
        return 0

    def turns(mover: Piece) -> float:
        pathfinder = evaluation.pathfinders.of(mover.type)
        cost = costs_to(pathfinder, mission).item(evaluation.map.index[unit.at])
        return max(cost - mission.radius * pathfinder.clear_cost, 0) / (mover.type.move * POINT)

    drive = turns(carrier)
    handling = 2 * min(_unloading_cost(evaluation.state, unit) / (carrier.type.move * POINT), 1)
    walking_in = evaluation.weights.walking_in * (mission.is_opposed and not is_gun)
    ride = round(drive + handling + walking_in, 6)
    if ride > evaluation.turns_left + 0.5:
        return 0
    if is_gun or not unit.type.move:
        saved = _HITCHING * min(3 * drive, 1)
    else:
        saved = ceil(turns(unit)) - ceil(ride) + (turns(unit) > evaluation.turns_left >= ride)
    return mission.rate * saved - standing_on(evaluation, unit, unit.at)


def _leaders_to_take(evaluation: Evaluation, unit: Piece) -> list[Piece]:
    """Those in its hex, if there is room for half their foot."""
    state = evaluation.state
    team = state.survivors(evaluation.plan.teams.get(unit.id, ()))
    carriers = sum(piece.type.is_transport for piece in state.survivors(state.group.active))
    if 2 * carriers < sum(piece.type.kind == "foot" for piece in team):
        return []
    leaders = [p for p in team if not p.type.is_unit and p.at == unit.at and not p.aboard]
    return [p for p in leaders if p.id in state.group.active and not (p.spent or p.demoralised)]


def pushes(evaluation: Evaluation, gun: Piece) -> Iterator[Option]:
    state = evaluation.state
    if "pushable" not in gun.type.traits or not state.scenario.rules.manhandling:
        return
    crews = [u for u in state.units(gun.at, gun.side) if "pusher" in u.type.traits and not u.spent]
    if not crews:
        return
    crew = min(crews, key=lambda unit: evaluation.prospects(unit).offence)
    reach = evaluation.pathfinders.of(crew.type).reach(gun.at, 0, False)
    both = [HexValues(evaluation, piece, reach).weigh_all() for piece in (gun, crew)]
    total = both[0].total() + both[1].total()
    price = total[0] + evaluation.prospects(crew).offence + 2 * evaluation.weights.least_gain
    for place, hex in enumerate(reach.hexes):
        if total[place] > price and is_legal(plan_push, state, gun, hex, crew):
            cost = sum(values.cost_of((hex,)) for values in both)
            advice = both[0].reason(PushOrder(gun.id, hex, crew.id), place)
            yield Option(float(total[place] - price - cost), (advice,))
