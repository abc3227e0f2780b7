"""A side's plan for a turn: a mission for each piece, chosen to make the most of the objectives."""

from collections.abc import Iterator, Mapping, Sequence
from math import tanh
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from sangar.games.afrika_korps.bots.firepower import profiles
from sangar.games.afrika_korps.bots.forces import NEVER, Forces, Worth, standing_off
from sangar.games.afrika_korps.bots.maps import Penalties, Values
from sangar.games.afrika_korps.bots.stakes import lead
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.command import may_command
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece, in_order

_LEADER_RANGE = 7
"""A unit further than this from any leader is a team by itself."""
_TEAM_SIZE = 0.2
"""In hexes: what each member adds to a team's distance, so that leaders share the units."""
_SUPPORT_RANGE = 4
_CORRIDOR = 2
"""An enemy is in the way if going through his hex would add no more than this."""
_TURNS_OF_A_HUNT = 3
_ALL_IN_TRIED = 2
_FOCUS = 4
_SUPERIORITY = 2
_MOST_AT_STAKE = 6
"""For one unit, in working out how hard it should march."""
_SEARCHING = 0.02
_BREACHING = 1.5
_BARRED = 2
"""The steps of fire that a hex counts as, if it cannot be entered."""
_ELSEWHERE = -1
"""In place of an objective's number, for a unit that hunts, exits or waits."""


class Mission(NamedTuple):
    kind: Literal["take", "hold", "hunt", "search", "exit", "breach", "wait"]
    goal: tuple[Hex, ...] = ()
    """Any one of these hexes will do."""
    rate: float = 0
    """What a turn's march towards it is worth."""
    radius: int = 0
    """How near is near enough."""
    is_opposed: bool = False
    avoiding: Penalties = ()
    quarry: str = ""
    caution: float = 1


HASTE = 3.0
"""A rate of march that outweighs nearly everything else."""
WAIT = Mission("wait")


Focus: TypeAlias = Hex | Literal["hunt", "exit", "no-hunt", "no-exit"] | None
"""An objective or a kind of mission, to count for more or for less."""


class Strategy(NamedTuple):
    """How to depart from the usual plan."""

    focus: Focus = None
    boldness: Mapping[str, float] = {}
    """By piece. Each 1 doubles its haste and halves its caution."""


NO_STRATEGY = Strategy()


class Stake(NamedTuple):
    """A hex on which points depend."""

    value: float
    """Of holding it now, rather than leaving it to the enemy."""
    threat: float
    """From 0 to 1: how soon an enemy could be in it."""
    is_guarded: bool
    """Whether it is to be kept as if it were ours, though control does not matter."""


class TurnPlan(NamedTuple):
    turn: int
    missions: Mapping[str, Mission]
    teams: Mapping[str, tuple[str, ...]]
    """By piece: its leaders, and their units."""
    stakes: Mapping[Hex, Stake]
    worth: Mapping[str, Worth]
    advantage: float
    """From -1 to 1: how far ahead the side expects to finish."""
    shelling: float
    """The enemy's strength in bombardment, for each of our soft units."""
    leavers: frozenset[str]
    """The enemies who score by leaving the map."""
    is_ahead: bool
    """Whether the side would win if nobody did anything more."""

    def worth_of(self, ids: Sequence[str]) -> float:
        return sum(sum(self.worth[id]) for id in ids)


def teams(forces: Forces) -> list[list[Piece]]:
    """Each leader, or tank leaders who stand together, with the units nearest to them."""
    state, distance = forces.state, forces.state.scenario.grid.distance
    found: list[list[Piece]] = []
    pieces = [p for p in in_order(forces.ours.pieces.values()) if p.type.kind != "truck"]
    for piece in sorted(pieces, key=lambda p: p.type.is_unit and not p.counter.tank_leader):
        best, least = None, 2.5 if piece.counter.tank_leader else _LEADER_RANGE
        for team in found if piece.type.is_unit and piece.type.kind != "gun" else ():
            head = team[0]
            cost = max(distance(head.at, piece.at), 0.8) + _TEAM_SIZE * len(team)
            leads = head.counter.tank_leader or not head.type.is_unit
            if cost < least and leads and may_command(state, head, piece):
                best, least = team, cost
        if best:
            best.append(piece)
        else:
            found.append([piece])
    return found


