"""The keys of a campaign file, with their limits."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, Field

from sangar.files.schema import (
    LONGEST_NAME,
    IdField,
    InvalidValue,
    NameField,
    ParagraphField,
    PathField,
    Schema,
    TextField,
)

CAMPAIGN_FORMAT = 1
END = "end"
"""In `next`, in place of a battle."""

MOST_BATTLES = 20
MOST_ENDINGS = 20
MOST_UNITS = 24
"""In each side's core force."""
MOST_POINTS = 100
MOST_REPLACEMENTS = 500
MOST_SHAPES = 40
"""Of each kind on the map."""
MOST_CORNERS = 200

_Word: TypeAlias = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(str.strip)]
_Replacements: TypeAlias = Annotated[int, Field(ge=0, le=MOST_REPLACEMENTS)]
Coordinates: TypeAlias = tuple[
    Annotated[float, Field(ge=-180, le=180)], Annotated[float, Field(ge=-80, le=80)]
]
"""Degrees east and north."""
_Lines: TypeAlias = Annotated[
    list[Annotated[list[Coordinates], Field(min_length=2, max_length=MOST_CORNERS)]],
    Field(max_length=MOST_SHAPES),
]
_Places: TypeAlias = Annotated[
    dict[_Word, Annotated[int, Field(ge=0, le=MOST_UNITS)]], Field(max_length=MOST_UNITS)
]
_Table: TypeAlias = dict[str, Any]


class ReplacementsEntry(Schema):
    victory: _Replacements
    draw: _Replacements
    defeat: _Replacements


class UnitEntry(Schema):
    id: IdField
    name: NameField
    type: _Word
    nation: _Word | None = None
    experience: int = Field(0, ge=0, le=MOST_POINTS)
    joins: IdField | None = None
    leaves_after: IdField | None = None


class SideEntry(Schema):
    name: NameField = ""
    force: NameField = ""
    """What its core force is called."""
    units: list[UnitEntry] = Field([], max_length=MOST_UNITS)


class BattleEntry(Schema):
    id: IdField
    scenario: PathField | _Table
    sides: dict[IdField, IdField] = Field({}, max_length=2)
    """For a side of the campaign, the side of the scenario that it plays, if their ids differ."""
    changes: _Table = {}
    title: NameField = ""
    label: NameField = ""
    """Its name on the map."""
    at: Coordinates | None = None
    story: TextField = ""
    after: dict[_Word, ParagraphField] = Field({}, max_length=3)
    """By result."""
    points: int = Field(1, ge=0, le=MOST_POINTS)
    replacements: ReplacementsEntry | None = None
    places: dict[IdField, _Places] = Field({}, max_length=2)
    next: IdField | Annotated[dict[_Word, IdField], Field(max_length=5)]


class EndingEntry(Schema):
    winner: IdField
    lead: int = Field(0, ge=0, le=MOST_POINTS * MOST_BATTLES)
    after: IdField | None = None
    title: NameField
    story: TextField = ""


class LabelEntry(Schema):
    name: NameField
    at: Coordinates
    kind: Literal["town", "region", "water"] = "town"


class MapEntry(Schema):
    ground: Literal["desert", "fields"] | None = None
    corners: tuple[Coordinates, Coordinates] | None = None
    sea: _Lines = []
    hills: _Lines = []
    rivers: _Lines = []
    roads: _Lines = []
    borders: _Lines = []
    fronts: _Lines = []
    labels: list[LabelEntry] = Field([], max_length=MOST_SHAPES)


def _two_sides(sides: dict[str, SideEntry]) -> dict[str, SideEntry]:
    if len(sides) != 2:
        raise InvalidValue("campaign.file.two-sides", found=len(sides))
    return sides


class CampaignFile(Schema):
    format: Literal[1] = 1
    game: str
    title: NameField
    briefing: TextField = ""
    replacements: ReplacementsEntry | None = None
    map: MapEntry = MapEntry()
    sides: Annotated[dict[IdField, SideEntry], AfterValidator(_two_sides)]
    battles: list[BattleEntry] = Field(min_length=1, max_length=MOST_BATTLES)
    endings: list[EndingEntry] = Field(min_length=1, max_length=MOST_ENDINGS)
