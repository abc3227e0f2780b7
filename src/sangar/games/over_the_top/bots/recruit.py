"""The `recruit` level, and the phase-by-phase play that the other levels inherit.

It moves one unit at a time by a simple evaluation in army points, without looking ahead.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import dist, inf
from random import Random
from typing import NamedTuple

from sangar.bots import Advice, Memory
from sangar.core import Match, Order, odds
from sangar.games.over_the_top.arranging import move_into_cover
from sangar.games.over_the_top.arranging.reach import Reach, compass, heading_of
from sangar.games.over_the_top.bots.belief import (
    believed_state,
    confidence,
    is_assumed,
    is_hidden_by_cover,
)
from sangar.games.over_the_top.bots.bombardments import best_call, hazard
from sangar.games.over_the_top.bots.deployment import best_deployment, best_edge
from sangar.games.over_the_top.bots.fire import Fire, best_charge, best_fire
from sangar.games.over_the_top.bots.missions import Mission, missions
from sangar.games.over_the_top.bots.movement import cover_spots, straying
from sangar.games.over_the_top.bots.stakes import lead, with_stakes
from sangar.games.over_the_top.bots.terrain import routes_for, way_to
from sangar.games.over_the_top.bots.values import (
    FIRM_HOLD_FIGURES,
    enemy_edge,
    expected_loss,
    figure_cost,
    figures_in,
    middle_figure,
    points_under,
    turns_left,
)
from sangar.games.over_the_top.legal_orders import exit_for
from sangar.games.over_the_top.rules.army import Unit, crewmen
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.cover import cover_for, figure_cover, hits_lost
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    RADIUS,
    BoundingBox,
    Point,
    moved,
    nearest,
    vector,
    within,
)
from sangar.games.over_the_top.rules.melee import MOUNTED_DICE, rides_down
from sangar.games.over_the_top.rules.movement import MOVE, Move
from sangar.games.over_the_top.rules.orders import (
    FIRST,
    NEXT,
    SECOND,
    BareOrder,
    ChargeOrder,
    DeployOrder,
    ExitOrder,
    MoveByOrder,
    MoveToOrder,
    ShootOrder,
)
from sangar.games.over_the_top.rules.scenario import HouseRules
from sangar.games.over_the_top.rules.shooting import dice_against, kill_odds
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import Piece
from sangar.games.over_the_top.rules.type_list import UnitType, Weapon

_URGENCY_IN_RESERVE, _URGENCY_USUAL, _URGENCY_LATE = 3, 20, 50
"""The value of a turn's progress: in reserve, with spare turns, and with none."""
_IN_OBJECTIVE = 40
_FIRM_HOLD = 15
_PER_HIT_OF_COVER = 1.5
"""Counted even when no enemy can fire on the unit."""
_OUT_OF_SIGHT = 0.3
"""The weight of an enemy that would have to move to see the unit."""
_MELEE_KILLS = 0.2
"""About what one figure kills in a melee."""
_PER_FIGURE_RISKED = 40
"""Far more than a figure costs, since even a turn's haste is not worth walking into shells."""
_HEADINGS = compass(12)
_MIN_GAIN = 1.5
"""A move must gain this much, so that a well placed unit stays still."""
_PIECES_TRIED = 2
_SPOTS_PER_PIECE = 6
_PER_OBJECTIVE_POINT = 60
"""The value in the last turn. It is less earlier, when the objective could be retaken."""
_PER_HIT_OF_COVER_LEFT = 2
_OWN_LOSSES_WHEN_LOSING = 0.5
"""The weight of its own losses to a side that is not ahead in the last turns."""


