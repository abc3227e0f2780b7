"""How the battle went."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from sangar.core import Event, Match, total_of
from sangar.games.afrika_korps.rules import victory
from sangar.games.afrika_korps.rules.charts import at_most
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import Condition, Objective
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.views.briefing import terms
from sangar.i18n import Wording
from sangar.interfaces.views import TextTable


class _Gamble(NamedTuple):
    side: str
    chance: Fraction
    came_off: bool


def report(match: Match[State], words: Wording) -> TextTable:
    state, sides = match.state, list(match.state.scenario.sides)
    score = _score(state, words)
    rows = [*score, *_losses(state, words), *_luck(match, words)]
    header = ["", *(words.names["side"][side] for side in sides)]
    return TextTable("", header, rows, totals=[len(score) - 1])


def tally_of(piece: Piece) -> str:
    """The code of the count that its loss adds to, here and in the list of forces."""
    return "ak.report.steps-lost" if piece.type.is_unit else "ak.report.leaders-lost"


def _score(state: State, words: Wording) -> list[list[str]]:
    """Each line that either side has scored by, each condition, and then the total."""
    lines = [victory.score_lines(state, side) for side in state.scenario.sides]
    rows: dict[tuple[int, str, int], list[str]] = {}
    for column, own in enumerate(lines):
        seen = Counter[str]()
        for line in own:
            if line.subject == "leader" or not (line.times or line.part == "conditions"):
                continue
            label = _label(line, words)
            seen[label] += 1  # two conditions may have the same terms
            key = victory.Score._fields.index(line.part), label, seen[label]
            cells = rows.setdefault(key, ["0"] * len(lines))
            counted = isinstance(line.subject, str)
            cells[column] = (
                f"{line.times} × {line.each} = {line.points}" if counted else str(line.points)
            )
    total = [str(sum(line.points for line in own)) for own in lines]
    by_part = sorted(rows.items(), key=lambda row: row[0][0])
    return [*([label, *cells] for (_, label, _), cells in by_part), [words("report.total"), *total]]


def _label(line: victory.ScoreLine, words: Wording) -> str:
    subject = line.subject
    if isinstance(subject, Condition):
        return words("ak.report.condition", terms=terms(subject))
    if isinstance(subject, Objective):
        hex = name(subject.hex)
        place = f"{words.text(subject.name)} ({hex})" if subject.name else hex
        return words("ak.report.objective", place=place)
    if line.part == "exits":
        return words("ak.report.exits", edge=subject)
    return words(f"ak.report.loss.{subject}")


def _losses(state: State, words: Wording) -> Iterator[list[str]]:
    scenario = state.scenario
    began, lost = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for piece in scenario.pieces.values():
        began[tally_of(piece), piece.side] += piece.steps
    for side in scenario.sides:
        steps = victory.steps_lost(state, side)
        lost["ak.report.leaders-lost", side] = steps.pop("leader")
        lost["ak.report.steps-lost", side] = sum(steps.values())
    for code in ("ak.report.steps-lost", "ak.report.leaders-lost"):
        keys = [(code, side) for side in scenario.sides]
        if any(began[key] for key in keys):
            yield [words(code), *(words("report.of", some=lost[k], all=began[k]) for k in keys)]


def _luck(match: Match[State], words: Wording) -> list[list[str]]:
    state, sides = match.state, list(match.state.scenario.sides)
    rows: dict[str, list[str]] = {}
    events = [event for entry in match.log.standing() for event in entry.events]
    luck = dict.fromkeys(sides, Fraction(0))
    for code, gambles in (
        ("ak.report.attacks", [*_attacks(state, events)]),
        ("ak.report.checks", [*_checks(state, events)]),
    ):
        rows[code] = []
        for side in sides:
            got = sum(gamble.came_off for gamble in gambles if gamble.side == side)
            expected = sum(gamble.chance for gamble in gambles if gamble.side == side)
            rows[code].append(words("ak.report.against", got=got, expected=words.number(expected)))
            luck[side] += got - expected
    rows["report.luck"] = [words("report.surplus", surplus=luck[side]) for side in sides]
    return [[words(code), *cells] for code, cells in rows.items()]


def _attacks(state: State, events: list[Event]) -> Iterator[_Gamble]:
    """Each attack, and whether it got any result."""
    charts = state.scenario.charts
    by_code = {
        "ak.event.fires": charts.direct_fire,
        "ak.event.bombards": charts.bombardment,
        "ak.event.barrage": charts.bombardment,
        "ak.event.assault-roll": charts.assault,
    }
    for event in events:
        params = event.params
        if chart := by_code.get(event.code):
            misses = chart.odds[params["column"]].get("-", Fraction(0))
            yield _Gamble(params["side"], 1 - misses, params["result"] != "-")
        elif event.code == "ak.event.anti-tank":
            need = charts.values["anti-tank-step-on"] - total_of(event.rolls[-1].modifiers)
            yield _Gamble(params["side"], 1 - at_most(need - 1), params["result"] != "miss")


def _checks(state: State, events: list[Event]) -> Iterator[_Gamble]:
    for event in events:
        if event.rolls and event.rolls[-1].purpose == "ak.roll.morale":
            need = event.params["morale"] - total_of(event.rolls[-1].modifiers)
            side = state.pieces[event.params["piece"]].side
            yield _Gamble(side, at_most(need), event.rolls[-1].total <= need)
