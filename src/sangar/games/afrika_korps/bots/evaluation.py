"""A position as one side sees it: missions, obstacles, threats and targets."""

from collections.abc import Iterator
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from sangar.games.afrika_korps.bots.belief import Belief
from sangar.games.afrika_korps.bots.missions import (
    Mission,
    MissionPlanner,
    Team,
    mover_of,
    stay,
    teams,
)
from sangar.games.afrika_korps.bots.routes import Pathfinder
from sangar.games.afrika_korps.bots.values import (
    FireByRange,
    Profile,
    Ranges,
    Victim,
    chance_over,
    own_step_value,
    piece_value,
    profiles,
    ranges_from,
    shot_value,
    step_value,
    victim,
    within_reach,
)
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched
from sangar.games.afrika_korps.rules.fire import is_contested
from sangar.games.afrika_korps.rules.hexes import Hex, Offset
from sangar.games.afrika_korps.rules.morale import morale
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.sight import has_sight, threat_range
from sangar.games.afrika_korps.rules.state import State

_STEPS_A_POINT = 0.022
"""Roughly what each point of direct fire takes, shaken morale included."""
_BREACHES = 2
"""The most obstacles that are cleared at once."""
COVER = 0.62
"""Roughly what is left of fire after one shift, or one off the dice."""
_EMPTY_TRUCK = 0.25
_MOST_BOUNTY = 2
"""The most that victory conditions add to the weight of a target."""
_STACKMATE = 0.45
"""What each other soft unit in its hex adds to the value of direct fire on one."""
_CLEARING = 0.5
_LEADER = 0.7
_ARMOUR_MOVE = 7
"""The most hexes that armour is expected to come in one move."""


class Danger:
    """A rough estimate of the enemy's fire at a unit, by hex."""

    def __init__(self, state: State, enemies: list[Piece], belief: Belief) -> None:
        self._state, self._enemies, self._belief = state, enemies, belief
        self._threats_to: dict[str, list[tuple[Piece, int]]] = {}

    def at(self, unit: Piece, hex: Hex) -> float:
        """The unit's likely loss in a turn in the hex. Not every enemy in range will pick it."""
        losses = [self._loss(unit, enemy, apart) for enemy, apart in self._bearing(unit, hex)]
        if not losses:
            return 0
        return min(sum(losses) / sqrt(len(losses)), piece_value(self._state, unit))

    def is_near(self, unit: Piece, hex: Hex, margin: int) -> bool:
        """Whether an enemy that can hurt the unit is within its range plus `margin` of the hex."""
        distance = self._state.scenario.grid.distance
        return any(distance(e.at, hex) <= reach + margin for e, reach in self._threats(unit))

    def _threats(self, unit: Piece) -> list[tuple[Piece, int]]:
        if unit.id not in self._threats_to:
            distance, stride = self._state.scenario.grid.distance, 2 * unit.type.move + 4
            assumed = [found.piece for found in self._belief.feared_by(unit)]
            self._threats_to[unit.id] = [
                (enemy, reach)
                for enemy in self._enemies + assumed
                if (reach := threat_range(enemy, unit))
                and distance(enemy.at, unit.at) <= reach + stride
            ]
        return self._threats_to[unit.id]

    def _bearing(self, unit: Piece, hex: Hex) -> Iterator[tuple[Piece, int]]:
        ground = self._state.ground
        for enemy, reach in self._threats(unit):
            apart = ground.grid.distance(enemy.at, hex)
            if apart <= reach and has_sight(ground, enemy.at, hex):
                yield enemy, apart

    def _loss(self, unit: Piece, enemy: Piece, apart: int) -> float:
        state, kind, loss = self._state, enemy.type, 0.0
        values, share = (state.scenario.charts.values, 1 if enemy.state == "good" else 0.5)
        if unit.type.is_soft and apart <= kind.direct.range:
            closeness = _closeness(apart, values["direct-far-from"])
            strength = enemy.strength(kind.direct) * share * closeness
            loss = _STEPS_A_POINT * strength * step_value(state, unit)
        if unit.type.armour is not None and apart <= kind.anti_tank.range:
            added = int(enemy.strength(kind.anti_tank) * share) - unit.type.armour + (apart <= 1)
            hit, destroyed = (
                chance_over(values[need] - added - 1)
                for need in ("anti-tank-step-on", "anti-tank-destroys-on")
            )
            loss = max(loss, shot_value(state, unit, hit - destroyed, destroyed))
        return loss


def _closeness(apart: int, far_from: int) -> float:
    """Roughly what the shifts for range make of direct fire."""
    if apart <= 1:
        return 2
    return 1 if apart < far_from else 0.6


