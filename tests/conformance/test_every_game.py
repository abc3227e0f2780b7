from pathlib import Path

import pytest

from tests.conformance.checks import CHECKS, another_process_with_another_hash_seed_plays_the_same
from tests.conformance.playing import SOAK, games, played

MOST_RULES = ("sidi-omar", "cambrai")
"""The built-in scenarios that use the most optional rules."""


def cases():
    """Starting a process is slow, so only a soak does it for every built-in scenario."""
    for scenario, seed, *fog in games():
        name = f"{Path(scenario).name}-{seed}" + "-fog" * len(fog)
        for check in CHECKS:
            is_slow = check is another_process_with_another_hash_seed_plays_the_same
            if not is_slow or SOAK or isinstance(scenario, Path) or scenario in MOST_RULES:
                yield pytest.param((scenario, seed, *fog), check, id=f"{name}-{check.__name__}")


@pytest.mark.parametrize(("game", "check"), list(cases()))
def test_in_random_play(game, check, tmp_path):
    check(played(*game), tmp_path)
