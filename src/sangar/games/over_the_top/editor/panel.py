"""The pages of the editor's panel, and the card of the selected item."""

from collections.abc import Iterator, Sequence

from sangar.drawing.svg import element, join
from sangar.games.over_the_top.drawing import side_colours
from sangar.games.over_the_top.drawing.pieces import figure_roles
from sangar.games.over_the_top.editor.picture import GESTURES, ParsedDraft
from sangar.games.over_the_top.editor.terrain_tools import owner_of
from sangar.games.over_the_top.editor.victory_panel import condition_card, conditions_and_levels
from sangar.games.over_the_top.files.ready_made import equipped, ready_made_for
from sangar.games.over_the_top.files.schema import (
    BombardmentsEntry,
    ObjectiveEntry,
    PieceEntry,
    RulesEntry,
    ScenarioFile,
    SideEntry,
    UnitEntry,
)
from sangar.games.over_the_top.rules.army import Unit, cost
from sangar.games.over_the_top.rules.edges import AXES, OPPOSITE
from sangar.games.over_the_top.rules.markers import BOMBARDMENTS
from sangar.games.over_the_top.rules.terrain import CLASSES, KINDS
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import Keys, get_at
from sangar.interfaces.editor.overlay import flag, transformed

_RESIZE_STEP = 10


def portrait(draft: ParsedDraft, side: str, shown: Sequence[str]) -> str:
    places = [(0, 0)] if len(shown) == 1 else [(-11, 9), (0, -10), (11, 9)]
    figures = (
        transformed(at, draft.figure(side, role)) for at, role in zip(places, shown, strict=False)
    )
    return w.art(join(*figures), 46)


def type_art(draft: ParsedDraft, side: str, id: str) -> str:
    types = draft.scenario.types
    roles = figure_roles(Unit(id, side, equipped(types.units[id], types), (), waiting=True))
    return portrait(draft, side, [role for role in roles if role != "crew"][:3])


def type_options(draft: ParsedDraft) -> dict[str, str]:
    return {id: w.capitalised(name) for id, name in draft.names["type"].items()}


def ground_page(draft: ParsedDraft, page: Sequence[str]) -> list[w.Widget]:
    words, (width, depth) = draft.words, draft.scenario.table
    kinds = w.options_for(words, "ott.terrain", GESTURES)
    return [
        *(
            w.tool(kinds[id], how, w.edit(how, value=id), thumbnail=id)
            for id, how in GESTURES.items()
        ),
        w.note(words("workshop.ott.about-terrain")),
        w.heading(words("workshop.ott.size", width=width, depth=depth)),
        *w.resize_steppers(words, _RESIZE_STEP),
        w.Form(draft.data, (), ScenarioFile, words)("numbers", "table"),
    ]


def forces_page(draft: ParsedDraft, page: Sequence[str]) -> list[w.Widget]:
    words, sides = draft.words, draft.names["side"]
    # By number, since a side's id can be changed on this very page.
    numbered = {str(n): id for n, id in enumerate(sides, 1)}
    asked = next((n for n, id in numbered.items() if page[1:2] == (id,)), None)
    number = asked or w.open_page(page, 1, numbered)
    side = numbered[number]
    keys, colour = ("sides", side), side_colours(draft.scenario)[side]
    form, types = (
        w.Form(draft.data, keys, SideEntry, words),
        type_options(draft),
    )
    zone = element(
        "rect", x=-18, y=-12, width=36, height=24, class_="zone", fill=colour, stroke=colour
    )
    edges = {None: words("workshop.ott.roll-off")} | w.options_for(words, "ott.edge", OPPOSITE)
    return [
        w.tabs(["forces"], {n: sides[id] for n, id in numbered.items()}, number),
        *(
            w.tool(
                name,
                "tap",
                w.edit("add-unit", (*keys, "units"), id),
                art=type_art(draft, side, id),
            )
            for id, name in types.items()
        ),
        w.tool(words("workshop.zone"), "box", w.edit("zone", (*keys, "zone")), art=w.art(zone, 46)),
        *_army(draft, side),
        *_bombardments(draft, side),
        w.heading(sides[side]),
        {**form("choice", "edge", "edge", options=edges), "value": draft.scenario.sides[side].edge},
        *([] if draft.scenario.sides[side].edge else [_axis(draft)]),
        w.field("text", words("workshop.ott.side-id"), w.edit("rename-side", keys), side),
        form("words", "name"),
    ]


