"""The options of a new game."""

from collections.abc import Mapping

from sangar.afrika_korps.briefing import OPTIONS, rules_in_force
from sangar.afrika_korps.game import AfrikaKorps
from sangar.core import JsonObject
from sangar.protocols.presentation import Switch
from sangar.wording import Wording

__all__ = ["rules_in_force", "switched", "switches"]


def switches(game: AfrikaKorps, words: Wording) -> list[Switch]:
    return [
        Switch(
            key,
            words(f"ak.switch.{key}"),
            words(f"ak.switch.{key}.detail"),
            key.replace("_", "-"),
            game.document["rules"][key],
        )
        for key in OPTIONS
    ]


def switched(scenario: JsonObject, switches: Mapping[str, bool]) -> JsonObject:
    chosen = {key: switches[key] for key in OPTIONS if key in switches}
    return scenario | {"rules": scenario.get("rules", {}) | chosen}
