"""The card of whatever is selected."""

from collections.abc import Iterator

from sangar.core import JsonObject
from sangar.games.over_the_top.editor.pages import unit_art
from sangar.games.over_the_top.editor.scene import Desk
from sangar.games.over_the_top.editor.shaping import owner_of
from sangar.games.over_the_top.files.schema import ObjectiveEntry, PieceEntry, UnitEntry
from sangar.games.over_the_top.rules.army import TEAM_WEAPONS, UNIT_TYPES
from sangar.games.over_the_top.rules.terrain import CLASSES, KINDS
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.keys import Keys, got


def card(desk: Desk, selected: Keys) -> list[JsonObject]:
    keys, words = owner_of(selected), desk.words
    if got(desk.data, selected) is None:
        return []
    match keys:
        case ("terrain", int(n)):
            fields = list(_piece(desk, n))
        case ("objectives", _):
            form = w.Form(desk.data, keys, ObjectiveEntry, words)
            fields = [
                w.heading(words("workshop.objective")),
                form("number", "points"),
                form("words", "name"),
            ]
        case ("sides", str(side), "zone"):
            fields = [w.heading(words("workshop.zone")), w.note(desk.names["side"][side])]
        case _ if keys in desk.units:
            fields = list(_unit(desk, keys))
        case _:
            return []
    if selected == keys:
        hint = [] if keys in desk.units else [w.note(words("workshop.table.about-corners"))]
        return [*fields, *hint, w.remover(keys, words)]
    return [
        fields[0],
        w.heading(
            words("workshop.table.figure" if keys in desk.units else "workshop.table.corner")
        ),
        w.field(
            "numbers",
            words("workshop.table.position"),
            w.edit("set", selected),
            got(desk.data, selected),
        ),
        w.remover(selected, words),
    ]


def _piece(desk: Desk, n: int) -> Iterator[JsonObject]:
    words, keys, piece = desk.words, ("terrain", n), desk.scenario.terrain[n]
    form, kinds = w.Form(desk.data, keys, PieceEntry, words), w.named(words, "ott.terrain", KINDS)
    shapes = w.named(words, "workshop.shape", ("line", "outline"))
    yield w.heading(kinds[piece.kind.id])
    yield form("choice", "kind", options=kinds)
    classes = w.named(words, "ott.class", CLASSES)
    yield form("choice", "class", usual=piece.kind.usual_class.id, options=classes)
    shape = "line" if piece.shape.width else "outline"
    yield w.field(
        "choice", words("workshop.table.shape"), w.edit("reshape", keys), shape, options=shapes
    )


def _unit(desk: Desk, keys: Keys) -> Iterator[JsonObject]:
    words, unit = desk.words, desk.units[keys]
    form, bought = w.Form(desk.data, keys, UnitEntry, words), unit.bought
    weapons = {None: "—"} | w.named(words, "ott.weapon", TEAM_WEAPONS)
    teams = [weapon.id for weapon in bought.teams]
    yield w.heading(desk.names["piece"][unit.id], unit_art(desk, keys))
    yield w.note(words("workshop.points", points=bought.points))
    yield form("choice", "type", options=w.named(words, "ott.type", UNIT_TYPES))
    if bought.type.may_have_leader or bought.leader:
        yield form("switch", "leader")
    for n, team in enumerate([*teams, None] if len(teams) < bought.type.most_teams else teams):
        label = words("workshop.table.team", number=n + 1)
        yield w.field("choice", label, w.edit("arm", (*keys, "teams", n)), team, options=weapons)
    yield form("text", "id", example=unit.id)
    yield form("words", "name")
    yield w.tool(words("workshop.table.stand"), "tap", w.edit("stand", keys), icon="flag")
    if unit.figures:
        yield w.link(
            words("workshop.table.figures"),
            words("workshop.table.about-figures"),
            (*keys, "figures", 0),
        )
    if not unit.waiting:
        yield w.button(words("workshop.table.lift"), w.edit("set", (*keys, "figures")), "undo")
