"""Opportunity fire: who may fire at a moving unit, and the shot itself."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from sangar.core import OrderContext, Refusal
from sangar.games.afrika_korps.rules import anti_tank, direct_fire
from sangar.games.afrika_korps.rules.actions import require_able, spend
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece, ids, in_order
from sangar.games.afrika_korps.rules.sight import enemies_near, threat_range, threats_among
from sangar.games.afrika_korps.rules.state import FireKind, State

DIRECT_SHOTS = 2

Shot: TypeAlias = direct_fire.DirectFire | anti_tank.AntiTankFire


def movers(state: State) -> list[Piece]:
    """The moving units that are still on the map."""
    moving = state.survivors(state.move.pieces) if state.move else []
    return [piece for piece in moving if piece.type.is_unit]


def shots_taken(state: State, firer: Piece) -> list[FireKind]:
    return [kind for id, kind in state.this_turn.reactions if id == firer.id]


def require_shot(state: State, firer: Piece, kind: FireKind, target: Piece) -> None:
    """Refuse a unit that cannot make this kind of opportunity fire at the mover."""
    require_able(firer)
    if state.command.partners:
        state.command.require_piece(firer.id)
    taken = shots_taken(state, firer)
    if firer.spent and not taken:
        raise Refusal("opportunity-fire", "ak.refusal.spent", piece=firer.id)
    if len(taken) >= _most_shots(state, firer, kind) or (taken and taken[0] != kind):
        raise Refusal("opportunity-fire", "ak.refusal.no-shots-left", piece=firer.id)
    if state.move and firer.id in state.move.fired:
        raise Refusal(
            "opportunity-fire", "ak.refusal.one-shot-a-hex", piece=firer.id, hex=name(target.at)
        )
    if kind == "anti-tank":
        anti_tank.require_bearing(state, firer, target)
    elif target.type.is_soft:
        direct_fire.require_bearing(state, firer, target.at)
    else:
        raise Refusal("opportunity-fire", "ak.refusal.not-soft", target=target.id)


def possible_shots(
    state: State, targets: Sequence[Piece], watchers: Sequence[Piece] = ()
) -> Iterator[tuple[Piece, FireKind, Piece]]:
    """Each firer, kind of fire and target, against moving units where they stand.

    `watchers` saves a search, if those who may be in range are already known.
    """
    for target in targets:
        kinds: list[FireKind] = ["direct"] if target.type.is_soft else []
        if target.type.armour is not None:
            kinds.append("anti-tank")
        near = watchers or _watchers(state, target)
        for firer in threats_among(state, near, target, target.at):
            for kind in kinds:
                try:
                    require_shot(state, firer, kind, target)
                except Refusal:
                    continue
                yield firer, kind, target


def watched_hexes(state: State) -> dict[Hex, list[Piece]]:
    """The hexes on the path ahead that are in range of enemies who may still fire."""
    move = state.move
    found: dict[Hex, list[Piece]] = {}
    if move is None or move.unopposed or not move.path:
        return found
    path, length, distance = move.path, len(move.path), state.scenario.grid.distance
    for target in movers(state):
        for enemy in _watchers(state, target, length):
            reach = threat_range(enemy, target)
            if reach and distance(enemy.at, path[-1]) < reach + length:
                for hex in path:
                    if distance(enemy.at, hex) <= reach:
                        found.setdefault(hex, []).append(enemy)
    return found


def must_ask(state: State, watchers: Sequence[Piece] = ()) -> bool:
    """Whether a unit can fire that the moving side knows of."""
    if state.move is None or state.move.unopposed:
        return False
    shots = possible_shots(state, movers(state), watchers)
    return any(state.knows_of(state.side, firer) for firer, _, _ in shots)


def aim_direct(state: State, firers: Sequence[Piece]) -> direct_fire.DirectFire:
    targets = in_order(movers(state))
    leaders = direct_fire.leaders_with_bonus(state, firers[0].at, firers[0].side)
    return direct_fire.aim(state, targets[0].at, firers, targets, leaders)


def aim_anti_tank(state: State, target: Piece, firer: Piece) -> anti_tank.AntiTankFire:
    return anti_tank.aim(state, target, firer, second=bool(shots_taken(state, firer)))


def take_shot(state: State, context: OrderContext, shot: Shot) -> None:
    """Spends the firers and resolves the shot. The mover drops the rest of its path."""
    kind: FireKind = "direct" if isinstance(shot, direct_fire.DirectFire) else "anti-tank"
    firers = shot.firers if isinstance(shot, direct_fire.DirectFire) else (shot.firer,)
    spend(state, firers)
    taken = tuple((firer.id, kind) for firer in firers)
    state.this_turn = state.this_turn._replace(reactions=state.this_turn.reactions + taken)
    if move := state.move:
        state.move = move._replace(path=(), fired=(*move.fired, *ids(firers)))
    shot.shoot(state, context, "opportunity-fire")


def _watchers(state: State, target: Piece, margin: int = 0) -> list[Piece]:
    """The enemies that are near enough, and not spent other than by opportunity fire."""
    near, reactions = (
        enemies_near(state, target, target.at, margin),
        dict(state.this_turn.reactions),
    )
    return [enemy for enemy in near if not enemy.spent or enemy.id in reactions]


def _most_shots(state: State, firer: Piece, kind: FireKind) -> int:
    if kind == "direct":
        return DIRECT_SHOTS
    return 2 if anti_tank.is_efficient(state, firer) else 1
