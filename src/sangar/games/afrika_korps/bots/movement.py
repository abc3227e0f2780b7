"""Offers the best legal moves of a unit or a leader."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from sangar.core import Refusal
from sangar.games.afrika_korps.bots.evaluation import Evaluation, Option
from sangar.games.afrika_korps.bots.firepower import expected
from sangar.games.afrika_korps.bots.hex_values import HexValues
from sangar.games.afrika_korps.bots.maps import Values
from sangar.games.afrika_korps.rules import disengage, routes
from sangar.games.afrika_korps.rules.command import may_command
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import MoveOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.stacking import MOST


class Moves:
    """The moves open to one piece."""

    def __init__(self, evaluation: Evaluation, piece: Piece) -> None:
        state = evaluation.state
        self._state, self._evaluation, self._piece = state, evaluation, piece
        self.mover = mover = routes.Mover(state, piece)
        allowance = 0 if mover.one_hex else mover.left
        self.reach = evaluation.pathfinders.of(piece.type).reach(piece.at, allowance, mover.begun)
        self._legal: dict[Hex, routes.Route] | None = None

    def values_for(self, piece: Piece) -> HexValues:
        return HexValues(self._evaluation, piece, self.reach)

    def best(
        self, values: HexValues, gains: Values, count: int, least: float
    ) -> Iterator[tuple[float, int, routes.Route]]:
        """The legal moves that gain most, and more than `least`: each gain, place and route."""
        found: list[tuple[float, int, routes.Route]] = []
        gains = gains.round(9) - self._parting_shot()  # rounding makes ties the same everywhere
        for place in (-gains).argsort(kind="stable").tolist():
            if gains.item(place) <= least:
                break
            if place and (route := self.route_to(self.reach.hexes[place])):
                gain = gains.item(place) - values.cost_of(route.path)
                if gain > least:
                    found.append((gain, place, route))
                    found.sort(key=lambda each: -each[0])
                    least = found[count - 1][0] if len(found) >= count else least
        return iter(found[:count])

    def route_to(self, hex: Hex) -> routes.Route | None:
        """By the cheapest way if it is open, and otherwise by the rules' own search."""
        state, piece = self._state, self._piece
        if hex in state.stacks and piece.type.is_unit:
            units = [p for p in state.stacks[hex] if p.type.is_unit and not p.aboard]
            same = sum(unit.type.is_combat == piece.type.is_combat for unit in units)
            if same >= MOST or any(unit.side != piece.side for unit in units):
                return None
        if self._legal is None:
            with suppress(Refusal):
                return self.mover.route(self.reach.path(hex))
            self._legal = routes.reach(state, piece)
        return self._legal.get(hex)

    def _parting_shot(self) -> float:
        state, piece = self._state, self._piece
        force = self.mover.engaged and disengage.pursuers(state, [piece])
        if not force or force.column is None:
            return 0
        costs = self._evaluation.losses_of([piece], force.pierces)
        return expected(self._evaluation.firepower.assault[force.column], costs)

    def of_unit(self, count: int, least: float, *, may_wait: bool) -> list[Option]:
        values = self.values_for(self._piece).weigh_all()
        return self._options(values, count, least, may_wait=may_wait)

    def of_leader(self, count: int, least: float) -> list[Option]:
        """To where he has most of his units in or next to his hex, and is with one of them."""
        state, evaluation, leader = self._state, self._evaluation, self._piece
        values, indexes = self.values_for(leader), self.reach.indexes
        if values.mission.goal:
            values.weigh_march(values.turns_to_go(leader, values.mission))
            return self._options(values, count, least)
        team, army = evaluation.plan.teams.get(leader.id, ()), state.army(leader.side)
        if not (units := self._followers(army, team)):
            return []
        leaders = (p for p in army if not p.type.is_unit and p.state == "good")
        others = {other.at for other in leaders if other.id != leader.id}
        apart = np.array([evaluation.map.distances(unit.at).take(indexes) for unit in units])
        needs = [self._need_of_a_leader(unit, unit.id in team, others) for unit in units]
        w, company = evaluation.weights, np.dot(needs, apart == 0)
        command = np.dot(needs, apart <= 1) + w.leader_company * np.sqrt(company) - apart[0] / 2
        for hex in others & self.reach.place.keys():
            command[self.reach.place[hex]] -= w.leader_spacing
        if (mission := evaluation.mission(units[0])).goal:
            command -= w.leader_forward * values.turns_to_go(leader, mission)
        values.terms["command"] = w.command * command
        return self._options(values, count, least)

    def _followers(self, army: list[Piece], team: tuple[str, ...]) -> list[Piece]:
        """The leader's nearest unit, preferably of his team, and then all that he could reach."""
        state, leader, distance = self._state, self._piece, self._state.scenario.grid.distance
        units = [u for u in army if u.type.is_combat and may_command(state, leader, u)]
        units.sort(
            key=lambda u: (u.id not in team, u.type.kind != "foot", distance(leader.at, u.at))
        )
        return units[:1] + [
            u for u in units[1:] if distance(leader.at, u.at) <= leader.type.move + 2
        ]

    def _need_of_a_leader(self, unit: Piece, is_his: bool, other_leaders: set[Hex]) -> float:
        near = (unit.at, *self._state.scenario.grid.neighbours[unit.at])
        need = (1 if unit.type.kind == "foot" else 0.5) * (1 if unit.state == "good" else 1.3)
        return need * (1 if is_his else 0.7 if other_leaders.isdisjoint(near) else 0.15)

    def _options(
        self, values: HexValues, count: int, least: float, *, may_wait: bool = False
    ) -> list[Option]:
        total = values.total()
        gains = total - (total[0] + self._evaluation.weights.least_gain)
        found = []
        for gain, place, route in self.best(values, gains, count, least):
            advice = values.reason(MoveOrder(self._piece.id, route.path), place)
            found.append(Option(gain, (advice,), values.exposure(place) if may_wait else 0))
        return found
