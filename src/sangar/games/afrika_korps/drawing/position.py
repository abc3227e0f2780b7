"""A whole position as one still picture, laid out as the browser lays it out."""

from collections.abc import Iterator, Mapping, Sequence

from sangar.drawing.position import LAST_SEEN_OPACITY, framed, last_seen_tag, objective, placed, tag
from sangar.drawing.svg import Markup, document, element
from sangar.games.afrika_korps import drawing
from sangar.games.afrika_korps.drawing.coordinates import centre, hex_outline
from sangar.games.afrika_korps.drawing.pieces import face_key
from sangar.games.afrika_korps.drawing.sky import sandstorm
from sangar.games.afrika_korps.drawing.works import place_works
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece, in_order
from sangar.games.afrika_korps.rules.state import State

STACK_STEP = 5
LED_SIZE, LEADER_SIZE, SHARED_SIZE = 0.9, 0.5, 0.78


def draw_position(state: State, ground: str = "") -> str:
    """All that play can change, over the picture of the ground if that is given."""
    scenario = state.scenario
    size, faces = drawing.map_size(scenario), drawing.counter_faces(scenario)
    night = element("rect", width=size[0], height=size[1], fill="#101c45", fill_opacity=0.25)
    areas, flags = _objectives(state)
    unknown_mines = state.fog.marks.unknown_mines
    works = [
        placed(symbol, at=at, turn=turn)
        for symbol, at, turn in place_works(scenario.ground, state.obstacles, unknown_mines)
    ]
    smoke = [placed("smoke", at=centre(scenario.grid, hex)) for hex in sorted(state.support.smoke)]
    layers = [Markup(drawing.symbols(scenario)), *works, *smoke, night if state.night else ""]
    layers += [sandstorm(*size)] if state.weather.sandstorm else []
    counters = [
        placed(
            faces[piece.id][face_key(piece)],
            *_marks(state, piece),
            at=centre(scenario.grid, hex) + offset,
            size=scale,
        )
        for hex in sorted(state.stacks)
        for piece, offset, scale in _arranged([p for p in state.stacks[hex] if not p.aboard])
    ]
    last_seen = _last_seen(state, faces)
    return framed(*size, ground, document(*size, *layers, *areas, *last_seen, *counters, *flags))


def _last_seen(state: State, faces: Mapping[str, Mapping[str, str]]) -> Iterator[Markup]:
    """One faded counter in each hex where pieces were last seen: the latest, units first."""
    marks, shown = state.fog.marks.last_seen, dict[Hex, Piece]()
    lost = in_order(state.pieces[id] for id in marks)
    for piece in sorted(lost, key=lambda piece: (-marks[piece.id][1], not piece.type.is_unit)):
        shown.setdefault(marks[piece.id][0], piece)
    for hex, piece in sorted(shown.items()):
        at = centre(state.scenario.grid, hex)
        face = placed(faces[piece.id][face_key(piece)], at=at, size=SHARED_SIZE)
        yield element(
            "g",
            element("g", face, opacity=LAST_SEEN_OPACITY),
            last_seen_tag(marks[piece.id][1], at + 30j, 15),
            class_="last-seen",
        )


def _objectives(state: State) -> tuple[list[Markup], list[Markup]]:
    scenario, radius = state.scenario, drawing.HEX_RADIUS
    worth = {goal.hex: str(goal.points) for goal in scenario.objectives if goal.points}
    areas, flags = [], []
    for hex in scenario.flagged_hexes:
        at = centre(scenario.grid, hex)
        colour = drawing.side_colours(scenario).get(state.control.get(hex, ""))
        areas.append(objective(hex_outline(at, 0.92), colour))
        flags.append(tag(worth.get(hex, "*"), at - radius * 0.9, 22, colour))
    return areas, flags


def _marks(state: State, piece: Piece) -> list[str]:
    marks = {
        "spent": piece.spent,
        "dug-in": piece.dug_in,
        "digging": piece.digging and not piece.dug_in,
        "loaded": state.passengers(piece),
        piece.state: piece.state != "good",
    }
    return [f"mark-{mark}" for mark, shown in marks.items() if shown]


def _arranged(stack: Sequence[Piece]) -> Iterator[tuple[Piece, complex, float]]:
    """Each piece's offset and scale, bottom first. Leaders are small, beside the pile."""
    sides = sorted({piece.side for piece in stack})
    size = SHARED_SIZE if len(sides) > 1 else 1
    for place, side in enumerate(sides):
        apart = (place - (len(sides) - 1) / 2) * drawing.COUNTER * 0.62 * (1 + 0.5j)
        own = [piece for piece in reversed(stack) if piece.side == side]
        pile = [piece for piece in own if piece.type.is_unit] or own
        leaders = [piece for piece in own if piece not in pile]
        width = drawing.COUNTER * size * LEADER_SIZE if leaders else 0
        scale = size * (LED_SIZE if leaders else 1)
        spread = (len(pile) - 1) * STACK_STEP
        for n, piece in enumerate(pile):
            yield piece, apart - width / 2 + (n * STACK_STEP - spread / 2) * (-1 + 1j), scale
        beside = apart + (drawing.COUNTER * scale + spread) / 2
        pitch = min(width, 2 * width / max(len(leaders), 1))
        for n, leader in enumerate(leaders):
            yield leader, beside + (n - (len(leaders) - 1) / 2) * pitch * 1j, size * LEADER_SIZE
