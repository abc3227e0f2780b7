"""The keys of a scenario file and of a map, with their limits."""

import re
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, ValidationInfo

from sangar.files import scenario_events
from sangar.files.scenario_events import MOST_EVENTS, MOST_NAMED, DieRoll, SpecialRules
from sangar.files.schema import (
    LONGEST_ID,
    IdField,
    InvalidValue,
    NameField,
    PathField,
    Schema,
    TextField,
    one_of,
)
from sangar.files.user_text import one_line, quoted
from sangar.files.victory import (
    MOST_CONDITIONS,
    MOST_KINDS,
    MOST_PLACES,
    ConditionKeys,
    Count,
    VictoryEntry,
)
from sangar.games.afrika_korps.rules.conditions import COUNTED_KINDS
from sangar.games.afrika_korps.rules.hexes import HIGHEST_BOARD, LONGEST_SIDE, Edge, name, number
from sangar.games.afrika_korps.rules.nations import NATION_TRAITS
from sangar.games.afrika_korps.rules.pieces import MoraleState
from sangar.games.afrika_korps.rules.scenario import DAYLIGHT

MOST_PIECES = 500
"""The most pieces on each side."""
MOST_NATIONS = 30
MOST_BOARDS = 16
MOST_AREAS = 100
MOST_WAYS = 200
MOST_TURNS = 200
MOST_GOALS = 100
MOST_WITHIN = 20
MOST_DEFENCES = 200
"""The most of each kind that a side lays."""
MOST_FORMATIONS = 30
"""The most formations on each side."""
MOST_ENTRY_HEXES = 200
MOST_INLINE_ROWS = 5000
"""More than in a unit list, since a save adds a row for each type that its pieces use."""


def _hex_name(written: str | int, info: ValidationInfo) -> str:
    """The editor renames every hex of a file by validating it with a function as the context."""
    hex = number(str(written))
    if hex is None:
        raise InvalidValue("ak.refusal.not-a-hex", word=quoted(written))
    return name(info.context(hex) if info.context else hex)


HexName: TypeAlias = Annotated[str | int, AfterValidator(_hex_name)]
Hexes: TypeAlias = Annotated[list[HexName], Field(max_length=LONGEST_SIDE**2, fail_fast=True)]
SideId: TypeAlias = Literal["axis", "commonwealth"]
NationId: TypeAlias = Annotated[str, AfterValidator(str.strip)]
"""Checked once the scenario's own nations have been read."""
Morale: TypeAlias = Annotated[int, Field(ge=2, le=12)]
Points: TypeAlias = Annotated[int, Field(ge=0, le=10_000)]
Turn: TypeAlias = Annotated[int, Field(ge=1, le=MOST_TURNS)]
Rows: TypeAlias = Annotated[list[dict[str, str | int]], Field(max_length=MOST_INLINE_ROWS)]
_Way: TypeAlias = Annotated[
    list[HexName], Field(min_length=2, max_length=LONGEST_SIDE**2, fail_fast=True)
]


class RegionEntry(Schema):
    """Every hex that any of its keys names."""

    hexes: Hexes = []
    edge: Edge | None = None
    depth: int = Field(1, ge=1, le=LONGEST_SIDE)
    """In hexes, counting the edge's own."""
    within: int = Field(0, ge=0, le=LONGEST_SIDE)
    of: HexName | None = None
    between: list[HexName] | None = Field(None, min_length=2, max_length=2)
    """Opposite corners of a block of columns and rows."""


def _not_a_word(region: object) -> object:
    if isinstance(region, str | int):
        raise InvalidValue("ak.file.not-a-region")
    return region


Region: TypeAlias = Annotated[Hexes | RegionEntry, BeforeValidator(_not_a_word)]


class AreaEntry(Schema):
    hexes: list[HexName] = Field(min_length=1, max_length=LONGEST_SIDE**2, fail_fast=True)
    partial: Hexes = []


class MapEntry(Schema):
    """A map that is all one piece, or one board."""

    columns: int = Field(ge=1, le=LONGEST_SIDE)
    rows: int = Field(ge=1, le=LONGEST_SIDE)
    low_columns: Literal["odd", "even"] = "odd"
    roads: list[_Way] = Field([], max_length=MOST_WAYS)
    tracks: list[_Way] = Field([], max_length=MOST_WAYS)
    areas: list[AreaEntry] = Field([], max_length=MOST_AREAS)


def _board_key(key: str) -> str:
    if not re.fullmatch("[1-9][0-9]?", key):
        raise InvalidValue("ak.boards.bad-number", most=HIGHEST_BOARD)
    return key


