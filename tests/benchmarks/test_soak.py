import re
from random import Random

import pytest

from benchmarks import soak
from sangar import catalog
from sangar.games.afrika_korps.files.schema import RulesEntry as DesertRules
from sangar.games.over_the_top.files.schema import RulesEntry as TableRules
from tests.campaigns.small import LANE
from tests.conformance.playing import FOLDER

SHORT = str(FOLDER / "over-the-top.toml")


@pytest.mark.parametrize(
    ("game", "rules"), [("over-the-top", TableRules), ("afrika-korps", DesertRules)]
)
def test_every_rule_option_is_varied(game, rules):
    drawn = [soak.options(game, Random(seed)) for seed in range(20)]
    assert all(len({str(each[key]) for each in drawn}) > 1 for key in rules.model_fields)


def test_every_scenario_can_be_read_under_its_options():
    names = [name.replace(soak.GENERATED, "table-1") for name in soak.every_scenario()]
    games = [catalog.read_scenario(soak.varied(name, seed)) for seed, name in enumerate(names)]
    assert {game.id for game in games} == set(catalog.GAMES)


def test_two_processes_play_and_check_their_games(capsys):
    assert soak.main([SHORT, "--games", "2", "--jobs", "2"]) == 0
    *games, club, total = capsys.readouterr().out.splitlines()
    assert re.search("2 played again by teams, with [1-9][0-9]+ entries and [1-9][0-9]* acts", club)
    assert f"2 games of 1 scenarios, {sum(int(g.split()[3]) for g in games)} orders" in total


def test_a_failure_is_told_with_the_seed_that_repeats_it(capsys, monkeypatch):
    def too_long(game, folder):
        pytest.fail(f"{len(game.steps)} steps")

    monkeypatch.setattr(soak, "CHECKS", [too_long])
    assert soak.main([SHORT, "--seed", "6", "--games", "2", "--jobs", "1"]) == 1
    said = capsys.readouterr().out
    assert said.endswith("2 failed 6 7\n")
    assert "--seed 7 --games 1" in said
    assert soak.checked_game([SHORT], 7).failures[0] in said


def test_no_game_starts_once_the_time_is_up(capsys):
    assert soak.main(["--minutes", "1e-12", "--jobs", "1"]) == 0
    assert capsys.readouterr().out.splitlines()[-1].startswith("0 games")


def test_a_campaign_s_battle_is_played_and_its_record_checked(monkeypatch):
    monkeypatch.setattr(soak, "CHECKS", [])
    outcome = soak.checked_game([str(LANE)], 1)
    assert (outcome.orders > 0, outcome.failures) == (True, [])
    monkeypatch.setattr(soak.saves, "written", lambda *_: {"campaign_format": 1})
    assert soak.checked_game([str(LANE)], 1).failures[0].startswith("in its campaign")
