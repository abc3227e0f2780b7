"""Sets up an army from nothing, in teams that can be led, to defend or to attack.

The layout is worked out again for each order. Chance plays a part in it, but a piece that has left
its starting hex stays where it is, so each order continues the same layout.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from random import Random
from typing import TypeAlias

import numpy as np

from sangar.games.afrika_korps.bots.belief import Belief
from sangar.games.afrika_korps.bots.firepower import Profile, profiles
from sangar.games.afrika_korps.bots.front import Front
from sangar.games.afrika_korps.bots.maps import Values, hex_map
from sangar.games.afrika_korps.rules.command import may_command
from sangar.games.afrika_korps.rules.hexes import NOWHERE, Hex
from sangar.games.afrika_korps.rules.pieces import Piece, in_order
from sangar.games.afrika_korps.rules.stacking import unfit
from sangar.games.afrika_korps.rules.state import State

_Cost: TypeAlias = Callable[[Piece, Hex], float]
"""In hexes of marching, like the constants below."""
_CHANCE = 3
_ON_THE_GOAL = 8
_STRAYING = 5
"""For each hex by which a unit is beyond the reach of its team's leader."""
_CROWDING = (0, 1, 7, 7)
"""By the units already in the hex, other than empty trucks."""
_DANGER = 12
_LARGEST_TEAM = 8
_ARTILLERY_RANGE = 8


def free_layout(state: State, random: Random) -> Iterator[tuple[str, Hex]]:
    """A hex for each piece that has yet to leave the one that it started in."""
    return _Layout(state, random).placements()


