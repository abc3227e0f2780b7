"""Reading a scenario file."""

from typing import Literal

from pydantic import Field

from sangar.core import Fault, InvalidFile, JsonObject, Message
from sangar.files.document import Document
from sangar.files.schema import Schema, TextField, validated
from sangar.over_the_top.armies import ready_made
from sangar.over_the_top.game import OverTheTop
from sangar.over_the_top.rules.army import TEAM_WEAPONS, UNIT_TYPES, Purchase, Unit, cost
from sangar.over_the_top.rules.measuring import Point, Table
from sangar.over_the_top.rules.scenario import (
    OPPOSITE,
    Edge,
    HouseRules,
    Objective,
    Scenario,
    Side,
    printed_turns,
)
from sangar.over_the_top.rules.shapes import Outline, Strip
from sangar.over_the_top.rules.terrain import CLASSES, KINDS, Piece

Points = list[tuple[float, float]]


class _Piece(Schema):
    kind: str
    line: Points | None = None
    outline: Points | None = None
    grade: str | None = Field(None, alias="class")


class _Objective(Schema):
    outline: Points
    points: int = 1
    name: TextField | None = None


class _Rules(Schema):
    melee_hits_kill: bool = False
    cover_removes: Literal["hits", "shots"] = "hits"
    army_breaks: bool = False
    visibility: float | None = None


class _Unit(Schema):
    id: str | None = None
    type: str
    name: TextField | None = None
    leader: bool = False
    teams: list[str] = []
    figures: Points | None = None


class _Side(Schema):
    name: TextField | None = None
    edge: Edge | None = None
    zone: Points | None = None
    score: int = 0
    units: list[_Unit] | None = None


class _File(Schema):
    format: Literal[1] = 1
    game: str
    title: TextField = ""
    briefing: TextField = ""
    minutes: int | None = None
    points: int = 500
    turns: int | None = None
    table: tuple[float, float] = (180, 120)
    terrain: list[_Piece] = []
    objectives: list[_Objective] = []
    rules: _Rules = _Rules()
    sides: dict[str, _Side]


def unit_entry(purchase: Purchase) -> JsonObject:
    """A bought unit as an entry of a side's `units`."""
    teams = [weapon.id for weapon in purchase.teams]
    named = {"name": purchase.name} if purchase.name else {}
    return {"type": purchase.type.id, "leader": purchase.leader, "teams": teams} | named


def _mm(points: Points) -> list[Point]:
    return [(round(x * 10), round(y * 10)) for x, y in points]


def read_scenario(document: Document) -> OverTheTop:
    file = validated(_File, document)
    resolved = file.model_dump(mode="json", by_alias=True, exclude_none=True)
    units, sides, faults = [], {}, []
    given = {name: side.edge for name, side in file.sides.items() if side.edge}
    for name, side in file.sides.items():
        edge = side.edge or next((OPPOSITE[edge] for edge in given.values()), None)
        zone = Outline(_mm(side.zone)) if side.zone else None
        sides[name] = Side(name, edge, zone, side.score, side.name)
        entries = side.units or [_Unit(**unit_entry(p)) for p in ready_made(file.points)]
        army = []
        for n, entry in enumerate(entries, 1):
            teams = tuple(TEAM_WEAPONS[team] for team in entry.teams)
            bought = Purchase(UNIT_TYPES[entry.type], entry.leader, teams, entry.name)
            faults += [Fault(f"sides.{name}.units[{n}]", cause) for cause in bought.faults()]
            figures = tuple(_mm(entry.figures or []))
            army.append(Unit(entry.id or f"{name[0]}{n}", name, bought, figures, not figures))
        if (spent := cost(unit.bought for unit in army)) > file.points:
            cause = Message("file.bad-value", {"why": f"{spent} points"})
            faults.append(Fault(f"sides.{name}", cause))
        resolved["sides"][name]["units"] = [
            entry.model_dump(mode="json", exclude_none=True) | {"id": unit.id}
            for entry, unit in zip(entries, army, strict=True)
        ]
        units += army
    if faults:
        raise InvalidFile(document.name, faults)
    terrain = []
    for piece in file.terrain:
        kind = KINDS[piece.kind]
        line = piece.line and Strip(_mm(piece.line), kind.strip_width)
        grade = CLASSES[piece.grade] if piece.grade else kind.usual_class
        terrain.append(Piece(kind, grade, line or Outline(_mm(piece.outline or []))))
    rules = file.rules
    visibility = None if rules.visibility is None else round(rules.visibility * 10)
    scenario = Scenario(
        file.points,
        file.turns or printed_turns(file.points),
        Table(*_mm([file.table])[0]),
        tuple(terrain),
        tuple(Objective(Outline(_mm(o.outline)), o.points, o.name) for o in file.objectives),
        HouseRules(rules.cover_removes, rules.melee_hits_kill, rules.army_breaks, visibility),
        sides,
        tuple(units),
    )
    return OverTheTop(scenario, resolved)
