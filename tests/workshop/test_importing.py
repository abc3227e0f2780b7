"""Spreadsheets brought into the editor and the army builder."""

from base64 import b64encode

from tests.files.workbooks import workbook
from tests.workshop.bench import Bench


def file(content):
    return {"name": "mine", "content": b64encode(content).decode()}


def test_a_unit_list_joins_the_drafts_own_rows_and_what_was_passed_over_is_shown(client):
    bench = Bench.opening(client, "blank/afrika-korps")
    bench.use("unit", ("british", "INF", "move"), 9)
    bench.use("unit", ("british", "Matilda", "move"), 9)
    sketch = bench.use("import", ("units",), file(b"Nation,Type,AT,MP,Cost\nUK,Matilda,7,2,30"))
    assert [(row["type"], row["move"], row.get("anti_tank")) for row in bench.data["units"]] == [
        ("INF", 9, None),
        ("Matilda", 2, 7),
    ]
    assert sketch["widgets"][1]["label"] == "mine, row 1: Passed over the column “Cost”."


def test_a_workbook_brings_the_open_chart_and_the_others_that_it_names(client):
    bench = Bench.opening(client, "blank/afrika-korps")
    content = workbook(
        Sheet1=[["Die", "1+"], ["1-6", "X"]], Terrain=[["Terrain", "Foot"], ["Clear", 2]]
    )
    bench.use("import", ("assault",), file(content))
    bench.place("axis", "INF", "0101")
    bench.place("commonwealth", "INF", "0505")
    charts = bench.scenario().charts
    assert (charts.assault.rows[3], charts.costs["clear"]["foot"]) == (("X",), 12)
    assert len(bench.data["charts"]["terrain"]) == 1


def test_a_faulty_table_is_refused_by_its_column(client):
    bench = Bench.opening(client, "blank/afrika-korps")
    reply = bench.attempt("import", ("terrain",), file(b"Terrain,Foot,Camels\nclear,1,2"))
    assert 400 <= reply.status_code < 500
    assert "mine, row 1: The column “Camels”" in reply.text


def test_the_army_builders_import_says_what_it_passed_over(client):
    text = "Unit,Leader,Weapons\nLight\nTotal,,30"
    reply = client.post("/ui/armies/over-the-top/import?name=mine", content=text).json()
    assert [unit["type"] for unit in reply["units"]] == ["light"]
    assert reply["passed_over"] == ["mine, row 3: Passed over the row “Total”."]
