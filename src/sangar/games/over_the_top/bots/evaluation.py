"""The value of a position to a unit, in figures: its fire, its cover and the enemy's threats."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from heapq import nsmallest
from math import dist
from typing import NamedTuple

from sangar.games.over_the_top.bots.belief import confidence, is_assumed, scout_of
from sangar.games.over_the_top.bots.terrain import (
    Viewpoint,
    cover_of,
    ranges_of,
    reaches,
    shared_terrain,
    slowing_between,
)
from sangar.games.over_the_top.bots.values import (
    Footprint,
    Profile,
    closest,
    enemy_edge,
    fire_value,
    melee_estimate,
    middle_and_ends,
    profile_of,
    turns_left,
    volley_value,
)
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.edges import Edge, along_first, forward
from sangar.games.over_the_top.rules.measuring import BASE, Point, centre, moved, nearest
from sangar.games.over_the_top.rules.movement import MOVE, slowing_for
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shooting import dice_against
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import HEAVY, MEDIUM
from sangar.games.over_the_top.rules.type_list import Weapon

_NEAREST_UNITS = 8
"""How many units of each side are evaluated, however large the armies."""
_MAX_STRENGTH_RATIO = 1.2
_IF_IT_CHARGES = 0.7
_STEP = 120
_SPREAD = 160
"""How much nearer than their middles two units' nearest men may be."""
_MIDDLES = BASE + _SPREAD / 4
"""How much less than the distance between two units' middles their gap usually is."""


class Weights(NamedTuple):
    """How a level weighs fire against cover, danger and time."""

    danger_first: float
    danger_second: float
    """The weight of danger in each sequence. Only the first side can be shot at twice in a row."""
    focus: float
    """The norm that sums an enemy's threats. The higher, the more its best target counts."""
    exposure: float
    """The weight of a threat to the unit itself, even from an enemy with better targets."""
    if_it_moves: float
    """How much of the fire counts that an enemy could bring to bear only by moving."""
    cover: float
    firing_cover: float
    """The value of a hit of cover for each figure: without a target, and with one."""
    fire_from_cover: float
    """How much more a volley counts for each hit of cover: it can be fired again next turn."""
    charge: float
    """How much a place is worth for the charge that could be made from it."""
    cohesion: float
    """The cost for each figure of each move's distance from the rest of the army."""
    race: float
    """The value of a turn's progress to an objective in strong cover, which is hard to retake."""


AGGRESSIVE = Weights(
    danger_first=1.0,
    danger_second=0.6,
    focus=3,
    exposure=0,
    if_it_moves=0.75,
    cover=0.03,
    firing_cover=0.03,
    fire_from_cover=0,
    charge=0.8,
    cohesion=0,
    race=1.5,
)

CAUTIOUS = Weights(
    danger_first=1.6,
    danger_second=1.25,
    focus=1.7,
    exposure=0.08,
    if_it_moves=0.95,
    cover=0.07,
    firing_cover=0.13,
    fire_from_cover=0.2,
    charge=0.25,
    cohesion=0.025,
    race=6,
)
"""Beats `AGGRESSIVE` in a firefight, but would stay in cover until the game ended."""


class Enemy(NamedTuple):
    unit: Unit
    profile: Profile
    footprint: Footprint
    viewpoints: tuple[Viewpoint, Viewpoint]
    moved: list[Viewpoint]
    """Viewpoints that the unit could reach in one move."""
    pace: int
    threats: dict[tuple[Profile, Footprint, float], float]


@lru_cache(maxsize=64)
def _enemy(
    ground: Scenario, unit: Unit, profile: Profile, footprint: Footprint, edge: Edge, _turn: int
) -> Enemy:
    """Cached for the turn, with its threats, since an enemy is still while our units move."""
    kind = unit.bought.type
    pace = kind.move - slowing_for(kind, slowing_between(ground, footprint.at, footprint.at))
    step = _STEP * pace // MOVE
    ways = forward(edge, step), along_first(edge, (step, 0)), along_first(edge, (-step, 0))
    moves = [Viewpoint(ground, moved(footprint.at, by)) for by in ways]
    viewpoints = Viewpoint(ground, footprint.left), Viewpoint(ground, footprint.right)
    return Enemy(unit, profile, footprint, viewpoints, moves, pace, {})


