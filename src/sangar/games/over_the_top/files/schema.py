"""The keys of a scenario file, with their limits. Lengths are centimetres."""

from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, model_validator

from sangar.core.victory import DRAW
from sangar.files import scenario_events
from sangar.files.scenario_events import MOST_EVENTS, DieRoll, SpecialRules
from sangar.files.schema import (
    LONGEST_NAME,
    SCENARIO_FORMAT,
    IdField,
    InvalidValue,
    NameField,
    PathField,
    Schema,
    TextField,
    one_of,
)
from sangar.files.victory import MOST_CONDITIONS, MOST_KINDS, ConditionKeys, Count, VictoryEntry
from sangar.games.over_the_top.files.type_entries import TypeEntries
from sangar.games.over_the_top.files.type_lists import LISTS
from sangar.games.over_the_top.notation import centimetres
from sangar.games.over_the_top.rules.army import USUAL_POINTS
from sangar.games.over_the_top.rules.edges import OPPOSITE, Axis, Edge
from sangar.games.over_the_top.rules.measuring import Point
from sangar.games.over_the_top.rules.terrain import CLASSES, KINDS

MOST_POINTS = 5000
MOST_UNITS = 200
"""The most units on each side."""
MOST_TURNS = 100
MOST_MINUTES = 10_000
MOST_SCORE = 1000
MOST_BOMBARDMENTS = 9
"""The most of each kind for one side."""
SMALLEST_TABLE = 30
LARGEST_TABLE = 600
MOST_PIECES = 300
MOST_OBJECTIVES = 30
MOST_FORMATIONS = 20
MOST_CORNERS = 100
"""The most corners in a line or an outline."""
ROOM_PER_FIGURE = 6
"""The base-wide squares of table needed for each figure, so that deployment finds a place."""


_Corners: TypeAlias = list[tuple[float, float]]


def millimetres(length: float) -> int:
    return round(length * 10)


def points_in_millimetres(points: Iterable[tuple[float, float]]) -> list[Point]:
    return [(millimetres(x), millimetres(y)) for x, y in points]


def _one_decimal(length: float) -> float:
    whole = millimetres(length)
    if abs(length * 10 - whole) > 1e-6:  # 0.1 + 0.2 from a script is still 0.3
        raise InvalidValue("ott.file.decimals")
    return whole / 10


def _without_repeats(points: _Corners) -> _Corners:
    return [point for point, _ in groupby(points)]


def _line(points: _Corners) -> _Corners:
    if len(points := _without_repeats(points)) < 2:
        raise InvalidValue("ott.file.short-line")
    return points


def _outline(points: _Corners) -> _Corners:
    points = _without_repeats(points)
    if points and points[0] == points[-1]:
        points.pop()
    if len(points) < 3:
        raise InvalidValue("ott.file.short-outline")
    return points


def _side_id(id: str) -> str:
    if id.casefold() == DRAW:
        raise InvalidValue("ott.file.side-called-draw")
    return id


_DECIMAL = AfterValidator(_one_decimal)
_SHORTEST = PlainSerializer(lambda length: centimetres(millimetres(length)))
_MOST_TEAMS = 20  # the rules allow fewer, and say so in their own words
_FARTHEST = 2 * LARGEST_TABLE

_Length: TypeAlias = Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST), _DECIMAL, _SHORTEST]
_Range: TypeAlias = Annotated[float, Field(gt=0, le=_FARTHEST), _DECIMAL, _SHORTEST]
_TableSide: TypeAlias = Annotated[
    float, Field(ge=SMALLEST_TABLE, le=LARGEST_TABLE), _DECIMAL, _SHORTEST
]
_Points: TypeAlias = Annotated[list[tuple[_Length, _Length]], Field(max_length=MOST_CORNERS)]
_Line: TypeAlias = Annotated[_Points, AfterValidator(_line)]
_Outline: TypeAlias = Annotated[_Points, AfterValidator(_outline)]
_Score: TypeAlias = Annotated[int, Field(ge=0, le=MOST_SCORE)]


_TypeId: TypeAlias = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(str.strip)]
_ListId: TypeAlias = Annotated[str, one_of(LISTS)] | None
_Types: TypeAlias = TypeEntries | PathField | None
_Counts: TypeAlias = Annotated[
    dict[str, Annotated[int, Field(ge=0, le=MOST_UNITS)]], Field(max_length=MOST_UNITS)
]
"""By the id of a type of unit or weapon."""


class PieceEntry(Schema):
    kind: Annotated[str, one_of(KINDS)]
    line: _Line | None = None
    outline: _Outline | None = None
    grade: Annotated[str, one_of(CLASSES)] | None = Field(None, alias="class")

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if (self.line is None) == (self.outline is None):
            raise InvalidValue("ott.file.one-shape")
        return self


class ObjectiveEntry(Schema):
    outline: _Outline
    points: _Score = 1
    name: NameField | None = None


_ObjectiveNumbers: TypeAlias = Annotated[
    list[Annotated[int, Field(ge=1, le=MOST_OBJECTIVES)]], Field(max_length=MOST_OBJECTIVES)
]


class ConditionEntry(ConditionKeys):
    holds: _ObjectiveNumbers = []
    clear: _ObjectiveNumbers = []
    within: Annotated[float, Field(ge=0, le=_FARTHEST), _DECIMAL, _SHORTEST] = 0
    exits: Count | None = None
    edge: Edge | None = None
    kinds: list[IdField] = Field([], max_length=MOST_KINDS)


