"""Laying several boards together, and joining the roads and areas that meet at their seams."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from sangar.files.faults import Faults
from sangar.games.afrika_korps.files.schema import (
    MOST_AREAS,
    MOST_BOARDS,
    MOST_WAYS,
    AreaEntry,
    JoinedMapEntry,
    MapEntry,
)
from sangar.games.afrika_korps.rules.hexes import LONGEST_SIDE, Board, Grid, Hex, name, on_board
from sangar.games.afrika_korps.rules.shaded_areas import Area

_Way: TypeAlias = list[Hex]


def layout_of(entry: JoinedMapEntry) -> list[list[int]]:
    """The boards' numbers, in rows from the north. By default all lie side by side."""
    return entry.layout or [[*map(int, entry.boards)]]


def grid_of(entry: MapEntry | JoinedMapEntry, faults: Faults) -> Grid:
    """The map's grid. Boards that do not fit raise the faults, since no hex then has a place."""
    if isinstance(entry, MapEntry):
        return Grid(entry.columns, entry.rows, entry.low_columns == "odd")
    _check_numbers(entry, faults)
    boards: list[Board] = []
    next_free: dict[int, int] = {}
    for row in layout_of(entry):
        first, above = len(boards), dict(next_free)
        for number in row:
            west = boards[-1].west + boards[-1].columns if len(boards) > first else 0
            board = _lowered(_unplaced(entry, number)._replace(west=west), boards, above, faults)
            boards.append(board)
            if board.rows != boards[first].rows:
                _misfit(faults, "rows", board=number, other=row[0])
            next_free |= {x: y + 2 * board.rows for x, y in board.top().items()}
        if above and boards[-1].west + boards[-1].columns != len(above):
            _misfit(faults, "columns")
    columns, rows = len(next_free), max(next_free.values()) // 2 - 1
    if max(columns, rows) > LONGEST_SIDE:
        _misfit(faults, "too-large", columns=columns, rows=rows, most=LONGEST_SIDE)
    return Grid(columns, rows, boards[0].top()[1] % 2 == 1, tuple(boards))


def _check_numbers(entry: JoinedMapEntry, faults: Faults) -> None:
    laid = [number for row in layout_of(entry) for number in row]
    if len(laid) > MOST_BOARDS:
        _misfit(faults, "too-many", most=MOST_BOARDS)
    for n, number in enumerate(laid):
        if str(number) not in entry.boards:
            _misfit(faults, "unknown", board=number)
        if number in laid[:n]:
            _misfit(faults, "twice", board=number)
    for key in entry.rotate:
        if key not in entry.boards:
            faults.add(f"map.rotate.{key}", "ak.boards.unknown", board=key)


def _misfit(faults: Faults, code: str, **facts: object) -> None:
    faults.add("map.layout", f"ak.boards.{code}", **facts)
    faults.raise_any()


def _described(entry: JoinedMapEntry, number: int) -> MapEntry:
    board = entry.boards[str(number)]
    assert isinstance(board, MapEntry), "its file has been read"
    return board


def _unplaced(entry: JoinedMapEntry, number: int) -> Board:
    own, turned = _described(entry, number), bool(entry.rotate.get(str(number)))
    return Board(number, own.columns, own.rows, own.low_columns == "odd", turned)


def _lowered(
    board: Board, before: Sequence[Board], above: Mapping[int, int], faults: Faults
) -> Board:
    """The board, moved south until it fits under the row above, or against the first board."""
    top = board.top()
    if not above:
        slip = before[0].top()[1] + board.west - top[board.west + 1] if before else 0
        return board._replace(north=slip % 2)
    if not top.keys() <= above.keys():
        _misfit(faults, "columns")
    drops = {above[x] - y for x, y in top.items()}
    if len(drops) > 1:
        _misfit(faults, "teeth", board=board.number)
    return board._replace(north=min(drops))


