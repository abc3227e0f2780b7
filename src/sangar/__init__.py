"""Sangar, a referee for tabletop wargames. The names exported here are its public API."""

from sangar import rl
from sangar.api import bot, load, position, scenarios, start
from sangar.core import DiceNeeded, InvalidFile, Refusal, SangarError
from sangar.core.public import Match
from sangar.games.afrika_korps.position import AfrikaKorpsPosition
from sangar.games.over_the_top.position import OverTheTopPosition

__all__ = [
    "AfrikaKorpsPosition",
    "DiceNeeded",
    "InvalidFile",
    "Match",
    "OverTheTopPosition",
    "Refusal",
    "SangarError",
    "bot",
    "load",
    "position",
    "rl",
    "scenarios",
    "start",
]
