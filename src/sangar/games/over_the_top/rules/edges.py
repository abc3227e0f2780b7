"""The table's edges, and measuring from them."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from sangar.games.over_the_top.rules.measuring import BoundingBox, Point, Table, Vector
from sangar.games.over_the_top.rules.shapes import Outline

Edge: TypeAlias = Literal["north", "south", "west", "east"]
Axis: TypeAlias = Literal["north-south", "east-west"]

AXES: Mapping[Axis, tuple[Edge, Edge]] = {
    "north-south": ("north", "south"),
    "east-west": ("west", "east"),
}
"""The edges that the sides share between them. The one where a coordinate is 0 comes first."""
OPPOSITE: Mapping[Edge, Edge] = {"north": "south", "south": "north", "west": "east", "east": "west"}
_INWARD: Mapping[Edge, Vector] = {
    "north": (0, 1),
    "south": (0, -1),
    "west": (1, 0),
    "east": (-1, 0),
}


def axis_of(edge: Edge) -> Axis:
    return "east-west" if _INWARD[edge][0] else "north-south"


def forward(edge: Edge, distance: int) -> Vector:
    """A step straight away from the edge."""
    x, y = _INWARD[edge]
    return x * distance, y * distance


def along_first(edge: Edge, pair: tuple[int, int]) -> tuple[int, int]:
    """Turns x and y into the coordinates along the edge and across it, or those back again."""
    return (pair[1], pair[0]) if _INWARD[edge][0] else (pair[0], pair[1])


def from_edge(table: Table, edge: Edge, along: int, depth: int) -> Point:
    """The point so far along the edge, from its west or north end, and so far into the table."""
    across = along_first(edge, table)[1]
    return along_first(edge, (along, depth if edge in ("north", "west") else across - depth))


def far_edge(table: Table, edge: Edge, at: Point) -> Point:
    """The point of the opposite edge that lies straight ahead."""
    return from_edge(table, OPPOSITE[edge], along_first(edge, at)[0], 0)


def deepest(table: Table, edge: Edge, box: BoundingBox) -> int:
    """How far from the edge the box reaches."""
    west, north, east, south = box
    depths = {
        "north": south,
        "south": table.depth - north,
        "west": east,
        "east": table.width - west,
    }
    return int(depths[edge])


def distance_from(table: Table, edge: Edge, at: Point) -> int:
    return deepest(table, edge, BoundingBox(*at, *at))


def strip(table: Table, edge: Edge, depth: int) -> Outline:
    """All the ground within `depth` of the edge."""
    length, across = along_first(edge, table)
    corners = from_edge(table, edge, 0, 0), from_edge(table, edge, length, min(depth, across))
    west, north, east, south = map(int, BoundingBox.around(corners))
    return Outline([(west, north), (east, north), (east, south), (west, south)])


def nearer_edge(table: Table, axis: Axis, at: Point) -> Edge:
    first, second = AXES[axis]
    return first if 2 * along_first(first, at)[1] < along_first(first, table)[1] else second


def bearing_from(edge: Edge) -> int:
    """The way that a side with this edge faces, in degrees clockwise from north."""
    return {"south": 0, "west": 90, "north": 180, "east": 270}[edge]
