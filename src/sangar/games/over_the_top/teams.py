"""How several commanders share a side in Over The Top."""

from sangar.core import Order
from sangar.core.teams import Command
from sangar.games.over_the_top import legal_orders
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.bombardment import callable_kinds
from sangar.games.over_the_top.rules.orders import NEXT
from sangar.games.over_the_top.rules.state import Fired, State
from sangar.interfaces.teams import Formation, Sharing


def formations(game: OverTheTop, side: str) -> list[Formation]:
    members: dict[str | None, list[list[str]]] = {}
    for unit in (unit for unit in game.scenario.units if unit.side == side):
        formation = game.scenario.formation_of.get(unit.id)
        members.setdefault(formation.id if formation else None, []).append([unit.id])
    named = game.scenario.formations
    return [Formation(named[id].name if id else None, units) for id, units in members.items()]


def sharing(state: State) -> Sharing:
    if state.phase in ("edge", "initiative"):
        return "senior"
    sides_alternate = state.is_setting_up and not state.scenario.rules.fog_of_war
    return "in-turn" if sides_alternate else "together"


def ending(state: State) -> Order[State] | None:
    return NEXT if state.phase in ("movement", "shooting", "combat") else None


def under_way(state: State) -> str | None:
    return state.may_take_ground


def commanded(state: State, command: Command) -> State:
    own = state.draft()
    own.command = command
    return own


def can_act(state: State) -> bool:
    if state.phase == "deployment":
        return bool(legal_orders.ready_units(state))
    return legal_orders.only_answer(state) is None


def for_the_side(state: State, order: Order[State]) -> Order[State]:
    return order


def for_the_computer(state: State, command: Command) -> State:
    own = state.draft()
    partners = [unit for unit in state.units.values() if unit.id in command.partners]
    for unit in partners:
        if unit.waiting:
            own.put(unit._replace(reserve=True))
        elif state.phase == "shooting" and (enemies := state.enemies(state.side)):
            own.fired = tuple(volley for volley in own.fired if volley.unit != unit.id)
            own.fired += (Fired(unit.id, enemies[0].id, tuple(range(unit.strength))),)
        elif unit.id not in own.acted:
            own.acted += (unit.id,)
    if state.may_take_ground in command.partners:
        own.may_take_ground = None
    if not command.is_senior:
        called = state.markers.called
        for kind in callable_kinds(state):
            left = dict(state.scenario.sides[state.side].bombardments)[kind.id]
            called += ((state.side, kind.id),) * (left - called.count((state.side, kind.id)))
        own.markers = state.markers._replace(called=called) if called else state.markers
    return own
