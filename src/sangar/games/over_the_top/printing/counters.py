"""Figures to cut out, for those who lack miniatures, and markers."""

from sangar.drawing.svg import centred, element, label
from sangar.games.over_the_top.drawing import side_colours
from sangar.games.over_the_top.drawing.pieces import IVORY, draw_figure, figure_roles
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
    return [Counters(BASE, counters + [Counter(broken, acted, CARD)] * len(scenario.units))]


def _token(text: str, colour: str, size: float) -> str:
    base = element("circle", r=RADIUS, fill=colour)
    return centred(BASE, base, label(text, 0.35j * size, size, IVORY, room=BASE - 3))
