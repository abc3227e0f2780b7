import hashlib
import json
from functools import cache

import pytest

from sangar.games.over_the_top.files.checks import design_faults
from sangar.games.over_the_top.generator.trench_attack import GROUNDS, generate_trench_attack
from sangar.games.over_the_top.rules.edges import OPPOSITE
from tests.games.over_the_top.fair_tables import ground, read

SEEDS = range(20)
table = cache(generate_trench_attack)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_defender_can_stand_in_every_objective_and_the_attacker_has_more_points(seed):
    scenario = read(table(seed))
    defender, attacker = scenario.sides.values()
    assert design_faults(scenario) == []
    assert attacker.points > defender.points
    shelter = [ground(piece.shape) for piece in scenario.terrain if piece.hits_lost >= 2]
    for objective in scenario.objectives:
        held = ground(objective.outline).intersection(ground(defender.zone))
        assert max(held.intersection(piece).area for piece in shelter) > 8000
    assert "ott." not in json.dumps(table(seed))


def test_seeds_reach_every_kind_of_ground_and_every_edge():
    assert len({table(seed)["briefing"]["en"] for seed in SEEDS}) == len(GROUNDS)
    edges = {side.get("edge") for seed in SEEDS for side in table(seed)["sides"].values()}
    assert edges >= OPPOSITE.keys()


def test_a_seed_names_the_same_table_everywhere():
    terrain = json.dumps([table(seed)["terrain"] for seed in SEEDS])
    assert hashlib.sha256(terrain.encode()).hexdigest()[:16] == "ccd9de90011b7b24"