class Situation:
    """A side's teams, missions and breaches. Valid for any draft in which nothing moved."""

    def __init__(self, state: State, side: str) -> None:
        self.state, self.side = state, side
        self.pathfinder = Pathfinder(state)
        self.belief = Belief(state, side)
        self.planner = MissionPlanner(state, side, self.pathfinder, self.belief)
        self.danger = Danger(state, self.planner.seen, self.belief)
        self.guards = ids(self.planner.guards())
        self.teams = [self._without_guards(team) for team in teams(state, side)]
        self._team_of = {p.id: team for team in self.teams for p in team.leaders + team.units}
        self._missions = {
            piece.id: mission
            for team, mission in zip(self.teams, self.planner.assign(self.teams), strict=True)
            for piece in team.leaders + team.units
        }
        self.leaving = self.planner.exit_missions()
        self._missions |= self.leaving
        self._missions |= {id: stay(state.pieces[id]) for id in self.guards}
        self.breaches: list[Hex] = []
        self._assign_breaches()

    def team(self, piece: Piece) -> Team:
        return self._team_of.get(piece.id) or Team([], [piece])

    def mission(self, piece: Piece) -> Mission:
        """The piece's mission. A loaded carrier has that of its passenger."""
        carries = piece.type.is_transport and piece.id not in self.leaving
        riders = self.state.passengers(piece) if carries else []
        return self._missions.get(riders[-1].id if riders else piece.id) or stay(piece)

    @cached_property
    def lanes(self) -> dict[Hex, bool]:
        """The obstacles on the teams' paths, and whether vehicles will pass each."""
        obstacles, found = self.state.obstacles, dict[Hex, bool]()
        if not any(obstacles):
            return found
        for team in self.teams:
            for unit in team.units:
                mover, mission = mover_of(self.state, unit), self.mission(unit)
                if mission.kind == "hold" or not mover.type.move:
                    continue
                for hex in self.pathfinder.paths_to(mover, mission.goal).path(mover.at):
                    wired = hex in obstacles.wire and hex != mover.at
                    if wired or hex in obstacles.ditches or hex in obstacles.minefields:
                        found[hex] = found.get(hex, False) or mover.type.is_vehicle
        return found

    def _without_guards(self, team: Team) -> Team:
        rest = [unit for unit in team.units if unit.id not in self.guards]
        return team._replace(units=rest) if rest else team

    def _assign_breaches(self) -> None:
        """Send the quickest worker to each breach, escorted by its team until it arrives."""
        obstacles = self.state.obstacles
        ditches = [hex for hex, driven in self.lanes.items() if driven and hex in obstacles.ditches]
        mines = [hex for hex in self.lanes if hex in obstacles.minefields]
        ditches.sort(key=lambda hex: -obstacles.ditches[hex])
        mines.sort(key=lambda hex: not self.state.units(hex, self.side))
        free = [
            unit
            for team in self.teams
            for unit in team.units
            if unit.state == "good" and unit.type.kind == "foot" and unit.id not in self.guards
        ]
        for hex in ditches[:1] + mines[: _BREACHES - len(ditches[:1])]:
            able = [
                unit
                for unit in free
                if (unit.type.fills_ditch if hex in ditches else "engineer" in unit.type.traits)
            ]
            times = [self.pathfinder.turns(u, (hex,)) + u.type.fills_ditch for u in able]
            if able and min(times) < self.planner.turns_left:
                worker = able[times.index(min(times))]
                free.remove(worker)
                self._send(worker, hex)

    def _send(self, worker: Piece, hex: Hex) -> None:
        team = self.team(worker)
        self.breaches.append(hex)
        if worker.at != hex:
            for piece in team.leaders + team.units:
                if self._missions[piece.id].kind != "work":
                    self._missions[piece.id] = Mission("escort", (hex,))
        self._missions[worker.id] = Mission("work", (hex,))


class Weights(NamedTuple):
    """The weights of the evaluation. `veteran` tries several sets."""

    offence: float = 1
    """The fire that a unit could give from a hex."""
    tank_duels: float = 1
    """A further factor on a vehicle's fire at enemies that have anti-tank guns."""
    caution: float = 1
    """The fire that a unit would draw in a hex."""
    progress: float = 1
    """The distance gained towards the goal."""
    objectives: float = 1
    """Standing in a scoring hex."""
    cohesion: float = 1
    """A vehicle's staying next to its team."""
    spacing: float = 0
    """What it costs to share a hex with each other soft unit."""
    mobile_threats: float = 0
    """The fire of armour that has yet to move, and could come into range."""
    crossfire: float = 0
    """Getting to the far side of armour that is under fire."""