def joined(entry: JoinedMapEntry, faults: Faults) -> JoinedMapEntry:
    """The same map with bare boards, whose roads, tracks and areas have become the whole map's.

    Each board must have been read and checked.
    """
    grid = grid_of(entry, faults)
    boards = {board.number: _described(entry, board.number) for board in grid.boards}
    roads, tracks = (
        [_hexes(n, way) for n, board in boards.items() for way in getattr(board, kind)]
        for kind in ("roads", "tracks")
    )
    _join_ways(grid, roads, tracks)
    areas = [
        Area(frozenset(_hexes(n, area.hexes)), frozenset(_hexes(n, area.partial)))
        for n, board in boards.items()
        for area in board.areas
    ]
    whole = [
        AreaEntry.model_construct(hexes=_names(sorted(hexes)), partial=_names(sorted(partial)))
        for hexes, partial in _joined_areas(grid, areas)
    ]
    terrain: dict[str, list[object]] = {
        "roads": [*entry.roads, *map(_names, roads)],
        "tracks": [*entry.tracks, *map(_names, tracks)],
        "areas": [*entry.areas, *whole],
    }
    for key, found in terrain.items():
        if len(found) > (most := MOST_AREAS if key == "areas" else MOST_WAYS):
            faults.add(f"map.{key}", "ak.boards.too-much", most=most)
            faults.raise_any()
    bare = {str(n): b.model_copy(update={key: [] for key in terrain}) for n, b in boards.items()}
    rotate = {key: degrees for key, degrees in entry.rotate.items() if key in bare}
    return entry.model_copy(
        update={"layout": layout_of(entry), "boards": bare, "rotate": rotate, **terrain}
    )


def _hexes(board: int, printed: Iterable[str | int]) -> list[Hex]:
    return [on_board(board, int(hex)) for hex in printed]


def _names(hexes: Iterable[Hex]) -> list[str | int]:
    return [*map(name, hexes)]


def _faces(grid: Grid, hex: Hex, other: Hex) -> bool:
    """Whether two neighbours are in the same row or column of the whole map."""
    return any(a == b for a, b in zip(grid.position(hex), grid.position(other), strict=True))


def _meetings(grid: Grid, ends: Iterable[Hex], others: Iterable[Hex]) -> list[tuple[Hex, Hex]]:
    """The pairs that touch across a seam, with those first that face each other."""
    across = set(others)
    pairs = [(a, b) for a in sorted(set(ends)) for b in grid.across_seam(a) if b in across]
    return sorted(pairs, key=lambda pair: not _faces(grid, *pair))


def _ends(ways: Iterable[_Way]) -> Iterator[Hex]:
    return (hex for way in ways for hex in (way[0], way[-1]))


def _ending_at(ways: Iterable[_Way], hex: Hex) -> _Way:
    """The first way with an end in the hex, reversed if need be so that it is the last."""
    way = next(way for way in ways if hex in (way[0], way[-1]))
    if way[-1] != hex:
        way.reverse()
    return way


def _join_ways(grid: Grid, roads: list[_Way], tracks: list[_Way]) -> None:
    """Makes one way of two whose ends touch across a seam. A track runs on into a road's end."""
    used: set[Hex] = set()
    for ways, others in ((roads, roads), (tracks, tracks), (tracks, roads)):
        taken = set[Hex]() if ways is others else used
        for end, start in _meetings(grid, _ends(ways), _ends(others)):
            if end in taken or (ways is others and start in taken):
                continue
            taken |= {end, start}
            onward, way = _ending_at(others, start), _ending_at(ways, end)
            if ways is others and onward is not way:
                way += reversed(onward)
                ways.remove(onward)
            else:
                way.append(start)
        used = taken


def _joined_areas(grid: Grid, areas: Sequence[Area]) -> list[Area]:
    """Areas join where they hold facing hexes: the largest with the largest, and so on inwards."""
    holders: dict[Hex, list[int]] = {}
    for n, area in sorted(enumerate(areas), key=lambda pair: -len(pair[1].hexes)):
        for hex in area.hexes:
            holders.setdefault(hex, []).append(n)
    group = list(range(len(areas)))
    for hex, other in _meetings(grid, holders, holders):
        for a, b in zip(holders[hex], holders[other], strict=False):
            if _faces(grid, hex, other) and (old := group[b]) != (new := group[a]):
                group = [new if each == old else each for each in group]
    whole: dict[int, Area] = {}
    for key, area in zip(group, areas, strict=True):
        hexes, partial = whole.get(key, area)
        whole[key] = Area(hexes | area.hexes, partial | area.partial)
    return list(whole.values())
