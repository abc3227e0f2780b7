"""This game's printed parts and odds calculator, as `sangar.interfaces.printing` describes."""

from collections.abc import Mapping

from sangar.games.afrika_korps.printing import counters, handouts, maps, play_aid
from sangar.games.afrika_korps.printing.calculator import CALCULATIONS
from sangar.games.afrika_korps.printing.handouts import before_set_up
from sangar.interfaces.printing import Part

__all__ = ["CALCULATIONS", "PARTS", "army_roster", "before_set_up", "calculators"]

PARTS: Mapping[str, Part] = {
    "card": Part("print.about.card", handouts.card, audience="each"),
    "roster": Part("print.ak.about.roster", handouts.rosters, audience="each"),
    "aid": Part("print.about.aid", play_aid.play_aid),
    "counters": Part("print.ak.about.counters", counters.counter_sheets, audience="umpire"),
    "map": Part("print.ak.about.map", maps.tiled_map),
}

army_roster = None
calculators = None
