"""The map on paper: to play on, and to show the set-up."""

from collections.abc import Iterator, Sequence

from sangar.drawing.paths import disc, pair
from sangar.drawing.svg import Markup, centred, document, element, filled, join, label, stroked
from sangar.games.afrika_korps import views
from sangar.games.afrika_korps.drawing import COUNTER, HEX_RADIUS, map_size
from sangar.games.afrika_korps.drawing.colours import INK, SIDES, WHITE
from sangar.games.afrika_korps.drawing.coordinates import HALF_HEX, centre, hex_outline
from sangar.games.afrika_korps.drawing.map import hexsides
from sangar.games.afrika_korps.drawing.pieces import faces_of
from sangar.games.afrika_korps.drawing.works import place_works, works
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.printing.counters import face_picture
from sangar.games.afrika_korps.printing.setup import free_formation
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.state import stacked
from sangar.i18n import Wording
from sangar.interfaces.printing import Layer, Picture, TiledMap

HEX = 25
"""A printed hex, in millimetres from side to side."""
SCALE = HEX / (2 * HALF_HEX)
MOST_SHOWN = 4
"""The most counters shown in one stack."""


def tiled_map(game: AfrikaKorps, words: Wording) -> list[TiledMap]:
    """The map at full size. Its grid is drawn twice, to be dark enough on paper."""
    scenario = game.scenario
    grid = document(*map_size(scenario), hexsides(scenario.grid))
    return [TiledMap(_picture(game, [_whole(scenario, grid)]))]


def set_up(game: AfrikaKorps, words: Wording) -> Picture:
    scenario = game.scenario
    zones = [_zone(scenario, id, side.zone, "") for id, side in scenario.sides.items()]
    zones += [
        _zone(scenario, formation.side, formation.zone, words.text(formation.name))
        for formation in scenario.formations.values()
    ]
    zones += [
        stroked(hex_outline(centre(scenario.grid, hex), 0.8), SIDES[formation.side], 4)
        for formation in scenario.formations.values()
        for hex in formation.entry
    ]
    return _picture(
        game, [_whole(scenario, document(*map_size(scenario), *zones)), *_stacks(scenario)]
    )


def _zone(scenario: Scenario, side: str, hexes: Sequence[Hex], title: str) -> Markup:
    centres = [centre(scenario.grid, hex) for hex in hexes]
    tint = filled("".join(map(hex_outline, centres)), SIDES[side], 0.2)
    if not (title and centres):
        return tint
    middle = min(centres, key=lambda at: abs(at - sum(centres) / len(centres)))
    return join(tint, label(title, middle + 12j, 36, SIDES[side], room=6 * HEX_RADIUS))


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


def _works(scenario: Scenario) -> Iterator[Layer]:
    art, side = works(), 2 * HEX_RADIUS
    for symbol, at, turn in place_works(scenario.ground, scenario.obstacles):
        turned = element("g", art[symbol], transform=f"rotate({turn % 360})")
        yield _at(at, side, centred(side, turned))


def _flags(scenario: Scenario) -> Iterator[Markup]:
    """A flag in each scoring hex, with its points, placed clear of a counter."""
    worth = {goal.hex: str(goal.points) for goal in scenario.objectives if goal.points}
    for hex in scenario.flagged_hexes:
        flag = join(
            filled(disc(0, 3), INK),
            stroked("M0 0v-44", INK, 2.5),
            element("path", d="M0-44h30l-6 11 6 11H0z", fill=WHITE, stroke=INK, stroke_width=1.5),
            label(worth.get(hex, ""), 12.5 - 27j, 17, INK, room=20),
        )
        yield stroked(hex_outline(centre(scenario.grid, hex)), "#b8860b", 3)
        yield element(
            "g", flag, transform=f"translate({pair(centre(scenario.grid, hex) + 34 + 4j)})"
        )


def _stacks(scenario: Scenario) -> Iterator[Layer]:
    for hex, stack in stacked(
        p for p in scenario.pieces.values() if not free_formation(scenario, p)
    ).items():
        shown = [piece for piece in stack if not piece.aboard][-MOST_SHOWN:]
        for n, piece in enumerate(shown):
            place = centre(scenario.grid, hex) + (n - (len(shown) - 1) / 2) * (6 + 7j)
            yield _at(place, COUNTER, face_picture(next(faces_of(piece))))
