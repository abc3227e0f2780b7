"""The answers to the question of opportunity fire: to fire, or to hold."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sangar.core import Message, OrderContext, Refusal
from sangar.games.afrika_korps.rules import (
    opportunity_fire,
    standing_orders,
)
from sangar.games.afrika_korps.rules.actions import Action, require_own
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.movement import walk
from sangar.games.afrika_korps.rules.pieces import Piece, in_order
from sangar.games.afrika_korps.rules.state import Move, State


@dataclass(frozen=True, slots=True)
class Hold(Action):
    whole_move: bool

    def act(self, state: State, context: OrderContext) -> None:
        mover = opportunity_fire.movers(state)[0]
        code = "ak.event.holds-all" if self.whole_move else "ak.event.holds"
        context.emit(
            "opportunity-fire", code, side=state.to_act, target=mover.id, hex=name(mover.at)
        )
        state.move = _question(state)._replace(unopposed=self.whole_move)
        walk(state, context)


@dataclass(frozen=True, slots=True)
class OpportunityFire(Action):
    shot: opportunity_fire.Shot

    def odds(self) -> Mapping[str, Fraction]:
        return self.shot.odds()

    def effect(self) -> Fraction:
        return self.shot.effect()

    def outcome(self, key: Hashable) -> Message:
        return self.shot.outcome(key)

    def notes(self) -> list[Message]:
        return self.shot.notes()

    def act(self, state: State, context: OrderContext) -> None:
        opportunity_fire.take_shot(state, context, self.shot)
        standing_orders.fire_from_ambush(state, context)
        if not opportunity_fire.must_ask(state):
            walk(state, context)


def plan_hold(state: State, *, whole_move: bool) -> Hold:
    _question(state)
    return Hold(whole_move)


def plan_direct_answer(state: State, hex: Hex, firers: Sequence[Piece]) -> OpportunityFire:
    movers = in_order(opportunity_fire.movers(state))
    for firer in firers:
        require_own(state, firer)
        if hex != movers[0].at:
            raise _not_the_mover(movers[0])
        opportunity_fire.require_shot(state, firer, "direct", movers[0])
        if firer.at != firers[0].at:
            raise Refusal("opportunity-fire", "ak.refusal.not-in-one-hex")
    return OpportunityFire(opportunity_fire.aim_direct(state, firers))


def plan_anti_tank_answer(state: State, target: Piece, firer: Piece) -> OpportunityFire:
    require_own(state, firer)
    movers = opportunity_fire.movers(state)
    if target not in movers:
        raise _not_the_mover(movers[0])
    opportunity_fire.require_shot(state, firer, "anti-tank", target)
    return OpportunityFire(opportunity_fire.aim_anti_tank(state, target, firer))


def _question(state: State) -> Move:
    if state.phase != "opportunity" or state.move is None:
        raise Refusal("turn", "ak.refusal.wrong-phase", phase=state.phase)
    return state.move


def _not_the_mover(mover: Piece) -> Refusal:
    return Refusal(
        "opportunity-fire", "ak.refusal.not-the-mover", target=mover.id, hex=name(mover.at)
    )
