"""The map in characters. A hex is three wide, and low columns sit one line lower."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules.hexes import (
    NOWHERE,
    Board,
    Grid,
    Hex,
    board_of,
    name,
    on_board,
)
from sangar.games.afrika_korps.summary import Summary
from sangar.i18n import Wording

Part: TypeAlias = tuple[str, str | None]
Strip: TypeAlias = tuple[Board, range]
"""Some columns of the whole map, which lie on that board."""

_WIDTH = 3
_GAP: Part = (" " * _WIDTH, None)
_SIGNS = {
    "track": ":",
    "road": "=",
    "wadi": "v",
    "salt-marsh": '"',
    "ocean": "~",
    "town": "n",
    "fort": "H",
    "entrenchment": "u",
    "wire": "x",
    "ditch": "#",
    "minefield": "!",
    "smoke": "%",
}
"""Of several in one hex, the last is shown."""


def sketch(game: AfrikaKorps, summary: Summary, words: Wording, columns: int) -> list[list[Part]]:
    """A map too wide for the screen is drawn in strips, from west to east."""
    grid, cells = game.scenario.grid, _cells(game, summary)
    lines: list[list[Part]] = []
    for strips in _side_by_side(grid, max(columns // _WIDTH, 2)):
        blocks = [_block(grid, cells, board, strip) for board, strip in strips]
        for n in range(max(map(len, blocks))):
            parts = (block[n] if n < len(block) else _blank(block) for block in blocks)
            lines.append([part for line in parts for part in line])
    key: list[Part] = [
        (f"{side[0].upper()}: {words(f'ak.side.{side}')}", side) for side in game.sides
    ]
    key.append((words("ak.text.key"), None))
    if game.scenario.rules.fog_of_war:
        key.append((words("ak.text.key-last-seen"), None))
    for board in grid.boards[:1]:
        facts = {"printed": name(101), "example": name(on_board(board.number, 101))}
        key.append((words("ak.boards.key-of-text", board=board.number, **facts), None))
    key += [(f"{sign} {words(f'ak.terrain.{kind}')}", None) for kind, sign in _SIGNS.items()]
    return lines + [[part] for part in key]


def _side_by_side(grid: Grid, room: int) -> list[list[Strip]]:
    """The strips that are drawn together. Each takes a hex's width for the numbers of its rows."""
    groups: list[list[Strip]] = []
    for board in grid.panels:
        end = board.west + board.columns + 1
        for first in range(board.west + 1, end, room - 1):
            strip = range(first, min(first + room - 1, end))
            if first == 1 or sum(len(s) + 1 for _, s in [*groups[-1], (board, strip)]) > room:
                groups.append([])
            groups[-1].append((board, strip))
    return groups


def _block(grid: Grid, cells: Mapping[Hex, Part], board: Board, strip: range) -> list[list[Part]]:
    """Some of a board's columns, under their printed numbers and beside those of its rows."""
    numbers = (
        board.west + board.columns + 1 - x if board.turned else x - board.west for x in strip
    )
    corner = f"{board.number}:" if board.number else ""
    lines: list[list[Part]] = [
        [(f"{corner:{_WIDTH}}" + "".join(f"{n:02d} " for n in numbers), None)]
    ]
    beside = (other.north for other in grid.panels if abs(other.north - board.north) < 2)
    for y in range(min(beside) + 2, board.north + 2 * board.rows + 2):
        row, is_lower = divmod(y - board.north, 2)
        number = board.rows + 1 - row if board.turned else row
        label = _GAP if is_lower else (f"{number:02d} ", None)
        hexes = (grid.by_centre.get((x, y), NOWHERE) for x in strip)
        own = (cells[hex] if hex and board_of(hex) == board.number else _GAP for hex in hexes)
        lines.append([label, *own])
    return lines


def _blank(block: list[list[Part]]) -> list[Part]:
    return [_GAP] * len(block[-1])


def _cells(game: AfrikaKorps, summary: Summary) -> dict[Hex, Part]:
    ground = game.scenario.ground
    hexes: dict[str, Iterable[Hex | str]] = {
        "track": [hex for way in ground.tracks for hex in way],
        "road": [hex for way in ground.roads for hex in way],
        "wadi": sorted(ground.wadi),
        "salt-marsh": sorted(ground.marsh),
        "ocean": sorted(ground.ocean),
        "town": sorted(ground.towns),
        "fort": sorted(ground.forts),
        "entrenchment": summary["entrenchments"],
        "wire": summary["wire"],
        "ditch": summary["ditch"],
        "minefield": summary["minefields"],
        "smoke": summary.get("smoke", {}),
    }
    signs = {int(hex): sign for kind, sign in _SIGNS.items() for hex in hexes[kind]}
    sides: dict[Hex, list[str]] = {}
    last_seen: dict[Hex, str] = {}
    for piece in summary["pieces"].values():
        if piece["at"]:
            sides.setdefault(int(piece["at"]), []).append(piece["side"])
        elif seen := piece.get("last_seen"):
            last_seen[int(seen["at"])] = piece["side"]
    cells: dict[Hex, Part] = {}
    for hex in ground.grid.centres:
        text, side = f"{signs.get(hex, '.')}{min(ground.level(hex), 9) or ' '}", None
        if there := sides.get(hex):
            side = there[0] if len(set(there)) == 1 else None
            text = f"{side[0].upper()}{min(len(there), 9)}" if side else "><"
        elif side := last_seen.get(hex):
            text = f"{side[0].upper()}?"
        cells[hex] = text + ("*" if hex in game.scenario.flagged_hexes else " "), side
    return cells