class EventEntry(scenario_events.EventEntry):
    takes: _ObjectiveNumbers = []
    enemy_takes: _ObjectiveNumbers = []
    visibility: int | None = Field(None, ge=1, le=_FARTHEST)


class WaveEntry(Schema):
    edge: Literal["own", "north", "south", "west", "east"] = "own"
    depth: Annotated[float, Field(ge=5, le=LARGEST_TABLE), _DECIMAL, _SHORTEST] = 15
    zone: _Outline | None = None


_Turn: TypeAlias = Annotated[int, Field(ge=1, le=MOST_TURNS)]


class FormationEntry(Schema):
    name: NameField | None = None
    share: Annotated[int, Field(ge=1, le=100)] | None = None
    """In per cent of the army's points."""
    zone: _Outline | None = None
    entry: WaveEntry | None = None
    arrives: _Turn | None = None
    roll: DieRoll | None = None
    frozen: bool = False
    released: _Turn | None = None
    withdraws: _Turn | None = None


class RulesEntry(Schema):
    melee_hits_kill: bool = False
    cover_removes: Literal["hits", "shots"] = "hits"
    army_breaks: bool = False
    visibility: _Range | None = None
    fog_of_war: bool = False


class UnitEntry(Schema):
    id: IdField | None = None
    type: _TypeId
    name: NameField | None = None
    leader: bool = False
    teams: list[_TypeId] = Field(default_factory=list, max_length=_MOST_TEAMS)
    strength: Annotated[int, Field(ge=1, le=MOST_CORNERS)] | None = None
    """The figures bought, if fewer than its type has."""
    figures: _Points | None = None
    formation: IdField | None = None
    free: bool | None = None


_Calls: TypeAlias = Annotated[int, Field(ge=0, le=MOST_BOMBARDMENTS)]


class BombardmentsEntry(Schema):
    opening: _Calls = 0
    creeping: _Calls = 0
    gas: _Calls = 0
    smoke: _Calls = 0


def _not_inline(army: object) -> object:
    if isinstance(army, list):
        raise InvalidValue("ott.file.inline-army")
    return army


class SideEntry(Schema):
    name: NameField | None = None
    edge: Edge | None = None
    zone: _Outline | None = None
    score: _Score = 0
    bombardments: BombardmentsEntry | None = None
    points: Annotated[int, Field(ge=1, le=MOST_POINTS)] | None = None
    at_least: _Counts | None = None
    at_most: _Counts | None = None
    formations: (
        Annotated[dict[IdField, FormationEntry], Field(max_length=MOST_FORMATIONS)] | None
    ) = None
    units: Annotated[list[UnitEntry], Field(max_length=MOST_UNITS)] | None = None
    army: Annotated[PathField | None, BeforeValidator(_not_inline)] = None
    unseen: bool | None = None
    """Set in a save made for a viewer who does not know this side's units."""

    @model_validator(mode="after")
    def _has_one_army(self) -> Self:
        if self.units is not None and self.army is not None:
            raise InvalidValue("ott.file.two-armies")
        return self


def _two_sides(sides: dict[str, SideEntry]) -> dict[str, SideEntry]:
    if len(sides) != 2:
        raise InvalidValue("ott.file.two-sides", found=len(sides))
    (first, one), (second, other) = sides.items()
    if first.casefold() == second.casefold():
        raise InvalidValue("ott.file.same-id", id=second)
    if one.edge and one.edge == other.edge:
        raise InvalidValue("ott.file.same-edge", edge=one.edge)
    if one.edge and other.edge and other.edge != OPPOSITE[one.edge]:
        raise InvalidValue("ott.file.edges-not-opposite", first=one.edge, second=other.edge)
    return sides


class ListKeys(Schema):
    """The keys of a scenario that make its list of types, by themselves."""

    type_list: _ListId = Field(None, alias="list")
    types: _Types = None
    replace_list: bool | None = None


class ScenarioFile(Schema):
    format: int = Field(SCENARIO_FORMAT, ge=1, le=SCENARIO_FORMAT)
    game: Literal["over-the-top"]
    title: NameField = ""
    briefing: TextField = ""
    special_rules: SpecialRules = []
    minutes: Annotated[int, Field(ge=1, le=MOST_MINUTES)] | None = None
    fog_of_war_advised: bool = False
    """The new-game page ticks fog of war. It changes no rule."""
    points: Annotated[int, Field(ge=1, le=MOST_POINTS)] = USUAL_POINTS
    turns: Annotated[int, Field(ge=1, le=MOST_TURNS)] | None = None
    table: tuple[_TableSide, _TableSide] = (180, 120)
    axis: Axis | None = None
    """The edges that the sides roll for. It does not count if a side is given an edge."""
    terrain: list[PieceEntry] = Field(default_factory=list, max_length=MOST_PIECES)
    objectives: list[ObjectiveEntry] = Field(default_factory=list, max_length=MOST_OBJECTIVES)
    type_list: _ListId = Field(None, alias="list")
    types: _Types = None
    """Changes and additions to the list."""
    replace_list: bool | None = None
    """`types` is the whole list."""
    conditions: list[ConditionEntry] = Field([], max_length=MOST_CONDITIONS)
    victory: VictoryEntry = VictoryEntry()
    events: Annotated[list[EventEntry], Field(max_length=MOST_EVENTS)] | None = None
    rules: RulesEntry = RulesEntry()
    sides: Annotated[
        dict[Annotated[IdField, AfterValidator(_side_id)], SideEntry], AfterValidator(_two_sides)
    ]
