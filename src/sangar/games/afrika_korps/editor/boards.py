"""The tools and widgets that add, remove, turn, number and size a map's boards."""

from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from itertools import count

from sangar.core import JsonObject, Message, SangarError
from sangar.files.document import parse_toml
from sangar.files.user_text import quoted
from sangar.games.afrika_korps.editor.board_terrain import (
    gather_terrain,
    is_joined,
    rename_hexes,
    share_terrain,
)
from sangar.games.afrika_korps.editor.picture import ParsedDraft
from sangar.games.afrika_korps.editor.terrain_tools import AreaEditor, DraftArea, cut_off, grid_of
from sangar.games.afrika_korps.files.maps import read_map
from sangar.games.afrika_korps.files.schema import MapEntry
from sangar.games.afrika_korps.rules.hexes import (
    HIGHEST_BOARD,
    Hex,
    board_of,
    name,
    on_board,
    printed,
)
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import Edit, Tool, set_at

_SHAPE = ("columns", "rows", "low_columns")


def _layout(data: JsonObject) -> list[list[int]]:
    """The draft's own layout, which may be changed in place. A plain map becomes board 1."""
    if not is_joined(data):
        rename_hexes(data, lambda hex: on_board(1, hex))
        shape = {key: data["map"].pop(key) for key in _SHAPE if key in data["map"]}
        data["map"] = {"layout": [[1]], "boards": {"1": shape}} | data["map"]
    layout: list[list[int]] = data["map"].get("layout") or [[*map(int, data["map"]["boards"])]]
    data["map"]["layout"] = layout
    return layout


def _take_apart(data: JsonObject) -> None:
    """Cuts the terrain at the seams. Each part of an area keeps the area's markers."""
    editor = AreaEditor(data)
    editor.areas = [
        DraftArea({}, {hex for hex in area.hexes if board_of(hex) == n}, area.partial, area.kinds)
        for area in editor.areas
        for n in sorted(set(map(board_of, area.hexes)))
    ]
    editor.write()
    share_terrain(data)


def _lose(data: JsonObject, is_lost: Callable[[Hex], bool]) -> None:
    """Clears the hexes that are to go, and refuses if something still needs one."""

    def kept(hex: Hex) -> Hex:
        if hex in lost:
            raise SangarError(Message("workshop.ak.in-the-way", {"hex": name(hex)}))
        return hex

    if lost := set(filter(is_lost, grid_of(data).centres)):
        cut_off(data, lost)
        rename_hexes(data, kept)


def add_boards(data: JsonObject, edit: Edit) -> None:
    """Adds bare boards all along the east or the south edge, or takes the last ones away."""
    layout, to_east = _layout(data), edit.keys[0] == "east"
    last = [row[-1] for row in layout] if to_east else layout[-1]
    if edit.value < 0:
        _remove_boards(data, last, to_east=to_east)
        return
    boards, rotate, added = data["map"]["boards"], data["map"].get("rotate", {}), []
    for old in map(str, last):
        number = next(n for n in count(1) if str(n) not in boards)
        boards[str(number)] = {key: boards[old][key] for key in _SHAPE if key in boards[old]}
        if not to_east and rotate.get(old) and boards[old]["columns"] % 2:
            rotate[str(number)] = rotate[old]  # or it would not fit
        added.append(number)
    for row, number in zip(layout, added, strict=True) if to_east else ():
        row.append(number)
    layout += [] if to_east else [added]


def _remove_boards(data: JsonObject, gone: list[int], *, to_east: bool) -> None:
    if min(map(len, _layout(data) if to_east else [_layout(data)])) > 1:
        _lose(data, lambda hex: board_of(hex) in gone)
        rows = ([n for n in row if n not in gone] for row in _layout(data))
        data["map"]["layout"] = [row for row in rows if row]
        for number in map(str, gone):
            del data["map"]["boards"][number]
            set_at(data, ("map", "rotate", number), None)
    if len(data["map"]["boards"]) == 1 and not data["map"].get("rotate"):
        gather_terrain(data)
        rename_hexes(data, printed)
        (shape,) = data["map"].pop("boards").values()
        data["map"] = shape | {key: value for key, value in data["map"].items() if key != "layout"}


def turn_board(data: JsonObject, edit: Edit) -> None:
    """Whatever stands on the board turns with it, since its hexes keep their numbers."""
    _take_apart(data)
    set_at(data, ("map", "rotate", str(edit.keys[0])), 180 if edit.value else None)


def swap_boards(data: JsonObject, edit: Edit) -> None:
    _take_apart(data)
    swapped = {int(edit.keys[0]): int(edit.value), int(edit.value): int(edit.keys[0])}
    data["map"]["layout"] = [[swapped.get(n, n) for n in row] for row in _layout(data)]


