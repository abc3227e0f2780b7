"""Play under fog of war: where unseen enemies are assumed to be, where to search, and ambushes.

Assumed enemies steer missions and moves. Only rollouts have them as pieces, so no order names one.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import cycle
from typing import NamedTuple

from sangar.core import Order
from sangar.games.afrika_korps.rules.fog_of_war import notices
from sangar.games.afrika_korps.rules.hexes import NOWHERE, Hex
from sangar.games.afrika_korps.rules.intelligence import NO_FOG
from sangar.games.afrika_korps.rules.orders import AmbushOrder
from sangar.games.afrika_korps.rules.pieces import DUG_IN, Counter, Fire, Piece, UnitType
from sangar.games.afrika_korps.rules.sight import is_concealed
from sangar.games.afrika_korps.rules.state import State, stacked

AMBUSH_THRESHOLD = 35
"""The chance of an effect, in percent, for which a concealed unit gives its hex away."""
_REMEMBERED, _GUESSED = 0.8, 0.25
"""The confidence in an enemy that has left a mark, and in one that was never seen."""
_VEHICLE_TURNS, _TROOP_TURNS = 1, 4
"""The age up to which a mark is believed. Troops in prepared positions are believed for good."""
_SEARCH_SPACING = 4
_ATTACKER = 1.6
"""How much stronger than a defender an attacker is taken to be."""
_SHRINKING = 0.93
"""With each turn, it is less likely that the enemy has so much that has not been seen."""
_UNSEEN = 10_000
"""The numbers of guessed pieces come after all others."""
_DEFENDER = UnitType(
    "assumed", "gun", "foot", steps=1, move=0, direct=Fire(4, 4, 4), anti_tank=Fire(3, 3, 5)
)
"""A guessed defender: about an average gun, which threatens both troops and armour."""


class Assumed(NamedTuple):
    """An unseen enemy unit, in the hex where it is assumed to be."""

    piece: Piece
    confidence: float

    @property
    def is_guess(self) -> bool:
        return self.piece.type is _DEFENDER


def is_under_fog(state: State, side: str) -> bool:
    """Whether the state hides part of the side's enemy. Never for the enemy in a rollout."""
    return state.scenario.sides[state.scenario.enemy_of[side]].unseen


def is_scout(unit: Piece) -> bool:
    """Whether the unit is fast and cheap enough to go and look at a guessed enemy."""
    return unit.type.kind in ("armoured-car", "motorcycle")


class Belief:
    """What one side assumes about the enemies that it does not see. Empty without fog."""

    def __init__(self, state: State, side: str) -> None:
        self._state, self._side = state, side
        self._enemy = state.scenario.enemy_of[side]
        self.under_fog = is_under_fog(state, side)
        self.assumed: list[Assumed] = []
        self._lookouts: set[Hex] = set()
        if self.under_fog:
            self._lookouts = {piece.at for piece in state.army(side)}
            self.assumed += self._remembered()
            self.assumed += self._guessed({found.piece.at for found in self.assumed})

    def search_hex(self, searcher: Piece) -> Hex | None:
        """Where to look for the enemy: in its set-up zone, or else onward from our own start."""
        if not self.under_fog or not searcher.type.move:
            return None
        scenario, distance = self._state.scenario, self._state.scenario.grid.distance
        start = scenario.pieces[searcher.id]
        home = start.at or start.counter.entry or searcher.at
        lattice = [
            hex
            for hex in scenario.grid.centres
            for column, row in [scenario.grid.position(hex)]
            if column % _SEARCH_SPACING == row % _SEARCH_SPACING == 2
            and hex not in scenario.ground.ocean
        ]
        zone = scenario.sides[self._enemy].zone
        for hexes, concealed in ((zone, True), (lattice, False), (lattice, True)):
            ranked = sorted(hexes, key=lambda h: distance(searcher.at, h) - 2 * distance(home, h))
            for hex in ranked:
                if self._could_hide(hex, concealed=concealed):
                    return hex
        return None

    def hiding_place(self, piece: Piece, hex: Hex) -> Hex:
        """The nearest hex in which the piece could be unseen, if there is one close by."""
        ground, stacks = self._state.scenario.ground, self._state.stacks
        for near in self._around(hex, 3):
            concealed = near in ground.shelter or not piece.type.is_vehicle
            if near not in stacks and self._could_hide(near, concealed=concealed):
                return near
        return NOWHERE

    def missing(self) -> Iterator[Piece]:
        """Copies of our own troops, for the part of the enemy's likely strength not yet seen."""
        state, scenario = self._state, self._state.scenario
        ours, theirs = (
            [scenario.pieces[id] for id in scenario.rosters[side]]
            for side in (self._side, self._enemy)
        )
        held = [goal.held_by for goal in scenario.objectives]
        ratio = _ATTACKER ** (
            (held.count(self._side) - held.count(self._enemy)) / max(len(held), 1)
        )
        steps = (
            ratio * sum(p.steps for p in ours if p.type.is_combat) * _SHRINKING ** (state.turn - 1)
        )
        steps -= sum(p.steps for p in theirs if p.type.is_combat)
        posts = [found.piece.at for found in self.assumed if found.is_guess]
        zone = scenario.sides[self._enemy].zone
        hexes = [
            h
            for h in dict.fromkeys(
                (*posts, *(n for p in posts for n in self._around(p, 1)), *zone[::3])
            )
            if h not in state.stacks and self._could_hide(h, concealed=bool(posts))
        ]
        models = [p for p in ours if p.type.is_combat and (p.type.is_troops or not posts)] or ours
        nation = max(scenario.nations.values(), key=lambda nation: nation.side == self._enemy)
        for n, (hex, model) in enumerate(
            zip(
                hexes[: len(posts) or len(hexes)] + hexes,
                cycle(models[::2] + models[1::2]),
                strict=False,
            )
        ):
            if steps <= 0:
                return
            steps -= model.steps
            counter = Counter(_UNSEEN + n, nation, (8, 7), tank_leader=model.type.is_closed)
            dug_in = DUG_IN * (bool(posts) and model.type.is_troops)
            yield Piece(f"?{n}", self._enemy, counter, model.type, hex, model.steps, digging=dug_in)

    def _remembered(self) -> Iterator[Assumed]:
        state, ground = self._state, self._state.scenario.ground
        for id, (hex, turn) in state.fog.marks.last_seen.items():
            piece = state.pieces[id]
            troops = piece.type.is_troops
            prepared = hex in state.entrenchments or hex in state.scenario.scoring_hexes
            too_old = state.turn - turn > (_TROOP_TURNS if troops else _VEHICLE_TURNS)
            if not piece.type.is_unit or (too_old and not (troops and prepared)):
                continue
            # Troops may have dug in where they stood. Others have moved just out of sight.
            for near in self._around(hex, min(piece.type.move, 2)):
                if self._could_hide(
                    near, concealed=near in ground.shelter or (troops and near == hex)
                ):
                    yield Assumed(piece._replace(at=near, status="on-map"), _REMEMBERED)
                    break

    def _guessed(self, taken: set[Hex]) -> list[Assumed]:
        """A defender in each scoring hex that the enemy holds, and each entrenchment near one."""
        state, scenario = self._state, self._state.scenario
        held = [hex for hex in scenario.scoring_hexes if state.control.get(hex) == self._enemy]
        hexes = {*held, *filter(self.is_enemy_ground, state.entrenchments)} - taken
        nation = max(scenario.nations.values(), key=lambda nation: nation.side == self._enemy)
        counter = Counter(0, nation, morale=(7, 7))
        return [
            Assumed(Piece(f"?{hex}", self._enemy, counter, _DEFENDER, hex, 1), _GUESSED)
            for hex in sorted(hexes)
            if hex not in state.stacks and self._could_hide(hex, concealed=True)
        ]

    def is_enemy_ground(self, hex: Hex) -> bool:
        """Whether the hex is in the enemy's zone, or the nearest scoring hex is the enemy's."""
        scenario = self._state.scenario
        nearest = min(
            scenario.scoring_hexes, key=lambda goal: scenario.grid.distance(hex, goal), default=hex
        )
        in_zone = hex in scenario.sides[self._enemy].zone
        return in_zone or self._state.control.get(nearest) == self._enemy

    def _could_hide(self, hex: Hex, *, concealed: bool) -> bool:
        return hex not in self._state.scenario.ground.ocean and not any(
            notices(self._state, lookout, hex, concealed=concealed) for lookout in self._lookouts
        )

    def _around(self, hex: Hex, radius: int) -> list[Hex]:
        """The hexes within a radius, nearest first."""
        neighbours, found = self._state.scenario.grid.neighbours, [hex]
        for _ in range(radius):
            found += [near for inner in found for near in neighbours[inner]]
        return list(dict.fromkeys(found))


