"""A scenario: everything about a game that play does not change."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias, get_args

from sangar.core import Text
from sangar.core.scenario_events import ScenarioEvent, timetable
from sangar.core.victory import UNGRADED, Condition, Grading
from sangar.games.afrika_korps.rules.charts import Charts
from sangar.games.afrika_korps.rules.hexes import Edge, Grid, Hex
from sangar.games.afrika_korps.rules.nations import Nations
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.terrain import Ground

DAYLIGHT = 12
IN_A_SANDSTORM = 3
"""The most visibility."""
REVISION = 2
"""Of the rules. Since 2, reinforcements roll for marsh and mines."""


class Weather(NamedTuple):
    night: bool
    sandstorm: bool
    visibility: int


class WeatherChange(NamedTuple):
    """What events have set in place of the scenario's weather."""

    visibility: int | None = None
    sandstorm: bool | None = None


NO_CHANGE = WeatherChange()


class Rules(NamedTuple):
    """The scenario's switches. Those for roads and tracks have already shaped the `Ground`."""

    surrender: bool
    surrender_to_tanks: Literal["undisrupted", "any", "demoralised"]
    prisoners_count: bool
    manhandling: bool
    limited_intelligence: bool
    track_bonus: bool
    exit: bool
    mixed_command: bool
    marsh_modifier: int
    marsh_exactly_five: bool
    visibility: int
    night: bool
    daybreak: int | None
    nightfall: int | None
    night_visibility: int
    sandstorm_from: int | None
    sandstorm_until: int | None
    efficient: tuple[str, ...]
    fog_of_war: bool
    smoke: bool
    smoke_rounds: int

    def weather(self, turn: int, change: WeatherChange = NO_CHANGE) -> Weather:
        dawn, dusk = (at if at and at <= turn else 0 for at in (self.daybreak, self.nightfall))
        night, visibility = self.night, self.visibility
        if dawn or dusk:
            night, visibility = (True, self.night_visibility) if dusk > dawn else (False, DAYLIGHT)
        visibility, sandstorm = change.visibility or visibility, change.sandstorm
        if sandstorm is None:
            sandstorm = 0 < (self.sandstorm_from or 0) <= turn <= (self.sandstorm_until or turn)
        if sandstorm:
            visibility = min(visibility, IN_A_SANDSTORM)
        return Weather(night, sandstorm, visibility)


DefenceKind: TypeAlias = Literal["wire", "entrenchment", "mines", "dummy"]


class Defences(NamedTuple):
    """What a side lays during its set-up."""

    counts: Mapping[DefenceKind, int] = {}
    """Of the kinds that it has. Mines are counted in points of strength."""
    zone: tuple[Hex, ...] = ()
    """With none, they go wherever the side sets up."""


class Battery(NamedTuple):
    """One that fires only on certain turns."""

    strength: int
    turns: tuple[int, ...]


class Flight(NamedTuple):
    """Aircraft that can strike once."""

    strength: int
    first_turn: int
    last_turn: int


class Side(NamedTuple):
    id: str
    initiative: int
    initiative_drop: int | None
    zone: tuple[Hex, ...]
    offboard: tuple[int, ...]
    """Strongest first."""
    loss_rate: int
    exit_points: Mapping[Edge, int]
    name: Text | None
    unseen: bool = False
    """This scenario is another viewer's, and lists only the side's pieces that have been seen."""
    batteries: tuple[Battery, ...] = ()
    defences: Defences = Defences()
    air: tuple[Flight, ...] = ()


class Formation(NamedTuple):
    """Pieces of one side that the scenario names together."""

    id: str
    side: str
    name: Text
    zone: tuple[Hex, ...] = ()
    """Where its pieces set up. If it has none, they use their side's."""
    entry: tuple[Hex, ...] = ()
    """If it has any, its pieces wait off the map, and enter by these hexes once it has arrived."""
    arrives: int | None = None
    roll: int | None = None
    frozen: bool = False
    released: int | None = None
    withdraws: int | None = None


class Objective(NamedTuple):
    hex: Hex
    points: int
    held_by: str | None
    name: Text | None


class Obstacles(NamedTuple):
    """What play can lay or remove."""

    wire: frozenset[Hex]
    ditches: Mapping[Hex, int]
    """The fifteenths filled so far."""
    minefields: Mapping[Hex, int]
    """Their strengths. A dummy has none."""
    entrenchments: frozenset[Hex] = frozenset()
    """Those laid during set-up. The scenario's own are part of the ground."""


