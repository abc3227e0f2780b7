"""Where to call barrages, gas and smoke, and what it costs a unit to stand under a template.

Values are in figures. All three levels call in the same way, before any unit moves.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import dist, inf

from sangar.games.over_the_top.bots.belief import confidence, is_guess
from sangar.games.over_the_top.bots.missions import Mission
from sangar.games.over_the_top.bots.values import (
    enemy_edge,
    middle_figure,
    points_under,
    turns_left,
)
from sangar.games.over_the_top.rules.army import Unit, crewmen
from sangar.games.over_the_top.rules.bombardment import callable_kinds, shelling_of, strikes
from sangar.games.over_the_top.rules.cover import cover_for
from sangar.games.over_the_top.rules.edges import forward
from sangar.games.over_the_top.rules.markers import (
    TEMPLATE_DEPTH,
    TEMPLATE_LENGTH,
    Bombardment,
    Template,
    corners,
    with_gaps,
)
from sangar.games.over_the_top.rules.measuring import Point, centre, moved, within
from sangar.games.over_the_top.rules.orders import CallOrder
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.state import State

_KILLS_PER_HIT = 1 / 3
_KILLS_PER_DIE = _KILLS_PER_HIT / 2
_NEAREST_UNITS = 8
_STEP = 100
"""About how far a unit gets in one move."""
_OWN_LOSSES = 2
_WORTH_CALLING = 1.0
"""The least gain for which a bombardment is used, while there are later chances."""
_ALREADY_SHELLED = 0.5
_MOVES_AWAY = 0.2
"""The weight of later harm to a unit that has no reason to stay where it is."""
_ON_AN_OBJECTIVE = 1.3
_PER_FIGURE_LET_THROUGH = 0.12
"""The value of cutting the wire in one figure's way."""
_LATER = 0.6
"""The weight of what a template will do in a later sequence."""
_LEAST_SHARE = 0.8
"""A unit that is partly under a template counts as mostly under it, so that it gets right out."""
_CLEAR_OF_GAS = 150
"""Gas is kept this far from the side's own advancing units."""
_FOLLOWS_WITHIN = 350
"""A creeping barrage starts no further than this ahead of the units that follow it."""


def hazard(state: State, unit: Unit, figures: Sequence[Point]) -> float:
    """The figures that the unit would lose to templates, if it ended this move at `figures`."""
    lost = 0.0
    for template in state.markers.templates:
        if unit.bought.type.armour >= template.kind.dice * unit.strength:
            continue
        for sequences, later in enumerate(_falls(template)):
            if share := len(later.box.select(figures)) / len(figures):
                now = not sequences and strikes(template, unit.side, unit)
                # An enemy's barrage moves on before it falls again.
                weight = 1 if now else _LATER**sequences if sequences else 0
                if template.kind.lingers and turns_left(state) > template.turns_left:
                    weight *= template.turns_left  # there is time to come back when it has gone
                share = max(share, _LEAST_SHARE)
                lost += weight * share * unit.strength * template.kind.dice * _KILLS_PER_DIE
    return lost


def mean_losses(dice: float, hits_lost: int) -> float:
    """About how many figures so many of a template's dice kill."""
    return max(dice * _KILLS_PER_DIE - hits_lost * _KILLS_PER_HIT, 0)


def _falls(template: Template) -> list[Template]:
    """The template now, and in each place that it will creep to."""
    kind = template.kind
    return [template.later(n) for n in range(kind.lasts - template.age if kind.creeps else 1)]


def best_call(believed: State, missions: Callable[[Unit], Mission]) -> CallOrder | None:
    """The bombardment most worth calling now, if any is."""
    if not (kinds := list(callable_kinds(believed))):
        return None
    planner = _FirePlan(believed, missions)
    best, to_beat = None, 0.0
    for kind in kinds:
        last_chance = kind.first_turn_only or turns_left(believed) <= 2
        for template in planner.templates(kind):
            gain = planner.value(template) - (0 if last_chance else _WORTH_CALLING)
            if gain > to_beat:
                best, to_beat = CallOrder(kind, template.at), gain
    return best


