"""A position in one side's sequence, as facts that no scenario is special to.

Each fact is scaled to about 1, for the networks in `networks.py` to read.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from sangar.games.over_the_top.bots.decisions import PLAIN, Kind, Weights
from sangar.games.over_the_top.bots.evaluation import Contest
from sangar.games.over_the_top.bots.forecast import Forecast
from sangar.games.over_the_top.bots.goals import Tally
from sangar.games.over_the_top.bots.ground import LINES, SIGHTS, Array
from sangar.games.over_the_top.bots.networks import Network

_FIRE_TO_COME = 0.3
"""The share of its usual fire that an army is expected to make, whatever it can see now."""
_DAYLIGHT, _DARKEST = 750, 200
"""The visibilities that the networks were trained between."""
_LONG_GAME = 12


class _Fire(NamedTuple):
    """By unit, in mean kills."""

    dealt: Array
    """Against its best target."""
    taken: Array
    """If every enemy chose it."""


class Situation:
    def __init__(self, forecast: Forecast, side: int) -> None:
        self.forecast, self.side, battle = forecast, side, forecast.battle
        self.ours, self.theirs = battle.armies[side], battle.armies[1 - side]
        self.contest = Contest(forecast, [forecast.second & (n != side) for n in (0, 1)])
        self._on_table, self._fit = forecast.on_table(), forecast.fit()
        self._figures = forecast.strength.astype(np.float32) * battle.toughness
        self._usual = battle.usual_kills.take(battle.first_row + forecast.strength)
        first, second = (forecast.post[army] for army in battle.armies)
        lines = battle.lines.take(first[:, None] * battle.ground.size + second)
        back = battle.lines.take(second[:, None] * battle.ground.size + first)
        self._lines = lines, back
        self._now, self._soon = self._fire(battle.volley), self._fire(battle.after_a_move)
        of_units, of_side = self._unit_facts(), self._side_facts()
        self._names = [*of_units, *of_side]
        self.of_units = _stacked(of_units.values(), forecast.post.shape) * (forecast.strength > 0)
        """By fact and unit. All are 0 for a unit that is gone."""
        self.of_side = _stacked(of_side.values(), (forecast.copies,))

    def weights(self, kind: Kind, more_facts: Mapping[str, Array | float] = {}) -> Weights:
        of_units, names = self.of_units[:, self.ours], [*self._names, *more_facts]
        shape = of_units.shape[1:]
        of_side = np.broadcast_to(self.of_side[:, None], (len(self.of_side), *shape))
        facts = np.concatenate([of_units, of_side, _stacked(more_facts.values(), shape)])
        networks = self.forecast.networks[self.side]
        network: Network | None = networks and getattr(networks, kind)
        weights = network(facts) if network else np.zeros((len(PLAIN[kind]), *shape), np.float32)
        for n, plain in enumerate(PLAIN[kind].values()):
            for name, weight in plain.items():
                weights[n] += weight * facts[names.index(name)]
        return Weights(kind, facts, weights)

    def _fire(self, table: Array) -> _Fire:
        forecast, battle = self.forecast, self.forecast.battle
        rows = (battle.first_row + self._fit) * (battle.defences * LINES)
        defence, left = forecast.defence() * LINES, self._on_table.astype(np.float32)
        dealt, taken = [], []
        for side, lines in enumerate(self._lines):
            ours, theirs = battle.armies[side], battle.armies[1 - side]
            kills = np.minimum(table.take(rows[ours, None] + defence[theirs] + lines), left[theirs])
            kills *= battle.toughness[theirs]
            dealt.append(kills.max(1, initial=0))
            taken.append(kills.sum(0))
        return _Fire(np.concatenate(dealt), np.concatenate(taken[::-1]))

    def _unit_facts(self) -> dict[str, Array | float]:
        forecast, battle = self.forecast, self.forecast.battle
        absent = np.where(self._on_table, np.uint8(0), np.uint8(LINES - 1))
        nearest = np.concatenate(
            [
                np.maximum(lines, absent[theirs]).min(1, initial=LINES - 1)
                for lines, theirs in zip(self._lines, battle.armies[::-1], strict=True)
            ]
        )
        worth, concealed = forecast.stakes(self.side).worth[:, None, None], forecast.concealed()
        concealed[self.ours] = (forecast.cover[self.ours] > 0) & battle.rules.fog_of_war
        return {
            "present": 1,
            "figures": self._figures / 10,
            "firepower": self._usual / 1.5,
            "short_range": battle.short_range,
            "armoured": battle.armour > 0,
            "pace": battle.move / 75 - 2,
            "morale": 3 * battle.morale - 2,
            "bounty": battle.bounty,
            "cover": forecast.cover / 2,
            "concealed": concealed,
            "broken": forecast.broken,
            "shaken": forecast.strength <= battle.shaken_at,
            "waiting": (np.array(forecast.released) > forecast.turn)[:, None],
            "fire": self._now.dealt / 1.5,
            "fire_to_come": self._soon.dealt / 1.5,
            "threat": 2 * np.tanh(self._now.taken / 8),
            "threat_to_come": 2 * np.tanh(self._soon.taken / 8),
            "nearness": 2 / (1 + nearest * np.float32(battle.ground.step / SIGHTS / 200)),
            "stake": 2 * (worth * forecast.inside).sum(0),
            "claim": 4 * (worth * np.concatenate(self.contest.presence, 1)).max(0),
        }

    def _side_facts(self) -> dict[str, Array | float]:
        forecast, battle, rules = self.forecast, self.forecast.battle, self.forecast.battle.rules
        turns, worth = forecast.turns_left, forecast.stakes(self.side).worth
        figures, usual = self._by_side(self._figures), self._by_side(self._usual)
        fire = self._by_side(self._now.dealt + self._soon.dealt) / 2
        breaks_at = self._by_side(battle.size) // 4 * rules.army_breaks
        to_lose = np.maximum(self._by_side(forecast.strength + forecast.exited) - breaks_at, 0)
        to_lose = to_lose * figures / np.maximum(self._by_side(forecast.strength), 1)
        lasts = to_lose / (fire + _FIRE_TO_COME * usual + 0.1)[::-1]
        broken_in_time = np.minimum((turns - forecast.second / 2) / (lasts + 0.5) / 2, 1)
        now, expected = forecast.tally(), self.contest.expected_tally()
        held = expected.held[self.side] - expected.held[1 - self.side]
        return {
            "always": 1,
            "ending": 1 / turns,
            "last_turn": turns == 1,
            "turns": 2 * min(turns / _LONG_GAME, 1),
            "second": forecast.second,
            "last_word": forecast.second / turns**2,
            "has_goals": bool(worth.any()),
            "fog": rules.fog_of_war,
            "night": 1 - min(max(rules.visibility or _DAYLIGHT, _DARKEST) / _DAYLIGHT, 1),
            "few": 20 / (figures.sum(0) + 10),
            "more_figures": _ratio(figures, 3),
            "more_firepower": _ratio(usual, 0.3),
            "more_fire": _ratio(fire, 1),
            "outlasts": _ratio(lasts, 0.5),
            "we_break": broken_in_time[0],
            "they_break": broken_in_time[1],
            "ahead": self._lead(expected),
            "ahead_now": self._lead(now, sharpness=2),
            "ahead_after_our_move": self._lead(self._after_moves(now, [self.side]), sharpness=2),
            "ahead_after_both_moves": self._lead(self._after_moves(now, [0, 1]), sharpness=2),
            "goals_in_cover": (held * (worth * battle.goals.cover)[:, None]).sum(0),
        }

    def _by_side(self, by_unit: Array) -> Array:
        """Ours, then theirs."""
        return np.array([by_unit[self.ours].sum(0), by_unit[self.theirs].sum(0)])

    def _lead(self, tally: Tally, sharpness: float = 1) -> Array:
        scale = (-sharpness if self.side else sharpness) / self.forecast.battle.goals.usual_points
        return np.asarray(np.tanh(scale * self.forecast.lead(tally)))

    def _after_moves(self, now: Tally, sides: Collection[int]) -> Tally:
        """If those sides entered every goal that is within a move."""
        present, near = now.present.copy(), (self.contest.moves <= 1) & (self._fit > 0)
        for side in sides:
            present[side] = near[:, self.forecast.battle.armies[side]].any(1)
        return now._replace(held=present * (1 - present[::-1]), present=present)


def _stacked(facts: Collection[Array | float], shape: tuple[int, ...]) -> Array:
    found = np.empty((len(facts), *shape), np.float32)
    for n, fact in enumerate(facts):
        found[n] = fact
    return found


def _ratio(sides: Array, least: float) -> Array:
    return np.asarray(2 * np.tanh(np.log((sides[0] + least) / (sides[1] + least))))
