"""Environments for reinforcement learning. Their libraries are imported only on making one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sangar import catalog
from sangar.catalog import StrPath
from sangar.i18n import Wording

if TYPE_CHECKING:
    from sangar.rl.gymnasium_env import GymnasiumEnv
    from sangar.rl.pettingzoo_env import PettingZooEnv

__all__ = ["env", "gym_env"]


def env(
    scenario: StrPath,
    *,
    rules: Mapping[str, object] | None = None,
    armies: Mapping[str, StrPath] | None = None,
    render_mode: str | None = "rgb_array",
) -> "PettingZooEnv":
    """A PettingZoo AEC environment, whose agents are the scenario's sides."""
    with _extra_needed():
        from sangar.rl.pettingzoo_env import PettingZooEnv
    return PettingZooEnv(catalog.start(scenario, rules=rules, armies=armies).game, render_mode)


def gym_env(
    scenario: StrPath,
    *,
    side: str | None = None,
    opponent: str = "recruit",
    rules: Mapping[str, object] | None = None,
    armies: Mapping[str, StrPath] | None = None,
    render_mode: str | None = "rgb_array",
) -> "GymnasiumEnv":
    """A Gymnasium environment for one side, the scenario's first unless told, against a bot."""
    with _extra_needed():
        from sangar.rl.gymnasium_env import GymnasiumEnv
    game = catalog.start(scenario, rules=rules, armies=armies).game
    return GymnasiumEnv(game, side or game.sides[0], opponent, render_mode)


@contextmanager
def _extra_needed() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        advice = Wording("en")("rl.extra-needed", module=error.name)
        raise ModuleNotFoundError(advice, name=error.name) from error
