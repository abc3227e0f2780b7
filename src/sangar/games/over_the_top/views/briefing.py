"""The aims, the rules in force, a new game's switches, and the report at the end."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sangar.core import JsonObject, Match, Message
from sangar.core.log import Entry
from sangar.core.patches import patched
from sangar.core.victory import UNGRADED, Award, Condition
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules import victory
from sangar.games.over_the_top.rules.army import Budget, Limit
from sangar.games.over_the_top.rules.scenario import HouseRules, Objective, Scenario, printed_turns
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import ROAD_BONUS
from sangar.games.over_the_top.rules.victory import ScoreLine, score_lines
from sangar.games.over_the_top.views.conditions import victory_text
from sangar.games.over_the_top.views.formations import event_rules
from sangar.games.over_the_top.views.markers_text import bombardment_rules
from sangar.games.over_the_top.views.type_text import list_rules
from sangar.i18n import Wording
from sangar.interfaces.scenario_events import special_rules
from sangar.interfaces.views import RuleInForce, Switch, TextTable, changed_first

GEOGRAPHY = {
    kind: Message(f"ott.geography.{kind}", {"bonus": ROAD_BONUS}, "geography")
    for kind in ("hill", "road", "river", "bridge")
}


class _SwitchValues(NamedTuple):
    on: object
    off: object


_SWITCHED_RULES = {
    "fog_of_war": _SwitchValues(True, False),
    "army_breaks": _SwitchValues(True, False),
    "cover_removes": _SwitchValues("shots", "hits"),
    "melee_hits_kill": _SwitchValues(True, False),
}
_PRINTED_VICTORY: JsonObject = {"objectives": [], "conditions": [], "victory": {}}
_CHAPTERS = {"visibility": "sight", "fog_of_war": "fog-of-war"}
"""Where the rulebook has those that are not among its house rules."""


def ways_to_score(scenario: Scenario) -> list[ScoreLine]:
    return score_lines(State(scenario, {}, {}, "over", ""))


def is_scored(scenario: Scenario) -> bool:
    return bool(ways_to_score(scenario)) or any(event.score for event in scenario.events)


def aims(scenario: Scenario, words: Wording, *, listing: bool = True) -> str:
    """How to win. Without `listing` the conditions are left out, for a page that shows them."""
    text = victory_text(scenario, words)
    graded = [words.say(each) for each in (*text.grades(), *(text.listed() if listing else ()))]
    first = words("ott.victory.destroy") if scenario.grading.needs else _scoring(scenario, words)
    return " ".join([first, *graded])


def _scoring(scenario: Scenario, words: Wording) -> str:
    lines = ways_to_score(scenario)
    sentences = [
        words("ott.aim.points" if is_scored(scenario) else "ott.aim.destroy", turns=scenario.turns)
    ]
    if at_stake := [line.points for line in lines if isinstance(line.subject, Objective)]:
        sentences.append(words("ott.aim.objectives", points=sum(at_stake)))
    sentences += [
        words("ott.aim.start", side=line.side, points=line.points)
        for line in lines
        if line.subject is None
    ]
    if scenario.conditions:
        sentences.append(words("ott.victory.aim"))
    return " ".join(sentences)


def rules_in_force(game: OverTheTop, words: Wording) -> list[RuleInForce]:
    return changed_first(
        [
            *special_rules(game.document, words),
            *event_rules(game.scenario, words),
            *_house_rules(game.scenario, words),
            *list_rules(game.scenario.types, words),
            *_scenario_rules(game.scenario, words),
        ]
    )


def _house_rules(scenario: Scenario, words: Wording) -> Iterator[RuleInForce]:
    for key, value in scenario.rules._asdict().items():
        changed = value != getattr(HouseRules(), key)
        text = words(f"ott.rule.{key}-{'on' if changed else 'off'}", value=value)
        rule = _CHAPTERS.get(key, "house-rules")
        yield RuleInForce(text, rule, "changed" if changed else "usual", key)


def _scenario_rules(scenario: Scenario, words: Wording) -> Iterator[RuleInForce]:
    yield from budget_rules(scenario, words)
    points = max(scenario.budget(side).points for side in scenario.sides)
    printed = printed_turns(points)
    length = {"points": points, "printed": printed}
    if scenario.turns == printed:
        yield RuleInForce(words("ott.rule.turns-off", **length), "victory", "usual")
    else:
        text = words("ott.rule.turns-on", turns=scenario.turns, **length)
        yield RuleInForce(text, "victory", "changed")
    if scenario.conditions or scenario.grading != UNGRADED:
        yield RuleInForce(words("ott.victory.in-force"), "conditions", "changed")
    elif lines := ways_to_score(scenario):
        switch = "objectives" if all(line.subject for line in lines) else None
        yield RuleInForce(words("ott.rule.objectives"), "victory", "changed", switch)
    yield from bombardment_rules(scenario, words)
    regraded = (piece for piece in scenario.terrain if piece.grade != piece.kind.usual_class)
    for kind, grade in dict.fromkeys((piece.kind, piece.grade) for piece in regraded):
        text = words("ott.rule.class", kind=kind.id, now=grade.id, was=kind.usual_class.id)
        yield RuleInForce(text, "terrain", "changed")


def budget_rules(scenario: Scenario, words: Wording) -> Iterator[RuleInForce]:
    """A line for each side, unless both simply have the scenario's points."""
    budgets = {side: scenario.budget(side) for side in scenario.sides}
    if all(budget == Budget(scenario.points) for budget in budgets.values()):
        return
    for side, (points, limits) in budgets.items():
        listed = ". ".join(limit_text(limit, words) for limit in limits)
        code = "ott.budget.limited" if limits else "ott.budget.points"
        yield RuleInForce(words(code, side=side, points=points, limits=listed), "army", "changed")


