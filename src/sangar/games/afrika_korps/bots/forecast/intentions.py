"""Where each unit of a forecast is going: ours by their missions, and the enemy's by a guess."""

from collections.abc import Mapping

import numpy as np

from sangar.games.afrika_korps.bots.belief import Belief
from sangar.games.afrika_korps.bots.forces import Forces
from sangar.games.afrika_korps.bots.forecast.battle import Battle
from sangar.games.afrika_korps.bots.forecast.copies import NO_POST, SAME_DICE, Plans
from sangar.games.afrika_korps.bots.forecast.roster import THEIRS
from sangar.games.afrika_korps.bots.missions import WAIT, Mission
from sangar.games.afrika_korps.bots.planner import Planner

_MOST_OBJECTIVES = 5
_STRAYING = 0.25
"""The chance that an enemy team has any goal at all, and not the one that we would give it."""
_LEAST_BOLD, _MOST_BOLD = -0.7, 1.3


class Intentions:
    def __init__(self, battle: Battle, missions: Mapping[str, Mission]) -> None:
        self.battle, state, enemy = battle, battle.state, battle.sides[THEIRS].side
        theirs = Forces(state, enemy, battle.forces.weights, Belief(state, enemy))
        missions = {**Planner(theirs, {}).plan().missions, **missions}
        self._goals = np.array([self._goal(missions.get(unit.id, WAIT)) for unit in battle.units])
        enemies = range(battle.armies[THEIRS].start, len(battle.units))
        self._others = {n: self._goals_open_to(n) for n in enemies}

    def plans(self, copies: int, random: np.random.Generator) -> Plans:
        """With no posts. The enemy's vary, but not among copies that share their dice."""
        b, goals = self.battle, np.repeat(self._goals[:, None], copies, 1)
        dice = random.random((3, b.team.max() + 1, copies // SAME_DICE)).repeat(SAME_DICE, 2)
        strays, where, temper = dice[:, b.team]
        for n, others in self._others.items():
            other = np.take(others, (where[n] * len(others)).astype(int))
            goals[n] = np.where(strays[n] < _STRAYING, other, goals[n])
        boldness = (_LEAST_BOLD + (_MOST_BOLD - _LEAST_BOLD) * temper) * (b.side == THEIRS)[:, None]
        return Plans(goals, boldness, np.full(goals.shape, NO_POST), np.zeros(goals.shape, bool))

    def _goal(self, mission: Mission) -> int:
        b = self.battle
        if mission.kind in ("take", "hold") and mission.goal[0] in b.hexes:
            return b.hexes.index(mission.goal[0])
        if mission.kind in ("hunt", "search", "breach"):
            return b.hunt
        return b.exit if mission.kind == "exit" else b.wait

    def _goals_open_to(self, n: int) -> list[int]:
        """One that is already on its objective stays there."""
        b, goal, variant = self.battle, self._goals[n], self.battle.riding[n]
        is_there = goal < b.hunt and b.at[n] == b.goals[goal]
        if is_there or not b.can_move[variant] or not b.units[n].type.is_combat:
            return [goal]
        turns = b.turns_between(b.pace[variant], b.at[n], b.goals)
        in_time = np.flatnonzero(turns <= b.last_turn - b.first_turn[n] + 1)
        best = sorted(in_time.tolist(), key=lambda each: -b.stake[each] / (2 + turns[each]))
        exits = [b.exit] if b.exit_turn[n] else []
        return list(dict.fromkeys([goal, *best[:_MOST_OBJECTIVES], *exits, b.hunt, b.wait]))
