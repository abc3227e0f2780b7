"""Chooses moves. `best_advance` weighs progress and danger; `best_move` also weighs fire."""

from collections.abc import Callable
from math import inf

from sangar.games.afrika_korps.bots.evaluation import (
    COVER,
    Contact,
    Evaluation,
    Situation,
    Weights,
    with_crossfire,
)
from sangar.games.afrika_korps.bots.missions import Mission
from sangar.games.afrika_korps.bots.values import Choice, best
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.anti_tank import far_apart
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.command import may_command
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched
from sangar.games.afrika_korps.rules.hexes import Hex, Offset
from sangar.games.afrika_korps.rules.orders import MoveOrder, PushOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.routes import Route, reach
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.transport import plan_push

_CAUTION = 0.35
_MIN_ADVANCE = 0.02
"""The least gain for which a unit moves."""
_STRAYING = 0.1
"""The cost of each hex of distance from the rest of the team."""
_CROWDED_HEX = 0.04
_ADVANCE_WITHOUT_COVER = 0.03
_PER_DIG_LOST = 0.15
"""The cost of each `dig` action that a move would waste."""
_NEAR_ENOUGH = 2
_CLOSE_BY = 4
_MARCH_VALUES = {
    "take": (0.2, 1.0),
    "hold": (0.2, 0.3),
    "hunt": (0.2, 0.3),
    "escort": (0.3, 1.0),
    "work": (0.8, 1.5),
    "exit": (0.8, 1.5),
}
"""By mission: the value of a turn's march, and what is added when no time is left."""
_MIN_GAIN = 0.03
"""The least gain for which a unit moves."""
_HORIZON = 1.5
"""The turns for which a unit is assumed to exchange fire where it stops."""
_CROWDING = (0.0, 0.01, 0.12)
"""The cost of a hex, by the number of soft units already in it."""
_WITHOUT_COVER = 0.02
_IN_PASSING = 0.5
"""The share of a turn's fire that a fresh enemy gives a unit that crosses its front."""
_SHORT_HAUL = 3


def best_advance(
    state: State, situation: Situation, unit: Piece, allowed: Callable[[Route], bool] | None = None
) -> Choice | None:
    """The best move towards the unit's goal, among the routes allowed."""
    mission = situation.mission(unit)
    if not unit.type.move or is_in_place(state, unit, mission):
        return None
    paths_to = situation.pathfinder.paths_to(unit, mission.goal)
    if (now := paths_to.cost(unit.at)) == inf:
        return None
    rate = march_value(situation, unit, mission) / (unit.type.move * POINT)

    def gain(route: Route) -> float:
        ground = (
            now
            - paths_to.cost(route.path[-1])
            - sum(paths_to.penalties.get(hex, 0) for hex in route.path)
        )
        return rate * ground + _captures(situation, unit, route)

    mates = already_moved(state, situation, unit)
    here = _drawbacks(state, situation, unit, unit.at, mates) - cover_given_up(state, unit)
    gains = sorted(((gain(r), r) for r in reach(state, unit).values()), key=lambda g: -g[0])
    found, most = None, _MIN_ADVANCE
    for gained, route in gains:
        if gained <= 0 or gained + here <= most:
            break
        if may_use_route(situation, mission, route) and (allowed is None or allowed(route)):
            value = gained + here - _drawbacks(state, situation, unit, route.path[-1], mates)
            if unit.type.is_truck:  # one shot on the way is enough to wreck it
                value -= _CAUTION * max(situation.danger.at(unit, hex) for hex in route.path) / 2
            if value > most:
                found, most = Choice(value, MoveOrder(unit.id, route.path)), value
    return found


