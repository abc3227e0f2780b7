from pathlib import Path

import pytest

from sangar.catalog import scenarios, start


@pytest.fixture(autouse=True)
def _army(_in_english_beside_a_scenario):
    Path("army.csv").write_text("unit,leader,weapons\nveterans,yes,artillery\nlight,no,\n")


def test_every_built_in_scenario_is_listed_with_its_sides(sangar):
    listed = sangar("scenarios --json").json
    assert [row["id"] for row in listed] == [scenario.id for scenario in scenarios()]
    assert listed[0]["sides"] == list(start(listed[0]["id"]).summary()["score"])
    assert listed[0]["id"] in sangar("scenarios").out


def test_one_army_gives_one_object_with_its_points(sangar):
    run = sangar("check army.csv --json")
    assert (run.status, run.json["points"], run.json["units"]) == (0, 160, 2)


def test_check_says_what_it_passed_over_in_a_list_and_in_the_scenario_that_names_it(sangar):
    Path("army.csv").write_text("unit,leader,weapons,cost\nlight,no,,30\n")
    Path("s.toml").write_text('game = "over-the-top"\nsides = { a.army = "Army.csv", b = {} }')
    said = "army.csv, row 1: Passed over the column “cost”."
    assert sangar("check army.csv").out.splitlines()[1].strip() == said
    assert sangar("check s.toml --json").json["passed_over"] == [said]


def test_an_army_may_cost_the_limit_and_no_more(sangar):
    assert sangar("check army.csv --points 160").status == 0
    over = sangar("check army.csv --points 159 --json")
    assert (over.status, over.json["valid"], over.json["points"]) == (1, False, 160)


def test_every_file_is_checked_even_after_a_bad_one(sangar):
    start("skirmish.toml").save("game.json")
    run = sangar("check lost.toml skirmish.toml army.csv game.json")
    assert run.status == 1
    assert run.err.startswith("lost.toml: ")
    assert run.out.splitlines() == [
        "skirmish.toml: a valid scenario, “Skirmish” (over-the-top).",
        "army.csv: a valid army of 2 units and 160 points.",
        "game.json: a valid saved game, “Skirmish” (over-the-top).",
    ]


def test_several_files_give_a_list(sangar):
    run = sangar("check lost.toml skirmish.toml --json")
    assert run.status == 1
    assert [report["valid"] for report in run.json] == [False, True]
    assert "no such file" in run.json[0]["faults"][0]