class Evaluation:
    """The threats between units, for the side to act. Tests sight from each unit's two ends."""

    def __init__(self, state: State, weights: Weights) -> None:
        self.state = state
        self.weights = weights
        self.ground = shared_terrain(state.ground)
        self._rounded = ranges_of(self.ground).rounded
        self._enemies: dict[str, Enemy] = {}
        self._footprints: dict[str, Footprint] = {}
        self._middles = {
            u.id: middle_and_ends(u.figures)[0] for u in state.units.values() if u.figures
        }

    @cached_property
    def danger_weight(self) -> float:
        """The weight of the enemy's next attack. It is lower for the stronger side."""
        state, weights = self.state, self.weights
        if state.second_sequence and turns_left(state) == 1:
            return 0
        ours, theirs = (
            sum(profile_of(state, unit).losses[-1] for unit in army)
            for army in (state.army(state.side), state.enemies(state.side))
        )
        strength_ratio = min(max(theirs / ours, 0.3), _MAX_STRENGTH_RATIO)
        weight = weights.danger_second if state.second_sequence else weights.danger_first
        return weight * strength_ratio

    def nearest(self, to: Unit, units: Sequence[Unit], count: int = _NEAREST_UNITS) -> list[Unit]:
        at = self._middles[to.id]
        return nsmallest(count, units, key=lambda unit: dist(at, self._middles[unit.id]))

    def middle(self, unit: Unit) -> Point:
        return self._middles[unit.id]

    def footprint(self, unit: Unit) -> Footprint:
        if unit.id not in self._footprints:
            closest_enemies = self.nearest(unit, self.state.enemies(unit.side), 1)
            firer = (
                self.middle(closest_enemies[0])
                if closest_enemies
                else enemy_edge(self.state, unit.side)
            )
            cover = cover_of(self.ground, unit.figures, firer)
            self._footprints[unit.id] = Footprint(*middle_and_ends(unit.figures), cover)
        return self._footprints[unit.id]

    def enemy(self, unit: Unit) -> Enemy:
        if unit.id not in self._enemies:
            state, footprint = self.state, self.footprint(unit)
            profile, edge = profile_of(state, unit), state.edges[unit.side]
            self._enemies[unit.id] = _enemy(self.ground, unit, profile, footprint, edge, state.turn)
        return self._enemies[unit.id]

    def threat(self, enemy: Enemy, friend: Unit) -> float:
        profile, footprint = profile_of(self.state, friend), self.footprint(friend)
        key = profile, footprint, self.weights.if_it_moves
        if (threat := enemy.threats.get(key)) is None:
            threat = enemy.threats[key] = self.exchange(profile, footprint, enemy)[2]
        return threat

    def exchange(
        self, profile: Profile, footprint: Footprint, enemy: Enemy, unit: Unit | None = None
    ) -> tuple[float, float, float]:
        """The value of a volley and of a charge from a footprint, and the enemy's threat to it."""
        _, theirs, where, _, moves, pace, _ = enemy
        fire, threat, cover = self.volleys(profile, footprint, enemy, unit)
        apart = dist(footprint.at, where.at)
        charge = charged = 0.0
        we, they = profile.bought.type, theirs.bought.type
        reach = max(we.move, pace + they.move)
        if apart <= reach + BASE + _SPREAD:
            gap, start, aim = closest(footprint, where[:3])
            if gap <= reach:
                slows = slowing_between(self.ground, start, aim)
                if gap <= we.move - slowing_for(we, slows) and (fire or not we.takes_cover):
                    dealt, taken, *_ = melee_estimate(profile, theirs, where.cover)
                    charge = max(dealt - taken, 0)
                if gap <= pace + they.move - slowing_for(they, slows):
                    dealt, taken, *_ = melee_estimate(theirs, profile, cover)
                    charged = _IF_IT_CHARGES * max(dealt - taken, 0)
        if theirs.broken:
            return fire, charge, 0
        between = self._rounded(apart - _MIDDLES)
        if threat < (after := fire_value(theirs, (0, 0), between, cover, profile)):
            ahead, left, right = moves
            if band := ahead.band(footprint.at):
                band = min(band, left.band(footprint.at), right.band(footprint.at))
                after = fire_value(theirs, (band, band), between, cover, profile)
            if after > threat:
                threat += self.weights.if_it_moves * (after - threat)
        return fire, charge, threat + charged

    def volleys(
        self, profile: Profile, footprint: Footprint, enemy: Enemy, unit: Unit | None
    ) -> tuple[float, float, int]:
        """The value of our volley and of the enemy's, and our cover against the enemy's."""
        at, left, right, cover = footprint
        _, theirs, where, (one, other), _, _, _ = enemy
        # Band 0 is the best, so two such results make the other two tests needless.
        a, d = one.band(left), other.band(right)
        b, c = (one.band(right), other.band(left)) if a or d else (0, 0)
        between = self._rounded(dist(at, where.at) - _MIDDLES)
        return (
            fire_value(
                profile, (a if a < c else c, b if b < d else d), between, where.cover, theirs
            ),
            fire_value(theirs, (a if a < b else b, c if c < d else d), between, cover, profile),
            cover,
        )


