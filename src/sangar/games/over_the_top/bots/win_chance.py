"""A side's chance of winning from any position. `benchmarks/win_chance.py` fits the weights.

Rollouts finish the turn, and `Outlook` judges where they end. The fit corrects that for what the
rollouts simplify, from games played by the true rules.
"""

from collections.abc import Mapping
from math import log
from pathlib import Path

import numpy as np

from sangar.bots.win_chance import WinModel
from sangar.games.over_the_top.bots.belief import with_edges
from sangar.games.over_the_top.bots.forecast import Forecast, forecast_of, place_the_unseen
from sangar.games.over_the_top.bots.networks import trained
from sangar.games.over_the_top.bots.outlook import between_turns, by_first_side
from sangar.games.over_the_top.bots.rollouts import finish_turn
from sangar.games.over_the_top.rules.state import State

_ROLLOUTS = 96
_STREAM_STEP = 677
"""Every position gets the same dice, so that two can be compared."""
_NEVER_SURE = 0.002


def features(state: State, side: str) -> Mapping[str, float]:
    state = with_edges(state)
    forecast = forecast_of(state, trained())
    battle, chance = forecast.battle, _chance_for_side_0(state, forecast)
    log_odds = log((chance + _NEVER_SURE) / (1 - chance + _NEVER_SURE))
    first, second = ((forecast.strength * battle.toughness)[army].sum() for army in battle.armies)
    found = {
        "outlook": log_odds,
        "outlook_under_fog": log_odds * battle.rules.fog_of_war,
        "outlook_at_the_end": log_odds / forecast.turns_left,
        "figures": log((first + 3) / (second + 3)) * (1 - 1 / forecast.turns_left),
    }
    return {name: value if side == battle.sides[0] else -value for name, value in found.items()}


def _chance_for_side_0(state: State, start: Forecast) -> float:
    forecast, side = start.take(np.zeros(_ROLLOUTS, np.intp)), start.battle.sides.index(state.side)
    forecast.stream = np.arange(_ROLLOUTS) * _STREAM_STEP
    place_the_unseen(forecast, state, forecast.stream)
    if state.phase == "initiative":
        chances = [float(each.points.mean()) for each in by_first_side(forecast, trained())]
        return min(chances) if side else max(chances)
    if not state.is_setting_up:
        done = [fired.unit for fired in state.fired] if state.phase == "shooting" else state.acted
        phase = "movement" if state.phase == "deployment" else state.phase
        finish_turn(forecast, side, phase, [forecast.battle.number[id] for id in done])
    return float(between_turns(forecast, trained()).points.mean())


WIN_MODEL = WinModel(features, lambda state: state.result, Path(__file__).with_suffix(".toml"))
