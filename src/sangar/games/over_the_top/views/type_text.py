"""Types of unit and weapon in words, for cards, the army builder, print and the briefing."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from sangar.core import Message
from sangar.games.over_the_top.files.type_entries import ALL_COLUMNS, differences
from sangar.games.over_the_top.files.type_lists import PRINTED, built_in
from sangar.games.over_the_top.files.type_sheet import label
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.melee import MOUNTED_DICE
from sangar.games.over_the_top.rules.movement import CRUSHED, MOVE
from sangar.games.over_the_top.rules.type_list import TypeList, UnitType, Weapon
from sangar.i18n import Wording
from sangar.interfaces.views import RuleInForce, TextTable

_TOLD_APART = (
    *("name", "log_name", "figure", "points", "size", "weapon", "most_teams", "team_weapons"),
    *("may_have_leader", "leader_points", "range", "least_range", "hits_on", "dice"),
)


def list_name(id: str, words: Wording) -> str:
    return words("ott.types.printed-list" if id == PRINTED else "ott.types.named-list", list=id)


def unit_detail(kind: UnitType, words: Wording) -> str:
    teams = "ott.types.teams" if kind.most_teams else "ott.types.no-teams"
    parts = [words("ott.types.figures", count=kind.size), words(teams, count=kind.most_teams)]
    return ", ".join([*parts, *unit_specials(kind, words)])


def unit_specials(kind: UnitType, words: Wording) -> list[str]:
    """The list's first weapon goes without saying."""
    return [words.text(kind.weapon.name)] * bool(kind.weapon.place) + specials(kind, words)


def weapon_detail(weapon: Weapon, words: Wording) -> str:
    fire = words("ott.types.fire", dice=weapon.dice, need=weapon.hits_on)
    return ", ".join([reach_of(weapon, words), fire, *specials(weapon, words)])


def reach_of(weapon: Weapon, words: Wording) -> str:
    ends = {"least": weapon.least_range, "range": weapon.range}
    if weapon.range:
        return words("ott.types.between" if weapon.least_range else "ott.types.up-to", **ends)
    return words("ott.types.from" if weapon.least_range else "ott.types.any-range", **ends)


def specials(made: UnitType | Weapon, words: Wording) -> list[str]:
    """Its traits, and each of its other optional values that is not the usual one."""
    return [
        _value(field.name, value, words)
        for field in fields(made)
        if field.name in ALL_COLUMNS and field.name not in _TOLD_APART
        if (value := getattr(made, field.name)) != field.default and (value or field.name != "crew")
    ]


def _value(key: str, value: Any, words: Wording) -> str:
    column = words.say(label(key)).lower()
    match ALL_COLUMNS[key].holds:
        case "trait" | "yes-or-no":
            return column if value else words("ott.types.without", column=column)
        case "reach" if not value:
            value = Message("ott.types.value.unlimited")
        case "length" | "reach":
            return words("ott.types.length", column=column, value=value)
        case "weapon":
            value = value.name
        case "weapons":
            value = [weapon.name for weapon in value] or "–"
    return words("ott.types.valued", column=column, value=value)


def detail_of(made: UnitType | Weapon, words: Wording) -> str:
    return unit_detail(made, words) if isinstance(made, UnitType) else weapon_detail(made, words)


def type_traits(kind: UnitType) -> list[Message]:
    has = {
        "ott.trait.move": kind.move != MOVE,
        "ott.trait.armour": kind.armour,
        "ott.trait.mounted": kind.mounted,
        "ott.trait.crushes-wire": kind.crushes_wire,
    }
    values = {"move": kind.move, "armour": kind.armour, "dice": MOUNTED_DICE, "gap": CRUSHED}
    return [Message(code, values, "traits") for code, applies in has.items() if applies]


def unit_traits(unit: Unit) -> list[Message]:
    used = [Message("ott.trait.used", {"weapon": id}, "traits") for id in unit.used]
    return type_traits(unit.bought.type) + used


def _by_id(types: TypeList) -> dict[str, UnitType | Weapon]:
    return {**types.units, **types.weapons}


def list_table(types: TypeList, words: Wording) -> TextTable:
    """Empty for the printed list, which the rulebook has."""
    rows = [
        [words.text(made.name), made.id, str(made.points), detail_of(made, words)]
        for made in _by_id(types).values()
    ]
    header = [words.say(label(key)) for key in ("name", "id", "points", "traits")]
    return TextTable(words("page.types.title"), header, [] if types == built_in() else rows)


def _is_news(key: str, made: UnitType | Weapon, base: TypeList) -> bool:
    """Whether a changed value needs telling. A new weapon's own line says who may take it."""
    if key == "team_weapons" and isinstance(made, UnitType):
        old = [weapon.id for weapon in base.units[made.id].team_weapons]
        return not old or old != [arm.id for arm in made.team_weapons if arm.id in base.weapons]
    return ALL_COLUMNS[key].holds not in ("text", "figure")


def list_rules(types: TypeList, words: Wording) -> Iterator[RuleInForce]:
    """Which list is in use if it is not the printed one, and all that differs from it."""
    base = built_in(types.id)
    if types.id != PRINTED:
        text = words("ott.types.rule.list", list=list_name(types.id, words))
        yield RuleInForce(text, "type-lists", "changed")
    own, usual = _by_id(types), _by_id(base)
    for id, entry in differences(types, base).items():
        made = own[id]
        if "kind" in entry:
            code = f"ott.types.rule.new-{entry['kind']}"
            text = words(code, name=made.name, detail=detail_of(made, words), points=made.points)
            takers = [kind.name for kind in types.units.values() if made in types.weapons_for(kind)]
            text += " " + words("ott.types.rule.taken-by", names=takers) if takers else ""
            yield RuleInForce(text, "type-lists", "changed")
        elif keys := [key for key in entry if _is_news(key, made, base)]:
            values = ", ".join(_value(key, getattr(made, key), words) for key in keys)
            text = words("ott.types.rule.changed", name=made.name, values=values)
            yield RuleInForce(text, "type-lists", "changed")
    if gone := [made.name for id, made in usual.items() if id not in own]:
        yield RuleInForce(words("ott.types.rule.left-out", names=gone), "type-lists", "changed")