class UnitEvaluation:
    """Values the positions that one unit might move to."""

    def __init__(self, evaluation: Evaluation, unit: Unit) -> None:
        state = evaluation.state
        self._evaluation = evaluation
        self._profile = profile_of(state, unit)
        friends = evaluation.nearest(unit, [u for u in state.army(unit.side) if u.id != unit.id])
        enemies = map(evaluation.enemy, evaluation.nearest(unit, state.enemies(unit.side)))
        focus = evaluation.weights.focus
        self._enemies = [
            (enemy, sum(evaluation.threat(enemy, friend) ** focus for friend in friends))
            for enemy in enemies
        ]
        self._enemy_places = [enemy.footprint.at for enemy, _ in self._enemies] or [
            enemy_edge(state, unit.side)
        ]
        self._main_body = centre([*map(evaluation.middle, friends or [unit])])
        self._danger_weight = evaluation.danger_weight
        self._attacks = state.phase == "movement"
        self._is_scout = unit.id == scout_of(state)

    def cover(self, figures: Sequence[Point]) -> int:
        if not self._profile.bought.type.takes_cover:
            return 0
        return cover_of(self._evaluation.ground, figures, nearest(figures[0], self._enemy_places))

    def footprint(self, figures: tuple[Point, ...]) -> Footprint:
        return Footprint(*middle_and_ends(figures), self.cover(figures))

    def value(self, footprint: Footprint, unit: Unit | None = None) -> float:
        """`unit`, placed at the footprint, lets `FigureEvaluation` test each figure."""
        profile, exchange, weights = (
            self._profile,
            self._evaluation.exchange,
            self._evaluation.weights,
        )
        focus, exposure = weights.focus, weights.exposure
        best_fire = best_charge = danger = 0.0
        for enemy, other_targets in self._enemies:
            fire, charge, threat = exchange(profile, footprint, enemy, unit)
            loss = (other_targets + threat**focus) ** (1 / focus) + exposure * threat
            if is_assumed(enemy.unit):  # it cannot be fired at until it is found
                danger += 0 if self._is_scout else confidence(enemy.unit) * loss
                continue
            danger += loss
            if fire > best_fire:
                best_fire = fire
            if charge > best_charge:
                best_charge = charge
        shelter = (
            (weights.firing_cover if best_fire else weights.cover)
            * footprint.cover
            * profile.strength
        )
        protection = min(footprint.cover + profile.bought.type.armour, HEAVY.hits_lost)
        best_fire *= 1 + weights.fire_from_cover * (protection - MEDIUM.hits_lost)
        eagerness = 1 if profile.bought.type.mounted else weights.charge
        attack = best_fire + eagerness * best_charge if self._attacks else best_fire / 2
        separation = (
            weights.cohesion * profile.strength * dist(footprint.at, self._main_body) / MOVE
        )
        return attack + shelter - self._danger_weight * danger - separation


class FigureEvaluation(Evaluation):
    """Tests sight figure by figure. Five times slower than testing the ends of units."""

    def __init__(self, state: State, weights: Weights) -> None:
        super().__init__(state, weights)
        self._viewpoints: dict[str, list[Viewpoint]] = {}

    def volleys(
        self, profile: Profile, footprint: Footprint, enemy: Enemy, unit: Unit | None
    ) -> tuple[float, float, int]:
        if unit is None:
            return super().volleys(profile, footprint, enemy, unit)
        other = enemy.unit
        if other.id not in self._viewpoints:
            self._viewpoints[other.id] = [
                Viewpoint(self.ground, at, cell=1) for at in other.figures
            ]
        bands = [[*map(viewpoint.band, unit.figures)] for viewpoint in self._viewpoints[other.id]]
        ours = [*map(min, zip(*bands, strict=True))]
        cover = cover_of(self.ground, unit.figures, enemy.footprint.at)
        their_cover = cover_of(self.ground, other.figures, footprint.at)
        return (
            _volley(unit, ours, other.figures, their_cover, enemy.profile),
            _volley(other, [*map(min, bands)], unit.figures, cover, profile),
            cover,
        )


def _volley(
    firer: Unit, bands: Sequence[int], figures: Sequence[Point], cover: int, target: Profile
) -> float:
    """A volley's value. `bands` has, for each firer, the range band of its nearest target."""

    def can_fire(weapon: Weapon, n: int) -> bool:
        gap = 0.0
        if weapon.least_range or weapon.indirect:
            gap = min(dist(firer.figures[n], figure) for figure in figures) - BASE
        return reaches(weapon, bands[n], gap) and weapon.id not in firer.used

    own, weapons, crewing = firer.weapon, [], set[int]()
    for weapon, crew in firer.crews():
        if can_fire(weapon, crew[0]):
            weapons.append(weapon)
            crewing.update(crew)
    weapons += [own for n in range(len(bands)) if n not in crewing and can_fire(own, n)]
    pool, lost_hits, _ = dice_against(tuple(weapons), cover, target.rules, target.bought.type)
    return volley_value(pool, lost_hits, target)
