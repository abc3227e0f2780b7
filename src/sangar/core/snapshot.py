"""One moment of a match, summed up once at most, and only if someone asks."""

from typing import Generic

from sangar.core.game import Game, JsonObject, State
from sangar.core.patches import Patch


def summary_of(game: Game[State], state: State, rolled: int) -> JsonObject:
    return game.summary(state) | {"dice_rolled": rolled}


class Snapshot(Generic[State]):
    __slots__ = ("_game", "_summary", "rolled", "state")

    def __init__(self, game: Game[State], state: State, rolled: int) -> None:
        self._game = game
        self.state = state
        self.rolled = rolled
        self._summary: JsonObject | None = None

    @property
    def summary(self) -> JsonObject:
        """It is shared, so never change it."""
        if self._summary is None:
            self._summary = summary_of(self._game, self.state, self.rolled)
        return self._summary

    def patch_to(self, later: "Snapshot[State]") -> Patch:
        patch = self._game.changes(self.state, later.state)
        return patch if later.rolled == self.rolled else [*patch, [["dice_rolled"], later.rolled]]
