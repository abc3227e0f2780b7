"""The action menus, which build an order from a piece, a verb, and then hexes and pieces.

Ranges only narrow down what is worth asking. The rules say what is legal.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from sangar.core import Match, Refusal
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.legal_orders import air_targets, can_fire_smoke
from sangar.games.afrika_korps.rules.bombardment import MOST_BATTERIES, batteries_left
from sangar.games.afrika_korps.rules.command import group_of
from sangar.games.afrika_korps.rules.defences import KINDS, left_to_lay
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.opportunity_fire import movers
from sangar.games.afrika_korps.rules.orders import (
    END,
    HOLD,
    HOLD_ALL,
    PASS,
    READY,
    TASKS,
    ActivateOrder,
    AirStrikeOrder,
    AmbushOrder,
    AntiTankOrder,
    AttackOrder,
    AttackVerb,
    BarrageOrder,
    DefenceOrder,
    DemandOrder,
    EnterOrder,
    MoveOrder,
    PlaceOrder,
    PushOrder,
    SmokeOrder,
    TaskOrder,
    TransportOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.reinforcements import entrants, open_entry_hexes
from sangar.games.afrika_korps.rules.routes import Mover
from sangar.games.afrika_korps.rules.scenario import DefenceKind
from sangar.games.afrika_korps.rules.state import State
from sangar.interfaces.rl import Menu, allows, if_legal, submenu

_ListsPieces: TypeAlias = ActivateOrder | AttackOrder | TransportOrder

WORDS = (
    *("done", "ready", "pass", "end", "hold", "hold all", "activate", "without", "barrage"),
    *("demand", "move", "load", "unload", "push", "fire", "bombard", "antitank", "assault"),
    *TASKS,
    *(f"batteries {count + 1}" for count in range(MOST_BATTERIES)),
)
THRESHOLDS = {f"chance {percent}": percent for percent in (0, 25, 50, 75)}
"""With `ambush`, these actions exist only under fog of war."""


def actions(game: AfrikaKorps) -> list[str]:
    """The action names. Hexes come first, row by row, so part of a mask has the map's shape."""
    grid = game.scenario.grid
    hexes = sorted(grid.centres, key=lambda hex: grid.position(hex)[::-1])
    words = (*WORDS, "ambush", *THRESHOLDS) if game.fog else WORDS
    words += ("smoke",) * game.scenario.rules.smoke
    words += ("airstrike",) * any(side.air for side in game.scenario.sides.values())
    if any(side.defences.counts for side in game.scenario.sides.values()):
        words = (*words, *(f"lay {kind}" for kind in KINDS))
    return [*map(_hex, hexes), *map(_piece, game.scenario.pieces.values()), *words]


def menu(match: Match[State]) -> Menu:
    phases = {
        "setup": _setup,
        "segment": _segment,
        "activation": _activation,
        "opportunity": _opportunity,
    }
    return phases[match.state.phase](match)


def _setup(match: Match[State]) -> Menu:
    """The set-up menu. Each piece is placed once at most and nothing is lifted, so that it ends."""
    state = match.state
    placed = {e.params.get("piece") for entry in match.log.since(1) for e in entry.events}
    for piece in state.army(state.side):
        if piece.id not in placed:
            yield from submenu(_piece(piece), _places(match, piece))
    for kind, left in left_to_lay(state, state.side).items():
        if left:
            yield from submenu(f"lay {kind}", _sites(match, kind))
    yield from submenu("ambush", _ambushes(match))
    yield "ready", READY


def _sites(match: Match[State], kind: DefenceKind) -> Menu:
    for hex in match.state.scenario.defence_zones[match.state.side]:
        yield from if_legal(match, _hex(hex), DefenceOrder("lay", kind, hex))


def _places(match: Match[State], piece: Piece) -> Menu:
    for hex in match.state.scenario.zone_of(piece):
        yield from if_legal(match, _hex(hex), PlaceOrder(piece.id, hex))


