"""Divides an army into teams, and gives each a mission from the victory conditions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from math import inf
from operator import le
from typing import Literal, NamedTuple

from sangar.games.afrika_korps.bots.belief import Belief
from sangar.games.afrika_korps.bots.routes import Pathfinder, exits_of, time_to_withdraw
from sangar.games.afrika_korps.bots.stakes import Stakes
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.command import may_command
from sangar.games.afrika_korps.rules.conditions import is_counted
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece, in_order
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.setup import opening_position
from sangar.games.afrika_korps.rules.sight import threat_range
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.victory import standing_result

_LEADER_RANGE = 6
"""A unit further than this from any leader is a team by itself."""
_THREAT_TURNS = 3
"""A hex needs a guard when the enemy is within so many turns of it."""
_SEARCH_VALUE = 0.04
"""Less than that of most goals, so that teams with nothing better to do search."""
_STEPS_TO_HALVE = 6
"""Sending this many steps to a defended goal halves its value to the next team."""


class Team(NamedTuple):
    """Adjacent leaders or tank leaders, and the units nearer to them than to any other."""

    leaders: list[Piece]
    """Empty for tanks, and for units on their own."""
    units: list[Piece]
    """Includes passengers. Excludes trucks and loaded APCs, which follow their loads' missions."""


def teams(state: State, side: str) -> list[Team]:
    army = in_order(state.army(side))
    commanders = [piece for piece in army if _is_commander(piece)]
    found: dict[tuple[Hex, bool, str], Team] = {}
    heads: dict[str, Piece] = {}
    for piece in commanders + [piece for piece in army if not _is_commander(piece)]:
        if piece.type.is_transport and not fights(state, piece):
            continue
        head = _commander_of(state, piece, commanders)
        head = heads[piece.id] = heads.get(head.id, head)
        key = head.at, head.type.is_vehicle, head.nation.command
        team = found.setdefault(key, Team([], []))
        (team.units if piece.type.is_unit else team.leaders).append(piece)
    return list(found.values())


def fights(state: State, transport: Piece) -> bool:
    return transport.type.kind == "apc" and not state.passengers(transport)


def mover_of(state: State, piece: Piece) -> Piece:
    """The piece's carrier, or the piece itself."""
    return state.pieces[piece.aboard] if piece.aboard else piece


def _is_commander(piece: Piece) -> bool:
    return not piece.type.is_unit or piece.counter.tank_leader


def _commander_of(state: State, piece: Piece, commanders: list[Piece]) -> Piece:
    """The head of the piece's team. Pieces activated together stay in one team."""
    distance, led = state.scenario.grid.distance, state.group.led
    if piece.id in led:
        for commander in commanders:
            if commander.id in led and (
                commander.id == piece.id or may_command(state, commander, piece)
            ):
                return commander
    leads = _is_commander(piece)
    head, nearest = piece, 2 if leads else _LEADER_RANGE + 1
    for commander in commanders:
        if abs(commander.at - piece.at) > state.scenario.grid.spread(
            nearest
        ):  # too many columns away
            continue
        apart = distance(commander.at, piece.at)
        if apart < nearest and may_command(state, commander, piece):
            if leads:
                return commander
            head, nearest = commander, apart
    return head


class Mission(NamedTuple):
    kind: Literal["take", "hold", "hunt", "exit", "work", "escort"]
    goal: tuple[Hex, ...]
    """Reaching any one of these hexes completes the mission."""


class _Goal(NamedTuple):
    """A scoring hex as a goal."""

    mission: Mission
    points: float
    share: float
    """The share of its points that could be won or lost."""
    defenders: int
    """The enemy's steps near it."""


def stay(piece: Piece) -> Mission:
    return Mission("hold", (piece.at,))


