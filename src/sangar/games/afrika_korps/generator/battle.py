"""A whole battle from its id. Each part has its own random numbers."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from sangar.core import InvalidFile, JsonObject, Message
from sangar.drawing.randomness import SeededRandom
from sangar.files.user_text import quoted
from sangar.games.afrika_korps.game import GAME_ID
from sangar.games.afrika_korps.generator.battle_ids import MONTHS, SIZES, BattleId
from sangar.games.afrika_korps.generator.forces import Force, Offer, army_for
from sangar.games.afrika_korps.generator.missions import MISSIONS, Situation
from sangar.games.afrika_korps.generator.regions import battlefield
from sangar.i18n import in_each_language

_SIDES = ("axis", "commonwealth")
"""The first has its base to the west."""
_MAJOR_LEAD = 10
_AIR_STRENGTH = 21


class Battle:
    def __init__(self, id: str) -> None:
        self._name, self.id = quoted(id), BattleId.parse(id)
        drawn = {
            "size": "small",
            "year": self._chance("year").pick(("1940", "1941", "1941", "1942")),
            "mission": self._chance("mission").pick(list(MISSIONS)),
            "forces": "given",
        }
        self.choices: Mapping[str, str] = drawn | dict(self.id.chosen)
        self._size, self._mission = SIZES[self.choices["size"]], MISSIONS[self.choices["mission"]]
        self._month = self._chance("month").whole(*MONTHS[self.choices["year"]])
        self.attacker, self.defender = self._chance("attacker").pick((_SIDES, _SIDES[::-1]))

    @cached_property
    def forces(self) -> dict[str, Force]:
        """By side, the attacker first."""
        mission, scale = self._mission, self._size.scale
        month = 100 * int(self.choices["year"]) + self._month
        sides, roles = (self.attacker, self.defender), (mission.attacker, mission.defender)
        return {
            side: Force(
                side,
                army_for(side, month, self._chance(f"{side}/army")),
                role,
                role.points * scale,
                trucks * scale,
            )
            for side, role, trucks in zip(sides, roles, mission.supply_trucks, strict=True)
        }

    def usual_units(self, side: str) -> list[Offer]:
        """What the seed buys."""
        return self.forces[side].bought(self._chance(f"{side}/units"))

    def purchased(self, ids: Sequence[str], sides: Sequence[str]) -> dict[str, list[Offer]]:
        """The units with these ids, by side. Refuses what those sides cannot have or afford."""
        offers = {id: offer for side in sides for id, offer in self.forces[side].offers.items()}
        if unknown := [id for id in ids if id not in offers]:
            known = [f"{id} ({offer.price})" for id, offer in offers.items()]
            facts = {"word": quoted(unknown[0]), "known": known}
            raise InvalidFile.because(self._name, "ak.desert.not-on-offer", "", **facts)
        found = {
            side: [offers[id] for id in ids if offers[id].nation.side == side] for side in sides
        }
        for side, units in found.items():
            force, spent = self.forces[side], sum(unit.price for unit in units)
            if spent > force.points:
                sums = {"army": force.army.name, "spent": spent, "points": force.points}
                raise InvalidFile.because(self._name, "ak.desert.too-dear", "", **sums)
            if units and not any(unit.takes_ground for unit in units):
                raise InvalidFile.because(self._name, "page.force.static", side=force.army.name)
        return found

    def scenario(self) -> JsonObject:
        """The data of a scenario file. A side for which the id buys nothing has its usual units."""
        bought = self.purchased([id for id, n in self.id.units for _ in range(n)], _SIDES)
        data = self.without_pieces()
        for side, entry in data["sides"].items():
            entry["pieces"] = self.forces[side].pieces(bought[side] or self.usual_units(side))
            used = {piece["formation"] for piece in entry["pieces"]}
            entry["formations"] = {id: f for id, f in entry["formations"].items() if id in used}
        return data

    def without_pieces(self) -> JsonObject:
        size, mission = self._size, self._mission
        eastward = (self.attacker == _SIDES[0]) != mission.homeward
        east = mission.settlement if eastward else 1 - mission.settlement
        field = battlefield(self.id.seed, size.columns, size.rows, east)
        terms = mission.terms(
            Situation(
                field, self.attacker, self.defender, eastward, size.scale, self._chance("goals")
            )
        )
        for side, entry in terms["sides"].items():
            entry["name"] = dict(self.forces[side].army.name)
            if size.scale > 1:
                entry["air"] = [{"strength": _AIR_STRENGTH, "from_turn": 3}] * (size.scale - 1)
        weather, rules = self._weather(terms["turns"])
        facts = {
            "place": field.place,
            "attacker": self.forces[self.attacker].army.nation.name,
            "defender": self.forces[self.defender].army.nation.name,
            "edge": "east" if eastward else "west",
        }
        id = self.choices["mission"]
        return {
            "game": GAME_ID,
            "generated": self.id.without_units(),
            "title": in_each_language(
                "ak.desert.dated",
                title=Message(f"ak.desert.mission.{id}.title", facts),
                month=str(self._month),
                year=self.choices["year"],
            ),
            "briefing": in_each_language(
                "ak.desert.briefing",
                ground=Message(f"ak.desert.region.{field.region}", facts),
                mission=Message(f"ak.desert.mission.{id}.briefing", facts),
                weather=weather,
            ),
            "minutes": size.minutes,
            **self._victory(),
            **terms,
            "rules": {"manhandling": True} | terms.get("rules", {}) | rules,
            **field.land.entries(),
        }

    def _victory(self) -> JsonObject:
        lead = self._mission.lead * self._size.scale
        levels: JsonObject = {"major_margin": lead + _MAJOR_LEAD * self._size.scale}
        if lead:
            levels["otherwise"] = self.defender
        return {"margin": lead, "victory": levels}

    def _weather(self, turns: int) -> tuple[str, JsonObject]:
        """Its name, and its keys under `rules`."""
        chance = self._chance("weather")
        storm = chance.whole(2, turns - 2)
        unusual: dict[str, JsonObject] = {
            "sandstorm": {"sandstorm_from": storm, "sandstorm_until": storm + 1},
            "dusk": {"nightfall": turns - 1},
            "dawn": {"night": True, "daybreak": 2, "visibility": 3},
        }
        weather = chance.pick(list(unusual)) if chance.happens(0.3) else "clear"
        return weather, unusual.get(weather, {})

    def _chance(self, part: str) -> SeededRandom:
        return SeededRandom(f"desert/{self.id.seed}/{part}")
