"""The six missions: where each side starts, what it has, and how it wins.

Distances `along` the map are shares of it, from the edge on which the attacker starts.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sangar.core import JsonObject
from sangar.drawing.randomness import SeededRandom
from sangar.games.afrika_korps.generator.forces import MAIN, RESERVE, Role
from sangar.games.afrika_korps.generator.landscape import names
from sangar.games.afrika_korps.generator.regions import Battlefield
from sangar.games.afrika_korps.rules.hexes import Edge, Hex, name
from sangar.i18n import Language, in_each_language

_APART = 3
"""The least distance between objectives."""


@dataclass(frozen=True)
class Situation:
    """What a mission is written for, with the parts that missions share."""

    field: Battlefield
    attacker: str
    defender: str
    eastward: bool
    """Whether the attacker starts in the west."""
    scale: int
    """1 for a small battle, up to 3."""
    chance: SeededRandom

    @property
    def far_edge(self) -> Edge:
        return "east" if self.eastward else "west"

    @property
    def highway(self) -> list[Hex]:
        """From the attacker's edge."""
        return self.field.highway if self.eastward else self.field.highway[::-1]

    def along(self, hex: Hex) -> float:
        east = self.field.land.east(hex)
        return east if self.eastward else 1 - east

    def turns(self, small: int) -> int:
        return small + 2 * (self.scale - 1)

    def goals(self, *others: float) -> list[Hex]:
        """The settlement, and a landmark about so far along for each of the others."""
        land, found = self.field.land, [self.field.settlement]
        for along in others:
            room = {
                hex: min(land.grid.distances(hex, found))
                for hex in land.firm(inland=True)
                if hex not in land.town
            }
            merits = {
                hex: 2 * (self._landmark(hex) != "well")
                + (land.ways_through(hex) > 0)
                - abs(self.along(hex) - along) * 1.5 * land.grid.columns
                - abs(apart - _APART - self.scale) / 2
                + self.chance.between(0, 1)
                for hex, apart in room.items()
                if apart >= _APART
            }
            found.append(max(merits, key=merits.__getitem__))
        return found

    def objectives(self, goals: Sequence[Hex], points: int, *, held: bool) -> list[JsonObject]:
        owner = {"held_by": self.defender} if held else {}
        return [
            {"hex": name(hex), "points": points * self.scale, "name": self._name(hex)} | owner
            for hex in goals
        ]

    def zone(self, first: float, last: float, around: Sequence[Hex]) -> list[str]:
        """A strip across the map. Pieces start in its first hexes, so the best come first."""
        hexes = [hex for hex in self.field.land.firm() if first <= self.along(hex) <= last]
        return self._nearest_first(hexes, around)

    def near(self, hexes: Sequence[Hex], within: int) -> list[str]:
        land = self.field.land
        close = [hex for hex in land.firm() if min(land.grid.distances(hex, hexes)) <= within]
        return self._nearest_first(close, hexes)

    def start_line(self) -> list[str]:
        return self.zone(0, 0.14, self.highway[1:2])

    def side(self, side: str, role: str, zone: list[str], **others: JsonObject) -> JsonObject:
        """A side's entry, with its main body in a zone and any other formations."""
        main = {"name": in_each_language(f"ak.desert.formation.{role}"), "zone": zone}
        formations = {f"{side}-{MAIN}": main}
        for id, keys in others.items():
            named = {"name": in_each_language(f"ak.desert.formation.{id}")} | keys
            formations[f"{side}-{id}" if id == RESERVE else id] = named
        return {"initiative": 3 if side == self.attacker else 2, "formations": formations}

    def entry(self, hex: Hex, turn: int) -> JsonObject:
        """The keys of a formation that comes on where the highway meets an edge."""
        grid = self.field.land.grid
        edge = self.field.land.edge("west" if "west" in grid.edges(hex) else "east")
        return {"entry": names(h for h in edge if grid.distance(h, hex) <= 3), "arrives": turn}

    def for_trucks(self, side: str, points: int, **deed: object) -> JsonObject:
        return {
            "side": side,
            "kinds": ["truck"],
            "scored": "each-multiple",
            "points": points,
        } | deed

    def _nearest_first(self, hexes: list[Hex], around: Sequence[Hex]) -> list[str]:
        distances = self.field.land.grid.distances
        return names(sorted(hexes, key=lambda hex: min(distances(hex, around))))

    def _landmark(self, hex: Hex) -> str:
        land = self.field.land
        marker, ways = land.marked.get(hex), land.ways_through(hex)
        if marker == "wadi" and ways:
            return "crossing"
        if ways > 1:
            return "junction"
        return "height" if marker == "hill" else "well"

    def _name(self, hex: Hex) -> str | dict[Language, str]:
        if hex == self.field.settlement:
            return self.field.place
        levels = sum(hex in area.hexes for area in self.field.land.areas)
        metres = 100 + 50 * levels + hex % 47
        return in_each_language(f"ak.desert.landmark.{self._landmark(hex)}", metres=metres)


def _meeting(s: Situation) -> JsonObject:
    return {
        "turns": s.turns(7),
        "objectives": s.objectives(s.goals(0.5, 0.5), 4, held=False),
        "rules": {"exit": False},
        "sides": {
            s.defender: s.side(s.defender, "vanguard", s.zone(0.86, 1, s.highway[-2:-1])),
            s.attacker: s.side(s.attacker, "vanguard", s.start_line()) | {"initiative": 2},
        },
    }