def _half_turn(degrees: int) -> int:
    if degrees not in (0, 180):
        raise InvalidValue("ak.boards.quarter-turn")
    return degrees


_BoardKey: TypeAlias = Annotated[str, AfterValidator(_board_key)]
_BoardRow: TypeAlias = Annotated[list[int], Field(min_length=1, max_length=MOST_BOARDS)]


class JoinedMapEntry(Schema):
    """Boards laid together. Its own roads, tracks and areas may cross their seams."""

    layout: list[_BoardRow] = Field([], max_length=MOST_BOARDS)
    rotate: dict[_BoardKey, Annotated[int, AfterValidator(_half_turn)]] = {}
    boards: dict[_BoardKey, PathField | MapEntry] = Field(min_length=1)
    roads: list[_Way] = Field([], max_length=MOST_WAYS)
    tracks: list[_Way] = Field([], max_length=MOST_WAYS)
    areas: list[AreaEntry] = Field([], max_length=MOST_AREAS)


def _kind_of_map(entry: object) -> str:
    if isinstance(entry, dict):
        return "plain map" if entry.keys().isdisjoint(("boards", "layout")) else "joined map"
    return "joined map" if isinstance(entry, JoinedMapEntry) else "plain map"


AnyMap: TypeAlias = Annotated[
    Annotated[MapEntry, Tag("plain map")] | Annotated[JoinedMapEntry, Tag("joined map")],
    Discriminator(_kind_of_map),
]


class MarkersEntry(Schema):
    hill: Hexes = []
    wadi: Hexes = []
    ocean: Hexes = []
    salt_marsh: Hexes = []
    town: Hexes = []
    fort: Hexes = []
    wire: Hexes = []
    ditch: Hexes = []
    entrenchment: Hexes = []
    minefield: dict[
        Annotated[str, AfterValidator(_hex_name)], Annotated[int, Field(ge=0, le=3)]
    ] = {}
    """Strengths by hex. A dummy has strength 0, and exists only under fog of war."""
    mines_laid_by: SideId | None = None


class RulesEntry(Schema):
    surrender: bool = False
    surrender_to_tanks: Literal["undisrupted", "any", "demoralised"] = "undisrupted"
    prisoners_count: bool = True
    manhandling: bool = False
    limited_intelligence: bool = False
    track_bonus: bool = False
    roads: bool = True
    tracks: bool = True
    exit: bool = True
    mixed_command: bool = False
    marsh_modifier: int = Field(0, ge=-6, le=6)
    marsh_exactly_five: bool = False
    visibility: int = Field(DAYLIGHT, ge=1, le=2 * LONGEST_SIDE)
    night: bool = False
    daybreak: Turn | None = None
    nightfall: Turn | None = None
    night_visibility: int = Field(2, ge=1, le=DAYLIGHT)
    sandstorm_from: Turn | None = None
    sandstorm_until: Turn | None = None
    efficient: list[NationId] | None = Field(None, max_length=2 * MOST_NATIONS)
    """By default, the nations that have the trait."""
    fog_of_war: bool = False
    smoke: bool = False
    smoke_rounds: int = Field(4, ge=1, le=99)


def _nation_id(id: str) -> str:
    if not re.fullmatch(rf"[^\W_](?:[^\W_]|-){{0,{LONGEST_ID - 1}}}", id) or id != id.lower():
        raise InvalidValue("ak.nations.bad-id", most=LONGEST_ID)
    return id


