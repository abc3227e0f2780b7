"""What each game provides so that a force can be carried from one battle to the next."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from sangar.core import JsonObject
from sangar.i18n import Text

GRADES = ("fresh", "seasoned", "hardened")
"""What experience makes of a unit. A `grade` is an index into this."""


class Profile(NamedTuple):
    """What a game says of a core unit's type."""

    type: str
    nation: str | None
    kind: str
    """The kind of place that it can fill."""
    full: int
    """Its full strength, in steps or figures."""
    least: int
    """The least strength with which it can fight."""
    worth: int
    """Its price at full strength, by which the computer chooses."""
    type_name: Text
    picture: str
    """An SVG file."""


class Place(NamedTuple):
    """A piece of a scenario, for which a core unit may stand."""

    piece: str
    kind: str
    type: str
    stand_in_worth: float


class Fielded(NamedTuple):
    """A core unit as it goes into a battle."""

    name: Text
    profile: Profile
    strength: int
    grade: int


class Aftermath(NamedTuple):
    """What a battle did to one piece."""

    lost: int
    destroyed: bool
    held: Text | None
    """The objective in which it ended, if its side held that."""


class CampaignSupport(Protocol):
    STRENGTH: str
    """`steps` or `figures`."""
    REST: int
    """The strength that a unit regains by staying out of a battle."""
    REPLACEMENTS: tuple[int, int, int]
    """The usual points after a victory, a draw and a defeat."""

    def returning(self, lost: int) -> int:
        """How much of the strength lost in a battle comes back by itself."""

    def kind_name(self, game: Any, kind: str) -> Text: ...

    def profile(self, game: Any, side: str, type: str, nation: str | None) -> Profile:
        """Raises `InvalidFile`, with the key at fault as its place."""

    def places(self, game: Any, side: str, core: Sequence[Profile]) -> list[Place]:
        """The side's pieces that such a core force could stand for."""

    def with_core(self, game: Any, filled: Mapping[str, Fielded | None], grade: int) -> JsonObject:
        """The scenario with these pieces replaced by core units, or by stand-ins for None.

        `grade` is the highest in either core force, fielded or not, so it is no secret.
        """

    def aftermath(self, state: Any, piece: str) -> Aftermath: ...

    def conceded_by(self, events: Sequence[Any]) -> str | None:
        """The side that gave up in these events, if any did."""
