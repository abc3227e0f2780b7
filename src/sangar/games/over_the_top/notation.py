"""Reading and writing orders."""

import re
from collections.abc import Callable, Iterable, Sequence

from sangar.core import Message, Plan, Refusal
from sangar.files.spelling import quoted
from sangar.games.over_the_top.rules.army import WEAPONS, Unit, Weapon
from sangar.games.over_the_top.rules.charge import plan_charge
from sangar.games.over_the_top.rules.deployment import plan_deploy, plan_edge
from sangar.games.over_the_top.rules.measuring import Point, Vector, moved
from sangar.games.over_the_top.rules.movement import plan_move
from sangar.games.over_the_top.rules.shooting import plan_volley
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.turn import plan_next, plan_order_of_play
from sangar.games.over_the_top.rules.victory import Concede

_LENGTH = r"([+-]?[0-9]{1,6}(?:\.[0-9])?)"
_POINT = re.compile(f"{_LENGTH},{_LENGTH}")
_SPACED_COMMA = re.compile(" ?, ?")

_ONE_WORD: dict[str, Callable[[State], Plan[State]]] = {
    "north": lambda state: plan_edge(state, "north"),
    "south": lambda state: plan_edge(state, "south"),
    "first": lambda state: plan_order_of_play(state, goes_first=True),
    "second": lambda state: plan_order_of_play(state, goes_first=False),
    "next": plan_next,
    "concede": lambda state: Concede(state.side),
}
_ABOUT_A_UNIT = ("deploy", "move", "shoot", "charge")
VERBS = (*_ABOUT_A_UNIT, *_ONE_WORD)


def plan(state: State, order: str) -> Plan[State]:
    words = _SPACED_COMMA.sub(",", " ".join(order.casefold().split())).split()
    match words:
        case [word] if word in _ONE_WORD:
            return _ONE_WORD[word](state)
        case ["deploy", name, "at", *points] if points:
            return plan_deploy(state, unit_named(state, name), [*map(_point, points)])
        case ["move", name, "by", offset]:
            unit, by = unit_named(state, name), _point(offset)
            return plan_move(state, unit, [moved(figure, by) for figure in unit.figures])
        case ["move", name, "to", *points] if points:
            return plan_move(state, unit_named(state, name), [*map(_point, points)])
        case ["shoot", name, "at", target]:
            return plan_volley(state, unit_named(state, name), unit_named(state, target))
        case ["shoot", name, "at", target, "with", *kinds] if kinds:
            weapons = [*map(_weapon, kinds)]
            return plan_volley(state, unit_named(state, name), unit_named(state, target), weapons)
        case ["charge", name, "at", target]:
            return plan_charge(state, unit_named(state, name), unit_named(state, target))
    raise _unreadable(words)


def unit_named(state: State, name: str) -> Unit:
    unit = state.scenario.unit_ids.get(name.casefold())
    if unit is None:
        raise Refusal(
            "notation", "ott.refusal.unknown-unit", name=quoted(name), known=list(state.units)
        )
    return state.units[unit]


def deploy_at(unit: Unit, points: Iterable[Point]) -> str:
    return f"deploy {unit.id} at {_written(points)}"


def move_by(unit: Unit, by: Vector) -> str:
    return f"move {unit.id} by {_written([by])}"


def move_to(unit: Unit, figures: Iterable[Point]) -> str:
    return f"move {unit.id} to {_written(figures)}"


def shoot(unit: Unit, target: Unit, weapons: Sequence[Weapon] = ()) -> str:
    named = "".join(f" {weapon.id}" for weapon in weapons)
    return f"shoot {unit.id} at {target.id}" + (f" with{named}" if named else "")


def charge(unit: Unit, target: Unit) -> str:
    return f"charge {unit.id} at {target.id}"


def centimetres(millimetres: int) -> int | float:
    return millimetres / 10 if millimetres % 10 else millimetres // 10


def _written(points: Iterable[Point]) -> str:
    return " ".join(f"{centimetres(x)},{centimetres(y)}" for x, y in points)


def _point(word: str) -> Point:
    found = _POINT.fullmatch(word)
    if found is None:
        raise Refusal("notation", "ott.refusal.not-a-point", word=quoted(word))
    return round(float(found[1]) * 10), round(float(found[2]) * 10)


def _weapon(word: str) -> Weapon:
    if word not in WEAPONS:
        raise Refusal(
            "notation", "ott.refusal.unknown-weapon", word=quoted(word), known=list(WEAPONS)
        )
    return WEAPONS[word]


def _unreadable(words: list[str]) -> Refusal:
    if words and words[0] in _ABOUT_A_UNIT:
        return Refusal("notation", "ott.refusal.usage", usage=Message(f"ott.usage.{words[0]}"))
    return Refusal(
        "notation", "ott.refusal.unknown-order", order=quoted(" ".join(words)), known=VERBS
    )
