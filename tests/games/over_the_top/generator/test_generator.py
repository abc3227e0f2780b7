import hashlib
import json
from functools import cache
from itertools import combinations

import pytest

from sangar.games.over_the_top.generator import THEMES, generate_table
from tests.games.over_the_top.fair_tables import (
    assert_playable,
    assert_the_same_after_a_half_turn,
    ground,
    read,
)

SEEDS = [*range(24), -1, 10**30]
table = cache(generate_table)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_generated_table_is_fair_and_playable(seed):
    scenario = read(table(seed))
    assert_the_same_after_a_half_turn(scenario)
    assert_playable(scenario)
    assert scenario.rules.army_breaks
    assert len(scenario.objectives) == 3


@pytest.mark.parametrize("seed", SEEDS)
def test_only_trenches_run_into_each_other(seed):
    pieces = [(piece.kind.id, ground(piece.shape)) for piece in read(table(seed)).terrain]
    met = {(a, b) for (a, one), (b, other) in combinations(pieces, 2) if one.intersects(other)}
    assert met <= {("trench", "trench")}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_table_is_named_in_both_languages_with_its_seed(seed):
    data = table(seed)
    assert all(data["title"][language].endswith(f" {seed}") for language in ("en", "es"))
    assert "ott." not in json.dumps(data)


def test_seeds_differ_and_reach_every_theme():
    assert len({str(table(seed)["terrain"]) for seed in SEEDS}) == len(SEEDS)
    assert len({table(seed)["briefing"]["en"] for seed in SEEDS}) == len(THEMES)


def test_a_seed_names_the_same_table_everywhere():
    """Players pass seeds to each other, so a change here changes their tables."""
    terrain = json.dumps([table(seed)["terrain"] for seed in SEEDS])
    assert hashlib.sha256(terrain.encode()).hexdigest()[:16] == "815c65217677c4b2"
