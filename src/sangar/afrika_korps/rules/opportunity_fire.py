"""Who may fire at a moving unit. The answers themselves are in `answers`."""

from collections.abc import Iterator, Sequence

from sangar.afrika_korps.rules import anti_tank, direct_fire
from sangar.afrika_korps.rules.actions import require_steady
from sangar.afrika_korps.rules.hexes import name
from sangar.afrika_korps.rules.pieces import Piece
from sangar.afrika_korps.rules.sight import threats
from sangar.afrika_korps.rules.state import FireKind, State
from sangar.core import Refusal

DIRECT_SHOTS = 2


def movers(state: State) -> list[Piece]:
    """The moving units that are still on the map."""
    moving = state.survivors(state.move.pieces) if state.move else []
    return [piece for piece in moving if piece.type.is_unit]


def shots_taken(state: State, firer: Piece) -> list[FireKind]:
    return [kind for id, kind in state.ledger.reactions if id == firer.id]


def require_shot(state: State, firer: Piece, kind: FireKind, target: Piece) -> None:
    """Refuse a unit that cannot make this kind of opportunity fire at the mover."""
    require_steady(firer)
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
    state: State, targets: Sequence[Piece]
) -> Iterator[tuple[Piece, FireKind, Piece]]:
    """Each firer, kind of fire and target, against moving units where they stand."""
    for target in targets:
        kinds: list[FireKind] = ["direct"] if target.type.is_soft else []
        if target.type.armour is not None:
            kinds.append("anti-tank")
        for firer in threats(state, target, target.at):
            for kind in kinds:
                try:
                    require_shot(state, firer, kind, target)
                except Refusal:
                    continue
                yield firer, kind, target


def must_ask(state: State) -> bool:
    if state.move is None or state.move.unopposed:
        return False
    return any(possible_shots(state, movers(state)))


def _most_shots(state: State, firer: Piece, kind: FireKind) -> int:
    if kind == "direct":
        return DIRECT_SHOTS
    return 2 if anti_tank.is_efficient(state, firer) else 1
