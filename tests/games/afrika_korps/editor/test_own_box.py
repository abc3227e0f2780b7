"""Nations and boards in the editor."""

from base64 import b64encode
from copy import deepcopy

from sangar.games.afrika_korps.drawing.coordinates import centre
from sangar.games.afrika_korps.editor.terrain_tools import grid_of
from tests.server.editing import with_forces


def along(draft, tool, keys, value, *hexes):
    points = [centre(grid_of(draft.data), hex) for hex in hexes]
    edit = {
        "tool": tool,
        "keys": keys,
        "value": value,
        "points": [(p.real, p.imag) for p in points],
    }
    draft.data = draft.ask(edit=edit).raise_for_status().json()["data"]


def test_a_nation_is_added_fielded_and_removed_only_once_it_has_no_pieces(ak_draft):
    with_forces(ak_draft).use("add-nation", ("commonwealth",), "Free French")
    ak_draft.use("unit", ("free-french", "INF", "move"), 5)
    assert ak_draft.place("commonwealth", "INF", "0404", nation="free-french")["faults"] == []
    assert [*ak_draft.scenario().pieces.values()][-1].type.move == 5
    [fault] = ak_draft.use("nation", ("free-french", "colour"), "#000000")["faults"]
    assert ak_draft.view(*fault["view"]["page"])["widgets"][1]["label"] == "Free French"
    assert ak_draft.attempt("remove-nation", ("nations", 0)).is_client_error
    ak_draft.data["sides"]["commonwealth"]["pieces"].pop()
    assert ak_draft.use("remove-nation", ("nations", 0))["faults"] == []
    assert ak_draft.data.keys().isdisjoint({"nations", "units"})


def test_a_board_added_and_taken_away_leaves_the_draft_as_it_was(ak_draft):
    with_forces(ak_draft).use("paint", value="hill", along=["0404", "0505"])
    ak_draft.use("mines", value=2, along=["0707"])
    before = deepcopy(ak_draft.data)
    for edge in ("east", "south"):
        assert ak_draft.use("add-boards", (edge,), 1)["faults"] == []
    assert ak_draft.data["map"]["layout"] == [[1, 2], [3, 4]]
    assert ak_draft.scenario().obstacles.minefields == {10707: 2}
    for edge in ("east", "south"):
        ak_draft.use("add-boards", (edge,), -1)
    assert ak_draft.data == before


def test_what_is_painted_across_a_seam_turns_with_each_board(ak_draft):
    with_forces(ak_draft).use("add-boards", ("east",), 1)
    along(ak_draft, "paint", (), "wadi", 11603, 20103)
    along(ak_draft, "way", ("map", "roads"), None, 11506, 11606, 20106, 20206)
    joined = ak_draft.scenario().ground
    ak_draft.use("turn-board", ("2",), True)
    ground = ak_draft.scenario().ground
    assert (ground.wadi, len(ground.roads)) == ({11603, 20103}, 2)
    assert "east" in ground.grid.edges(20103)
    ak_draft.use("turn-board", ("2",), False)
    assert ak_draft.scenario().ground.roads == joined.roads
    ak_draft.use("number-board", ("2",), 14)
    ak_draft.use("swap-boards", ("14",), 1)
    ground = ak_draft.scenario().ground
    assert (ground.wadi, ground.grid.edges(140103)) == ({11603, 140103}, ["west"])


def test_a_board_with_a_piece_on_it_is_neither_removed_nor_cut_short(ak_draft):
    with_forces(ak_draft).use("add-boards", ("east",), 1)
    along(ak_draft, "objective", (), None, 20512)
    assert "20512" in ak_draft.attempt("add-boards", ("east",), -1).json()["message"]
    assert ak_draft.attempt("shape-boards", ("rows",), 11).is_client_error
    assert ak_draft.use("shape-boards", ("rows",), 14)["faults"] == []
    assert ak_draft.scenario().grid.rows == 14


def test_a_board_is_loaded_from_its_map_file(ak_draft):
    with_forces(ak_draft).use("add-boards", ("east",), 1)
    file = b'columns = 18\nrows = 12\nroads = [["0102", "0202"]]'
    ak_draft.use("import-board", ("2",), {"name": "b.toml", "content": b64encode(file).decode()})
    ground = ak_draft.scenario().ground
    assert (ground.roads, ground.grid.columns) == (((20102, 20202),), 36)