class Recruit:
    """Makes one decision. Nothing is kept from one order to the next."""

    def __init__(self, match: Match[State], random: Random) -> None:
        self.match = match
        self.state = with_stakes(match.state)
        self.random = random

    @classmethod
    def policy(cls, match: Match[State], random: Random, memory: Memory) -> Advice:
        return Advice(cls(match, random).order())

    @cached_property
    def believed(self) -> State:
        return believed_state(self.state)

    @cached_property
    def missions(self) -> Callable[[Unit], Mission]:
        return missions(self.believed)

    def move(self, unit: Unit) -> Move | None:
        return _best_move(self.state, self.believed, unit, self.missions(unit))

    def fire(self, unit: Unit) -> Fire | None:
        state = self.state
        return best_fire(state, unit, lambda shot: expected_loss(state, shot.target, shot.odds()))

    def charge(self) -> Charge | None:
        return best_charge(self.state, lambda charge: _charge_value(self.state, charge))

    def order(self) -> Order[State]:
        state = self.state
        match state.phase:
            case "edge":
                return BareOrder(best_edge(state, self.random))
            case "deployment":
                deploy = best_deployment(state, self.random)
                return DeployOrder(deploy.unit.id, deploy.figures)
            case "initiative":
                return FIRST if self.goes_first() else SECOND
            case "movement":
                if not state.acted and (call := best_call(self.believed, self.missions)):
                    return call
                return next(self._moves(self.still_to_act(state.acted)), NEXT)
            case "shooting":
                return next(self._volleys(), NEXT)
            case _:
                return next(self._combat(), NEXT)

    def goes_first(self) -> bool:
        """True if there may be targets, except in the last turn of a game with objectives."""
        state = self.state
        if state.scenario.objectives and state.turn == state.scenario.turns:
            return False
        return bool(state.scenario.objectives) or any(
            within(unit.figures[0], enemy.figures[0], (unit.weapon.range or 0) + MOVE)
            for unit in state.army(state.side)
            for enemy in self.believed.enemies(state.side)
        )

    def still_to_act(self, done: tuple[str, ...]) -> list[Unit]:
        """The units after the last that acted. Units act in order, so earlier ones chose not to.

        Those that crush wire go first, so that the rest can use their gaps.
        """
        units = self.state.units
        ids = sorted(units, key=lambda id: not units[id].bought.type.crushes_wire)
        later = [units[id] for id in ids[max((ids.index(id) + 1 for id in done), default=0) :]]
        return [u for u in later if u.side == self.state.side and u.figures and not u.broken]

    def _moves(self, units: list[Unit]) -> Iterator[Order[State]]:
        for unit in (unit for unit in units if not self.state.is_frozen(unit)):
            if exit_for(self.state, unit) and self.missions(unit).exits:
                yield ExitOrder(unit.id)
            elif not self._lies_in_ambush(unit) and (move := self.move(unit)):
                yield move_order(move)

    def _lies_in_ambush(self, unit: Unit) -> bool:
        """Whether the unit is where its mission wants it, and would be seen if it moved."""
        if not is_hidden_by_cover(self.state, unit) or hazard(self.state, unit, unit.figures):
            return False
        goal, spare_turns, objective, stop_within, _ = self.missions(unit)
        if objective:
            return figures_in(objective, unit.figures) > 0
        return spare_turns == inf and dist(middle_figure(unit.figures), goal) <= stop_within + MOVE

    def _volleys(self) -> Iterator[Order[State]]:
        # The unit that fired last may have kept some weapons for a second target.
        last = tuple(fired.unit for fired in self.state.fired[-1:])
        for unit in [*map(self.state.units.__getitem__, last), *self.still_to_act(last)]:
            if fire := self.fire(unit):
                yield ShootOrder(unit.id, fire.target.id, tuple(fire.weapons))

    def _combat(self) -> Iterator[Order[State]]:
        if self.state.may_take_ground:
            yield from self._moves([self.state.units[self.state.may_take_ground]])
        if charge := self.charge():
            yield ChargeOrder(charge.melee.charger.id, charge.melee.defender.id)


def move_order(move: Move) -> Order[State]:
    unit, by = move.unit, vector(move.unit.figures[0], move.figures[0])
    if move.figures == tuple(moved(figure, by) for figure in unit.figures):
        return MoveByOrder(unit.id, by)
    return MoveToOrder(unit.id, move.figures)


class _Placement(NamedTuple):
    """What `_SimpleEvaluation` needs to know of a unit's position."""

    at: Point
    cover: int
    """The hits that the cover takes off a volley."""
    in_cover: float
    """The share of the figures that are covered."""
    holding: int
    """How many figures are in the mission's objective."""


class _Enemy(NamedTuple):
    unit: Unit
    at: Point
    cover: int


