"""Unit types and their values."""

from base64 import b64encode

import pytest

from tests.files.workbooks import workbook
from tests.server.editing import flat, with_forces

ITALIANS = ("values", "units", "italian")


def press(draft, shown, start):
    [edit] = [w["edit"] for w in shown["widgets"] if w.get("label", "").startswith(start)]
    return draft.use(edit["tool"], edit["keys"], edit["value"])


@pytest.mark.parametrize("name", ["Captain", "MAJOR", "x" * 41, "-"])
def test_a_name_that_no_type_may_have_is_refused(ak_draft, name):
    assert "needs a name" in ak_draft.attempt("add-unit", ("italian",), name).json()["message"]


@pytest.mark.parametrize("name", ["L6/40", "L6  40", "007", "+", "🐪", "İ", "a.b[1]"])
def test_a_type_of_any_name_is_removed_without_its_neighbour(ak_draft, name):
    for type in ("L6 41", "*", name):
        ak_draft.use("add-unit", ("italian",), type)
    tile = [w for w in ak_draft.view(*ITALIANS)["widgets"] if w["kind"] == "tile"][-1]
    press(ak_draft, ak_draft.view(*tile["page"]), "Remove")
    assert [row["type"] for row in ak_draft.data["units"]] == ["L6 41", "*"]


@pytest.mark.parametrize(
    "row",
    [
        {"nation": "italian", "type": "Captain"},
        {"nation": "italian", "type": ""},
        {"nation": "martian", "type": "Tripod"},
        {"nation": "italian", "type": "inf", "move": 5},
        {"move": 5},
    ],
)
def test_a_faulty_type_from_a_file_is_removed_where_its_fault_leads(ak_draft, row):
    with_forces(ak_draft).data["units"] = [{"nation": "italian", "type": "INF", "move": 4}, row]
    page = ak_draft.view()["faults"][0]["view"]["page"]
    assert press(ak_draft, ak_draft.view(*page), "Remove")["faults"] == []
    assert ak_draft.data["units"] == [{"nation": "italian", "type": "INF", "move": 4}]


@pytest.mark.parametrize("column", ["move", "steps", "direct_range", "anti_tank", "armour"])
def test_a_bad_unit_value_names_its_field(ak_draft, column):
    [fault] = with_forces(ak_draft).use("unit", ("italian", "INF", column), 999)["faults"][:1]
    fields = flat(ak_draft.view(*fault["view"]["page"])["widgets"])
    [label] = [w["label"] for w in fields if w.get("value") == 999]
    assert fault["about"] == f"INF · {label}"


def test_a_bad_chart_value_names_its_cell(ak_draft):
    [fault] = with_forces(ak_draft).use("named", ("terrain", "wadi", "foot"), "soft")["faults"]
    assert fault["about"] == "Movement costs · wadi · foot"


def file(content):
    return {"name": "mine", "content": b64encode(content).decode()}


def test_a_unit_list_joins_the_drafts_own_rows_and_what_was_passed_over_is_shown(ak_draft):
    ak_draft.use("unit", ("british", "INF", "move"), 9)
    ak_draft.use("unit", ("british", "Matilda", "move"), 9)
    shown = ak_draft.use("import", ("units",), file(b"Nation,Type,AT,MP,Cost\nUK,Matilda,7,2,30"))
    assert [(row["type"], row["move"], row.get("anti_tank")) for row in ak_draft.data["units"]] == [
        ("INF", 9, None),
        ("Matilda", 2, 7),
    ]
    assert shown["widgets"][1]["label"] == "mine, row 1: Passed over the column “Cost”."


def test_a_workbook_brings_the_open_chart_and_the_others_that_it_names(ak_draft):
    content = workbook(
        Sheet1=[["Die", "1+"], ["1-6", "X"]], Terrain=[["Terrain", "Foot"], ["Clear", 2]]
    )
    ak_draft.use("import", ("assault",), file(content))
    ak_draft.place("axis", "INF", "0101")
    ak_draft.place("commonwealth", "INF", "0505")
    charts = ak_draft.scenario().charts
    assert (charts.assault.rows[3], charts.costs["clear"]["foot"]) == (("X",), 12)
    assert len(ak_draft.data["charts"]["terrain"]) == 1


def test_a_faulty_table_is_refused_by_its_column(ak_draft):
    reply = ak_draft.attempt("import", ("terrain",), file(b"Terrain,Foot,Camels\nclear,1,2"))
    assert 400 <= reply.status_code < 500
    assert "mine, row 1: The column “Camels”" in reply.text
