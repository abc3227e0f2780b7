"""Standing orders, by which a unit that the enemy has not seen answers opportunity fire."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sangar.core import OrderContext, Plan, Refusal
from sangar.games.afrika_korps.rules import fog_of_war, opportunity_fire
from sangar.games.afrika_korps.rules.intelligence import StandingOrders
from sangar.games.afrika_korps.rules.opportunity_fire import Shot
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State


@dataclass(frozen=True, slots=True)
class SetStandingOrders(Plan[State]):
    side: str
    orders: StandingOrders

    def execute(self, state: State, context: OrderContext) -> None:
        given = {**state.fog.standing_orders, self.side: self.orders}
        state.fog = state.fog._replace(standing_orders=given)


def plan_ambush(state: State, threshold: int | None, units: Sequence[Piece]) -> SetStandingOrders:
    """Sets the threshold of some units of the side to act, or of all if none is named."""
    side = state.to_act or state.side
    if not state.scenario.rules.fog_of_war:
        raise Refusal("fog-of-war", "ak.refusal.no-fog")
    for unit in units:
        if unit.side != side:
            raise Refusal("turn", "ak.refusal.not-yours", piece=unit.id)
        state.command.require_piece(unit.id)
    if not units:
        return SetStandingOrders(side, StandingOrders(threshold))
    usual, exceptions = standing_orders_of(state, side)
    named = {unit.id: threshold for unit in units}
    return SetStandingOrders(side, StandingOrders(usual, {**exceptions, **named}))


def standing_orders_of(state: State, side: str) -> StandingOrders:
    return state.fog.standing_orders.get(side, StandingOrders())


def best_shot(state: State, threshold: Callable[[Piece], int | None]) -> Shot | None:
    """Of the shots at the mover that reach their thresholds, the likeliest to have an effect."""
    shots = [
        (effect, shot)
        for shot, least in _shots(state, threshold)
        if (effect := shot.effect()) and effect >= Fraction(least, 100)
    ]
    return max(shots, key=lambda pair: pair[0])[1] if shots else None


def ambush_shot(state: State) -> Shot | None:
    """The shot that unseen units take now. None if a seen unit can fire, as that is asked."""
    move = state.move
    if not state.fog.intelligence or move is None or move.unopposed:
        return None
    fog_of_war.observe(state)
    if opportunity_fire.must_ask(state):
        return None
    asked = state.draft()
    asked.phase = "opportunity"
    return best_shot(
        asked, standing_orders_of(state, state.scenario.enemy_of[state.side]).threshold
    )


def fire_from_ambush(state: State, context: OrderContext) -> None:
    while shot := ambush_shot(state):
        opportunity_fire.take_shot(state, context, shot)


def _shots(state: State, threshold: Callable[[Piece], int | None]) -> Iterator[tuple[Shot, int]]:
    """Each shot, and the chance that satisfies all who would join in it."""
    movers = opportunity_fire.movers(state)
    able = [
        (firer, kind, target, least)
        for firer, kind, target in opportunity_fire.possible_shots(state, movers)
        if (least := threshold(firer)) is not None
    ]
    for firer, kind, target, least in able:
        if kind == "anti-tank":
            yield opportunity_fire.aim_anti_tank(state, target, firer), least
            continue
        party = {
            other.id: other
            for other, its_kind, _, its_least in able
            if other.at == firer.at and its_kind == kind and its_least <= least
        }
        yield opportunity_fire.aim_direct(state, list(party.values())), least
