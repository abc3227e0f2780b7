"""This game as `sangar.interfaces.printing` asks for it."""

from collections.abc import Mapping

from sangar.games.afrika_korps.printing import aid, counters, leaflets, maps
from sangar.games.afrika_korps.printing.calculator import CALCULATIONS
from sangar.interfaces.printing import Part

__all__ = ["CALCULATIONS", "PARTS", "army_roster"]

PARTS: Mapping[str, Part] = {
    "card": Part("print.about.card", leaflets.card),
    "roster": Part("print.ak.about.roster", leaflets.rosters),
    "aid": Part("print.about.aid", aid.play_aid),
    "counters": Part("print.ak.about.counters", counters.counter_sheets),
    "map": Part("print.ak.about.map", maps.poster),
}

army_roster = None
