import pytest

from benchmarks import desert


def test_the_table_counts_each_game_once(capsys):
    desert.main(["raid", "--games", "2"])
    row = next(line for line in capsys.readouterr().out.splitlines() if "`raid`" in line)
    assert sum(map(int, row.split("|")[2:5])) == 2


@pytest.mark.parametrize(("wins", "met"), [(34, False), (35, True), (65, True), (66, False)])
def test_the_aim_holds_for_both_roles(wins, met):
    assert desert.meets_the_aim([1] * wins + [0] * (100 - wins)) == met
