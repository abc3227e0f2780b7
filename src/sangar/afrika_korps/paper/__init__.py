"""This game as `sangar.protocols.paper` asks for it."""

from collections.abc import Mapping

from sangar.afrika_korps.paper import aid, counters, leaflets, maps
from sangar.afrika_korps.paper.calculator import CALCULATIONS
from sangar.protocols.paper import Part

__all__ = ["CALCULATIONS", "PARTS", "army_roster"]

PARTS: Mapping[str, Part] = {
    "card": Part("print.about.card", leaflets.card),
    "roster": Part("print.ak.about.roster", leaflets.rosters),
    "aid": Part("print.about.aid", aid.play_aid),
    "counters": Part("print.ak.about.counters", counters.counter_sheets),
    "map": Part("print.ak.about.map", maps.poster),
}

army_roster = None