def _bombardments(draft: ParsedDraft, side: str) -> Iterator[w.Widget]:
    words = draft.words
    form = w.Form(draft.data, ("sides", side, "bombardments"), BombardmentsEntry, words)
    yield w.heading(words("ott.bombardment.title"))
    yield w.note(words("ott.bombardment.about"))
    for id, name in w.options_for(words, "ott.bombardment.name", BOMBARDMENTS).items():
        yield form("number", id, label=name)


def _axis(draft: ParsedDraft) -> w.Widget:
    words, form = draft.words, w.Form(draft.data, (), ScenarioFile, draft.words)
    axes, label = w.options_for(words, "workshop.axis", AXES), words("workshop.ott.axis")
    return form("choice", "axis", default=draft.scenario.axis, label=label, options=axes)


def _army(draft: ParsedDraft, side: str) -> Iterator[w.Widget]:
    words, keys = draft.words, ("sides", side, "units")
    units = {at: unit for at, unit in draft.units.items() if unit.side == side}
    spent = cost(unit.bought for unit in units.values())
    yield w.heading(
        words("workshop.ott.army", spent=spent, limit=draft.scenario.budget(side).points)
    )
    if not units:
        yield w.note(words("workshop.ott.players-buy"))
    yield from (unit_link(draft, at) for at in units)
    types, styles = (
        type_options(draft),
        {id: words.text(s.name) for id, s in ready_made_for(draft.scenario.types).styles.items()},
    )
    none: w.Options = {None: "—"}
    yield w.field(
        "choice",
        words("workshop.ott.add-unit"),
        w.edit("add-unit", keys),
        None,
        options={**none, **types},
    )
    yield w.field(
        "choice",
        words("workshop.ott.ready-made"),
        w.edit("army", keys),
        None,
        options={**none, **styles},
    )
    yield w.Form(draft.data, (), ScenarioFile, words)(
        "number", "points", label=words("workshop.ott.limit")
    )
    if "units" in draft.data["sides"][side]:
        yield w.button(words("workshop.ott.disband"), w.edit("army", keys), "bin")
    yield from budget_fields(draft, side)


def unit_link(draft: ParsedDraft, keys: Keys) -> w.Widget:
    unit, words = draft.units[keys], draft.words
    detail = [words("workshop.points", points=unit.bought.points)]
    detail += [words.text(weapon.name) for weapon in unit.bought.teams]
    detail += [words("workshop.ott.waiting")] if unit.waiting else []
    return w.link(draft.names["piece"][unit.id], " · ".join(detail), keys, unit_art(draft, keys))


def unit_art(draft: ParsedDraft, keys: Keys) -> str:
    unit = draft.units[keys]
    return portrait(draft, unit.side, [role for role in figure_roles(unit) if role != "crew"][:3])


def victory_page(draft: ParsedDraft, page: Sequence[str]) -> list[w.Widget]:
    words, label = draft.words, draft.words("workshop.objective")

    def flag_art(points: int) -> str:
        return w.art(transformed((-11, 15), flag(str(points))), 40)

    return [
        w.tool(label, "box", w.edit("objective"), art=flag_art(1)),
        w.note(words("workshop.ott.about-objectives")),
        *(
            w.link(
                words.text(o.name or label),
                words("workshop.points", points=o.points),
                ("objectives", n),
                flag_art(o.points),
            )
            for n, o in enumerate(draft.scenario.objectives)
        ),
        w.heading(words("workshop.key.score")),
        *(
            w.Form(draft.data, ("sides", id), SideEntry, words)("number", "score", label=name)
            for id, name in draft.names["side"].items()
        ),
        *conditions_and_levels(draft),
    ]


def rules_page(draft: ParsedDraft, page: Sequence[str]) -> list[w.Widget]:
    words = draft.words
    top = w.Form(draft.data, (), ScenarioFile, words)
    form = w.Form(draft.data, ("rules",), RulesEntry, words)
    removes = w.options_for(words, "workshop.removes", ("hits", "shots"))
    return [
        *top.title_and_briefing(),
        top("number", "turns", example=str(draft.scenario.turns)),
        top("number", "minutes"),
        top.first_side(draft.names["side"]),
        *w.fog_of_war_fields(top, form),
        w.heading(words("workshop.optional")),
        *(
            form("switch", key, label=words(f"ott.switch.{key}"))
            for key in ("army_breaks", "melee_hits_kill")
        ),
        form("choice", "cover_removes", options=removes),
        form("number", "visibility", label=words("workshop.ott.visibility")),
    ]


