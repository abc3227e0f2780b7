"""Where to call barrages, gas and smoke, and what it costs a unit to stand under a template.

Values are in figures. All three levels call in the same way, before any unit moves.
"""

from collections.abc import Iterator
from itertools import combinations
from math import dist
from typing import NamedTuple

import numpy as np

from sangar.games.over_the_top.bots.ground import LINES, UNIT_RADIUS, Array
from sangar.games.over_the_top.bots.tactics import Tactics
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.bombardment import callable_kinds
from sangar.games.over_the_top.rules.edges import forward
from sangar.games.over_the_top.rules.markers import (
    TEMPLATE_DEPTH,
    TEMPLATE_LENGTH,
    Bombardment,
    Template,
    corners,
    with_gaps,
)
from sangar.games.over_the_top.rules.measuring import Point, centre, moved
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import State

_KILLS_PER_HIT = 1 / 3
_KILLS_PER_DIE = _KILLS_PER_HIT / 2
_CLEAR_OF_A_TEMPLATE = UNIT_RADIUS + 15
_NEAREST_UNITS = 8
_OWN_LOSSES = 2
_WORTH_CALLING = 1.0
"""The least gain for which a bombardment is used, while there are later chances."""
_ALREADY_SHELLED = 0.5
_MOVES_AWAY = 0.2
"""The weight of later harm to a unit that has no reason to stay where it is."""
_UNSEEN = 0.5
_PER_FIGURE_LET_THROUGH = 0.12
"""The value of cutting the wire in one figure's way."""
_SEQUENCES_SCREENED = 1.6
_CLEAR_OF_GAS = 150
"""Gas is kept this far from the side's own advancing units."""
_FOLLOWS_WITHIN = 350
"""A creeping barrage starts no further than this ahead of the units that follow it."""


def falling_on(state: State, unit: Unit) -> Iterator[Template]:
    """The templates that will do harm before the unit's next move, where they will then be."""
    for template in state.markers.templates:
        kind = template.kind
        if kind.creeps and template.side != unit.side:  # it moves on before it falls again
            template = template.later()
        if kind.dice and template.age < max(kind.lasts, 1):
            yield template


def hazard(state: State, unit: Unit, x: Array, y: Array) -> Array:
    """The figures that templates would kill if it stayed, and then if it went to each point."""
    lost, armour = np.zeros(1 + len(x), np.float32), unit.bought.type.armour
    for template in falling_on(state, unit):
        west, north, east, south = box = template.box
        inside = np.min([x - west, east - x, y - north, south - y], 0)
        shares = np.clip((1 + inside / _CLEAR_OF_A_TEMPLATE) / 2, 0, 1)
        shares = np.concatenate([[len(box.select(unit.figures)) / unit.strength], shares])
        lost += shares * _mean_losses(template.kind.dice * unit.strength, armour)
    return lost


def following(state: State, x: Array, y: Array) -> Array:
    """By point, from 0 to 1: how close it is behind a creeping barrage of the side to act."""
    found = np.zeros(x.shape, np.float32)
    for template in state.markers.templates:
        if template.kind.creeps and template.side == state.side:
            (u, v), dx, dy = template.forward, template.at[0] - x, template.at[1] - y
            behind, aside = dx * u + dy * v, abs(dx * v - dy * u)
            is_behind = (behind > 0) & (aside < TEMPLATE_LENGTH / 2)
            found = np.maximum(found, is_behind * (1 - behind / _FOLLOWS_WITHIN))
    return found


def _mean_losses(dice: float, hits_lost: int) -> float:
    return max(dice * _KILLS_PER_DIE - hits_lost * _KILLS_PER_HIT, 0)


def _falls(template: Template) -> list[Template]:
    """The template now, and in each place that it will creep to."""
    kind = template.kind
    return [template.later(n) for n in range(kind.lasts - template.age if kind.creeps else 1)]


class Call(NamedTuple):
    template: Template
    near: str
    """The id of the nearest enemy, which may be a guess."""


def best_call(state: State, tactics: Tactics, side: int) -> Call | None:
    """The bombardment most worth calling now, if any is."""
    plan, best, to_beat = _FirePlan(state, tactics, side), None, 0.0
    for kind in callable_kinds(state):
        last_chance = kind.first_turn_only or tactics.forecast.turns_left <= 2
        for template in plan.templates(kind):
            gain = plan.value(template) - (0 if last_chance else _WORTH_CALLING)
            if gain > to_beat:
                best, to_beat = template, gain
    return best and Call(best, min(plan.theirs, key=lambda e: dist(e.at, best.at)).unit.id)


class _Placed(NamedTuple):
    number: int
    unit: Unit
    at: Point
    figures: tuple[Point, ...]
    """All at its post, if it is unseen."""
    cover: int
    stays: bool
    """It has cover or a goal to stay for."""


