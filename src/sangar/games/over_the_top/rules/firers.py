"""Which of a unit's weapons can fire at a target."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from sangar.core import Refusal
from sangar.games.over_the_top.rules.army import RIFLE, Unit, Weapon
from sangar.games.over_the_top.rules.measuring import BASE, Point, distance2, gap, nearest, within
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.state import State


class Shot(NamedTuple):
    """A weapon, and the numbers of the figures whose fire it takes. The first one aims."""

    weapon: Weapon
    figures: Sequence[int]


class Firers:
    """One unit taking aim at another. It does not ask whose turn it is."""

    def __init__(self, state: State, unit: Unit, target: Unit) -> None:
        self._state = state
        self._unit = unit
        self._target = target
        self._sight = Sight(state.scenario, unit.figures + target.figures)
        self._spent = {n for fired in state.fired if fired.unit == unit.id for n in fired.figures}

    def shots(self, named: Sequence[Weapon] = ()) -> list[Shot]:
        """What fires when these kinds are named, or when none are."""
        shots, crewing = [], set[int]()
        for weapon, crew in self._unit.crews():
            if named and weapon not in named:
                continue
            shot = Shot(weapon, crew)
            if able := self._can_fire(shot):
                shots.append(shot)
            if able or named:
                crewing.update(crew)
        if not named or RIFLE in named:
            rifles = (Shot(RIFLE, (n,)) for n in range(self._unit.strength) if n not in crewing)
            shots += filter(self._can_fire, rifles)
        return shots

    def refusal(self, weapon: Weapon | None, named: Sequence[Weapon]) -> Refusal:
        """Why no weapon of this kind can fire; with None, why nothing at all can."""
        unit, crews = self._unit, self._unit.crews()
        busy = {n for kind, crew in crews if kind in named for n in crew}
        held = [Shot(kind, crew) for kind, crew in crews]
        held += [Shot(RIFLE, (n,)) for n in range(unit.strength) if n not in busy]
        if weapon is not None:
            held = [shot for shot in held if shot.weapon == weapon]
            if not held:
                return Refusal("shooting", "ott.refusal.no-weapon", unit=unit.id, weapon=weapon.id)
        unfired = [shot for shot in held if self._spent.isdisjoint(shot.figures)]
        if not unfired:
            code = "ott.refusal.weapon-fired" if weapon else "ott.refusal.all-fired"
            return Refusal("shooting", code, unit=unit.id, weapon=weapon and weapon.id)
        best = max(unfired, key=self._promise).weapon
        aimers = [unit.figures[shot.figures[0]] for shot in unfired if shot.weapon == best]
        return self._cannot_reach(best, aimers)

    def _promise(self, shot: Shot) -> tuple[bool, int]:
        """Higher for the weapon that comes closest to firing: one that lacks only sight."""
        weapon, figure = shot.weapon, self._unit.figures[shot.figures[0]]
        if weapon.range is None:
            return self._far_enough(weapon, figure), 0
        return within(figure, nearest(figure, self._target.figures), weapon.range), weapon.range

    def _cannot_reach(self, weapon: Weapon, aimers: list[Point]) -> Refusal:
        target = self._target
        gaps = [gap(figure, nearest(figure, target.figures)) for figure in aimers]
        params = {"target": target.id, "weapon": weapon.id}
        if weapon.range is None:
            if any(self._far_enough(weapon, figure) for figure in aimers):
                return Refusal("artillery", "ott.refusal.unspotted", **params)
            least = {"gap": floor(max(gaps)), "least": weapon.least_range}
            return Refusal("artillery", "ott.refusal.too-close", **params, **least)
        if any(within(a, b, weapon.range) for a in aimers for b in target.figures):
            return self._sight.refusal(aimers, target.figures, target.id)
        most = {"gap": ceil(min(gaps)), "range": weapon.range}
        if min(gap(a, b) for a in self._unit.figures for b in target.figures) < min(gaps):
            return Refusal("shooting", "ott.refusal.firer-out-of-range", **params, **most)
        return Refusal("shooting", "ott.refusal.out-of-range", **params, **most)

    def _can_fire(self, shot: Shot) -> bool:
        if not self._spent.isdisjoint(shot.figures):
            return False
        weapon, figure = shot.weapon, self._unit.figures[shot.figures[0]]
        if weapon.indirect:
            return self._far_enough(weapon, figure) and self._spotted()
        return self._sight.sees_any(figure, self._target.figures, weapon.range)

    def _far_enough(self, weapon: Weapon, figure: Point) -> bool:
        closest = nearest(figure, self._target.figures)
        return distance2(figure, closest) >= (weapon.least_range + BASE) ** 2

    def _spotted(self) -> bool:
        targets = self._target.figures
        friends = self._state.army(self._unit.side)
        # The nearest is the likeliest to see it.
        for friend in sorted(friends, key=lambda friend: distance2(friend.figures[0], targets[0])):
            sight = Sight(self._state.scenario, friend.figures + targets)
            if any(sight.sees_any(figure, targets) for figure in friend.figures):
                return True
        return False
