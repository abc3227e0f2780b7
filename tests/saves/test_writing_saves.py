import errno
import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import sangar
from sangar import catalog
from tests.files.refusals import refusal

SCENARIO = Path(__file__).parent / "format-1/scenario.toml"


def test_saving_to_a_missing_folder_says_so(tmp_path):
    path = tmp_path / "gone" / "battle.json"
    assert refusal(sangar.start(SCENARIO).save, path) == [
        f"{path}: It could not be written: there is no such file or folder."
    ]


def test_a_failed_write_leaves_the_old_save_and_nothing_else(tmp_path, monkeypatch):
    path, match = tmp_path / "battle.json", sangar.start(SCENARIO)
    match.save(path)
    before = path.read_bytes()
    match.order(match.suggestions()[0])

    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    assert "the disk is full" in refusal(match.save, path)[0]
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_saving_again_and_again_changes_nothing(tmp_path):
    first, second = tmp_path / "1.json", tmp_path / "2.json"
    sangar.start(SCENARIO).save(first)
    sangar.load(first).save(second)
    assert second.read_bytes() == first.read_bytes()


def test_accents_survive_where_the_locale_is_plain_ascii(tmp_path):
    path = tmp_path / "Cañada.json"
    script = (
        "import sangar, sys; scenario, path = sys.argv[1:];"
        "sangar.start(scenario).save(path); sangar.load(path).save(path)"
    )
    ascii_only = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", script, SCENARIO, path]
    subprocess.run(command, env=os.environ | ascii_only, check=True)
    scenario = catalog.load(path).game.document
    assert scenario["title"]["es"] == "El molino de la Cañada"
    assert scenario["sides"]["british"]["units"][0]["name"] == 'Muñoz "el Rojo"'


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
def test_a_save_is_private_even_in_place_of_a_file_that_was_not(tmp_path):
    new, old = tmp_path / "new.json", tmp_path / "old.json"
    old.write_text("{}")
    old.chmod(0o666)
    for path in (new, old):
        sangar.start(SCENARIO).save(path)
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_the_file_is_the_match_as_json(tmp_path):
    match = catalog.load(SCENARIO.with_name("desert.json"))
    match.save(path := tmp_path / "game.json")
    assert path.read_text("utf-8") == json.dumps(match.as_json(), ensure_ascii=False)
