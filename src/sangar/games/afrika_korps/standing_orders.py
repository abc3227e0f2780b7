"""A seat's standing orders, which answer opportunity fire without asking the player."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from sangar.core import JsonObject, Match, Order
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules import opportunity_fire
from sangar.games.afrika_korps.rules.anti_tank import AntiTankFire
from sangar.games.afrika_korps.rules.intelligence import USUAL_THRESHOLD
from sangar.games.afrika_korps.rules.orders import HOLD, AmbushOrder, AntiTankOrder, AttackOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.standing_orders import best_shot, standing_orders_of
from sangar.games.afrika_korps.rules.state import State

Policy: TypeAlias = Literal["ask", "hold"] | Annotated[int, Field(strict=True, ge=0, le=100)]
"""A number is the chance of an effect, in percent, from which the unit fires."""


class StandingOrders(BaseModel):
    model_config = ConfigDict(extra="forbid")

    usual: Policy = USUAL_THRESHOLD
    exceptions: dict[str, Policy] = {}

    def policy(self, unit: Piece) -> Policy:
        return self.exceptions.get(unit.id, self.usual)

    def threshold(self, unit: Piece) -> int | None:
        policy = self.policy(unit)
        return policy if isinstance(policy, int) else None


def checked(game: AfrikaKorps, side: str, orders: JsonObject) -> JsonObject:
    given = StandingOrders.model_validate(orders)
    roster = game.scenario.rosters[side]
    given.exceptions = {id: policy for id, policy in given.exceptions.items() if id in roster}
    return given.model_dump()


def amended(orders: JsonObject, order: Order[State]) -> JsonObject | None:
    if not isinstance(order, AmbushOrder):
        return None
    policy = _policy(order.threshold)
    if not order.units:
        return StandingOrders(usual=policy).model_dump()
    standing = StandingOrders.model_validate(orders)
    standing.exceptions |= dict.fromkeys(order.units, policy)
    return standing.model_dump()


def while_unseen(state: State, side: str) -> JsonObject:
    usual, exceptions = standing_orders_of(state, side)
    return {"usual": _policy(usual), "exceptions": {id: _policy(n) for id, n in exceptions.items()}}


def _policy(threshold: int | None) -> Policy:
    return "hold" if threshold is None else threshold


def answer(match: Match[State], orders: JsonObject) -> Order[State] | None:
    """The best shot that the orders allow; else None if a unit must ask; else `hold`."""
    state = match.state
    if state.phase != "opportunity":
        return None
    standing = StandingOrders.model_validate(orders)
    shot = best_shot(state, standing.threshold)
    if isinstance(shot, AntiTankFire):
        return AntiTankOrder(shot.target.id, shot.firer.id)
    if shot:
        return AttackOrder.of("fire", shot.hex, shot.firers)
    able = opportunity_fire.possible_shots(state, opportunity_fire.movers(state))
    return None if any(standing.policy(firer) == "ask" for firer, _, _ in able) else HOLD
