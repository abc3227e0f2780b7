"""The types and limits of what requests may hold."""

from typing import Annotated

from fastapi import Header
from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from sangar.core import JsonObject
from sangar.core.dice import RANDOMNESS
from sangar.files.user_text import as_name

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
Units = Annotated[list[JsonObject], Field(max_length=200)]
Faces = Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(max_length=1000)]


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
