"""The position, and the checks that every order shares."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple, TypeAlias

from sangar.core import Refusal
from sangar.core.fog import Spotting, Viewer
from sangar.core.scenario_events import Happened, ScenarioEvent
from sangar.core.teams import WHOLE_SIDE, Command
from sangar.core.victory import NO_RECORD, VictoryRecord
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.edges import Edge
from sangar.games.over_the_top.rules.markers import NO_MARKERS, Markers, ground_with
from sangar.games.over_the_top.rules.measuring import Point
from sangar.games.over_the_top.rules.scenario import Scenario

Phase: TypeAlias = Literal[
    "edge", "deployment", "initiative", "movement", "shooting", "combat", "over"
]
Status: TypeAlias = Literal["reserve", "entering", "frozen", "withdrawn", "exited"]


class Fired(NamedTuple):
    """A volley fired in this phase, and the numbers of the figures that took part."""

    unit: str
    target: str
    figures: tuple[int, ...]


Post: TypeAlias = tuple[tuple[Point, ...], bool]
"""A unit's figures, and whether it is concealed."""


class Sighting(NamedTuple):
    """A unit as it was last seen. It has no figures if it was seen to be destroyed."""

    unit: Unit
    turn: int


class Intelligence(NamedTuple):
    """What one viewer knows under fog of war, besides its own units."""

    spotted: Mapping[str, Unit]
    lost: Mapping[str, Sighting]
    """The units that were seen once and are not now."""


class Fog(NamedTuple):
    """The part of a state that only a game with fog of war has."""

    intelligence: Mapping[Viewer, Intelligence] = {}
    """Empty in a state as one viewer knows it, which has `last_seen` instead."""
    exposed: frozenset[str] = frozenset()
    """The units that have moved or fired since their side's last sequence began."""
    last_seen: Mapping[str, tuple[Point, int]] = {}
    """By unit: its centre and the turn."""
    observed: tuple[Mapping[str, Unit], frozenset[str]] | None = None
    """The units, and those exposed, when `spotting` was worked out."""
    spotting: Spotting[str, Post] | None = None


NO_FOG = Fog()


