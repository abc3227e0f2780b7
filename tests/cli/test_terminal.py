import json
import os
from pathlib import Path

import pytest


def retitle(title):
    scenario = Path("skirmish.toml")
    scenario.write_text(scenario.read_text().replace('"Skirmish"', title), "utf-8")


def test_a_title_is_not_markup(sangar):
    retitle('"[/b] [red]Muñoz :smile:"')
    assert "[/b] [red]Muñoz :smile:" in sangar("check skirmish.toml").out
    assert "[/b] [red]Muñoz :smile:" in sangar("play skirmish.toml").out


def test_escape_codes_are_shown_and_not_obeyed(sangar):
    run = sangar("play skirmish.toml", piped="\x1b[2j\x9b\u202e\n")
    assert r"\x1b[2j\x9b\u202e" in run.err
    assert not {"\x1b", "\x9b", "\u202e"} & set(run.out + run.err)


@pytest.mark.parametrize(
    ("variables", "encoding", "title"),
    [
        ({"LC_ALL": "C"}, "utf-8", "Muñoz − 😀"),
        ({"PYTHONIOENCODING": "cp1252"}, "cp1252", "Muñoz - ?"),
        ({"PYTHONIOENCODING": "ascii"}, "ascii", "Munoz - ?"),
    ],
)
def test_any_console_shows_what_it_can(process, variables, encoding, title):
    retitle('"Muñoz − 😀"')
    piped = b"\xff\x81\nhelp\nposition\nmap\nfirst\nnext\nodds shoot b1 at g1\n"
    done = process("play skirmish.toml --dice 6,1 --lang es", piped, **variables)
    assert done.returncode == 0
    assert title in done.stdout.decode(encoding)
    assert "2 bajas" in done.stdout.decode(encoding)


def test_json_loses_nothing_on_a_narrow_console(process):
    retitle('"Muñoz 😀"')
    done = process("check skirmish.toml --json", PYTHONIOENCODING="cp1252")
    assert json.loads(done.stdout)["title"] == "Muñoz 😀"


@pytest.mark.parametrize("line", ["scenarios --json", "play skirmish.toml --save game.json"])
def test_a_closed_pipe_ends_quietly(process, line):
    reader, writer = os.pipe()
    os.close(reader)
    done = process(line, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
