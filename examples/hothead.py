"""A bot for both games. From this folder: sangar simulate girba --bots hothead:Hothead,random"""

import sangar


class Hothead:
    """Takes its best shot, or else runs at an objective. The recruit sees to the rest."""

    def __init__(self, seed: int) -> None:
        self.recruit = sangar.bot("recruit", seed)

    def choose(self, match: sangar.Match) -> str:
        shot = max(match.suggestions(), key=lambda order: match.preview(order).effect)
        if match.preview(shot).effect > 0.25:
            return shot
        return next(self.advances(match), None) or self.recruit.choose(match)

    def advances(self, match: sangar.Match):
        position = sangar.position(match)
        for goal in (goal for goal in position.objectives if goal.held_by != match.to_act):
            if isinstance(position, sangar.OverTheTopPosition):
                moves = (position.move_towards(unit, goal.centre) for unit in position.units)
                yield from filter(None, moves)
                continue
            for piece in (position.pieces[id] for id in position.active):
                moves = position.moves(piece.id)
                best = min([piece.at, *moves], key=lambda hex: position.distance(hex, goal.hex))
                if best != piece.at and not piece.spent:
                    yield moves[best]