class _FirePlan:
    def __init__(self, state: State, tactics: Tactics, side: int) -> None:
        self._state, self._forecast = state, tactics.forecast
        self._forward = forward(state.edges[state.side], 1)
        self._ours, theirs = (self._army(each) for each in (side, 1 - side))
        front = centre([own.at for own in self._ours] or [(0, 0)])
        self.theirs = sorted(theirs, key=lambda enemy: dist(enemy.at, front))[:_NEAREST_UNITS]
        self._advancing = [
            own
            for own in self._ours
            if not own.unit.broken and not tactics.is_within_a_move(own.number)[0]
        ]

    def _army(self, side: int) -> list[_Placed]:
        forecast, battle, army = self._forecast, self._forecast.battle, []
        for n in battle.units_of(side):
            unit = self._state.units.get(battle.units[n].id, battle.units[n])
            if unit.figures or unit.unseen:
                figures = (
                    unit.figures or (battle.ground.point(forecast.post[n, 0]),) * unit.strength
                )
                cover = int(forecast.cover[n, 0])
                stays = bool(cover or forecast.inside[:, n].any())
                army.append(_Placed(n, unit, centre(figures), figures, cover, stays))
        return army

    def templates(self, kind: Bombardment) -> Iterator[Template]:
        """On each enemy and each pair of neighbours, and at steps short of them."""
        places = [enemy.at for enemy in self.theirs]
        places += [centre(two) for two in combinations(places, 2) if dist(*two) < TEMPLATE_LENGTH]
        short = [n * TEMPLATE_DEPTH for n in range(4 if kind.screens or kind.cuts_wire else 1)]
        spots = (self._forward_of(place, -far) for place in places for far in short)
        for at in dict.fromkeys(filter(self._state.scenario.table.holds, spots)):
            yield Template(kind, self._state.side, at, self._forward)

    def value(self, template: Template) -> float:
        kind, near = template.kind, template.box.grown(_CLEAR_OF_GAS)
        if kind.creeps and not self._is_followed(template):
            return 0
        if kind.lingers and any(near.select(own.figures) for own in self._advancing):
            return 0
        falls = _falls(template)[: self._forecast.turns_left]
        value = sum(self._losses(later) + self._wire_cut(later) for later in falls if kind.dice)
        laid = (other.box for other in self._state.markers.templates if other.kind.screens)
        screens = kind.screens and not any(box.meets(near) for box in laid)
        return value + (self._fire_screened(template) if screens else 0)

    def _losses(self, template: Template) -> float:
        """The enemy's, less the side's own."""
        kind, box, total = template.kind, template.box, 0.0
        others = [
            t.box for each in self._state.markers.templates if each.kind.dice for t in _falls(each)
        ]
        for _, unit, _, figures, cover, stays in (*self._ours, *self.theirs):
            if not (under := len(box.select(figures))):
                continue
            kills = _mean_losses(
                kind.dice * under, unit.bought.type.armour or cover * (not kind.lingers)
            )
            if unit.side == self._state.side:
                total -= _OWN_LOSSES * kills
                continue
            if (kind.lingers or template.age) and not stays:
                kills *= _MOVES_AWAY
            kills *= _ALREADY_SHELLED ** sum(bool(other.select(figures)) for other in others)
            total += kills * (_UNSEEN if unit.unseen else 1)
        return total

    def _wire_cut(self, template: Template) -> float:
        """By the figures whose straight way crosses wire now, and would not afterwards."""
        state = self._state
        if not template.kind.cuts_wire:
            return 0
        due = (other for other in state.markers.templates if other.kind.cuts_wire)
        gaps = (*state.markers.gaps, *(later.box for other in due for later in _falls(other)))
        wire = [p.shape for p in with_gaps(state.scenario, gaps).terrain if p.kind.can_be_cut]
        figures = 0
        for own in (own for own in self._advancing if not own.unit.bought.type.crushes_wire):
            far = self._ahead(own.at, template.at)
            ends = [self._forward_of(own.at, far + n * (TEMPLATE_DEPTH // 2 - 1)) for n in (-1, 1)]
            if far > 0 and template.box.select(ends) and any(w.touched_by(*ends) for w in wire):
                figures += own.unit.strength
        return _PER_FIGURE_LET_THROUGH * figures

    def _fire_screened(self, template: Template) -> float:
        """What it takes off each enemy's best volley, less what it takes off the side's own."""
        screen = Outline(corners(template.box))

        def taken_off(firer: _Placed, targets: list[_Placed]) -> float:
            volleys = [(self._kills(firer, target), target.at) for target in targets]
            ordered = sorted(volleys, reverse=True)
            unscreened = (kills for kills, at in ordered if not kills or is_clear(firer.at, at))
            return ordered[0][0] - next(unscreened, 0) if ordered else 0

        def is_clear(*ends: Point) -> bool:
            return not screen.pierced_by(*ends) or any(map(screen.contains, ends))

        ours = sorted(self._ours, key=lambda own: dist(own.at, template.at))[:_NEAREST_UNITS]
        saved = sum(taken_off(enemy, ours) for enemy in self.theirs)
        return _SEQUENCES_SCREENED * (saved - sum(taken_off(own, self.theirs) for own in ours))

    def _kills(self, firer: _Placed, target: _Placed) -> float:
        """A unit that is advancing will have left its cover, and closed the range."""
        forecast, battle = self._forecast, self._forecast.battle
        row = (battle.first_row[firer.number, 0] + firer.unit.strength) * battle.defences
        defence = battle.armour[target.number, 0] + target.cover * (target not in self._advancing)
        line = battle.lines[forecast.post[firer.number, 0], forecast.post[target.number, 0]]
        kills = battle.after_a_move.take((row + defence) * LINES + int(line)).item()
        return float(kills * (not firer.unit.broken) * (_UNSEEN if firer.unit.unseen else 1))

    def _is_followed(self, template: Template) -> bool:
        """Whether an advancing unit is close behind it."""
        for own in self._advancing:
            far = self._ahead(own.at, template.at)
            level = self._forward_of(own.at, far)
            if TEMPLATE_DEPTH < far <= _FOLLOWS_WITHIN and template.box.select([level]):
                return True
        return False

    def _ahead(self, start: Point, end: Point) -> int:
        x, y = self._forward
        return (end[0] - start[0]) * x + (end[1] - start[1]) * y

    def _forward_of(self, point: Point, far: int) -> Point:
        return moved(point, (self._forward[0] * far, self._forward[1] * far))
