"""What a scenario's events ask about a position, and what they do to it."""

from dataclasses import dataclass

from sangar.core import OrderContext, Text
from sangar.core.fog import SPECTATOR, Viewer
from sangar.core.scenario_events import ScenarioEvent, happenings
from sangar.games.afrika_korps.rules import fog_of_war, victory, weather
from sangar.games.afrika_korps.rules.casualties import remove
from sangar.games.afrika_korps.rules.conditions import can_hold
from sangar.games.afrika_korps.rules.intelligence import Intelligence
from sangar.games.afrika_korps.rules.pieces import ids
from sangar.games.afrika_korps.rules.sight import is_concealed
from sangar.games.afrika_korps.rules.state import State


def run_events(state: State, context: OrderContext, *, turn_starts: bool) -> None:
    """Arrivals, releases, initiative and morale need nothing done: `happened` implies them."""
    if not (events := state.scenario.all_events):
        return
    for n in happenings(events, state.happened, _Battle(state), context, turn_starts=turn_starts):
        state.happened = (*state.happened, n)
        _apply(state, context, events[n], turn_starts=turn_starts)
        if state.result is not None:
            return


def _apply(state: State, context: OrderContext, event: ScenarioEvent, *, turn_starts: bool) -> None:
    if event.visibility:
        weather.set_visibility(state, context, event.visibility)
    if event.weather:
        weather.set_sandstorm(state, context, blowing=event.weather == "sandstorm")
    if event.score and event.side:
        victory.award(state, event.side, event.score, event.name, secret=bool(event.audience))
    for formation in event.withdraw:
        _withdraw(state, context, state.scenario.members(formation))
    victory.update_result(state, context)
    if event.end and state.result is None:
        if not turn_starts:
            victory.judge_conditions(state, context, through=state.turn)
        victory.end_game(state, context)


def _withdraw(state: State, context: OrderContext, members: list[str]) -> None:
    """The event's own line may be a secret, so another names the pieces that could be seen."""
    leaving = [p for p in state.pieces.values() if p.id in members or p.aboard in members]
    if in_sight := ids(piece for piece in leaving if piece.at and not piece.aboard):
        context.emit("frozen", "ak.event.withdrawn", pieces=in_sight)
    for id in ids(leaving):
        if (piece := state.pieces[id]).status in ("on-map", "waiting"):
            remove(state, piece, "withdrawn")


@dataclass(frozen=True)
class _Battle:
    state: State

    @property
    def turn(self) -> int:
        return self.state.turn

    def enemy_of(self, side: str) -> str:
        return self.state.scenario.enemy_of[side]

    def force_name(self, id: str) -> Text:
        formation = self.state.scenario.formations.get(id)
        return formation.name if formation else id

    def has_taken(self, viewer: Viewer, side: str, place: str) -> bool:
        state, known, hex = self.state, self._known(viewer), int(place)
        if hex in state.scenario.scoring_hexes:
            return (known.control if known else state.control).get(hex) == side
        return {side} == {
            piece.side
            for piece in state.stacks.get(hex, ())
            if can_hold(piece)
            if not known or piece.side == viewer or piece.id in known.spotted
        }

    def losses(self, viewer: Viewer, side: str) -> int:
        believed = self.state.draft()
        if viewer != side and (known := self._known(viewer)):
            last_seen = {id: sighting.piece for id, sighting in known.lost.items()}
            believed.pieces = {**believed.scenario.pieces, **last_seen, **known.spotted}
        return victory.loss_points(believed, side)

    def has_contact(self, viewer: Viewer) -> bool:
        state = self.state
        if known := self._known(viewer):
            return bool(known.spotted or known.lost)
        if state.scenario.rules.fog_of_war:  # a viewer's own game, which has only what it has seen
            return any(state.scenario.sides[piece.side].unseen for piece in state.pieces.values())
        return any(
            fog_of_war.notices(
                state, piece.at, enemy.at, concealed=is_concealed(state, enemy.at, enemy.side)
            )
            for side in state.scenario.sides
            if viewer in (side, SPECTATOR)
            for piece in state.army(side)
            for enemy in state.army(self.enemy_of(side))
        )

    def _known(self, viewer: Viewer) -> Intelligence | None:
        """A copy is observed, so that the match still finds what is news and announces it."""
        observed = self.state.draft()
        fog_of_war.observe(observed)
        return observed.fog.intelligence.get(viewer)
