"""`sangar review`, and playing on from one of its moments."""

import re
import shutil
from functools import partial
from pathlib import Path

import pytest

from sangar.cli import review
from tests.review import blunders

SAVES = Path(__file__).parents[1] / "saves"


@pytest.fixture(autouse=True)
def _lost_game(_in_english_beside_a_scenario, monkeypatch):
    monkeypatch.setattr(review, "analyse", partial(review.analyse, effort=blunders.EFFORT))
    blunders.played(blunders.leaves_the_fort()).save("lost.json")


def test_json_has_the_chances_and_the_mistakes(sangar):
    found = sangar("review lost.json --json --report lost.html").json
    assert found["chances"][0] > 0.5
    assert len(found["chances"]) == len(found["luck"]) == len(found["turns"])
    worst = found["mistakes"][0]
    assert (worst["side"], worst["order"]) == ("commonwealth", "move a 0405 0305 0205")
    assert 0.2 < worst["cost"] <= 1
    assert "Battle report" in Path("lost.html").read_text("utf-8")


def test_the_command_that_it_prints_tries_the_decision_again_and_spares_the_save(sangar):
    before = Path("lost.json").read_bytes()
    again = re.search("from here: sangar (.*)", sangar("review lost.json").out)[1]
    summary = sangar(f"{again} --json").json
    assert (summary["to_act"], summary["pieces"]["a"]["at"]) == ("commonwealth", "0505")
    assert sangar(f"{again} --save lost.json").status == 1
    assert sangar("review lost.json --report lost.json").status == 1
    assert Path("lost.json").read_bytes() == before


def test_a_moment_must_be_one_of_a_saved_battle(sangar):
    assert "needs the saved game" in sangar("play raid --moment 3").err
    assert sangar("play lost.json --moment 999").status == 1


@pytest.mark.parametrize("name", ["battle", "desert", "arrivals", "export-finished"])
def test_a_save_of_the_first_release_is_reviewed(sangar, monkeypatch, name):
    monkeypatch.setattr(review, "analyse", partial(review.analyse, effort=0.01))
    shutil.copy(SAVES / "format-1" / f"{name}.json", "old.json")
    assert len(sangar("review old.json --json").json["chances"]) > 1


@pytest.mark.parametrize(
    ("save", "why"),
    [
        ("format-1/export-unfinished", "no orders"),
        ("format-2/afrika-korps-fog", "only when it is over"),
        ("campaign-1/desert", "This is a campaign"),
    ],
)
def test_what_cannot_be_reviewed_says_why(sangar, save, why):
    shutil.copy(SAVES / f"{save}.json", "other.json")
    status, out, err = sangar("review other.json")
    assert (status, out) == (1, "")
    assert err.startswith("other.json: ")
    assert why in err
