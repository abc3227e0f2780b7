"""The army builder's prices, ready-made lists, import and export."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from zlib import crc32

from sangar.core import InvalidFile, JsonObject
from sangar.files.document import Document
from sangar.files.schema import validated
from sangar.files.spreadsheets import SheetFormat
from sangar.games.over_the_top import armies
from sangar.games.over_the_top.bots.buying import bought_for_the_ground
from sangar.games.over_the_top.drawing import figure_symbols
from sangar.games.over_the_top.files.army_list import read_army, read_for_any_list, write_army
from sangar.games.over_the_top.files.ready_made import ready_made_for
from sangar.games.over_the_top.files.scenario import (
    limits_of,
    read_leniently,
    read_purchases,
    read_scenario,
    types_of,
    unit_entry,
    with_types,
)
from sangar.games.over_the_top.files.schema import MOST_POINTS, SideEntry
from sangar.games.over_the_top.files.type_lists import LISTS, built_in
from sangar.games.over_the_top.files.type_sheet import read_types, write_types
from sangar.games.over_the_top.fitting import fitted
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.army import USUAL_POINTS, Budget, Purchase
from sangar.games.over_the_top.rules.scenario import Side
from sangar.games.over_the_top.rules.type_list import TypeList
from sangar.games.over_the_top.views.briefing import limit_text
from sangar.games.over_the_top.views.payloads import ListOffer, Offers, PriceList, SideBudget
from sangar.games.over_the_top.views.type_text import list_name, unit_detail, weapon_detail
from sangar.i18n import Wording

LIMITS = (250, 500, 750, 1000)
BUYS_FOR_THE_GROUND = ("veteran",)


def buyers(scenario: JsonObject) -> list[str]:
    return [id for id, side in scenario["sides"].items() if not side.keys() & {"units", "army"}]


def price_list(game: OverTheTop, buying: Collection[str], words: Wording) -> PriceList:
    types = game.scenario.types
    return {
        **_offers(types, words),
        "limit": game.scenario.points,
        "limits": sorted({*LIMITS, game.scenario.points}),
        "most_points": MOST_POINTS,
        "budgets": {side: _budget(game.scenario.sides[side], words) for side in buying},
        "lists": [*_lists(game, buying, words)],
        "symbols": figure_symbols(game.scenario, every=True),  # the list may change
    }


def _budget(side: Side, words: Wording) -> SideBudget:
    return {
        "points": side.points,
        "at_least": {kind.id: least for kind, least, _ in side.limits if least},
        "at_most": {kind.id: most for kind, _, most in side.limits if most is not None},
        "texts": {limit.of.id: limit_text(limit, words) for limit in side.limits},
    }


def _lists(game: OverTheTop, buying: Collection[str], words: Wording) -> Iterator[ListOffer]:
    """The scenario's own list first, then the built-in ones that fit the units that it names."""
    types = game.scenario.types
    is_changed = types != built_in(types.id)
    name = words("ott.types.own-list") if is_changed else list_name(types.id, words)
    yield {"id": "own" if is_changed else types.id, "name": name, "keys": with_types({}, types)}
    unbought = Document("list", game.document)
    for side in buying:
        sides = unbought.data["sides"]
        terms = {key: value for key, value in sides[side].items() if key != "units"}
        unbought = Document("list", unbought.data | {"sides": sides | {side: terms}})
    for other in (other for other in map(built_in, LISTS) if other != types):
        with suppress(InvalidFile):
            read_scenario(Document("list", with_types(unbought.data, other)))
            yield {
                "id": other.id,
                "name": list_name(other.id, words),
                "keys": with_types({}, other),
            }


def offers(type_list: JsonObject, words: Wording, sheet: tuple[str, bytes] | None) -> Offers:
    types = types_of(type_list)
    return _offers(read_types(*sheet, types) if sheet else types, words)