class _Layout:
    def __init__(self, state: State, random: Random) -> None:
        self._state, self._random, self._scenario = state, random, state.scenario
        self._free = [
            p for p in state.army(state.side) if not p.aboard and self._scenario.zone_of(p)
        ]
        self._board = board = state.draft()
        """With only the pieces that have been given a hex so far."""
        board.obstacles = state.obstacles._replace(minefields={})
        for piece in self._free:
            board.shift(piece, NOWHERE)
        self._front = Front(board.draft())
        self._distance = self._scenario.grid.distance
        self._sent: dict[Hex, int] = defaultdict(int)
        for piece in board.army(state.side):
            self._sent[piece.at] += piece.type.is_combat
        self._enemies = [
            p
            for p in state.army(self._scenario.enemy_of[state.side])
            if p.type.is_unit and not p.aboard
        ]
        self._fire: dict[Profile, Values] = {}
        self._enemies += [each.piece for each in Belief(board.draft(), state.side).assumed]

    def placements(self) -> Iterator[tuple[str, Hex]]:
        pools: dict[tuple[Hex, ...], list[Piece]] = defaultdict(list)
        for piece in self._free:
            pools[self._scenario.zone_of(piece)].append(piece)
        for zone, pieces in sorted(pools.items(), key=lambda pool: len(pool[0])):
            defended = self._defended(zone)
            in_zone = sum(hex in zone and not self._sent[hex] for hex in defended)
            for team in _teams(self._state, pieces, in_zone):
                yield from self._place_team(team, defended)
            for truck in (p for p in pieces if _is_empty_truck(self._state, p)):
                yield from self._place(truck, self._truck_cost(is_defending=bool(defended)))
        for leader in in_order(p for p in self._free if not p.type.is_unit):
            yield from self._place(leader, self._leader_cost)

    def _defended(self, zone: Sequence[Hex]) -> list[Hex]:
        """The hexes that the pieces of a zone defend. None, if they are to attack."""
        front, side = self._front, self._state.side
        if not front.points and self._scenario.sides[side].defences.counts:
            return [min(zone, key=lambda hex: sum(self._scenario.grid.distances(hex, zone)))]
        if not front.held or front.gap(zone, front.wanted) < front.gap(zone, front.held):
            return []
        near = front.gap(zone, front.held) + 2
        return [hex for hex in front.held if front.gap(zone, [hex]) <= near]

    def _place_team(self, team: list[Piece], defended: list[Hex]) -> Iterator[tuple[str, Hex]]:
        first, *others = team
        if defended:
            goal = self._goal_of(first, defended)
            self._sent[goal] += len(team)
            cost = self._defence_cost(goal)
            yield from self._place(first, cost)
        else:
            yield from self._place(first, self._attack_cost(first))
            cost = self._exposure
        centre = self._board.pieces[first.id].at

        def beside_first(unit: Piece, hex: Hex) -> float:
            return cost(unit, hex) + _STRAYING * max(self._distance(centre, hex) - 1, 0)

        for unit in others:
            yield from self._place(unit, beside_first, near=centre)

    def _goal_of(self, first: Piece, defended: list[Hex]) -> Hex:
        """The best hex that has no team. A spare team goes by chance, so as to be hard to guess."""
        points, sent, depth = self._front.points, self._sent, self._front.depth
        if empty := [hex for hex in defended if not sent[hex]]:
            return max(empty, key=lambda hex: points.get(hex, 1))
        if first.at != self._scenario.pieces[first.id].at:
            return min(defended, key=lambda hex: self._distance(first.at, hex))
        needs = [points.get(hex, 1) / (2 + sent[hex]) / (1 + depth(hex)) for hex in defended]
        return self._random.choices(defended, [need**2 + 1e-9 for need in needs])[0]

    def _place(self, piece: Piece, cost: _Cost, near: Hex = NOWHERE) -> Iterator[tuple[str, Hex]]:
        board, hex = self._board, piece.at
        if hex == self._scenario.pieces[piece.id].at:
            hexes = [h for h in self._scenario.zone_of(piece) if not unfit(board, piece, h)]
            if near:
                hexes = [h for h in hexes if self._distance(near, h) <= 2] or hexes
            costs = {h: cost(piece, h) for h in hexes}
            hex = min(costs, key=costs.__getitem__, default=hex)
            is_fighting = piece.type.is_unit and not _is_empty_truck(self._state, piece)
            if is_fighting and hex != piece.at:
                costs.pop(piece.at, None)  # to stay by chance would not be remembered
                hex = min(costs, key=lambda h: costs[h] + _CHANCE * self._random.random())
            if hex != piece.at:
                yield piece.id, hex
        for each in (*self._state.passengers(piece), piece):
            board.put(each._replace(at=hex))

    def _exposure(self, unit: Piece, hex: Hex) -> float:
        """The cost of crowding, of open ground and of the enemy's fire."""
        ground = self._scenario.ground
        units = self._board.units(hex, unit.side)
        others = [other for other in units if not _is_empty_truck(self._board, other)][:3]
        # A vehicle among entrenched troops costs them their cover.
        mixed = any(other.type.is_vehicle != unit.type.is_vehicle for other in others)
        bogged = hex in ground.marsh and unit.type.is_vehicle
        covered = hex in ground.shelter or hex in ground.levels
        return (
            _CROWDING[len(others)]
            + 3 * mixed
            + 20 * bogged
            + _DANGER * self._danger(unit, hex)
            - covered
        )

    def _danger(self, unit: Piece, hex: Hex) -> float:
        """The steps that it is likely to lose in a turn. Not every enemy in range will pick it."""
        map, profile = (
            hex_map(self._scenario.ground),
            profiles(self._scenario, self._state.weather).of,
        )
        if (ours := profile(unit)) not in self._fire:
            tables = ((enemy.at, profile(enemy)[ours]) for enemy in self._enemies)
            fire = [table.at_hex.take(map.lines(at)) for at, table in tables if table]
            firers = sum((row > 0 for row in fire), np.zeros(len(map.hexes)))
            self._fire[ours] = sum(fire) / np.sqrt(np.maximum(firers, 1))
        return self._fire[ours].item(map.index[hex]) * (3 if self._state.passengers(unit) else 1)

    def _defence_cost(self, goal: Hex) -> _Cost:
        front, board = self._front, self._board

        def cost(unit: Piece, hex: Hex) -> float:
            kind, apart = unit.type, self._distance(goal, hex)
            forward = max(min(front.depth(goal) - front.depth(hex), 2), -3)
            found = self._exposure(unit, hex) - 4.5 * (
                kind.is_troops and hex in board.entrenchments
            )
            if is_artillery(unit) or kind.is_closed:
                return found + max(apart - 3, 0) + forward + 3 * (hex in front.held)
            if hex in front.held and not board.units(hex, unit.side):
                found -= _ON_THE_GOAL if hex == goal else _ON_THE_GOAL / 2
            reach = max(kind.direct.range, kind.anti_tank.range)
            return found + max(apart - 1, 0) - forward / 2 - 2 * front.field_of_fire(hex, reach)

        return cost

    def _attack_cost(self, first: Piece) -> _Cost:
        """The march to the nearest goal, each being nearer for being worth more."""
        front, side = self._front, self._state.side
        most = max(front.points.values(), default=1)
        goals: list[tuple[tuple[Hex, ...], float]]
        goals = [((hex,), 3 * front.points[hex] / most) for hex in front.wanted]
        if way := front.stakes.exit_of(first):
            goals.append((way.hexes, 3))
        step = self._scenario.ground.costs["clear"][first.type.mobility]
        ways = [
            (front.pathfinders.of(first.type).paths_to(goal), worth)
            for goal, worth in goals or [(front.enemy_hexes, 0)]
        ]
        friends = [piece.at for piece in self._board.army(side)]

        def cost(unit: Piece, hex: Hex) -> float:
            march = min(min(way.cost(hex) / step, 1000) - worth for way, worth in ways)
            if is_artillery(unit) and front.gap([hex], front.wanted) <= unit.type.bombard_range:
                march = -front.depth(hex)  # in range already, so better at the back
            alone = min(self._scenario.grid.distances(hex, friends), default=0)
            return march + self._exposure(unit, hex) + max(alone - 3, 0) / 2

        return cost

    def _truck_cost(self, *, is_defending: bool) -> _Cost:
        """With troops that have none, guns first. Behind them, if they are going nowhere."""
        board, side = self._board, self._state.side
        friends = [p.at for p in board.army(side) if p.type.is_troops and not p.aboard]
        parked = is_defending and not self._scenario.exit_edges[side]

        def cost(truck: Piece, hex: Hex) -> float:
            apart = min(self._scenario.grid.distances(hex, friends), default=0)
            if parked:
                return 2 * abs(apart - 2) - self._front.depth(hex)
            units = board.units(hex, side)
            troops = [unit for unit in units if unit.type.is_troops]
            waiting = sorted((unit.type.kind == "gun" for unit in troops), reverse=True)
            waiting = waiting[sum(unit.type.is_transport for unit in units) :]
            return apart - (2 + waiting[0] if waiting else 0)

        return cost

    def _leader_cost(self, leader: Piece, hex: Hex) -> float:
        """With a unit, where he leads the most units that have no leader yet."""
        board, grid, side = self._board, self._scenario.grid, leader.side

        def around(centre: Hex) -> Iterator[Piece]:
            for each in (centre, *grid.neighbours[centre]):
                yield from (p for p in board.stacks.get(each, ()) if p.side == side)

        def obeys(piece: Piece) -> bool:
            return piece.type.is_combat and may_command(board, leader, piece)

        if not any(map(obeys, board.stacks.get(hex, ()))):
            units = [piece.at for piece in board.army(side) if obeys(piece)]
            return 2 + min(grid.distances(hex, units), default=0)
        led = [unit for unit in around(hex) if obeys(unit)]
        unled = sum(all(p.type.is_unit for p in around(unit.at)) for unit in led)
        shared = not all(piece.type.is_unit for piece in board.stacks[hex])
        return shared - unled - len(led) / 10


