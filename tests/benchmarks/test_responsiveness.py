"""The benchmark runs, and waits for what it says. No time is judged here."""

import re

from benchmarks import responsiveness


def test_the_largest_desert_scenario_is_hill_209():
    assert responsiveness.largest("afrika-korps") == "medauuar"


def test_both_games_are_opened_and_tapped_beside_their_references(browser, monkeypatch, capsys):
    monkeypatch.setattr(responsiveness, "TAPS", 2)
    responsiveness.main(["raid", "girba", "--positions", "1", "--orders", "40"], browser)
    said = capsys.readouterr().out
    for label, samples in (("board ready", 1), ("empty page", 1), ("selection", 2)):
        assert len(re.findall(rf"{label} +{samples} +[1-9]\d* ms", said)) == 2
    assert [int(size) > 100 for size in re.findall(r"(\d+) kB", said)] == [True, True]
