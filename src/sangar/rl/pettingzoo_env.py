"""Both sides of a scenario, as a PettingZoo environment."""

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from io import BytesIO
from math import prod
from operator import index
from random import Random
from typing import Any, TypeAlias, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from PIL import Image
from resvg_py import svg_to_bytes

from sangar.catalog import GAMES
from sangar.core import Dice, Game, Match, Message, Order, SangarError, public
from sangar.interfaces.rl import ArrayLayout, RlEncoding


class OrderBuilder:
    def __init__(self, encoding: RlEncoding, match: Match[Any], chosen: Iterable[str] = ()) -> None:
        self.chosen: list[str] = []
        self.choices = dict(encoding.menu(_as_known(match))) if match.to_act else {}
        for action in chosen:
            self.take(action)

    def take(self, action: str) -> Order[Any] | None:
        """Choose an action. Returns the order if that completes one."""
        outcome = self.choices[action]
        if isinstance(outcome, Order):
            return outcome
        if callable(outcome):
            return outcome()
        self.choices = dict(outcome)
        self.chosen.append(action)
        return None


def _as_known(match: Match[Any]) -> Match[Any]:
    """The match as the side to act knows it. Unlike a fork, it keeps the log."""
    known = match.snapshot(match.to_act)
    return Match(known.game, known.state, match.dice, match.log)


def as_pixels(match: Match[Any], side: str) -> NDArray[np.uint8]:
    pieces = _pixels(GAMES[match.game.id].rl.draw_position(match.snapshot(side).state))
    ground = _ground(cast(Hashable, match.game), pieces.size)
    return np.array(Image.alpha_composite(ground, pieces).convert("RGB"))


@lru_cache(maxsize=4)
def _ground(game: Any, size: tuple[int, int]) -> Image.Image:
    """The picture of the ground. Cached, since it takes seconds to paint."""
    return _pixels(GAMES[game.id].board.picture(game), width=size[0]).resize(size)


def _pixels(svg: str, width: int | None = None) -> Image.Image:
    png = svg_to_bytes(svg_string=str(svg), width=width, sans_serif_family="DejaVu Sans")
    return Image.open(BytesIO(png)).convert("RGBA")


Observation: TypeAlias = dict[str, NDArray[Any]]

LARGEST = 2**24
"""The largest whole number up to which a float32 is exact."""


class Actions(spaces.Discrete[Any]):
    """An action space whose `sample()` keeps to legal actions, unless given odds or a mask."""

    open: list[int] = []  # noqa: RUF012 (it is replaced, never changed)

    def sample(self, mask: Any = None, *odds: Any, **named: Any) -> Any:
        if self.open and all(given is None for given in (mask, *odds, *named.values())):
            return self.np_random.choice(self.open)
        return super().sample(mask, *odds, **named)