class Planner:
    """Shares the units among the objectives, by coordinate ascent on the points expected."""

    def __init__(self, forces: Forces, strategy: Strategy, before: Mapping[str, Mission]) -> None:
        self._forces, self._weights, self._strategy = forces, forces.weights, strategy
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
        self._points = [2 * stakes.hexes[h] / forces.scale * self._emphasis(h) for h in self._hexes]
        self._breaching = {id: m.goal[0] for id, m in before.items() if m.kind == "breach"}
        self._detours: dict[object, Penalties] = {}
        self._lead = lead(forces.state, ours.side) / forces.scale
        behind = (1 - tanh(self._lead / 2)) / 2
        self._loss_weight = self._weights.exchange * self._weights.desperation**behind
        self._teams = teams(forces)
        number = {unit.id: n for n, unit in enumerate(self._units)}
        self._groups = [[number[p.id] for p in team if p.id in number] for team in self._teams]
        self._groups = [group for group in self._groups if group]
        self._otherwise = self._other_missions()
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
        missions |= self._other_exits()
        missions |= self._breaches(missions)
        ids = [tuple(piece.id for piece in team) for team in self._teams]
        margin = self._lead
        for n, points in enumerate(self._points):
            margin += points * (self._chance(n, sent[n]) - self._ours[n])
        return TurnPlan(
            forces.state.turn,
            {id: self._with_boldness(id, missions.get(id, WAIT)) for id in forces.ours.pieces},
            {id: team for team in ids for id in team},
            {hex: self._stake(n) for n, hex in enumerate(self._hexes)},
            forces.worth,
            tanh(margin / (2 + forces.turns_left)),
            forces.shelling(),
            frozenset(forces.theirs.exits),
            self._lead > 0,
        )

    def _emphasis(self, goal: Hex | str) -> float:
        focus = self._strategy.focus
        return _FOCUS if focus == goal else 1 / _FOCUS if focus == f"no-{goal}" else 1

    def _with_boldness(self, id: str, mission: Mission) -> Mission:
        factor, w = 2 ** self._strategy.boldness.get(id, 0), self._weights
        cautions = {"take": w.caution_to_take, "hold": w.caution_to_hold, "exit": w.caution_to_exit}
        caution = cautions.get(mission.kind, 1) / factor
        return mission._replace(rate=mission.rate * factor, caution=caution)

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
        worth = [sum(forces.worth[u.id]) / max(self._speed(u), 3) * 3 for u in self._units]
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
            radius = max(radius, round(w.reserve_reach * self._speed(piece)))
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

    def _other_missions(self) -> list[tuple[float, Mission]]:
        """For each unit: the best thing to do but fight for an objective, and its value."""
        found = [(0.0, WAIT)] * len(self._units)
        for group, value, mission in self._hunts():
            for n in group:
                radius = standing_off(self._units[n])
                found[n] = value, mission._replace(radius=radius or mission.radius)
        for n, unit in enumerate(self._units):
            if (leaving := self._exit(unit)) and leaving[0] > found[n][0]:
                found[n] = leaving
        return found

    def _hunts(self) -> Iterator[tuple[list[int], float, Mission]]:
        """For each group, the enemy that it gains most by attacking, with the gain to each unit."""
        forces, w = self._forces, self._weights
        enemies, distances = forces.theirs.units, forces.map.distances
        if not enemies or not self._units:
            yield from self._searches()
            return
        ours, theirs = ([sum(forces.worth[u.id]) for u in side] for side in (self._units, enemies))
        where = [forces.map.index[enemy.at] for enemy in enemies]
        apart = np.array([distances(unit.at) for unit in self._units])[:, where]
        supports = np.array([distances(enemy.at) for enemy in enemies])[:, where] <= _SUPPORT_RANGE
        speeds = np.array([self._speed(unit) for unit in self._units])[:, None]
        marches = np.maximum(apart - 3, 0) / speeds
        turns = np.clip(forces.turns_left - np.ceil(marches), 0, _TURNS_OF_A_HUNT) / (
            1 + marches / 4
        )
        turns *= [
            forces.theirs.delay[enemy.id] <= 1 or bool(enemy.state != "good") for enemy in enemies
        ]
        dealt = forces.fire * theirs * turns
        taken = (forces.return_fire.T * np.array(ours)[:, None]) @ supports * turns
        most = w.hunting_limit * np.multiply(theirs, forces.theirs.steps) @ supports
        # A side that is behind has to take risks.
        risk = w.hunting_risk * (1 if self._lead > 0 else 0.5)
        for group in self._groups:
            gains = np.minimum(dealt[group].mean(0), most / len(group))
            gains -= risk * taken[group].mean(0) / (len(group) + 1)
            best = int(gains.round(9).argmax())
            enemy, gain = enemies[best], w.hunting * float(gains.max())
            if gain > 0:
                goal = self._interception(self._units[group[0]], enemy)
                rate = w.march + w.march_for_points * gain
                yield (
                    [n for n in group if forces.fire[n, best]],
                    gain * self._emphasis("hunt"),
                    Mission("hunt", (goal,), rate, 2, True, quarry=enemy.id),
                )

    def _searches(self) -> Iterator[tuple[list[int], float, Mission]]:
        forces = self._forces
        if self._lead <= 0:
            for group in self._groups:
                if hex := forces.belief.search_hex(self._units[group[0]]):
                    yield group, _SEARCHING, Mission("search", (hex,), self._weights.march)

    def _speed(self, unit: Piece) -> float:
        """In hexes a turn."""
        mover = self._forces.ours.pieces.get(unit.aboard or "", unit).type
        return mover.move * POINT / self._forces.pathfinders.of(mover).clear_cost or 1e-3

    def _interception(self, hunter: Piece, enemy: Piece) -> Hex:
        """The first hex in which an enemy who is heading for an exit can be met."""
        forces, distance = self._forces, self._forces.state.scenario.grid.distance
        mover = forces.theirs.pieces.get(enemy.aboard or "", enemy).type
        if not (way := forces.theirs.exits.get(enemy.id)) or not mover.move:
            return enemy.at
        pathfinder = forces.pathfinders.of(mover)
        ours, theirs = self._speed(hunter), mover.move * POINT / pathfinder.clear_cost
        for n, hex in enumerate(pathfinder.paths_to(way.hexes).path(enemy.at)):
            if (distance(hunter.at, hex) - 2) * theirs <= n * ours:
                return hex
        return enemy.at

    def _exit(self, piece: Piece) -> tuple[float, Mission] | None:
        forces, w = self._forces, self._weights
        if not (way := forces.ours.exits.get(piece.id)):
            return None
        spare = way.turns_left - forces.marches(forces.ours, [piece], [way.hexes]).item() - 0.2
        if spare < 0:
            return None
        mover = forces.ours.carrier_for(piece) or piece
        avoiding = self._enemy_fire(mover)
        safely = forces.pathfinders.of(mover.type).paths_to(way.hexes, avoiding).cost(mover.at)
        spare = max(min(spare, way.turns_left - safely / (mover.type.move * POINT or 1) - 1), 0)
        points = way.rate * piece.steps / forces.scale
        rate = w.march + points * w.march_to_exit * (0.2 + 1 / (1 + spare))
        mission = Mission("exit", way.hexes, rate, avoiding=avoiding)
        return w.exiting * points * self._emphasis("exit"), mission

    def _other_exits(self) -> dict[str, Mission]:
        """For the trucks and leaders that a condition wants off the map."""
        ours = self._forces.ours
        pieces = (ours.pieces[id] for id in ours.exits if not ours.pieces[id].type.is_combat)
        return {piece.id: leaving[1] for piece in pieces if (leaving := self._exit(piece))}

    def _enemy_fire(self, mover: Piece) -> Penalties:
        """The detour that it is worth to keep out of each hex under fire."""
        forces, kind = self._forces, mover.type
        ids = {mover.id, *(piece.id for piece in forces.state.passengers(mover))}
        is_led = any(
            (team[0].counter.tank_leader or not team[0].type.is_unit)
            and not ids.isdisjoint(piece.id for piece in team)
            for team in self._teams
        )
        key = kind.is_soft, kind.armour, is_led
        if key not in self._detours:
            profile = profiles(forces.state.scenario, forces.state.weather).of
            fire = np.zeros(len(forces.map.hexes))
            for enemy in forces.theirs.units:
                fire[forces.map.index[enemy.at]] += _BARRED
                if not enemy.aboard and (table := profile(enemy)[profile(mover)]):
                    fire += table.at_hex.take(forces.map.lines(enemy.at))
            fire += (fire > 0) * (not is_led) * _BARRED  # it may not advance into fire
            penalties = (fire * self._weights.detour * POINT).round().astype(int)
            self._detours[key] = tuple(
                (forces.map.hexes[n], penalties.item(n)) for n in np.flatnonzero(penalties).tolist()
            )
        return self._detours[key]

    def _breaches(self, missions: Mapping[str, Mission]) -> dict[str, Mission]:
        """Sends the quickest worker to a ditch and to a minefield that lie on our way."""
        forces, found = self._forces, {}
        _, ditches, mines, _ = forces.state.obstacles
        in_the_way: dict[Hex, int] = {}
        for unit in self._units if ditches or mines else ():
            mover, mission = forces.ours.pieces.get(unit.aboard or "", unit), missions[unit.id]
            if mission.kind in ("take", "hunt", "exit") and mover.type.move:
                for hex in forces.pathfinders.of(mover.type).paths_to(mission.goal).path(mover.at):
                    if hex in mines or (hex in ditches and mover.type.is_vehicle):
                        in_the_way[hex] = in_the_way.get(hex, 0) + 1
                        break
        free = [u for u in self._units if u.state == "good" and u.type.kind == "foot"]
        for obstacles in (ditches, mines):
            hexes = [hex for hex in in_the_way if hex in obstacles]
            able = [
                unit
                for unit in free
                if (
                    unit.type.fills_ditch
                    if obstacles is ditches
                    else "engineer" in unit.type.traits
                )
                if missions[unit.id].kind != "hold"
            ]
            begun = [unit for unit in able if self._breaching.get(unit.id) in obstacles]
            if hexes and begun:
                free.remove(worker := begun[0])
                found[worker.id] = Mission("breach", (self._breaching[worker.id],), _BREACHING)
            elif hexes and able:
                hex = max(hexes, key=lambda hex: in_the_way[hex] + ditches.get(hex, 0))
                times = forces.marches(forces.ours, able, [(hex,)])[:, 0]
                times += [unit.type.fills_ditch for unit in able]
                if times.min() < forces.turns_left:
                    free.remove(worker := able[int(times.argmin())])
                    found[worker.id] = Mission("breach", (hex,), _BREACHING)
        return found
