"""Afrika Korps under fog of war, as `sangar.core.fog` asks for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sangar.core import Order, Plan
from sangar.core.fog import Viewer
from sangar.games.afrika_korps.fog.events import retell
from sangar.games.afrika_korps.fog.redaction import known_game, known_state
from sangar.games.afrika_korps.rules import fog_of_war
from sangar.games.afrika_korps.rules.defences import Laying
from sangar.games.afrika_korps.rules.intelligence import USUAL_THRESHOLD, StandingOrders
from sangar.games.afrika_korps.rules.movement import Movement
from sangar.games.afrika_korps.rules.setup import Placement
from sangar.games.afrika_korps.rules.standing_orders import SetStandingOrders, standing_orders_of
from sangar.games.afrika_korps.rules.state import State

if TYPE_CHECKING:
    from sangar.games.afrika_korps.game import AfrikaKorps


@dataclass(frozen=True)
class FogOfWar:
    game: "AfrikaKorps"

    observe = staticmethod(fog_of_war.observe)
    announce = staticmethod(fog_of_war.announce)
    retell = staticmethod(retell)

    def known(self, state: State, viewer: Viewer) -> "tuple[AfrikaKorps, State]":
        intelligence = state.fog.intelligence[viewer]
        game = known_game(self.game, viewer, frozenset((*intelligence.spotted, *intelligence.lost)))
        return game, known_state(state, viewer, game.scenario)

    def plan(self, order: Order[State], state: State, known: State) -> Plan[State]:
        """A move keeps the path that its side chose, and meets the truth as it goes."""
        plan = order.plan(known)
        return plan if isinstance(plan, Movement | Placement | Laying) else order.plan(state)

    def is_final(self, before: State, after: State) -> bool:
        if before.phase == "setup":
            return after.phase != "setup"
        # An unseen enemy's withdrawal must not show as an order that cannot be taken back.
        stayed = (piece for piece in after.pieces.values() if piece.status != "withdrawn")
        moved = (piece.at != before.pieces[piece.id].at for piece in stayed)
        return before.turn != after.turn or any(moved) or _event_was_seen(before, after)

    def standing_orders(
        self, state: State, side: str, orders: Mapping[str, Any]
    ) -> SetStandingOrders | None:
        exceptions = {id: _threshold(policy) for id, policy in orders.get("exceptions", {}).items()}
        given = StandingOrders(_threshold(orders.get("usual")), exceptions)
        return None if given == standing_orders_of(state, side) else SetStandingOrders(side, given)


def _event_was_seen(before: State, after: State) -> bool:
    """Whether an event has changed the weather, or withdrawn an enemy that was spotted."""
    spotted = before.fog.intelligence[before.side].spotted
    withdrew = any(after.pieces[id].status == "withdrawn" for id in spotted)
    return withdrew or before.weather_change != after.weather_change


def _threshold(policy: object) -> int | None:
    """An unseen unit cannot ask, since the pause would give it away."""
    if policy == "hold":
        return None
    return policy if isinstance(policy, int) and 0 <= policy <= 100 else USUAL_THRESHOLD
