"""The features of a position from which its chance of winning is fitted.

Each is a margin of points, divided by how far the margin could still move.
"""

from collections.abc import Mapping
from math import prod, sqrt
from pathlib import Path

import numpy as np

from sangar.bots.victory import OpenCondition, open_conditions
from sangar.bots.win_chance import WinModel
from sangar.games.afrika_korps.bots.belief import Belief, believed_state, is_under_fog
from sangar.games.afrika_korps.bots.firepower import profiles
from sangar.games.afrika_korps.bots.forces import Force, Forces
from sangar.games.afrika_korps.bots.maps import hex_map
from sangar.games.afrika_korps.bots.stakes import lead
from sangar.games.afrika_korps.bots.weights import tuned
from sangar.games.afrika_korps.rules import victory
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State

_LONG = 8
"""More turns than this to come make little difference."""
_COVER = 0.6


def features(state: State, side: str) -> dict[str, float]:
    """Worked out for the side whose knowledge the state is, or else the first, and then signed."""
    sides = state.scenario.sides
    viewer = next((id for id in sides if not sides[id].unseen), next(iter(sides)))
    fog = is_under_fog(state, viewer)
    found = _Outlook(believed_state(state, viewer), viewer).features(fog)
    return found if side == viewer else {name: -value for name, value in found.items()}


WIN_MODEL = WinModel(features, lambda state: state.result, Path(__file__).with_suffix(".toml"))