def selection_card(draft: ParsedDraft, selected: Keys) -> list[w.Widget]:
    keys, words = owner_of(selected), draft.words
    if get_at(draft.data, selected) is None:
        return []
    fields: list[w.Widget]
    match keys:
        case ("terrain", int(n)):
            fields = list(_terrain_fields(draft, n))
        case ("objectives", _):
            form = w.Form(draft.data, keys, ObjectiveEntry, words)
            fields = [
                w.heading(words("workshop.objective")),
                form("number", "points"),
                form("words", "name"),
            ]
        case ("conditions", _):
            return [*condition_card(draft, keys), w.remove_button(keys, words)]
        case ("sides", str(side), *_, "zone"):
            fields = [w.heading(words("workshop.zone")), w.note(draft.names["side"][side])]
        case _ if keys in draft.units:
            fields = list(_unit_fields(draft, keys))
        case _:
            return []
    if selected == keys:
        hint = [] if keys in draft.units else [w.note(words("workshop.ott.about-corners"))]
        return [*fields, *hint, w.remove_button(keys, words)]
    return [
        fields[0],
        w.heading(words("workshop.ott.figure" if keys in draft.units else "workshop.ott.corner")),
        w.field(
            "numbers",
            words("workshop.ott.position"),
            w.edit("set", selected),
            get_at(draft.data, selected),
        ),
        w.remove_button(selected, words),
    ]


def _terrain_fields(draft: ParsedDraft, n: int) -> Iterator[w.Widget]:
    words, keys, piece = draft.words, ("terrain", n), draft.scenario.terrain[n]
    form, kinds = (
        w.Form(draft.data, keys, PieceEntry, words),
        w.options_for(words, "ott.terrain", KINDS),
    )
    shapes = w.options_for(words, "workshop.shape", ("line", "outline"))
    yield w.heading(kinds[piece.kind.id])
    yield form("choice", "kind", options=kinds)
    classes = w.options_for(
        words, "ott.class", dict.fromkeys([piece.kind.usual_class.id, *CLASSES])
    )
    yield form("choice", "class", default=piece.kind.usual_class.id, options=classes)
    shape = "line" if piece.shape.width else "outline"
    yield w.field(
        "choice", words("workshop.ott.shape"), w.edit("reshape", keys), shape, options=shapes
    )


def _unit_fields(draft: ParsedDraft, keys: Keys) -> Iterator[w.Widget]:
    words, unit = draft.words, draft.units[keys]
    form, bought = w.Form(draft.data, keys, UnitEntry, words), unit.bought
    offered = [*draft.scenario.types.weapons_for(bought.type), *bought.teams]
    weapons = {None: "—"} | {arm.id: w.capitalised(words.text(arm.name)) for arm in offered}
    teams = [weapon.id for weapon in bought.teams]
    yield w.heading(draft.names["piece"][unit.id], unit_art(draft, keys))
    yield w.note(words("workshop.points", points=bought.points))
    yield form("choice", "type", options=type_options(draft))
    label, full = words("workshop.budget.strength"), str(bought.type.size)
    yield form("number", "strength", label=label, example=full)
    if bought.type.may_have_leader or bought.leader:
        yield form("switch", "leader")
    for n, team in enumerate([*teams, None] if len(teams) < bought.type.most_teams else teams):
        label = words("workshop.ott.team", number=n + 1)
        yield w.field("choice", label, w.edit("team", (*keys, "teams", n)), team, options=weapons)
    yield form("switch", "free")
    yield form("text", "id", example=unit.id)
    yield form("words", "name")
    yield w.tool(words("workshop.ott.stand"), "tap", w.edit("place", keys), icon="flag")
    if unit.figures:
        yield w.link(
            words("workshop.ott.figures"),
            words("workshop.ott.about-figures"),
            (*keys, "figures", 0),
        )
    if not unit.waiting:
        yield w.button(words("workshop.ott.lift"), w.edit("set", (*keys, "figures")), "undo")


def budget_fields(draft: ParsedDraft, side: str) -> Iterator[w.Widget]:
    words, keys, scenario = draft.words, ("sides", side), draft.scenario
    label, shared = words("workshop.budget.points"), str(scenario.points)
    yield w.Form(draft.data, keys, SideEntry, words)(
        "number", "points", label=label, example=shared
    )
    yield w.heading(words("workshop.budget.limits"))
    limited = [limit.of for limit in scenario.sides[side].limits]
    for kind in limited:
        for key in ("at_least", "at_most"):
            label = words(f"workshop.budget.{key}", type=kind.name)
            value = draft.data["sides"][side].get(key, {}).get(kind.id)
            yield w.field("number", label, w.edit("set", (*keys, key, kind.id)), value)
    others = {id: kind for id, kind in scenario.types.limitable.items() if kind not in limited}
    options: w.Options = {None: "—", **{id: words.text(kind.name) for id, kind in others.items()}}
    yield w.field("choice", words("workshop.budget.add"), w.edit("limit", keys), None, options)