@dataclass(slots=True)
class State:
    """A position. Only `units` is ever changed in place, so a draft shares everything else."""

    scenario: Scenario
    units: dict[str, Unit]
    edges: Mapping[str, Edge]
    phase: Phase
    side: str
    """The side that decides, while the game goes on."""
    turn: int = 1
    second_sequence: bool = False
    acted: tuple[str, ...] = ()
    """Units that have moved or charged in this phase."""
    fired: tuple[Fired, ...] = ()
    bloodied: tuple[str, ...] = ()
    """Units that have lost a figure in this sequence."""
    may_take_ground: str | None = None
    result: str | None = None
    fog: Fog = NO_FOG
    victory: VictoryRecord = NO_RECORD
    markers: Markers = NO_MARKERS
    happened: Happened = ()
    """Indices into the scenario's `all_events`."""
    command: Command = WHOLE_SIDE

    def draft(self) -> "State":
        return State(
            self.scenario,
            dict(self.units),
            self.edges,
            self.phase,
            self.side,
            self.turn,
            self.second_sequence,
            self.acted,
            self.fired,
            self.bloodied,
            self.may_take_ground,
            self.result,
            self.fog,
            victory=self.victory,
            markers=self.markers,
            happened=self.happened,
            command=self.command,
        )

    @property
    def ground(self) -> Scenario:
        """The scenario as the markers alter it: with its wire cut, and with smoke."""
        if self.markers is NO_MARKERS:
            return self.scenario
        return ground_with(self.scenario, self.markers)

    def mark(self, markers: Markers) -> None:
        """Changes the markers, after which spotting must be worked out afresh."""
        self.markers = markers
        if self.fog.observed:
            self.fog = self.fog._replace(observed=None, spotting=None)

    def put(self, unit: Unit) -> None:
        self.units[unit.id] = unit

    def expose(self, unit: Unit) -> None:
        """Notes that the unit has moved or fired, so that its cover no longer conceals it."""
        if self.scenario.rules.fog_of_war:
            self.fog = self.fog._replace(exposed=self.fog.exposed | {unit.id})

    def knows_of(self, side: str, enemy: Unit) -> bool:
        """Whether the side sees the enemy unit now, as it always does without fog of war."""
        return not self.fog.intelligence or enemy.id in self.fog.intelligence[side].spotted

    def army(self, side: str) -> list[Unit]:
        """The side's units that are on the table."""
        return [unit for unit in self.units.values() if unit.side == side and unit.figures]

    def enemies(self, side: str) -> list[Unit]:
        return self.army(self.scenario.enemy_of(side))

    def waiting(self, side: str) -> list[Unit]:
        """The side's units that are to be deployed now."""
        return [u for u in self.units.values() if u.side == side and u.waiting and not u.reserve]

    def reserves(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.reserve and unit.side == side]

    def is_in_the_field(self, side: str) -> bool:
        """Whether the side has a unit on the table or still to come, or may have one unseen."""
        return self.scenario.sides[side].unseen or any(
            unit.side == side and (unit.figures or unit.waiting) for unit in self.units.values()
        )

    @property
    def is_setting_up(self) -> bool:
        """Whether the battle has yet to begin. Waves deploy after it has."""
        if self.phase == "deployment":
            return all(self.status(unit) != "entering" for unit in self.waiting(self.side))
        return self.phase == "edge"

    @property
    def past_events(self) -> list[ScenarioEvent]:
        return [self.scenario.all_events[n] for n in self.happened]

    def is_frozen(self, unit: Unit) -> bool:
        formation = self.scenario.formation_of.get(unit.id)
        if not formation or not formation.frozen:
            return False
        return not any(formation.id in event.release for event in self.past_events)

    def status(self, unit: Unit) -> Status | None:
        """Why a unit is off the table or may not move, unless it is through losses or morale."""
        if unit.withdrawn:
            return "exited" if unit.exited else "withdrawn"
        formation = self.scenario.formation_of.get(unit.id)
        if formation and formation.entry and unit.waiting:
            return "reserve" if unit.reserve else "entering"
        return "frozen" if unit.figures and self.is_frozen(unit) else None

    def figures_besides(self, unit: Unit) -> Iterator[Point]:
        others = [other.figures for other in self.units.values() if other.id != unit.id]
        return chain.from_iterable(others)


def require_phase(state: State, *phases: Phase) -> None:
    if state.phase not in phases:
        raise Refusal("turn", "ott.refusal.wrong-phase", phase=state.phase)


def require_own(state: State, unit: Unit) -> None:
    if unit.side != state.side:
        raise Refusal("turn", "ott.refusal.not-yours", unit=unit.id, side=state.side)
    state.command.require_piece(unit.id)


def require_fit(state: State, unit: Unit) -> None:
    """Refuse a unit that can neither move, shoot nor charge."""
    require_own(state, unit)
    _require_alive(unit)
    if unit.broken:
        raise Refusal("morale", "ott.refusal.broken", unit=unit.id)


def require_released(state: State, unit: Unit) -> None:
    if state.is_frozen(unit):
        raise Refusal("frozen", "ott.refusal.frozen", unit=unit.id)


def require_present(unit: Unit) -> None:
    if unit.reserve:
        raise Refusal("reinforcements", "ott.refusal.in-reserve", unit=unit.id)
    if unit.exited:
        raise Refusal("conditions", "ott.exit.gone", unit=unit.id)
    if unit.withdrawn:
        raise Refusal("frozen", "ott.refusal.withdrawn", unit=unit.id)


def require_enemy(unit: Unit, target: Unit, rule: str) -> None:
    if target.side == unit.side:
        raise Refusal(rule, "ott.refusal.friend", target=target.id)
    _require_alive(target)


def _require_alive(unit: Unit) -> None:
    if unit.unseen:
        raise Refusal("fog-of-war", "ott.refusal.unseen", unit=unit.id)
    if not unit.figures:
        require_present(unit)
        raise Refusal("casualties", "ott.refusal.destroyed", unit=unit.id)