class _Outlook:
    def __init__(self, state: State, side: str) -> None:
        self._state, self._side = state, side
        self._forces = forces = Forces(state, side, tuned(), Belief(state, side))
        units = [*forces.ours.units, *forces.theirs.units]
        self._turns = forces.turns_left - 0.9 * sum(u.spent for u in units) / max(len(units), 1)
        self._units = len(units)
        self._holding = self._chances_of_holding()

    def features(self, fog: bool) -> dict[str, float]:
        state, forces, turns = self._state, self._forces, min(self._turns, _LONG)
        scenario = state.scenario
        tie_break = {None: 0, self._side: 1}.get(scenario.grading.otherwise, -1)
        margin = lead(state, self._side) + tie_break * (scenario.margin + 0.5)
        ground, at_stake = self._ground()
        ours, theirs = (self._side_totals(force) for force in (forces.ours, forces.theirs))
        totals = {name: ours[name] - theirs[name] for name in ours}
        power = totals.pop("power") * forces.scale
        points = {
            "lead": margin,
            "ground": ground,
            "held": self._held(),
            "power": power * turns / _LONG,
            **totals,
        }
        exits = ours["exits"] + theirs["exits"]
        spread = sqrt(1 + turns * self._units * forces.scale**2 / 8 + at_stake + exits**2 / 16)
        found = {name: value / spread for name, value in points.items()}
        late = 1 / (0.5 + self._turns)
        found |= {f"{name}_late": value * late for name, value in found.items()}
        return found | {f"{name}_in_fog": found[name] * fog for name in ("lead", "ground", "power")}

    def _chances_of_holding(self) -> Mapping[Hex, Mapping[str, float]]:
        forces, w, control = self._forces, self._forces.weights, self._state.control
        hexes = [
            hex for hex in forces.ours.stakes.hexes if hex in self._state.scenario.scoring_hexes
        ]
        goals, claims = [(hex,) for hex in hexes], {}
        for force in (forces.ours, forces.theirs):
            pressure = forces.pressure(force, hexes, forces.marches(force, force.units, goals))
            claims[force.side] = pressure**w.concentration
        empty = w.possession**w.concentration
        return {
            hex: {
                side: (claim[n] + empty * (control.get(hex) == side))
                / (sum(each[n] for each in claims.values()) + empty)
                for side, claim in claims.items()
            }
            for n, hex in enumerate(hexes)
        }

    def _sign(self, side: str | None) -> int:
        return 0 if side is None else 1 if side == self._side else -1

    def _held(self) -> float:
        """The part of the lead that is objectives, and so may yet be lost."""
        stakes, control = self._forces.ours.stakes.hexes, self._state.control
        return sum(stakes[hex] * self._sign(control.get(hex)) for hex in self._holding)

    def _ground(self) -> tuple[float, float]:
        """What objectives and conditions are likely to add to the lead, and its variance."""
        state, scenario, change, variance = self._state, self._state.scenario, 0.0, 0.0
        for objective in scenario.objectives:
            if (chances := self._holding.get(objective.hex)) and not scenario.grading.needs:
                likely = sum(self._sign(side) * chance for side, chance in chances.items())
                change += objective.points * (likely - self._sign(state.control.get(objective.hex)))
                variance += objective.points**2 * (1.1 - likely**2)
        for each in open_conditions(
            scenario.conditions, scenario.grading, state.victory, state.turn, scenario.turns
        ):
            if each.condition.scored != "each-multiple":
                chance, counted = self._chance_of_meeting(each)
                change += self._sign(each.condition.side) * each.points * (chance - counted)
                variance += each.points**2 * (0.02 + chance * (1 - chance))
        return change, variance

    def _chance_of_meeting(self, each: OpenCondition) -> tuple[float, bool]:
        """With whether the lead already counts it."""
        condition, chances = each.condition, []
        terms, settled = victory.terms_of(self._state, condition), 1 / each.turns_left**0.5
        for term in terms:
            if term.kind == "holds":
                held = [
                    self._holding[hex][condition.side]
                    for hex in condition.holds
                    if hex in self._holding
                ]
                chances.append(prod(sorted(held, reverse=True)[: term.need]))
            elif term.kind in ("inflicts", "exits"):
                chances.append(1 if term.met else (1 - settled) * (1 + term.have) / (1 + term.need))
            elif term.kind == "suffers":
                chances.append(term.met * (1 - (1 - settled) * (1 + term.have) / (2 + term.need)))
            else:
                chances.append(settled * term.met + (1 - settled) / 2)
        return prod(chances), not condition.is_timed and all(term.met for term in terms)

    def _side_totals(self, force: Force) -> dict[str, float]:
        """In points, but for `power`."""
        forces, state = self._forces, self._state
        totals = dict.fromkeys(("disrupted", "demoralised", "dug_in", "exits"), 0.0)
        future = min(self._turns, 3) / 3
        for piece in force.pieces.values():
            worth = self._worth(piece) * piece.steps
            if piece.state != "good":
                totals[piece.state] -= worth * future
            if piece.dug_in or is_entrenched(state, piece):
                totals["dug_in"] += worth * future
            if way := force.exits.get(piece.id):
                march = forces.marches(force, [piece], [way.hexes]).item()
                if march <= way.turns_left:
                    totals["exits"] += way.rate * piece.steps / (1 + march / 4)
        return totals | self._fire(force) | {"power": float(force.power.sum())}

    def _worth(self, piece: Piece) -> float:
        """Of one step, in points."""
        return sum(self._forces.worth[piece.id]) * self._forces.scale

    def _fire(self, force: Force) -> dict[str, float]:
        """What its best shots are worth: in this turn, in the next, and after a move."""
        state, forces, map = self._state, self._forces, hex_map(self._state.ground)
        other = forces.theirs if force is forces.ours else forces.ours
        profile, totals = profiles(state.scenario, state.weather).of, np.zeros(3)
        targets = [
            (profile(unit), map.index[unit.at], self._prize(unit))
            for unit in state.army(other.side)
            if unit.type.is_unit and not unit.aboard
        ]
        for unit in state.army(force.side):
            if unit.type.is_unit and not unit.aboard and (ours := profile(unit)).range:
                line, now, soon = map.lines(unit.at).item, 0.0, 0.0
                for theirs, index, prize in targets:
                    if table := ours[theirs]:
                        now = max(now, table.at_hex.item(line(index)) * prize)
                        soon = max(soon, table.after_move.item(line(index)) * prize)
                later = min(forces.turns_left - 1, 2)
                totals += now * (not unit.spent), now * later, soon * max(later - unit.spent, 0)
        return dict(
            zip(("fire_now", "fire_next", "fire_after_moving"), totals.tolist(), strict=True)
        )

    def _prize(self, unit: Piece) -> float:
        riders = self._state.passengers(unit) if unit.type.is_transport else ()
        worth = self._worth(unit) + sum(self._worth(rider) * rider.steps for rider in riders)
        return worth * _COVER ** (2 if is_entrenched(self._state, unit) else unit.dug_in)
