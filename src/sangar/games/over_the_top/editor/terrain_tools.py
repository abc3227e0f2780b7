"""The tools that draw and reshape terrain. Edits are in millimetres, and drafts in centimetres."""

from cmath import rect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import tau
from typing import Any

from sangar.core import JsonObject
from sangar.games.over_the_top.files.schema import (
    MOST_CORNERS,
    ScenarioFile,
    millimetres,
    points_in_millimetres,
)
from sangar.games.over_the_top.notation import centimetres
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.interfaces.editor.edits import Edit, EditResult, Keys, Tool, append_at, get_at, set_at
from sangar.interfaces.payloads import Point

SHAPES = ("line", "outline", "figures")
_TOLERANCE = 6
"""Millimetres by which a stroke may stray and still count as straight."""
_TAPPED = {"crater": 90 + 90j, "pillbox": 70 + 60j, "building": 140 + 100j}
_TAPPED_AREA = 200 + 150j
_SMALLEST_BOX = 20
_ROUND = 12


def written(points: Iterable[complex]) -> list[list[float]]:
    return [[centimetres(round(at.real)), centimetres(round(at.imag))] for at in points]


def table_of(data: JsonObject) -> complex:
    return complex(*map(millimetres, data.get("table", ScenarioFile.model_fields["table"].default)))


def _on_table(data: JsonObject, points: Iterable[Point]) -> list[complex]:
    far = table_of(data)
    return [complex(min(max(x, 0), far.real), min(max(y, 0), far.imag)) for x, y in points]


def _simplified(line: Sequence[complex], tolerance: float) -> list[complex]:
    """Simplifies a line by the Douglas-Peucker algorithm."""
    kept, spans = {0, len(line) - 1}, [(0, len(line) - 1)]
    while spans:
        first, last = spans.pop()
        strays = {n: _off_line(line[n], line[first], line[last]) for n in range(first + 1, last)}
        if strays and strays[worst := max(strays, key=strays.__getitem__)] > tolerance:
            kept.add(worst)
            spans += (first, worst), (worst, last)
    if len(kept) > MOST_CORNERS:
        return _simplified(line, 2 * tolerance)
    return [line[n] for n in sorted(kept)]


def _off_line(at: complex, start: complex, end: complex) -> float:
    along = min(max(((at - start) / (end - start)).real, 0), 1) if end != start else 0
    return abs(at - start - along * (end - start))


