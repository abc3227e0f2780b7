"""Both armies weighed against each other and against the clock, for missions and for forecasts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sangar.games.afrika_korps.bots.belief import Belief
from sangar.games.afrika_korps.bots.firepower import profiles
from sangar.games.afrika_korps.bots.maps import Pathfinders, Values, hex_map
from sangar.games.afrika_korps.bots.stakes import Exit, Stakes
from sangar.games.afrika_korps.bots.weights import Weights
from sangar.games.afrika_korps.rules import victory
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State

NEVER = 1000.0
_READY = {"good": 1.0, "disrupted": 0.75, "demoralised": 0.4}
"""The share of its power that a unit keeps in each state."""
_RALLYING = {"good": 0, "disrupted": 1, "demoralised": 2.5}
"""The turns that it loses before it can march."""
_SHELLING = 0.01
"""The steps that each point of bombardment takes in a turn."""
_SOME_FIRE = 0.02
"""Added to the fire given and taken, so that power is never nothing and never endless."""
_LONG_BATTLE = 6
"""With more turns than this to come, a unit is of no more use."""
_OPPOSED_WITHIN = 6
_MOST_MAPPED = 100_000
"""Objectives times hexes. Beyond it, plans take no account of the ground, though moves still do."""


class Worth(NamedTuple):
    """What a side loses with each step of a piece."""

    points: float
    use: float


class Force:
    """One side's combat units. Reinforcements stand where they will enter."""

    def __init__(self, state: State, side: str, assumed: Sequence[Piece] = ()) -> None:
        scenario, frozen = state.scenario, state.frozen()
        self.side, self.stakes = side, Stakes(state, side)
        self.pieces: dict[str, Piece] = {piece.id: piece for piece in assumed}
        self.delay: dict[str, float] = dict.fromkeys(self.pieces, 0)
        """The turns before each piece can march, the present one included."""
        for id in scenario.rosters[side]:
            piece = state.pieces[id]
            if piece.status == "waiting":
                piece, delay = _on_arrival(state, piece)
            elif piece.at:
                delay = state.pieces[piece.aboard or id].spent + _RALLYING[piece.state]
            if piece.at:
                self.pieces[id] = piece
                self.delay[id] = delay + (_turns_frozen(state, piece) if id in frozen else 0)
        self.units = [piece for piece in self.pieces.values() if piece.type.is_combat]
        self.exits: dict[str, Exit] = {}
        if scenario.exit_edges[side]:
            ways = ((id, self.stakes.exit_of(piece)) for id, piece in self.pieces.items())
            self.exits = {id: way for id, way in ways if way}
        self.carriers = {
            piece.at: piece for piece in self.pieces.values() if piece.type.is_transport
        }
        self.steps = np.array([unit.steps for unit in self.units], float)
        self.power: Values = self.steps

    def carrier_for(self, piece: Piece) -> Piece | None:
        """The transport that it rides in, or that stands with it."""
        if piece.aboard:
            return self.pieces.get(piece.aboard)
        return None if piece.type.is_vehicle else self.carriers.get(piece.at)


