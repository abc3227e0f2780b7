"""A scenario that could not be started or won shows why, at its place, and cannot be saved."""

import pytest

from tests.server.editing import with_forces


def only_fault(draft):
    [fault] = draft.view()["faults"]
    assert draft.save().status_code == 422
    return fault


def test_a_side_with_no_units(ak_draft):
    ak_draft.place("axis", "INF", "0101")
    ak_draft.place("commonwealth", "captain", "0505")
    fault = only_fault(ak_draft)
    assert (fault["about"], fault["view"]["page"]) == ("Commonwealth", ["forces", "commonwealth"])


def test_an_army_with_no_units(ott_draft):
    ott_draft.use("set", ("sides", "british", "units"), [])
    assert only_fault(ott_draft)["about"] == "Britain"


def test_an_objective_in_the_sea(ak_draft):
    with_forces(ak_draft).use("objective", along=["0505"])
    ak_draft.use("paint", value="ocean", along=["0504", "0506"])
    fault = only_fault(ak_draft)
    assert fault["points"] == [ak_draft.point("0505")]
    assert fault["view"]["selected"] == ["objectives", 0]


def test_a_zone_too_small(ak_draft):
    with_forces(ak_draft).use("add-hexes", ("sides", "axis", "zone"), along=["0303"])
    ak_draft.use(
        "add", ("sides", "axis", "pieces"), {"nation": "german", "type": "INF", "count": 4}
    )
    fault = only_fault(ak_draft)
    assert fault["text"].startswith("The zone has no room")
    assert fault["points"] == [ak_draft.point("0303")]


def test_a_bad_value_leads_to_its_counter(ak_draft):
    with_forces(ak_draft).use("unit", ("german", "PzIV", "move"), 99)
    assert only_fault(ak_draft)["view"]["page"] == ["values", "units", "german", "PzIV"]


def test_an_outline_that_crosses_itself(ott_draft):
    ott_draft.use("box", value="building", along=[(10, 10), (30, 30)])
    ott_draft.use("move", ("terrain", 0, "outline", 0), along=[(10, 10), (50, 20)])
    fault = only_fault(ott_draft)
    assert (fault["about"], fault["points"]) == ("Building", [[300, 225]])


def test_a_unit_dropped_on_another_is_one_fault(ott_draft):
    for _ in range(2):
        ott_draft.use("add-unit", ("sides", "german", "units"), "light", [(50, 50)])
    assert only_fault(ott_draft)["view"]["selected"] == ["sides", "german", "units", 1]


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
def test_an_edit_that_would_break_the_draft_is_refused(ak_draft, edit, message):
    reply = ak_draft.attempt(*edit)
    assert reply.status_code == 422
    assert message in reply.json()["message"]


def test_a_term_of_victory_that_cannot_be_met_in_afrika_korps(ak_draft):
    ak_draft.place("axis", "INF", "0101")
    ak_draft.place("commonwealth", "Matilda", "0505")
    ak_draft.use("set", ("margin",), 3)
    [fault] = ak_draft.view()["faults"]
    assert (fault["view"]["page"], fault["text"][:23]) == (["victory"], "Commonwealth cannot win")
    ak_draft.use("set", ("conditions",), [{"side": "axis", "points": 1, "inflicts": 9}])
    assert ak_draft.view()["faults"][0]["view"]["selected"] == ["conditions", 0]


def test_a_starting_score_that_the_objectives_cannot_equal(ott_draft):
    ott_draft.use("set", ("objectives",), [{"outline": [[50, 50], [60, 50], [60, 60]]}])
    ott_draft.use("set", ("sides", "german", "score"), 5)
    [fault] = ott_draft.view()["faults"]
    assert (fault["view"]["page"], "Britain would score 1" in fault["text"]) == (["victory"], True)
