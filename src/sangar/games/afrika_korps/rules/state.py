"""The position."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from sangar.core.scenario_events import Happened, ScenarioEvent
from sangar.core.teams import WHOLE_SIDE, Command
from sangar.core.victory import NO_RECORD, VictoryRecord
from sangar.games.afrika_korps.rules.hexes import Hex, Offset
from sangar.games.afrika_korps.rules.intelligence import NO_FOG, Fog
from sangar.games.afrika_korps.rules.pieces import Piece, in_order
from sangar.games.afrika_korps.rules.scenario import (
    NO_CHANGE,
    DefenceKind,
    Obstacles,
    Scenario,
    Weather,
    WeatherChange,
)
from sangar.games.afrika_korps.rules.terrain import Ground

Phase: TypeAlias = Literal["setup", "segment", "activation", "opportunity", "over"]
"""In `segment` a side chooses what to do with it; in `opportunity` its enemy is asked to fire."""
FireKind: TypeAlias = Literal["direct", "anti-tank"]


class TurnRecord(NamedTuple):
    """What is remembered until the turn ends."""

    segments: int = 0
    """The opening segments still to come after this one."""
    passed: bool = False
    """The last segment was a pass."""
    tally: tuple[str, ...] = ()
    """A side, once for each mark that limited intelligence counts."""
    batteries: tuple[str, ...] = ()
    """A side, once for each battery that it has fired."""
    asked: tuple[str, ...] = ()
    """The units that were asked to surrender."""
    worked: tuple[tuple[str, Hex], ...] = ()
    """Who has worked on which ditch."""
    reactions: tuple[tuple[str, FireKind], ...] = ()
    """Each unit's shots of opportunity fire."""
    bearings: tuple[tuple[str, str, Offset], ...] = ()
    """The target, the firer and where it stood, for each anti-tank shot."""


class Group(NamedTuple):
    """The pieces activated in this segment."""

    active: tuple[str, ...] = ()
    led: tuple[str, ...] = ()
    acted: bool = False
    assaulted: tuple[Hex, ...] = ()
    second_shot: str | None = None
    """An efficient tank that has fired once, and may again."""


class Move(NamedTuple):
    """A move under way. It lasts until another piece acts."""

    pieces: tuple[str, ...]
    """The mover, and then the gun that it pushes."""
    used: int = 0
    on_track: bool = True
    over: bool = False
    path: tuple[Hex, ...] = ()
    """The hexes still to be entered: a secret from the enemy."""
    fired: tuple[str, ...] = ()
    """The enemies that have fired at it in this hex."""
    unopposed: bool = False
    """The enemy has answered `hold all`."""


class Defence(NamedTuple):
    """One thing laid during set-up. A minefield has one for each point of its strength."""

    side: str
    kind: DefenceKind
    hex: Hex


class Support(NamedTuple):
    """The smoke on the map, and the smoke and aircraft used so far."""

    smoke: Mapping[Hex, int] = {}
    """The last turn of each hex's smoke."""
    smoke_fired: tuple[str, ...] = ()
    """A side, once for each round."""
    flown: tuple[tuple[str, int], ...] = ()
    """A side, and the flight's place in its list."""


NO_SUPPORT = Support()
NO_GROUP = Group()
NEW_TURN = TurnRecord()


