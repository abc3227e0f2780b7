"""A game of any length reopens, and an order costs no more for the pieces that it leaves alone."""

import gc

import pytest

from benchmarks import long_save
from sangar import InvalidFile, catalog
from sangar.files import saves
from sangar.files.document import LARGEST_JSON
from sangar.files.verification import verify
from sangar.games.afrika_korps import summary
from sangar.games.afrika_korps.rules.state import State


def test_a_save_opens_and_verifies_past_the_limit_of_other_files(tmp_path):
    match, path = long_save.marching(4, 2), tmp_path / "long.json"
    match.save(path)
    path.write_bytes(path.read_bytes()[:-1] + b" " * LARGEST_JSON + b"}")
    assert catalog.load(path).summary() == match.summary()
    assert verify(saves.read_save_file(path), catalog.read_scenario).finished
    path.write_bytes(b"[" + path.read_bytes())
    with pytest.raises(InvalidFile, match="20 MB"):
        catalog.load(path)


def test_saving_opening_and_verifying_sum_up_only_the_pieces_that_change(tmp_path, monkeypatch):
    match, path, calls, real = long_save.marching(100, 2), tmp_path / "g.json", [], summary._piece
    monkeypatch.setattr(summary, "_piece", lambda *args: calls.append(1) or real(*args))
    match.save(path)
    verify(saves.read_save_file(path), catalog.read_scenario)
    assert len(calls) < 5 * match.log.number


def test_a_long_game_does_not_hold_a_state_for_each_order(monkeypatch):
    def states():
        gc.collect()
        return sum(type(thing) is State for thing in gc.get_objects())

    monkeypatch.setattr("sangar.core.match.LAZY_PATCHES", 10)
    before, match = states(), long_save.marching(20, 5)
    assert states() - before < 20 < match.log.number


def test_a_long_set_up_saves_only_the_steps_back_that_would_be_read(monkeypatch):
    monkeypatch.setattr("sangar.core.match.UNDO_BYTES", 1)
    match = catalog.start("bardia", seed=1)
    for _ in range(3):
        match.order(next(order for order in match.suggestions() if order.startswith("place")))
    assert (len(match.undoable), len(match.as_json()["position"]["undoable"])) == (3, 1)


def test_the_benchmark_compares_games_of_ten_times_the_pieces_and_turns(capsys):
    long_save.main(["--pieces", "20", "--turns", "10"])
    assert round(float(capsys.readouterr().out.splitlines()[-1].split()[4])) == 10
