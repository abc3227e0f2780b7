"""Choosing where to stand: ground gained, the fire that it gives and draws, and company."""

from math import inf

from sangar.games.afrika_korps.bots.movement import (
    diggings,
    gone_ahead,
    haste,
    is_in_place,
    may_take,
)
from sangar.games.afrika_korps.bots.regular.field import COVER, Contact, Field, with_crossfire
from sangar.games.afrika_korps.bots.regular.stance import Stance
from sangar.games.afrika_korps.bots.worth import Choice, best
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.anti_tank import far_apart
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.hexes import Hex, Offset
from sangar.games.afrika_korps.rules.orders import MoveOrder, PushOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.routes import Route, reach
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.transport import plan_push

_LEAST = 0.03
"""A move that gains less is fidgeting."""
_HORIZON = 1.5
"""The turns for which a unit is reckoned to trade fire where it stops."""
_STRAYING = 0.1
"""For each hex out of touch with the band."""
_CROWDING = (0.0, 0.01, 0.12)
"""By the soft units already in the hex."""
_COVER = 0.02
_IN_PASSING = 0.5
"""The share of a turn's fire that a fresh enemy gives a unit that crosses its front."""
_SHORT_HAUL = 3


class Outlook:
    """What each hex within a move is worth to one unit."""

    def __init__(self, state: State, field: Field, unit: Piece, stance: Stance) -> None:
        view, ground = field.view, field.ground
        self.state, self.field, self.unit, self._stance = state, field, unit, stance
        self.mission = mission = view.mission(unit)
        stride = unit.type.move * POINT // ground.costs["clear"][unit.type.mobility]
        stride = stride + 1 if unit.state == "good" else 1
        ahead = min(_HORIZON, field.turns_left - 1)
        self._daring = stance.daring * ahead * (0.2 if mission.kind in ("exit", "work") else 1)
        self.targets = field.targets(unit, stride) if self._daring else []
        if unit.type.is_vehicle and stance.duelling != 1:
            self.targets = [
                t._replace(weight=t.weight * stance.duelling) if t.enemy.type.anti_tank.range else t
                for t in self.targets
            ]
        self._straying = _STRAYING * (stance.cohesion if unit.type.is_vehicle else 1)
        self._caution = stance.caution * _caution(field)
        self.threats = [self._shared(threat, ahead) for threat in field.threats(unit, stride)]
        self._wariness = stance.wariness * _caution(field) * (ahead > 0 and unit.type.is_vehicle)
        self._prowlers = field.prowlers(unit, stride) if self._wariness else []
        self._flanks = self._crossfire() if stance.crossfire and unit.type.anti_tank.range else []
        self.settled = is_in_place(state, unit, mission)
        self.way = view.navigator.way(unit, mission.goal)
        self._start = self.way.cost(unit.at)
        self._rate = 0.0
        if unit.type.move and self._start < inf:
            self._rate = stance.haste * haste(view, unit, mission) / (unit.type.move * POINT)
        self.scoring_hexes = prizes(state, field, unit) if mission.kind != "exit" else {}
        self._mates = gone_ahead(state, view, unit)

    def promise(self, hex: Hex) -> float:
        """All that speaks for a hex."""
        worth = self._stance.greed * self.scoring_hexes.get(hex, 0.0)
        if self._rate:
            gained = self._rate * (self._start - self.way.costs[hex])
            worth += min(gained, 0) / 2 if self.settled else gained
        if self.targets:
            fire = self.field.best_target(self.targets, hex)
            for target, bearings in self._flanks:
                if target.arc[hex]:
                    mine = self.field.ground.grid.offset(target.enemy.at, hex)
                    if any(far_apart(mine, other) for other in bearings):
                        fire = max(
                            fire,
                            self._stance.crossfire * self.field.best_target([target], hex),
                        )
            worth += self._daring * fire
        return worth

    def danger(self, hex: Hex) -> float:
        ground, loss = self.field.ground, 0.0
        level, wadi = ground.levels.get(hex, 0), hex in ground.wadi
        for _, bears, height, duel, weight in self.threats:
            if apart := bears[hex]:
                loss += duel[apart] * weight * (COVER if wadi or level > height else 1)
        for _, near, _, duel, weight in self._prowlers:
            loss += self._wariness * duel[near[hex]] * weight
        if hex == self.unit.at:
            return loss * self.field.works(self.unit)
        return loss * COVER**2 if hex in ground.entrenchments and self.unit.type.is_troops else loss

    def drawbacks(self, hex: Hex) -> float:
        """Of stopping there, other than the enemy's fire."""
        ground, unit = self.field.ground, self.unit
        covered = hex in ground.wadi or hex in ground.levels or hex in ground.entrenchments
        cost = 0 if covered else _COVER
        if unit.type.is_soft and hex in self.state.stacks:
            others = sum(p.type.is_combat and p.id != unit.id for p in self.state.stacks[hex])
            cost += _CROWDING[min(others, 2)] + self._stance.spacing * others
        if self._mates and hex != unit.at:
            apart = max(ground.grid.distance(hex, mate) for mate in self._mates)
            cost += self._straying * max(apart - 1, 0)
        return cost

    def perils(self, route: Route) -> float:
        """Of the way there: obstacles, and the fire of those who are waiting."""
        tolls = self.way.tolls
        cost = max(self._rate, 0.01) * sum(tolls.get(hex, 0) for hex in route.path) if tolls else 0
        for enemy, bears, _, duel, weight in self.threats:
            if not enemy.spent:
                worst = max(duel[bears[hex]] for hex in route.path)
                if self.unit.type.is_closed:  # a shot at the halt is already counted
                    worst -= duel[bears[route.path[-1]]]
                cost += _IN_PASSING * worst * weight / _HORIZON
        return cost

    def _crossfire(self) -> list[tuple[Contact, list[Offset]]]:
        """Armour that others have under fire, as a target for a shot from its other side."""
        return [
            (target._replace(duel=tuple(map(with_crossfire, target.duel))), bearings)
            for target in self.targets
            if target.enemy.type.is_closed
            if (bearings := self.field.bearings(target.enemy, but=self.unit))
        ]

    def _shared(self, threat: Contact, ahead: float) -> Contact:
        """An enemy has one shot a turn, for this unit or for another."""
        enemy, bears, level, duel, weight = threat
        others = max(self.field.attention(threat) - duel[bears[self.unit.at]], 0)
        own = duel[(len(duel) + 1) // 2] or max(duel)
        company = sum(
            mate.type.is_closed == self.unit.type.is_closed
            and mate.type.is_combat
            and not mate.spent
            for mate in self.state.survivors(self.state.group.active)
        )
        share = own / (own * (1 + max(company - 1, 0) / 2) + others)
        turns = ahead + (0 if enemy.spent else 0.8)
        return Contact(enemy, bears, level, duel, weight * share * turns * self._caution)


def best_move(
    state: State, field: Field, unit: Piece, stance: Stance, beat: float
) -> Choice | None:
    """A move that is worth more than `beat`, if there is one. Below 0 it may be a poor one."""
    if not unit.type.move or (state.move and state.move.pieces[0] == unit.id and state.move.over):
        return None
    outlook = Outlook(state, field, unit, stance)
    at_risk = outlook.danger(unit.at) + outlook.drawbacks(unit.at)
    wanted = any(hex != unit.at for hex in outlook.scoring_hexes)
    if beat >= 0 and outlook.settled and not (outlook.targets or wanted or at_risk > _CROWDING[2]):
        return None
    here = outlook.promise(unit.at) - at_risk + diggings(state, unit) * (field.turns_left > 1)
    routes = reach(state, unit)
    found, most = None, (beat if beat < 0 else max(beat, _LEAST)) + here
    for promise, hex in sorted(((outlook.promise(hex), hex) for hex in routes), reverse=True):
        if promise <= most:
            break
        if (worth := promise - outlook.danger(hex)) <= most:
            continue
        if (worth := worth - outlook.drawbacks(hex)) <= most:
            continue
        route = routes[hex]
        worth -= outlook.perils(route)
        if worth > most and may_take(field.view, outlook.mission, route):
            found, most = route, worth
    return Choice(most - here, MoveOrder(unit.id, found.path)) if found else None


def best_push(state: State, field: Field, gun: Piece) -> Choice | None:
    """A gun is manhandled to where it bears, or the last few hexes to its goal."""
    if "pushable" not in gun.type.traits or not state.scenario.rules.manhandling:
        return None
    crews = [unit for unit in state.units(gun.at, gun.side) if "pusher" in unit.type.traits]
    crews = [unit for unit in crews if not unit.spent and field.view.mission(unit).kind != "work"]
    if not crews:
        return None
    crew, outlook = min(crews, key=field.offence), Outlook(state, field, gun, field.stance)
    distance, goal = field.ground.grid.distance, outlook.mission.goal[0]
    hauled = not outlook.settled and distance(gun.at, goal) <= min(_SHORT_HAUL, field.turns_left)

    def worth(hex: Hex) -> float:
        nearness = -_STRAYING * 2 * distance(hex, goal) * hauled
        return outlook.promise(hex) - outlook.danger(hex) + nearness

    here = worth(gun.at) + diggings(state, gun) + diggings(state, crew) + field.offence(crew)
    here += prizes(state, field, crew).get(gun.at, 0) + _LEAST
    return best(
        Choice(worth(hex) - here, PushOrder(gun.id, hex, crew.id))
        for hex in field.ground.grid.neighbours[gun.at]
        if hex not in state.obstacles.minefields and worth(hex) > here
        if is_legal(plan_push, state, gun, hex, crew)
    )


def prizes(state: State, field: Field, unit: Piece) -> dict[Hex, float]:
    """What the unit gains by standing on each hex near by that scores, and that needs it."""
    aims, distance, found = field.view.aims, field.ground.grid.distance, {}
    enemy = state.scenario.enemy_of[unit.side]
    for hex, points in aims.scoring_hexes.items():
        if distance(unit.at, hex) > 2 * unit.type.move + 1:
            continue
        # A hex that changes hands moves the margin by twice its points.
        worth = 2 * points * finality(field.turns_left)
        if state.control.get(hex) != unit.side:
            if unit.type.is_combat and (hex == unit.at or not state.units(hex, enemy)):
                found[hex] = worth
        elif hex in aims.beset and not _is_guarded(state, hex, unit):
            found[hex] = worth * (0.7 if unit.type.is_combat else 0.3)
    return found


def finality(turns_left: int) -> float:
    """Roughly the chance that to hold a hex now decides who holds it at the end."""
    return float(turns_left**-1.4)


def _is_guarded(state: State, hex: Hex, unit: Piece) -> bool:
    """By another unit that is as fit for it."""
    return any(
        other.id != unit.id
        and not other.demoralised
        and other.type.is_combat >= unit.type.is_combat
        for other in state.units(hex, unit.side)
    )


def _caution(field: Field) -> float:
    """A side that is not winning must risk more as the time runs out."""
    if field.view.aims.ahead:
        return 1
    return 0.4 + 0.6 * field.turns_left / field.state.scenario.turns
