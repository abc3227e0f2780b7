"""A board's files are cached for ever, and yet never stale."""

import re
import shutil

import pytest

from sangar.server.routes import static_files


@pytest.fixture
def web(tmp_path, monkeypatch):
    copy = shutil.copytree(static_files.STATIC_FOLDERS["/web"], tmp_path / "web")
    monkeypatch.setitem(static_files.STATIC_FOLDERS, "/web", copy)
    return copy


def files_of(client, scenario):
    id = client.post("/ui/games", json={"scenario": scenario}).json()["id"]
    return set(re.findall(r'(?:src|href)="(/web/[^"#]+)', client.get(f"/games/{id}").text))


@pytest.mark.parametrize("scenario", ["no-mans-land", "girba"])
def test_a_board_has_four_files_and_all_may_be_kept(client, scenario):
    replies = [client.get(url).raise_for_status() for url in files_of(client, scenario)]
    assert ["immutable" in reply.headers["Cache-Control"] for reply in replies] == [True] * 4


def test_a_changed_file_changes_every_address_and_an_old_script_only_reloads(client, web):
    before = files_of(client, "girba")
    with (web / "shell" / "words.js").open("a") as file:
        file.write("// upgraded\n")
    after = files_of(client, "girba")
    assert not before & after
    [old], [new] = ([url for url in urls if ".js?" in url] for urls in (before, after))
    assert "// upgraded" in client.get(new).text
    assert client.get(old).text == "location.reload();"
    assert {client.get(url).headers["Cache-Control"] for url in before} == {"private, no-cache"}


def test_a_file_asked_for_with_no_version_is_checked_each_time(client):
    assert client.get("/web/shell/dom.js").headers["Cache-Control"] == "private, no-cache"
    assert client.get("/web/bundles/chess.js").status_code == 404