def _untangled(ring: list[complex]) -> list[complex]:
    """The ring without the end of a stroke that overshot its start and crossed itself."""
    for end in range(len(ring), max(len(ring) * 2 // 3, 2), -1):
        if Outline([(round(at.real), round(at.imag)) for at in ring[:end]]).is_simple():
            return ring[:end]
    return ring


def _box(data: JsonObject, edit: Edit, tapped: complex) -> list[complex]:
    start, end = complex(*edit.points[0]), complex(*edit.points[-1])
    if min(abs((end - start).real), abs((end - start).imag)) < _SMALLEST_BOX:
        start, end = start - tapped / 2, start + tapped / 2
    xs, ys = sorted((start.real, end.real)), sorted((start.imag, end.imag))
    return _on_table(data, [(xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1])])


def draw_line(data: JsonObject, edit: Edit) -> None:
    line = _simplified(_on_table(data, edit.points), _TOLERANCE)
    append_at(data, ("terrain",), {"kind": edit.value, "line": written(line)})


def draw_outline(data: JsonObject, edit: Edit) -> None:
    ring = _untangled(_simplified(_on_table(data, edit.points), _TOLERANCE))
    append_at(data, ("terrain",), {"kind": edit.value, "outline": written(ring)})


def draw_box(data: JsonObject, edit: Edit) -> None:
    ring = _box(data, edit, _TAPPED[edit.value])
    if edit.value == "crater":
        middle, half = (ring[0] + ring[2]) / 2, (ring[2] - ring[0]) / 2
        turns = (rect(1, tau * n / _ROUND) for n in range(_ROUND))
        ring = [middle + complex(half.real * t.real, half.imag * t.imag) for t in turns]
    append_at(data, ("terrain",), {"kind": edit.value, "outline": written(ring)})


def draw_zone(data: JsonObject, edit: Edit) -> None:
    set_at(data, edit.keys, written(_box(data, edit, _TAPPED_AREA)))


def draw_objective(data: JsonObject, edit: Edit) -> EditResult:
    return EditResult(
        append_at(data, ("objectives",), {"outline": written(_box(data, edit, _TAPPED_AREA))})
    )


def points_in(item: Any) -> list[list[float]]:
    """The points of a terrain piece, objective, unit or zone; or one point as a list."""
    if isinstance(item, dict):
        return next((item[key] for key in SHAPES if key in item), [])
    return item if item and isinstance(item[0], list) else [item] if item else []


def _shift(points: Iterable[list[float]], by: complex) -> None:
    for point in points:
        point[:] = written([complex(*points_in_millimetres([(point[0], point[1])])[0]) + by])[0]


def move(data: JsonObject, edit: Edit) -> EditResult:
    _shift(points_in(get_at(data, edit.keys)), complex(*edit.points[-1]) - complex(*edit.points[0]))
    return EditResult(edit.keys)


def add_corner(data: JsonObject, edit: Edit) -> EditResult:
    get_at(data, edit.keys[:-1]).insert(edit.keys[-1], written([complex(*edit.points[-1])])[0])
    return EditResult(edit.keys)


def remove(data: JsonObject, edit: Edit) -> EditResult:
    """A side with no units left goes back to buying its own."""
    set_at(data, edit.keys, None)
    if edit.keys[0] == "objectives" and len(edit.keys) == 2:
        _forget_objective(data, int(edit.keys[1]) + 1)
    if get_at(data, edit.keys[:-1]) == []:
        set_at(data, edit.keys[:-1], None)
    return EditResult(owner_of(edit.keys) if owner_of(edit.keys) != edit.keys else ())


def _forget_objective(data: JsonObject, gone: int) -> None:
    """Conditions and events name objectives by number, and those after a removed one move up."""
    for entry in (*data.get("conditions", ()), *data.get("events", ())):
        for key in entry.keys() & {"holds", "clear", "takes", "enemy_takes"}:
            entry[key] = [n - (n > gone) for n in entry[key] if n != gone]


def owner_of(keys: Keys) -> Keys:
    """The keys of the item that a corner or a figure belongs to."""
    if keys[2:3] == ("formations",):
        return keys[: keys.index("zone", 4) + 1 if "zone" in keys[4:] else 4]
    return keys[: 4 if keys[2:3] == ("units",) else 3 if keys[:1] == ("sides",) else 2]


def reshape(data: JsonObject, edit: Edit) -> EditResult:
    piece = get_at(data, edit.keys)
    piece[edit.value] = piece.pop("line" if "line" in piece else "outline")
    return EditResult(edit.keys)


def _all_shapes(data: JsonObject) -> Iterator[Any]:
    yield from data.get("terrain", ())
    yield from data.get("objectives", ())
    for side in data["sides"].values():
        yield side.get("zone", [])
        yield from side.get("units", ())
        for formation in side.get("formations", {}).values():
            yield formation.get("zone", [])
            yield get_at(formation, ("entry", "zone"), [])


def resize(data: JsonObject, edit: Edit) -> EditResult:
    """What is cut off stays in the draft, as a fault, so that nothing is lost."""
    edge, step = edit.keys[0], millimetres(edit.value)
    growth = complex(step, 0) if edge in ("west", "east") else complex(0, step)
    data["table"] = written([table_of(data) + growth])[0]
    if edge in ("east", "south"):
        return EditResult()
    for item in _all_shapes(data):
        _shift(points_in(item), growth)
    return EditResult(shift=(growth.real, growth.imag))


TOOLS: Mapping[str, Tool] = {
    "line": draw_line,
    "outline": draw_outline,
    "box": draw_box,
    "zone": draw_zone,
    "objective": draw_objective,
    "move": move,
    "corner": add_corner,
    "remove": remove,
    "reshape": reshape,
    "resize": resize,
}
