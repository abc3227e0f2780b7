from collections import Counter
from pathlib import Path

import pytest

from benchmarks import ladder

BENCH = str(Path(ladder.__file__).parent / "scenarios" / "over-the-top.toml")


@pytest.mark.parametrize("opponent", ["random", "passer"])
def test_the_recruit_wins_from_either_side(opponent):
    tally = ladder.ladder("recruit", opponent, BENCH, range(1))
    assert tally.results == {"wins": 2}
    assert tally.orders.total() == len(tally.seconds)


def test_a_draw_is_half_a_point_and_the_interval_is_wilsons():
    tally = ladder.Tally(Counter(wins=80, draws=2, losses=18), Counter(move=2), [0.01, 0.01])
    assert "81.0% (95% interval 72.2% to 87.5%)" in ladder.report(tally)