def _segment(match: Match[State]) -> Menu:
    state = match.state
    for piece in state.army(state.side):
        if not piece.spent and piece.id not in state.frozen():
            yield _piece(piece), _activations(match, piece)
    yield from _entries(state)
    if batteries_left(state, state.side):
        yield from submenu("barrage", _barrages(match))
    yield from submenu("airstrike", ((_hex(h), AirStrikeOrder(h)) for h in air_targets(state)))
    yield from submenu("smoke", _smoke(match, None))
    yield from submenu("demand", _demands(match))
    yield from submenu("ambush", _ambushes(match))
    yield "pass", PASS


def _entries(state: State) -> Menu:
    """A waiting piece, and then its entry hex. It goes on from there with `move`."""
    for piece in entrants(state):
        yield from submenu(_piece(piece), _entry_hexes(state, piece))


def _entry_hexes(state: State, piece: Piece) -> Menu:
    for hex in open_entry_hexes(state, piece):
        yield _hex(hex), EnterOrder(piece.id, (hex,))


def _ambushes(match: Match[State]) -> Menu:
    """The menu of standing orders. It is not offered twice in a row, so that every game ends."""
    state, last = match.state, match.log
    if not state.scenario.rules.fog_of_war:
        return
    if last.side == state.side and isinstance(match.parse(last.order), AmbushOrder):
        return
    units = [piece for piece in state.army(state.side) if piece.type.is_unit]
    for action, threshold in {"hold": None, **THRESHOLDS}.items():
        yield action, _ambushers(AmbushOrder(threshold), units)


def _ambushers(order: AmbushOrder, units: Sequence[Piece]) -> Menu:
    yield "done", order
    for unit in units:
        if unit.id not in order.units:
            yield _piece(unit), _ambushers(replace(order, units=(*order.units, unit.id)), units)


def _activations(match: Match[State], piece: Piece) -> Menu:
    order = ActivateOrder(piece.id)
    yield "activate", order
    yield from submenu("without", _additions(match, order, group_of(match.state, piece)))


def _barrages(match: Match[State]) -> Menu:
    for hex in _enemy_hexes(match.state):
        if allows(match, BarrageOrder(hex)):
            yield _hex(hex), _batteries(match, hex)


def _batteries(match: Match[State], hex: Hex) -> Menu:
    for count in range(1, MOST_BATTERIES + 1):
        yield from if_legal(match, f"batteries {count}", BarrageOrder(hex, count))


def _smoke(match: Match[State], firer: Piece | None) -> Menu:
    if can_fire_smoke(match.state, firer):
        for hex in match.state.scenario.grid.centres:
            yield from if_legal(match, _hex(hex), SmokeOrder(hex, firer.id if firer else None))


def _demands(match: Match[State]) -> Menu:
    if match.state.scenario.rules.surrender:
        for hex in _enemy_hexes(match.state):
            yield from if_legal(match, _hex(hex), DemandOrder(hex))


def _activation(match: Match[State]) -> Menu:
    state = match.state
    under_way = (state.group.second_shot, *(state.move.pieces if state.move else ()))
    active = state.survivors(state.group.active)
    for piece in active:
        if not piece.spent or piece.id in under_way:
            yield from submenu(_piece(piece), _verbs(match, piece, active))
    yield from _entries(state)
    yield from submenu("demand", _demands(match))
    yield "end", END


def _verbs(match: Match[State], piece: Piece, active: Sequence[Piece]) -> Menu:
    state, kind = match.state, piece.type
    yield from submenu("move", _moves(state, piece))
    for verb in TASKS:
        yield from if_legal(match, verb, TaskOrder(verb, piece.id))
    if kind.is_transport:
        for order in (TransportOrder("load", piece.id), TransportOrder("unload", piece.id)):
            yield from submenu(order.verb, _additions(match, order, state.stacks[piece.at]))
    yield from submenu("smoke", _smoke(match, piece))
    if "pushable" in kind.traits:
        yield from submenu("push", _pushes(match, piece))
    reaches: dict[AttackVerb, int] = {
        "fire": kind.direct.range,
        "bombard": kind.bombard_range,
        "assault": 1,
    }
    for attack, reach in reaches.items():
        hexes = _near(state, piece, _enemy_hexes(state), reach) if reach else []
        yield from submenu(attack, _attacks(match, attack, piece, hexes, active))
    if kind.anti_tank.range:
        enemies = state.army(state.scenario.enemy_of[piece.side])
        yield from submenu("antitank", _anti_tank(match, piece, enemies))


