"""The tools that change sides and their armies."""

from collections.abc import Mapping

from sangar.core import JsonObject, Message, SangarError
from sangar.files.document import Document
from sangar.games.over_the_top.editor.terrain_tools import written
from sangar.games.over_the_top.files.scenario import read_leniently, types_of
from sangar.games.over_the_top.rules.deployment import ranks
from sangar.games.over_the_top.rules.edges import nearer_edge
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.views import army_builder
from sangar.interfaces.editor.edits import Edit, EditResult, Tool, append_at, get_at, set_at
from sangar.interfaces.editor.victory import rename_in_victory


def place(data: JsonObject, edit: Edit) -> None:
    """Places a unit on the table at full strength, in two ranks."""
    set_at(data, (*edit.keys, "figures"), None)
    _, scenario = read_leniently(Document("draft", data))
    side, (width, depth) = scenario.sides[str(edit.keys[1])], scenario.table
    unit = [unit for unit in scenario.units if unit.side == side.id][int(edit.keys[3])]
    x, y = map(round, edit.points[-1])
    table = Outline([(0, 0), (width, 0), (width, depth), (0, depth)])
    figures = ranks(
        unit, side.edge or nearer_edge(scenario.table, scenario.axis, (x, y)), (x, y), table
    )
    set_at(data, (*edit.keys, "figures"), written(complex(*figure) for figure in figures))


def add_unit(data: JsonObject, edit: Edit) -> EditResult | None:
    """Adds a unit. Without a point, it is left for its player to deploy."""
    leader = {"leader": True} if types_of(data).units[edit.value].may_have_leader else {}
    keys = append_at(data, edit.keys, {"type": edit.value} | leader)
    if not edit.points:
        return EditResult(keys)
    place(data, edit.model_copy(update={"keys": keys}))
    return None


def set_army(data: JsonObject, edit: Edit) -> None:
    """Sets a ready-made army, or none, which leaves the buying to the players."""
    side = str(edit.keys[1])
    points, limits = army_builder.points_of(data, side), data["sides"][side]
    set_at(
        data,
        edit.keys,
        army_builder.ready_made(data, points, edit.value, limits) if edit.value else None,
    )


def set_team(data: JsonObject, edit: Edit) -> None:
    keys, n = edit.keys[:-1], int(edit.keys[-1])
    teams = get_at(data, keys, [])
    teams[n : n + 1] = [edit.value] if edit.value else []
    set_at(data, keys, teams or None)


def rename_side(data: JsonObject, edit: Edit) -> None:
    if edit.value in data["sides"]:
        raise SangarError(Message("ott.file.same-id", {"id": edit.value}))
    sides = data["sides"].items()
    data["sides"] = {edit.value or id if id == edit.keys[1] else id: side for id, side in sides}
    if edit.value:
        rename_in_victory(data, str(edit.keys[1]), edit.value)
        for event in data.get("events", ()):
            if event.get("side") == edit.keys[1]:
                event["side"] = edit.value


def set_edge(data: JsonObject, edit: Edit) -> None:
    """Sets a side's edge. The other side takes the opposite one."""
    for side in data["sides"].values():
        side.pop("edge", None)
    set_at(data, edit.keys, edit.value)


def add_limit(data: JsonObject, edit: Edit) -> None:
    if edit.value:
        set_at(data, (*edit.keys, "at_most", edit.value), 1)


TOOLS: Mapping[str, Tool] = {
    "place": place,
    "limit": add_limit,
    "add-unit": add_unit,
    "army": set_army,
    "team": set_team,
    "rename-side": rename_side,
    "edge": set_edge,
}