def _on_arrival(state: State, piece: Piece) -> tuple[Piece, float]:
    carrier = state.pieces[piece.aboard or piece.id]
    formation = state.scenario.formations.get(carrier.counter.formation or "")
    hexes = state.scenario.entry_of(carrier) or (carrier.counter.entry,)
    turn = carrier.counter.arrives
    if formation and formation.entry:
        arrived = any(formation.id in event.arrive for event in state.past_events(piece.side))
        turn = 0 if arrived else max(formation.arrives or 0, state.turn + 1) + bool(formation.roll)
    return piece._replace(at=hexes[len(hexes) // 2]), max(turn - state.turn, 0)


def _turns_frozen(state: State, piece: Piece) -> float:
    released = state.scenario.formations[piece.counter.formation or ""].released
    return max(released - state.turn, 1) if released else 2


class Forces:
    """The two forces as one side knows them: their power, their worth and their marches."""

    def __init__(self, state: State, side: str, weights: Weights, belief: Belief) -> None:
        scenario = state.scenario
        self.state, self.weights, self.belief = state, weights, belief
        self.turns_left = scenario.turns - state.turn + 1
        self.map, self.pathfinders = hex_map(scenario.ground), Pathfinders(state)
        self.ours = Force(state, side)
        self.theirs = Force(state, scenario.enemy_of[side], [a.piece for a in belief.assumed])
        self.fire = self._usual_fire(self.ours, self.theirs)
        """The steps that each of our units would take from each of theirs in a turn."""
        self.return_fire = self._usual_fire(self.theirs, self.ours)
        self._weigh(self.ours, self.fire, self.return_fire)
        self._weigh(self.theirs, self.return_fire, self.fire)
        units = len(self.ours.units) + len(self.theirs.units)
        mean = (self.ours.power.sum() + self.theirs.power.sum() + 1e-9) / max(units, 1)
        self.ours.power, self.theirs.power = self.ours.power / mean, self.theirs.power / mean
        self._set_worth()

    def _usual_fire(self, firers: Force, targets: Force) -> Values:
        profile = profiles(self.state.scenario, self.state.scenario.weather[-1]).of
        theirs = [profile(_in_good_order(unit)) for unit in targets.units]
        rows = {}
        for ours in (keys := [profile(_in_good_order(unit)) for unit in firers.units]):
            if ours not in rows:
                rows[ours] = [table.usual if (table := ours[other]) else 0 for other in theirs]
        fire = np.array([rows[key] for key in keys], float).reshape(len(keys), len(theirs))
        shelling = [_SHELLING * unit.strength(unit.type.bombard) for unit in firers.units]
        soft = [unit.type.is_soft for unit in targets.units]
        best: Values = np.maximum(fire, np.outer(shelling, soft))
        return best

    def _weigh(self, force: Force, given: Values, taken: Values) -> None:
        """Power grows with the fire that a unit gives, and with how long it would last."""
        count = max(given.shape[1], 1)
        ratio = (given.sum(1) / count + _SOME_FIRE) / (taken.sum(0) / count + _SOME_FIRE)
        ready = [_READY[unit.state] for unit in force.units]
        force.power = np.sqrt(force.steps) * ratio**self.weights.power_exponent * ready

    def _set_worth(self) -> None:
        """`scale` is the worth of an average step in points, and the unit of all other values."""
        scenario, w = self.state.scenario, self.weights
        rates = {
            id: 0 if scenario.grading.needs else s.loss_rate for id, s in scenario.sides.items()
        }
        units = len(self.ours.units) + len(self.theirs.units)
        ground = 2 * sum(self.ours.stakes.hexes.values()) / max(units, 4)
        use = w.use_for_losses * sum(rates.values()) / 2 + w.use_for_ground * ground + 0.05
        self.scale = sum(rates.values()) / 2 + use
        use *= (min(self.turns_left, _LONG_BATTLE) - 0.8) / _LONG_BATTLE / self.scale
        self.worth: dict[str, Worth] = {}
        for force, enemy in ((self.ours, self.theirs), (self.theirs, self.ours)):
            powers = dict(zip([u.id for u in force.units], force.power.tolist(), strict=True))
            for id, piece in force.pieces.items():
                points = rates[enemy.side] * victory.step_value(piece) + enemy.stakes.bounty(piece)
                if way := force.exits.get(id):
                    points += w.exit_worth * way.rate
                power = powers.get(id) or (w.truck if piece.type.is_unit else w.leader)
                self.worth[id] = Worth(points / self.scale, 2 * use * power / piece.steps)

    def shelling(self) -> float:
        """The enemy's strength in bombardment, on and off the map, for each of our soft units."""
        side = self.state.scenario.sides[self.theirs.side]
        total = sum(side.offboard) + sum(unit.type.bombard.full for unit in self.theirs.units)
        total += (sum(b.strength for b in side.batteries) + sum(f.strength for f in side.air)) // 3
        return total / (3 + sum(unit.type.is_soft for unit in self.ours.units))

    def speed(self, unit: Piece) -> float:
        """Of one of ours, in hexes a turn."""
        mover = self.ours.pieces.get(unit.aboard or "", unit).type
        return mover.move * POINT / self.pathfinders.of(mover).clear_cost or 1e-3

    def is_opposed(self, force: Force, hex: Hex) -> bool:
        """Whether the other force has a unit near the hex."""
        other = self.theirs if force is self.ours else self.ours
        apart = self.state.scenario.grid.distances(hex, [unit.at for unit in other.units])
        return min(apart, default=NEVER) <= _OPPOSED_WITHIN

    def marches(
        self, force: Force, pieces: Sequence[Piece], goals: Sequence[tuple[Hex, ...]]
    ) -> Values:
        """The turns that each piece needs to reach each goal, or to bring its gun to bear on it."""
        turns = np.full((len(pieces), len(goals)), NEVER)
        if not goals:
            return turns
        opposed = np.array([len(goal) == 1 and self.is_opposed(force, goal[0]) for goal in goals])
        costs: dict[str, Values] = {}

        def alone(mover: Piece) -> Values:
            pathfinder = self.pathfinders.of(mover.type)
            key = mover.type.mobility
            if key not in costs and len(goals) * len(self.map.hexes) > _MOST_MAPPED:
                straight = [self.map.distances(goal[0]) for goal in goals]
                costs[key] = np.array(straight, float) * pathfinder.clear_cost
            elif key not in costs:
                costs[key] = np.array([pathfinder.paths_to(goal).costs for goal in goals])
            return costs[key][:, self.map.index[mover.at]] / (mover.type.move * POINT or 1e-3)

        for n, piece in enumerate(pieces):
            found, is_gun = alone(piece), piece.type.kind == "gun"
            if carrier := force.carrier_for(piece):
                is_slow = is_gun and "quick-hitch" not in piece.type.traits
                hitching = (1 if is_slow else (1 + 2 * is_gun) / (carrier.type.move or 1)) * (
                    2 - bool(piece.aboard)
                )
                ride = alone(carrier) + hitching + opposed * self.weights.walking_in * (not is_gun)
                found = np.minimum(found + bool(piece.aboard), ride)
            if stand_off := standing_off(piece):
                apart = self.state.scenario.grid.distances(piece.at, [goal[0] for goal in goals])
                found = np.where(opposed & (np.array(apart) <= stand_off), 0, found)
            turns[n] = found + force.delay[piece.id] * (found > 0)
        return turns

    def presence(self, force: Force, hexes: Sequence[Hex], marches: Values) -> Values:
        """The power that each unit could bring to bear on each hex in time."""
        state, w = self.state, self.weights
        spare = np.array([self.ours.stakes.turns_left(hex) for hex in hexes]) - marches
        late = min(w.late_arrival, 1)
        share = (late + (1 - late) * np.clip(spare / w.turns_to_fight, 0, 1)) * (spare >= -0.01)
        for n, unit in enumerate(force.units):
            if unit.at in hexes and not unit.aboard:
                cover = 2 if is_entrenched(state, unit) else unit.dug_in
                cover += unit.at in state.scenario.ground.shelter
                share[n, hexes.index(unit.at)] = 1 + w.occupation * (1 + cover)
        present: Values = share * force.power[:, None]
        return present

    def pressure(self, force: Force, hexes: Sequence[Hex], marches: Values) -> Values:
        """The power that a force is likely to bring to each hex, if each unit picks a near one."""
        present = self.presence(force, hexes, marches)
        points = np.array([self.ours.stakes.hexes[hex] for hex in hexes])
        pull = (present > 0) * np.sqrt(points) / (1 + marches) ** self.weights.enemy_focus
        attention = pull / (pull.sum(1, keepdims=True) + 1e-9)
        pressure: Values = (present * attention).sum(0)
        return pressure


def standing_off(piece: Piece) -> int:
    """The distance from which a gun or a mortar takes part in a fight. 0 for any other piece."""
    kind = piece.type
    if kind.bombard_range:
        return kind.bombard_range * 4 // 5
    return max(kind.direct.range, kind.anti_tank.range) - 1 if kind.kind == "gun" else 0


def _in_good_order(unit: Piece) -> Piece:
    return unit if unit.state == "good" else unit._replace(state="good")
