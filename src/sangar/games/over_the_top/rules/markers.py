"""What play leaves on the table: the templates of bombardments, and gaps in the wire."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from sangar.games.over_the_top.rules.clipping import cut
from sangar.games.over_the_top.rules.measuring import BoundingBox, Point, Vector
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.terrain import OPEN, Kind, Piece

TEMPLATE_LENGTH, TEMPLATE_DEPTH = 400, 100


class Bombardment(NamedTuple):
    """A kind of fire from guns that are off the table."""

    id: str
    dice: int = 0
    """For each figure under it."""
    lasts: int = 0
    """For how many of its side's sequences it stays. With none, it goes once it has fallen."""
    creeps: int = 0
    screens: bool = False
    """It blocks sight."""
    lingers: bool = False
    """It ignores cover and spares wire, and strikes each side after that side's own movement."""
    first_turn_only: bool = False

    @property
    def cuts_wire(self) -> bool:
        return bool(self.dice) and not self.lingers


BOMBARDMENTS = {
    kind.id: kind
    for kind in (
        Bombardment("opening", dice=2, first_turn_only=True),
        Bombardment("creeping", dice=1, lasts=4, creeps=TEMPLATE_DEPTH, screens=True),
        Bombardment("gas", dice=1, lasts=3, lingers=True),
        Bombardment("smoke", lasts=2, screens=True),
    )
}


class Template(NamedTuple):
    kind: Bombardment
    side: str
    at: Point
    """Its centre."""
    forward: Vector
    """One millimetre away from its side's edge."""
    age: int = 0
    """How many sequences its side has begun since calling it."""

    @property
    def box(self) -> BoundingBox:
        (x, y), sizes = self.at, (TEMPLATE_LENGTH // 2, TEMPLATE_DEPTH // 2)
        across, down = sizes if self.forward[1] else sizes[::-1]
        return BoundingBox(x - across, y - down, x + across, y + down)

    @property
    def turns_left(self) -> int:
        """With the present one."""
        return max(self.kind.lasts - self.age, 1)

    def later(self, sequences: int = 1) -> "Template":
        (x, y), (u, v), far = self.at, self.forward, self.kind.creeps * sequences
        return self._replace(at=(x + u * far, y + v * far), age=self.age + sequences)


class Markers(NamedTuple):
    """Both sides see them all, even under fog of war."""

    templates: tuple[Template, ...] = ()
    gaps: tuple[BoundingBox, ...] = ()
    called: tuple[tuple[str, str], ...] = ()
    """The side and kind of every bombardment so far."""
    visibility: int | None = None
    """As an event has set it."""


NO_MARKERS = Markers()


def bombardments_left(scenario: Scenario, markers: Markers, side: str) -> dict[str, int]:
    """By kind, for each kind that the scenario gives the side."""
    given = scenario.sides[side].bombardments
    return {id: count - markers.called.count((side, id)) for id, count in given}


def corners(box: BoundingBox) -> list[Point]:
    west, north, east, south = map(round, box)
    return [(west, north), (east, north), (east, south), (west, south)]


@lru_cache(maxsize=64)
def ground_with(scenario: Scenario, markers: Markers) -> Scenario:
    """The scenario with its wire cut, the templates that block sight, and the visibility now."""
    screens = tuple(
        Piece(Kind(kind.id, OPEN, blocks_sight=True, high=True), OPEN, Outline(corners(each.box)))
        for each in markers.templates
        if (kind := each.kind).screens
    )
    ground = with_gaps(scenario, markers.gaps)
    if markers.visibility:
        ground = replace(ground, rules=ground.rules._replace(visibility=markers.visibility))
    return replace(ground, screens=screens) if screens else ground


@lru_cache(maxsize=64)
def with_gaps(scenario: Scenario, gaps: tuple[BoundingBox, ...]) -> Scenario:
    if not gaps:
        return scenario
    terrain: list[Piece] = []
    for piece in scenario.terrain:
        shapes = [piece.shape]
        for gap in gaps if piece.kind.can_be_cut else ():
            shapes = [part for shape in shapes for part in cut(shape, gap)]
        terrain += (piece._replace(shape=shape) for shape in shapes)
    return replace(scenario, terrain=tuple(terrain))


def has_wire(ground: Scenario, box: BoundingBox) -> bool:
    """Whether any wire lies in the box, further than a millimetre from its sides."""
    inside = Outline(corners(box.grown(-1)))
    return any(
        shape.box.meets(box)
        and (inside.contains(shape.points[0]) or any(shape.touched_by(*s) for s in inside.segments))
        for kind, _, shape in ground.terrain
        if kind.can_be_cut
    )
