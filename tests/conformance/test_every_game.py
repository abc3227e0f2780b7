from pathlib import Path

import pytest

from tests.conformance.checks import CHECKS
from tests.conformance.playing import games, played


@pytest.fixture(
    scope="module", params=games(), ids=lambda g: f"{Path(g[0]).name}-{g[1]}" + "-fog" * len(g[2:])
)
def game(request):
    return played(*request.param)


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_in_random_play(game, check, tmp_path):
    check(game, tmp_path)
