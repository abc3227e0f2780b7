"""The search for the best army, for a few rounds on a small table. No price is judged here."""

from random import Random

import pytest

from benchmarks import armies
from sangar.games.over_the_top.files.type_lists import built_in
from sangar.games.over_the_top.rules.army import USUAL_POINTS, cost

TYPES = built_in("1917")
HORSE = TYPES.units["cavalry"].points
SMALL = """
game = "over-the-top"
table = [120, 70]
turns = 1
objectives = [{ outline = [[50, 30], [70, 30], [70, 40], [50, 40]] }]
sides = { a = { edge = "north" }, b = {} }
"""


def test_runs_add_together_and_never_repeat_a_seed(tmp_path, capsys):
    (ground := tmp_path / "small.toml").write_text(SMALL)
    options = ["--grounds", str(ground), "--records", str(tmp_path), "--candidates", "20"]
    duel = ["duel", "4 tank", "1 light/3"]
    for step in (["fit"], ["search"], duel, duel):
        armies.main([*step, "--games", "1", *options])
    games = armies.Runs(TYPES, [], tmp_path).games
    assert len({game.seed for game in games}) == 4
    assert [tuple(game.armies) for game in games[2:]] == [("4 tank", "1 light/3")] * 2
    assert min(game.margin for game in games[2:]) >= 0
    assert "from 2 games" in capsys.readouterr().out


def test_the_search_finds_a_type_that_wins_more_than_its_price():
    runs, random = armies.Runs(TYPES, [], None), Random(0)
    for seed in range(150):
        pair = [armies.field_army(TYPES, random.randint(400, 600), random) for _ in "ab"]
        ours, theirs = (cost(army) + HORSE * armies.counts(army)["cavalry"] for army in pair)
        margin = armies.MARGIN_PER_POINT * (ours - theirs)
        texts = tuple(map(armies.written, pair))
        runs.games.append(armies.Game("fit", "", "", seed, texts, 0.5, margin, 0))
    worth = {
        id: int(text.split()[0]) / (price or 1) for id, price, text in [*armies.worths(runs)][1:]
    }
    assert worth["`cavalry`"] / worth["`infantry`"] == pytest.approx(2, rel=0.1)
    _, (_, best, _), *_ = armies.best_armies(runs, armies.candidates(TYPES, 100))
    assert armies.counts(armies.read(best, TYPES))["cavalry"] * HORSE > 0.8 * USUAL_POINTS