def _is_empty_truck(state: State, piece: Piece) -> bool:
    return piece.type.kind == "truck" and not state.passengers(piece)


def is_artillery(unit: Piece) -> bool:
    return unit.type.kind == "gun" and unit.type.bombard_range >= _ARTILLERY_RANGE


def _teams(state: State, pieces: Sequence[Piece], fewest: int) -> Iterator[list[Piece]]:
    """Troops, shared among their leaders; then armour, among its tank leaders; then artillery."""
    arms: dict[tuple[int, str], list[Piece]] = defaultdict(list)
    for unit in pieces:
        if unit.type.is_unit and not _is_empty_truck(state, unit):
            arm = 2 if is_artillery(unit) else int(unit.type.is_closed)
            arms[arm, unit.nation.command].append(unit)
    leaders = [p for piece in pieces for p in (piece, *state.passengers(piece)) if p.type.rank]
    for (arm, command), units in sorted(arms.items()):
        units.sort(key=lambda unit: (not unit.counter.tank_leader, unit.type.kind != "foot"))
        heads = sum(unit.counter.tank_leader for unit in units)
        if not arm:
            heads = sum(leader.nation.command == command for leader in leaders)
        count = max(min(heads, len(units) // 3), ceil(len(units) / _LARGEST_TEAM))
        count = min(max(count, 0 if arm else fewest), len(units))
        yield from (units[n::count] for n in range(count))
