from base64 import b64encode

import pytest

from sangar.core import SangarError
from sangar.i18n import Wording
from sangar.server.services.editor import EditRequest, apply_edit

DRAFT = {"game": "over-the-top", "sides": {"a": {"units": [{"type": "light"}]}, "b": {}}}


def edited(data, tool, keys=(), value=None):
    edit = {"tool": tool, "keys": keys, "value": value}
    request = EditRequest.model_validate({"data": data, "edit": edit, "view": {"page": ["values"]}})
    return apply_edit(request.model_copy(deep=True), Wording("en"))


def test_a_new_type_gets_a_free_id_and_opens_its_card():
    reply = edited(DRAFT, "add-type", ["unit"], "Light")
    assert reply["selected"] == ("types", "light-2")
    assert reply["data"]["types"]["light-2"]["name"] == "Light"


def test_a_type_in_use_cannot_be_removed():
    fewer = edited(DRAFT, "remove-type", ["types", "support"])["data"]
    assert list(fewer["types"])[:3] == ["infantry", "light", "veterans"]
    for id in ("light", "rifle"):
        with pytest.raises(SangarError):
            edited(DRAFT, "remove-type", ["types", id])
    assert edited(fewer, "reset-types")["data"] == DRAFT


def test_changes_outlast_a_change_of_list_and_a_trip_through_a_sheet():
    changed = edited(DRAFT, "set", ["types", "light", "move"], 17.5)["data"]
    reply = edited(changed, "list", value="1917")
    [sheet] = [widget for widget in reply["widgets"] if widget["kind"] == "download"]
    file = {"name": sheet["name"], "content": b64encode(sheet["text"].encode()).decode()}
    imported = edited(DRAFT | {"list": "1917"}, "import-types", value=file)["data"]
    assert imported == reply["data"] == DRAFT | {"list": "1917", "types": {"light": {"move": 17.5}}}
