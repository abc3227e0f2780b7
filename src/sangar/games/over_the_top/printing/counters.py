"""Figures to cut out, for those who lack miniatures, and markers."""

from sangar.drawing.svg import centred, element, label
from sangar.games.over_the_top.drawing import side_colours
from sangar.games.over_the_top.drawing.figure_parts import IVORY
from sangar.games.over_the_top.drawing.pieces import draw_figure, figure_roles
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.measuring import BASE, RADIUS
from sangar.i18n import Wording
from sangar.interfaces.printing import Counter, Counters

CARD, ALARM, SPENT = "#f4ecd8", "#d5170f", "#55565a"


def counter_sheets(game: OverTheTop, words: Wording) -> list[Counters]:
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
    return [Counters(BASE, counters)]


def _token(text: str, colour: str, size: float) -> str:
    base = element("circle", r=RADIUS, fill=colour)
    return centred(BASE, base, label(text, 0.35j * size, size, IVORY, room=BASE - 3))
