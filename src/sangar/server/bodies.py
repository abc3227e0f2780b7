"""The types and limits of what requests may hold."""

from typing import Annotated, Literal, Self

from fastapi import Header
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from sangar.core import JsonObject
from sangar.core.dice import RANDOMNESS
from sangar.core.match import LONGEST_ORDER
from sangar.files.user_text import as_name
from sangar.i18n import Message
from sangar.server.errors import ServerError

DAY = 24 * 3600
MOST_COMMANDERS = 4

_ONE_LINE = r"^[^\x00-\x1f\x7f]*$"

GameName = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=80, pattern=_ONE_LINE),
    AfterValidator(as_name),
]
Player = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=40, pattern=_ONE_LINE),
    AfterValidator(as_name),
]
Randomness = Annotated[str, Field(pattern=RANDOMNESS)]
Receipt = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        pattern="^([0-9A-Za-z_-]{16,128})?$",
        description="Random text of your own. With it, a request can safely be sent again.",
    ),
]
Revision = Annotated[int, Field(ge=-1, lt=2**31)]


def _all_paid_for(units: list[JsonObject]) -> list[JsonObject]:
    if any(unit.get("free") for unit in units):
        raise ServerError(Message("server.free-unit"))
    return units


Units = Annotated[list[JsonObject], Field(max_length=200), AfterValidator(_all_paid_for)]
Faces = Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(max_length=1000)]
UmpireAct = Annotated[str, Field(max_length=LONGEST_ORDER)]
Commanders = Annotated[dict[str, str], Field(max_length=1000)]


class Change(BaseModel):
    """A request to change a game, made for the revision that its page showed."""

    revision: Revision
    receipt: Randomness = ""
    """Chosen by the page, so that it can ask later whether the change landed."""
    updated: float | None = None
    """When that revision was made. After a backup is restored, its number is used again."""


class Claim(BaseModel):
    """A request to take an invited seat."""

    player: Player = Field("", description="A name to show to the others.")
    randomness: Randomness = Field("", description="This seat's share in making the dice.")
    army: Units | None = Field(None, description="Units, as a scenario file gives them.")


class ClockTerms(BaseModel):
    """Give either `seconds` or `days`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    seconds: float | None = Field(None, gt=0, le=30 * DAY, description="Each seat's bank of time.")
    increment: float = Field(
        0, ge=0, le=DAY, description="Seconds added to a bank each time that play passes."
    )
    days: float | None = Field(None, gt=0, le=30, description="For each move, in place of a bank.")
    then: Literal["lose", "computer"] = Field("lose", description="When a seat's time runs out.")

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.seconds is None) == (self.days is None) or (self.days and self.increment):
            raise ServerError(Message("clock.one-kind"))
        return self

    @property
    def allowance(self) -> float:
        return self.seconds or (self.days or 0) * DAY

    @property
    def reminder(self) -> float:
        """The time left at which a player is reminded."""
        return min(self.allowance / 4, DAY) if self.days else self.allowance / 10


class ClubTerms(BaseModel):
    """The terms of a new game that go beyond one seat for each side."""

    teams: dict[str, Annotated[int, Field(ge=1, le=MOST_COMMANDERS)]] = Field(
        {}, description="By side: its seats. They are named as `axis`, `axis:2`, `axis:3`."
    )
    umpire: bool = Field(False, description="Adds a seat that plays no side and sees everything.")
    clock: ClockTerms | None = None
    challenge: bool = Field(False, description="On a hosted Sangar, anyone may take an empty seat.")
    spectators: bool = Field(
        False, description="On a hosted Sangar, it is listed for all to watch."
    )