def _assault(s: Situation) -> JsonObject:
    goals = s.goals(0.5, 0.65)
    works = {"wire": 4, "entrenchments": 1, "mine_points": 3, "dummies": 2}
    defences = {kind: count * s.scale for kind, count in works.items()}
    garrison = s.side(
        s.defender, "garrison", s.zone(0.45, 0.9, goals), reserve=s.entry(s.highway[-1], 3)
    )
    barrage = [{"strength": 16, "turns": [1, 2, 3]}] * s.scale
    return {
        "turns": s.turns(9),
        "objectives": s.objectives(goals, 4, held=True),
        "rules": {"exit": False, "smoke": True},
        "sides": {
            s.defender: garrison | {"defences": defences | {"zone": s.zone(0.3, 0.9, goals)}},
            s.attacker: s.side(s.attacker, "assault", s.start_line()) | {"batteries": barrage},
        },
    }


def _breakout(s: Situation) -> JsonObject:
    goals = s.goals(0.65)
    cordon = s.side(
        s.defender, "cordon", s.zone(0.45, 0.85, goals), reserve=s.entry(s.highway[-1], 2)
    )
    trapped = s.side(s.attacker, "trapped", s.start_line())
    return {
        "turns": s.turns(9),
        "objectives": s.objectives(goals, 2, held=True),
        "sides": {s.defender: cordon, s.attacker: trapped | {"exit_points": {s.far_edge: 1}}},
    }


def _raid(s: Situation) -> JsonObject:
    depot = [s.field.settlement]
    guards = s.side(
        s.defender,
        "garrison",
        s.near(depot, 2 + s.scale // 2),
        reserve=s.entry(s.highway[-1], 3) | {"roll": 4},
        supplies={"zone": s.near(depot, 2)[1:], "frozen": True, "released": s.turns(6)},
    )
    return {
        "turns": s.turns(6),
        "objectives": s.objectives(depot, 3, held=True),
        "conditions": [s.for_trucks(s.attacker, 2, inflicts=1)],
        "rules": {"exit": False},
        "sides": {s.defender: guards, s.attacker: s.side(s.attacker, "raiders", s.start_line())},
    }


def _convoy(s: Situation) -> JsonObject:
    goals = s.goals()
    ambush = s.side(s.defender, "ambush", s.zone(0.45, 0.85, goals))
    mines = {"defences": {"mine_points": s.scale, "dummies": s.scale}}
    escort = s.side(s.attacker, "escort", s.start_line(), supplies=s.entry(s.highway[0], 2))
    return {
        "turns": s.turns(9),
        "objectives": s.objectives(goals, 3, held=True),
        "conditions": [
            s.for_trucks(s.attacker, 2, exits=1, edge=s.far_edge),
            s.for_trucks(s.defender, 2, inflicts=1),
        ],
        "sides": {s.defender: ambush | mines, s.attacker: escort},
    }


def _rearguard(s: Situation) -> JsonObject:
    goals = s.goals(0.7)
    rearguard = s.side(s.defender, "rearguard", s.zone(0.4, 0.85, goals))
    delay = {
        "holds": names(goals[:1]),
        "scored": "each-turn",
        "points": s.scale,
        "by_turn": s.turns(5),
    }
    return {
        "turns": s.turns(9),
        "objectives": s.objectives(goals, 5, held=True),
        "conditions": [{"side": s.defender} | delay],
        "sides": {
            s.defender: rearguard | {"exit_points": {s.far_edge: 1}},
            s.attacker: s.side(s.attacker, "pursuit", s.start_line()),
        },
    }


class Mission(NamedTuple):
    terms: Callable[[Situation], JsonObject]
    """The keys of a scenario file that it decides, without pieces. The defender is first."""
    settlement: float
    """How far along it lies."""
    attacker: Role
    defender: Role
    lead: int = 0
    """In a small battle, the defender wins unless the attacker leads by more than this."""
    homeward: bool = False
    """The attacker heads for its own side's edge of the map, and not away from it."""
    supply_trucks: tuple[int, int] = (0, 0)
    """The attacker's and the defender's, in a small battle."""


_ALL = ("foot", "gun")
_MOBILE = Role(170, {"armour": 55, "infantry": 35, "anti-tank": 10}, carried=_ALL)
_HOLDING = Role(100, {"infantry": 45, "anti-tank": 25, "armour": 22, "artillery": 8}, dug_in=True)

MISSIONS: Mapping[str, Mission] = {
    "meeting": Mission(_meeting, 0.5, _MOBILE, _MOBILE),
    "assault": Mission(
        _assault,
        0.6,
        Role(240, {"infantry": 45, "armour": 48, "artillery": 7}, carried=("gun",)),
        _HOLDING._replace(points=110, has_reserve=True),
    ),
    "breakout": Mission(
        _breakout,
        0.6,
        Role(180, {"infantry": 50, "armour": 50}, carried=("gun",)),
        _HOLDING._replace(points=120, has_reserve=True),
        lead=9,
        homeward=True,
    ),
    "raid": Mission(
        _raid,
        0.65,
        Role(160, {"armour": 75, "infantry": 25}, carried=_ALL),
        Role(115, {"infantry": 35, "anti-tank": 25, "armour": 40}, has_reserve=True),
        lead=2,
        supply_trucks=(0, 4),
    ),
    "convoy": Mission(
        _convoy,
        0.6,
        Role(160, {"armour": 100}, escorts=True),
        Role(110, {"armour": 45, "infantry": 30, "anti-tank": 25}, dug_in=True),
        lead=3,
        supply_trucks=(4, 0),
    ),
    "rearguard": Mission(
        _rearguard,
        0.5,
        Role(230, {"armour": 55, "infantry": 45}, carried=_ALL),
        Role(75, {"armour": 35, "infantry": 45, "anti-tank": 20}, dug_in=True),
        lead=1,
    ),
}