def is_in_place(state: State, unit: Piece, mission: Mission) -> bool:
    """Whether the unit is as near to its goal as it needs to be."""
    if unit.at in mission.goal:
        return True
    if mission.kind in ("exit", "work"):
        return False
    [goal] = mission.goal
    apart = state.scenario.grid.distance(unit.at, goal)
    if apart <= max(unit.type.bombard_range * 2 // 3, mission.kind == "escort"):
        return True
    if mission.kind != "hold":
        return False
    manned = any(other.type.is_combat for other in state.units(goal, unit.side))
    return is_entrenched(state, unit) or (manned and (unit.dug_in or apart <= _NEAR_ENOUGH))


def best_leader_move(state: State, situation: Situation, leader: Piece) -> Choice | None:
    """A move to where the leader has most of his units in or next to his hex."""
    distance, team = state.scenario.grid.distance, situation.team(leader)
    units = team.units or _nearest_units(state, leader)
    done = leader.spent and not state.scenario.entry_of(leader)  # entering only begins a move
    if not units or done or state.is_engaged(leader):
        return None
    goal = situation.mission(units[0]).goal[0]

    def value(hex: Hex) -> float:
        apart = [distance(hex, unit.at) for unit in units]
        company = any(unit.type.is_combat for unit in state.units(hex, leader.side))
        called = sum(n <= 1 for n in apart) + 0.1 * apart.count(0)
        return 0.05 * (called + company - min(apart)) - 0.02 * distance(hex, goal) * company

    here = value(leader.at)
    return best(
        Choice(value(hex) - here - _MIN_ADVANCE, MoveOrder(leader.id, route.path))
        for hex, route in reach(state, leader).items()
    )


def best_move_to_safety(state: State, situation: Situation, unit: Piece) -> Choice | None:
    """A move to the nearest hex that is out of the enemy's fire."""
    if not (here := situation.danger.at(unit, unit.at)):
        return None
    hazards = dict(situation.pathfinder.penalties(unit.type.is_vehicle))
    for hex, route in reach(state, unit).items():
        if hazards.keys().isdisjoint(route.path) and not situation.danger.is_near(unit, hex, 1):
            return Choice(_CAUTION * here, MoveOrder(unit.id, route.path))
    return None


def may_use_route(situation: Situation, mission: Mission, route: Route) -> bool:
    """False for a route that ends in mines while a gap is being swept near it."""
    hex, mines = route.path[-1], situation.state.obstacles.minefields
    if hex not in mines or mission.kind == "work":
        return True
    distance = situation.state.scenario.grid.distance
    apart = (distance(gap, at) for gap in situation.breaches if gap in mines for at in route.path)
    return min(apart, default=inf) > _CLOSE_BY


def _nearest_units(state: State, leader: Piece) -> list[Piece]:
    distance = state.scenario.grid.distance
    his = [u for u in state.army(leader.side) if u.type.is_combat and may_command(state, leader, u)]
    return sorted(his, key=lambda u: (u.type.kind != "foot", distance(leader.at, u.at)))[:1]


def march_value(situation: Situation, unit: Piece, mission: Mission) -> float:
    """What a full turn's march is worth. It grows as the time to spare runs out."""
    turns_left = situation.planner.due_in(mission)
    pressure = min((situation.pathfinder.turns(unit, mission.goal) + 2) / turns_left, 1)
    usual, when_late = _MARCH_VALUES[mission.kind]
    stride = max(unit.type.move / 3, 1) ** 0.7
    return float(stride * (usual + when_late * pressure**2))


def _captures(situation: Situation, unit: Piece, route: Route) -> float:
    hex = route.path[-1]
    if not unit.type.is_combat or situation.planner.stakes.is_ours(hex):
        return 0
    if situation.mission(unit).kind == "exit":
        return 0
    return situation.planner.scoring_hexes.get(hex, 0) / (1 + situation.planner.stakes.due_in(hex))


def already_moved(state: State, situation: Situation, unit: Piece) -> list[Hex]:
    """The hexes of the team's units that have moved in this segment."""
    return [
        mate.at
        for mate in situation.team(unit).units
        if mate.id != unit.id and mate.id in state.group.active and mate.state == "good"
        if mate.spent and not mate.exposed and not mate.digging
    ]


def _drawbacks(
    state: State, situation: Situation, unit: Piece, hex: Hex, mates: list[Hex]
) -> float:
    ground = state.scenario.ground
    apart = max((ground.grid.distance(hex, mate) for mate in mates), default=0)
    others = sum(u.type.is_combat and u.id != unit.id for u in state.units(hex, unit.side))
    covered = hex in ground.shelter or hex in ground.levels or hex in state.entrenchments
    return (
        _CAUTION * situation.danger.at(unit, hex)
        + (_STRAYING * (apart - 1) if apart > 1 and hex != unit.at else 0)
        + _CROWDED_HEX * (unit.type.is_soft and others > 1)
        + _ADVANCE_WITHOUT_COVER * (not covered)
    )


def cover_given_up(state: State, unit: Piece) -> float:
    return _PER_DIG_LOST * (2 if is_entrenched(state, unit) else unit.digging)


class _HexEvaluation:
    """What each hex within a move is worth to one unit."""

    def __init__(self, state: State, evaluation: Evaluation, unit: Piece, weights: Weights) -> None:
        situation, ground = evaluation.situation, evaluation.ground
        self.state, self.evaluation, self.unit, self._weights = state, evaluation, unit, weights
        self.mission = mission = situation.mission(unit)
        stride = unit.type.move * POINT // ground.costs["clear"][unit.type.mobility]
        stride = stride + 1 if unit.state == "good" else 1
        ahead = min(_HORIZON, evaluation.turns_left - 1)
        self._offence = weights.offence * ahead * (0.2 if mission.kind in ("exit", "work") else 1)
        self.targets = evaluation.targets(unit, stride) if self._offence else []
        if self._offence and mission.kind in ("take", "hunt"):
            self.targets += evaluation.assumed_targets(unit, stride)
        if unit.type.is_vehicle and weights.tank_duels != 1:
            self.targets = [
                t._replace(weight=t.weight * weights.tank_duels)
                if t.enemy.type.anti_tank.range
                else t
                for t in self.targets
            ]
        self._straying = _STRAYING * (weights.cohesion if unit.type.is_vehicle else 1)
        self._caution = weights.caution * _caution(evaluation)
        self.threats = [self._shared(threat, ahead) for threat in evaluation.threats(unit, stride)]
        self._mobile_weight = (
            weights.mobile_threats * _caution(evaluation) * (ahead > 0 and unit.type.is_vehicle)
        )
        self._mobile_threats = (
            evaluation.mobile_threats(unit, stride) if self._mobile_weight else []
        )
        self._flanks = self._crossfire() if weights.crossfire and unit.type.anti_tank.range else []
        self.settled = is_in_place(state, unit, mission)
        self.paths_to = situation.pathfinder.paths_to(unit, mission.goal)
        self._start = self.paths_to.cost(unit.at)
        self._rate = 0.0
        if unit.type.move and self._start < inf:
            self._rate = (
                weights.progress * march_value(situation, unit, mission) / (unit.type.move * POINT)
            )
        self.scoring_hexes = (
            objective_gains(state, evaluation, unit) if mission.kind != "exit" else {}
        )
        self._mates = already_moved(state, situation, unit)

    def benefit(self, hex: Hex) -> float:
        """The value of a hex before costs: scoring, progress and fire."""
        value = self._weights.objectives * self.scoring_hexes.get(hex, 0.0)
        if self._rate:
            gained = self._rate * (self._start - self.paths_to.costs[hex])
            value += min(gained, 0) / 2 if self.settled else gained
        if self.targets:
            fire = self.evaluation.best_target(self.targets, hex)
            for target, bearings in self._flanks:
                if target.ranges[hex]:
                    mine = self.evaluation.ground.grid.offset(target.enemy.at, hex)
                    if any(far_apart(mine, other) for other in bearings):
                        fire = max(
                            fire,
                            self._weights.crossfire * self.evaluation.best_target([target], hex),
                        )
            value += self._offence * fire
        return value

    def danger(self, hex: Hex) -> float:
        ground, loss = self.evaluation.ground, 0.0
        level, sheltered = ground.levels.get(hex, 0), hex in ground.shelter
        for _, ranges, height, by_range, weight in self.threats:
            if apart := ranges[hex]:
                loss += by_range[apart] * weight * (COVER if sheltered or level > height else 1)
        for _, near, _, by_range, weight in self._mobile_threats:
            loss += self._mobile_weight * by_range[near[hex]] * weight
        if hex == self.unit.at:
            return loss * self.evaluation.protection(self.unit)
        return (
            loss * COVER**2
            if hex in self.state.entrenchments and self.unit.type.is_troops
            else loss
        )

    def drawbacks(self, hex: Hex) -> float:
        """The cost of stopping in a hex, other than the enemy's fire."""
        ground, unit = self.evaluation.ground, self.unit
        covered = hex in ground.shelter or hex in ground.levels or hex in self.state.entrenchments
        cost = 0 if covered else _WITHOUT_COVER
        if unit.type.is_soft and hex in self.state.stacks:
            others = sum(p.type.is_combat and p.id != unit.id for p in self.state.stacks[hex])
            cost += _CROWDING[min(others, 2)] + self._weights.spacing * others
        if self._mates and hex != unit.at:
            apart = max(ground.grid.distance(hex, mate) for mate in self._mates)
            cost += self._straying * max(apart - 1, 0)
        return cost

    def route_cost(self, route: Route) -> float:
        """The cost of a route's obstacles, and of opportunity fire along it."""
        penalties = self.paths_to.penalties
        cost = (
            max(self._rate, 0.01) * sum(penalties.get(hex, 0) for hex in route.path)
            if penalties
            else 0
        )
        for enemy, ranges, _, by_range, weight in self.threats:
            if not enemy.spent:
                worst = max(by_range[ranges[hex]] for hex in route.path)
                if self.unit.type.is_closed:  # a shot at the halt is already counted
                    worst -= by_range[ranges[route.path[-1]]]
                cost += _IN_PASSING * worst * weight / _HORIZON
        return cost

    def _crossfire(self) -> list[tuple[Contact, list[Offset]]]:
        """Armour that others have under fire, as a target for a shot from its other side."""
        return [
            (target._replace(by_range=tuple(map(with_crossfire, target.by_range))), bearings)
            for target in self.targets
            if target.enemy.type.is_closed
            if (bearings := self.evaluation.bearings(target.enemy, but=self.unit))
        ]

    def _shared(self, threat: Contact, ahead: float) -> Contact:
        """The threat, reduced by the chance that the enemy fires at another unit instead."""
        enemy, ranges, level, by_range, weight = threat
        others = max(self.evaluation.target_total(threat) - by_range[ranges[self.unit.at]], 0)
        own = by_range[(len(by_range) + 1) // 2] or max(by_range)
        company = sum(
            mate.type.is_closed == self.unit.type.is_closed
            and mate.type.is_combat
            and not mate.spent
            for mate in self.state.survivors(self.state.group.active)
        )
        share = own / (own * (1 + max(company - 1, 0) / 2) + others)
        turns = ahead + (0 if enemy.spent else 0.8)
        return Contact(enemy, ranges, level, by_range, weight * share * turns * self._caution)


def best_move(
    state: State, evaluation: Evaluation, unit: Piece, weights: Weights, beat: float
) -> Choice | None:
    """The best move with a value above `beat`, which may be negative."""
    if not unit.type.move or (state.move and state.move.pieces[0] == unit.id and state.move.over):
        return None
    hexes = _HexEvaluation(state, evaluation, unit, weights)
    at_risk = hexes.danger(unit.at) + hexes.drawbacks(unit.at)
    wanted = any(hex != unit.at for hex in hexes.scoring_hexes)
    if beat >= 0 and hexes.settled and not (hexes.targets or wanted or at_risk > _CROWDING[2]):
        return None
    here = (
        hexes.benefit(unit.at) - at_risk + cover_given_up(state, unit) * (evaluation.turns_left > 1)
    )
    routes = reach(state, unit)
    found, most = None, (beat if beat < 0 else max(beat, _MIN_GAIN)) + here
    for benefit, hex in sorted(((hexes.benefit(hex), hex) for hex in routes), reverse=True):
        if benefit <= most:
            break
        if (value := benefit - hexes.danger(hex)) <= most:
            continue
        if (value := value - hexes.drawbacks(hex)) <= most:
            continue
        route = routes[hex]
        value -= hexes.route_cost(route)
        if value > most and may_use_route(evaluation.situation, hexes.mission, route):
            found, most = route, value
    return Choice(most - here, MoveOrder(unit.id, found.path)) if found else None


def best_push(state: State, evaluation: Evaluation, gun: Piece) -> Choice | None:
    """A push to where the gun has a target, or over the last few hexes to its goal."""
    if "pushable" not in gun.type.traits or not state.scenario.rules.manhandling:
        return None
    crews = [unit for unit in state.units(gun.at, gun.side) if "pusher" in unit.type.traits]
    crews = [
        unit
        for unit in crews
        if not unit.spent and evaluation.situation.mission(unit).kind != "work"
    ]
    if not crews:
        return None
    crew, hexes = (
        min(crews, key=evaluation.offence),
        _HexEvaluation(state, evaluation, gun, evaluation.weights),
    )
    distance, goal = evaluation.ground.grid.distance, hexes.mission.goal[0]
    hauled = not hexes.settled and distance(gun.at, goal) <= min(_SHORT_HAUL, evaluation.turns_left)

    def value(hex: Hex) -> float:
        nearness = -_STRAYING * 2 * distance(hex, goal) * hauled
        return hexes.benefit(hex) - hexes.danger(hex) + nearness

    here = (
        value(gun.at)
        + cover_given_up(state, gun)
        + cover_given_up(state, crew)
        + evaluation.offence(crew)
    )
    here += objective_gains(state, evaluation, crew).get(gun.at, 0) + _MIN_GAIN
    return best(
        Choice(value(hex) - here, PushOrder(gun.id, hex, crew.id))
        for hex in evaluation.ground.grid.neighbours[gun.at]
        if hex not in state.obstacles.minefields and value(hex) > here
        if is_legal(plan_push, state, gun, hex, crew)
    )


def objective_gains(state: State, evaluation: Evaluation, unit: Piece) -> dict[Hex, float]:
    """What the unit gains by standing on each hex near by that scores, and that needs it."""
    planner, distance, found = evaluation.situation.planner, evaluation.ground.grid.distance, {}
    enemy = state.scenario.enemy_of[unit.side]
    for hex, points in planner.scoring_hexes.items():
        if distance(unit.at, hex) > 2 * unit.type.move + 1:
            continue
        # A hex that changes hands moves the margin by twice its points.
        value = 2 * points * chance_decisive(planner.stakes.due_in(hex))
        if not planner.stakes.is_ours(hex):
            if unit.type.is_combat and (hex == unit.at or not state.units(hex, enemy)):
                found[hex] = value
        elif hex in planner.threatened and not _is_guarded(state, hex, unit):
            found[hex] = value * (0.7 if unit.type.is_combat else 0.3)
    return found


def chance_decisive(turns_left: int) -> float:
    """Roughly the chance that to hold a hex now decides who holds it at the end."""
    return float(turns_left**-1.4)


def _is_guarded(state: State, hex: Hex, unit: Piece) -> bool:
    """Whether another unit, at least as suitable, is in the hex."""
    return any(
        other.id != unit.id
        and not other.demoralised
        and other.type.is_combat >= unit.type.is_combat
        for other in state.units(hex, unit.side)
    )


def _caution(evaluation: Evaluation) -> float:
    """The weight of danger. It falls as time runs out for a side that is not ahead."""
    if evaluation.situation.planner.ahead:
        return 1
    return 0.4 + 0.6 * evaluation.turns_left / evaluation.state.scenario.turns
