import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.simulation.skirmishes import OVER_THE_TOP, install_bots, wait_for

FEW = "simulate skirmish.toml --games 3 --bots random --jobs 1"


def test_the_json_has_the_public_names_and_a_game_can_be_played_again(sangar, tmp_path):
    run = sangar(f"{FEW} --bots recruit,random --seed 2 --json --csv games.csv --report r.html")
    found = run.json
    assert (run.status, run.err, found["games"], found["complete"]) == (0, "", 3, True)
    assert found["bots"] == {"british": "recruit", "german": "random"}
    assert sum(found["wins"].values()) + found["draws"] == 3
    assert found["orders"] > 0
    assert found["seconds"] > 0
    assert "Where the losses fell" in (tmp_path / "r.html").read_text("utf-8")

    for row in (tmp_path / "games.csv").read_text("utf-8").splitlines()[1:]:
        _, seed, result, turn, *_, british, german, _, _ = row.split(",")
        line = f"play skirmish.toml --bot british=recruit --bot german=random --seed {seed} --json"
        again = sangar(line).json
        left = [unit["count"] for unit in again["units"].values()]
        assert (again["result"], again["turn"]) == (result, int(turn))
        assert left == [2 - int(british), 3 - int(german)]


def test_the_terminal_shows_the_results_and_each_variant(sangar):
    out = sangar(f"{FEW} --set turns=3 --vary sides.german.score=5 --lang es").out
    assert "Cambios en todas las partidas: turns=3" in out
    assert "Variante: sides.german.score=5" in out
    assert "+5 (+5 a +5)" in " ".join(out.split())


@pytest.mark.parametrize(
    ("more", "status", "said"),
    [
        ("--games 0", 2, "from 1 to 1000000"),
        ("--jobs 0", 2, "--jobs"),
        ("--bots a,b,c", 2, "--bots"),
        ("--bots recruit,napoleon", 1, "napoleon"),
        ("--set trns=3", 1, "turns"),
        ("--report nowhere/r.html", 1, "no such file or folder"),
        ("--csv .", 1, "it is a folder"),
        ("--csv same --report ./same", 2, "--csv"),
    ],
)
def test_a_mistake_is_refused_before_any_game(sangar, more, status, said):
    run = sangar(f"{FEW} {more}")
    assert (run.status, run.out) == (status, "")
    assert said in run.err


@pytest.mark.parametrize("option", ["--csv", "--report"])
def test_an_earlier_result_is_replaced_but_never_a_scenario_or_an_army(sangar, tmp_path, option):
    (tmp_path / "army.csv").write_text("unit,leader,weapons\nlight,no,\n")
    (tmp_path / "club.html").write_text("<!doctype html><title>Our club</title>")
    for name in ("skirmish.toml", "army.csv", "club.html"):
        before = (tmp_path / name).read_bytes()
        assert "will not be overwritten" in sangar(f"{FEW} {option} {name}").err
        assert (tmp_path / name).read_bytes() == before
    for language in ("es", "en", "en"):
        assert sangar(f"{FEW} --games 1 {option} result --lang {language}").status == 0


def test_a_closed_pipe_does_not_cost_the_files(process, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    run = process(f"{FEW} --json --csv games.csv", stdout=writing)
    os.close(writing)
    assert (run.returncode, b"Traceback" in run.stderr) == (1, False)
    assert len((tmp_path / "games.csv").read_bytes().splitlines()) == 4


@pytest.fixture
def asleep(tmp_path, monkeypatch):
    """The command, at a terminal, when it has played some games and is deep in another."""
    install_bots(tmp_path, monkeypatch)
    (tmp_path / "trench.toml").write_text(OVER_THE_TOP, "utf-8")
    line = "simulate trench.toml --bots sleepy,random --jobs 1 --json --csv games.csv"
    screen, terminal = pty.openpty()
    os.set_blocking(screen, False)
    shown = bytearray()

    def read():
        with suppress(OSError):
            while more := os.read(screen, 65536):
                shown.extend(more)
        return shown.decode(errors="replace")

    with subprocess.Popen(
        [sys.executable, "-m", "sangar", *line.split()],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        process_group=0,
    ) as command:
        try:
            wait_for(lambda: "/100" in read() and (tmp_path / "asleep").exists())
            yield command, read, psutil.Process(int((tmp_path / "asleep").read_text()))
        finally:
            command.kill()
            os.close(screen)
            os.close(terminal)


def test_ctrl_c_reports_what_was_played(asleep, tmp_path):
    command, read, worker = asleep
    os.killpg(command.pid, signal.SIGINT)
    found = json.loads(command.communicate(timeout=60)[0])
    assert (command.returncode, found["complete"]) == (130, False)
    assert 0 < found["games"] == len((tmp_path / "games.csv").read_bytes().splitlines()) - 1
    assert f"after {found['games']} of 100 games" in read()
    assert "Traceback" not in read()
    assert not worker.is_running()


def test_workers_do_not_outlive_a_killed_command(asleep):
    command, _, worker = asleep
    command.kill()

    def ended():
        with suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_ZOMBIE
        return True

    wait_for(ended)
