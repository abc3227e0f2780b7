"""A terminal game replaces no other file, and is never dropped."""

import os
import shlex
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from sangar import InvalidFile
from sangar.catalog import load, start
from sangar.cli.play import saving
from sangar.core import Match

PLAY = "play skirmish.toml --dice 6,1"


def kept():
    return [*Path("home").rglob("*.json")]


@pytest.mark.parametrize("way", ["option", "word"])
def test_another_game_or_other_json_is_never_replaced(sangar, way):
    start("girba").save("game.json")
    Path("package.json").write_text('{"name": "mine"}')
    for name, said in (
        ("game.json", "play game.json --save"),
        ("package.json", "not a saved game"),
    ):
        before = Path(name).read_bytes()
        line, typed = (f"{PLAY} --save {name}", []) if way == "option" else (PLAY, [f"save {name}"])
        assert said in sangar(line, typed).err
        assert Path(name).read_bytes() == before


def test_a_game_goes_on_in_its_own_file_under_any_of_its_names(sangar):
    sangar(f"{PLAY} --save a.json", ["save b.json", "save a.json", "first"])
    assert sangar("play a.json --save ./a.json", ["concede"]).status == 0
    assert load("a.json").to_act is None


def test_a_file_that_another_game_has_taken_meanwhile_is_left_to_it():
    saver, file = saving.Saver(match := start("skirmish.toml", dice=[6, 1]), None), Path("g.json")
    saver.save_to(file)
    start("girba").save(file)
    match.order("first")
    with pytest.raises(InvalidFile, match="another game"):
        saver.save()


@pytest.mark.parametrize(("last", "status"), [(["^C"], 130), ([], 0)], ids=["Ctrl-C", "Ctrl-D"])
def test_an_unsaved_game_is_kept_and_the_command_shown_resumes_it(sangar, last, status):
    run = sangar(f"{PLAY} --bot german=recruit", ["first", "move b1 by 0,-1", *last])
    program, *words = shlex.split(run.err.splitlines()[-1])
    assert (run.status, program, words[-2:]) == (status, "sangar", ["--bot", "german=recruit"])
    again = sangar(" ".join([*words, "--json"]), ["concede"])
    assert again.json["units"]["b1"]["figures"][0] == [50, 49]
    assert [load(file).to_act for file in kept()] == [None]


@pytest.mark.parametrize("typed", [[], ["first", "quit", "quit"], ["concede"]])
def test_nothing_is_kept_of_a_game_not_begun_or_quit_or_over(sangar, typed):
    sangar(PLAY, typed)
    assert kept() == []


def test_a_game_whose_file_can_no_longer_be_written_is_kept(sangar, monkeypatch):
    def save(match, path, real=Match.save):
        real(match, "gone/g.json" if path.name == "g.json" and match.log.number else path)

    monkeypatch.setattr(Match, "save", save)
    assert sangar(f"{PLAY} --save g.json", ["first"]).status == 1
    assert [load(file).summary()["phase"] for file in kept()] == ["movement"]


def test_a_slow_save_is_not_repeated_after_each_order_of_a_script(sangar, monkeypatch):
    clock, saves = [0], []

    def save(match, path, real=Match.save):
        clock[0] += 1
        saves.append(match.log.number)
        real(match, path)

    monkeypatch.setattr(Match, "save", save)
    monkeypatch.setattr(saving, "monotonic", lambda: clock[0])
    Path("orders.txt").write_text("first\nnext\nnext\n")
    sangar(f"{PLAY} --orders orders.txt --save g.json")
    assert saves == [0, 3]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_game_and_a_closed_terminal_is_told_next_time(sangar, name):
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "sangar", *PLAY.split()]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal) as game:
        os.close(terminal)
        os.write(screen, b"first\nmove b1 by 0,-1\n")
        shown = b""
        while b"[movement]" not in shown:
            shown += os.read(screen, 4096)
        if name == "SIGHUP":
            os.close(screen)
        game.send_signal(getattr(signal, name))
    (file,) = kept()
    assert load(file).summary()["units"]["b1"]["figures"][0] == [50, 49]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    told = [file.name in sangar(PLAY, []).err for _ in range(2)]
    assert told == [name == "SIGHUP", False]
    if name == "SIGTERM":
        assert (game.returncode, file.name.encode() in os.read(screen, 65536)) == (143, True)
        os.close(screen)
