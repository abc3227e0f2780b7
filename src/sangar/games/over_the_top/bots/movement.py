"""Choosing a unit's move: marches in formation, and filing into the cover within reach."""

from collections.abc import Iterator
from math import dist

from sangar.games.over_the_top.bots.appraisal import Appraisal, Stance
from sangar.games.over_the_top.bots.ground import same_ground
from sangar.games.over_the_top.bots.missions import Mission
from sangar.games.over_the_top.bots.worth import middle_man
from sangar.games.over_the_top.formations import move_into_cover
from sangar.games.over_the_top.formations.cover_slots import cover_slots_of
from sangar.games.over_the_top.formations.reach import Reach, compass, heading_of
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import BoundingBox, Point, vector
from sangar.games.over_the_top.rules.movement import MOVE, Move
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import Piece

_HEADINGS = compass(12)
_WORTH_THE_BOTHER = 1.5
"""A move must gain this much, so that a unit that is well placed does not fidget."""
_PIECES_TRIED = 2
_SPOTS_A_PIECE = 6


def best_move(state: State, unit: Unit, mission: Mission) -> Move | None:
    """None when the unit does best to stay."""
    appraisal = Appraisal(state, unit, mission)

    def worth(move: Move) -> float:
        return appraisal.worth(appraisal.stance(move.figures))

    best, to_beat = None, appraisal.worth(appraisal.stance(unit.figures)) + _WORTH_THE_BOTHER
    for march in _marches(state, unit, mission.goal):
        if (value := worth(march)) > to_beat:
            best, to_beat = march, value
    # Filing is slow to work out, so it is tried only where it promises more.
    spots = sorted(_cover_in_reach(state, unit, mission, appraisal), key=lambda spot: -spot[0])
    for promise, piece, at in spots[:_PIECES_TRIED]:
        filed = move_into_cover(state, unit, piece, at) if promise > to_beat else None
        if filed and (value := worth(filed)) > to_beat:
            best, to_beat = filed, value
    return best


def _marches(state: State, unit: Unit, goal: Point) -> Iterator[Move]:
    reach, start = Reach(state, unit), middle_man(unit.figures)
    direct = heading_of(vector(start, goal))
    wishes = []
    if start != goal:
        wishes += [(direct, dist(start, goal)), (direct, MOVE / 2), (direct, MOVE)]
    wishes += [(heading, MOVE) for heading in _HEADINGS]
    return filter(None, (reach.furthest(heading, wish) for heading, wish in wishes))


def _cover_in_reach(
    state: State, unit: Unit, mission: Mission, appraisal: Appraisal
) -> Iterator[tuple[float, Piece, Point]]:
    """The best spot on each piece nearby, and its worth if the whole unit got there."""
    objective = mission.objective
    for piece, spots in cover_spots(state, unit, mission.goal, _SPOTS_A_PIECE):
        promises = []
        for at in spots:
            holding = unit.strength if objective and objective.outline.contains(at) else 0
            promises.append((appraisal.worth(Stance(at, piece.hits_lost, 1, holding)), at))
        promise, at = max(promises)
        yield promise, piece, at


def cover_spots(
    state: State, unit: Unit, goal: Point, most: int
) -> Iterator[tuple[Piece, list[Point]]]:
    """Each piece of cover within a move, with a few spots on it. The first is nearest the goal."""
    start = middle_man(unit.figures)
    box = BoundingBox.around([start], MOVE)
    for piece in same_ground(state.scenario).terrain:
        if not piece.hits_lost or not piece.shape.box.meets(box):
            continue
        limit = MOVE if piece.kind.shelters else MOVE - piece.grade.slows
        anchors = cover_slots_of(state, unit, piece, start).anchors(box)
        if near := [anchor for anchor in anchors if dist(anchor, start) <= limit + 20]:
            near.sort(key=lambda anchor: dist(anchor, goal))
            yield piece, near[:: len(near) // most + 1]
