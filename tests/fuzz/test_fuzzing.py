"""A few rounds of the fuzzer. SANGAR_FUZZ=500 makes that 500 of each kind, and adds slow files."""

import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from sangar import InvalidFile, catalog
from sangar.core import Match
from tests.fuzz import entry_points, huge_inputs, positions, samples

LONG = int(os.environ.get("SANGAR_FUZZ", "0"))
ROOT = Path(__file__).parents[2]

capped = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


def fuzzed(kinds, rounds, everywhere):
    """For each kind, how many were accepted, refused, and tried at every entry point."""
    run = python("-m", "tests.fuzz", *kinds, "--rounds", rounds, "--everywhere", everywhere)
    assert run.returncode == 0, run.stdout + run.stderr
    counts = re.findall(r"(\d+) accepted, (\d+) refused, (\d+) at", run.stdout)
    return dict(zip(kinds, ([*map(int, each)] for each in counts), strict=True))


@capped
def test_a_spoilt_file_or_order_is_refused_clearly_or_works():
    found = fuzzed([*positions.KINDS, *samples.KINDS], LONG or 7, 10)
    assert all(accepted and refused for accepted, refused, _ in found.values()), found
    assert all(found[kind][2] for kind in samples.KINDS)


@capped
def test_a_monstrous_file_stays_within_the_caps():
    kinds = list(huge_inputs.KINDS) if LONG else ["huge-inputs"]
    found = fuzzed(kinds, len(huge_inputs.HUGE_INPUTS), 1 if LONG else 0)
    assert [sum(found[kind][:2]) for kind in kinds] == [len(huge_inputs.KINDS[k]) for k in kinds]


@capped
@pytest.mark.parametrize(
    ("greed", "end"), [("bytearray(caps.MEMORY)", "MemoryError"), ("while 1: pass", "OutOfTime")]
)
def test_the_caps_hold(greed, end):
    script = f"from tests.fuzz import caps\ncaps.cap_memory()\nwith caps.time_capped(1):\n {greed}"
    assert end in python("-c", script).stderr


def test_a_seed_repeats_its_file():
    assert samples.spoilt_file("desert-save", 3) == samples.spoilt_file("desert-save", 3)
    assert samples.spoilt_file("desert-save", 3) != samples.spoilt_file("desert-save", 4)


def test_a_match_that_loads_otherwise_is_found(tmp_path, monkeypatch):
    first = catalog.start(samples.OVER_THE_TOP, seed=0)
    monkeypatch.setattr(Match, "save", lambda _, path, save=Match.save: save(first, path))
    with pytest.raises(AssertionError, match="loads otherwise"):
        entry_points.assert_works(first.copy(), tmp_path, Random(0))


@pytest.mark.parametrize(
    ("file", "code"), [("f", "file.no.such-code"), ("f", "file.at-most"), ("\x1b", "file.empty")]
)
def test_an_unclear_refusal_is_found(file, code):
    with pytest.raises(AssertionError):
        entry_points.assert_clear(InvalidFile.because(file, code))
