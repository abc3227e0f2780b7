"""Types of unit and weapon, and the list of them that a scenario holds.

To add a column or a trait, add a field with a `Column` here, and its heading under
`ott.types.column` in `locales/type_list.toml`. Sheets, scenarios, saves and the editor follow.
Its default must change nothing, since lists that were stored without it get that.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, TypeAlias

from sangar.core import Text

Holds: TypeAlias = Literal[
    "number", "length", "reach", "yes-or-no", "trait", "text", "figure", "weapon", "weapons"
]
"""A `length` is centimetres in a file and millimetres here. So is a `reach`, where 0 is None."""


class Column(NamedTuple):
    """How a field is written in a list. `least` and `most` are in the file's units."""

    holds: Holds
    least: int = 0
    most: int = 0


Trait: TypeAlias = Annotated[bool, Column("trait")]
_Points: TypeAlias = Annotated[int, Column("number", 0, 1000)]
_Text: TypeAlias = Annotated[Text, Column("text")]
_Figure: TypeAlias = Annotated[str, Column("figure")]


@dataclass(frozen=True, slots=True, kw_only=True)
class Weapon:
    id: str
    place: int = 0
    """Its place in the list, which is the order that dice are rolled in."""
    name: _Text = ""
    log_name: _Text = ""
    """What its dice are called, usually the plural."""
    points: _Points = 0
    range: Annotated[int | None, Column("reach", 0, 600)]
    least_range: Annotated[int, Column("length", 0, 600)] = 0
    hits_on: Annotated[int, Column("number", 2, 6)]
    dice: Annotated[int, Column("number", 1, 10)]
    crew: Annotated[int, Column("number", 0, 6)] = 2
    """The figures in its team. With none, it can only be a unit's own weapon."""
    figure: _Figure = "machine-gun"
    """The art of the figure that aims it in a team."""
    indirect: Trait = False
    """Any friendly figure may see the target for it."""
    ignores_cover: Trait = False
    pierces_armour: Trait = False
    one_use: Trait = False

    def __hash__(self) -> int:
        return hash(self.id)


@dataclass(frozen=True, slots=True, kw_only=True)
class UnitType:
    id: str
    name: _Text = ""
    log_name: _Text = ""
    """What one such unit is called, which takes a singular verb."""
    points: Annotated[int, Column("number", 1, 1000)]
    size: Annotated[int, Column("number", 1, 20)]
    move: Annotated[int, Column("length", 1, 60)] = 150
    armour: Annotated[int, Column("number", 0, 20)] = 0
    """The hits that it cancels of each volley and melee."""
    weapon: Annotated[Weapon, Column("weapon")]
    """What each figure fires when it serves no team's weapon."""
    most_teams: Annotated[int, Column("number", 0, 6)] = 0
    team_weapons: Annotated[tuple[Weapon, ...], Column("weapons")] = ()
    """What its teams may have. With none named, any weapon that has a crew."""
    may_have_leader: Annotated[bool, Column("yes-or-no")] = True
    leader_points: _Points = 10
    figure: _Figure = "rifleman"
    """The art of a figure that is no leader and in no team."""
    veteran: Trait = False
    mounted: Trait = False
    crushes_wire: Trait = False

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def takes_cover(self) -> bool:
        return not (self.mounted or self.armour)

    def may_take(self, weapon: Weapon) -> bool:
        """Whether one of its teams may have the weapon."""
        return weapon in self.team_weapons if self.team_weapons else weapon.crew > 0


@dataclass(frozen=True)
class TypeList:
    id: str
    """The built-in list that it is or that it changes."""
    units: Mapping[str, UnitType]
    weapons: Mapping[str, Weapon]

    def __hash__(self) -> int:
        return hash((*self.units, *self.weapons))

    @cached_property
    def team_weapons(self) -> Mapping[str, Weapon]:
        return {id: weapon for id, weapon in self.weapons.items() if weapon.crew}

    @cached_property
    def limitable(self) -> Mapping[str, UnitType | Weapon]:
        """All that an army is bought from."""
        return {**self.units, **self.team_weapons}

    @cached_property
    def cheapest(self) -> UnitType:
        return min(self.units.values(), key=lambda kind: kind.points)

    def weapons_for(self, kind: UnitType) -> list[Weapon]:
        """What the teams of such a unit may have."""
        return list(filter(kind.may_take, self.weapons.values())) if kind.most_teams else []
