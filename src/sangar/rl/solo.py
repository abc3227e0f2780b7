"""One side of a scenario against a bot, as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from sangar import catalog
from sangar.core import Game
from sangar.core.game import require_side
from sangar.core.public import Match
from sangar.rl.duel import Duel, Observation


class Solo(gymnasium.Env[Observation, Any]):
    metadata = Duel.metadata

    def __init__(self, game: Game[Any], side: str, opponent: str, render_mode: str | None) -> None:
        require_side(game, side)
        self._side, self._bot = side, catalog.bot(opponent)
        self._duel = duel = Duel(game, render_mode)
        self.actions, self.features, self.unpack = duel.actions, duel.features, duel.unpack
        self.action_space = duel.action_space(side)
        self.observation_space = duel.observation_space(side)
        self.render_mode = render_mode
        settings = {"game": game, "side": side, "opponent": opponent, "render_mode": render_mode}
        self.spec = EnvSpec("Sangar-v0", f"{__name__}:Solo", kwargs=settings)

    @property
    def match(self) -> Match:
        """A copy of the match being played."""
        return self._duel.match

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        dice, choices = map(int, self.np_random.integers(2**63, size=2))
        self._duel.reset(dice if seed is None else seed)
        self._bot = catalog.bot(self._bot.name, choices)
        self._let_the_bot_play()
        return self._duel.observe(self._side), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask forbids concedes, since Gymnasium's own tools give any."""
        duel, side = self._duel, self._side
        forbidden = False
        if duel._allows(action):
            duel.step(action)
            self._let_the_bot_play()
        elif forbidden := not duel.terminations[side]:
            duel._give("concede")
        info = {"forbidden": forbidden}
        return duel.observe(side), duel.rewards[side], duel.terminations[side], False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, by the name that libraries of masked policies look for."""
        return self._duel.observe(self._side)["action_mask"].astype(bool)

    def render(self) -> Any:
        return self._duel.render()

    def _let_the_bot_play(self) -> None:
        while (match := self._duel._match).to_act not in (self._side, None):
            self._duel._give(self._bot.choose(match))