class MissionPlanner:
    """Chooses the missions of one side."""

    def __init__(self, state: State, side: str, pathfinder: Pathfinder, belief: Belief) -> None:
        scenario = state.scenario
        self.state, self.side, self._pathfinder = state, side, pathfinder
        enemy = scenario.enemy_of[side]
        self._belief = belief
        self.seen = [p for p in state.army(enemy) if p.type.is_unit and not p.aboard]
        self.enemies = self.seen + [assumed.piece for assumed in belief.assumed]
        self.turns_left = scenario.turns - state.turn + 1
        self.stakes = Stakes(state, side)
        self.scoring_hexes = _with_events(self.stakes.hexes, state, side)
        self.ahead = standing_result(state)[0].result == side
        self.enemy_exits = exits_of(scenario, enemy)
        notice = time_to_withdraw(scenario, side)
        self._withdrawing = notice is not None and self.turns_left <= notice
        self._exits = exits_of(scenario, side) if notice is None or self._withdrawing else []
        if not (scenario.sides[side].exit_points or self.stakes.exits):
            self._exits, self._withdrawing = [], False  # enough have left
        elif any(each.turns_left < self.turns_left for each in self.stakes.exits):
            self._exits = exits_of(scenario, side)  # a rearguard too must meet a deadline
        self._enemy_hexes = [e.at for e in self.enemies]
        apart = {hex: scenario.grid.distances(hex, self._enemy_hexes) for hex in self.scoring_hexes}
        strides = [*map(self._threat_distance, self.enemies)]
        self.threatened = {hex for hex in self.scoring_hexes if any(map(le, apart[hex], strides))}
        self.threatened |= self.stakes.intruding
        self._goals = [self._goal(hex, apart[hex]) for hex in self.scoring_hexes]

    def guards(self) -> list[Piece]:
        """One unit, preferably on foot, on each scoring hex that the enemy could soon take.

        A side that is withdrawing leaves one on every scoring hex. So does a side under fog, but
        only a unit on foot, since an unseen enemy could be near any.
        """
        found = []
        at_risk = self.scoring_hexes if self._withdrawing else self.threatened
        for hex in sorted(self.scoring_hexes if self._belief.under_fog else at_risk):
            able = [u for u in self.state.units(hex, self.side) if u.type.is_combat]
            if hex not in at_risk:
                able = [unit for unit in able if unit.type.kind == "foot"]
            if able:
                found.append(min(able, key=lambda u: (u.demoralised, u.type.kind != "foot")))
        return found

    def due_in(self, mission: Mission) -> int:
        """The turns that there are for a mission before points are lost."""
        if mission.kind == "exit":
            return min((each.turns_left for each in self.stakes.exits), default=self.turns_left)
        return self.stakes.due_in(mission.goal[0])

    def exit_missions(self) -> dict[str, Mission]:
        """For the trucks, empty carriers and leaders that a condition wants off the map."""
        found = {}
        for condition, *_ in self.stakes.exits:
            ways = exits_of(self.state.scenario, self.side, condition.edge)
            for piece in self.state.army(self.side) if ways else ():
                if is_counted(condition, piece) and not piece.type.is_combat and not piece.aboard:
                    edge = min(ways, key=lambda way: self._pathfinder.turns(piece, way.edge)).edge
                    found[piece.id] = Mission("exit", edge)
        return found

    def assign(self, teams: list[Team]) -> list[Mission]:
        """A mission for each team, best first. A goal loses value as more are sent to it."""
        options = {n: list(self._options(team)) for n, team in enumerate(teams)}
        sent: dict[Mission, float] = defaultdict(float)
        given: dict[int, Mission] = {}
        for n in sorted(options, key=lambda n: -max(option[0] for option in options[n])):
            _, mission = max(options[n], key=lambda option: option[0] / (1 + sent[option[1]]))
            given[n] = mission
            if mission.kind != "exit":
                opposed = mission.kind == "hunt" or mission.goal[0] in self.threatened
                sent[mission] += _steps(teams[n].units) / (_STEPS_TO_HALVE if opposed else 1)
        return [given[n] for n in options]

    def _options(self, team: Team) -> Iterator[tuple[float, Mission]]:
        """Each mission that the team has time for, with its points over the turns it takes."""
        yield 0.001, stay((team.units or team.leaders)[0])
        if not team.units or team.units[0].id in self.state.frozen():
            return
        all_movers = [mover_of(self.state, unit) for unit in team.units]
        movers = [mover for mover in all_movers if mover.type.move] or all_movers[:1]
        steps = _steps(team.units)
        exits = [
            (rate * steps / 2, Mission("exit", edge))
            for rate, edge in self._exits
            if self._turns(movers, edge) < self.turns_left and self._may_leave(team, rate)
        ]
        if exits and self._withdrawing:
            yield from exits
            return
        marches = zip(self._goals, self._turns_to_scoring_hexes(movers), strict=True)
        for goal, turns in marches if steps else ():
            if turns <= self.stakes.turns_left(goal.mission.goal[0]) + 0.4:
                share = goal.share * (steps / (steps + goal.defenders / 2))
                yield share * goal.points / (2 + turns), goal.mission
        yield from exits
        hunter = movers[0]
        hunts = self.enemy_exits or self.stakes.quarry or not self.ahead
        if hunts and (target := self._nearest_target(team, hunter)):
            turns = self.state.scenario.grid.distance(hunter.at, target.at) / max(
                hunter.type.move, 1
            )
            rate = self.state.scenario.sides[self.side].loss_rate
            points = 0.1 + rate * (1.5 if self.enemy_exits else 0.4)
            points += self.stakes.bounty(target)
            yield points / (2 + turns), Mission("hunt", (self._interception(hunter, target),))
        elif hunts and steps and (hex := self._belief.search_hex(hunter)):
            yield _SEARCH_VALUE, Mission("hunt", (hex,))

    def _goal(self, hex: Hex, apart: list[int]) -> _Goal:
        ours = self.stakes.is_ours(hex)
        return _Goal(
            Mission("hold" if ours else "take", (hex,)),
            self.scoring_hexes[hex],
            self._share_at_risk(hex) if ours else 1,
            _steps([enemy for enemy, n in zip(self.enemies, apart, strict=True) if n <= 2]),
        )

    def _turns_to_scoring_hexes(self, movers: list[Piece]) -> Iterable[float]:
        if not movers[0].type.move:
            return [self._turns(movers, (hex,)) for hex in self.scoring_hexes]
        hexes = tuple(self.scoring_hexes)
        each = [self._pathfinder.turns_to_each(mover, hexes) for mover in movers]
        return map(min, zip(*each, strict=True))

    def _turns(self, movers: list[Piece], goal: tuple[Hex, ...]) -> float:
        """The turns that the foremost mover needs. A gun is assumed to be towed."""
        first = movers[0]
        if first.type.move or first.at in goal:
            return min([self._pathfinder.turns(mover, goal) for mover in movers])
        tows = [u for u in self.state.units(first.at, self.side) if u.type.is_transport]
        return 2 + self._pathfinder.turns(tows[0], goal) if tows else inf

    def _may_leave(self, team: Team, rate: int) -> bool:
        """Whether the team may exit. If the last one does, the enemy gets every hex."""
        wanted = [each.condition for each in self.stakes.exits]
        counts = any(is_counted(goal, unit) for goal in wanted for unit in team.units)
        if not counts and not self.state.scenario.sides[self.side].exit_points:
            return False
        held = sum(
            n for hex, n in self.scoring_hexes.items() if self.state.control.get(hex) == self.side
        )
        steps = _steps(team.units)
        return rate * steps > 2 * held or steps < _steps(self.state.army(self.side))

    def _nearest_target(self, team: Team, hunter: Piece) -> Piece | None:
        """The nearest enemy that the team can hurt, taking first those with a bounty."""
        apart = self.state.scenario.grid.distances(hunter.at, self._enemy_hexes)
        hunters = [unit._replace(aboard=None) if unit.aboard else unit for unit in team.units]
        nearest = [self.enemies[n] for n in sorted(range(len(apart)), key=apart.__getitem__)]
        if self.stakes.quarry:
            nearest.sort(key=lambda enemy: not self.stakes.bounty(enemy))
        return next((e for e in nearest if any(threat_range(u, e) for u in hunters)), None)

    def _interception(self, hunter: Piece, target: Piece) -> Hex:
        """The first hex in which a target that is heading for an exit can be met."""
        if not (self.enemy_exits and target.type.move):
            return target.at
        distance, (_, edge) = self.state.scenario.grid.distance, max(self.enemy_exits)
        ours, theirs = (self._hexes_a_turn(piece) for piece in (hunter, target))
        for n, hex in enumerate(self._pathfinder.paths_to(target, edge).path(target.at)):
            if (distance(hunter.at, hex) - 1) * theirs <= n * ours:
                return hex
        return target.at

    def _hexes_a_turn(self, piece: Piece) -> float:
        clear = self.state.scenario.ground.costs["clear"][piece.type.mobility]
        return piece.type.move * POINT / clear

    def _share_at_risk(self, hex: Hex) -> float:
        """The share of a held hex's points that is worth defending. It is less when behind."""
        if hex not in self.threatened:
            return 0.1
        return 0.6 if self.ahead else 0.3

    def _threat_distance(self, enemy: Piece) -> int:
        """The distance from which an enemy threatens a hex. Less if dug in or demoralised."""
        slow = enemy.demoralised or enemy.dug_in or is_entrenched(self.state, enemy)
        return enemy.type.move * (1 if slow else min(self.turns_left, _THREAT_TURNS))


def _with_events(stakes: Mapping[Hex, float], state: State, side: str) -> Mapping[Hex, float]:
    """Adds the points that the side's events still offer for taking a hex."""
    for n, event in enumerate(state.scenario.events):
        is_open = n not in state.happened and state.turn <= (event.until or state.turn)
        if event.side == side and event.score and is_open:
            stakes = {
                **stakes,
                **{h: stakes.get(h, 0) + event.score for h in map(int, event.takes)},
            }
    return stakes


def _steps(units: Iterable[Piece]) -> int:
    return sum(unit.steps for unit in units if unit.type.is_combat and not unit.demoralised)


@lru_cache(maxsize=4)
def points_at_stake(scenario: Scenario) -> Mapping[Hex, float]:
    """The points that depend on the control of each hex, as the game begins."""
    hexes = Stakes(opening_position(scenario), next(iter(scenario.sides))).hexes
    return {hex: points for hex, points in hexes.items() if hex in scenario.scoring_hexes}
