"""The map on paper: to play on, and to show the set-up."""

from cmath import phase
from collections.abc import Iterator
from math import degrees

from sangar.drawing.geometry import heading
from sangar.drawing.paths import disc, pair, polygon
from sangar.drawing.svg import Markup, centred, document, element, filled, join, label, stroked
from sangar.games.afrika_korps import views
from sangar.games.afrika_korps.drawing import COUNTER, HEX_RADIUS, map_size
from sangar.games.afrika_korps.drawing.colours import INK, SIDES, WHITE
from sangar.games.afrika_korps.drawing.coordinates import HALF_HEX, centre
from sangar.games.afrika_korps.drawing.map import hexsides
from sangar.games.afrika_korps.drawing.pieces import faces_of
from sangar.games.afrika_korps.drawing.works import works
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.printing.counters import face_picture
from sangar.games.afrika_korps.rules.hexes import Grid, Hex
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.state import stacked
from sangar.i18n import Wording
from sangar.interfaces.printing import Layer, Picture, TiledMap

HEX = 25
"""Millimetres from side to side."""
SCALE = HEX / (2 * HALF_HEX)
MOST_SHOWN = 4
"""Counters of one stack."""


def tiled_map(game: AfrikaKorps, words: Wording) -> list[TiledMap]:
    """The grid is ruled twice, since paper cannot light up a hex."""
    scenario = game.scenario
    grid = document(*map_size(scenario), hexsides(scenario.grid))
    return [TiledMap(_picture(game, [_whole(scenario, grid)]))]


def set_up(game: AfrikaKorps) -> Picture:
    scenario = game.scenario
    zones = [
        filled("".join(_outline(scenario.grid, hex) for hex in side.zone), SIDES[side.id], 0.2)
        for side in scenario.sides.values()
    ]
    return _picture(
        game, [_whole(scenario, document(*map_size(scenario), *zones)), *_stacks(scenario)]
    )


def _picture(game: AfrikaKorps, more: list[Layer]) -> Picture:
    scenario = game.scenario
    ground = _whole(scenario, views.picture(game))
    flags = _whole(scenario, document(*map_size(scenario), *_flags(scenario)))
    return Picture(ground.width, ground.height, [ground, *_works(scenario), *more, flags])


def _whole(scenario: Scenario, svg: str) -> Layer:
    width, height = map_size(scenario)
    return Layer(svg, width * SCALE, height * SCALE)


def _at(place: complex, side: float, svg: str) -> Layer:
    corner = (place - complex(side, side) / 2) * SCALE
    return Layer(svg, side * SCALE, side * SCALE, corner.real, corner.imag)


def _outline(grid: Grid, hex: Hex) -> str:
    return polygon([centre(grid, hex) + HEX_RADIUS * heading(60 * n) for n in range(6)])


def _works(scenario: Scenario) -> Iterator[Layer]:
    grid, art, side = scenario.grid, works(), 2 * HEX_RADIUS

    def put(hex: Hex, id: str, turn: int = 0) -> Layer:
        turned = element("g", art[id], transform=f"rotate({turn})")
        return _at(centre(grid, hex), side, centred(side, turned))

    for kind, belt in (("ditch", scenario.obstacles.ditches), ("wire", scenario.obstacles.wire)):
        for hex in sorted(belt):
            steps = [
                centre(grid, to) - centre(grid, hex) for to in grid.neighbours[hex] if to in belt
            ]
            turns = [round(degrees(phase(step))) + 90 for step in steps] or [60]
            yield put(hex, f"{kind}-hub")
            for turn in turns if len(turns) > 1 else (turns[0], turns[0] + 180):
                yield put(hex, f"{kind}-arm", turn % 360)
    for hex in sorted(scenario.ground.entrenchments):
        yield put(hex, "entrenchment")
    for hex, strength in scenario.obstacles.minefields.items():
        yield put(hex, f"minefield-{strength}")


def _flags(scenario: Scenario) -> Iterator[Markup]:
    """Beside the counter's place, with what the hex is worth."""
    worth = {objective.hex: str(objective.points) for objective in scenario.objectives}
    for hex in scenario.scoring_hexes:
        flag = join(
            filled(disc(0, 3), INK),
            stroked("M0 0v-44", INK, 2.5),
            element("path", d="M0-44h30l-6 11 6 11H0z", fill=WHITE, stroke=INK, stroke_width=1.5),
            label(worth.get(hex, ""), 12.5 - 27j, 17, INK, room=20),
        )
        yield stroked(_outline(scenario.grid, hex), "#b8860b", 3)
        yield element(
            "g", flag, transform=f"translate({pair(centre(scenario.grid, hex) + 34 + 4j)})"
        )


def _stacks(scenario: Scenario) -> Iterator[Layer]:
    for hex, stack in stacked(scenario.pieces.values()).items():
        shown = [piece for piece in stack if not piece.aboard][-MOST_SHOWN:]
        for n, piece in enumerate(shown):
            place = centre(scenario.grid, hex) + (n - (len(shown) - 1) / 2) * (6 + 7j)
            yield _at(place, COUNTER, face_picture(next(faces_of(piece))))
