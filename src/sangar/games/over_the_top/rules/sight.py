"""Who sees whom."""

from collections.abc import Iterable, Sequence

from sangar.core import Refusal
from sangar.games.over_the_top.rules.measuring import BoundingBox, Point, distance2, within
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.terrain import Piece, pieces_near


def is_on_a_hill(hills: Iterable[Piece], *figures: Point) -> bool:
    """Whether any of the figures is."""
    return any(hill.shape.contains(figure) for hill in hills for figure in figures)


class Sight:
    """Tests sight among some figures, against only the pieces that may lie between them."""

    __slots__ = ("_blockers", "_hills", "_visibility")

    def __init__(self, scenario: Scenario, figures: Iterable[Point]) -> None:
        self._blockers = pieces_near(scenario.blockers, BoundingBox.around(figures))
        self._hills = scenario.hills
        self._visibility = scenario.rules.visibility

    def blocker(self, a: Point, b: Point) -> Piece | None:
        for piece in self._blockers:
            shape = piece.shape
            if shape.pierced_by(a, b) and not shape.contains(a) and not shape.contains(b):
                if self._hills and not piece.kind.high and is_on_a_hill(self._hills, a, b):
                    continue
                return piece
        return None

    def sees(self, a: Point, b: Point) -> bool:
        if self._visibility is not None and not within(a, b, self._visibility):
            return False
        return self.blocker(a, b) is None

    def sees_any(self, figure: Point, targets: Iterable[Point], reach: int | None = None) -> bool:
        """Whether it sees one of the targets, and that one is within `reach`."""
        return any(
            (reach is None or within(figure, target, reach)) and self.sees(figure, target)
            for target in targets
        )

    def refusal(self, figures: Sequence[Point], targets: Sequence[Point], target: str) -> Refusal:
        """Why the closest of these figures do not see each other."""
        a, b = min(((a, b) for a in figures for b in targets), key=lambda pair: distance2(*pair))
        if piece := self.blocker(a, b):
            return Refusal("sight", "ott.refusal.blocked", target=target, kind=piece.kind.id)
        return Refusal("sight", "ott.refusal.too-dark", target=target, visibility=self._visibility)
