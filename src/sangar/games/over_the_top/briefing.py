"""How to win and the rules in force, read from what the referee plays by."""

from collections.abc import Iterator

from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.scenario import HouseRules, Scenario, printed_turns
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.victory import ScoreLine, score_lines
from sangar.i18n import Wording
from sangar.interfaces.views import RuleInForce, changed_first


def ways_to_score(scenario: Scenario) -> list[ScoreLine]:
    return score_lines(State(scenario, {}, {}, "over", ""))


def aims(scenario: Scenario, words: Wording) -> str:
    lines = ways_to_score(scenario)
    sentences = [words("ott.aim.points" if lines else "ott.aim.destroy", turns=scenario.turns)]
    if at_stake := [line.points for line in lines if line.objective]:
        sentences.append(words("ott.aim.objectives", points=sum(at_stake)))
    sentences += [
        words("ott.aim.start", side=line.side, points=line.points)
        for line in lines
        if not line.objective
    ]
    return " ".join(sentences)


def rules_in_force(game: OverTheTop, words: Wording) -> list[RuleInForce]:
    return changed_first([*_house_rules(game.scenario, words), *_terms(game.scenario, words)])


def _house_rules(scenario: Scenario, words: Wording) -> Iterator[RuleInForce]:
    for key, value in scenario.rules._asdict().items():
        changed = value != getattr(HouseRules(), key)
        text = words(f"ott.rule.{key}-{'on' if changed else 'off'}", value=value)
        rule = "sight" if key == "visibility" else "house-rules"
        yield RuleInForce(text, rule, "changed" if changed else "usual", key)


def _terms(scenario: Scenario, words: Wording) -> Iterator[RuleInForce]:
    printed = printed_turns(scenario.points)
    length = {"points": scenario.points, "printed": printed}
    if scenario.turns == printed:
        yield RuleInForce(words("ott.rule.turns-off", **length), "victory", "usual")
    else:
        text = words("ott.rule.turns-on", turns=scenario.turns, **length)
        yield RuleInForce(text, "victory", "changed")
    if lines := ways_to_score(scenario):
        switch = "objectives" if all(line.objective for line in lines) else None
        yield RuleInForce(words("ott.rule.objectives"), "victory", "changed", switch)
    regraded = (piece for piece in scenario.terrain if piece.grade != piece.kind.usual_class)
    for kind, grade in dict.fromkeys((piece.kind, piece.grade) for piece in regraded):
        text = words("ott.rule.class", kind=kind.id, now=grade.id, was=kind.usual_class.id)
        yield RuleInForce(text, "terrain", "changed")
