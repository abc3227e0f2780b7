"""The armies of a date: what they may buy, what the computer buys, and the pieces that result."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import tomli

from sangar.core import JsonObject
from sangar.drawing.randomness import SeededRandom
from sangar.games.afrika_korps.files import nations, unit_list
from sangar.games.afrika_korps.generator.prices import price
from sangar.games.afrika_korps.rules.nations import Nation
from sangar.games.afrika_korps.rules.pieces import UnitType

Arm: TypeAlias = Literal["infantry", "armour", "anti-tank", "artillery"]

MAIN, RESERVE = "main", "reserve"
"""The ends of formation ids, which begin with the side."""
SUPPLIES = "supplies"
_UNITS_TO_A_LEADER = 3
_RANKS = ("captain", "lieutenant", "lieutenant", "major", "lieutenant", "sergeant")
_FAVOUR_FOR_SAME_TYPE = 3
_KIND_LETTERS = {
    "leader": "q",
    "foot": "f",
    "motorcycle": "k",
    "gun": "c",
    "tank": "t",
    "armoured-car": "r",
    "apc": "p",
    "truck": "v",
}


class Offer(NamedTuple):
    """A unit that an army may buy."""

    nation: Nation
    type: UnitType
    weight: int

    @property
    def id(self) -> str:
        return re.sub("[^a-z0-9]+", "-", f"{self.nation.id} {self.type.id}".lower())

    @property
    def price(self) -> int:
        return price(self.type, self.nation)

    @property
    def takes_ground(self) -> bool:
        return self.type.is_combat and self.type.move > 0

    @property
    def arm(self) -> Arm:
        if self.type.is_closed:
            return "armour"
        if self.type.bombard.full:
            return "artillery"
        return "anti-tank" if self.type.kind == "gun" else "infantry"


class Army(NamedTuple):
    nation: Nation
    """Of its leaders and foot units."""
    supplier: Nation
    """Of its vehicles and guns."""
    name: Mapping[str, str]
    letter: str
    offers: tuple[Offer, ...]


class Role(NamedTuple):
    """How a side is equipped for its part in a mission."""

    points: int
    """In a small battle."""
    shares: Mapping[Arm, int]
    """How the computer divides them."""
    carried: tuple[str, ...] = ()
    """The kinds of unit that are given a truck."""
    dug_in: bool = False
    has_reserve: bool = False
    """Its vehicles arrive during the battle."""
    escorts: bool = False
    """Its supply trucks are on the move, and it buys only vehicles."""


@cache
def _service() -> Mapping[str, Any]:
    return tomli.loads(Path(__file__).with_name("armies.toml").read_text("utf-8"))


def _in_service(entries: Sequence[JsonObject], month: int) -> list[JsonObject]:
    return [e for e in entries if e.get("first", month) <= month <= e.get("last", month)]


def army_for(side: str, month: int, chance: SeededRandom) -> Army:
    known, units = nations.built_in(), unit_list.changed_by([])
    armies = [
        a for a in _in_service(_service()["armies"], month) if known[a["nation"]].side == side
    ]
    entry = chance.pick([army for army in armies for _ in range(army["weight"])])
    nation = known[entry["nation"]]
    supplier, offers = known[nation.lineage[-1]], []
    for listed in _in_service(_service()["types"][supplier.id], month):
        if type := units.find(nation.id, listed["type"]):
            owner = nation if type.kind == "foot" else supplier
            offers.append(Offer(owner, type, listed["weight"]))
    return Army(nation, supplier, entry["name"], entry["letter"], tuple(offers))


class Force(NamedTuple):
    """One side of a battle, before its units are bought."""

    side: str
    army: Army
    role: Role
    points: int
    supply_trucks: int = 0
    """Free, in a formation of their own."""

    @property
    def offers(self) -> dict[str, Offer]:
        allowed = (o for o in self.army.offers if o.type.is_vehicle or not self.role.escorts)
        return {offer.id: offer for offer in allowed}

    def bought(self, chance: SeededRandom) -> list[Offer]:
        """Spends the points, each time on the arm that is furthest below its share."""
        shares, left = self.role.shares, self.points
        units: list[Offer] = []
        spent: Counter[Arm] = Counter()
        wanted = [offer for offer in self.offers.values() if offer.arm in shares]
        while affordable := [offer for offer in wanted if offer.price <= left]:
            arm = max(
                (offer.arm for offer in affordable),
                key=lambda arm: shares[arm] * self.points - 100 * spent[arm],
            )
            weighted = [
                offer
                for offer in affordable
                if offer.arm == arm
                for _ in range(offer.weight * (_FAVOUR_FOR_SAME_TYPE if offer in units else 1))
            ]
            units.append(unit := chance.pick(weighted))
            spent[arm] += unit.price
            left -= unit.price
        return units

    def pieces(self, units: Sequence[Offer]) -> list[JsonObject]:
        """The side's pieces in a scenario file: its units, with free leaders and trucks."""
        roster = _Roster(self)
        ordered = sorted(units, key=self.army.offers.index)
        for in_reserve in (False, True):
            members = [
                unit
                for unit in ordered
                if in_reserve == (self.role.has_reserve and unit.type.is_vehicle)
            ]
            roster.add_formation(f"{self.side}-{RESERVE if in_reserve else MAIN}", members)
        for n in range(self.supply_trucks):
            truck = roster.add_truck(SUPPLIES)
            if self.role.escorts and not n % _UNITS_TO_A_LEADER:  # or they could not advance
                roster.add_leader(SUPPLIES, aboard=truck)
        return roster.entries


