"""Where a piece can go, and by which way."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from sangar.core import Refusal
from sangar.games.afrika_korps.rules.actions import require_able, require_active, require_actor
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.fieldworks import stops_for_mines
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.sight import enemies_near, has_sight, threat_range
from sangar.games.afrika_korps.rules.stacking import barred, overfull
from sangar.games.afrika_korps.rules.state import Move, State


class Route(NamedTuple):
    """Routes sort as the rules prefer them: cheapest, then shortest, then by lowest numbers."""

    cost: int
    """In sixths of a point."""
    length: int
    path: tuple[Hex, ...]
    on_track: bool
    """The whole move so far has earned the track bonus."""


_Way: TypeAlias = tuple[int, int, tuple[Hex, ...], bool]
_STARTS = {on_track: Route(0, 0, (), on_track) for on_track in (False, True)}


def points(sixths: int) -> Fraction:
    return Fraction(sixths, POINT)


def move_of(state: State, piece: Piece) -> Move | None:
    """The move that the piece has under way, or None if it may begin one; else a refusal."""
    move = state.move
    if move is None or move.pieces[0] != piece.id:
        require_actor(state, piece)
        if piece.type.kind == "gun":
            raise Refusal("movement", "ak.refusal.gun-cannot-move", piece=piece.id)
        return None
    require_active(state, piece)
    require_able(piece)
    if move.over:
        raise Refusal("movement", "ak.refusal.move-over", piece=piece.id)
    return move


def has_track_bonus(state: State, piece: Piece) -> bool:
    """Whether it gets a point more for a move that keeps to a track."""
    return state.scenario.rules.track_bonus and not piece.type.is_vehicle


def step_into(state: State, piece: Piece, start: Hex, end: Hex) -> tuple[int, bool]:
    """What it costs to enter a neighbouring hex, and whether that keeps to a track."""
    ground, mobility = state.scenario.ground, piece.type.mobility
    cost, _, on_track = ground.crossings(mobility, start)[end]
    return cost + ground.costs["wire"][mobility] if end in state.obstacles.wire else cost, on_track


def reach(state: State, piece: Piece) -> dict[Hex, Route]:
    """Every hex that the piece can move to now, if any, with the best way there."""
    try:
        mover = Mover(state, piece)
    except Refusal:
        return {}
    found: dict[Hex, Route] = {}
    for route in mover.search(mover.start):
        found.setdefault(route.path[-1], route)
    found.pop(piece.at, None)
    return found


class Mover:
    """A piece that may move now. Decides which steps and routes are legal for it."""

    def __init__(self, state: State, piece: Piece) -> None:
        move = move_of(state, piece)
        self.state, self.piece = state, piece
        self.begun = move is not None
        self.left = piece.type.move * POINT - (move.used if move else 0)
        self.engaged = state.is_engaged(piece)
        self.one_hex = self.engaged or piece.state != "good"
        on_track = has_track_bonus(state, piece) and (move is None or move.on_track)
        self.start = _STARTS[on_track]
        self._feared = (
            []
            if piece.id in state.group.led or not piece.type.is_unit
            else self._enemies_in_reach()
        )
        self._watching: dict[Hex, list[tuple[Piece, int]]] = {}

    def route(self, waypoints: Sequence[Hex]) -> Route:
        """The route through the waypoints, by the best way between any that do not touch."""
        route = self.start
        for hex in waypoints:
            here = self._end_of(route)
            if hex == here:
                raise Refusal(
                    "movement", "ak.refusal.already-there", piece=self.piece.id, hex=name(hex)
                )
            if refusal := self._halt(route) or self._closed(hex):
                raise refusal
            touching = hex in self.state.scenario.grid.neighbours[here]
            try:
                route = self._step(route, here, hex) if touching else self._way(route, hex)
            except Refusal:
                # A lone hex names no path, so a neighbour may be reached by a way round.
                ways = self.search(route, hex) if touching and len(waypoints) == 1 else ()
                if not (found := next((way for way in ways if way.path[-1] == hex), None)):
                    raise
                route = found
        return route

    def straight(self, first: Hex) -> tuple[Hex, ...]:
        """The path through a neighbour and straight on, for as long as it is legal."""
        grid, route = self.state.scenario.grid, self.start
        dx, dy = grid.offset(self.piece.at, first)
        hex: Hex | None = first
        with suppress(Refusal):
            while hex and not (self._halt(route) or self._closed(hex)):
                route = self._step(route, self._end_of(route), hex)
                x, y = grid.centres[hex]
                hex = grid.by_centre.get((x + dx, y + dy))
        return route.path

    def search(self, start: Route, goal: Hex | None = None) -> Iterator[Route]:  # noqa: C901
        """The legal continuations of a route, best first. With a goal, only those that may do."""
        state, piece, mobility = self.state, self.piece, self.piece.type.mobility
        ground, (wire, ditches, mines, _) = state.scenario.ground, state.obstacles
        wire_cost, cheapest = ground.costs["wire"][mobility], ground.cheapest[mobility]
        stacks, ocean, one_hex, feared = state.stacks, ground.ocean, self.one_hex, self._feared
        shut: dict[Hex, bool] = {}
        # This is the hottest loop of the game, so it is one function and uses plain tuples,
        # in the order of `Route`. A hex is negative while the track bonus holds.
        first: _Way = start
        here = self._end_of(start)
        heap, best = [first], {-here if start.on_track else here: first}
        while heap:
            way = cost, length, path, on_track = heappop(heap)
            here = path[-1] if path else piece.at
            if way is not first:
                if best[-here if on_track else here] is not way:
                    continue
                yield tuple.__new__(Route, way)
            most = self.left + POINT * on_track
            free = not (length or self.begun)
            if (
                not free
                and cost + cheapest * (ground.grid.distance(here, goal) if goal else 1) > most
            ):
                continue
            if (one_hex or here in mines) and self._halt(Route(*way)):
                continue
            for hex, (step, _, along) in ground.crossings(mobility, here).items():
                keeps = on_track and along
                total = cost + step + wire_cost if hex in wire else cost + step
                if total > (most if keeps else self.left) and not free:
                    continue
                known = best.get(-hex if keeps else hex)
                if known and known[0] < total:
                    continue
                onward = total, length + 1, (*path, hex), keeps
                if known and known < onward:
                    continue
                if hex in stacks or hex in ocean or hex in ditches:
                    if hex not in shut:
                        shut[hex] = self._closed(hex) is not None
                    if shut[hex]:
                        continue
                if not (feared and self._deterrent(here, hex)):
                    best[-hex if keeps else hex] = onward
                    heappush(heap, onward)

    def _end_of(self, route: Route) -> Hex:
        return route.path[-1] if route.path else self.piece.at

    def _affords(self, cost: int, length: int, on_track: bool) -> bool:
        return cost <= self.left + POINT * on_track or (length == 1 and not self.begun)

    def _step(self, route: Route, here: Hex, hex: Hex) -> Route:
        if self._feared and (refusal := self._unled(here, hex)):
            raise refusal
        step, along = step_into(self.state, self.piece, here, hex)
        cost, on_track = route.cost + step, route.on_track and along
        if not self._affords(cost, route.length + 1, on_track):
            raise self._too_far(hex)
        return tuple.__new__(Route, (cost, route.length + 1, (*route.path, hex), on_track))

    def _way(self, start: Route, goal: Hex) -> Route:
        for route in self.search(start, goal):
            if route.path[-1] == goal:
                return route
        if self.one_hex:
            raise self._only_one_hex()
        if self._feared:
            # Name the enemy in the way, if a led unit could have made it.
            bold = Mover(self.state, self.piece)
            bold._feared = []
            route = start
            for hex in bold._way(start, goal).path[start.length :]:
                route = self._step(route, self._end_of(route), hex)
        raise self._too_far(goal)

    def _too_far(self, hex: Hex) -> Refusal:
        left = points(max(self.left, 0))
        return Refusal(
            "movement", "ak.refusal.too-far", piece=self.piece.id, hex=name(hex), left=float(left)
        )

    def _only_one_hex(self) -> Refusal:
        if self.engaged:
            return Refusal("disengage", "ak.refusal.disengage-one-hex", piece=self.piece.id)
        return Refusal("movement", "ak.refusal.disrupted-one-hex", piece=self.piece.id)

    def _halt(self, route: Route) -> Refusal | None:
        """Why the piece can go no further than this."""
        if self.one_hex and (route.path or self.begun):
            return self._only_one_hex()
        if route.path and stops_for_mines(self.state, self.piece, route.path[-1]):
            return Refusal("positions", "ak.refusal.mines-stop", hex=name(route.path[-1]))
        return None

    def _closed(self, hex: Hex) -> Refusal | None:
        """Why the piece cannot enter the hex from any side, if it cannot."""
        state, piece = self.state, self.piece
        if hex not in state.stacks:
            return barred(state, piece, hex)
        if enemies := state.enemies_in(hex, piece.side):
            if self.engaged:
                return Refusal("disengage", "ak.refusal.enemy-there", hex=name(hex))
            if any(enemy.type.is_unit for enemy in enemies):
                return Refusal("movement", "ak.refusal.only-by-assault", hex=name(hex))
            if not piece.type.is_unit and not state.units(hex, piece.side):
                return Refusal("movement", "ak.refusal.enemy-there", hex=name(hex))
        return barred(state, piece, hex) or overfull(state, [piece], hex)

    def _unled(self, here: Hex, hex: Hex) -> Refusal | None:
        if (enemy := self._deterrent(here, hex)) is None:
            return None
        facts = {"piece": self.piece.id, "hex": name(hex), "enemy": enemy.id}
        return Refusal("unled-advance", "ak.refusal.unled", **facts)

    def _deterrent(self, here: Hex, hex: Hex) -> Piece | None:
        """The first enemy that threatens the hex, and that the step would bring nearer."""
        if (watching := self._watching.get(hex)) is None:
            ground = self.state.ground
            watching = self._watching[hex] = [
                (enemy, distance)
                for enemy, threat in self._feared
                if (distance := ground.grid.distance(enemy.at, hex)) <= threat
                and has_sight(ground, enemy.at, hex)
            ]
        for enemy, distance in watching:
            if distance < self.state.scenario.grid.distance(enemy.at, here):
                return enemy
        return None

    def _enemies_in_reach(self) -> list[tuple[Piece, int]]:
        """The enemies that might threaten the piece on this move, each with its range."""
        piece, scenario = self.piece, self.state.scenario
        cheapest = scenario.ground.cheapest[piece.type.mobility]
        furthest = 1 if self.one_hex else max((self.left + POINT) // cheapest, 1)
        found = [
            (enemy, threat)
            for enemy in enemies_near(self.state, piece, piece.at, furthest)
            if (threat := threat_range(enemy, piece))
            and scenario.grid.distance(enemy.at, piece.at) <= threat + furthest
        ]
        return sorted(found, key=lambda pair: pair[0].counter.number)
