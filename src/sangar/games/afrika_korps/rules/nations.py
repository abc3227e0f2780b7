"""Nations. The rules ask only about their traits, so a scenario can add its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from sangar.core import Text

NATION_TRAITS = (
    "efficient",
    "never-efficient",
    "tanks-lead",
    "combined-arms",
    "surrenders",
    "prevents-surrender",
    "captures-guns",
    "borrows-transport",
)
"""Each is a field of `Nation`."""


@dataclass(frozen=True)
class Nation:
    id: str
    name: Text
    side: str
    colour: str
    mottle: str | None
    counts_as: str
    command: str
    """Leaders command the nations that share this."""
    parent: "Nation | None"
    """Whose counters it uses where it has none."""
    efficient: bool = False
    """Its tanks are, unless the scenario lists the nations whose tanks are."""
    never_efficient: bool = False
    """The printed rules do not leave it to the scenario."""
    tanks_lead: bool = False
    combined_arms: bool = False
    surrenders: bool = False
    prevents_surrender: bool = False
    captures_guns: bool = False
    borrows_transport: bool = False

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def lineage(self) -> tuple[str, ...]:
        """Its id, and then those of the nations whose counters it uses."""
        return (self.id, *self.parent.lineage) if self.parent else (self.id,)

    @property
    def traits(self) -> list[str]:
        return [trait for trait in NATION_TRAITS if getattr(self, trait.replace("-", "_"))]


Nations: TypeAlias = Mapping[str, Nation]


def usually_efficient(nations: Nations) -> list[str]:
    return [id for id, nation in nations.items() if nation.efficient and nation.counts_as == id]


def captors(nations: Nations, side: str, owner: Nation) -> Nation | None:
    """The nation that mans a gun of `owner`'s on this side, if it is a captured one."""
    if not owner.surrenders or owner.side == side:
        return None
    return next((n for n in nations.values() if n.captures_guns and n.side == side), None)
