import json
import os
from pathlib import Path

import pytest

from sangar import catalog
from sangar.cli.terminal import Terminal
from sangar.i18n import Wording


def retitle(title):
    scenario = Path("skirmish.toml")
    scenario.write_text(scenario.read_text().replace('"Skirmish"', title), "utf-8")


def test_a_title_is_not_markup(sangar):
    retitle('"[/b] [red]Muñoz :smile:"')
    assert "[/b] [red]Muñoz :smile:" in sangar("check skirmish.toml").out
    assert "[/b] [red]Muñoz :smile:" in sangar("play skirmish.toml").out


def test_escape_codes_are_shown_and_not_obeyed(sangar):
    run = sangar("play skirmish.toml", piped="\x1b[2j\x9b\u202e\nposition \x1b[2j\u202e\n")
    assert run.err.count("[2j") == 2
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


@pytest.mark.parametrize(("language", "columns"), [("en", 70), ("es", 70), ("es", 80)])
@pytest.mark.parametrize("scenario", ["no-mans-land", "girba"])
def test_a_table_breaks_no_word(capsys, monkeypatch, scenario, language, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    match, recruit = catalog.start(scenario, seed=1), catalog.bot("recruit")
    for _ in range(20):
        match.order(recruit.choose(match))
    words = catalog.wording_for(match.game, Wording(language))
    for sheet in catalog.GAMES[match.game.id].text_view.position(
        match.game, match.summary(), words
    ):
        Terminal(words).table(sheet)
        shown = capsys.readouterr().out
        given = {word for row in sheet.rows for cell in row for word in cell.split()}
        assert given - set(shown.split()) == set()
        assert max(map(len, shown.splitlines())) <= columns
