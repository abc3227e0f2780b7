"""The benchmark plays on the real controls, and a kept destination saves its taps."""

import re

from benchmarks import taps


def test_the_second_turn_of_an_advance_takes_under_half_the_taps_of_the_first(browser, capsys):
    taps.main(["serre", "--seeds", "1", "--turns", "2"], browser)
    first, second = map(int, re.findall(r"By turn: (\d+) (\d+)", capsys.readouterr().out)[0])
    assert 0 < 2 * second < first
