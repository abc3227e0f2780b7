"""Figures to cut out, for those who lack miniatures, and markers."""

from sangar.drawing.svg import centred, element, label
from sangar.games.over_the_top.drawing import side_colours
from sangar.games.over_the_top.drawing.figure_parts import IVORY
from sangar.games.over_the_top.drawing.markers import draw_gap
from sangar.games.over_the_top.drawing.pieces import draw_figure, figure_roles
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.printing.play_aid_traits import templates
from sangar.games.over_the_top.rules.measuring import BASE, RADIUS
from sangar.i18n import Wording
from sangar.interfaces.printing import Counter, Counters, TiledMap

CARD, ALARM, SPENT = "#f4ecd8", "#d5170f", "#55565a"
_GAPS_EACH = 3
"""The markers for each unit that crushes wire."""


def counter_sheets(game: OverTheTop, words: Wording) -> list[Counters | TiledMap]:
    scenario, counters = game.scenario, []
    for unit in scenario.units:
        back = _token(unit.id.upper(), side_colours(scenario)[unit.side], 9)
        for role in figure_roles(unit):
            figure = draw_figure(scenario, unit.side, role)
            counters.append(Counter(centred(BASE, figure), back, CARD))
    broken = _token(words("ott.text.state.broken").capitalize(), ALARM, 5)
    acted = _token(words("print.ott.acted"), SPENT, 5)
    counters += [Counter(broken, acted, CARD)] * len(scenario.units)
    for unit in scenario.units if scenario.rules.fog_of_war else ():
        colour = side_colours(scenario)[unit.side]
        last_seen = _token(words("print.last-seen").capitalize(), colour, 4.5)
        counters.append(Counter(last_seen, _token(f"{unit.id.upper()}?", colour, 8), CARD))
    gap = centred(BASE, draw_gap(BASE), label(words("print.ott.gap"), 2j, 6, IVORY, room=BASE - 3))
    crushers = sum(unit.bought.type.crushes_wire for unit in scenario.units)
    counters += [Counter(gap, gap, CARD)] * _GAPS_EACH * crushers
    used = _token(words("print.ott.used"), SPENT, 5)
    weapons = (arm for unit in scenario.units for arm in {unit.weapon, *unit.teams})
    counters += [Counter(used, used, CARD)] * sum(arm.one_use for arm in weapons)
    return [Counters(BASE, counters), *templates(scenario)]


def _token(text: str, colour: str, size: float) -> str:
    base = element("circle", r=RADIUS, fill=colour)
    return centred(BASE, base, label(text, 0.35j * size, size, IVORY, room=BASE - 3))
