"""Events as one viewer learns of them. What is not provided for here is not told."""

from dataclasses import replace

from sangar.core import Event, scenario_events
from sangar.core.fog import Moments, Viewer
from sangar.core.victory import SECRET_EVENTS
from sangar.games.afrika_korps.rules.fog_of_war import lookouts, notices
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.sight import is_concealed
from sangar.games.afrika_korps.rules.state import State

_PUBLIC = {
    *("nightfall", "sandstorm", "sandstorm-ends", "visibility", "smoke", "smoke-clears"),
    *("turn", "daybreak", "initiative", "initiative-tied", "ready", "passes", "ends-segment"),
    *("turn-cut-short", "turn-goes-on", "no-units", "wins", "drawn", "concedes"),
}
_FOR_THEIR_SIDE = {
    "lays",
    "lifts",
    "finds-wire",
    "finds-entrenchments",
    "forces",
    "spots",
    "finds-mines",
}
_FOR_THE_OWNER = {
    *("british-counters", "placed", "activates", "commands-allies", "cannot-command", "halts"),
    *("terrain", "slowed-by-wire", "track-bonus", "doubled-range", "quick-hitch", "leader-drawn"),
}
_MOVES = {"moves", "portee-moves", "pushes", "flees"}
_ON_A_HEX = {
    "aircraft",
    "driven-off",
    "air-strike",
    "barrage",
    "friends-spared",
    "friendly-fire",
    "first-fire",
}


def retell(event: Event, moments: Moments[State], viewer: Viewer) -> Event | None:
    if scenario_events.is_logged_here(event):
        return scenario_events.retell(event, viewer)
    kind, params = event.code.removeprefix("ak.event."), event.params
    if event.code in SECRET_EVENTS:
        return None
    if kind in _PUBLIC or kind == event.code:
        return event
    if kind in _FOR_THEIR_SIDE:
        return event if params["side"] == viewer else None
    if kind in _FOR_THE_OWNER:
        piece = params["piece"] if "piece" in params else params["pieces"][0]
        return event if moments.now.pieces[piece].side == viewer else None
    view = _View(moments, viewer)
    if kind == "takes-hex":
        control = moments.now.fog.intelligence[viewer].control
        return event if control.get(int(params["hex"])) == params["side"] else None
    if kind in _ON_A_HEX:
        return event if view.sees_anyone_in(int(params["hex"])) else None
    if kind in ("fires", "bombards", "anti-tank"):
        return _fire(event, view)
    if kind in ("holds", "holds-all"):
        return event if viewer in moments.now.scenario.sides else None
    return _about_pieces(event, kind, view)


class _View:
    def __init__(self, moments: Moments[State], viewer: Viewer) -> None:
        self.moments = moments
        self.viewer = viewer
        self.previous = moments.previous.fog.intelligence[viewer]
        self.now = moments.now.fog.intelligence[viewer]
        self.end = moments.end.fog.intelligence[viewer]

    def owns(self, id: str) -> bool:
        return self.moments.now.pieces[id].side == self.viewer

    def sees(self, id: str) -> bool:
        return id in self.now.spotted or id in self.previous.spotted or self.owns(id)

    def saw_it_lost(self, id: str) -> bool:
        return id in self.end.lost and not self.end.lost[id].piece.at

    def sees_anyone_in(self, hex: Hex) -> bool:
        return any(self.sees(piece.id) for piece in self.moments.now.stacks.get(hex, ()))


def _about_pieces(event: Event, kind: str, view: _View) -> Event | None:
    piece, listed = event.params.get("piece"), event.params.get("pieces", [])
    named = [piece, *listed] if piece else listed
    if named and all(map(view.owns, named)):
        return event
    if kind in _MOVES and piece:
        return _move(event, piece, view)
    shown = [id for id in listed if view.sees(id) or view.saw_it_lost(id)]
    if (piece and not view.sees(piece)) or not (shown if listed else piece):
        return None
    return replace(event, params={**event.params, "pieces": shown}) if listed else event


def _move(event: Event, piece: str, view: _View) -> Event | None:
    """Only the hexes in which the mover could be seen."""
    state = view.moments.now
    side = state.pieces[piece].side
    if not all(
        id in view.now.spotted or id in view.now.lost
        for id in (piece, event.params.get("gun", piece))
    ):
        return None
    observers = lookouts(state, view.viewer)
    if view.viewer not in state.scenario.sides:
        observers = [observers[list(state.scenario.sides).index(state.scenario.enemy_of[side])]]

    def is_seen(hex: Hex) -> bool:
        # A gap in the trail would give away whoever is dug in where the mover only passed.
        stays = hex == state.pieces[piece].at
        hidden = is_concealed(state, hex, side) if stays else hex in state.ground.shelter
        hidden = hidden or hex in state.entrenchments
        return any(notices(state, start, hex, concealed=hidden) for start in observers[0])

    start = [event.params["start"]] if piece in view.previous.spotted else []
    trail = start + [hex for hex in event.params["path"] if is_seen(int(hex))]
    mark = view.previous.lost.get(piece)
    if len(trail) == 1 and piece in view.now.spotted and mark and mark.turn == state.turn:
        trail.insert(0, name(mark.piece.at))  # it steps back into view, as in a flight hex by hex
    if len(trail) < 2:
        return None
    seen = {"start": trail[0], "hex": trail[-1], "path": trail[1:]}
    return replace(event, params={**event.params, **seen})


def _fire(event: Event, view: _View) -> Event | None:
    """Fire from an unseen unit tells its victim the effect, and neither the firer nor the dice."""
    params = event.params
    firers = params["pieces"] if "pieces" in params else [params["piece"]]
    if not view.sees_anyone_in(int(params["hex"])):
        return None
    if all(view.sees(id) or id in view.end.spotted for id in firers):
        return event
    if "target" in params:
        shot = {key: params[key] for key in ("target", "hex", "result")}
        return Event("ak.event.unseen-shot", shot, "fog-of-war")
    fire = {key: params[key] for key in ("hex", "result")}
    return Event("ak.event.unseen-fire", fire, "fog-of-war")
