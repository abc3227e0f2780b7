"""The `recruit` level: careless weights, and nearly half its teams forgotten in every turn."""

from random import Random

from sangar.games.afrika_korps.bots.player import Player
from sangar.games.afrika_korps.bots.weights import recruit
from sangar.games.afrika_korps.rules.pieces import Piece


class Recruit(Player):
    def __init__(self, side: str) -> None:
        super().__init__(side, recruit())
        self._forgotten: tuple[int, frozenset[str]] = 0, frozenset()
        """A turn, and the pieces that it will not think of activating then."""

    def _noticed(self, fresh: list[Piece], turn: int, random: Random) -> list[Piece]:
        if self.plan and self._forgotten[0] != turn:
            teams = sorted(set(self.plan.teams.values()))
            forgotten = random.sample(teams, max(len(teams) - 1, 0) // 2)
            self._forgotten = turn, frozenset(id for team in forgotten for id in team)
        return [piece for piece in fresh if piece.id not in self._forgotten[1]]
