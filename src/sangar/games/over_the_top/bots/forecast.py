"""Playing the rest of the battle out by averages, with every unit keeping to a timetable.

There are no dice in it. Units lose fractions of men and are partly broken, so one rollout says
what would take hundreds with dice.
"""

from collections.abc import Mapping, Sequence
from math import exp, inf, sqrt, tanh

from sangar.games.over_the_top.bots.ground import same_ground
from sangar.games.over_the_top.bots.missions import is_strong
from sangar.games.over_the_top.bots.places import Routes
from sangar.games.over_the_top.bots.timetables import HORIZON, Timetable
from sangar.games.over_the_top.bots.worth import men_in, turns_left
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.morale import breaking_point
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import State

_GONE = 0.05
_LUCK = 0.6
"""How far real losses stray from the average, for the root of each figure lost."""
_A_FIGURE = 0.015
"""Of a win, so that men still count when the result seems settled."""
_BARRED, _BARRED_BY_WALLS = 0.3, 0.8
"""The chance that whoever comes second cannot get into an objective."""
_A_CLEAR_LEAD = 0.3
"""As a share of all the objective points."""


class _Army:
    """One side's part of a rollout."""

    def __init__(
        self, state: State, units: Sequence[Unit], plans: Mapping[str, Timetable], routes: Routes
    ) -> None:
        side = units[0].side
        self.units = units
        self.plans = [plans[unit.id] for unit in units]
        self.routes = [routes.of(unit, plans[unit.id]) for unit in units]
        self.places = [route[0] for route in self.routes]
        self.men = [float(len(unit.figures)) for unit in units]
        self.fit = [float(not unit.broken) for unit in units]
        self.moves = 0
        self.began = sum(self.men)
        self.spare = sum(len(unit.figures) for unit in state.army(side)) - 0.5
        if state.scenario.rules.army_breaks:
            self.spare -= breaking_point(state, side)
        self.standing = 1.0

    def move(self) -> None:
        self.moves += 1
        self.places = [route[self.moves] for route in self.routes]

    def suffer(self, losses: Sequence[float]) -> None:
        for n, lost in enumerate(losses):
            if lost:
                men = self.men[n] = self.men[n] - lost if lost < self.men[n] else 0
                place = self.places[n]
                # The real number left is spread about the average, so tests come on by degrees.
                if (shaken := (place.half + 2 - men) / 3) > 0:
                    self.fit[n] *= 1 - min(shaken, 1) * (1 - exp(-lost)) * place.breaks

    def rally(self) -> None:
        self.fit = [fit + (1 - fit) / 2 for fit in self.fit]

    def gives_way(self) -> float:
        """The chance that it is destroyed now, having stood so far."""
        lost = self.began - sum(self.men)
        standing = (1 + tanh((self.spare - lost) / (2 * _LUCK * sqrt(lost + 0.1)))) / 2
        before, self.standing = self.standing, min(standing, self.standing)
        return 1 - self.standing / before if before else 1


class Forecast:
    """For the units named. Any others stand where they are, and take no part in the fight."""

    def __init__(self, state: State, ours: Sequence[Unit], theirs: Sequence[Unit]) -> None:
        self._state = state
        self._ground = same_ground(state.scenario)
        self._units = ours, theirs
        self._routes = Routes()
        named = {unit.id for unit in (*ours, *theirs)}
        self._bystanders = {
            objective.outline: [
                unit
                for unit in state.units.values()
                if unit.id not in named and not unit.broken and men_in(objective, unit.figures)
            ]
            for objective in state.scenario.objectives
        }

    def roll_out(self, plans: Mapping[str, Timetable]) -> float:
        """About 1 for a sure win and -1 for a sure loss. Our side has just moved."""
        state = self._state
        ours, theirs = (_Army(state, units, plans, self._routes) for units in self._units)
        sequences = 2 * min(turns_left(state), HORIZON) - state.second_sequence
        result, going_on = 0.0, 1.0
        for sequence in range(sequences):
            active, passive = (theirs, ours) if sequence % 2 else (ours, theirs)
            if sequence:
                active.move()
            self._fight(active, passive)
            active.rally()
            ends = going_on * passive.gives_way()
            result, going_on = result + (-ends if sequence % 2 else ends), going_on - ends
            if going_on < 0.02:
                break
        result += going_on * self._on_points(ours, theirs)
        return result + _A_FIGURE * (sum(ours.men) - sum(theirs.men))

    def _fight(self, active: _Army, passive: _Army) -> None:
        """Each unit spreads its fire, mostly on its best targets, and charges if that pays."""
        dealt, taken = [0.0] * len(passive.men), [0.0] * len(active.men)
        targets = [(n, passive.places[n], men) for n, men in enumerate(passive.men) if men > _GONE]
        for m, men in enumerate(active.men):
            place, fit = active.places[m], active.fit[m]
            if men <= _GONE or not fit:
                continue
            whole, part, known = int(men), men % 1, place.blows
            shares, total, charge = [], 0.0, (0.0, 0, 0.0, 0.0)
            for n, target, left in targets:
                fire, melee = known.get(target) or place.meet(target, self._state)
                kills = fire[whole] + part * (fire[whole + 1] - fire[whole])
                if left < 1:
                    kills *= left
                weight = kills * kills * kills * kills
                shares.append((n, kills * weight))
                total += weight
                if melee:
                    struck, lost = min(_at(melee[0], men), left), _at(melee[1], left)
                    charge = max(charge, (struck - lost, n, struck, lost))
            if total:
                for n, share in shares:
                    dealt[n] += fit * share / total
            edge, n, struck, lost = charge
            if edge > 0:
                eager = fit * min(2 * edge, 1)
                dealt[n] += eager * struck
                taken[m] += eager * lost
        passive.suffer(dealt)
        active.suffer(taken)

    def _on_points(self, ours: _Army, theirs: _Army) -> float:
        scenario, side = self._state.scenario, self._state.side
        lead = float(scenario.sides[side].score - scenario.sides[scenario.enemy_of(side)].score)
        for outline, points, _ in scenario.objectives:
            (we, our_men, we_come), (they, their_men, they_come) = (
                _presence(army, outline, self._bystanders[outline]) for army in (ours, theirs)
            )
            barred = _BARRED_BY_WALLS if is_strong(self._ground, outline) else _BARRED
            if we_come > they_come:
                we *= 1 - barred * they
            elif they_come > we_come:
                they *= 1 - barred * we
            # Where both are in it, the stronger may yet drive the other out.
            contest = (our_men - their_men) / (our_men + their_men + 3)
            lead += points * (we - they + we * they * contest)
        at_stake = sum(objective.points for objective in scenario.objectives)
        return tanh(lead / max(_A_CLEAR_LEAD * at_stake, 0.5))


def _presence(army: _Army, outline: Outline, others: Sequence[Unit]) -> tuple[float, float, float]:
    """The chance that it has an unbroken unit in the objective, how many men, and from when."""
    men_there = float(sum(unit.strength for unit in others if unit.side == army.units[0].side))
    absent, comes = (0.0, 0.0) if men_there else (1.0, inf)
    for plan, men, fit in zip(army.plans, army.men, army.fit, strict=True):
        if outline in plan.holds:
            absent *= 1 - fit * (1 - exp(-men))
            men_there += fit * men
            comes = min(comes, len(plan.posts))
    return 1 - absent, men_there, comes


def _at(by_strength: Sequence[float], men: float) -> float:
    whole = int(men)
    return by_strength[whole] + (men - whole) * (by_strength[whole + 1] - by_strength[whole])
