"""The manual's examples load, and it names all that a user can write or read."""

import re
import tomllib
from pathlib import Path

from sangar import catalog
from sangar.files.document import Document
from sangar.files.schema import Schema
from sangar.games.afrika_korps.files import chart_files, schema, unit_list
from sangar.games.afrika_korps.notation import VERBS
from tests.games.afrika_korps.desert import desert

DOCS = Path(__file__).parents[3] / "docs"
FILES, API = ((DOCS / f"{page}.md").read_text("utf-8") for page in ("afrika-korps-files", "api"))
SCENARIOS, TABLES = FILES.split("## Spreadsheets")
SCENARIOS += (DOCS / "victory.md").read_text("utf-8")


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def named(text):
    return set(re.findall(r"`([\w-]+)", text))


def test_the_examples_load(tmp_path):
    data = tomllib.loads(examples(SCENARIOS, "toml")[0]) | tomllib.loads(
        examples(TABLES, "toml")[1]
    )
    scenario = catalog.read_scenario(Document("example", data)).scenario
    assert (len(scenario.pieces), scenario.charts.values["direct-adjacent"]) == (7, 1)
    (tmp_path / "units.csv").write_text(examples(TABLES, "csv")[0])
    assert catalog.check_file(tmp_path / "units.csv", None)["units"] == 2


def test_every_key_and_column_is_named():
    kinds = [kind for kind in Schema.__subclasses__() if kind.__module__ == schema.__name__]
    assert schema.PieceEntry in kinds
    assert {key for kind in kinds for key in kind.model_fields} <= {*named(SCENARIOS), "unseen"}
    assert {*unit_list.COLUMNS, *chart_files.built_in().costs} <= named(TABLES)


def test_the_modifiers_listed_are_those_that_exist():
    rows = re.findall(r"^\| `([\w-]+-)` (.*)", TABLES, re.MULTILINE)
    listed = {start + word for start, rest in rows for word in named(rest)}
    assert listed == set(chart_files.built_in().values)


def test_every_order_is_named_and_every_public_key_is_in_the_summary():
    summary = desert().match.summary()
    public = "turn turns phase score active wire ditch levels pieces"
    of_a_piece = "side nation type at aboard steps state spent dug_in status"
    assert {*VERBS, *public.split(), *of_a_piece.split()} <= named(API)
    assert {*public.split()} <= summary.keys()
    assert {*of_a_piece.split()} <= summary["pieces"]["far"].keys()