@dataclass(frozen=True, eq=False)
class Scenario:
    turns: int
    margin: int
    rules: Rules
    charts: Charts
    nations: Nations
    ground: Ground
    obstacles: Obstacles
    sides: Mapping[str, Side]
    pieces: Mapping[str, Piece]
    """As they start, in the scenario's order."""
    objectives: tuple[Objective, ...]
    conditions: tuple[Condition, ...]
    mines_laid_by: str | None = None
    grading: Grading = UNGRADED
    revision: int = REVISION
    """A stored game keeps the one that it began under, so that it always replays."""
    formations: Mapping[str, Formation] = field(default_factory=dict)
    events: tuple[ScenarioEvent, ...] = ()

    @cached_property
    def grid(self) -> Grid:
        return self.ground.grid

    @cached_property
    def keeps_secrets(self) -> bool:
        """Whether it has fog of war and is the true scenario, not a viewer's redacted one."""
        return self.rules.fog_of_war and not any(side.unseen for side in self.sides.values())

    @cached_property
    def spotting_cache(self) -> dict[tuple[Weather, Ground, Hex, Hex, bool], bool]:
        """Results of `fog_of_war.notices`, by weather, ground, start, hex and concealment."""
        return {}

    @cached_property
    def enemy_of(self) -> Mapping[str, str]:
        first, second = self.sides
        return {first: second, second: first}

    @cached_property
    def piece_ids(self) -> Mapping[str, str]:
        """Each id, by its lower case."""
        return {id.casefold(): id for id in self.pieces}

    @cached_property
    def rosters(self) -> Mapping[str, tuple[str, ...]]:
        return {
            side: tuple(p.id for p in self.pieces.values() if p.side == side) for side in self.sides
        }

    @cached_property
    def longest_range(self) -> Mapping[str, int]:
        """The longest range of each side's direct and anti-tank fire."""
        longest = dict.fromkeys(self.sides, 0)
        for piece in self.pieces.values():
            for kind in (piece.type, piece.counter.on_foot or piece.type):
                reach = max(kind.direct.range, kind.anti_tank.range)
                longest[piece.side] = max(longest[piece.side], reach)
        return longest

    @cached_property
    def exit_edges(self) -> Mapping[str, tuple[Edge, ...]]:
        """By side: the edges by which leaving scores, or counts for a condition."""
        return {
            id: tuple(
                edge
                for edge in dict.fromkeys((*side.exit_points, *get_args(Edge)))
                if edge in side.exit_points
                or any(c.side == id and c.exits and c.edge in (None, edge) for c in self.conditions)
            )
            for id, side in self.sides.items()
        }

    @cached_property
    def flagged_hexes(self) -> tuple[Hex, ...]:
        """`scoring_hexes`, with those to be kept clear and the ends of such roads."""
        clear = [hex for condition in self.conditions for hex in condition.clear + condition.road]
        return tuple(sorted({*clear, *self.scoring_hexes}))

    @cached_property
    def scoring_hexes(self) -> tuple[Hex, ...]:
        """The hexes whose control matters, by rising number."""
        held = [hex for condition in self.conditions for hex in condition.holds]
        return tuple(sorted({*held, *(objective.hex for objective in self.objectives)}))

    def sets_up(self, side: str) -> bool:
        return bool(self.zones[side] or self.defence_zones[side])

    def members(self, formation: str) -> list[str]:
        return [piece.id for piece in self.pieces.values() if piece.counter.formation == formation]

    def entry_of(self, piece: Piece) -> tuple[Hex, ...]:
        """The entry hexes of the piece's formation."""
        formation = self.formations.get(piece.counter.formation or "")
        return formation.entry if formation else ()

    @cached_property
    def all_events(self) -> tuple[ScenarioEvent, ...]:
        """Those of the file, and then those of the formations' timetables."""
        return (*self.events, *(e for each in self.formations.values() for e in timetable(each)))

    @cached_property
    def frozen(self) -> tuple[Piece, ...]:
        """The pieces that start frozen."""
        ids = [id for id, formation in self.formations.items() if formation.frozen]
        return tuple(piece for piece in self.pieces.values() if piece.counter.formation in ids)

    def zone_of(self, piece: Piece) -> tuple[Hex, ...]:
        """Where the piece may set up."""
        if piece.counter.fixed:
            return ()
        formation = self.formations.get(piece.counter.formation or "")
        return (formation and formation.zone) or self.sides[piece.side].zone

    @cached_property
    def zones(self) -> Mapping[str, tuple[Hex, ...]]:
        """Every hex in which each side may set up something."""
        hexes = {id: list(side.zone) for id, side in self.sides.items()}
        for formation in self.formations.values():
            hexes[formation.side] += formation.zone
        return {side: tuple(dict.fromkeys(found)) for side, found in hexes.items()}

    @cached_property
    def defence_zones(self) -> Mapping[str, tuple[Hex, ...]]:
        """Where each side may lay its defences, if it has any."""
        ocean, found = self.ground.ocean, {}
        for id, side in self.sides.items():
            hexes = (side.defences.zone or self.zones[id]) if side.defences.counts else ()
            found[id] = tuple(hex for hex in hexes if hex not in ocean)
        return found

    @property
    def has_sandstorms(self) -> bool:
        by_event = any(event.weather == "sandstorm" for event in self.events)
        return by_event or any(weather.sandstorm for weather in self.weather)

    @cached_property
    def weather(self) -> tuple[Weather, ...]:
        """By turn, from 0, if no event changes it."""
        return tuple(self.rules.weather(turn) for turn in range(self.turns + 1))
