"""How the battle went."""

from collections import Counter
from collections.abc import Sequence

from sangar.core import Match
from sangar.core.log import Entry
from sangar.core.patches import patched
from sangar.games.over_the_top.rules import victory
from sangar.games.over_the_top.rules.state import State
from sangar.i18n import Wording
from sangar.interfaces.views import TextTable


def report(match: Match[State], words: Wording) -> TextTable:
    state, entries = match.state, match.log.standing()
    score = _score(state, words)
    header = ["", *(words.names["side"][side] for side in state.scenario.sides)]
    rows = score + _losses_and_luck(state, entries, words)
    return TextTable("", header, rows, totals=[len(score) - 1] if score else [])


def _score(state: State, words: Wording) -> list[list[str]]:
    """Each line and then the total, or nothing in a game with no points to score."""
    rows, number = [], 0
    for objective, points, holder in victory.score_lines(state):
        if objective:
            number += 1
            place = words.text(objective.name) if objective.name else number
            label = words("ott.report.objective", place=place)
        else:
            label = words("ott.report.start")
        rows.append([label, *(str(points * (side == holder)) for side in state.scenario.sides)])
    return rows and [*rows, [words("report.total"), *map(str, victory.score(state).values())]]


def _losses_and_luck(state: State, entries: Sequence[Entry], words: Wording) -> list[list[str]]:
    scenario, sides = state.scenario, list(state.scenario.sides)
    began, left, killed, hundredths = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
    # A game that was opened at a position has no log of how its earlier losses came about.
    logged = Counter[str]()
    first = patched({}, entries[0].patch)["units"]
    for unit in scenario.units:
        began[unit.side] += unit.strength
        logged[unit.side] += first[unit.id]["count"]
        left[unit.side] += state.units[unit.id].strength
    for event in (event for entry in entries for event in entry.events):
        if "expected" in event.params:
            side = state.units[event.params["unit"]].side
            killed[side] += event.params["lost"]
            hundredths[side] += event.params["expected"]
    enemies = [scenario.enemy_of(side) for side in sides]
    rows = {
        "ott.report.lost": [
            words("report.of", some=began[s] - left[s], all=began[s]) for s in sides
        ],
        "ott.report.killed": [str(killed[s]) for s in sides],
        "ott.report.fled": [str(logged[s] - killed[s] - left[s]) for s in sides],
        "ott.report.earlier": [str(began[s] - logged[s]) for s in sides],
        "ott.report.destroyed": [words.number(victory.destroyed_by(state, s)) for s in sides],
        "ott.report.kills": [str(killed[enemy]) for enemy in enemies],
        "ott.report.expected": [words.number(hundredths[enemy] / 100) for enemy in enemies],
        "report.luck": [_luck(killed[enemy] - hundredths[enemy] / 100, words) for enemy in enemies],
    }
    if began == logged:
        del rows["ott.report.earlier"]
    return [[words(code), *cells] for code, cells in rows.items()]


def _luck(surplus: float, words: Wording) -> str:
    return words("report.surplus", surplus=round(surplus, 1))
