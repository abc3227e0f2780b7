"""Sangar, a referee for tabletop wargames. The names exported here are its public API."""

from sangar import rl
from sangar.afrika_korps.position import AfrikaKorpsPosition
from sangar.catalog import bot, load, position, scenarios, start
from sangar.core import DiceNeeded, InvalidFile, Match, Refusal, SangarError
from sangar.over_the_top.position import OverTheTopPosition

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
