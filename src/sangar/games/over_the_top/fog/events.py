"""Events as one viewer learns of them. What is not provided for here is not told."""

from dataclasses import replace

from sangar.core import Event, scenario_events
from sangar.core.fog import Moments, Viewer
from sangar.core.victory import SECRET_EVENTS
from sangar.games.over_the_top.rules.fog_of_war import is_on_a_fresh_mark
from sangar.games.over_the_top.rules.state import State

_PUBLIC = {
    *("roll-off", "roll-off-tied", "edge", "turn", "initiative", "goes-first", "goes-second"),
    *("sequence", "army-breaks", "army-destroyed", "both-destroyed", "wins-on-points", "drawn"),
    *("concedes", "visibility", "initiative-changed"),
    *("calls", "falls", "falls-on-wire", "creeps", "bombardment-ends"),
}
_MOVES = {"moves", "moves-slowed", "moves-by-road", "takes-ground"}
_VOLLEY = {"shoots", "cover-hits", "cover-dice", "armour", "loses", "unharmed"}


def retell(event: Event, moments: Moments[State], viewer: Viewer) -> Event | None:
    kind, params = event.code.removeprefix("ott.event."), event.params
    if event.code in SECRET_EVENTS:
        return None
    if scenario_events.is_logged_here(event):
        return scenario_events.retell(event, viewer)
    if kind in _PUBLIC or kind == event.code:
        return event
    if kind == "spots":
        return event if params["side"] == viewer else None
    if kind in _VOLLEY and moments.now.phase == "shooting" and moments.now.fired:
        return _volley(event, kind, moments, viewer)
    if "unit" not in params:
        return None
    unit = params["unit"]
    before, now = (_sees(state, viewer, unit) for state in moments[:2])
    if kind in _MOVES:  # the distance would tell where it came from, or went
        started_in_view = before or is_on_a_fresh_mark(moments.previous, viewer, unit)
        return event if started_in_view and now else None
    if kind in ("halts", "deploys"):
        return event if moments.now.units[unit].side == viewer else None
    if kind == "charges":
        return event if now and _sees(moments.now, viewer, params["target"]) else None
    return event if before or now or _saw_it_destroyed(moments.now, viewer, unit) else None


def _sees(state: State, viewer: Viewer, unit: str) -> bool:
    return state.units[unit].side == viewer or unit in state.fog.intelligence[viewer].spotted


def _saw_it_destroyed(state: State, viewer: Viewer, unit: str) -> bool:
    last = state.fog.intelligence[viewer].lost.get(unit)
    return last is not None and not last.unit.figures


def _volley(event: Event, kind: str, moments: Moments[State], viewer: Viewer) -> Event | None:
    """Shells from an unseen unit tell their victim the effect, but not the firer or the dice."""
    firer, target, _ = moments.now.fired[-1]
    if not _sees(moments.now, viewer, target):
        return None
    if _sees(moments.now, viewer, firer):
        return event
    if kind == "shoots":
        return Event("ott.event.unseen-fire", {"target": target}, "fog-of-war")
    if kind in ("loses", "unharmed"):
        return replace(event, params={"unit": target, "lost": event.params["lost"]}, rolls=())
    return None
