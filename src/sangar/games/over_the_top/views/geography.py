"""The rules of hills, roads, rivers and bridges, each in a line."""

from sangar.core import Message
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.terrain import ROAD_BONUS

GEOGRAPHY = {
    kind: Message(f"ott.geography.{kind}", {"bonus": ROAD_BONUS}, "geography")
    for kind in ("hill", "road", "river", "bridge")
}


def geography(scenario: Scenario) -> dict[str, Message]:
    """The rules of the kinds that are on this table."""
    kinds = {piece.kind.id for piece in scenario.terrain}
    return {kind: rule for kind, rule in GEOGRAPHY.items() if kind in kinds}
