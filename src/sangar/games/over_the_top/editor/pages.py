"""The pages of the editor's panel."""

from collections.abc import Iterator, Sequence

from sangar.core import JsonObject
from sangar.drawing.svg import element, join
from sangar.games.over_the_top.drawing import side_colours
from sangar.games.over_the_top.editor.scene import Desk, roles
from sangar.games.over_the_top.editor.swatches import GESTURES
from sangar.games.over_the_top.files.schema import RulesEntry, ScenarioFile, SideEntry
from sangar.games.over_the_top.rules.army import UNIT_TYPES, cost
from sangar.games.over_the_top.rules.scenario import OPPOSITE
from sangar.games.over_the_top.views.army_builder import STYLES
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.keys import Keys
from sangar.interfaces.editor.things import flag, standing

_RESIZE_STEP = 10
_PORTRAITS = {
    "infantry": ("rifleman", "leader", "rifleman"),
    "support": ("crew", "machine-gun", "crew"),
    "light": ("rifleman",),
    "veterans": ("machine-gun", "leader", "sniper"),
}


def portrait(desk: Desk, side: str, shown: Sequence[str]) -> str:
    places = [(0, 0)] if len(shown) == 1 else [(-11, 9), (0, -10), (11, 9)]
    figures = (
        standing(at, desk.figure(side, role)) for at, role in zip(places, shown, strict=False)
    )
    return w.art(join(*figures), 46)


def ground(desk: Desk, page: Sequence[str]) -> list[JsonObject]:
    words, (width, depth) = desk.words, desk.scenario.table
    kinds = w.named(words, "ott.terrain", GESTURES)
    return [
        *(w.tool(kinds[id], how, w.edit(how, value=id), swatch=id) for id, how in GESTURES.items()),
        w.note(words("workshop.table.about-terrain")),
        w.heading(words("workshop.table.size", width=width, depth=depth)),
        *w.edges(words, _RESIZE_STEP),
        w.Form(desk.data, (), ScenarioFile, words)("numbers", "table"),
    ]


def forces(desk: Desk, page: Sequence[str]) -> list[JsonObject]:
    words, sides = desk.words, desk.names["side"]
    # By number, since a side's id can be changed on this very page.
    numbered = {str(n): id for n, id in enumerate(sides, 1)}
    asked = next((n for n, id in numbered.items() if page[1:2] == (id,)), None)
    number = asked or w.chosen(page, 1, numbered)
    side = numbered[number]
    keys, colour = ("sides", side), side_colours(desk.scenario)[side]
    form, types = w.Form(desk.data, keys, SideEntry, words), w.named(words, "ott.type", UNIT_TYPES)
    zone = element(
        "rect", x=-18, y=-12, width=36, height=24, class_="zone", fill=colour, stroke=colour
    )
    edges = {None: words("workshop.table.roll-off")} | w.named(words, "ott.edge", OPPOSITE)
    return [
        w.pages(["forces"], {n: sides[id] for n, id in numbered.items()}, number),
        *(
            w.tool(
                name,
                "tap",
                w.edit("enlist", (*keys, "units"), id),
                art=portrait(desk, side, _PORTRAITS[id]),
            )
            for id, name in types.items()
        ),
        w.tool(words("workshop.zone"), "box", w.edit("zone", (*keys, "zone")), art=w.art(zone, 46)),
        *_army(desk, side),
        w.heading(sides[side]),
        form("choice", "edge", "edge", value=desk.scenario.sides[side].edge, options=edges),
        w.field("text", words("workshop.table.side-id"), w.edit("rename-side", keys), side),
        form("words", "name"),
    ]


def _army(desk: Desk, side: str) -> Iterator[JsonObject]:
    words, keys = desk.words, ("sides", side, "units")
    units = {at: unit for at, unit in desk.units.items() if unit.side == side}
    spent = cost(unit.bought for unit in units.values())
    yield w.heading(words("workshop.table.army", spent=spent, limit=desk.scenario.points))
    if not units:
        yield w.note(words("workshop.table.players-buy"))
    yield from (unit_link(desk, at) for at in units)
    types, styles = w.named(words, "ott.type", UNIT_TYPES), w.named(words, "ott.style", STYLES)
    none: w.Options = {None: "—"}
    yield w.field(
        "choice",
        words("workshop.table.add-unit"),
        w.edit("enlist", keys),
        None,
        options={**none, **types},
    )
    yield w.field(
        "choice",
        words("workshop.table.ready-made"),
        w.edit("issue", keys),
        None,
        options={**none, **styles},
    )
    yield w.Form(desk.data, (), ScenarioFile, words)(
        "number", "points", label=words("workshop.table.limit")
    )
    if "units" in desk.data["sides"][side]:
        yield w.button(words("workshop.table.disband"), w.edit("issue", keys), "bin")


def unit_link(desk: Desk, keys: Keys) -> JsonObject:
    unit, words = desk.units[keys], desk.words
    detail = [words("workshop.points", points=unit.bought.points)]
    detail += [words(f"ott.weapon.{weapon.id}") for weapon in unit.bought.teams]
    detail += [words("workshop.table.waiting")] if unit.waiting else []
    return w.link(desk.names["piece"][unit.id], " · ".join(detail), keys, unit_art(desk, keys))


def unit_art(desk: Desk, keys: Keys) -> str:
    unit = desk.units[keys]
    return portrait(desk, unit.side, [role for role in roles(unit) if role != "crew"][:3])


def victory(desk: Desk, page: Sequence[str]) -> list[JsonObject]:
    words, label = desk.words, desk.words("workshop.objective")

    def pennant(points: int) -> str:
        return w.art(standing((-11, 15), flag(str(points))), 40)

    return [
        w.tool(label, "box", w.edit("objective"), art=pennant(1)),
        w.note(words("workshop.table.about-objectives")),
        *(
            w.link(
                words.text(o.name or label),
                words("workshop.points", points=o.points),
                ("objectives", n),
                pennant(o.points),
            )
            for n, o in enumerate(desk.scenario.objectives)
        ),
        w.heading(words("workshop.key.score")),
        *(
            w.Form(desk.data, ("sides", id), SideEntry, words)("number", "score", label=name)
            for id, name in desk.names["side"].items()
        ),
    ]


def rules(desk: Desk, page: Sequence[str]) -> list[JsonObject]:
    words = desk.words
    top = w.Form(desk.data, (), ScenarioFile, words)
    form = w.Form(desk.data, ("rules",), RulesEntry, words)
    removes = w.named(words, "workshop.removes", ("hits", "shots"))
    return [
        *top.story(),
        top("number", "turns", example=str(desk.scenario.turns)),
        top("number", "minutes"),
        top.first_side(desk.names["side"]),
        w.heading(words("workshop.optional")),
        *(
            form("switch", key, label=words(f"ott.switch.{key}"))
            for key in ("army_breaks", "melee_hits_kill")
        ),
        form("choice", "cover_removes", options=removes),
        form("number", "visibility", label=words("workshop.table.visibility")),
    ]
