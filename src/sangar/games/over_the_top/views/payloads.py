"""What the board's scripts send and receive. Lengths are millimetres."""

from collections.abc import Sequence
from typing import Annotated, Any, NotRequired, TypeAlias

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from sangar.games.over_the_top.files.schema import MOST_UNITS
from sangar.games.over_the_top.rules.measuring import Point
from sangar.games.over_the_top.summary import TemplateSummary
from sangar.interfaces import payloads
from sangar.interfaces.payloads import Card

_Millimetres = Annotated[int, Field(ge=-100_000, le=100_000)]
_Point = tuple[_Millimetres, _Millimetres]

Polygon: TypeAlias = Sequence[Point]


class ObjectiveLayout(TypedDict):
    outline: Polygon
    points: int
    name: str
    label: str
    """Its number, if conditions or events have no other name for it."""


class ExitLayout(TypedDict):
    side: str
    outline: Polygon
    """From where its units may leave."""


class WaveLayout(TypedDict):
    side: str
    units: list[str]
    outline: Polygon
    """Where it comes on."""


class CoverLayout(TypedDict):
    points: Sequence[Point]
    width: int
    """0 if `points` are an outline, and not the middle of a strip."""


class FogLayout(TypedDict):
    """The terrain that conceals units, and how near to a figure's centre they are still seen."""

    cover: list[CoverLayout]
    close_by: int
    heard_within: int


class WeaponLayout(TypedDict):
    figure: str
    crew: int
    dice: int
    indirect: bool
    bursts: bool
    """Its shots are shown to burst where they land."""
    one_use: bool


class Layout(payloads.Layout):
    symbols: str
    """SVG definitions of each side's figures."""
    base: int
    """The diameter of a figure's base."""
    link: int
    """The widest gap that keeps two figures in one chain."""
    figures: dict[str, str]
    """The art of each type of unit."""
    weapons: dict[str, WeaponLayout]
    own_weapons: dict[str, str]
    """By type of unit."""
    objectives: list[ObjectiveLayout]
    waves: list[WaveLayout]
    exits: list[ExitLayout]
    fog: FogLayout | None
    bombardments: bool
    """Whether either side has any."""


class BombardmentOffer(TypedDict):
    id: str
    label: str
    detail: str


class Decision(payloads.Decision):
    bombardments: NotRequired[list[BombardmentOffer]]
    """Those that can be called now."""


class AboutPoint(BaseModel):
    at: _Point


class AboutCall(AboutPoint):
    kind: str


class AboutLine(BaseModel):
    ends: tuple[_Point, _Point]


class AboutSide(BaseModel):
    side: str


class AboutUnit(BaseModel):
    unit: str


class AboutDrop(AboutUnit):
    at: _Point
    """Where the pointer was released."""
    by: _Point = (0, 0)
    """How far a unit that is on the table was dragged."""
    seek_cover: bool | None = None
    """By default, the gesture decides."""


class AboutFigures(AboutUnit):
    figures: list[_Point] = Field(min_length=1, max_length=100)


class AboutGroup(BaseModel):
    units: list[str] = Field(min_length=1, max_length=MOST_UNITS)


class AboutGroupDrop(AboutGroup):
    at: _Point
    by: _Point
    seek_cover: bool | None = None


class AboutDestinations(BaseModel):
    destinations: dict[str, _Point] = Field(min_length=1, max_length=MOST_UNITS)
    """Where each unit's middle is to be, however many turns that takes."""


class AboutVolleys(AboutGroup):
    holding: tuple[str, ...] | None = None
    """Those that hold their fire. By default, the ones that firing would reveal."""


class AboutAttack(AboutUnit):
    target: str
    weapons: tuple[str, ...] | None = None
    """By default, all that can fire."""


class AboutViewpoints(BaseModel):
    points: list[_Point] = Field(max_length=100)


class UnitCard(Card):
    """A unit's facts, and what it can do now."""

    reach: NotRequired[list[int]]
    """Its longest move by heading, clockwise from east."""
    bounds: NotRequired[list[int]]
    """The same, ignoring friends in the way."""
    zone: NotRequired[Polygon]
    """Where it may deploy."""
    formation: NotRequired[Sequence[Point]]
    """Its figures in ranks, in the middle of that zone."""
    targets: NotRequired[dict[str, str]]
    """The odds against each enemy that it can attack, best first."""
    exit: NotRequired[Card]
    """The proposal that it leave the table."""


class MovePreview(Card):
    ghosts: dict[str, Sequence[Point]]
    """Where each unit's figures would stand."""
    seeks_cover: bool | None
    """Whether they go into the cover nearby. None if there is none."""
    onward: NotRequired[dict[str, Point]]
    """The destination of each unit that does not get there in this turn."""


class GroupBounds(TypedDict):
    bounds: dict[str, list[int]]
    """Each unit's `UnitCard.bounds`."""


class WeaponChoice(TypedDict):
    id: str
    name: str
    on: bool


class AttackPreview(Card):
    lines: list[tuple[Point, Point]]
    """From the attackers to their target."""
    weapons: list[WeaponChoice]
    ghost: NotRequired[Sequence[Point]]
    """Where a charging unit would meet the enemy."""


class ProposedVolley(TypedDict):
    unit: str
    target: str
    label: str
    line: tuple[Point, Point]
    on: bool


class VolleysPreview(Card):
    volleys: list[ProposedVolley]


class CallPreview(Card):
    templates: list[TemplateSummary]
    """Where it would lie, and each place that it would creep to."""


class LineOfSight(TypedDict):
    blocked: str | None
    """What blocks it."""


class FieldsOfView(TypedDict):
    areas: list[list[Polygon]]


class FieldsOfFire(TypedDict):
    rifles: list[Polygon]
    teams: list[Polygon]


class UnitTypeOffer(TypedDict):
    id: str
    name: str
    detail: str
    points: int
    size: int
    most_teams: int
    figure: str
    weapons: list[str]
    """What its teams may have."""
    may_have_leader: bool
    leader_points: int


class WeaponOffer(TypedDict):
    id: str
    name: str
    detail: str
    points: int
    figure: str
    crew: int


class ReadyMadeArmy(TypedDict):
    id: str
    name: str


class ListOffer(TypedDict):
    id: str
    name: str
    keys: dict[str, Any]


class Offers(TypedDict):
    """What can be bought from one list of types."""

    type_list: dict[str, Any]
    """The scenario's keys that make the list. The page sends them back with each request."""
    stored_as: str
    """Tells the armies of this list from others in the browser's store."""
    types: list[UnitTypeOffer]
    weapons: list[WeaponOffer]
    styles: list[ReadyMadeArmy]


class SideBudget(TypedDict):
    points: int | None
    """In place of the points a side."""
    at_least: dict[str, int]
    at_most: dict[str, int]
    texts: dict[str, str]
    """The limit on each type, in words."""


class PriceList(Offers):
    """What the army builder offers."""

    limit: int
    """The scenario's points a side."""
    limits: list[int]
    """The usual ones. Only the scenario's once it is settled."""
    most_points: int
    budgets: dict[str, SideBudget]
    """By side, for those that buy."""
    lists: list[ListOffer]
    """The lists to choose from, with the scenario's first. Empty once it is settled."""
    symbols: str
