"""The counter sheet: every symbol that a page places on the map."""

from sangar.drawing.svg import element
from sangar.games.afrika_korps.drawing.counters import Face, draw_face, faces_of
from sangar.games.afrika_korps.drawing.marks import marks
from sangar.games.afrika_korps.drawing.works import works
from sangar.games.afrika_korps.rules.scenario import Scenario


def symbols(scenario: Scenario) -> str:
    """A `defs` element of groups, each centred on 0,0."""
    faces = {id: draw_face(face) for face, id in _face_ids(scenario).items()}
    groups = [
        element("g", art, id=id, stroke_linecap="round", stroke_linejoin="round")
        for id, art in (works() | marks() | faces).items()
    ]
    return element("defs", *groups)


def counter_faces(scenario: Scenario) -> dict[str, dict[str, str]]:
    """For each piece, the id of each face that it can show, by `type/steps`."""
    ids = _face_ids(scenario)
    return {
        piece.id: {f"{face.type.id}/{face.steps}": ids[face] for face in faces_of(piece)}
        for piece in scenario.pieces.values()
    }


def _face_ids(scenario: Scenario) -> dict[Face, str]:
    """Pieces that look alike share a face."""
    faces = dict.fromkeys(face for piece in scenario.pieces.values() for face in faces_of(piece))
    return {face: f"face-{n}" for n, face in enumerate(faces, 1)}
