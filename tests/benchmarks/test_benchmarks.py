"""Each benchmark runs and measures what it says. No figure is judged here."""

from functools import partial

import pytest

from benchmarks import memory, review, scaling, speed
from sangar import catalog
from tests.review import blunders
from tests.simulation.skirmishes import AFRIKA_KORPS, OVER_THE_TOP


def test_speed_gives_three_ratios_for_both_games(tmp_path, monkeypatch, capsys):
    for name, text in (("afrika-korps", AFRIKA_KORPS), ("over-the-top", OVER_THE_TOP)):
        (tmp_path / f"{name}.toml").write_text(text, "utf-8")
    monkeypatch.setattr(speed, "SCENARIOS", tmp_path)
    monkeypatch.setattr(speed, "CHESS_GAMES", 2)
    speed.main(["--rounds", "2", "--bot", "recruit"])
    header, *rows = capsys.readouterr().out.splitlines()
    assert header.split() == ["chess", "afrika-korps", "over-the-top"]
    figures = [[float(cell) for cell in row.split()[-3:]] for row in rows[:6]]
    (orders, games, copies), (per_second, _, microseconds) = figures[:3], figures[3:]
    assert orders[0] == games[0] == copies[0] == 1
    assert min(per_second + microseconds) > 0
    for ratios, measured in ((orders, per_second), (copies, microseconds)):
        assert ratios == pytest.approx([n / measured[0] for n in measured], rel=0.05, abs=0.02)


def test_the_ratios_are_the_right_way_up():
    said = speed.report({"chess": speed.Costs(1, 1, 1), "ours": speed.Costs(4, 30, 2)})
    assert [float(row.split()[-1]) for row in said.splitlines()[1:4]] == [0.25, 30, 2]


@pytest.mark.parametrize("game", scaling.LAYOUTS)
def test_the_large_scenario_has_ten_times_the_pieces_and_ground(game):
    def size(down, across):
        read = catalog.read_scenario(scaling.scenario(game, down, across))
        data = read.document
        width, depth = data.get("table") or (data["map"]["columns"], data["map"]["rows"])
        return len(catalog.GAMES[game].simulation.units(read)), width * depth

    assert size(scaling.DOWN, scaling.ACROSS) == tuple(10 * n for n in size(1, 1))


def test_scaling_compares_the_same_orders_in_both_games(capsys):
    scaling.main(["--rounds", "1", "--bot", "recruit", "--orders", "30"])
    rows = [row.split() for row in capsys.readouterr().out.splitlines() if "any order" in row]
    assert [row[2] for row in rows] == ["30", "30"]


def test_memory_is_read_from_the_worker_after_each_game(tmp_path, capsys):
    (tmp_path / "trench.toml").write_text(OVER_THE_TOP, "utf-8")
    memory.main([str(tmp_path / "trench.toml"), "--games", "3", "--bot", "random"])
    sizes = [row.split()[3] for row in capsys.readouterr().out.splitlines() if "after game" in row]
    assert [float(size) > 5 for size in sizes] == [True] * 3


def test_a_review_is_timed_and_its_mistakes_are_played_out(tmp_path, monkeypatch, capsys):
    (file := tmp_path / "trench.toml").write_text(OVER_THE_TOP, "utf-8")
    monkeypatch.setattr(review, "analyse", partial(review.analyse, effort=0.01))
    review.times([str(file)])
    assert "Median" in capsys.readouterr().out
    [mistake] = blunders.reviewed(blunders.passes_a_turn).mistakes
    assert review.played_out(mistake, trials=2) == 1
