"""The ready-made armies in `data/armies/`, fitted to a list that may have been changed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from sangar.core import JsonObject, Text
from sangar.files.document import read_toml
from sangar.games.over_the_top.files.type_lists import DATA, built_in
from sangar.games.over_the_top.rules.army import Purchase
from sangar.games.over_the_top.rules.type_list import TypeList, UnitType
from sangar.i18n import LANGUAGES, Wording

EVERY_TYPE = "every-type"
"""The style that is made for a list with types that no ready-made army knows.

It is then the default, so that a battle or a simulation has the new types in it.
"""


class Style(NamedTuple):
    name: Text
    units: list[Purchase]


class ReadyMade(NamedTuple):
    """See `data/armies/printed.toml`. Only `cheap` may be empty."""

    styles: Mapping[str, Style]
    common: list[Purchase]
    cheap: list[Purchase]
    specialists: list[Purchase]


@lru_cache(maxsize=32)
def ready_made_for(types: TypeList) -> ReadyMade:
    """Units that the list does not allow are left out, and its new types are added."""
    file = _file(types.id)
    allowed = {id: unit for id, entry in file["units"].items() if (unit := _allowed(entry, types))}

    def units(ids: Iterable[str]) -> list[Purchase]:
        return [allowed[id] for id in ids if id in allowed]

    known = built_in(types.id).units if allowed else {}
    every = [equipped(kind, types) for kind in types.units.values()]
    new = [unit for unit in every if unit.type.id not in known]
    new += _with_new_weapons(types, built_in(types.id) if allowed else types)
    styles = {id: Style(s["name"], units(s["units"])) for id, s in file["styles"].items()}
    styles = {id: style for id, style in styles.items() if style.units}
    if new or not styles:
        name = {language: Wording(language)("ott.types.every-type") for language in LANGUAGES}
        one_of_each = Style(name, [*new, *(unit for unit in every if unit not in new)])
        styles = {EVERY_TYPE: one_of_each} | styles
    common, cheap, specialists = (
        units(file["buying"].get(key, ())) for key in ("common", "cheap", "specialists")
    )
    return ReadyMade(styles, common or every, cheap, specialists + new or every)


def _with_new_weapons(types: TypeList, base: TypeList) -> Iterator[Purchase]:
    """For each team weapon that `base` lacks, the first type of unit that can carry it."""
    for weapon in (weapon for id, weapon in types.team_weapons.items() if id not in base.weapons):
        armed = (Purchase(kind, teams=(weapon,)) for kind in types.units.values())
        yield from islice((unit for unit in armed if not unit.faults()), 1)


def equipped(kind: UnitType, types: TypeList) -> Purchase:
    """Such a unit with a leader if it may have one, and its first weapon in every team."""
    unit = Purchase(kind, kind.may_have_leader)
    for weapon in types.weapons_for(kind)[:1] * kind.most_teams:
        if not (armed := replace(unit, teams=(*unit.teams, weapon))).faults():
            unit = armed
    return unit


@cache
def _file(id: str) -> JsonObject:
    path = DATA / "armies" / f"{id}.toml"
    return read_toml(path).data if path.exists() else {"units": {}, "styles": {}, "buying": {}}


def _allowed(entry: JsonObject, types: TypeList) -> Purchase | None:
    teams = entry.get("teams", [])
    if entry["type"] not in types.units or not {*teams} <= types.weapons.keys():
        return None
    weapons = tuple(types.weapons[id] for id in teams)
    unit = Purchase(types.units[entry["type"]], entry.get("leader", False), weapons)
    return None if unit.faults() else unit
