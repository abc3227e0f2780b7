"""What all kinds of fire share."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from sangar.core import Message, Modifier, OrderContext, Refusal, total_of
from sangar.games.afrika_korps.rules.actions import Action
from sangar.games.afrika_korps.rules.casualties import remove
from sangar.games.afrika_korps.rules.charts import Chart
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.results import apply_result, chance_of_harm
from sangar.games.afrika_korps.rules.sight import blockers, spots, spotting_range
from sangar.games.afrika_korps.rules.state import State

BURSTS_ON = 2


@dataclass(frozen=True, slots=True)
class ChartFire(Action):
    """Fire at a hex, rolled on a chart."""

    before: State = field(repr=False, compare=False)
    rule: str
    chart: Chart = field(repr=False)
    hex: Hex
    firers: tuple[Piece, ...]
    victims: tuple[Piece, ...]
    strength: int
    """The total, with any leader's bonus."""
    shifts: tuple[Modifier, ...]

    @property
    def column(self) -> int:
        return self.chart.column(self.strength, total_of(self.shifts))

    def odds(self) -> Mapping[str, Fraction]:
        return self.chart.odds[self.column]

    def effect(self) -> Fraction:
        return chance_of_harm(self.before, self.odds(), self.victims)

    def outcome(self, key: Hashable) -> Message:
        return Message(f"ak.result.{key}", rule="results")

    def chart_notes(self) -> list[Message]:
        return [
            Message("ak.note.total", {"strength": self.strength}, self.rule),
            *(shift.message(self.rule) for shift in self.shifts),
            Message("ak.note.column", {"column": self.column}, self.rule),
        ]

    def roll(
        self, state: State, context: OrderContext, rule: str, code: str, **params: object
    ) -> None:
        column, side = self.column, state.scenario.enemy_of[self.victims[0].side]
        roll = context.roll(
            2, f"ak.roll.{self.rule}", modifiers=self.shifts, side=side, pieces=ids(self.firers)
        )
        result = self.chart.result(column, roll.total)
        facts = {
            "hex": name(self.hex),
            "strength": self.strength,
            "column": column,
            "result": result,
        }
        context.emit(rule, code, side=side, pieces=ids(self.firers), **facts, **params)
        apply_result(state, context, result, self.victims)


def total_strength(firers: Sequence[Piece], strengths: Sequence[int]) -> int:
    """The firers' strengths added up. Disrupted units count half; the sum is rounded down."""
    pairs = zip(firers, strengths, strict=True)
    return sum(n * (2 if firer.state == "good" else 1) for firer, n in pairs) // 2


def firer_notes(firers: Sequence[Piece], strengths: Sequence[int], rule: str) -> list[Message]:
    notes = []
    for firer, strength in zip(firers, strengths, strict=True):
        code = "ak.note.firer" if firer.state == "good" else "ak.note.firer-halved"
        notes.append(Message(code, {"piece": firer.id, "strength": strength}, rule))
    return notes + [
        Message("ak.risk.burst", {"piece": gun.id}, "bush-artillery")
        for gun in firers
        if gun.counter.captured
    ]


def is_contested(state: State, hex: Hex) -> bool:
    """Whether the hex holds units of both sides."""
    return len({piece.side for piece in state.stacks.get(hex, ()) if piece.type.is_unit}) > 1


def require_target(state: State, hex: Hex, side: str, rule: str) -> tuple[Piece, ...]:
    """The enemy pieces that the side's fire at a hex falls on."""
    victims = state.enemies_in(hex, side)
    if not victims:
        raise Refusal(rule, "ak.refusal.no-enemy", hex=name(hex))
    if is_contested(state, hex):
        raise Refusal(rule, "ak.refusal.contested", hex=name(hex))
    return tuple(victims)


def require_range(
    state: State, firer: Piece, hex: Hex, strength: int, reach: int, rule: str
) -> None:
    if not strength:
        raise Refusal(rule, "ak.refusal.no-such-fire", piece=firer.id, fire=rule)
    if is_contested(state, firer.at):
        raise Refusal(rule, "ak.refusal.contested", hex=name(firer.at))
    if (distance := state.scenario.grid.distance(firer.at, hex)) > reach:
        raise Refusal(
            rule, "ak.refusal.out-of-range", piece=firer.id, distance=distance, range=reach
        )


def require_spotted(state: State, piece: Piece, hex: Hex) -> None:
    if spots(state, piece, hex):
        return
    scenario, where = state.scenario, {"piece": piece.id, "hex": name(hex)}
    if blocking := blockers(state.ground, piece.at, hex):
        raise Refusal("sight", "ak.refusal.no-sight", **where, hexes=[*map(name, blocking)])
    if scenario.grid.distance(piece.at, hex) > (most := spotting_range(state, piece.at, hex)):
        raise Refusal("sight", "ak.refusal.beyond-visibility", **where, most=most)
    most = scenario.charts.values["spotting-concealed"]
    raise Refusal("sight", "ak.refusal.concealed", **where, most=most)


def ground_advantage(state: State, hex: Hex, firers: Sequence[Piece]) -> dict[str, bool]:
    """Whether the target gains from a town, a wadi or height. It never gains from two."""
    ground = state.scenario.ground
    if hex in ground.towns:
        return {"town": True}
    wadi = hex in ground.wadi
    higher = all(ground.level(hex) > ground.level(firer.at) for firer in firers)
    return {"wadi": wadi, "higher": higher and not wadi}


def after_firing(state: State, context: OrderContext, firers: Sequence[Piece]) -> None:
    """The firers give themselves away, and captured guns may burst."""
    for firer in state.survivors(ids(firers)):
        if not firer.exposed:
            state.put(firer._replace(exposed=True))
        if firer.type.kind == "portee":
            context.emit("portee", "ak.event.portee-fires", piece=firer.id)
        if firer.counter.captured:
            roll = context.roll(2, "ak.roll.burst", side=firer.side, pieces=[firer.id])
            bursts = roll.total == BURSTS_ON
            code = "ak.event.bursts" if bursts else "ak.event.does-not-burst"
            context.emit("bush-artillery", code, piece=firer.id, hex=name(firer.at))
            if bursts:
                remove(state, firer, "burst")
