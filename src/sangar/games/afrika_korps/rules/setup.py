"""Starting a game, and setting pieces up in their zones."""

from dataclasses import dataclass

from sangar.core import Message, OrderContext, Refusal
from sangar.games.afrika_korps.rules.actions import Action, require_own, require_phase
from sangar.games.afrika_korps.rules.defences import unlaid
from sangar.games.afrika_korps.rules.drawn_leaders import draw_leaders
from sangar.games.afrika_korps.rules.fog_of_war import opening_intelligence
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.intelligence import Fog
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.stacking import unfit
from sangar.games.afrika_korps.rules.state import State, stacked
from sangar.games.afrika_korps.rules.turn import begin_turn


@dataclass(frozen=True, slots=True)
class Placement(Action):
    piece: Piece
    hex: Hex

    def act(self, state: State, context: OrderContext) -> None:
        for piece in (*state.passengers(self.piece), self.piece):
            state.put(piece._replace(at=self.hex))  # one that starts dug in stays so
        context.emit("victory", "ak.event.placed", piece=self.piece.id, hex=name(self.hex))


@dataclass(frozen=True, slots=True)
class Ready(Action):
    warning: Message | None

    def notes(self) -> list[Message]:
        return [self.warning] if self.warning else []

    def act(self, state: State, context: OrderContext) -> None:
        context.emit("victory", "ak.event.ready", side=state.side)
        sides = list(state.scenario.sides)
        _set_up(state, context, sides[sides.index(state.side) + 1 :])


def opening_position(scenario: Scenario) -> State:
    control = {o.hex: o.held_by for o in scenario.objectives if o.held_by}
    pieces, first = dict(scenario.pieces), next(iter(scenario.sides))
    return State(
        scenario, pieces, stacked(pieces.values()), scenario.obstacles, control, "setup", first
    )


def begin(scenario: Scenario, context: OrderContext) -> State:
    state = opening_position(scenario)
    if scenario.keeps_secrets:
        state.fog = Fog(opening_intelligence(state))
    pieces = scenario.pieces.values()
    for side in scenario.sides:
        nations = list(dict.fromkeys(piece.nation.id for piece in pieces if piece.side == side))
        context.emit("pieces", "ak.event.forces", side=side, nations=nations)
    if lent := [p.id for p in pieces if p.type.is_transport and p.nation.borrows_transport]:
        context.emit("pieces", "ak.event.british-counters", pieces=lent)
    draw_leaders(state, context)
    _set_up(state, context, list(scenario.sides))
    return state


def require_movable(state: State, piece: Piece) -> None:
    require_phase(state, "setup")
    require_own(state, piece)
    if piece.aboard:
        raise Refusal("transport", "ak.refusal.aboard", piece=piece.id, carrier=piece.aboard)
    if not state.scenario.zone_of(piece):
        code = "ak.refusal.fixed" if piece.counter.fixed else "ak.refusal.no-zone"
        raise Refusal("zones", code, piece=piece.id)


def plan_place(state: State, piece: Piece, hex: Hex) -> Placement:
    require_movable(state, piece)
    if hex not in state.scenario.zone_of(piece):
        formation = state.scenario.formations.get(piece.counter.formation or "")
        if formation and formation.zone:
            code = "ak.refusal.outside-formation-zone"
            raise Refusal("zones", code, hex=name(hex), formation=formation.name)
        raise Refusal("victory", "ak.refusal.outside-zone", hex=name(hex))
    if hex == piece.at:
        raise Refusal("victory", "ak.refusal.already-there", piece=piece.id, hex=name(hex))
    if refusal := unfit(state, piece, hex):
        raise refusal
    return Placement(piece, hex)


def plan_ready(state: State) -> Ready:
    require_phase(state, "setup")
    return Ready(unlaid(state))


def _set_up(state: State, context: OrderContext, sides: list[str]) -> None:
    """Ask the first of these sides that has something to set up, or else begin."""
    for side in sides:
        if state.scenario.sets_up(side):
            state.side = side
            return
    begin_turn(state, context)
