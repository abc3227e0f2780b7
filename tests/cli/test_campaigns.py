"""Campaigns on the command line: check, play, print and simulate."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from tests.campaigns.small import FOLDER
from tests.printing.reading import pages_of

BOTS = "--bot british=recruit --bot german=recruit"


@pytest.fixture(autouse=True)
def _lane(tmp_path):
    (tmp_path / "c").mkdir()
    for name in ("lane.toml", "skirmish.toml"):
        shutil.copy(FOLDER / name, tmp_path / "c")


def test_check_describes_a_campaign_and_names_its_faults(sangar):
    assert sangar("check c/lane.toml").out == (
        "c/lane.toml: a valid campaign of 3 battles, “The lane” (over-the-top).\n"
    )
    text = Path("c/lane.toml").read_text("utf-8")
    Path("c/bad.toml").write_text(text.replace(', draw = "ford"', ""), "utf-8")
    run = sangar("check c/bad.toml --lang es")
    assert run.status == 1
    assert "bad.toml, battles[1].next: Nada dice qué sigue al resultado «draw»" in run.err


def test_a_person_chooses_a_force_leaves_in_mid_battle_and_goes_on_to_the_end(sangar):
    typed = ["field one", "rest two", "field one", "replace one 1", "story one", "fight", "quit"]
    run = sangar("play c/lane.toml --bot german=recruit --seed 1 --save c.json", typed)
    assert "It begins at a farm." in run.out
    assert "no place left for No. 1" in run.err
    assert "takes 1 point of replacements, and there are 0" in run.err
    assert 'No. 1 "Platoon" (B1)' in sangar("play c.json", ["position", "quit"]).out
    assert json.loads(Path("c.json").read_text("utf-8"))["musters"]["british"]["fielded"] == ["one"]

    shutil.rmtree("c")
    typed = ["concede", "combatir", "concede", "fight", "concede"]
    run = sangar("play c.json --save c.json --json", typed)
    assert [battle["id"] for battle in run.json["battles"]] == ["farm", "ford", "ridge"]
    assert (run.json["result"], run.json["next"]) == ("german", None)
    assert "Germany wins: The lane is shut" in run.err
    assert "after 3 battles" in sangar("check c.json").out


def test_a_campaign_that_is_cut_off_is_rescued_whole(sangar):
    run = sangar("play c/lane.toml --bot german=recruit", ["fight", "concede"])
    [rescued] = Path("home").rglob("*.json")
    assert str(rescued) in run.err
    assert sangar(f"play {rescued} --json", piped="quit\n").json["next"] == "ford"


def test_a_save_cannot_choose_a_module_to_import(sangar):
    sangar("play c/lane.toml --bot german=recruit --save c.json", ["quit"])
    save = json.loads(Path("c.json").read_text("utf-8")) | {"bots": {"german": "os:getcwd"}}
    Path("c.json").write_text(json.dumps(save))
    run = sangar("play c.json", ["quit"])
    assert (run.status, "os:getcwd" in run.err) == (1, True)


def test_players_can_roll_their_own_dice(sangar):
    run = sangar("play c/lane.toml --dice 6,1,6,1 --json", piped="fight\nfight\nconcede\nquit\n")
    assert (run.status, len(run.json["battles"])) == (0, 1)


def test_simulate_plays_the_campaigns_that_play_does(sangar):
    options = "--games 3 --jobs 1 --bots recruit --json --csv out.csv"
    run = sangar(f"simulate c/lane.toml {options} --vary battles.ridge.points=4")
    report = run.json
    assert sum(report["wins"].values()) + report["draws"] == sum(report["endings"]) == 3
    assert report["battles"]["farm"]["games"] == report["battles"]["ridge"]["games"] == 3
    assert report["variants"][0]["changes"] == "battles.ridge.points=4"
    row = next(
        row
        for row in csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
        if row["seed"] == "2"
    )
    played = sangar(f"play c/lane.toml {BOTS} --seed 2 --json").json
    assert {battle["id"]: battle["result"] for battle in played["battles"]}.items() <= row.items()
    assert [str(n) for n in played["points"].values()] == [
        row["points_british"],
        row["points_german"],
    ]


def test_print_gives_the_route_and_a_roster_for_each_side(sangar):
    sangar(f"play c/lane.toml {BOTS} --seed 2 --save c.json")
    assert sangar("print c.json --out c.pdf").status == 0
    route, british, german = (page.text for page in pages_of(Path("c.pdf").read_bytes()))
    assert "The ford" in route
    assert "Muñoz's <A&B> Company" in british
    assert "Joins at The ridge." in british
    assert "Erster Zug. The farm: " in german