def _opportunity(match: Match[State]) -> Menu:
    state = match.state
    targets = movers(state)
    for firer in state.army(state.scenario.enemy_of[state.side]):
        reach = max(firer.type.direct.range, firer.type.anti_tank.range)
        if _near(state, firer, [targets[0].at], reach):
            yield from submenu(_piece(firer), _answers(match, firer, targets))
    yield "hold", HOLD
    yield "hold all", HOLD_ALL


def _answers(match: Match[State], firer: Piece, targets: Sequence[Piece]) -> Menu:
    beside = match.state.units(firer.at, firer.side)
    yield from submenu("fire", _attacks(match, "fire", firer, [targets[0].at], beside))
    yield from submenu("antitank", _anti_tank(match, firer, targets))


def _moves(state: State, piece: Piece) -> Menu:
    try:
        mover = Mover(state, piece)
    except Refusal:
        return
    yield from _steps(state, mover, piece, ())


def _steps(state: State, mover: Mover, piece: Piece, path: tuple[Hex, ...]) -> Menu:
    if path:
        yield "done", MoveOrder(piece.id, path)
    for hex in state.scenario.grid.neighbours[path[-1] if path else piece.at]:
        try:
            mover.route((*path, hex))
        except Refusal:
            continue
        yield _hex(hex), _steps(state, mover, piece, (*path, hex))


def _pushes(match: Match[State], gun: Piece) -> Menu:
    for hex in match.state.scenario.grid.neighbours[gun.at]:
        yield from submenu(_hex(hex), _pushers(match, gun, hex))


def _pushers(match: Match[State], gun: Piece, hex: Hex) -> Menu:
    for pusher in match.state.units(gun.at, gun.side):
        yield from if_legal(match, _piece(pusher), PushOrder(gun.id, hex, pusher.id))


def _attacks(
    match: Match[State],
    verb: AttackVerb,
    piece: Piece,
    hexes: Iterable[Hex],
    friends: Sequence[Piece],
) -> Menu:
    for hex in hexes:
        if allows(match, order := AttackOrder.of(verb, hex, [piece])):
            yield _hex(hex), _finish_or_extend(match, order, friends)


def _anti_tank(match: Match[State], firer: Piece, enemies: Iterable[Piece]) -> Menu:
    for enemy in enemies:
        if enemy.type.armour is not None:
            yield from if_legal(match, _piece(enemy), AntiTankOrder(enemy.id, firer.id))


def _finish_or_extend(match: Match[State], order: _ListsPieces, others: Sequence[Piece]) -> Menu:
    """The menu for a legal order that ends in a list of pieces: give it, or add a piece."""
    yield "done", order
    yield from _additions(match, order, others)


def _additions(match: Match[State], order: _ListsPieces, others: Sequence[Piece]) -> Menu:
    for other in others:
        if allows(match, longer := _with_piece(order, other.id)):
            yield _piece(other), _finish_or_extend(match, longer, others)


def _with_piece(order: _ListsPieces, id: str) -> _ListsPieces:
    match order:
        case ActivateOrder():
            return replace(order, without=(*order.without, id))
        case AttackOrder():
            return replace(order, attackers=(*order.attackers, id))
        case TransportOrder():
            return replace(order, passengers=(*order.passengers, id))


def _enemy_hexes(state: State) -> list[Hex]:
    return sorted({enemy.at for enemy in state.army(state.scenario.enemy_of[state.side])})


def _near(state: State, piece: Piece, hexes: Iterable[Hex], reach: int) -> list[Hex]:
    return [hex for hex in hexes if state.scenario.grid.distance(piece.at, hex) <= reach]


def _hex(hex: Hex) -> str:
    return f"hex {name(hex)}"


def _piece(piece: Piece) -> str:
    return f"piece {piece.id}"
