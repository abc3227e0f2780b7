"""Scenarios small enough to play by the dozen, and bots that misbehave."""

import os
import signal
import time
import tomllib
from pathlib import Path

import sangar
from sangar.files.document import Document
from sangar.simulation import Batch, Totals
from sangar.simulation.single_game import play

OVER_THE_TOP = """
game = "over-the-top"
title = 'Muñoz "el Rojo" <A&B>'
turns = 3
table = [60, 60]
objectives = [{ outline = [[20, 25], [40, 25], [40, 35], [20, 35]], points = 1 }]

[sides.british]
name = "2ª Cía. <A&B>"
edge = "south"
units = [{ id = "b1", name = "=1+1 🎲", type = "light", figures = [[26, 45], [30, 45], [34, 45]] }]

[sides.german]
units = [{ id = "g1", type = "light", figures = [[26, 15], [30, 15], [34, 15]] }]
"""

AFRIKA_KORPS = """
game = "afrika-korps"
turns = 3
objectives = [{ hex = "0303", points = 2 }]
map = { columns = 6, rows = 6 }

[sides.axis]
pieces = [
  { id = "cap", nation = "italian", type = "captain", at = "0203" },
  { id = "inf", nation = "italian", type = "INF", at = "0203" },
  { id = "lorry", nation = "italian", type = "truck", at = "0102" },
  { id = "hmg", nation = "italian", type = "HMG", aboard = "lorry" },
]

[sides.commonwealth]
pieces = [
  { id = "lt", nation = "british", type = "lieutenant", at = "0503" },
  { id = "tommy", nation = "british", type = "INF", at = "0503" },
  { id = "tank", nation = "british", type = "A9", at = "0503", tank_leader = true },
]
"""

RANDOM = ("random", "random")


def document(text):
    return Document("skirmish.toml", tomllib.loads(text), Path())


def batch_of(text, games=4, bots=RANDOM, **more):
    return Batch.of(document(text), games=games, bots=bots, **more)


def played_here(batch):
    return [play(task) for task in batch.tasks()]


def totals_of(batch, results=None):
    totals = Totals(batch)
    for result in played_here(batch) if results is None else results:
        totals.add(result)
    return totals


def install_bots(folder, monkeypatch):
    """Make the classes below known by their names, here and in any process started from here."""
    info = folder / "misfits-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: misfits\nVersion: 1\n")
    lines = [f"{bot.__name__.lower()} = {__name__}:{bot.__name__}" for bot in Fair.__subclasses__()]
    (info / "entry_points.txt").write_text("\n".join(["[sangar.bots]", *lines]))
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", f"{folder}{os.pathsep}{Path(__file__).parents[2]}")
    monkeypatch.setenv("MISFITS", str(folder))


class Fair:
    def __init__(self, seed):
        self.bot = sangar.bot("random", seed)

    def choose(self, match):
        self.misbehave(Path(os.environ["MISFITS"]))
        return self.bot.choose(match)


class Clumsy(Fair):
    def misbehave(self, folder):
        print("thinking aloud", flush=True)
        raise ValueError("dropped it")


class Doomed(Fair):
    def misbehave(self, folder):
        os._exit(7)


class Unlucky(Fair):
    """Its process is killed once for each time that the file `fuse` is laid."""

    def misbehave(self, folder):
        try:
            (folder / "fuse").unlink()
        except FileNotFoundError:
            return
        os.kill(os.getpid(), signal.SIGKILL)


class Sleepy(Fair):
    """It plays a few orders. Then it leaves its process's id in `asleep`, and stops."""

    orders = 0

    def misbehave(self, folder):
        Sleepy.orders += 1
        if Sleepy.orders > 60:
            (folder / "draft").write_text(str(os.getpid()))
            (folder / "draft").rename(folder / "asleep")
            time.sleep(120)


def wait_for(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("It never happened.")
