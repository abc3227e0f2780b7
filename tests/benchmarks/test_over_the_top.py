"""The scripts that train and measure Over The Top's bots. No figure is judged here."""

import numpy as np
import pytest

from benchmarks import trenches
from benchmarks import tune_over_the_top as tuning
from benchmarks.training.over_the_top import battle
from sangar import catalog
from sangar.games.over_the_top.bots.networks import PATH, trained
from sangar.games.over_the_top.bots.outlook import layers


@pytest.fixture
def batch(monkeypatch):
    monkeypatch.setattr(tuning, "GAMES", 16)
    players = [tuning.Player(trained(), learns=True)] * 2
    return tuning.Batch(tuning.opening(battle(3)), players, np.random.default_rng(0))


def test_the_shipped_networks_are_as_the_tuner_writes_them():
    assert tuning.written(trained()) == PATH.read_text("utf-8")


def test_a_batch_is_played_out_and_gives_a_gradient_for_each_matrix(batch):
    networks = trained()
    assert set(batch.forecast.result.tolist()) <= {0, 0.5, 1}
    gradients = [*tuning.policy_gradients(networks, batch.steps, tuning.judged(batch, networks))]
    matrices = (*networks.goals, *networks.moves, *networks.charges)
    assert [each.shape for each in gradients] == [each.shape for each in matrices]
    assert all(np.isfinite(each).all() for each in gradients)
    assert all(each.any() for each in gradients[2:4])


def test_the_outlooks_gradient_leads_towards_its_lesson(batch):
    networks = tuning.deepcopy(trained())
    lesson = next(tuning.lessons(batch, networks, tuning.judged(batch, networks)))
    lesson = lesson._replace(outlook=np.full_like(lesson.outlook, 0.9))

    def error():
        return abs(layers(networks, *lesson[:3])[-1] - 0.9).mean()

    for n, matrix in enumerate((*networks.outlook, networks.units)):
        before = error()
        matrix += 0.003 * tuning.outlook_gradients(networks, lesson)[n]
        assert error() < before


def test_a_run_from_nothing_writes_networks_of_the_shipped_shape(tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "GAMES", 8)
    monkeypatch.setattr(tuning, "BATTLES", 1)
    tuning.main(["--afresh", "--minutes", "0.001", "--output", str(tmp_path / "new.toml")])
    new, shipped = trained(tmp_path / "new.toml"), trained()
    for ours, theirs in zip(new[:-1], shipped[:-1], strict=True):
        assert [each.shape for each in ours] == [each.shape for each in theirs]


@pytest.mark.parametrize("name", ["Swarm", "Lurker"])
def test_a_sparring_bot_plays_a_whole_game_with_no_illegal_order(name):
    match, verbs = catalog.start("raid", seed=1), set()
    bot = catalog.bot(f"benchmarks.sparring.over_the_top:{name}")
    while match.to_act:
        match.order(order := bot.choose(match))
        verbs.add(order.split()[0])
    assert bot.failures == 0
    assert {"deploy", "move", "shoot"} <= verbs


def test_trench_attacks_are_counted(capsys):
    trenches.main(["--games", "2"])
    *_, row, _, failures = capsys.readouterr().out.splitlines()
    assert sum(int(cell) for cell in row.split("|")[1:4]) == 2
    assert failures.endswith(": 0.")
