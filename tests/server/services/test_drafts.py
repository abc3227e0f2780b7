"""Saving beside or in place of another scenario, and telling the two apart."""

import pytest

from tests.server.editing import ROUTES, DraftClient


def titles(store):
    texts = [path.read_text("utf-8") for path in (store.folder / "scenarios").iterdir()]
    return sorted(line for text in texts for line in text.splitlines() if line.startswith("title"))


@pytest.fixture
def original(ott_draft):
    ott_draft.use("set", ("title",), "The lane")
    return ott_draft.save(digest="").json()


@pytest.fixture
def copy(client, original):
    assert client.get(f"{ROUTES}/copy/{original['id']}").json()["saved_as"] == original["id"]
    draft = DraftClient.opening(client, f"copy/{original['id']}")
    draft.use("set", ("turns",), 3)
    return draft


def test_a_changed_copy_replaces_its_original_only_by_choice(copy, original, store):
    existing = {"existing": {"id": original["id"], "title": "The lane"}}
    assert copy.save(original["id"], digest="").json() == existing
    assert copy.save(digest="").json() == existing  # as when its file is opened again
    saved = copy.save(original["id"], digest="", choice="replace").json()
    assert saved["id"] == original["id"]
    [file] = (store.folder / "scenarios").iterdir()
    assert file.read_bytes() == copy.file()
    copy.use("set", ("turns",), 4)
    assert copy.save(saved["id"], digest=saved["digest"]).json()["id"] == original["id"]


def test_a_draft_asks_before_it_replaces_what_another_has_saved(ott_draft, copy, original):
    copy.save(original["id"], digest="", choice="replace")
    ott_draft.use("set", ("turns",), 9)
    assert "existing" in ott_draft.save(original["id"], digest=original["digest"]).json()


def test_keeping_both_numbers_the_copy_once_though_the_reply_is_lost(copy, original, store):
    first, again = (copy.save(original["id"], digest="", choice="both").json() for _ in "12")
    assert (again["id"], again["renamed"]) == (first["id"], "The lane (2)")
    assert titles(store) == ['title = "The lane (2)"', 'title = "The lane"']


def test_an_unchanged_copy_makes_no_second_file_and_still_has_to_ask(client, original, store):
    draft = DraftClient.opening(client, f"copy/{original['id']}")
    assert draft.save(original["id"], digest="").json() == {"id": original["id"], "digest": ""}
    assert len(titles(store)) == 1


def test_a_copy_of_a_built_in_scenario_is_numbered_in_each_language(client):
    draft = DraftClient.opening(client, "copy/girba")
    expected = {language: f"{text} (2)" for language, text in draft.data["title"].items()}
    assert draft.save(digest="").json()["renamed"] == expected


@pytest.mark.parametrize("page", ["/", "/workshop", "/new/no-mans-land"])
def test_files_of_one_title_are_told_apart_wherever_they_are_listed(client, ott_draft, store, page):
    ott_draft.use("set", ("title",), "The lane")
    (store.folder / "scenarios").mkdir()
    for name in ("lane.toml", "lane copy.toml"):
        (store.folder / "scenarios" / name).write_bytes(ott_draft.file())
    text = client.get(page).text
    assert "The lane (lane.toml)" in text
    assert "The lane (lane copy.toml)" in text
