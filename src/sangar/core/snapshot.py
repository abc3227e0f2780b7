"""One moment of a match. Its summaries, and what each viewer knows, are made once and on demand."""

from typing import Generic

from sangar.core.fog import Viewer
from sangar.core.game import Game, JsonObject, State
from sangar.core.patches import Patch, difference


def summary_of(game: Game[State], state: State, rolled: int) -> JsonObject:
    return {**game.summary(state), "dice_rolled": rolled}


class Snapshot(Generic[State]):
    __slots__ = ("_seen", "_summary", "game", "rolled", "state")

    def __init__(self, game: Game[State], state: State, rolled: int) -> None:
        self.game = game
        self.state = state
        self.rolled = rolled
        self._summary: JsonObject | None = None
        self._seen: dict[Viewer, Snapshot[State]] = {}

    @property
    def summary(self) -> JsonObject:
        """The cached summary. Callers share it and must not change it."""
        if self._summary is None:
            self._summary = summary_of(self.game, self.state, self.rolled)
        return self._summary

    def seen_by(self, viewer: Viewer, rolled: int) -> "Snapshot[State]":
        """This moment as a viewer knows it. `rolled` is how many dice the viewer has seen."""
        if self.game.fog is None or self.game.to_act(self.state) is None:
            return self
        if viewer not in self._seen:
            self._seen[viewer] = Snapshot(*self.game.fog.known(self.state, viewer), rolled)
        return self._seen[viewer]

    def patch_to(self, later: "Snapshot[State]") -> Patch:
        if self.game is not later.game:  # a viewer has come to know more pieces
            return difference(self.summary, later.summary)
        patch = self.game.changes(self.state, later.state)
        return patch if later.rolled == self.rolled else [*patch, [["dice_rolled"], later.rolled]]
