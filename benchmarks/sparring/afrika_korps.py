"""Two bots on the public API, each built to exploit one weakness.

python benchmarks/ladder.py veteran benchmarks.sparring.afrika_korps:Raider girba
"""

import sangar


class Raider:
    """Races for exits and for empty objectives, as late in the turn as it can, and shoots well."""

    GOOD_SHOT = 0.3

    def choose(self, match: sangar.Match) -> str:
        position, orders = sangar.position(match), match.suggestions()
        if demand := next((order for order in orders if order.startswith("demand")), None):
            return demand
        if position.phase == "segment":
            return self.segment(match, orders)
        if position.phase == "activation":
            return self.action(match, orders)[1]
        chance, shot = best_shot(match, orders)
        return shot if chance >= self.GOOD_SHOT / 2 else orders[-1]

    def segment(self, match: sangar.Match, orders: list[str]) -> str:
        entries = [(0.2, order) for order in orders if order.startswith("enter")]
        options = [(0.0, "pass"), best_shot(match, orders), *entries[:1]]
        for order in orders:
            if order.startswith("activate") and "without" not in order:
                trial = match.copy()
                trial.order(order)
                size = len(sangar.position(trial).active)
                options.append(
                    (self.action(trial, trial.suggestions())[0] * (1 + size / 10), order)
                )
        return max(options, key=lambda option: option[0])[1]

    def action(self, match: sangar.Match, orders: list[str]) -> tuple[float, str]:
        """The order to give now, and how urgent it is."""
        position = sangar.position(match)
        chance, shot = best_shot(match, orders)
        if chance >= self.GOOD_SHOT:
            return chance, shot
        for piece in (position.pieces[id] for id in position.active):
            if f"exit {piece.id}" in orders and piece.at in self.exit_hexes(position, piece):
                return 1, f"exit {piece.id}"
            goals = self.goals(position, piece) if piece.at else []
            if f"unload {piece.id}" in orders and self.should_unload(position, piece, goals):
                return 0.2, f"unload {piece.id}"
            if not piece.spent and (move := self.move(position, piece, goals)):
                return 0.05, move
        chores = [order for order in orders if order.startswith(("recover", "enter", "dig"))]
        if chance > 0.05:
            return chance, shot
        return (0.02, chores[0]) if chores else (0, "end")

    def exit_hexes(self, position, piece) -> list[str]:
        edges = position.sides[piece.side].exit_points
        columns, rows = int(max(position.hexes)[:2]), int(max(position.hexes)[2:])
        return [
            hex
            for hex in position.hexes
            for edge, at, end in (
                ("west", hex[:2], 1),
                ("east", hex[:2], columns),
                ("north", hex[2:], 1),
                ("south", hex[2:], rows),
            )
            if edge in edges and int(at) == end
        ]

    def goals(self, position, piece) -> list[str]:
        if exits := self.exit_hexes(position, piece):
            return exits
        taken = {other.at for other in position.pieces.values() if other.side != piece.side}
        if any(goal.hex == piece.at for goal in position.objectives):
            return [piece.at]
        wanted = [goal.hex for goal in position.objectives if goal.held_by != piece.side]
        return [hex for hex in wanted if hex not in taken] or wanted

    def should_unload(self, position, carrier, goals: list[str]) -> bool:
        if self.exit_hexes(position, carrier):
            return False
        enemies = [p.at for p in position.pieces.values() if p.at and p.side != carrier.side]
        near = any(position.distance(carrier.at, hex) <= 5 for hex in enemies)
        return near or carrier.at in goals

    def move(self, position, piece, goals: list[str]) -> str | None:
        def distance(hex: str) -> int:
            return min(position.distance(hex, goal) for goal in goals)

        moves = position.moves(piece.id) if goals else {}
        best = min(moves, key=distance, default=None)
        return moves[best] if best and distance(best) < distance(piece.at) else None


class Sniper(Raider):
    """Sits still and takes good shots, and goes for the objectives only in the last turns."""

    GOOD_SHOT = 0.15
    DASH = 3

    def goals(self, position, piece) -> list[str]:
        goals = super().goals(position, piece)
        far = min((position.distance(piece.at, goal) for goal in goals), default=0)
        is_time = position.turns - position.turn < self.DASH + far / max(piece.move / 1.5, 1)
        return goals if is_time else []


def best_shot(match: sangar.Match, orders: list[str]) -> tuple[float, str]:
    verbs = ("fire", "antitank", "bombard", "barrage", "airstrike", "assault")
    shots = [(float(match.preview(o).effect), o) for o in orders if o.startswith(verbs)]
    # An assault is answered, so it must be much likelier to tell.
    shots = [(chance - 0.4 * order.startswith("assault"), order) for chance, order in shots]
    return max(shots, default=(0, orders[-1]))
