"""The position as plain data. Lengths are centimetres, as in orders."""

from collections.abc import Callable, Mapping
from functools import partial
from math import atan2, degrees
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

from sangar.core.patches import Patch, difference, replaced
from sangar.core.victory import Level
from sangar.games.over_the_top.notation import centimetres
from sangar.games.over_the_top.rules import fog_of_war, victory
from sangar.games.over_the_top.rules.army import Unit, cost
from sangar.games.over_the_top.rules.conditions import holder, terms_of
from sangar.games.over_the_top.rules.edges import Edge
from sangar.games.over_the_top.rules.markers import Template, bombardments_left, corners
from sangar.games.over_the_top.rules.measuring import Point
from sangar.games.over_the_top.rules.state import State, Status
from sangar.interfaces import payloads
from sangar.interfaces.victory import standings


class LastSeen(TypedDict):
    at: payloads.Point
    turn: int


class UnitSummary(TypedDict):
    """`last_seen`, `concealed` and `seen_by` are there only under fog of war."""

    side: str
    type: str
    count: int
    figures: list[payloads.Point]
    leader: bool
    teams: list[str]
    broken: bool
    used: NotRequired[list[str]]
    """The one-use weapons that it has fired, if any."""
    status: NotRequired[Status]
    last_seen: NotRequired[LastSeen | None]
    concealed: NotRequired[bool | None]
    """None unless the unit is the viewer's own. The whole truth has it for both sides."""
    seen_by: NotRequired[list[str]]
    """For the same units: the enemies that see it, among those that its side sees."""


class TemplateSummary(TypedDict):
    kind: str
    side: str
    at: payloads.Point
    heading: int
    """Away from its side's edge, in degrees clockwise from north."""
    turns_left: int
    """With the present one."""


class _Markers(TypedDict, total=False):
    """Each key is there only if it has something to list."""

    templates: list[TemplateSummary]
    gaps: list[list[payloads.Point]]
    """The north-west and south-east corners of each gap in the wire."""
    bombardments: dict[str, dict[str, int]]
    """Those still to be called, by side and kind."""
    visibility: float
    """As an event has set it."""


class Summary(payloads.Summary, _Markers):
    edges: dict[str, Edge]
    objectives: list[str | None]
    """The side that holds each."""
    destroyed: dict[str, float]
    points: dict[str, int]
    units: dict[str, UnitSummary]


def to_act(state: State) -> str | None:
    return None if state.phase == "over" else state.side


def summary(state: State) -> Summary:
    sides, bought = state.scenario.sides, state.scenario.units
    return {
        **_turn(state),
        **_score(state),
        **_destroyed(state),
        **_markers(state),
        "points": {side: cost(u.bought for u in bought if u.side == side) for side in sides},
        "units": {unit.id: _unit(state, unit) for unit in state.units.values()},
    }


def changes(before: State, after: State) -> Patch:
    """The patch between two summaries. Parts that cannot have changed are not compared."""
    units = list(replaced(before.units, after.units))
    parts: list[Callable[[State], Mapping[str, Any]]] = [_turn]
    figures = [figure for old, new in units for figure in (*old.figures, *new.figures)]
    if (
        after.scenario.conditions
        or before.victory is not after.victory
        or any(objective.outline.box.select(figures) for objective in after.scenario.objectives)
    ):
        parts.append(_score)
    if any(old.strength != new.strength for old, new in units):
        parts.append(_destroyed)
    if marked := before.markers is not after.markers:
        parts.append(_markers)
    if before.happened != after.happened or (
        after.scenario.rules.fog_of_war
        and (units or marked or before.fog != after.fog or before.phase == "deployment")
    ):
        units = list(zip(before.units.values(), after.units.values(), strict=True))
    patch = [step for part in parts for step in difference(part(before), part(after))]
    for old, new in units:
        patch += difference(_unit(before, old), _unit(after, new), ("units", new.id))
    return patch


def known_watchers(state: State, unit: Unit, *, concealed: bool) -> list[str]:
    """The enemies that see the unit where it stands, among those that its side sees."""
    if not unit.figures or state.is_setting_up:
        return []
    return [
        enemy.id
        for enemy in state.enemies(unit.side)
        if state.knows_of(unit.side, enemy)
        and fog_of_war.spots(state.ground, (enemy.figures, False), (unit.figures, concealed))
    ]


class _Turn(TypedDict):
    turn: int
    turns: int
    phase: str
    to_act: str | None
    result: str | None
    level: Level | None
    umpired: NotRequired[bool]
    edges: dict[str, Edge]


class _Score(TypedDict):
    score: dict[str, int]
    conditions: list[payloads.Standing]
    objectives: list[str | None]


class _Destroyed(TypedDict):
    destroyed: dict[str, float]


def _turn(state: State) -> _Turn:
    facts: _Turn = {
        "turn": state.turn,
        "turns": state.scenario.turns,
        "phase": state.phase,
        "to_act": to_act(state),
        "result": state.result,
        "level": state.victory.level,
        "edges": dict(state.edges),
    }
    if state.victory.umpired:
        facts["umpired"] = True
    return facts


def _score(state: State) -> _Score:
    holders = [holder(state, objective) for objective in state.scenario.objectives]
    terms = partial(terms_of, state)
    conditions = standings(state.scenario.conditions, state.victory, terms, state.turn)
    return {"score": victory.score(state), "conditions": conditions, "objectives": holders}


def _destroyed(state: State) -> _Destroyed:
    sides = state.scenario.sides
    return {"destroyed": {side: float(victory.destroyed_by(state, side)) for side in sides}}


def _markers(state: State) -> _Markers:
    scenario, markers = state.scenario, state.markers
    found: _Markers = {}
    if markers.templates:
        found["templates"] = [*map(template_summary, markers.templates)]
    if markers.visibility:
        found["visibility"] = centimetres(markers.visibility)
    if markers.gaps:
        found["gaps"] = [_in_centimetres(*corners(gap)[::2]) for gap in markers.gaps]
    if any(side.bombardments for side in scenario.sides.values()):
        found["bombardments"] = {s: bombardments_left(scenario, markers, s) for s in scenario.sides}
    return found


def template_summary(template: Template) -> TemplateSummary:
    east, south = template.forward
    return {
        "kind": template.kind.id,
        "side": template.side,
        "at": _in_centimetres(template.at)[0],
        "heading": round(degrees(atan2(east, -south))) % 360,
        "turns_left": template.turns_left,
    }


def _unit(state: State, unit: Unit) -> UnitSummary:
    facts: UnitSummary = {
        "side": unit.side,
        "type": unit.bought.type.id,
        "count": unit.strength,
        "figures": _in_centimetres(*unit.figures),
        "leader": unit.leader,
        "teams": [weapon.id for weapon in unit.teams],
        "broken": unit.broken,
    }
    if status := state.status(unit):
        facts["status"] = status
    if unit.used:
        facts["used"] = list(unit.used)
    if state.scenario.rules.fog_of_war:
        mark = state.fog.last_seen.get(unit.id)
        own = not state.scenario.sides[unit.side].unseen
        concealed = own and bool(unit.figures) and fog_of_war.is_concealed(state, unit)
        facts["last_seen"] = {"at": _in_centimetres(mark[0])[0], "turn": mark[1]} if mark else None
        facts["concealed"] = concealed if own else None
        facts["seen_by"] = known_watchers(state, unit, concealed=concealed) if own else []
    return facts


def _in_centimetres(*points: Point) -> list[payloads.Point]:
    # Each is a list, so that a summary equals one that was read from JSON.
    return cast("list[payloads.Point]", [[centimetres(x), centimetres(y)] for x, y in points])
