"""How the battle went."""

from collections import Counter

from sangar.core import Match
from sangar.over_the_top.rules import victory
from sangar.over_the_top.rules.state import State
from sangar.protocols.presentation import Sheet
from sangar.wording import Wording


def report(match: Match[State], words: Wording) -> Sheet:
    state = match.state
    scenario, sides = state.scenario, list(state.scenario.sides)
    began, left, kills, hundredths = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
    for unit in scenario.units:
        began[unit.side] += unit.strength
        left[unit.side] += state.units[unit.id].strength
    for entry in match.log.standing():
        for event in entry.events:
            if "expected" in event.params:
                killer = scenario.enemy_of(state.units[event.params["unit"]].side)
                kills[killer] += event.params["lost"]
                hundredths[killer] += event.params["expected"]
    score = victory.score(state)
    rows = {
        "ott.report.score": [str(score[side]) for side in sides],
        "ott.report.lost": [
            words("report.of", some=began[side] - left[side], all=began[side]) for side in sides
        ],
        "ott.report.destroyed": [words.number(victory.destroyed_by(state, s)) for s in sides],
        "ott.report.kills": [str(kills[side]) for side in sides],
        "ott.report.expected": [words.number(hundredths[side] / 100) for side in sides],
        "report.luck": [_luck(kills[s] - hundredths[s] / 100, words) for s in sides],
    }
    if not scenario.objectives and not any(score.values()):
        del rows["ott.report.score"]
    header = ["", *(words.names["side"][side] for side in sides)]
    return Sheet("", header, [[words(code), *cells] for code, cells in rows.items()])


def _luck(surplus: float, words: Wording) -> str:
    return words("report.surplus", surplus=round(surplus, 1))
