"""Daybreak, nightfall, sandstorms and the clearing of smoke."""

from sangar.core import OrderContext
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.state import State


def begin_turn(state: State, context: OrderContext) -> None:
    """Tells of the scenario's changes. Each one ends what an event had set in its place."""
    if state.support.smoke:
        _clear_smoke(state, context, before=state.turn)
    before, now = state.scenario.weather[state.turn - 1 : state.turn + 1]
    if now.night != before.night:
        state.weather_change = state.weather_change._replace(visibility=None)
        if now.night:
            context.emit("nightfall", "ak.event.nightfall", visibility=state.weather.visibility)
        else:
            context.emit("sight", "ak.event.daybreak")
    if now.sandstorm != before.sandstorm:
        was_blowing = state.weather_change.sandstorm
        state.weather_change = state.weather_change._replace(sandstorm=None)
        if was_blowing != now.sandstorm:
            _sandstorm_changed(state, context)


def set_visibility(state: State, context: OrderContext, visibility: int) -> None:
    """It holds until day next breaks or night next falls. A sandstorm still limits it."""
    state.weather_change = state.weather_change._replace(visibility=visibility)
    context.emit("sight", "ak.event.visibility", visibility=state.weather.visibility)


def set_sandstorm(state: State, context: OrderContext, *, blowing: bool) -> None:
    if blowing != state.weather.sandstorm:
        state.weather_change = state.weather_change._replace(sandstorm=blowing)
        _sandstorm_changed(state, context)


def _sandstorm_changed(state: State, context: OrderContext) -> None:
    weather = state.weather
    code = "ak.event.sandstorm" if weather.sandstorm else "ak.event.sandstorm-ends"
    context.emit("sandstorms", code, visibility=weather.visibility)
    _clear_smoke(state, context, before=state.turn + 2)  # which is all of it


def _clear_smoke(state: State, context: OrderContext, *, before: int) -> None:
    """Removes the smoke whose last turn is before that one."""
    smoke = state.support.smoke
    if gone := sorted(hex for hex, last_turn in smoke.items() if last_turn < before):
        left = {hex: last_turn for hex, last_turn in smoke.items() if hex not in gone}
        state.support = state.support._replace(smoke=left)
        context.emit("smoke", "ak.event.smoke-clears", hexes=[*map(name, gone)])
