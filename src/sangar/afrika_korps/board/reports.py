"""How the battle went."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from sangar.afrika_korps.rules import victory
from sangar.afrika_korps.rules.charts import at_most
from sangar.afrika_korps.rules.state import State
from sangar.core import Event, Match, total_of
from sangar.protocols.presentation import Sheet
from sangar.wording import Wording


class _Gamble(NamedTuple):
    side: str
    chance: Fraction
    came_off: bool


def report(match: Match[State], words: Wording) -> Sheet:
    state, sides = match.state, list(match.state.scenario.sides)
    parts = {side: victory.score_parts(state, side)._asdict() for side in sides}
    rows = {
        f"ak.report.{part}": [str(parts[side][part]) for side in sides]
        for part in victory.Score._fields
        if any(parts[side][part] for side in sides)
    }
    rows["ak.report.steps-lost"] = [_steps_lost(state, side, words) for side in sides]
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
    header = ["", *(words.names["side"][side] for side in sides)]
    return Sheet("", header, [[words(code), *cells] for code, cells in rows.items()])


def _steps_lost(state: State, side: str, words: Wording) -> str:
    began = [p for p in state.scenario.pieces.values() if p.side == side and p.type.is_unit]
    now = (state.pieces[piece.id] for piece in began)
    left = sum(piece.steps for piece in now if piece.status in ("on-map", "waiting", "exited"))
    steps = sum(piece.steps for piece in began)
    return words("report.of", some=steps - left, all=steps)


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
