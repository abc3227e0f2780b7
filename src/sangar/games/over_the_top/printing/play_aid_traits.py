"""The second page of the play aid, for traits and bombardments, and the templates to cut out."""

from sangar.drawing.svg import document, element
from sangar.games.over_the_top.drawing.canvas import INK
from sangar.games.over_the_top.drawing.markers import draw_template
from sangar.games.over_the_top.rules.bombardment import described
from sangar.games.over_the_top.rules.casualties import KILLS_ON
from sangar.games.over_the_top.rules.markers import (
    BOMBARDMENTS,
    TEMPLATE_DEPTH,
    TEMPLATE_LENGTH,
    Bombardment,
)
from sangar.games.over_the_top.rules.melee import MOUNTED_DICE
from sangar.games.over_the_top.rules.movement import CRUSHED, LEAST_MOVE, MOVE
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.i18n import Wording
from sangar.interfaces.printing import Block, Handout, Layer, Paragraphs, Picture, TiledMap

_VALUES = {
    "least": LEAST_MOVE,
    "dice": MOUNTED_DICE,
    "gap": CRUSHED,
    "length": TEMPLATE_LENGTH,
    "depth": TEMPLATE_DEPTH,
    "kills_on": KILLS_ON,
}


def arms_aid(scenario: Scenario, words: Wording) -> list[Handout]:
    """The rules that the scenario's list and bombardments need. No page if they need none."""
    units, weapons = scenario.types.units.values(), scenario.types.weapons.values()
    needed = {
        "move": any(kind.move != MOVE for kind in units),
        "armour": any(kind.armour for kind in units),
        "mounted": any(kind.mounted for kind in units),
        "crushes-wire": any(kind.crushes_wire for kind in units),
        "ignores-cover": any(arm.ignores_cover for arm in weapons),
        "pierces-armour": any(arm.pierces_armour for arm in weapons),
        "one-use": any(arm.one_use for arm in weapons),
        "indirect": any(arm.indirect and arm.range for arm in weapons),
    }
    blocks: list[Block] = []
    if traits := [words(f"print.ott.trait.{id}", **_VALUES) for id, has in needed.items() if has]:
        blocks.append(Paragraphs(words("ott.types.column.traits"), traits))
    if kinds := _given(scenario):
        rules = [words(f"print.ott.bombardment.{id}", **_VALUES) for id in ("call", "dice")]
        blocks.append(Paragraphs(words("ott.bombardment.title"), rules))
        for kind in kinds:
            name = words(f"ott.bombardment.name.{kind.id}").capitalize()
            blocks.append(Paragraphs(name, [words.say(described(kind))]))
    title = words("print.part.aid")
    return [Handout(title, words("print.ott.more-rules"), blocks, one_page=True)] if blocks else []


def templates(scenario: Scenario) -> list[TiledMap]:
    """One template of each kind that either side has, at true scale."""
    if not (kinds := _given(scenario)):
        return []
    drawn = (
        element(
            "g",
            draw_template(kind.id, INK),
            transform=f"translate({TEMPLATE_LENGTH / 2} {TEMPLATE_DEPTH * (n + 0.5)})",
        )
        for n, kind in enumerate(kinds)
    )
    size = TEMPLATE_LENGTH, TEMPLATE_DEPTH * len(kinds)
    return [TiledMap(Picture(*size, [Layer(document(*size, *drawn), *size)]))]


def _given(scenario: Scenario) -> list[Bombardment]:
    given = {id for side in scenario.sides.values() for id, _ in side.bombardments}
    return [kind for id, kind in BOMBARDMENTS.items() if id in given]