class PettingZooEnv(AECEnv):  # type: ignore[misc]
    metadata = {  # noqa: RUF012
        "name": "sangar_v0",
        "render_modes": ["rgb_array"],
        "render_fps": 4,
        "is_parallelizable": False,
    }

    def __init__(self, game: Game[Any], render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "rgb_array"):
            raise SangarError(Message("rl.render-mode", {"mode": render_mode}))
        self.render_mode = render_mode
        self.possible_agents = list(game.sides)
        self._game = game
        self._seeds = Random()

        self.actions = tuple(self._encoding.actions(game))
        """Each action's name, by its number."""
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self._layouts = {
            **self._encoding.layouts(game),
            "observer": ArrayLayout((), game.sides),
            "chosen": ArrayLayout((), self.actions),
        }
        self.features = {name: layout.features for name, layout in self._layouts.items()}
        """For each array of an observation, what lies along its last axis."""
        size = sum(prod(shape) * len(features) for shape, features in self._layouts.values())
        viewers = game.sides if game.fog else (None,)
        self._vectors = {viewer: np.zeros(size, np.float32) for viewer in viewers}
        """The position's arrays. Without fog of war, both sides share the one under None."""
        self._shown: dict[str | None, Any] = dict.fromkeys(viewers)
        """The state that each vector shows."""

        self.action_spaces = {side: Actions(len(self.actions)) for side in game.sides}
        self.observation_spaces = {
            side: spaces.Dict(
                observation=spaces.Box(-LARGEST, LARGEST, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for side in game.sides
        }
        self.reset()

    @property
    def match(self) -> public.Match:
        """A copy of the match being played, with the whole truth."""
        return public.Match(self._match.copy())

    def observation_space(self, agent: str) -> "spaces.Space[Any]":
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start a game with the dice of `sangar.start`. The seed also fixes later games' dice."""
        if seed is None:
            seed = self._seeds.getrandbits(128)
        else:
            self._seeds.seed(int(seed))
        self._match = Match.begin(self._game, Dice.seeded(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {side: {} for side in self.agents}
        self._start_decision()

    def step(self, action: Any) -> None:
        """Take an action. One that the mask forbids raises `SangarError`, and changes nothing."""
        if not self.agents:
            raise SangarError(Message("match.over"))
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if not self._allows(action):
            facts = {"action": str(action), "side": self.agent_selection}
            raise SangarError(Message("rl.masked", facts))
        if order := self._builder.take(self.actions[action]):
            self._give(order)
        else:
            self._open_actions()

    def observe(self, agent: str) -> Observation:
        viewer = agent if self._game.fog else None
        state, shown = self._match.snapshot(viewer).state, self._shown[viewer]
        if state is not shown:
            self._encoding.write(self._views(self._vectors[viewer]), self._game, state, shown)
            self._shown[viewer] = state
        vector, mask = self._vectors[viewer].copy(), np.zeros(len(self.actions), np.int8)
        arrays = self._views(vector)
        arrays["observer"][self.possible_agents.index(agent)] = 1
        if agent == self._match.to_act:
            mask[self.action_spaces[agent].open] = 1
            for place, action in enumerate(self._builder.chosen, 1):
                arrays["chosen"][self._numbers[action]] = place
        return {"observation": vector, "action_mask": mask}

    def unpack(self, observation: Observation) -> Observation:
        """The named arrays that lie end to end in an observation, or in each of a batch."""
        return self._views(observation["observation"])

    def render(self) -> NDArray[np.uint8] | None:
        """The board as the agent to act knows it."""
        return as_pixels(self._match, self.agent_selection) if self.render_mode else None

    def close(self) -> None:
        """Does nothing, since the environment holds no resources."""

    def _give(self, order: Order[Any] | str) -> None:
        """Give a whole order for the side to act, in place of the one being put together."""
        self._match.order(order)
        self._start_decision()

    def _allows(self, action: Any) -> bool:
        try:
            number = index(action)
        except TypeError:
            return False
        return 0 <= number < len(self.actions) and self.actions[number] in self._builder.choices

    @property
    def _encoding(self) -> RlEncoding:
        return GAMES[self._game.id].rl

    def _start_decision(self) -> None:
        match = self._match
        self._builder = OrderBuilder(self._encoding, match)
        self.agent_selection: str = match.to_act or self.agents[0]
        self._open_actions()
        if match.to_act is None:
            result = match.summary()["result"]
            for side in self.agents:
                self.terminations[side] = True
                if result in self.agents:
                    self.rewards[side] = 1.0 if side == result else -1.0
            self._accumulate_rewards()

    def _open_actions(self) -> None:
        numbers = [self._numbers[action] for action in self._builder.choices]
        for side, space in self.action_spaces.items():
            space.open = numbers if side == self._match.to_act else []

    def _views(self, vector: NDArray[Any]) -> Observation:
        views, start = {}, 0
        for name, (shape, features) in self._layouts.items():
            end = start + prod(shape) * len(features)
            views[name] = vector[..., start:end].reshape(*vector.shape[:-1], *shape, len(features))
            start = end
        return views

    def __getstate__(self) -> dict[str, Any]:
        # Menus are generators, which cannot be copied. The same actions make them again.
        return vars(self) | {"_builder": self._builder.chosen}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._builder = OrderBuilder(self._encoding, self._match, state["_builder"])
