import pytest

from benchmarks import ladder
from tests.simulation.skirmishes import OVER_THE_TOP


@pytest.fixture
def trench(tmp_path):
    (tmp_path / "trench.toml").write_text(OVER_THE_TOP, "utf-8")
    return str(tmp_path / "trench.toml")


def test_the_recruit_beats_the_passer_from_either_side(trench, capsys):
    ladder.main(["recruit", "passer", trench, "--seeds", "2", "--first-seed", "5", "--jobs", "1"])
    out = capsys.readouterr().out
    assert "seeds    5 to 6," in out
    assert "4: 4 won, 0 drawn, 0 lost" in out
    assert "as british 2 won, 0 lost; as german 2 won, 0 lost" in out
    assert "shoot" in out


def test_a_draw_is_half_a_point(trench):
    said = ladder.report(ladder.play_ladder(("passer", "passer"), [trench], range(5), jobs=1))
    assert "points   50.0% (95% interval 23.7% to 76.3%)" in said
    assert "wins     0.0%" in said


def test_the_time_limit_ends_it(trench):
    played = ladder.play_ladder(("random", "random"), [trench], range(10**6), minutes=0, jobs=1)
    assert not played.complete
    assert "No seed was played" in ladder.report(played)


@pytest.mark.parametrize("fog", [False, True])
def test_fog_is_played_only_when_asked_for(trench, fog):
    played = ladder.play_ladder(("passer", "passer"), [trench], range(1), jobs=1, fog=fog)
    assert [bool(variant.game.fog) for variant in played.totals[0].batch.variants] == [fog, fog]


def test_several_scenarios_add_up(trench, capsys):
    ladder.main(["recruit", "passer", trench, trench, "--seeds", "1", "--jobs", "1"])
    out = capsys.readouterr().out
    assert "on 2 scenarios" in out
    assert "as british 2 won, 0 lost; as german 2 won, 0 lost" in out
