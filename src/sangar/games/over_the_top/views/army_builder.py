"""The army builder's prices, ready-made lists, import and export."""

from collections.abc import Iterable
from random import Random
from typing import Literal

from sangar.core import JsonObject
from sangar.games.over_the_top import armies
from sangar.games.over_the_top.drawing import figure_symbols
from sangar.games.over_the_top.files.army_list import read_army, write_army
from sangar.games.over_the_top.files.scenario import read_purchases, unit_entry
from sangar.games.over_the_top.files.type_lists import built_in
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.army import USUAL_POINTS, Purchase
from sangar.games.over_the_top.rules.type_list import Weapon
from sangar.games.over_the_top.views.payloads import PriceList
from sangar.i18n import Wording

CREW = 2
LEADER_POINTS = 10
TEAM_WEAPONS = built_in().team_weapons
UNIT_TYPES = built_in().units

STYLES = tuple(armies.READY_MADE)
LIMITS = (250, 500, 750, 1000)


def buyers(scenario: JsonObject) -> list[str]:
    return [id for id, side in scenario["sides"].items() if not side.keys() & {"units", "army"}]


def price_list(game: OverTheTop, words: Wording) -> PriceList:
    return {
        "limit": game.scenario.points,
        "limits": sorted({*LIMITS, game.scenario.points}),
        "leader": LEADER_POINTS,
        "crew": CREW,
        "types": [
            {
                "id": kind.id,
                "name": words(f"ott.type.{kind.id}"),
                "detail": words(f"ott.about.{kind.id}"),
                "points": kind.points,
                "size": kind.size,
                "most_teams": kind.most_teams,
                "may_have_leader": kind.may_have_leader,
            }
            for kind in UNIT_TYPES.values()
        ],
        "weapons": [
            {
                "id": weapon.id,
                "name": words(f"ott.weapon.{weapon.id}"),
                "points": weapon.points,
                "detail": weapon_detail(weapon, words),
            }
            for weapon in TEAM_WEAPONS.values()
        ],
        "styles": [{"id": style, "name": words(f"ott.style.{style}")} for style in STYLES],
        "symbols": figure_symbols(game.scenario),
    }


def weapon_detail(weapon: Weapon, words: Wording) -> str:
    code = "ott.card.weapon" if weapon.range else "ott.card.gun"
    reach = weapon.range or weapon.least_range
    return words(code, range=reach, dice=weapon.dice, need=weapon.hits_on)


def ready_made(points: int, style: str) -> list[JsonObject]:
    return _entries(armies.ready_made(points, style))


def filled(units: list[JsonObject], points: int, random: Random) -> list[JsonObject]:
    return _entries(armies.filled(read_purchases(units, built_in()), points, random))


def bought(scenario: JsonObject, random: Random) -> list[JsonObject]:
    return _entries(armies.bought_at_random(scenario.get("points", USUAL_POINTS), random))


def read(name: str, content: bytes) -> list[JsonObject]:
    return _entries(read_army(name, content))


def write(units: list[JsonObject], words: Wording, kind: Literal["csv", "xlsx"]) -> bytes:
    return write_army(read_purchases(units, built_in()), words, kind)


def _entries(army: Iterable[Purchase]) -> list[JsonObject]:
    return [unit_entry(purchase) for purchase in army]
