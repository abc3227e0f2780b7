"""Plans a turn, by sharing the units among the objectives."""

from collections.abc import Iterator, Mapping, Sequence
from math import tanh

import numpy as np

from sangar.games.afrika_korps.bots.forces import NEVER, Forces, standing_off
from sangar.games.afrika_korps.bots.maps import Values
from sangar.games.afrika_korps.bots.missions import WAIT, Mission, Stake, TurnPlan, teams
from sangar.games.afrika_korps.bots.other_missions import OtherMissions
from sangar.games.afrika_korps.bots.stakes import lead
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched

_CORRIDOR = 2
"""An enemy is in the way if going through his hex would add no more than this."""
_ALL_IN_TRIED = 2
_SUPERIORITY = 2
_MOST_AT_STAKE = 6
"""For one unit, in working out how hard it should march."""
_ELSEWHERE = -1
"""In place of an objective's number, for a unit that hunts, exits or waits."""


class Planner:
    """It works by coordinate ascent on the points expected."""

    def __init__(self, forces: Forces, before: Mapping[str, Mission]) -> None:
        self._forces, self._weights = forces, forces.weights
        ours, theirs, stakes = forces.ours, forces.theirs, forces.ours.stakes
        self._units, self._hexes = ours.units, list(stakes.hexes)
        goals = [(hex,) for hex in self._hexes]
        marches = forces.marches(ours, ours.units, goals)
        enemy_marches = forces.marches(theirs, theirs.units, goals)
        pressure = forces.pressure(theirs, self._hexes, enemy_marches)
        self._marches = marches.tolist()
        self._presence = forces.presence(ours, self._hexes, marches).tolist()
        self._pressure = (pressure * self._weights.enemy_strength).tolist()
        self._enemy_arrival = enemy_marches.min(0, initial=NEVER).tolist()
        self._ours = [stakes.is_ours(hex) for hex in self._hexes]
        # A hex that changes hands moves the margin by twice its points.
        self._points = [2 * stakes.hexes[h] / forces.scale for h in self._hexes]
        self._lead = lead(forces.state, ours.side) / forces.scale
        behind = (1 - tanh(self._lead / 2)) / 2
        self._loss_weight = self._weights.exchange * self._weights.desperation**behind
        self._teams = teams(forces.state, ours)
        self._others = OtherMissions(forces, self._teams, is_ahead=self._lead > 0)
        self._groups, self._otherwise = self._others.groups, self._others.best_for_each()
        self._missions_before = before
        self._before = [self._number_of(before.get(unit.id, WAIT)) for unit in self._units]
        self._screening = self._fire_on_the_way().tolist()
        self._own_values = [self._values_to(n) for n in range(len(self._units))]

    def plan(self) -> TurnPlan:
        forces = self._forces
        _, goals = max(map(self._improved, self._starts()), key=lambda found: found[0])
        sent = self._sent(goals)
        self._detach(goals, sent)
        missions = {
            unit.id: self._mission(n, goals, sent) if goals[n] >= 0 else self._otherwise[n][1]
            for n, unit in enumerate(self._units)
        }
        missions |= self._others.other_exits()
        missions |= self._others.breaches(missions, self._missions_before)
        ids = [tuple(piece.id for piece in team) for team in self._teams]
        margin = self._lead
        for n, points in enumerate(self._points):
            margin += points * (self._chance(n, sent[n]) - self._ours[n])
        return TurnPlan(
            forces.state.turn,
            {id: self._with_caution(missions.get(id, WAIT)) for id in forces.ours.pieces},
            {id: team for team in ids for id in team},
            {hex: self._stake(n) for n, hex in enumerate(self._hexes)},
            forces.worth,
            tanh(margin / (2 + forces.turns_left)),
            forces.shelling(),
            frozenset(forces.theirs.exits),
            self._lead > 0,
        )

    def _with_caution(self, mission: Mission) -> Mission:
        w = self._weights
        cautions = {"take": w.caution_to_take, "hold": w.caution_to_hold, "exit": w.caution_to_exit}
        return mission._replace(caution=cautions.get(mission.kind, 1))

    def _chance(self, n: int, power: float) -> float:
        """Of holding an objective at the end."""
        w = self._weights
        ours, theirs = max(power, 0) ** w.concentration, self._pressure[n] ** w.concentration
        empty = w.possession**w.concentration
        return float((ours + empty * self._ours[n]) / (ours + theirs + empty))

    def _value(self, n: int, power: float) -> float:
        """The objective's points, and the losses that the stronger side will inflict there."""
        enemy = self._pressure[n]
        exchange: float = (power - enemy) / (power + enemy + 1e-9) * min(power, enemy)
        weight: float = self._weights.exchange if exchange > 0 else self._loss_weight
        return self._points[n] * self._chance(n, power) + weight * exchange

    def _fire_on_the_way(self) -> Values:
        """What each unit would lose to the enemies who stand between it and each objective."""
        forces, map = self._forces, self._forces.map
        if not (forces.theirs.units and self._units and self._hexes):
            return np.zeros((len(self._units), len(self._hexes)))
        enemies = [map.index[enemy.at] for enemy in forces.theirs.units]
        ours = np.array([map.distances(unit.at) for unit in self._units])
        goals = np.array([map.distances(hex) for hex in self._hexes])[:, enemies]
        direct = ours[:, [map.index[hex] for hex in self._hexes], None]
        between = (ours[:, None, enemies] + goals <= direct + _CORRIDOR) & (goals > _CORRIDOR)
        worth = [sum(forces.worth[u.id]) / max(forces.speed(u), 3) * 3 for u in self._units]
        fire = np.einsum("uoe,eu,u->uo", between, forces.return_fire, worth)
        return np.asarray(fire * self._weights.screening)

    def _values_to(self, unit: int) -> list[float]:
        """What each goal is worth to a unit, apart from its fight. The last is `_ELSEWHERE`."""
        w = self._weights
        ways = zip(self._marches[unit], self._screening[unit], self._presence[unit], strict=True)
        values = [
            -w.distance * turns - fire if in_time else -NEVER for turns, fire, in_time in ways
        ]
        values.append(self._otherwise[unit][0])
        piece, state = self._units[unit], self._forces.state
        if piece.type.move and (cover := 2 if is_entrenched(state, piece) else piece.dug_in):
            for n, apart in enumerate(state.scenario.grid.distances(piece.at, self._hexes)):
                values[n] += (
                    w.staying_in_cover * cover * (self._ours[n] and apart <= 2) / (1 + apart)
                )
        if self._before[unit] >= 0:
            values[self._before[unit]] += w.persistence
        return values

    def _sent(self, goals: Sequence[int]) -> list[float]:
        sent = [0.0] * len(self._hexes)
        for unit, n in enumerate(goals):
            if n >= 0:
                sent[n] += self._presence[unit][n]
        return sent

    def _starts(self) -> Iterator[list[int]]:
        """The last plan; and all at one objective, since no team would attack by itself."""
        yield self._before
        wanted = [n for n, ours in enumerate(self._ours) if not ours and self._pressure[n] > 1]
        wanted.sort(key=lambda n: -self._value(n, sum(row[n] for row in self._presence)))
        for n in wanted[:_ALL_IN_TRIED]:
            yield [n] * len(self._units)

    def _improved(self, start: Sequence[int]) -> tuple[float, list[int]]:
        goals = [
            n if self._own_values[u][n] > -NEVER / 2 else _ELSEWHERE for u, n in enumerate(start)
        ]
        sent = self._sent(goals)
        for _ in range(2):
            if not sum(self._reassign(group, goals, sent, 0) for group in self._groups):
                break
        own = sum(values[n] for values, n in zip(self._own_values, goals, strict=True))
        return own + sum(self._value(n, power) for n, power in enumerate(sent)), goals

    def _detach(self, goals: list[int], sent: list[float]) -> None:
        for group in self._groups:
            for unit in group if len(group) > 1 else ():
                leads = self._units[unit].counter.tank_leader
                self._reassign([unit], goals, sent, self._weights.detachment / (1 + leads))

    def _reassign(self, group: list[int], goals: list[int], sent: list[float], cost: float) -> bool:
        """Sends the group to its best goal, if that gains more than `cost`. Says if it did."""
        presence, own_values, was = self._presence, self._own_values, [goals[u] for u in group]
        for unit, n in zip(group, was, strict=True):
            if n >= 0:
                sent[n] -= presence[unit][n]
        best, most = _ELSEWHERE, sum(own_values[u][_ELSEWHERE] for u in group)
        most -= cost * (was[0] != _ELSEWHERE)
        for n, power in enumerate(sent):
            added, gain = 0.0, -cost * (was[0] != n)
            for unit in group:
                added += presence[unit][n]
                gain += own_values[unit][n if presence[unit][n] else _ELSEWHERE]
            if (
                added
                and (gain := gain + self._value(n, power + added) - self._value(n, power)) > most
            ):
                best, most = n, gain
        for unit in group:
            goals[unit] = best if best >= 0 and presence[unit][best] else _ELSEWHERE
            if goals[unit] >= 0:
                sent[best] += presence[unit][best]
        return was != [goals[unit] for unit in group]

    def _number_of(self, mission: Mission) -> int:
        known = mission.kind in ("take", "hold") and mission.goal[0] in self._hexes
        return self._hexes.index(mission.goal[0]) if known else _ELSEWHERE

    def _mission(self, unit: int, goals: Sequence[int], sent: Sequence[float]) -> Mission:
        forces, w, n = self._forces, self._weights, goals[unit]
        hex, piece, enemy = self._hexes[n], self._units[unit], self._pressure[n]
        fight = w.turns_to_fight * enemy / (enemy + sent[n]) * (2 - self._ours[n])
        due = forces.ours.stakes.due_in(hex)
        if self._ours[n]:
            due = min(due, self._enemy_arrival[n] + 1)
        spare = max(due - self._marches[unit][n] - fight, 0)
        hope = min(2 * (self._chance(n, sent[n]) - self._chance(n, 0)), 1)
        at_stake = min(self._points[n] / goals.count(n), _MOST_AT_STAKE) * hope**w.hope_exponent
        rate = w.march + at_stake * (w.march_for_points + w.march_when_late / (1 + spare))
        if hex not in forces.state.stacks:
            rate += (
                at_stake
                * w.march_in_a_race
                / (1 + abs(self._marches[unit][n] - self._enemy_arrival[n]))
            )
        opposed = forces.is_opposed(forces.ours, hex)
        if opposed and not self._ours[n]:
            rate /= 1 + w.gathering * min(self._head_start(unit, goals), spare)
        manned = self._ours[n] and forces.state.units(hex, piece.side)
        radius = standing_off(piece) * opposed or (2 if manned else 0)
        if manned and piece.type.is_vehicle:
            radius = max(radius, round(w.reserve_reach * forces.speed(piece)))
        if manned and (piece.dug_in or is_entrenched(forces.state, piece)):
            radius = max(radius, piece.type.direct.range + 1)
        return Mission("hold" if self._ours[n] else "take", (hex,), rate, radius, opposed)

    def _head_start(self, unit: int, goals: Sequence[int]) -> float:
        """The turns by which it would arrive before a force that matches the enemy there."""
        n, power, last = goals[unit], 0.0, 0.0
        party = [(self._marches[u][n], self._presence[u][n]) for u, g in enumerate(goals) if g == n]
        for march, presence in sorted(party):
            if power > self._pressure[n] * _SUPERIORITY:
                break
            power, last = power + presence, march
        return float(max(last - self._marches[unit][n], 0))

    def _stake(self, n: int) -> Stake:
        stakes, hex, arrival = self._forces.ours.stakes, self._hexes[n], self._enemy_arrival[n]
        # Where control does not count, being there early gains nothing that lasts.
        lasts = hex in self._forces.state.scenario.scoring_hexes
        exponent = self._weights.deadline_exponent if lasts else 2
        value = self._points[n] * stakes.due_in(hex) ** -exponent
        threat = 1 / max(arrival, 1) if arrival <= stakes.turns_left(hex) + 0.1 else 0
        return Stake(value, threat, hex in stakes.guarded)
