"""Sight, spotting and threat."""

from collections.abc import Iterable
from functools import lru_cache

from sangar.games.afrika_korps.rules.fieldworks import position_in
from sangar.games.afrika_korps.rules.hexes import HEX_NUMBERS, NOWHERE, Hex, Offset, dot
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.terrain import Ground

_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
"""From a hex's centre, in thirds of a column and in half hexes."""
MOST_REMEMBERED = 20_000
"""Lines of sight, for each map. A large game asks for about 5,000."""


def has_sight(ground: Ground, start: Hex, end: Hex) -> bool:
    key = start * HEX_NUMBERS + end if start < end else end * HEX_NUMBERS + start
    clear = ground.sight_lines.get(key)
    if clear is None:
        if len(ground.sight_lines) >= MOST_REMEMBERED:
            ground.sight_lines.clear()
        clear = ground.sight_lines[key] = not blockers(ground, start, end)
    return clear


def blockers(ground: Ground, start: Hex, end: Hex) -> tuple[Hex, ...]:
    """The hex nearest `start` that blocks the line, or the pair along a hexside; else nothing."""
    grid, levels = ground.grid, ground.screen_levels
    if not levels:
        return ()
    if ground.smoke and grid.distance(start, end) > 1:
        for hex in (start, end):
            if hex in ground.smoke:
                return (hex,)
    first, second = ((ground.sight_levels.get(hex, 0), hex) for hex in (start, end))
    (low, lower), (high, higher) = (first, second) if first < second else (second, first)

    def blocks(hex: Hex) -> bool:
        level = levels.get(hex, 0)
        if level <= low:
            return False
        return level >= high or grid.distance(hex, lower) < grid.distance(hex, higher)

    (x, y), at = grid.centres[start], grid.by_centre.get
    for screen in hexes_between(grid.offset(start, end)):
        dx, dy = screen[0]
        if levels.get(at((x + dx, y + dy), NOWHERE), 0) > low:  # most hexes go no further
            hexes = tuple(at((x + dx, y + dy), NOWHERE) for dx, dy in screen)
            if all(map(blocks, hexes)):
                return hexes
    return ()


@lru_cache(maxsize=4096)
def hexes_between(end: Offset) -> tuple[tuple[Offset, ...], ...]:
    """Each hex whose inside the line crosses, and each pair whose common side it follows."""
    across, down = end
    screens: dict[tuple[Offset, ...], list[Offset]] = {}
    for x in range(min(across, 0), max(across, 0) + 1):
        for y in range(min(down, 0) - 1, max(down, 0) + 2):
            near = abs(across * y - down * x) <= abs(across) + abs(down)
            if not near or (x + y) % 2 or not 0 < dot((x, y), end) < dot(end, end):
                continue
            corners = [(3 * x + dx, y + dy) for dx, dy in _CORNERS]
            sides = [3 * across * cy - down * cx for cx, cy in corners]
            touched = sorted(c for c, side in zip(corners, sides, strict=True) if side == 0)
            if min(sides) < 0 < max(sides):
                screens[((x, y),)] = [(x, y)]
            elif len(touched) == 2:
                screens.setdefault(tuple(touched), []).append((x, y))
    return tuple(sorted(map(tuple, screens.values()), key=lambda hexes: dot(hexes[0], end)))


def is_concealed(state: State, hex: Hex, side: str) -> bool:
    """Whether the side's pieces in the hex can be spotted only from close by."""
    hidden = hex in state.scenario.ground.shelter or position_in(state, hex, side)
    return bool(hidden) and not any(unit.exposed for unit in state.units(hex, side))


def spotting_range(state: State, start: Hex, hex: Hex) -> int:
    scenario, levels = state.scenario, state.scenario.ground.sight_levels
    night, sandstorm, visibility = state.weather
    above = 0 if night or sandstorm else max(levels.get(start, 0) - levels.get(hex, 0), 0)
    return visibility + above * scenario.charts.values["spotting-per-level"]


def spots(state: State, piece: Piece, hex: Hex) -> bool:
    if not spots_from(state, piece.at, hex, concealed=False):
        return False
    enemy = state.scenario.enemy_of[piece.side]
    return _is_close(state, piece.at, hex) or not is_concealed(state, hex, enemy)


def spots_from(state: State, start: Hex, hex: Hex, *, concealed: bool) -> bool:
    scenario = state.scenario
    if concealed and not _is_close(state, start, hex):
        return False
    in_range = scenario.grid.distance(start, hex) <= spotting_range(state, start, hex)
    return in_range and has_sight(state.ground, start, hex)


def _is_close(state: State, start: Hex, hex: Hex) -> bool:
    scenario = state.scenario
    return scenario.grid.distance(start, hex) <= scenario.charts.values["spotting-concealed"]


def threat_range(enemy: Piece, unit: Piece) -> int:
    """How far off the enemy threatens the unit, given sight; 0 if it never does."""
    if enemy.aboard or enemy.state == "demoralised":
        return 0
    kind, target = enemy.type, unit.type
    reach = kind.direct.range if target.is_soft and enemy.strength(kind.direct) else 0
    if target.armour is not None and kind.anti_tank.range > reach:
        return kind.anti_tank.range if enemy.strength(kind.anti_tank) else reach
    return reach


def enemies_near(state: State, unit: Piece, hex: Hex, margin: int = 0) -> list[Piece]:
    """The enemies that could threaten the unit within `margin` of a hex, and perhaps more."""
    side = state.scenario.enemy_of[unit.side]
    return state.near(hex, side, state.scenario.longest_range[side] + margin)


def threats(state: State, unit: Piece, hex: Hex) -> list[Piece]:
    """The enemies that would threaten the unit in a hex, in the scenario's order."""
    return threats_among(state, enemies_near(state, unit, hex), unit, hex)


def threats_among(state: State, enemies: Iterable[Piece], unit: Piece, hex: Hex) -> list[Piece]:
    ground = state.ground
    found = [
        enemy
        for enemy in enemies
        if (reach := threat_range(enemy, unit))
        and ground.grid.distance(enemy.at, hex) <= reach
        and has_sight(ground, enemy.at, hex)
    ]
    return sorted(found, key=lambda enemy: enemy.counter.number) if found else found
