"""Moving into cover: a tidy layout where the rules allow one, or the nearest thing to it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import combinations
from math import atan2, cos, dist, radians, sin, sqrt
from typing import NamedTuple

from sangar.core import Refusal
from sangar.games.over_the_top.arranging.cover_slots import (
    CoverSlots,
    cover_slots_of,
    standing_room,
)
from sangar.games.over_the_top.arranging.reach import Reach, compass, heading_of
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.coherency import is_one_chain, spread2
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    BoundingBox,
    Point,
    centre,
    clearance,
    distance2,
    nearest,
    overlaps,
    vector,
)
from sangar.games.over_the_top.rules.movement import (
    ENEMY_ZONE,
    MOVE,
    TAKING_GROUND,
    Move,
    ground_for,
    plan_move,
    require_mover,
    slowing_for,
)
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import Piece, slowing, worst_crossed

_HALF_FAN = radians(22.4)
_WITHIN_FAN = cos(_HALF_FAN)
_TURNS = (0, radians(15), -radians(15))
_FITS_TRIED = 3
_CLOSE_FILE = 32
_UNTIDINESS = 10
"""The cost of each less tidy layout, as a distance from the drop."""


class _Candidate(NamedTuple):
    """A move that the rules have not checked yet. Better candidates sort first."""

    exposed: int
    cost: float
    figures: list[Point]


def move_into_cover(
    state: State, unit: Unit, piece: Piece, at: Point, *, hasty: bool = False
) -> Move | None:
    """The legal move that puts most figures in the piece's cover, tidily and near to `at`.

    None if no figure can reach it, or if the unit may not move. A `hasty` search stops at the
    first good layout, and does not try moves in formation.
    """
    try:
        require_mover(state, unit)
    except Refusal:
        return None
    if not piece.hits_lost or not unit.bought.type.takes_cover:
        return None
    slots = cover_slots_of(state, unit, piece, at)
    limit = _limit(state, unit, unit.figures, None if piece.kind.shelters else piece)
    found: list[tuple[_Candidate, Move]] = []
    while candidates := _ranked(
        _CoverSearch(state, unit, slots, at, limit).candidates(), hasty=hasty
    ):
        if legal := _first_legal(state, unit, candidates):
            found.append(legal)
        # The best candidate may cross worse terrain, and must then be made again shorter.
        slowed = _limit(state, unit, candidates[0].figures, None)
        if slowed >= limit or (legal and legal[0] is candidates[0]):
            break
        limit = slowed
    if not hasty and all(candidate.exposed for candidate, _ in found):
        found += _moves_in_formation(state, unit, piece, slots, at)
    return min(found, key=lambda legal: legal[0])[1] if found else None


def _ranked(candidates: Iterator[_Candidate], *, hasty: bool) -> list[_Candidate]:
    made = []
    for candidate in candidates:
        made.append(candidate)
        if (
            hasty
            and candidate.exposed <= len(candidate.figures) // 5
            and is_one_chain(candidate.figures)
        ):
            break
    return sorted(made)


def _moves_in_formation(
    state: State, unit: Unit, piece: Piece, slots: CoverSlots, at: Point
) -> Iterator[tuple[_Candidate, Move]]:
    """Moves in formation. They may cover more figures where the cover is barely in reach."""
    if not piece.shape.box.meets(BoundingBox.around(unit.figures, unit.bought.type.move + BASE)):
        return
    reach, middle = Reach(state, unit), centre(unit.figures)
    for move in filter(None, map(reach.furthest, [heading_of(vector(middle, at)), *compass(8)])):
        if covered := sum(map(slots.covers, move.figures)):
            cost = dist(centre(move.figures), at) + MOVE
            yield _Candidate(unit.strength - covered, cost, list(move.figures)), move


def _limit(state: State, unit: Unit, figures: Sequence[Point], entered: Piece | None) -> int:
    if state.may_take_ground == unit.id:
        return TAKING_GROUND
    kind, paths = unit.bought.type, list(zip(unit.figures, figures, strict=True))
    crossed = worst_crossed(ground_for(state, unit).terrain, paths)
    return kind.move - max(slowing(crossed), slowing_for(kind, slowing(entered)))


def _first_legal(
    state: State, unit: Unit, candidates: list[_Candidate]
) -> tuple[_Candidate, Move] | None:
    for candidate in candidates:
        with suppress(Refusal):
            return candidate, plan_move(state, unit, candidate.figures)
    return None


class _CoverSearch:
    """Searches for one unit's moves into one piece's cover, each figure within `limit`."""

    def __init__(self, state: State, unit: Unit, slots: CoverSlots, at: Point, limit: int) -> None:
        self._starts = unit.figures
        self._middle = centre(unit.figures)
        self._slots = slots
        self._at = at
        self._limit = limit
        self._box = BoundingBox.around(unit.figures, limit)
        self._is_free = standing_room(state, unit, BoundingBox.around(unit.figures, 2 * limit))
        watched = BoundingBox.around(unit.figures, limit + ENEMY_ZONE + BASE)
        self._enemies = watched.select(f for e in state.enemies(unit.side) for f in e.figures)

    def candidates(self) -> Iterator[_Candidate]:
        places = self._slots.places(self._box)
        if not any(self._may_go(start, place) for start in self._starts for place in places):
            return
        anchors = self._anchors()
        for n, anchor in enumerate(anchors):
            if tidy := next(self._tidy(anchor), None):
                yield tidy
                if n < 2 and not self._enemies:
                    return
                anchors = anchors[: n + 1]
                break
        spread = {round(n * (len(anchors) - 1) / (_FITS_TRIED - 1)) for n in range(_FITS_TRIED)}
        for n in sorted(spread):
            yield from self._fitted(anchors[n])
        yield from self._fitted(nearest(self._middle, places))

    def _anchors(self) -> list[Point]:
        """Where the unit's middle could get to, from nearest the drop to nearest the unit."""
        anchors = self._slots.anchors(self._box) or self._slots.places(self._box)
        closest = nearest(self._middle, anchors)
        reach2, furthest2 = self._limit**2, distance2(closest, self._at)
        useful = [
            anchor
            for anchor in anchors
            if distance2(anchor, self._middle) <= reach2 and distance2(anchor, self._at) < furthest2
        ]
        useful.sort(key=lambda anchor: distance2(anchor, self._at))
        return [*useful[:: len(useful) // 8 + 1], closest]

    def _tidy(self, anchor: Point) -> Iterator[_Candidate]:
        """The layouts that every figure can walk straight into."""
        size = len(self._starts)
        for untidy, layout in enumerate(self._slots.layouts(anchor, size, self._is_free)):
            if len(layout) < size or dist(centre(layout), self._middle) > self._limit:
                continue
            goals = _paired(self._starts, layout)
            if all(map(self._may_go, self._starts, goals)) and _fan_holds(self._starts, goals):
                yield _Candidate(0, dist(centre(goals), self._at) + _UNTIDINESS * untidy, goals)

    def _fitted(self, anchor: Point) -> Iterator[_Candidate]:
        """Candidates that come as near to a tidy layout as one fan of headings allows."""
        size = len(self._starts)
        layouts = list(self._slots.layouts(anchor, size, self._is_free))
        fullest = [layout for layout in layouts if len(layout) == max(map(len, layouts))]
        for layout in fullest[:2]:
            yield from self._fans(_paired(self._starts, ((layout or [anchor]) * size)[:size]))

    def _fans(self, goals: Sequence[Point]) -> Iterator[_Candidate]:
        size = len(goals)
        paths = list(zip(self._starts, goals, strict=True))
        bearings = [_bearing(self._middle, centre(goals)) + turn for turn in _TURNS]
        # A unit that is partly in already may do better to bring in the figures of one flank.
        outside = [path for path in paths if not self._slots.covers(path[0])]
        if 0 < len(outside) < size:
            bearings[1:] = _bearing(*min(outside)), _bearing(*max(outside))
        for bearing in bearings:
            candidate = self._fit(goals, bearing)
            if candidate.exposed < size:
                yield candidate

    def _fit(self, goals: Sequence[Point], bearing: float) -> _Candidate:
        dx, dy = cos(bearing), sin(bearing)
        choices = [
            [place for place, x, y, least in reachable if x * dx + y * dy >= least]
            for reachable in self._reachable
        ]
        ends: dict[int, Point] = {}
        for n in sorted(range(len(goals)), key=lambda n: len(choices[n])):
            if end := _nearest_clear(goals[n], choices[n], ends):
                ends[n] = end
        # Now that all have a place, each closes up into any room that is left.
        for n in list(ends):
            if (end := ends[n]) != goals[n]:
                del ends[n]
                ends[n] = _nearest_clear(goals[n], choices[n], ends) or end
        exposed = len(goals) - len(ends)
        for n in sorted(range(len(goals)), key=lambda n: distance2(self._starts[n], goals[n])):
            if n not in ends:
                ends[n] = self._approach(self._starts[n], goals[n], bearing, ends)
        figures = [ends[n] for n in range(len(goals))]
        ragged = sum(map(dist, figures, goals)) / len(goals) + _unevenness(figures)
        return _Candidate(
            exposed, dist(centre(figures), self._at) + _UNTIDINESS + 3 * ragged, figures
        )

    @cached_property
    def _reachable(self) -> list[list[tuple[Point, int, int, float]]]:
        """By figure: each covered place, the vector to it, and its least length along a bearing."""
        places = [*filter(self._is_free, self._slots.places(self._box))]
        reachable = []
        for start in self._starts:
            reached = [place for place in places if dist(start, place) <= self._limit]
            if self._enemies:
                reached = [place for place in reached if self._may_go(start, place)]
            if self._slots.covers(start):
                reached.append(start)
            x, y = start
            reachable.append(
                [(p, p[0] - x, p[1] - y, _WITHIN_FAN * dist(p, start)) for p in reached]
            )
        return reachable

    def _approach(self, start: Point, goal: Point, bearing: float, ends: dict[int, Point]) -> Point:
        """The free point nearest to the goal, for a figure that cannot reach cover."""
        x, y = start
        fan = [start, *[(x + u, y + v) for u, v in _fan(bearing, self._limit)]]
        for place in sorted(fan, key=partial(dist, goal)):
            clear = not overlaps(place, ends.values()) and self._is_free(place)
            if clear and self._may_go(start, place):
                return place
        return start

    def _may_go(self, start: Point, end: Point) -> bool:
        if dist(start, end) > self._limit:
            return False
        return not self._enemies or all(
            clearance(enemy, start, end, min(ENEMY_ZONE + BASE, dist(start, enemy) - 1e-6)) >= 0
            for enemy in self._enemies
        )


@lru_cache(maxsize=64)
def _fan(bearing: float, limit: int) -> list[Point]:
    """Steps about a bearing. Every figure of a unit tries the same ones."""
    angles = [bearing + turn * _HALF_FAN for turn in (-0.85, -0.4, 0, 0.4, 0.85)]
    steps = range(limit - 1, 13, -12)
    return [(round(far * cos(a)), round(far * sin(a))) for a in angles for far in steps]


def _nearest_clear(goal: Point, places: list[Point], ends: dict[int, Point]) -> Point | None:
    taken = list(ends.values())
    for place in sorted(places, key=partial(dist, goal)):
        if not overlaps(place, taken):
            return place
    return None


def _unevenness(figures: Sequence[Point]) -> float:
    """How much wider than a close file's the widest gap is."""
    return max(sqrt(spread2(figures)) - _CLOSE_FILE, 0)


def _paired(starts: Sequence[Point], places: Sequence[Point]) -> list[Point]:
    """A place for each figure. The least sum of squares also keeps their headings most alike."""
    goals, improved = list(places), True
    pairs = [
        (a, b, starts[a][0] - starts[b][0], starts[a][1] - starts[b][1])
        for a, b in combinations(range(len(starts)), 2)
    ]
    while improved:
        improved = False
        for a, b, x, y in pairs:
            if x * (goals[a][0] - goals[b][0]) + y * (goals[a][1] - goals[b][1]) < 0:
                goals[a], goals[b], improved = goals[b], goals[a], True
    return goals


def _fan_holds(starts: Sequence[Point], ends: Sequence[Point]) -> bool:
    bearings = [_bearing(*path) for path in zip(starts, ends, strict=True) if path[0] != path[1]]
    least = cos(2 * _HALF_FAN)
    return all(cos(a - b) >= least for a, b in combinations(bearings, 2))


def _bearing(start: Point, end: Point) -> float:
    return atan2(end[1] - start[1], end[0] - start[0])
