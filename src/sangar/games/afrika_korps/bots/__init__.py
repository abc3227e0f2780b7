"""How the computer plays Afrika Korps. All three levels are `Player`, with more or less skill."""

from collections.abc import Callable, Mapping
from random import Random
from typing import TypeVar

from sangar.bots import Advice, Memory, Policy
from sangar.core import Match
from sangar.games.afrika_korps.bots import weights
from sangar.games.afrika_korps.bots.player import Player
from sangar.games.afrika_korps.bots.recruit import Recruit
from sangar.games.afrika_korps.bots.veteran import Veteran
from sangar.games.afrika_korps.rules.state import State

_Kept = TypeVar("_Kept", bound=Player | Veteran)


def _as_recruit(match: Match[State], random: Random, memory: Memory) -> Advice:
    return _recall(match.state, memory, Recruit).advise(match.state, random)


def _as_regular(match: Match[State], random: Random, memory: Memory) -> Advice:
    player = _recall(match.state, memory, lambda side: Player(side, weights.regular()))
    return player.advise(match.state, random)


def _as_veteran(match: Match[State], random: Random, memory: Memory) -> Advice:
    return _recall(match.state, memory, Veteran).advise(match, random)


BOTS: Mapping[str, Policy] = {
    "recruit": _as_recruit,
    "regular": _as_regular,
    "veteran": _as_veteran,
}


def _recall(state: State, memory: Memory, make: Callable[[str], _Kept]) -> _Kept:
    """The one in the memory, unless that is of another battle or of a later moment."""
    side, scenario = state.to_act or state.side, state.scenario
    grid = scenario.grid.columns, scenario.grid.rows
    battle = grid, scenario.objectives, scenario.turns, scenario.rosters[side]
    moment = state.phase != "setup", state.turn, len(state.this_turn.tally)
    if memory.get("battle") != battle or memory["moment"] > moment:
        memory["battle"], memory["player"] = battle, make(side)
    memory["moment"] = moment
    player: _Kept = memory["player"]
    return player
