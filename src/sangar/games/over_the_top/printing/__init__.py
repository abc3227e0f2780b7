"""This game's printed parts and odds calculator, as `sangar.interfaces.printing` describes."""

from collections.abc import Mapping

from sangar.games.over_the_top.printing import counters, handouts, maps, play_aid
from sangar.games.over_the_top.printing.calculator import CALCULATIONS, calculators
from sangar.games.over_the_top.printing.handouts import army_roster, before_set_up
from sangar.interfaces.printing import Part

__all__ = ["CALCULATIONS", "PARTS", "army_roster", "before_set_up", "calculators"]

PARTS: Mapping[str, Part] = {
    "card": Part("print.about.card", handouts.card, audience="each"),
    "roster": Part("print.ott.about.roster", handouts.rosters, audience="each"),
    "aid": Part("print.about.aid", play_aid.play_aid),
    "counters": Part("print.ott.about.counters", counters.counter_sheets, audience="umpire"),
    "map": Part("print.ott.about.map", maps.measured_plan),
    "tiles": Part("print.ott.about.tiles", maps.tiled_map, usual=False),
}