class _FirePlan:
    def __init__(self, state: State, missions: Callable[[Unit], Mission]) -> None:
        self._state = state
        self._forward = forward(state.edges[state.side], 1)
        self._ours, self._theirs = state.army(state.side), state.enemies(state.side)
        self._at = {unit.id: middle_figure(unit.figures) for unit in (*self._ours, *self._theirs)}
        self._sight = Sight(state.ground, [(0, 0), state.scenario.table])
        ways = ((unit, missions(unit)) for unit in self._ours if not unit.broken)
        self._advancing = [
            (unit, way.goal)
            for unit, way in ways
            if way.spare_turns != inf
            and self._ahead(self._at[unit.id], way.goal) > way.stop_within + _STEP
        ]
        self._lines = [
            (unit, enemy)
            for unit in self._ours
            for enemy in self._nearest(self._theirs, self._at[unit.id])
            if self._sight.sees(self._at[unit.id], self._at[enemy.id])
        ]

    def templates(self, kind: Bombardment) -> Iterator[Template]:
        """On each enemy and each pair of neighbours, and at steps short of them."""
        state, (x, y) = self._state, self._forward
        home = enemy_edge(state, state.scenario.enemy_of(state.side))  # all may be in reserve
        front = centre([self._at[unit.id] for unit in self._ours] or [home])
        places = [self._at[enemy.id] for enemy in self._nearest(self._theirs, front)]
        places += [centre(two) for two in combinations(places, 2) if dist(*two) < TEMPLATE_LENGTH]
        short = [n * TEMPLATE_DEPTH for n in range(4)] + [TEMPLATE_DEPTH // 3]
        spots = (moved(place, (-x * far, -y * far)) for place in places for far in short)
        for at in dict.fromkeys(filter(state.scenario.table.holds, spots)):
            yield Template(kind, state.side, at, self._forward)

    def value(self, template: Template) -> float:
        kind = template.kind
        if kind.creeps and not self._is_followed(template):
            return 0
        if kind.lingers and any(self._is_near(template, unit) for unit, _ in self._advancing):
            return 0
        falls = _falls(template)[: turns_left(self._state)]
        value = sum(self._losses(later) + self._wire_cut(later) for later in falls if kind.dice)
        return value + (self._fire_screened(template) if kind.screens else 0)

    def _losses(self, template: Template) -> float:
        """The enemy's, less the side's own."""
        state, total = self._state, 0.0
        others = [
            later.box
            for other in state.markers.templates
            for later in _falls(other)
            if other.kind.dice
        ]
        for unit in (*self._ours, *self._theirs):
            if not (shelling := shelling_of(state, template, unit)):
                continue
            kills = mean_losses(shelling.dice, shelling.hits_lost)
            if unit.side == state.side:
                total -= _OWN_LOSSES * kills
                continue
            kills *= _ON_AN_OBJECTIVE if points_under(state, unit) else 1
            if template.kind.lingers or template.age:
                kills *= 1 if _is_dug_in(state, unit) else _MOVES_AWAY
            kills *= _ALREADY_SHELLED ** sum(bool(box.select(unit.figures)) for box in others)
            total += kills * (confidence(unit) if is_guess(unit) else 1)
        return total

    def _wire_cut(self, template: Template) -> float:
        """By the figures whose straight way crosses wire now, and would not afterwards."""
        state = self._state
        if not template.kind.cuts_wire:
            return 0
        due = (other for other in state.markers.templates if other.kind.cuts_wire)
        gaps = (*state.markers.gaps, *(later.box for other in due for later in _falls(other)))
        wire = [p.shape for p in with_gaps(state.scenario, gaps).terrain if p.kind.can_be_cut]
        box, figures = template.box, 0
        for unit, _ in self._advancing:
            if unit.bought.type.crushes_wire:
                continue
            # The part of its way forward that lies under the template.
            at, far = self._at[unit.id], self._ahead(self._at[unit.id], template.at)
            ends = [self._forward_of(at, far + n * (TEMPLATE_DEPTH // 2 - 1)) for n in (-1, 1)]
            if far > 0 and box.select(ends) and any(shape.touched_by(*ends) for shape in wire):
                figures += unit.strength
        return _PER_FIGURE_LET_THROUGH * figures

    def _fire_screened(self, template: Template) -> float:
        """The enemy's fire on advancing units that it blocks, less the side's own."""
        screen, at = Outline(corners(template.box)), self._at

        def is_blocked(unit: Unit, enemy: Unit) -> bool:
            ends = at[unit.id], at[enemy.id]
            return screen.pierced_by(*ends) and not any(map(screen.contains, ends))

        exposed = {unit.id for unit, _ in self._advancing if not unit.bought.type.armour}
        total = 0.0
        for enemy in self._theirs:
            lines = [(u, e) for u, e in self._lines if e is enemy and u.id in exposed]
            dice = [(_dice(enemy, at[enemy.id], at[u.id]), is_blocked(u, e)) for u, e in lines]
            whole = sum(count for count, _ in dice)
            if whole and not enemy.broken:
                share = sum(count for count, blocked in dice if blocked) / whole
                total += confidence(enemy) * max(dice)[0] * share * share
        for unit in self._ours:
            targets = [e for u, e in self._lines if u is unit and _dice(u, at[u.id], at[e.id])]
            if targets and all(is_blocked(unit, enemy) for enemy in targets):
                # An advance is meant to end in a charge, and its targets are usually in cover.
                weight = 0.15 if unit.id in exposed else 0.6
                total -= weight * _dice(unit, at[unit.id], at[targets[0].id])
        return total * _KILLS_PER_DIE * (1 + _LATER)

    def _is_followed(self, template: Template) -> bool:
        """Whether an advancing unit is close behind it."""
        for unit, _ in self._advancing:
            far = self._ahead(self._at[unit.id], template.at)
            level = self._forward_of(self._at[unit.id], far)
            if TEMPLATE_DEPTH < far <= _FOLLOWS_WITHIN and template.box.select([level]):
                return True
        return False

    def _is_near(self, template: Template, unit: Unit) -> bool:
        return bool(template.box.grown(_CLEAR_OF_GAS).select(unit.figures))

    def _ahead(self, start: Point, end: Point) -> int:
        x, y = self._forward
        return (end[0] - start[0]) * x + (end[1] - start[1]) * y

    def _forward_of(self, point: Point, far: int) -> Point:
        return moved(point, (self._forward[0] * far, self._forward[1] * far))

    def _nearest(self, units: Sequence[Unit], to: Point) -> list[Unit]:
        return sorted(units, key=lambda unit: dist(self._at[unit.id], to))[:_NEAREST_UNITS]


def _is_dug_in(state: State, unit: Unit) -> bool:
    return bool(cover_for(state.scenario.terrain, unit) or points_under(state, unit))


def _dice(unit: Unit, at: Point, target: Point) -> int:
    """About how many dice of direct fire the unit has at that range, after one side has moved."""
    weapons = [*unit.teams, *[unit.weapon] * (unit.strength - crewmen(unit.teams))]
    return sum(
        weapon.dice
        for weapon in weapons
        if not weapon.indirect
        and (weapon.range is None or within(at, target, weapon.range + _STEP))
    )
