import io
import json
import os
import subprocess
import sys
from typing import NamedTuple

import pytest

from sangar import cli

SKIRMISH = """
game = "over-the-top"
title = "Skirmish"
turns = 2

[sides.british]
edge = "south"
units = [{ id = "b1", type = "light", leader = true, figures = [[50, 50], [54, 50]] }]

[sides.german]
units = [{ id = "g1", type = "light", figures = [[50, 30], [54, 30], [58, 30]] }]
"""


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Keyboard(io.StringIO):
    """Lines typed at a terminal, where ^C stands for Ctrl-C."""

    def isatty(self):
        return True

    def readline(self, *_):
        if (line := super().readline()).startswith("^C"):
            raise KeyboardInterrupt
        return line


@pytest.fixture(autouse=True)
def _in_english_beside_a_scenario(tmp_path, monkeypatch):
    for name in ("LC_ALL", "LC_MESSAGES", "LANGUAGE", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    monkeypatch.setenv("COLUMNS", "120")
    for name in ("HOME", "XDG_DATA_HOME"):  # where a game that is cut off is kept
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "skirmish.toml").write_text(SKIRMISH)


@pytest.fixture
def sangar(capsys, monkeypatch):
    """Run a command line in this process, with lines typed at a terminal or piped in."""

    def run(line, typed=None, piped=""):
        stdin = io.StringIO(piped) if typed is None else Keyboard("\n".join([*typed, ""]))
        monkeypatch.setattr(sys, "stdin", stdin)
        status = cli.run(line.split())
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def process():
    """Run a command line in a process of its own."""

    def run(line, piped=b"", stdout=subprocess.PIPE, **variables):
        return subprocess.run(
            [sys.executable, "-m", "sangar", *line.split()],
            input=piped,
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=os.environ | variables,
            check=False,
        )

    return run