class _Roster:
    def __init__(self, force: Force) -> None:
        self._army, self._role = force.army, force.role
        self._numbers: Counter[str] = Counter()
        self.entries: list[JsonObject] = []

    def add_formation(self, formation: str, units: Sequence[Offer]) -> None:
        for team in _teams([unit for unit in units if not unit.type.is_closed]):
            places = [self._add_led_unit(formation, unit) for unit in team]
            self.add_leader(formation, **places[0])
        for n, unit in enumerate(unit for unit in units if unit.type.is_closed):
            leads = {} if n > 1 and n % 2 else {"tank_leader": True}  # the second is a spare
            self._add(formation, unit.nation, unit.type.id, unit.type.kind, **leads)

    def add_leader(self, formation: str, **keys: object) -> None:
        rank = _RANKS[self._numbers["leader"] % len(_RANKS)]
        self._add(formation, self._army.nation, rank, "leader", drawn=True, **keys)

    def add_truck(self, formation: str) -> str:
        return self._add(formation, self._army.supplier, "truck", "truck")

    def _add_led_unit(self, formation: str, unit: Offer) -> JsonObject:
        """Returns the keys that put a leader with it."""
        kind, keys = unit.type.kind, dict[str, Any]()
        if kind in self._role.carried:
            keys["aboard"] = self.add_truck(formation)
        elif self._role.dug_in and unit.type.is_troops:
            keys["dug_in"] = True
        id = self._add(formation, unit.nation, unit.type.id, kind, **keys)
        if unit.type.is_transport:
            return {"aboard": id}
        return keys if "aboard" in keys else {}

    def _add(self, formation: str, nation: Nation, type: str, kind: str, **keys: object) -> str:
        self._numbers[kind] += 1
        id = f"{self._army.letter}-{_KIND_LETTERS[kind]}{self._numbers[kind]}"
        entry = {"id": id, "nation": nation.id, "type": type, "formation": formation}
        self.entries.append(entry | keys)
        return id


def _teams(units: Sequence[Offer]) -> Iterator[Sequence[Offer]]:
    """The units of each leader."""
    return (units[n : n + _UNITS_TO_A_LEADER] for n in range(0, len(units), _UNITS_TO_A_LEADER))
