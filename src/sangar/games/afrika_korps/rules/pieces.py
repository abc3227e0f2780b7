"""Types of unit, and the pieces themselves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from sangar.core import Text
from sangar.games.afrika_korps.rules.hexes import NOWHERE, Edge, Hex
from sangar.games.afrika_korps.rules.nations import Nation

Mobility: TypeAlias = Literal["foot", "wheeled", "tracked"]
MoraleState: TypeAlias = Literal["good", "disrupted", "demoralised"]
Status: TypeAlias = Literal[
    "on-map", "waiting", "eliminated", "surrendered", "burst", "exited", "unseen", "withdrawn"
]

KINDS = ("foot", "motorcycle", "gun", "truck", "apc", "armoured-car", "tank")
MOBILITIES: tuple[Mobility, ...] = ("foot", "wheeled", "tracked")
MORALE_STATES: tuple[MoraleState, ...] = ("good", "disrupted", "demoralised")
RANKS = ("sergeant", "lieutenant", "captain", "major", "colonel")
TRAITS = (
    "takes-surrender",
    "portee",
    "quick-hitch",
    "doubled-range",
    "pusher",
    "pushable",
    "engineer",
    "anti-aircraft",
)
DUG_IN = 2
"""The `dig` actions that it takes."""


class Fire(NamedTuple):
    """One kind of fire: its strength with all steps and with the last of two, and its range."""

    full: int = 0
    reduced: int = 0
    range: int = 0


NO_FIRE = Fire()


@dataclass(frozen=True)
class UnitType:
    """What is printed on a counter. Besides `KINDS`, `kind` may be `leader` or `portee`."""

    id: str
    kind: str
    mobility: Mobility
    steps: int
    move: int
    armour: int | None = None
    direct: Fire = NO_FIRE
    bombard: Fire = NO_FIRE
    """Its range is the one before doubling."""
    anti_tank: Fire = NO_FIRE
    fills_ditch: int = 0
    dismounts_to: str | None = None
    traits: tuple[str, ...] = ()
    rank: int = 0
    """From 1 for a sergeant; 0 for a unit."""
    reduced_side: "UnitType | None" = None
    """The back of the counter, if its armour or a range differs. A reduced piece has that type."""

    @cached_property
    def is_unit(self) -> bool:
        return self.kind != "leader"

    @cached_property
    def is_vehicle(self) -> bool:
        return self.kind not in ("leader", "foot", "gun")

    @cached_property
    def is_closed(self) -> bool:
        return self.kind in ("tank", "armoured-car")

    @cached_property
    def is_transport(self) -> bool:
        return self.kind in ("truck", "apc")

    @cached_property
    def is_combat(self) -> bool:
        return self.is_unit and not self.is_transport

    @cached_property
    def is_soft(self) -> bool:
        return self.is_unit and not self.is_closed and self.kind != "apc"

    @cached_property
    def is_truck(self) -> bool:
        """Whether it is a truck or a portee. They differ only in gunnery, stacking and scoring."""
        return self.kind in ("truck", "portee")

    @cached_property
    def is_troops(self) -> bool:
        """Foot units and guns: those that dig in, and that ride in transport."""
        return self.kind in ("foot", "gun")

    @cached_property
    def bombard_range(self) -> int:
        return self.bombard.range * (2 if "doubled-range" in self.traits else 1)

    def with_steps(self, steps: int) -> "UnitType":
        """The side of the counter that is up."""
        return self.reduced_side if self.reduced_side and steps < self.steps else self

    def can_dismount_to(self, other: "UnitType") -> bool:
        return other.kind == "foot" and other.steps >= self.steps

    def mounted_on(self, truck: "UnitType") -> "UnitType":
        """This gun as a portee."""
        return replace(
            self,
            kind="portee",
            mobility=truck.mobility,
            steps=1,
            move=truck.move,
            armour=truck.armour,
            reduced_side=None,
        )


def leader_type(rank: str, move: int) -> UnitType:
    return UnitType(rank, "leader", "foot", 1, move, rank=RANKS.index(rank) + 1)


@dataclass(frozen=True, slots=True)
class Counter:
    """What the scenario says of a piece, and play never changes."""

    number: int
    """Its place in the scenario's order."""
    nation: Nation
    morale: tuple[int, int]
    fire: int = 0
    rally: int = 0
    tank_leader: bool = False
    captured: bool = False
    """Bush Artillery."""
    arrives: int = 0
    entry: Hex = NOWHERE
    on_foot: UnitType | None = None
    """What it becomes when it dismounts."""
    name: Text | None = None
    formation: str | None = None
    fixed: bool = False
    """It may not be moved during set-up."""
    draw: int | None = None
    """For a leader drawn at random, his row of the table; or 0 until he is drawn."""


class Piece(NamedTuple):
    """A unit or a leader as it stands. States share the pieces that have not changed."""

    id: str
    side: str
    counter: Counter
    type: UnitType
    at: Hex
    steps: int
    state: MoraleState = "good"
    status: Status = "on-map"
    aboard: str | None = None
    spent: bool = False
    digging: int = 0
    exposed: bool = False
    """It has fired and not moved since, and so gives its hex away."""
    left_by: Edge | None = None

    @property
    def nation(self) -> Nation:
        return self.counter.nation

    @property
    def dug_in(self) -> bool:
        return self.digging >= DUG_IN

    @property
    def demoralised(self) -> bool:
        return self.state == "demoralised"

    @property
    def reduced(self) -> bool:
        return self.steps < self.type.steps

    def moved(self, hex: Hex, digging: int) -> "Piece":
        """A copy in another hex. Written out because `_replace` is slow and this is common."""
        id, side, counter, type, _, steps, state, status, aboard, spent, _, _, by = self
        now = id, side, counter, type, hex, steps, state, status, aboard, spent, digging, False, by
        return tuple.__new__(Piece, now)

    def with_spent(self, spent: bool) -> "Piece":
        id, side, counter, type, at, steps, state, status, aboard, _, digging, exposed, by = self
        now = id, side, counter, type, at, steps, state, status, aboard, spent, digging, exposed, by
        return tuple.__new__(Piece, now)

    def with_steps(self, steps: int) -> "Piece":
        """A copy that has lost steps, and so may show its counter's other side."""
        return self._replace(steps=steps, type=self.type.with_steps(steps))

    def with_counter(self, counter: Counter) -> "Piece":
        return tuple.__new__(Piece, (*self[:2], counter, *self[3:]))

    def strength(self, fire: Fire) -> int:
        return fire.reduced if self.steps < self.type.steps else fire.full


def number_under_fog(side: int, place: int) -> int:
    """A piece's number, counted within its side so as not to reveal the enemy's numbers."""
    return 1000 * side + place


def precedence(piece: Piece) -> tuple[int, int]:
    return -piece.type.rank, piece.counter.number


def in_order(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """Leaders by falling rank, then units, each in the scenario's order."""
    return tuple(sorted(pieces, key=precedence))


def ids(pieces: Iterable[Piece]) -> list[str]:
    return [piece.id for piece in pieces]
