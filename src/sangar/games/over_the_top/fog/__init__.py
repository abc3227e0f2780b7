"""Over The Top under fog of war, as `sangar.core.fog` asks for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sangar.core import Order, Plan
from sangar.core.fog import Viewer
from sangar.games.over_the_top.fog.events import retell
from sangar.games.over_the_top.fog.redaction import known_game, known_state
from sangar.games.over_the_top.rules import fog_of_war
from sangar.games.over_the_top.rules.deployment import Deploy, clear_of_the_unseen
from sangar.games.over_the_top.rules.movement import Move, until_the_unseen
from sangar.games.over_the_top.rules.shooting import Volley
from sangar.games.over_the_top.rules.state import State

if TYPE_CHECKING:
    from sangar.games.over_the_top.game import OverTheTop


@dataclass(frozen=True)
class FogOfWar:
    game: "OverTheTop"

    observe = staticmethod(fog_of_war.observe)
    announce = staticmethod(fog_of_war.announce)
    retell = staticmethod(retell)

    def known(self, state: State, viewer: Viewer) -> "tuple[OverTheTop, State]":
        intelligence = state.fog.intelligence[viewer]
        game = known_game(self.game, viewer, frozenset((*intelligence.spotted, *intelligence.lost)))
        return game, known_state(state, viewer, game.scenario)

    def plan(self, order: Order[State], state: State, known: State) -> Plan[State]:
        plan = order.plan(known)
        if isinstance(plan, Volley):  # nothing unseen can change one
            return plan
        if isinstance(plan, Move):
            return until_the_unseen(state, plan)
        return clear_of_the_unseen(state, plan) if isinstance(plan, Deploy) else order.plan(state)

    def is_final(self, before: State, after: State) -> bool:
        if before.is_setting_up:
            return False
        # That a barrage fell and rolled no dice tells that nobody is under it.
        fell = before.phase == "movement" != after.phase and any(
            template.kind.cuts_wire and template.side == before.side
            for template in before.markers.templates
        )
        return fell or before.units != after.units

    def standing_orders(self, state: State, side: str, orders: Mapping[str, Any]) -> None:
        """This game has none."""
