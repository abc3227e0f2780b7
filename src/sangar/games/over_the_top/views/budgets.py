"""Each side's points and limits, in words."""

from collections.abc import Iterator

from sangar.games.over_the_top.rules.budget import Budget, Limit
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.i18n import Wording
from sangar.interfaces.views import RuleInForce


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
