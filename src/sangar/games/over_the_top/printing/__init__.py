"""This game as `sangar.interfaces.printing` asks for it."""

from collections.abc import Mapping

from sangar.games.over_the_top.printing import aid, counters, leaflets, plans
from sangar.games.over_the_top.printing.calculator import CALCULATIONS
from sangar.games.over_the_top.printing.leaflets import army_roster
from sangar.interfaces.printing import Part

__all__ = ["CALCULATIONS", "PARTS", "army_roster"]

PARTS: Mapping[str, Part] = {
    "card": Part("print.about.card", leaflets.card),
    "roster": Part("print.ott.about.roster", leaflets.rosters),
    "aid": Part("print.about.aid", aid.play_aid),
    "counters": Part("print.ott.about.counters", counters.counter_sheets),
    "map": Part("print.ott.about.map", plans.measured_plan),
    "tiles": Part("print.ott.about.tiles", plans.poster, usual=False),
}