def number_board(data: JsonObject, edit: Edit) -> None:
    old, new = int(edit.keys[0]), edit.value
    if not isinstance(new, int) or not 1 <= new <= HIGHEST_BOARD:
        raise SangarError(Message("ak.boards.bad-number", {"most": HIGHEST_BOARD}))
    if new != old and str(new) in data["map"]["boards"]:
        raise SangarError(Message("ak.file.twice", {"word": new}))
    data["map"]["layout"] = [[new if n == old else n for n in row] for row in _layout(data)]
    rename_hexes(data, lambda hex: on_board(new, printed(hex)) if board_of(hex) == old else hex)
    for table in (data["map"]["boards"], data["map"].get("rotate", {})):
        if str(old) in table:
            table[str(new)] = table.pop(str(old))


def shape_boards(data: JsonObject, edit: Edit) -> None:
    """Sets the columns, the rows or the low columns of every board, so that they still fit."""
    key = str(edit.keys[0])
    MapEntry.model_validate({"columns": 1, "rows": 1, key: edit.value or "odd"})
    if key != "low_columns":
        _lose(data, lambda hex: divmod(printed(hex), 100)[key == "rows"] > edit.value)
        _take_apart(data)
    for board in grid_of(data).boards:
        set_at(data, ("map", "boards", str(board.number), key), edit.value)


def import_board(data: JsonObject, edit: Edit) -> None:
    """Replaces a board with a map file. Boards that are still bare take its shape."""
    file = parse_toml(quoted(edit.value["name"]), b64decode(edit.value["content"]))
    board, number = read_map(file).model_dump(exclude_defaults=True), int(edit.keys[0])
    editor = AreaEditor(data)
    editor.erase([hex for hex in editor.grid.centres if board_of(hex) == number])
    editor.write()
    _take_apart(data)
    for key, other in data["map"]["boards"].items():
        if other.keys() <= {*_SHAPE}:
            data["map"]["boards"][key] = {each: board[each] for each in _SHAPE if each in board}
    data["map"]["boards"][str(number)] = board


TOOLS: Mapping[str, Tool] = {
    "add-boards": add_boards,
    "turn-board": turn_board,
    "swap-boards": swap_boards,
    "number-board": number_board,
    "shape-boards": shape_boards,
    "import-board": import_board,
}


def size_widgets(draft: ParsedDraft) -> Iterator[w.Widget]:
    """The size of the map or of its boards, and how they are laid."""
    words, grid = draft.words, draft.scenario.grid
    low = w.options_for(words, "workshop.low", ("odd", "even"))
    yield w.heading(words("workshop.ak.size", columns=grid.columns, rows=grid.rows))
    if not grid.boards:
        yield from w.resize_steppers(words, 1)
        yield w.Form(draft.data, ("map",), MapEntry, words)("choice", "low_columns", options=low)
    yield w.heading(words("ak.boards.heading"))
    yield w.note(words("ak.boards.about"))
    for edge in ("east", "south"):
        less, more = (w.edit("add-boards", (edge,), step) for step in (-1, 1))
        yield {
            "kind": "stepper",
            "label": words(f"ak.boards.edge.{edge}"),
            "less": less,
            "more": more,
        }
    if not grid.boards:
        return
    first = grid.boards[0]
    for key, size in (("columns", first.columns), ("rows", first.rows)):
        yield w.field("number", words(f"ak.boards.key.{key}"), w.edit("shape-boards", (key,)), size)
    label, now = words("workshop.key.low_columns"), "odd" if first.odd_columns_low else "even"
    yield w.field("choice", label, w.edit("shape-boards", ("low_columns",)), now, low)
    for board in grid.boards:
        yield from _board_fields(draft, board.number, turned=board.turned)


def _board_fields(draft: ParsedDraft, number: int, *, turned: bool) -> Iterator[w.Widget]:
    words, keys = draft.words, (str(number),)
    others = {
        b.number: words("ak.boards.board", board=b.number) for b in draft.scenario.grid.boards
    }

    def label(key: str) -> str:
        return words(f"ak.boards.key.{key}", board=number)

    yield w.heading(others[number])
    yield w.field("number", label("number"), w.edit("number-board", keys), number)
    yield w.field("switch", label("turned"), w.edit("turn-board", keys), turned)
    yield w.field(
        "choice", label("swap"), w.edit("swap-boards", keys), number, others | {number: "—"}
    )
    yield {**w.import_button(label("import"), w.edit("import-board", keys)), "accept": ".toml"}
