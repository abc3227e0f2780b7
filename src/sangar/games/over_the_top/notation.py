"""Orders as text: reading and writing them."""

import re
from collections.abc import Iterable, Mapping

from sangar.core import Message, Order, Refusal
from sangar.files.user_text import quoted
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.markers import BOMBARDMENTS, Bombardment
from sangar.games.over_the_top.rules.measuring import Point
from sangar.games.over_the_top.rules.orders import (
    BARE,
    BareOrder,
    CallOrder,
    ChargeOrder,
    DeployOrder,
    ExitOrder,
    MoveByOrder,
    MoveToOrder,
    ShootOrder,
)
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.type_list import TypeList, Weapon
from sangar.i18n import Names, Wording

_LENGTH = r"([+-]?[0-9]{1,6}(?:\.[0-9])?)"
_POINT = re.compile(f"{_LENGTH},{_LENGTH}")
_SPACED_COMMA = re.compile(" ?, ?")

_WITH_MORE_WORDS = ("deploy", "move", "shoot", "charge", "call", "exit")
VERBS = (*_WITH_MORE_WORDS, *BARE)


def parse(state: State, text: str) -> Order[State]:
    def id(name: str) -> str:
        return unit_named(state, name).id

    words = _SPACED_COMMA.sub(",", " ".join(text.casefold().split())).split()
    match words:
        case [verb] if verb in BARE:
            return BareOrder(verb)
        case ["deploy", unit, "at", *points] if points:
            return DeployOrder(id(unit), tuple(map(point_named, points)))
        case ["move", unit, "by", offset]:
            return MoveByOrder(id(unit), point_named(offset))
        case ["move", unit, "to", *points] if points:
            return MoveToOrder(id(unit), tuple(map(point_named, points)))
        case ["shoot", unit, "at", target, *rest] if not rest or (rest[0] == "with" and rest[1:]):
            weapons = tuple(_weapon(state.scenario.types.weapons, kind) for kind in rest[1:])
            return ShootOrder(id(unit), id(target), weapons)
        case ["charge", unit, "at", target]:
            return ChargeOrder(id(unit), id(target))
        case ["exit", unit]:
            return ExitOrder(id(unit))
        case ["call", kind, "at", point]:
            return CallOrder(bombardment_named(kind), point_named(point))
    raise _unreadable(words)


def write(order: Order[State]) -> str:
    match order:
        case DeployOrder(unit, points):
            return f"deploy {unit} at {_written(points)}"
        case MoveByOrder(unit, by):
            return f"move {unit} by {_written([by])}"
        case MoveToOrder(unit, points):
            return f"move {unit} to {_written(points)}"
        case ShootOrder(unit, target, weapons) if weapons:
            return f"shoot {unit} at {target} with {' '.join(weapon.id for weapon in weapons)}"
        case ShootOrder(unit, target) | ChargeOrder(unit, target):
            return f"{order.verb} {unit} at {target}"
        case ExitOrder(unit):
            return f"exit {unit}"
        case CallOrder(kind, at):
            return f"call {kind.id} at {_written([at])}"
    return order.verb


def unit_named(state: State, name: str) -> Unit:
    unit = state.scenario.unit_ids.get(name.casefold())
    if unit is None:
        raise Refusal(
            "notation", "ott.refusal.unknown-unit", name=quoted(name), known=list(state.units)
        )
    return state.units[unit]


def bombardment_named(word: str) -> Bombardment:
    if word not in BOMBARDMENTS:
        params = {"word": quoted(word), "known": list(BOMBARDMENTS)}
        raise Refusal("notation", "ott.refusal.unknown-bombardment", **params)
    return BOMBARDMENTS[word]


def type_names(types: TypeList, words: Wording) -> Names:
    """For the placeholders `type`, `weapon` and `weapons`, and for the weapons' rolls."""
    dice = {id: words.text(arm.log_name or arm.name) for id, arm in types.weapons.items()}
    return {
        "type": {id: words.text(kind.name) for id, kind in types.units.items()},
        "weapon": {id: words.text(weapon.name) for id, weapon in types.weapons.items()},
        "weapons": dice,
        "roll": {f"ott.roll.{id}": name for id, name in dice.items()},
    }


def centimetres(millimetres: int) -> int | float:
    return millimetres / 10 if millimetres % 10 else millimetres // 10


def _written(points: Iterable[Point]) -> str:
    return " ".join(f"{centimetres(x)},{centimetres(y)}" for x, y in points)


def point_named(word: str) -> Point:
    found = _POINT.fullmatch(word)
    if found is None:
        raise Refusal("notation", "ott.refusal.not-a-point", word=quoted(word))
    return round(float(found[1]) * 10), round(float(found[2]) * 10)


def _weapon(weapons: Mapping[str, Weapon], word: str) -> Weapon:
    if word not in weapons:
        raise Refusal(
            "notation", "ott.refusal.unknown-weapon", word=quoted(word), known=list(weapons)
        )
    return weapons[word]


def _unreadable(words: list[str]) -> Refusal:
    if words and words[0] in _WITH_MORE_WORDS:
        return Refusal("notation", "ott.refusal.usage", usage=Message(f"ott.usage.{words[0]}"))
    return Refusal(
        "notation", "ott.refusal.unknown-order", order=quoted(" ".join(words)), known=VERBS
    )