def _offers(types: TypeList, words: Wording) -> Offers:
    keys, styles = with_types({}, types), ready_made_for(types).styles
    return {
        "type_list": keys,
        "stored_as": f"{crc32(json.dumps(keys).encode()):x}" if keys else "",
        "types": [
            {
                "id": kind.id,
                "name": words.text(kind.name),
                "detail": unit_detail(kind, words),
                "points": kind.points,
                "size": kind.size,
                "figure": kind.figure,
                "most_teams": kind.most_teams,
                "weapons": [weapon.id for weapon in types.weapons_for(kind)],
                "may_have_leader": kind.may_have_leader,
                "leader_points": kind.leader_points,
            }
            for kind in types.units.values()
        ],
        "weapons": [
            {
                "id": weapon.id,
                "name": words.text(weapon.name),
                "points": weapon.points,
                "detail": weapon_detail(weapon, words),
                "figure": weapon.figure,
                "crew": weapon.crew,
            }
            for weapon in types.weapons.values()
        ],
        "styles": [{"id": id, "name": words.text(style.name)} for id, style in styles.items()],
    }


def with_list(scenario: JsonObject, type_list: JsonObject) -> JsonObject:
    return with_types(scenario, types_of(type_list))


def styles(type_list: JsonObject) -> Collection[str]:
    return ready_made_for(types_of(type_list)).styles


def ready_made(
    type_list: JsonObject, points: int, style: str, limits: JsonObject
) -> list[JsonObject]:
    types = types_of(type_list)
    return _fitted(armies.ready_made(types, points, style), types, points, limits)


def filled(
    type_list: JsonObject, units: list[JsonObject], points: int, random: Random, limits: JsonObject
) -> list[JsonObject]:
    types = types_of(type_list)
    own = read_purchases(units, types)
    return _fitted(armies.filled(types, own, points, random), types, points, limits, own)


def bought(
    scenario: JsonObject, side: str, random: Random, level: str | None = None
) -> list[JsonObject]:
    if level in BUYS_FOR_THE_GROUND:
        read = read_leniently(Document("scenario", _without_armies(scenario)))[1]
        return _entries(bought_for_the_ground(read, side, random))
    types, points = types_of(scenario), points_of(scenario, side)
    army = armies.bought_at_random(types, points, random)
    return _fitted(army, types, points, scenario["sides"][side])


def _without_armies(scenario: JsonObject) -> JsonObject:
    """An army may be in a file, and is no business of the other side's."""
    sides = {
        id: {key: value for key, value in side.items() if key not in ("army", "units")}
        for id, side in scenario["sides"].items()
    }
    return scenario | {"sides": sides}


def points_of(scenario: JsonObject, side: str) -> int:
    return int(scenario["sides"][side].get("points") or scenario.get("points", USUAL_POINTS))


def _fitted(
    army: list[Purchase],
    types: TypeList,
    points: int,
    limits: JsonObject,
    kept: Sequence[Purchase] = (),
) -> list[JsonObject]:
    """The army within the limits. If it must change, it begins with `kept`, as they were."""
    entry = {key: limits.get(key) for key in ("at_least", "at_most")}
    budget = Budget(points, limits_of(validated(SideEntry, Document("limits", entry)), types))
    return _entries(fitted(army[len(kept) :], budget, types, kept) if budget.faults(army) else army)


def read(type_list: JsonObject, name: str, content: bytes) -> list[JsonObject]:
    return _entries(read_army(name, content, types_of(type_list)))


def read_alone(name: str, content: bytes) -> tuple[JsonObject, list[JsonObject]]:
    army, types = read_for_any_list(name, content)
    return with_types({}, types), _entries(army)


def write(
    type_list: JsonObject, units: list[JsonObject], words: Wording, kind: SheetFormat
) -> bytes:
    types = types_of(type_list)
    return write_army(read_purchases(units, types), types, words, kind)


def write_list(type_list: JsonObject, words: Wording, kind: SheetFormat) -> bytes:
    return write_types(types_of(type_list), words, kind)


def _entries(army: Iterable[Purchase]) -> list[JsonObject]:
    return [unit_entry(purchase) for purchase in army]
