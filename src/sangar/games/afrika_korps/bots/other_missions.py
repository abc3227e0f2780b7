"""The missions that are not for an objective: hunts, searches, exits and breaches."""

from collections.abc import Iterator, Mapping

import numpy as np

from sangar.games.afrika_korps.bots.firepower import profiles
from sangar.games.afrika_korps.bots.forces import Forces, standing_off
from sangar.games.afrika_korps.bots.maps import Penalties
from sangar.games.afrika_korps.bots.missions import WAIT, Mission
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece

_SUPPORT_RANGE = 4
_TURNS_OF_A_HUNT = 3
_SEARCHING = 0.02
_BREACHING = 1.5
_BARRED = 2
"""The steps of fire that a hex counts as, if it cannot be entered."""


class OtherMissions:
    def __init__(self, forces: Forces, teams: list[list[Piece]], *, is_ahead: bool) -> None:
        self._forces, self._weights, self._units = forces, forces.weights, forces.ours.units
        self._teams, self._is_ahead = teams, is_ahead
        number = {unit.id: n for n, unit in enumerate(self._units)}
        groups = ([number[p.id] for p in team if p.id in number] for team in teams)
        self.groups = [group for group in groups if group]
        """The combat units of each team, by their places in `Force.units`."""
        self._detours: dict[object, Penalties] = {}

    def best_for_each(self) -> list[tuple[float, Mission]]:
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
        speeds = np.array([forces.speed(unit) for unit in self._units])[:, None]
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
        risk = w.hunting_risk * (1 if self._is_ahead else 0.5)
        for group in self.groups:
            gains = np.minimum(dealt[group].mean(0), most / len(group))
            gains -= risk * taken[group].mean(0) / (len(group) + 1)
            best = int(gains.round(9).argmax())
            enemy, gain = enemies[best], w.hunting * float(gains.max())
            if gain > 0:
                goal = self._interception(self._units[group[0]], enemy)
                rate = w.march + w.march_for_points * gain
                yield (
                    [n for n in group if forces.fire[n, best]],
                    gain,
                    Mission("hunt", (goal,), rate, 2, True, quarry=enemy.id),
                )

    def _searches(self) -> Iterator[tuple[list[int], float, Mission]]:
        forces = self._forces
        if not self._is_ahead:
            for group in self.groups:
                if hex := forces.belief.search_hex(self._units[group[0]]):
                    yield group, _SEARCHING, Mission("search", (hex,), self._weights.march)

    def _interception(self, hunter: Piece, enemy: Piece) -> Hex:
        """The first hex in which an enemy who is heading for an exit can be met."""
        forces, distance = self._forces, self._forces.state.scenario.grid.distance
        mover = forces.theirs.pieces.get(enemy.aboard or "", enemy).type
        if not (way := forces.theirs.exits.get(enemy.id)) or not mover.move:
            return enemy.at
        pathfinder = forces.pathfinders.of(mover)
        ours, theirs = forces.speed(hunter), mover.move * POINT / pathfinder.clear_cost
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
        return w.exiting * points, mission

    def other_exits(self) -> dict[str, Mission]:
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

    def breaches(
        self, missions: Mapping[str, Mission], before: Mapping[str, Mission]
    ) -> dict[str, Mission]:
        """Sends the quickest worker to a ditch and to a minefield that lie on our way."""
        forces, found = self._forces, {}
        _, ditches, mines, _ = forces.state.obstacles
        breaching = {id: m.goal[0] for id, m in before.items() if m.kind == "breach"}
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
            begun = [unit for unit in able if breaching.get(unit.id) in obstacles]
            if hexes and begun:
                free.remove(worker := begun[0])
                found[worker.id] = Mission("breach", (breaching[worker.id],), _BREACHING)
            elif hexes and able:
                hex = max(hexes, key=lambda hex: in_the_way[hex] + ditches.get(hex, 0))
                times = forces.marches(forces.ours, able, [(hex,)])[:, 0]
                times += [unit.type.fills_ditch for unit in able]
                if times.min() < forces.turns_left:
                    free.remove(worker := able[int(times.argmin())])
                    found[worker.id] = Mission("breach", (hex,), _BREACHING)
        return found
