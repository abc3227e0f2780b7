import os
import subprocess
import sys

import pytest

import sangar
from sangar import catalog

SCENARIOS = [s.id for s in sangar.scenarios() if s.game == "over-the-top"]


@pytest.mark.parametrize("id", SCENARIOS)
def test_recruit_and_regular_play_every_built_in_scenario_to_the_end(id):
    match = catalog.start(id, seed=1)
    bots = dict(zip(match.game.sides, map(catalog.bot, ("recruit", "regular")), strict=True))
    verbs = {side: set() for side in bots}
    while side := match.to_act:
        match.order(order := bots[side].choose(match))
        verbs[side].add(order.split()[0])
    assert all("shoot" in used for used in verbs.values())
    assert any("move" in used for used in verbs.values())
    assert [bot.failures for bot in bots.values()] == [0, 0]


@pytest.mark.parametrize("level", ["regular", "veteran"])
def test_it_answers_wherever_random_play_leads(level):
    match, random, bot = catalog.start("raid", seed=2), catalog.bot("random", 2), catalog.bot(level)
    phases = set()
    while match.to_act:
        if match.log.number % 3 == 0:
            match.preview(bot.choose(match))
            phases.add(match.state.phase)
        match.order(random.choose(match))
    assert {"movement", "shooting", "combat"} <= phases
    assert bot.failures == 0


PLAY = """
import sys
from sangar import catalog
from sangar.games.over_the_top.bots.veteran import Veteran
Veteran.work //= 8
for seed in map(int, sys.argv[1:]):
    match, orders = catalog.start("raid", seed=seed), []
    while match.to_act and match.state.turn < 3:
        level = ("recruit", "regular", "veteran")[len(orders) % 3]
        orders.append(catalog.bot(level, f"{seed}/{len(orders)}").choose(match))
        match.order(orders[-1])
print(orders)
"""


def test_a_game_repeats_in_another_process_that_has_played_before():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", PLAY, *seeds],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        for hash_seed, seeds in (("1", ["3"]), ("2", ["4", "3"]))
    )
    assert b"shoot" in first
    assert first == second