class _SimpleEvaluation:
    """Values positions for one unit, in army points."""

    def __init__(self, state: State, unit: Unit, mission: Mission) -> None:
        self._scenario = scenario = state.scenario
        self._unit = unit
        self._mission = mission
        self._enemies = [
            _Enemy(
                e,
                middle_figure(e.figures),
                hits_lost(cover_for(scenario.terrain, e, unit.figures)),
            )
            for e in state.enemies(unit.side)
        ]
        places = [enemy.at for enemy in self._enemies] or [enemy_edge(state, unit.side)]
        self._nearest = nearest(unit.figures[0], places)
        self._sight = Sight(state.ground, [(0, 0), scenario.table])
        self._routes = routes_for(state, unit)
        # The enemy has the whole army to shoot at.
        self._fire_share = min(1.5 / len(state.army(unit.side)), 1)

    def placement(self, figures: Sequence[Point]) -> _Placement:
        box = BoundingBox.around(figures, 2 * RADIUS)
        near = [piece for piece in self._scenario.terrain if piece.shape.box.meets(box)]
        near = near if self._unit.bought.type.takes_cover else []
        covers = sorted(hits_lost(figure_cover(near, f, [self._nearest])) for f in figures)
        objective = self._mission.objective
        return _Placement(
            middle_figure(figures),
            covers[len(covers) // 2],
            sum(map(bool, covers)) / len(covers),
            figures_in(objective, figures) if objective else 0,
        )

    def value(self, placement: _Placement) -> float:
        shelter = _PER_HIT_OF_COVER * placement.cover + 2 * placement.in_cover
        return self._progress(placement) + self._exchange(placement) + shelter

    def _progress(self, placement: _Placement) -> float:
        goal, spare_turns, _, stop_within, _ = self._mission
        if placement.holding:
            return (
                _IN_OBJECTIVE
                + _FIRM_HOLD * min(placement.holding, FIRM_HOLD_FIGURES) / FIRM_HOLD_FIGURES
            )
        turns = self._routes.turns(placement.at, goal)
        if stop_within:
            hidden = not self._sight.sees(placement.at, goal)
            turns = (
                max(turns - stop_within / self._routes.move, 0)
                + hidden * min(turns, 1 + turns / 4) / 2
            )
        urgency = (
            _URGENCY_IN_RESERVE
            if spare_turns == inf
            else max(_URGENCY_LATE / max(spare_turns, 1), _URGENCY_USUAL)
        )
        return -urgency * turns

    def _exchange(self, placement: _Placement) -> float:
        """The unit's best attack on one enemy, less the expected attacks of all enemies on it."""
        unit, best, danger = self._unit, 0.0, 0.0
        for enemy, at, cover in self._enemies:
            gap, seen = dist(placement.at, at) - BASE, self._sight.sees(placement.at, at)
            dealt = figure_cost(enemy) * _kills(unit, gap, cover, enemy, seen=seen)
            if (
                seen
                and dist(placement.at, nearest(placement.at, enemy.figures)) <= self._routes.move
            ):
                dealt += max(_melee_edge(unit, enemy, cover), 0)
            if not is_assumed(enemy):
                best = max(best, dealt)
            if not enemy.broken:
                taken = _kills(enemy, max(gap - MOVE / 2, 0), placement.cover, unit, seen=True)
                danger += confidence(enemy) * taken * (1 if seen else _OUT_OF_SIGHT)
        return best - danger * self._fire_share * figure_cost(unit)


def _melee_edge(unit: Unit, enemy: Unit, cover: int) -> float:
    we, they = unit.bought.type, enemy.bought.type
    dice = unit.strength * (MOUNTED_DICE if rides_down(we, they, in_cover=bool(cover)) else 1)
    # A hit takes about two dice.
    dealt, taken = max(dice - 2 * they.armour, 0), max(enemy.strength - 2 * we.armour, 0)
    return _MELEE_KILLS * (dealt * figure_cost(enemy) - taken * figure_cost(unit))


def _kills(unit: Unit, gap: float, cover: int, target: Unit, *, seen: bool) -> float:
    def reaches(weapon: Weapon) -> bool:
        ready = (seen or weapon.indirect) and weapon.id not in unit.used
        return ready and weapon.least_range <= gap <= (weapon.range or gap)

    teams = tuple(filter(reaches, unit.teams))
    rifles = unit.strength - crewmen(teams) if reaches(unit.weapon) else 0
    return min(_mean_kills(teams, unit.weapon, rifles, cover, target.bought.type), target.strength)


@lru_cache(maxsize=4096)
def _mean_kills(
    teams: tuple[Weapon, ...], own: Weapon, rifles: int, cover: int, target: UnitType
) -> float:
    pool, lost_hits, _ = dice_against((*teams, *[own] * rifles), cover, HouseRules(), target)
    return float(odds.mean(kill_odds(pool, lost_hits, sum(dice for _, dice in pool))))


def _best_move(state: State, believed: State, unit: Unit, mission: Mission) -> Move | None:
    """The best move, or None if staying is better."""
    evaluation = _SimpleEvaluation(believed, unit, mission)

    strays = straying(state, unit)

    def value(figures: tuple[Point, ...]) -> float:
        risk = _PER_FIGURE_RISKED * (hazard(state, unit, figures) + strays(figures))
        return evaluation.value(evaluation.placement(figures)) - risk

    best, to_beat = None, value(unit.figures) + _MIN_GAIN
    for march in _marches(state, unit, mission.goal):
        if (found := value(march.figures)) > to_beat:
            best, to_beat = march, found
    # Filing is slow to plan, so it is tried only where its estimate is better.
    spots = sorted(_cover_in_reach(state, unit, mission, evaluation), key=lambda spot: -spot[0])
    for estimate, piece, at in spots[:_PIECES_TRIED]:
        filed = move_into_cover(state, unit, piece, at) if estimate > to_beat else None
        if filed and (found := value(filed.figures)) > to_beat:
            best, to_beat = filed, found
    return best


def _marches(state: State, unit: Unit, goal: Point) -> Iterator[Move]:
    reach, start = Reach(state, unit), middle_figure(unit.figures)
    direct, move = heading_of(vector(start, goal)), unit.bought.type.move
    steps = []
    if start != goal:
        steps += [(direct, dist(start, goal)), (direct, move / 2), (direct, move)]
    if (way := way_to(routes_for(state, unit).ground, start, goal)) not in (start, goal):
        steps.append((heading_of(vector(start, way)), inf))
    steps += [(heading, inf) for heading in _HEADINGS]
    return filter(None, (reach.furthest(heading, distance) for heading, distance in steps))


def _cover_in_reach(
    state: State, unit: Unit, mission: Mission, evaluation: _SimpleEvaluation
) -> Iterator[tuple[float, Piece, Point]]:
    """The best spot on each piece nearby, and its worth if the whole unit got there."""
    objective = mission.objective
    for piece, spots in cover_spots(state, unit, mission.goal, _SPOTS_PER_PIECE):
        estimates = []
        for at in spots:
            holding = unit.strength if objective and objective.outline.contains(at) else 0
            estimates.append((evaluation.value(_Placement(at, piece.hits_lost, 1, holding)), at))
        estimate, at = max(estimates)
        yield estimate, piece, at


def _charge_value(state: State, charge: Charge) -> float:
    melee = charge.melee
    charger, defender = melee.charger, melee.defender
    own_losses = _OWN_LOSSES_WHEN_LOSING if lead(state) <= 0 and turns_left(state) <= 3 else 1
    dealt = expected_loss(state, defender, melee.defender_losses())
    taken = expected_loss(state, charger, melee.charger_losses())
    cover = hits_lost(cover_for(state.scenario.terrain, charger, defender.figures))
    wins = float(sum(p for (lost, killed), p in charge.odds().items() if killed > lost))
    objectives = wins * points_under(state, defender) - _given_up(state, charger, defender, wins)
    return (
        dealt
        - own_losses * (taken + _PER_HIT_OF_COVER_LEFT * cover)
        + objectives * _PER_OBJECTIVE_POINT / turns_left(state)
    )


def _given_up(state: State, charger: Unit, defender: Unit, wins: float) -> float:
    """The objective points that the charger alone stands on, by the chance that it leaves them."""
    friends = [f for f in state.army(charger.side) if f.id != charger.id and not f.broken]
    return sum(
        objective.points * (1 - wins if figures_in(objective, defender.figures) else 1)
        for objective in state.scenario.objectives
        if figures_in(objective, charger.figures)
        and not any(figures_in(objective, friend.figures) for friend in friends)
    )
