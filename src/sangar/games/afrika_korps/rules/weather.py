"""Daybreak, nightfall and sandstorms. `State.weather` says how things stand."""

from sangar.core import OrderContext
from sangar.games.afrika_korps.rules.state import State


def begin_turn(state: State, context: OrderContext) -> None:
    """Tells of the scenario's changes. Each one ends what an event had set in its place."""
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
