"""The map in characters. A hex is three wide, and low columns sit one line lower."""

from collections.abc import Iterable
from typing import TypeAlias

from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.summary import Summary
from sangar.i18n import Wording

Part: TypeAlias = tuple[str, str | None]

_WIDTH = 3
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
    across = max(columns // _WIDTH - 1, 1)
    lines: list[list[Part]] = []
    for first in range(1, grid.columns + 1, across):
        strip = range(first, min(first + across, grid.columns + 1))
        lines.append([(" " * _WIDTH + "".join(f"{column:02d} " for column in strip), None)])
        for y in range(2, 2 * grid.rows + 2):
            label: Part = (" " * _WIDTH if y % 2 else f"{y // 2:02d} ", None)
            hexes = (grid.by_centre.get((column, y)) for column in strip)
            lines.append([label, *(cells[hex] if hex else (" " * _WIDTH, None) for hex in hexes)])
    key: list[Part] = [
        (f"{side[0].upper()}: {words(f'ak.side.{side}')}", side) for side in game.sides
    ]
    key.append((words("ak.text.key"), None))
    if game.scenario.rules.fog_of_war:
        key.append((words("ak.text.key-last-seen"), None))
    key += [(f"{sign} {words(f'ak.terrain.{kind}')}", None) for kind, sign in _SIGNS.items()]
    return lines + [[part] for part in key]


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
