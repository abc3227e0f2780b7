import sys

import pytest

from benchmarks import balance
from sangar.i18n import catalogue

PREFIXES = {"afrika-korps": "ak", "over-the-top": "ott"}


@pytest.mark.parametrize("game", balance.PRINTED)
def test_every_event_that_shows_a_printed_rule_exists(game):
    for event in " ".join(balance.PRINTED[game].values()).split():
        assert f"{PREFIXES[game]}.event.{event}" in catalogue()


@pytest.mark.parametrize(
    ("id", "share", "draws", "met"),
    [
        ("serre", 0.65, 29, True),
        ("serre", 0.655, 0, False),
        ("serre", 0.345, 0, False),
        ("serre", 0.5, 30, False),
        ("no-mans-land", 0.5, 90, True),
    ],
)
def test_the_aim_is_met_up_to_its_limits(id, share, draws, met):
    points = {"german": {"value": share}, "british": {"value": 1 - share}}
    record = {"games": 100, "draws": draws, "means": {"points": points}}
    assert balance.meets_the_aim(id, record) == met


def test_runs_that_share_a_folder_are_reported_together(tmp_path, monkeypatch, capsys):
    common = ["--games", "1", "--bots", "recruit", "passer", "--records", str(tmp_path)]
    for id, seed in (("girba", "7"), ("raid", "9")):
        monkeypatch.setattr(sys, "argv", ["balance", id, "--first-seed", seed, *common])
        capsys.readouterr()
        balance.main()
    printed = capsys.readouterr().out
    assert "| `girba` | 7 to 7 | `axis` | 1 | 0 | 0 | 100% (21 to 100) | missed |" in printed
    assert "| `raid` | 9 to 9 | `german` | 1 | 0 | 0 |" in printed
    assert "| 1. Nations | 2 |" in printed
    assert "With no events: 2. Command across armies; 3. Surrender;" in printed
