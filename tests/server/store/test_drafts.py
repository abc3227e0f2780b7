"""Drafts in the data folder."""

import errno
import stat
import sys

import pytest

from sangar.server.data_folder import back_up
from sangar.server.store import drafts
from tests.server.editing import ROUTES

DRAFTS = f"{ROUTES}/drafts"
TABLE = {"game": "over-the-top", "sides": {"z": {}, "a": {}}}


def body(note, writer="a", serial=1, revision=0, **more):
    work = {"version": {"data": TABLE, "source": ""}, "note": note}
    stamp = {"writer": writer, "serial": serial, "revision": revision, "changed": serial}
    return {"title": "Lane", "work": work, **stamp, **more}


def save(client, id, *args, **more):
    return client.put(f"{DRAFTS}/{id}", json=body(*args, **more))


def notes(client):
    ids = [draft["id"] for draft in client.get(DRAFTS).json()]
    return sorted(client.get(f"{DRAFTS}/{id}").json()["work"]["note"] for id in ids)


@pytest.fixture
def visitors(club):
    def visitor():
        browser = club.browser()
        browser.page("/")
        return Requests(browser)

    return visitor(), visitor()


class Requests:
    def __init__(self, browser):
        self.get = lambda path: browser.send("GET", path)
        self.put = lambda path, json: browser.send("PUT", path, json=json)
        self.delete = lambda path: browser.send("DELETE", path)


def test_the_owner_finds_a_draft_from_another_browser_and_in_a_backup(client, store, tmp_path):
    save(client, "1", "mine").raise_for_status()
    client.cookies.delete("sangar-visitor")
    assert client.get(f"{DRAFTS}/1").json()["work"] == body("mine")["work"]
    assert list(client.get(f"{DRAFTS}/1").json()["work"]["version"]["data"]["sides"]) == ["z", "a"]
    assert client.get(f"{DRAFTS}/1/picture.svg?revision=1").text.startswith("<svg")
    copy = tmp_path.with_name(f"{tmp_path.name}-copy")
    back_up(store.folder, copy)
    assert drafts.DraftFolder(copy, None).read("1")[1]["note"] == "mine"
    assert [client.delete(f"{DRAFTS}/1").status_code for _ in "12"] == [204, 204]
    assert notes(client) == []


def test_drafts_made_before_the_owners_link_was_opened_become_the_owners(client, store):
    owners = dict(client.cookies)
    client.cookies.clear()
    save(client, "1", "as a stranger")
    assert not (store.folder / "drafts").exists()
    client.cookies.update(owners)
    assert notes(client) == ["as a stranger"]
    client.cookies.clear()
    assert notes(client) == []


@pytest.mark.skipif(sys.platform == "win32", reason="it has no modes")
def test_drafts_are_private_to_the_account(client, store):
    save(client, "1", "mine")
    paths = [store.folder / "drafts", store.folder / "drafts" / "1.jsonl"]
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700, 0o600]


def test_a_save_that_comes_twice_or_late_changes_nothing(client):
    save(client, "1", "first")
    save(client, "1", "third", serial=3)  # the reply to the first was lost
    assert save(client, "1", "second", serial=2).json() == {"id": "1", "revision": 2}
    save(client, "1", "fourth", writer="b", revision=2)
    save(client, "1", "third", serial=3)
    assert notes(client) == ["fourth"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_page_that_began_from_an_unanswered_save_makes_no_second_draft(client, order):
    for sent in [body("closed", serial=4), body("reopened", "b", follows={"a": 4})][::order]:
        client.put(f"{DRAFTS}/1", json=sent)
    assert notes(client) == ["reopened"]


def test_two_pages_on_one_draft_keep_both_versions_under_different_titles(client):
    save(client, "1", "start")
    save(client, "1", "left", writer="b", revision=1)
    fork = save(client, "1", "right", writer="c", revision=1, serial=2).json()
    assert (
        save(client, "1", "right again", writer="c", revision=1, serial=3).json()["id"]
        == fork["id"]
    )
    assert notes(client) == ["left", "right again"]
    assert [draft["title"] for draft in client.get(DRAFTS).json()] == ["Lane (2)", "Lane"]


@pytest.mark.parametrize("spoil", [lambda b: b"", lambda b: b"\xff" + b, lambda b: b[:-20]])
def test_a_damaged_draft_costs_only_itself_and_is_named(client, store, spoil):
    for id in "12":
        save(client, id, id)
    path = store.folder / "drafts" / "1.jsonl"
    path.write_bytes(spoil(path.read_bytes()))
    assert sorted(draft["id"] for draft in client.get(DRAFTS).json()) == ["1", "2"]
    assert client.get(f"{DRAFTS}/1").json()["message"].startswith(f"{path}: This draft is damaged")
    assert client.get(f"{DRAFTS}/2").json()["work"]["note"] == "2"
    id = save(client, "1", "from a tab that was open", serial=2).json()["id"]
    assert client.get(f"{DRAFTS}/{id}").json()["work"]["note"] == "from a tab that was open"


def test_half_a_character_is_kept(client):
    text = '{"writer":"a","serial":1,"revision":0,"changed":1,"title":"","work":'
    text += '{"version":{"data":{},"source":""},"typed":{"k":"\\ud83d"}}}'
    client.put(f"{DRAFTS}/1", content=text, headers={"Content-Type": "application/json"})
    assert client.get(f"{DRAFTS}/1").json()["work"]["typed"] == {"k": "\ud83d"}


def test_a_visitor_has_drafts_of_their_own_within_limits(visitors, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 2)
    monkeypatch.setattr(drafts, "MOST_MEGABYTES", 1)
    ana, bea = visitors
    assert [save(ana, id, "ana").status_code for id in "123"] == [200, 200, 422]
    assert save(ana, "2", "more", serial=2).status_code == 200
    assert "room for 2 drafts" in save(ana, "2", "x" * 10**6, serial=3).json()["message"]
    assert bea.get(f"{DRAFTS}/1").status_code == 404
    bea.delete(f"{DRAFTS}/2")
    save(bea, "1", "bea")
    assert (notes(ana), notes(bea)) == (["ana", "more"], ["bea"])


def test_a_full_disk_keeps_the_last_save_and_shows_a_visitor_no_path(visitors, store, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    ana, _ = visitors
    save(ana, "1", "kept")
    monkeypatch.setattr("os.fsync", full)
    reply = save(ana, "1", "lost", serial=2)
    assert reply.status_code == 507
    assert str(store.folder) not in reply.text
    assert notes(ana) == ["kept"]
