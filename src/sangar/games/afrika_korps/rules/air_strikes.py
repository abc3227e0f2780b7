"""Air strikes and anti-aircraft fire."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb

from sangar.core import Message, Modifier, OrderContext, Refusal, total_of
from sangar.games.afrika_korps.rules import bombardment, fire, turn
from sangar.games.afrika_korps.rules.actions import require_phase
from sangar.games.afrika_korps.rules.charts import RESULTS
from sangar.games.afrika_korps.rules.hexes import NOWHERE, Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.scenario import Flight
from sangar.games.afrika_korps.rules.sight import is_concealed, spots
from sangar.games.afrika_korps.rules.state import State

ANTI_AIRCRAFT_RANGE = 3
SPOILS_AIM_ON, DRIVES_OFF_ON = 4, 6
_MISSES = Fraction(SPOILS_AIM_ON - 1, 6)
_SPOILS_AIM = Fraction(DRIVES_OFF_ON - SPOILS_AIM_ON, 6)


@dataclass(frozen=True, slots=True, kw_only=True)
class AirStrike(fire.ChartFire):
    """`shifts` and `column` are before anti-aircraft fire. The odds take it in."""

    flight: int
    """Its place in the side's list."""
    guns: tuple[Piece, ...]
    """Those that will fire at it."""
    endangered: tuple[Hex, ...]

    def odds(self) -> Mapping[str, Fraction]:
        odds, guns = dict.fromkeys(RESULTS, Fraction(0)), len(self.guns)
        odds["-"] = self.chance_driven_off()
        for hits in range(guns + 1):
            chance = comb(guns, hits) * _SPOILS_AIM**hits * _MISSES ** (guns - hits)
            column = self.chart.column(self.strength, total_of(self.shifts) - hits)
            for result, share in self.chart.odds[column].items():
                odds[result] += chance * share
        return {result: chance for result, chance in odds.items() if chance}

    def chance_driven_off(self) -> Fraction:
        return 1 - (_MISSES + _SPOILS_AIM) ** len(self.guns)

    def notes(self) -> list[Message]:
        state, notes = self.before, self.chart_notes()
        left = len(flights_left(state, state.side)) - 1
        notes.append(Message("ak.note.flights-left", {"count": left}, self.rule))
        if self.guns:
            facts = {"pieces": ids(self.guns), "chance": self.chance_driven_off()}
            notes.append(Message("ak.risk.anti-aircraft", facts, "anti-aircraft"))
        if state.scenario.rules.fog_of_war:
            notes.append(Message("ak.note.unseen-guns", {}, "anti-aircraft"))
        notes += [
            Message("ak.risk.friendly-fire", {"hex": name(hex)}, "bombardment")
            for hex in self.endangered
        ]
        return notes + [turn.TURN_MAY_END] * turn.turn_may_end(state)

    def act(self, state: State, context: OrderContext) -> None:
        side, hex = state.side, name(self.hex)
        state.support = state.support._replace(flown=(*state.support.flown, (side, self.flight)))
        context.emit(self.rule, "ak.event.aircraft", side=side, hex=hex)
        results = [_fire_at_aircraft(state, context, gun) for gun in self.guns]
        if "driven-off" in results:
            context.emit("anti-aircraft", "ak.event.driven-off", hex=hex)
        else:
            hits = results.count("aim-spoilt")
            spoilt = (Modifier("ak.modifier.anti-aircraft", -hits),) if hits else ()
            strike = replace(self, shifts=self.shifts + spoilt)
            strike.roll(state, context, self.rule, "ak.event.air-strike")
            for near in self.endangered:
                bombardment.friendly_fire(state, context, near)
        turn.end_segment(state, context, passed=False)


def plan_air_strike(state: State, hex: Hex) -> AirStrike:
    require_phase(state, "segment")
    state.command.require_senior()
    side, enemy, weather = state.side, state.scenario.enemy_of[state.side], state.weather
    if not (ready := flights_ready(state, side)):
        raise Refusal("air-strikes", "ak.refusal.no-flight")
    if weather.night or weather.sandstorm:
        raise Refusal("air-strikes", "ak.refusal.grounded")
    victims = fire.require_target(state, hex, side, "air-strikes")
    if hex in state.support.smoke:
        raise Refusal("smoke", "ak.refusal.under-smoke", hex=name(hex))
    if is_concealed(state, hex, enemy) and not any(spots(state, p, hex) for p in state.army(side)):
        raise Refusal("air-strikes", "ak.refusal.hidden-from-the-air", hex=name(hex))
    flight = min(ready, key=lambda place: ready[place].last_turn)
    return AirStrike(
        before=state,
        rule="air-strikes",
        chart=state.scenario.charts.bombardment,
        hex=hex,
        firers=(),
        victims=victims,
        strength=ready[flight].strength,
        shifts=bombardment.shifts_at(state, hex, enemy, seen=True),
        flight=flight,
        guns=_guns_covering(state, hex, enemy),
        endangered=bombardment.endangered_hexes(state, hex, NOWHERE),
    )


def flights_left(state: State, side: str) -> dict[int, Flight]:
    """Those that have not flown and whose last turn has not gone, by their place in the list."""
    return {
        place: flight
        for place, flight in enumerate(state.scenario.sides[side].air)
        if state.turn <= flight.last_turn and (side, place) not in state.support.flown
    }


def flights_ready(state: State, side: str) -> dict[int, Flight]:
    left = flights_left(state, side)
    return {place: flight for place, flight in left.items() if flight.first_turn <= state.turn}


def described(flight: Flight) -> Message:
    return Message("ak.text.flight", flight._asdict(), "air-strikes")


def _guns_covering(state: State, hex: Hex, side: str) -> tuple[Piece, ...]:
    return tuple(
        unit
        for unit in state.army(side)
        if "anti-aircraft" in unit.type.traits and unit.state == "good" and not unit.aboard
        if state.scenario.grid.distance(unit.at, hex) <= ANTI_AIRCRAFT_RANGE
        if not state.is_engaged(unit) and unit.at not in state.support.smoke
    )


def _fire_at_aircraft(state: State, context: OrderContext, gun: Piece) -> str:
    state.put(gun._replace(exposed=True))
    die = context.roll(1, "ak.roll.anti-aircraft", side=gun.side, pieces=[gun.id]).total
    result = "driven-off" if die >= DRIVES_OFF_ON else "aim-spoilt"
    if die < SPOILS_AIM_ON:
        result = "miss"
    context.emit("anti-aircraft", "ak.event.anti-aircraft", piece=gun.id, result=result)
    return result