REGULAR_WEIGHTS = Weights()
CAREFUL_WEIGHTS = Weights(
    tank_duels=0.8, cohesion=2.5, spacing=0.08, mobile_threats=0.5, crossfire=1.3
)
"""Spreads out, allows for armour's next move and seeks crossfire."""


def with_crossfire(value: float) -> float:
    """The rough value of anti-tank fire with crossfire: triple for a poor shot, less for a good."""
    return value and value + min(2 * value, 1.6)


class Contact(NamedTuple):
    """An enemy unit that one of ours could hurt, or be hurt by."""

    enemy: Piece
    ranges: Ranges
    level: int
    """The enemy's height."""
    by_range: FireByRange
    weight: float


class Evaluation:
    """A side's targets and threats. Valid for any draft in which no piece has changed."""

    def __init__(self, state: State, side: str, weights: Weights) -> None:
        scenario = state.scenario
        self.state, self.side, self.ground = state, side, state.ground
        self.weights = weights
        self.turns_left = scenario.turns - state.turn + 1
        self.profile = profiles(scenario).of
        self.sight = state.weather.visibility
        self._victims: dict[Hex, tuple[Victim, ...]] = {}
        self._offence: dict[str, float] = {}
        self._weights: dict[str, tuple[float, bool]] = {}
        self._target_totals: dict[str, float] = {}

    @cached_property
    def situation(self) -> Situation:
        return Situation(self.state, self.side)

    @cached_property
    def enemies(self) -> list[tuple[Piece, Profile]]:
        return self._units(self.state.scenario.enemy_of[self.side])

    @cached_property
    def friends(self) -> list[tuple[Piece, Profile]]:
        return self._units(self.side)

    @cached_property
    def hexes(self) -> list[Hex]:
        """The hexes with enemy units that can be fired on."""
        held = dict.fromkeys(enemy.at for enemy, _ in self.enemies)
        ours = {friend.at for friend, _ in self.friends}
        return [hex for hex in held if hex not in ours]

    def victims(self, hex: Hex) -> tuple[Victim, ...]:
        if hex not in self._victims:
            state = self.state
            self._victims[hex] = tuple(
                victim(piece, self.step_value(piece), morale(state, piece))
                for piece in state.enemies_in(hex, self.side)
            )
        return self._victims[hex]

    def step_value(self, piece: Piece) -> float:
        if not piece.type.is_unit:
            return _LEADER
        if piece.type.kind == "truck" and not self.state.passengers(piece):
            return _EMPTY_TRUCK * step_value(self.state, piece)
        return step_value(self.state, piece)

    def load(self, unit: Piece) -> float:
        """The factor by which a carrier's passengers raise the value of fire at it."""
        if not unit.type.is_transport:
            return 1
        return self.step_value(unit) / own_step_value(unit)

    def objective_weight(self, hex: Hex) -> float:
        """The factor by which a hex's points raise the value of losses inflicted there."""
        stakes = self.situation.planner.stakes
        return 1 + _CLEARING * stakes.hexes.get(hex, 0) / (1 + stakes.due_in(hex))

    def targets(self, unit: Piece, stride: int) -> list[Contact]:
        """The seen enemies that the unit could fire on from within `stride` hexes of its own."""
        profile, ground, found = self.profile(unit), self.ground, []
        reach, distance = min(profile.reach, self.sight), ground.grid.distance
        spread = self.ground.grid.spread(reach + stride)
        first, last = unit.at - spread, unit.at + spread
        for enemy, other in self.enemies if reach else ():
            if not first <= enemy.at <= last:
                continue
            if (by_range := profile[other]) and distance(unit.at, enemy.at) <= reach + stride:
                weight, hidden = self._weight(enemy)
                close = self.state.scenario.charts.values["spotting-concealed"]
                seen_from = ranges_from(ground, enemy.at, min(reach, close) if hidden else reach)
                if weight:
                    found.append(
                        Contact(enemy, seen_from, ground.level(enemy.at), by_range, weight)
                    )
        return found

    def assumed_targets(self, unit: Piece, stride: int) -> list[Contact]:
        """The assumed enemies that the unit could find and fire on within `stride` hexes."""
        profile, ground, found = self.profile(unit), self.ground, []
        close = self.state.scenario.charts.values["spotting-concealed"]
        for enemy, confidence in self.situation.belief.assumed:
            reach, weight = min(profile.reach, self.sight), confidence
            if enemy.type.is_troops:
                reach, weight = min(reach, close), weight * COVER
            by_range = profile[self.profile(enemy)]
            if by_range and ground.grid.distance(unit.at, enemy.at) <= reach + stride:
                ranges = ranges_from(ground, enemy.at, reach)
                found.append(Contact(enemy, ranges, ground.level(enemy.at), by_range, weight))
        return found

    def threats(self, unit: Piece, stride: int) -> list[Contact]:
        """The enemies, seen or assumed, that could fire on the unit within `stride` hexes."""
        profile, ground, load, found = self.profile(unit), self.ground, self.load(unit), []
        enemies = [(enemy, other, 1.0) for enemy, other in self.enemies]
        for enemy, confidence in self.situation.belief.feared_by(unit):
            enemies.append((enemy, self.profile(enemy), confidence))
        for enemy, other, confidence in enemies:
            reach = min(other.reach, self.sight)
            by_range = other[profile]
            if by_range and ground.grid.distance(unit.at, enemy.at) <= reach + stride:
                weight = confidence * load * (0.3 if is_contested(self.state, enemy.at) else 1)
                ranges = ranges_from(ground, enemy.at, reach)
                found.append(Contact(enemy, ranges, ground.level(enemy.at), by_range, weight))
        return found

    def mobile_threats(self, unit: Piece, stride: int) -> list[Contact]:
        """The enemy armour that has yet to move, and would outgun the unit once in range."""
        profile, ground, found = self.profile(unit), self.ground, []
        for enemy, other in self.enemies:
            if enemy.type.is_closed and not enemy.spent and enemy.state == "good":
                edge = max(other[profile], default=0) - max(profile[other], default=0) / 2
                reach = other.reach + min(enemy.type.move, _ARMOUR_MOVE) - 1
                if edge > 0 and ground.grid.distance(enemy.at, unit.at) <= reach + stride:
                    near = within_reach(ground, enemy.at, reach)
                    found.append(Contact(enemy, near, 0, (0, edge), self.load(unit)))
        return found

    def bearings(self, enemy: Piece, but: Piece) -> list[Offset]:
        """Where our other anti-tank guns that bear on an enemy stand, as seen from it."""
        return [
            self.ground.grid.offset(enemy.at, friend.at)
            for friend, _ in self.friends
            if friend.type.anti_tank.range and friend.state == "good" and friend.id != but.id
            if ranges_from(self.ground, enemy.at, friend.type.anti_tank.range)[friend.at]
        ]

    def offence(self, unit: Piece) -> float:
        """Roughly what its best shot is worth, from where it stands."""
        if unit.id not in self._offence:
            self._offence[unit.id] = self.best_target(self.targets(unit, 0), unit.at)
        return self._offence[unit.id]

    def best_target(self, targets: list[Contact], hex: Hex) -> float:
        level, most = self.ground.levels.get(hex, 0), 0.0
        for _, ranges, height, by_range, weight in targets:
            value = by_range[ranges[hex]] * weight
            if value > most:
                most = max(most, value * COVER) if height > level else value
        return most

    def target_total(self, threat: Contact) -> float:
        """The summed value of all the targets that an enemy has now."""
        enemy = threat.enemy
        if enemy.id not in self._target_totals:
            profile, ranges = self.profile(enemy), threat.ranges
            self._target_totals[enemy.id] = sum(
                by_range[apart]
                for friend, other in self.friends
                if (apart := ranges[friend.at]) and (by_range := profile[other])
            )
        return self._target_totals[enemy.id]

    def protection(self, unit: Piece) -> float:
        """The share of fire that remains after the unit's entrenchment or digging in."""
        if is_entrenched(self.state, unit):
            return COVER**2
        return COVER if unit.dug_in else 1

    def _units(self, side: str) -> list[tuple[Piece, Profile]]:
        army, profile = self.state.army(side), self.profile
        return [
            (piece, profile(piece)) for piece in army if piece.type.is_unit and not piece.aboard
        ]

    def _weight(self, enemy: Piece) -> tuple[float, bool]:
        """The factor by which an enemy's hex scales fire at it, and whether it is concealed."""
        if enemy.id not in self._weights:
            stack, protection = self.state.stacks[enemy.at], self.protection(enemy)
            sheltered = enemy.at in self.ground.shelter
            weight = self.load(enemy) * protection * (COVER if sheltered else 1)
            if enemy.type.armour is None:
                weight *= 1 + _STACKMATE * (sum(p.type.is_soft for p in stack) - 1)
            if enemy.at in self.state.scenario.scoring_hexes:
                weight *= 1 + 2 / (1 + self.turns_left)
            elif (planner := self.situation.planner).scoring_hexes.get(enemy.at):
                weight *= 1 + 2 / (1 + planner.stakes.due_in(enemy.at))
            weight *= 1 + min(self.situation.planner.stakes.bounty(enemy), _MOST_BOUNTY)
            if is_contested(self.state, enemy.at):
                weight *= 0.3
            hidden = (sheltered or protection < 1) and not any(piece.exposed for piece in stack)
            self._weights[enemy.id] = weight, hidden
        return self._weights[enemy.id]