def ambush_order(state: State) -> AmbushOrder | None:
    """The standing order, for a side with concealed units, once and before any has acted."""
    side = state.side
    if state.phase != "segment" or state.turn > 1 or side in state.fog.standing_orders:
        return None
    army = state.army(side)
    if not is_under_fog(state, side) or any(piece.spent for piece in army):
        return None
    concealed = any(is_concealed(state, piece.at, side) for piece in army)
    return AmbushOrder(AMBUSH_THRESHOLD) if concealed else None


def spoils_an_ambush(state: State, side: str, shot: Order[State]) -> bool:
    """Whether a shot has too poor a chance to be worth revealing one of its firers."""
    if not is_under_fog(state, side) or state.turn == state.scenario.turns:
        return False
    firers = [piece for piece in state.survivors(shot.named()) if piece.side == side]
    if not any(_is_hidden_by_concealment(state, firer) for firer in firers):
        return False
    return shot.plan(state).effect() < Fraction(AMBUSH_THRESHOLD, 100)


def _is_hidden_by_concealment(state: State, unit: Piece) -> bool:
    """Whether the known enemies do not spot the unit now, and would once it fired."""
    if not is_concealed(state, unit.at, unit.side):
        return False
    lookouts = {enemy.at for enemy in state.army(state.scenario.enemy_of[unit.side])}
    return any(notices(state, hex, unit.at) for hex in lookouts) and not any(
        notices(state, hex, unit.at, concealed=True) for hex in lookouts
    )


def believed_state(state: State, side: str) -> State:
    """A position without fog that fits what the side knows, for playing on and for forecasts.

    The enemy is taken to have set out about as strong as the side, allowing for who attacks.
    """
    if not is_under_fog(state, side):
        return state
    belief, scenario = Belief(state, side), state.scenario
    pieces = dict(state.pieces)
    for id, (hex, _) in state.fog.marks.last_seen.items():
        piece = pieces[id]
        if hex := belief.hiding_place(piece, hex):
            dug_in = DUG_IN * (piece.type.is_troops and belief.is_enemy_ground(hex))
            pieces[id] = piece._replace(at=hex, status="on-map", digging=dug_in)
    guesses = {piece.id: piece for piece in belief.missing()}
    sides = {id: each._replace(unseen=False) for id, each in scenario.sides.items()}
    rules = scenario.rules._replace(fog_of_war=False)
    world = state.draft()
    world.scenario = replace(
        scenario, sides=sides, rules=rules, pieces={**scenario.pieces, **guesses}
    )
    world.pieces, world.fog = pieces | guesses, NO_FOG
    world.stacks = stacked(world.pieces.values())
    return world
