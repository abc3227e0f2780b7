"""A scenario that could not be started or won shows why, at its place, and cannot be shelved."""

import pytest

from tests.workshop.bench import manned


def only_flaw(bench):
    [flaw] = bench.look()["flaws"]
    assert bench.shelve().status_code == 422
    return flaw


def test_a_side_with_no_units(desert):
    desert.place("axis", "INF", "0101")
    desert.place("commonwealth", "captain", "0505")
    flaw = only_flaw(desert)
    assert (flaw["about"], flaw["view"]["page"]) == ("Commonwealth", ["forces", "commonwealth"])


def test_an_army_with_no_units(table):
    table.use("set", ("sides", "british", "units"), [])
    assert only_flaw(table)["about"] == "Britain"


def test_an_objective_in_the_sea(desert):
    manned(desert).use("aim", along=["0505"])
    desert.use("paint", value="ocean", along=["0504", "0506"])
    flaw = only_flaw(desert)
    assert flaw["spots"] == [desert.spot("0505")]
    assert flaw["view"]["selected"] == ["objectives", 0]


def test_a_zone_too_small(desert):
    manned(desert).use("spread", ("sides", "axis", "zone"), along=["0303"])
    desert.use("add", ("sides", "axis", "pieces"), {"nation": "german", "type": "INF", "count": 4})
    flaw = only_flaw(desert)
    assert flaw["text"].startswith("The zone has no room")
    assert flaw["spots"] == [desert.spot("0303")]


def test_a_bad_value_leads_to_its_counter(desert):
    manned(desert).use("unit", ("german", "PzIV", "move"), 99)
    assert only_flaw(desert)["view"]["page"] == ["values", "units", "german", "PzIV"]


def test_an_outline_that_crosses_itself(table):
    table.use("box", value="building", along=[(10, 10), (30, 30)])
    table.use("move", ("terrain", 0, "outline", 0), along=[(10, 10), (50, 20)])
    flaw = only_flaw(table)
    assert (flaw["about"], flaw["spots"]) == ("Building", [[300, 225]])


def test_a_unit_dropped_on_another_is_one_fault(table):
    for _ in range(2):
        table.use("enlist", ("sides", "german", "units"), "light", [(50, 50)])
    assert only_flaw(table)["view"]["selected"] == ["sides", "german", "units", 1]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("set", ["turns"], 0), "1 or more"),
        (("set", ["map", "columns"], 10**6), "99 at most"),
        (("set", ["map"], "elsewhere.toml"), "cannot name another file"),
        (("move", ["objectives", 7], None, ["0101"]), "no longer fits"),
        (("juggle",), "no longer fits"),
    ],
)
def test_an_edit_that_would_break_the_draft_is_refused(desert, edit, message):
    reply = desert.attempt(*edit)
    assert reply.status_code == 422
    assert message in reply.json()["message"]


def test_a_term_of_victory_that_cannot_be_met_in_the_desert(desert):
    desert.place("axis", "INF", "0101")
    desert.place("commonwealth", "Matilda", "0505")
    desert.use("set", ("margin",), 3)
    [flaw] = desert.look()["flaws"]
    assert (flaw["view"]["page"], flaw["text"][:23]) == (["victory"], "Commonwealth cannot win")
    desert.use("set", ("conditions",), [{"side": "axis", "points": 1, "inflicts": 9}])
    assert desert.look()["flaws"][0]["view"]["selected"] == ["conditions", 0]


def test_a_starting_score_that_the_objectives_cannot_equal(table):
    table.use("set", ("objectives",), [{"outline": [[50, 50], [60, 50], [60, 60]]}])
    table.use("set", ("sides", "german", "score"), 5)
    [flaw] = table.look()["flaws"]
    assert (flaw["view"]["page"], "Britain would score 1" in flaw["text"]) == (["victory"], True)