def limit_text(limit: Limit, words: Wording) -> str:
    if limit.most is None:
        code = "ott.budget.at-least"
    elif limit.least:
        code = "ott.budget.between"
    else:
        code = "ott.budget.at-most" if limit.most else "ott.budget.none"
    text = words(code, type=limit.of.name, least=limit.least, most=limit.most)
    return text[:1].upper() + text[1:]


def geography(scenario: Scenario) -> dict[str, Message]:
    """The rules of the kinds that are on this table."""
    kinds = {piece.kind.id for piece in scenario.terrain}
    return {kind: rule for kind, rule in GEOGRAPHY.items() if kind in kinds}


def report(match: Match[State], words: Wording) -> TextTable:
    state, entries = match.state, match.log.standing()
    score = _score(state, words)
    header = ["", *(words.names["side"][side] for side in state.scenario.sides)]
    rows = score + _losses_and_luck(state, entries, words)
    return TextTable("", header, rows, totals=[len(score) - 1] if score else [])


def _score(state: State, words: Wording) -> list[list[str]]:
    """A row for each way to score and one for the total; none if there is nothing to score."""
    rows, number, text = [], 0, victory_text(state.scenario, words)
    if state.scenario.grading.needs:
        return text.report_rows(list(state.scenario.sides), victory.times_of(state))
    for subject, points, holder in victory.score_lines(state):
        if isinstance(subject, Objective):
            number += 1
            if not points:  # it counts only towards a condition
                continue
            place = words.text(subject.name) if subject.name else number
            label = words("ott.report.objective", place=place)
        elif isinstance(subject, Condition):
            label = text.label(subject)
        elif isinstance(subject, Award):
            label = words.text(subject.reason) if subject.reason else words("winning.award")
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


def switches(game: OverTheTop, words: Wording) -> list[Switch]:
    def switch(key: str, rule: str, on: bool) -> Switch:
        label, detail = words(f"ott.switch.{key}"), words(f"ott.switch.{key}.detail")
        return Switch(key, label, detail, rule, on, changes_print=True)

    scenario = game.scenario
    free_battle = not any(side.edge for side in scenario.sides.values())
    optional = (
        free_battle and scenario.objectives and not scenario.conditions and not scenario.events
    )
    offered = [switch("objectives", "victory", True)] if optional else []
    return offered + [
        switch(key, _CHAPTERS.get(key, "house-rules"), getattr(scenario.rules, key) == rule.on)
        for key, rule in _SWITCHED_RULES.items()
    ]


def switched(scenario: JsonObject, switches: Mapping[str, bool]) -> JsonObject:
    rules = {
        key: rule.on if switches[key] else rule.off
        for key, rule in _SWITCHED_RULES.items()
        if key in switches
    }
    scenario = scenario | {"rules": scenario.get("rules", {}) | rules}
    return scenario if switches.get("objectives", True) else scenario | _PRINTED_VICTORY
