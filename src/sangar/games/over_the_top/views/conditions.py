"""What each victory condition asks, in words."""

from collections.abc import Iterator

from sangar.core.victory import Condition
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.i18n import Message, Wording
from sangar.interfaces.victory import VictoryText


def victory_text(scenario: Scenario, words: Wording) -> VictoryText:
    def asks(condition: Condition) -> list[Message]:
        return [*_ground(scenario, condition, words), *_figures(scenario, condition, words)]

    return VictoryText(scenario.conditions, scenario.grading, scenario.turns, asks, words)


def conditions_at(scenario: Scenario, objective: int) -> Iterator[Message]:
    for n, condition in enumerate(scenario.conditions, 1):
        if objective in condition.holds + condition.clear:
            facts = {"objective": objective + 1, "number": n}
            yield Message("ott.victory.ground", facts, "conditions")


def place_name(scenario: Scenario, index: int, words: Wording) -> str:
    """An objective's name, or else its number. A draft may give a number that none has."""
    name = scenario.objectives[index].name if index < len(scenario.objectives) else None
    return words.text(name) if name else words("ott.victory.objective", number=index + 1)


def _ground(scenario: Scenario, condition: Condition, words: Wording) -> Iterator[Message]:
    if places := [place_name(scenario, n, words) for n in condition.holds]:
        some = condition.places_needed < len(places)
        code = "ott.victory.holds-some" if some else "ott.victory.holds"
        yield Message(code, {"places": places, "count": condition.at_least})
    if places := [place_name(scenario, n, words) for n in condition.clear]:
        code = "ott.victory.clear-within" if condition.within else "ott.victory.clear"
        yield Message(code, {"places": places, "within": condition.within})


def _figures(scenario: Scenario, condition: Condition, words: Wording) -> Iterator[Message]:
    types = scenario.types.units
    kinds = [words.text(types[id].name) if id in types else id for id in condition.kinds]
    for code, count in (
        ("ott.victory.inflicts", condition.inflicts),
        ("ott.victory.suffers", condition.suffers_at_most),
        ("ott.exit.asks", condition.exits if condition.edge else None),
    ):
        if count is not None:
            of = "ott.victory.figures-of" if kinds else "ott.victory.figures"
            figures = Message(of, {"count": count, "kinds": kinds})
            yield Message(code, {"figures": figures, "edge": condition.edge})
