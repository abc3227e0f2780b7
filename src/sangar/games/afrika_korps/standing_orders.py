"""Answering opportunity fire for a player. The rules know nothing of this."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from sangar.core import JsonObject, Match, Order
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules import opportunity_fire
from sangar.games.afrika_korps.rules.orders import HOLD, AntiTankOrder, AttackOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State

Policy: TypeAlias = Literal["ask", "hold"] | Annotated[int, Field(strict=True, ge=0, le=100)]
"""A number is the chance of an effect, in percent, from which the unit fires."""


class _Orders(BaseModel):
    model_config = ConfigDict(extra="forbid")

    usual: Policy = 25
    exceptions: dict[str, Policy] = {}

    def policy(self, unit: Piece) -> Policy:
        return self.exceptions.get(unit.id, self.usual)


def checked(game: AfrikaKorps, side: str, orders: JsonObject) -> JsonObject:
    given = _Orders.model_validate(orders)
    roster = game.scenario.rosters[side]
    given.exceptions = {id: policy for id, policy in given.exceptions.items() if id in roster}
    return given.model_dump()


def answer(match: Match[State], orders: JsonObject) -> Order[State] | None:
    """The best shot that the orders allow; else None if a unit must ask; else `hold`."""
    state = match.state
    if state.phase != "opportunity":
        return None
    standing = _Orders.model_validate(orders)
    shots = {
        order: effect
        for order, threshold in _shots(state, standing)
        if (effect := match.plan(order).effect()) and effect >= Fraction(threshold, 100)
    }
    if shots:
        return max(shots, key=shots.__getitem__)
    able = opportunity_fire.possible_shots(state, opportunity_fire.movers(state))
    return None if any(standing.policy(firer) == "ask" for firer, _, _ in able) else HOLD


def _shots(state: State, standing: _Orders) -> Iterator[tuple[Order[State], int]]:
    """Each shot, and the chance that satisfies all who would join in it."""
    movers = opportunity_fire.movers(state)
    able = [
        (firer, kind, target, threshold)
        for firer, kind, target in opportunity_fire.possible_shots(state, movers)
        if isinstance(threshold := standing.policy(firer), int)
    ]
    for firer, kind, target, threshold in able:
        if kind == "anti-tank":
            yield AntiTankOrder(target.id, firer.id), threshold
            continue
        party = {
            other.id: other
            for other, its_kind, _, its_threshold in able
            if other.at == firer.at and its_kind == kind and its_threshold <= threshold
        }
        yield AttackOrder.of("fire", target.at, party.values()), threshold