@dataclass(slots=True)
class State:
    """A position. Only `pieces` and `stacks` change in place, so a draft shares the rest."""

    scenario: Scenario
    pieces: dict[str, Piece]
    stacks: dict[Hex, tuple[Piece, ...]]
    """The pieces in order in each occupied hex, passengers too. The hexes are in no fixed order."""
    obstacles: Obstacles
    control: Mapping[Hex, str]
    phase: Phase
    side: str
    """The side whose segment or set-up it is."""
    turn: int = 1
    this_turn: TurnRecord = NEW_TURN
    group: Group = NO_GROUP
    move: Move | None = None
    result: str | None = None
    fog: Fog = NO_FOG
    weather_change: WeatherChange = NO_CHANGE
    victory: VictoryRecord = NO_RECORD
    support: Support = NO_SUPPORT
    laid: tuple[Defence, ...] = ()
    happened: Happened = ()
    """Of `Scenario.all_events`."""
    command: Command = WHOLE_SIDE

    def draft(self) -> "State":
        return State(
            self.scenario,
            self.pieces.copy(),
            self.stacks.copy(),
            self.obstacles,
            self.control,
            self.phase,
            self.side,
            self.turn,
            self.this_turn,
            self.group,
            self.move,
            self.result,
            self.fog,
            self.weather_change,
            victory=self.victory,
            support=self.support,
            laid=self.laid,
            happened=self.happened,
            command=self.command,
        )

    @property
    def to_act(self) -> str | None:
        if self.phase == "opportunity":
            return self.scenario.enemy_of[self.side]
        return None if self.phase == "over" else self.side

    @property
    def weather(self) -> Weather:
        """The visibility, and whether it is night or a sandstorm blows. All viewers know it."""
        if self.weather_change is NO_CHANGE:
            return self.scenario.weather[self.turn]
        return self.scenario.rules.weather(self.turn, self.weather_change)

    @property
    def ground(self) -> Ground:
        """The scenario's ground with the smoke on it, which is what sight is traced over."""
        ground, smoke = self.scenario.ground, self.support.smoke
        return ground.with_smoke(frozenset(smoke)) if smoke else ground

    @property
    def night(self) -> bool:
        return self.weather.night

    @property
    def entrenchments(self) -> frozenset[Hex]:
        given, laid = self.scenario.ground.entrenchments, self.obstacles.entrenchments
        return given | laid if laid else given

    def past_events(self, side: str) -> list[ScenarioEvent]:
        events = self.scenario.all_events
        return [events[n] for n in self.happened if events[n].side == side]

    def frozen(self) -> list[str]:
        """The ids of the pieces whose formations are still to be released."""
        if not (frozen := self.scenario.frozen):
            return []
        released = [id for n in self.happened for id in self.scenario.all_events[n].release]
        return [piece.id for piece in frozen if piece.counter.formation not in released]

    def knows_of(self, side: str, enemy: Piece) -> bool:
        """Whether the side spots the enemy piece now, as it always does without fog of war."""
        return not self.fog.intelligence or enemy.id in self.fog.intelligence[side].spotted

    def put(self, piece: Piece) -> None:
        stacks, old = self.stacks, self.pieces[piece.id]
        self.pieces[piece.id] = piece
        if old.at and len(stack := stacks.pop(old.at)) > 1:
            if piece.at == old.at:
                stacks[old.at] = tuple([piece if other.id == old.id else other for other in stack])
                return
            stacks[old.at] = tuple([other for other in stack if other.id != old.id])
        if piece.at:
            there = stacks.get(piece.at)
            stacks[piece.at] = in_order((*there, piece)) if there else (piece,)

    def army(self, side: str) -> list[Piece]:
        """The side's pieces on the map, in the scenario's order."""
        pieces = self.pieces
        return [piece for id in self.scenario.rosters[side] if (piece := pieces[id]).at]

    def near(self, hex: Hex, side: str, radius: int) -> list[Piece]:
        """The side's pieces within a distance of a hex, and perhaps more, in no fixed order."""
        if (grid := self.scenario.grid).boards:
            close = (at for at in self.stacks if grid.distance(hex, at) <= radius)
            return [piece for at in close for piece in self.stacks[at] if piece.side == side]
        first, last = hex - 101 * radius, hex + 101 * radius
        top, bottom = hex % 100 - radius, hex % 100 + radius
        return [
            piece
            for at, stack in self.stacks.items()
            if first <= at <= last and top <= at % 100 <= bottom
            for piece in stack
            if piece.side == side
        ]

    def standing(self, hex: Hex, side: str) -> list[Piece]:
        """The side's pieces in a hex, in order, without passengers."""
        return [p for p in self.stacks.get(hex, ()) if p.side == side and not p.aboard]

    def units(self, hex: Hex, side: str) -> list[Piece]:
        """The side's units in a hex, without passengers."""
        stack = self.stacks.get(hex, ())
        return [p for p in stack if p.side == side and p.type.is_unit and not p.aboard]

    def enemies_in(self, hex: Hex, side: str) -> list[Piece]:
        return [p for p in self.stacks.get(hex, ()) if p.side != side and not p.aboard]

    def is_engaged(self, piece: Piece) -> bool:
        """Whether the piece shares its hex with enemy units."""
        for other in self.stacks[piece.at]:  # a loop, since a generator is slow here
            if other.side != piece.side and other.type.is_unit:
                return True
        return False

    def passengers(self, carrier: Piece) -> list[Piece]:
        return [piece for piece in self.stacks.get(carrier.at, ()) if piece.aboard == carrier.id]

    def survivors(self, ids: Iterable[str]) -> list[Piece]:
        """The pieces with these ids that are still on the map, as they are now."""
        return [piece for id in ids if (piece := self.pieces[id]).at]

    def shift(self, piece: Piece, hex: Hex) -> None:
        """Move a piece with its passengers. It leaves its diggings behind."""
        for passenger in self.passengers(piece) if piece.type.is_transport else ():
            self.put(passenger.moved(hex, passenger.digging))
        self.put(piece.moved(hex, digging=0))


def stacked(pieces: Iterable[Piece]) -> dict[Hex, tuple[Piece, ...]]:
    stacks: dict[Hex, tuple[Piece, ...]] = {}
    for piece in pieces:
        if at := piece.at:
            stacks[at] = in_order((*stacks[at], piece)) if at in stacks else (piece,)
    return stacks
