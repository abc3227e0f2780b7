"""Sangar, a referee for tabletop wargames. The names exported here are its public API."""

from sangar import rl
from sangar.catalog import bot, load, scenarios, start
from sangar.core import DiceNeeded, InvalidFile, Match, Refusal, SangarError

__all__ = [
    "DiceNeeded",
    "InvalidFile",
    "Match",
    "Refusal",
    "SangarError",
    "bot",
    "load",
    "rl",
    "scenarios",
    "start",
]
