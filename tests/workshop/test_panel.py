"""Every page and card, walked as an author would."""

import json
import re
from html import unescape
from typing import get_args
from xml.etree import ElementTree

import pytest
from pydantic import BaseModel

from sangar import catalog
from sangar.files.document import Document
from sangar.games.afrika_korps.files import schema, unit_list
from sangar.games.over_the_top.files import schema as scenario_schema
from sangar.i18n import Wording
from sangar.interfaces.editor import EditorView
from tests.workshop.bench import ROUTES, Bench, manned

NAME = 'Muñoz "el Rojo" 2ª Cía. <A&B> =1+1 🐪'


def flat(widgets):
    for widget in widgets:
        yield widget
        yield from widget.get("choices", ())
        yield from (
            cell for row in widget.get("rows", ()) for cell in row if isinstance(cell, dict)
        )


def walk(data, language):
    """All the widgets that can be reached. Counters' pages are alike, so one is enough."""
    drafting = catalog.GAMES[data["game"]].editor
    views, found = [((page,), ()) for page in drafting.PAGES], []
    for page, selected in views:
        sketch = drafting.sketch(
            Document("draft", data), EditorView(page=page, selected=selected), Wording(language)
        )
        ElementTree.fromstring(f"<svg>{sketch.things}</svg>")
        widgets = list(flat(sketch.card or sketch.page))
        assert sketch.card or not selected
        things = [
            json.loads(unescape(keys))
            for keys in re.findall(
                'class="thing(?![^"]*corner)[^"]*" data-keys="(.*?)"', sketch.things
            )
        ]
        onward = [
            (tuple(w["page"]), ())
            for w in widgets
            if "page" in w and w["page"][3:] in ([], ["INF"])
        ]
        onward += [
            ((), tuple(keys)) for keys in things + [w["select"] for w in widgets if "select" in w]
        ]
        views += [view for view in dict.fromkeys(onward) if view not in views]
        found += widgets
    return found


def keys_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for key, field in annotation.model_fields.items():
            inner = set(keys_in(field.annotation))
            yield from inner or [field.alias or key]
    for part in get_args(annotation):
        yield from keys_in(part)


def reached(widgets):
    edits = [widget["edit"] for widget in widgets if "edit" in widget]
    edits = [edit for edit in edits if edit["tool"] != "named"]  # its keys are rows of a chart
    return {key for edit in edits for key in edit["keys"]} | {edit["tool"] for edit in edits}


@pytest.fixture
def full_desert(desert):
    for type in ("captain", "truck", "M13/40", "47mm"):
        desert.place("axis", type, "0303", name=NAME)
    manned(desert).use("aim", along=["0505"])
    desert.use("add", ("conditions",), {"side": "axis", "points": 1, "holds": [606]})
    desert.use("paint", value="hill", along=["0808"])
    return desert.data


@pytest.fixture
def full_table(table):
    table.use("line", value="wire", along=[(10, 50), (50, 50)])
    table.use("objective", along=[(90, 60)])
    table.use("zone", ("sides", "british", "zone"), along=[(90, 100)])
    table.use("enlist", ("sides", "german", "units"), "veterans", [(50, 20)])
    table.use("set", ("sides", "german", "name"), NAME)
    return table.data


def test_every_key_of_the_desert_format_has_a_control(full_desert):
    wanted = {*keys_in(schema.ScenarioFile), *unit_list.COLUMNS} - {"format", "game"}
    painted = {"hexes", "partial", "hill", "wadi", "ocean", "salt_marsh", "minefield"}
    by_other_tools = painted | {"columns", "rows", "charts"}
    assert wanted - reached(walk(full_desert, "en")) == by_other_tools


def test_every_key_of_the_table_format_has_a_control(full_table):
    # `army` names a file, whose units are opened as `units`.
    wanted = set(keys_in(scenario_schema.ScenarioFile)) - {"format", "game", "army"}
    assert wanted - reached(walk(full_table, "en")) == set()


@pytest.mark.parametrize("draft", ["full_desert", "full_table"])
def test_every_label_is_worded_and_every_tool_has_its_picture(request, client, draft):
    data = request.getfixturevalue(draft)
    widgets = walk(data, "es")
    assert re.findall(r'"(?:workshop|ak|ott)\.[^"]*', json.dumps(widgets)) == []
    assert NAME in {widget.get("label") for widget in widgets}
    for swatch in {widget["swatch"] for widget in widgets if "swatch" in widget}:
        ElementTree.fromstring(client.get(f"{ROUTES}/swatches/{data['game']}/{swatch}.svg").text)


def test_the_ground_is_sent_only_when_it_has_changed(client):
    bench = Bench.opening(client, "copy/girba")
    assert bench.look()["ground"]
    assert bench.place("axis", "INF", "0101")["ground"] is None
    assert bench.use("paint", value="ocean", along=["2101"])["ground"]
