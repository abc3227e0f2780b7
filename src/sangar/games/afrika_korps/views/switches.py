"""The options of a new game."""

from collections.abc import Mapping

from sangar.core import JsonObject
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.views.briefing import OPTIONS, rules_in_force
from sangar.i18n import Wording
from sangar.interfaces.views import Switch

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