def _colour(colour: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        raise InvalidValue("ak.nations.bad-colour", word=quoted(colour))
    return colour.lower()


class NationEntry(Schema):
    """What it leaves out stays as it is built in, or follows the nation in `counters`."""

    id: Annotated[str, AfterValidator(_nation_id)]
    name: NameField | None = None
    side: SideId | None = None
    colour: Annotated[str, AfterValidator(_colour)] | None = None
    mottle: Annotated[str, AfterValidator(_colour)] | None = None
    counters: NationId | None = None
    counts_as: NationId | None = None
    command: NationId | None = None
    traits: list[Annotated[str, one_of(NATION_TRAITS)]] | None = Field(
        None, max_length=len(NATION_TRAITS)
    )


class PieceEntry(Schema):
    id: IdField | None = None
    name: NameField | None = None
    nation: NationId
    type: Annotated[str, AfterValidator(one_line)]
    count: int = Field(1, ge=1, le=MOST_PIECES)
    formation: IdField | None = None
    at: HexName | None = None
    aboard: IdField | None = None
    arrives: Turn | None = None
    steps: int | None = Field(None, ge=1, le=2)
    state: MoraleState = "good"
    dug_in: bool = False
    morale: Morale | tuple[Morale, Morale] | None = None
    fire: int = Field(0, ge=0, le=6)
    rally: int = Field(0, ge=0, le=6)
    portee: bool = False
    tank_leader: bool = False
    fixed: bool = False
    drawn: bool = False


class FormationEntry(Schema):
    name: NameField | None = None
    zone: Region = []
    entry: Region = []
    arrives: Turn | None = None
    roll: DieRoll | None = None
    frozen: bool = False
    released: Turn | None = None
    withdraws: Turn | None = None


class BatteryEntry(Schema):
    strength: int = Field(ge=1, le=99)
    turns: list[Turn] = Field(min_length=1, max_length=MOST_TURNS)


class DefencesEntry(Schema):
    wire: int = Field(0, ge=0, le=MOST_DEFENCES)
    entrenchments: int = Field(0, ge=0, le=MOST_DEFENCES)
    mine_points: int = Field(0, ge=0, le=MOST_DEFENCES)
    dummies: int = Field(0, ge=0, le=MOST_DEFENCES)
    zone: Region = []


class FlightEntry(Schema):
    strength: int = Field(ge=1, le=99)
    from_turn: Turn = 1
    until_turn: Turn | None = None


class SideEntry(Schema):
    name: NameField | None = None
    initiative: int = Field(0, ge=0, le=20)
    initiative_drop: int | None = Field(None, ge=1, le=10_000)
    morale: tuple[Morale, Morale] | dict[NationId, tuple[Morale, Morale]] = (8, 7)
    zone: Region = []
    defences: DefencesEntry = DefencesEntry()
    offboard: list[Annotated[int, Field(ge=1, le=99)]] = Field([], max_length=30)
    batteries: list[BatteryEntry] = Field([], max_length=30)
    air: list[FlightEntry] = Field([], max_length=30)
    loss_rate: Points = 1
    exit_points: dict[Edge, Points] = {}
    formations: dict[IdField, FormationEntry] = Field({}, max_length=MOST_FORMATIONS)
    pieces: list[PieceEntry] = Field(max_length=MOST_PIECES)
    unseen: bool | None = None
    """Set in a save made for a viewer who does not know this side's pieces."""


class ObjectiveEntry(Schema):
    hex: HexName
    points: Points = 1
    held_by: SideId | None = None
    name: NameField | None = None


class ConditionEntry(ConditionKeys):
    holds: list[HexName] = Field([], max_length=MOST_PLACES)
    clear: Region = []
    road: list[HexName] = Field([], max_length=MOST_PLACES)
    """Its two ends. More are refused with a sentence that says so."""
    within: int = Field(0, ge=0, le=MOST_WITHIN)
    exits: Count | None = None
    edge: Edge | None = None
    kinds: list[Annotated[str, one_of(COUNTED_KINDS)]] = Field([], max_length=MOST_KINDS)


class EventEntry(scenario_events.EventEntry):
    takes: list[HexName] = Field([], max_length=MOST_NAMED)
    enemy_takes: list[HexName] = Field([], max_length=MOST_NAMED)
    visibility: int | None = Field(None, ge=1, le=2 * LONGEST_SIDE)
    weather: Literal["sandstorm", "clear"] | None = None


def _both_sides(sides: dict[SideId, SideEntry]) -> dict[SideId, SideEntry]:
    for side in get_args(SideId):
        if side not in sides:
            raise InvalidValue("ak.file.missing-side", side=side)
    return sides


class ScenarioFile(Schema):
    format: Literal[1] = 1
    game: str
    title: NameField = ""
    briefing: TextField = ""
    minutes: int | None = Field(None, ge=1, le=10_000)
    generated: str | None = Field(None, max_length=100)
    """The id that it was generated from. It changes no rule."""
    fog_of_war_advised: bool = False
    """The new-game page ticks fog of war. It changes no rule."""
    turns: Turn
    margin: Points = 0
    objectives: list[ObjectiveEntry] = Field([], max_length=MOST_GOALS)
    conditions: list[ConditionEntry] = Field([], max_length=MOST_CONDITIONS)
    victory: VictoryEntry = VictoryEntry()
    events: list[EventEntry] = Field([], max_length=MOST_EVENTS)
    special_rules: SpecialRules = []
    rules: RulesEntry = RulesEntry()
    map: PathField | AnyMap
    markers: MarkersEntry = MarkersEntry()
    sides: Annotated[dict[SideId, SideEntry], AfterValidator(_both_sides)]
    nations: PathField | Annotated[list[NationEntry], Field(max_length=MOST_NATIONS)] = []
    units: PathField | Rows = []
    charts: PathField | dict[str, Rows] = {}
