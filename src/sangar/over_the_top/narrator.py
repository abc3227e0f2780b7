"""The game in words."""

from collections.abc import Sequence

from sangar.core import JsonObject
from sangar.over_the_top.game import OverTheTop
from sangar.over_the_top.rules.army import Unit
from sangar.over_the_top.rules.scenario import Side
from sangar.presenting import Sheet
from sangar.wording import Names, Wording, catalogue


def names(game: OverTheTop, words: Wording) -> Names:
    return {
        "side": {side.id: _side_name(side, words) for side in game.scenario.sides.values()},
        "piece": {unit.id: _unit_name(unit, words) for unit in game.scenario.units},
    }


def _side_name(side: Side, words: Wording) -> str:
    if side.name:
        return words.text(side.name)
    code = f"ott.side.{side.id.lower()}"
    return words(code) if code in catalogue() else side.id


def _unit_name(unit: Unit, words: Wording) -> str:
    if unit.bought.name:
        return f"{words.text(unit.bought.name)} ({unit.id.upper()})"
    return words("ott.unit-name", type=unit.bought.type.id, id=unit.id.upper())


def status(summary: JsonObject, words: Wording) -> str:
    return words("ott.event.turn", **summary) + " · " + words(f"ott.phase.{summary['phase']}")


def position(game: OverTheTop, summary: JsonObject, words: Wording) -> Sequence[Sheet]:
    return []


def orders(words: Wording) -> Sheet:
    return Sheet("", [], [])
