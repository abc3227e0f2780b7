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
from tests.server.editing import ROUTES, DraftClient, flat, with_forces

NAME = 'Muñoz "el Rojo" 2ª Cía. <A&B> =1+1 🐪'
NOT_EDITED = {"format", "game", "unseen", "generated"}


def walk(data, language):
    """All the widgets that can be reached. Counters' pages are alike, so one is enough."""
    editor = catalog.GAMES[data["game"]].editor
    views, found = [((page,), ()) for page in editor.PAGES], []
    for page, selected in views:
        shown = editor.render(
            Document("draft", data), EditorView(page=page, selected=selected), Wording(language)
        )
        ElementTree.fromstring(f"<svg>{shown.overlay}</svg>")
        widgets = list(flat(shown.card or shown.page))
        assert shown.card or not selected
        items = [
            json.loads(unescape(keys))
            for keys in re.findall(
                'class="item(?![^"]*corner)[^"]*" data-keys="(.*?)"', shown.overlay
            )
        ]
        onward = [
            (tuple(w["page"]), ())
            for w in widgets
            if "page" in w and w["page"][3:] in ([], ["INF"])
        ]
        onward += [
            ((), tuple(keys)) for keys in items + [w["select"] for w in widgets if "select" in w]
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
def full_ak_draft(ak_draft):
    for type in ("captain", "truck", "M13/40", "47mm"):
        ak_draft.place("axis", type, "0303", name=NAME)
    with_forces(ak_draft).use("objective", along=["0505"])
    ak_draft.use("add", ("conditions",), {"side": "axis", "points": 1, "holds": [606]})
    ak_draft.use("paint", value="hill", along=["0808"])
    ak_draft.use("mines", value=0, along=["0909"])
    axis = ("sides", "axis")
    ak_draft.use("add-formation", (*axis, "formations"), "Formation")
    zone = {"edge": "west", "of": "0303", "within": 2, "between": ["0101", "0202"]}
    ak_draft.use("set", (*axis, "formations", "f1", "zone"), zone)
    ak_draft.use("add", (*axis, "air"), {"strength": 21})
    ak_draft.use("add", (*axis, "batteries"), {"strength": 16, "turns": [1]})
    ak_draft.use("add", ("events",), {"side": "axis", "score": 1})
    return ak_draft.data


@pytest.fixture
def full_ott_draft(ott_draft):
    ott_draft.use("line", value="wire", along=[(10, 50), (50, 50)])
    ott_draft.use("objective", along=[(90, 60)])
    ott_draft.use("add", ("conditions",), {"side": "german", "holds": [1]})
    ott_draft.use("zone", ("sides", "british", "zone"), along=[(90, 100)])
    ott_draft.use("add-unit", ("sides", "german", "units"), "veterans", [(50, 20)])
    ott_draft.use("set", ("sides", "german", "name"), NAME)
    for _ in range(2):
        ott_draft.use("add-formation", ("sides", "german", "formations"), "Wave")
    ott_draft.use("entry", ("sides", "german", "formations", "f2"), None)
    ott_draft.use("add", ("events",), {"side": "german", "score": 1})
    ott_draft.use("limit", ("sides", "british"), "veterans")
    ott_draft.use("zone", ("sides", "german", "zone"), along=[(90, 20)])
    ott_draft.use("edge", ("sides", "german", "edge"), None)
    return ott_draft.data


def test_every_key_of_the_afrika_korps_format_has_a_control(full_ak_draft):
    wanted = {*keys_in(schema.ScenarioFile), *unit_list.COLUMNS} - NOT_EDITED
    painted = {"hexes", "partial", "hill", "wadi", "ocean", "salt_marsh", "minefield"}
    by_other_tools = painted | {"columns", "rows", "charts", "layout", "rotate"}
    assert wanted - reached(walk(full_ak_draft, "en")) == by_other_tools


def test_every_key_of_the_over_the_top_format_has_a_control(full_ott_draft):
    # `army` names a file, whose units are opened as `units`.
    wanted = set(keys_in(scenario_schema.ScenarioFile)) - NOT_EDITED - {"army"}
    by_other_tools = {"replace_list", "formation"}  # set by removing a type, and ticking members
    assert wanted - reached(walk(full_ott_draft, "en")) == by_other_tools


@pytest.mark.parametrize("draft", ["full_ak_draft", "full_ott_draft"])
def test_every_label_is_worded_and_every_tool_has_its_picture(request, client, draft):
    data = request.getfixturevalue(draft)
    widgets = walk(data, "es")
    widgets.append(client.post(f"{ROUTES}/edit", json={"data": data}).json()["pages"])
    assert re.findall(r'"(?:workshop|ak|ott)\.[^"]*', json.dumps(widgets)) == []
    assert NAME in {widget.get("label") for widget in widgets}
    for thumbnail in {widget["thumbnail"] for widget in widgets if "thumbnail" in widget}:
        ElementTree.fromstring(
            client.get(f"{ROUTES}/thumbnails/{data['game']}/{thumbnail}.svg").text
        )


def test_the_background_is_sent_only_when_it_has_changed(client):
    draft = DraftClient.opening(client, "copy/girba")
    assert draft.view()["background"]
    assert draft.place("axis", "INF", "0101")["background"] is None
    assert draft.use("paint", value="ocean", along=["2101"])["background"]
