"""What is remembered from game to game has a limit. `benchmarks/memory.py` measures the whole."""

from importlib import import_module
from itertools import combinations
from pkgutil import walk_packages

import pytest

from sangar.games.afrika_korps.rules import sight
from tests.games.afrika_korps.desert import desert


@pytest.mark.parametrize("game", ["afrika_korps", "over_the_top"])
def test_every_cache_of_the_bots_has_a_limit(game):
    package = import_module(f"sangar.games.{game}.bots")
    limits = {
        f"{module.name}.{name}": value.cache_info().maxsize
        for module in walk_packages(package.__path__, f"{package.__name__}.")
        for name, value in vars(import_module(module.name)).items()
        if hasattr(value, "cache_info") and value.__module__ == module.name
    }
    assert len(limits) > 5
    assert [name for name, limit in limits.items() if limit is None] == []


def test_a_map_forgets_lines_of_sight_rather_than_keep_them_all(monkeypatch):
    monkeypatch.setattr(sight, "MOST_REMEMBERED", 50)
    ground = desert(". . .\n. 1 .").match.state.scenario.ground
    hexes = [100 * column + row for column in range(1, 5) for row in range(1, 5)]
    answers = set()
    for start, end in combinations(hexes, 2):
        answers.add(clear := sight.has_sight(ground, start, end))
        assert clear == (not sight.blockers(ground, start, end))
        assert len(ground.sight_lines) <= 50
    assert answers == {True, False}
