"""The options of a new game."""

from collections.abc import Mapping
from typing import NamedTuple

from sangar.core import JsonObject
from sangar.games.over_the_top.briefing import rules_in_force
from sangar.games.over_the_top.game import OverTheTop
from sangar.i18n import Wording
from sangar.interfaces.views import Switch

__all__ = ["rules_in_force", "switched", "switches"]


class _HouseRule(NamedTuple):
    on: object
    off: object


_HOUSE_RULES = {
    "army_breaks": _HouseRule(True, False),
    "cover_removes": _HouseRule("shots", "hits"),
    "melee_hits_kill": _HouseRule(True, False),
}


def switches(game: OverTheTop, words: Wording) -> list[Switch]:
    def switch(key: str, rule: str, on: bool) -> Switch:
        label, detail = words(f"ott.switch.{key}"), words(f"ott.switch.{key}.detail")
        return Switch(key, label, detail, rule, on, changes_print=True)

    scenario = game.scenario
    free_battle = not any(side.edge for side in scenario.sides.values())
    offered = [switch("objectives", "victory", True)] if free_battle and scenario.objectives else []
    return offered + [
        switch(key, "house-rules", getattr(scenario.rules, key) == rule.on)
        for key, rule in _HOUSE_RULES.items()
    ]


def switched(scenario: JsonObject, switches: Mapping[str, bool]) -> JsonObject:
    rules = {
        key: rule.on if switches[key] else rule.off
        for key, rule in _HOUSE_RULES.items()
        if key in switches
    }
    scenario = scenario | {"rules": scenario.get("rules", {}) | rules}
    return scenario if switches.get("objectives", True) else scenario | {"objectives": []}
