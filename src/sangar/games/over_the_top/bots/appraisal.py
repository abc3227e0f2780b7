"""What it is worth to a unit to stand somewhere. A rough reckoning, quick enough to ask often."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, inf
from typing import NamedTuple

from sangar.core import odds
from sangar.games.over_the_top.bots.missions import Mission
from sangar.games.over_the_top.bots.routes import turns_to
from sangar.games.over_the_top.bots.worth import enemy_edge, figure_worth, men_in, middle_man
from sangar.games.over_the_top.rules.army import CREW, RIFLE, Unit, Weapon
from sangar.games.over_the_top.rules.charge import CHARGE
from sangar.games.over_the_top.rules.cover import figure_cover, hits_lost, unit_cover
from sangar.games.over_the_top.rules.measuring import BASE, RADIUS, BoundingBox, Point, nearest
from sangar.games.over_the_top.rules.movement import MOVE
from sangar.games.over_the_top.rules.shooting import kill_odds
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.state import State

_STROLL, _MARCH, _DASH = 3, 20, 50
"""What a turn's progress is worth: in reserve, with time in hand, and with none."""
_A_FOOTHOLD = 40
_A_FIRM_HOLD = 15
_FIRM = 4
"""Figures in an objective, so that a few losses do not give it up."""
_A_HIT_OF_COVER = 1.5
"""Cover is worth something even while nobody can fire on it."""
_UNSEEN = 0.3
"""How much an enemy counts that would have to move to see the unit."""
_MELEE_KILLS = 0.2
"""About what one figure kills in a melee."""


class Stance(NamedTuple):
    """A place for a unit, boiled down."""

    at: Point
    cover: int
    """The hits that it takes off."""
    in_cover: float
    """The share of the figures that are covered."""
    holding: int
    """How many figures are in the mission's objective."""


class _Foe(NamedTuple):
    unit: Unit
    at: Point
    cover: int


class Appraisal:
    def __init__(self, state: State, unit: Unit, mission: Mission) -> None:
        self._scenario = scenario = state.scenario
        self._unit = unit
        self._mission = mission
        self._foes = [
            _Foe(
                e,
                middle_man(e.figures),
                hits_lost(unit_cover(scenario.terrain, e.figures, unit.figures)),
            )
            for e in state.enemies(unit.side)
        ]
        places = [foe.at for foe in self._foes] or [enemy_edge(state, unit.side)]
        self._nearest = nearest(unit.figures[0], places)
        self._sight = Sight(scenario, [(0, 0), scenario.table])
        # The enemy has the whole army to shoot at.
        self._fire_share = min(1.5 / len(state.army(unit.side)), 1)

    def stance(self, figures: Sequence[Point]) -> Stance:
        box = BoundingBox.around(figures, 2 * RADIUS)
        near = [piece for piece in self._scenario.terrain if piece.shape.box.meets(box)]
        covers = sorted(hits_lost(figure_cover(near, f, [self._nearest])) for f in figures)
        objective = self._mission.objective
        return Stance(
            middle_man(figures),
            covers[len(covers) // 2],
            sum(map(bool, covers)) / len(covers),
            men_in(objective, figures) if objective else 0,
        )

    def worth(self, stance: Stance) -> float:
        shelter = _A_HIT_OF_COVER * stance.cover + 2 * stance.in_cover
        return self._progress(stance) + self._exchange(stance) + shelter

    def _progress(self, stance: Stance) -> float:
        goal, in_hand, _, near_enough = self._mission
        if stance.holding:
            return _A_FOOTHOLD + _A_FIRM_HOLD * min(stance.holding, _FIRM) / _FIRM
        turns = turns_to(self._scenario, stance.at, goal)
        if near_enough:
            hidden = not self._sight.sees(stance.at, goal)
            turns = max(turns - near_enough / MOVE, 0) + hidden * min(turns, 1 + turns / 4) / 2
        urgency = _STROLL if in_hand == inf else max(_DASH / max(in_hand, 1), _MARCH)
        return -urgency * turns

    def _exchange(self, stance: Stance) -> float:
        """The best that the unit can do to one enemy, less what they may all do to it."""
        unit, best, danger = self._unit, 0.0, 0.0
        for foe, at, cover in self._foes:
            gap, seen = dist(stance.at, at) - BASE, self._sight.sees(stance.at, at)
            dealt = figure_worth(foe) * _kills(unit, gap, cover, foe.strength, seen=seen)
            if seen and dist(stance.at, nearest(stance.at, foe.figures)) <= CHARGE:
                dealt += max(_melee_edge(unit, foe), 0)
            best = max(best, dealt)
            if not foe.broken:
                taken = _kills(foe, max(gap - MOVE / 2, 0), stance.cover, unit.strength, seen=True)
                danger += taken * (1 if seen else _UNSEEN)
        return best - danger * self._fire_share * figure_worth(unit)


def _melee_edge(unit: Unit, foe: Unit) -> float:
    return _MELEE_KILLS * (unit.strength * figure_worth(foe) - foe.strength * figure_worth(unit))


def _kills(unit: Unit, gap: float, cover: int, most: int, *, seen: bool) -> float:
    def reaches(weapon: Weapon) -> bool:
        return (seen or weapon.indirect) and weapon.least_range <= gap <= (weapon.range or gap)

    teams = tuple(filter(reaches, unit.teams))
    rifles = unit.strength - CREW * len(teams) if reaches(RIFLE) else 0
    return min(_mean_kills(teams, rifles, cover), most)


@lru_cache(maxsize=4096)
def _mean_kills(teams: tuple[Weapon, ...], rifles: int, cover: int) -> float:
    pool = ((RIFLE, rifles), *((weapon, weapon.dice) for weapon in teams))
    return float(odds.mean(kill_odds(pool, cover, sum(dice for _, dice in pool))))
