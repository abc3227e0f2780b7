"""The markers on the table, as a save holds them. These names are part of the save format."""

from itertools import product
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from sangar.games.over_the_top.rules.markers import (
    BOMBARDMENTS,
    Markers,
    Template,
    bombardments_left,
)
from sangar.games.over_the_top.rules.measuring import BoundingBox
from sangar.games.over_the_top.rules.scenario import Scenario

_MOST_CALLED = 100
_MOST_GAPS = 2000

_Length: TypeAlias = Annotated[int, Field(ge=-10_000, le=10_000)]
_Step: TypeAlias = Literal[-1, 0, 1]


class SavedMarkers(BaseModel):
    model_config = ConfigDict(extra="forbid")

    templates: list[tuple[str, str, tuple[_Length, _Length], tuple[_Step, _Step], int]] = Field(
        max_length=_MOST_CALLED
    )
    """Each one's kind, side, centre, way forward and age."""
    gaps: list[tuple[_Length, _Length, _Length, _Length]] = Field(max_length=_MOST_GAPS)
    called: list[tuple[str, str]] = Field(max_length=_MOST_CALLED)
    visibility: Annotated[int, Field(ge=1, le=100_000)] | None = None


def write_markers(markers: Markers) -> SavedMarkers:
    templates = [(kind.id, *rest) for kind, *rest in markers.templates]
    return SavedMarkers.model_validate(markers._asdict() | {"templates": templates})


def read_markers(scenario: Scenario, saved: SavedMarkers, *, umpired: bool) -> Markers:
    given = {(side.id, id) for side in scenario.sides.values() for id, _ in side.bombardments}
    possible = set(product(scenario.sides, BOMBARDMENTS)) if umpired else given
    if not (
        given.issuperset(saved.called)
        and possible.issuperset((side, id) for id, side, *_ in saved.templates)
    ):
        raise ValueError("markers")
    markers = Markers(
        tuple(
            Template(BOMBARDMENTS[id], side, at, way, age)
            for id, side, at, way, age in saved.templates
        ),
        tuple(BoundingBox(*gap) for gap in saved.gaps),
        tuple(saved.called),
        saved.visibility,
    )
    left = (
        n for side in scenario.sides for n in bombardments_left(scenario, markers, side).values()
    )
    sound = (
        all(count >= 0 for count in left)
        and all(0 <= one.age < max(one.kind.lasts, 1) for one in markers.templates)
        and all(gap.west < gap.east and gap.north < gap.south for gap in markers.gaps)
    )
    if not sound:
        raise ValueError("markers")
    return markers
