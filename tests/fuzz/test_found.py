"""Faults that fuzzing has found, each with its right outcome. See also `huge_inputs.py`."""

import json
from random import Random

import pytest

from sangar import Refusal, catalog
from sangar.core import Match
from sangar.files import saves
from sangar.files.document import Document
from sangar.files.saves import exported
from sangar.files.verification import AlteredSave, verify
from sangar.server.hosting import read_settings
from tests.files.damage import changed
from tests.files.refusals import refusal
from tests.fuzz import entry_points, huge_inputs
from tests.fuzz.mutating import reordered
from tests.fuzz.samples import AFRIKA_KORPS, OVER_THE_TOP, steps

BOTH = pytest.mark.parametrize("scenario", [OVER_THE_TOP, AFRIKA_KORPS], ids=["table", "desert"])


def plain(save):
    return json.loads(json.dumps(save))


def opened(save):
    return catalog.open_save(Document("f", plain(save)))


def verified(save):
    return verify(Document("f", save), catalog.read_scenario)


def turned(save):
    """With every table's keys shuffled, and the sides the other way round."""
    sides = dict(reversed(save["scenario"]["sides"].items()))
    return changed(reordered(plain(save), Random(0)), ["scenario", "sides"], plain(sides))


def undoable(scenario):
    return next(step.after for step in steps(scenario) if len(step.after.undoable) == 3).copy()


@BOTH
def test_a_save_verifies_whatever_the_order_of_its_keys(scenario):
    match = steps(scenario)[60].before
    save = turned(match.as_json())
    assert verified(save).orders == match.log.number
    with pytest.raises(AlteredSave) as caught:
        verified(changed(save, ["log", 50, "order"], "dance"))
    assert caught.value.order == 50


@BOTH
@pytest.mark.parametrize("write", [Match.as_json, lambda match: exported(match, None)])
def test_a_save_keeps_the_order_of_its_sides(scenario, write):
    match = steps(scenario)[20].before
    save = turned(write(match))
    assert opened(save).game.sides == match.game.sides
    assert refusal(opened, save | {"sides": ["a", "b"]})[0].startswith("f, sides: The save is")


@BOTH
def test_a_game_that_other_rules_summed_up_differently_can_be_saved_again(scenario):
    match = undoable(scenario)
    save = plain(match.as_json()) | {"rules_revision": 99}
    save["log"][-4]["patch"] += [[["score"], 0], [["gone"], 1]]
    again = opened(opened(save).as_json())
    for _ in range(3):
        again.undo()
        match.undo()
        assert opened(again.as_json()).summary() == match.summary()


def test_a_log_that_lacks_a_part_of_the_summary_can_be_added_to():
    step = next(step for step in steps(OVER_THE_TOP) if step.order.startswith("move"))
    save = plain(step.before.as_json())
    save["log"][-1]["patch"].append([["units"]])
    match = opened(save)
    match.order(step.order)
    assert opened(match.as_json()).summary() == step.after.summary()


def test_a_save_keeps_only_as_many_steps_back_as_it_could_hold_whole(monkeypatch):
    match = undoable(AFRIKA_KORPS)
    save = match.as_json()
    most = 2 * len(json.dumps(save["position"]["state"]))
    monkeypatch.setattr("sangar.core.match.UNDO_BYTES", most)
    assert opened(save).position_json()["undoable"] == save["position"]["undoable"][1:]


def test_patches_that_would_take_for_ever_are_refused(monkeypatch):
    monkeypatch.setattr(saves, "_MOST_COPIED", 10_000)
    save = huge_inputs.saved()
    save["log"][0]["patch"] += [[[f"k{n}"], 0] for n in range(200)]
    assert refusal(opened, save)[0].startswith("f, log[1].patch: The save is damaged")
    assert "the start of the game" in refusal(verified, save)[0]


@pytest.mark.parametrize(
    ("scenario", "order", "quoted"),
    [
        (OVER_THE_TOP, "deploy b2 at 1,\0", "“1,�”"),
        (OVER_THE_TOP, "\ufeffnext", "“�next”"),
        (OVER_THE_TOP, "shoot b1 at \ud800", "“�”"),
        (AFRIKA_KORPS, "place \x1b[2J 0204", "“�[2j”"),
        (AFRIKA_KORPS, "place bush " + "9" * 900, "9" * 60 + "…”"),
    ],
)
def test_a_refusal_marks_what_cannot_be_seen(scenario, order, quoted):
    with pytest.raises(Refusal) as caught:
        catalog.start(scenario, seed=0).order(order)
    assert quoted in str(caught.value)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("a long number for a game", "game: A number is far too large."),
        ("a long path", "units: It can be 1000 characters long at most."),
        ("a log of empty entries", "log[1].side: It is missing."),
        ("long cells", "row 2, column “modifier”: It can be 200 characters long at most."),
        ("a long entity", "It is damaged"),
        ("one long text everywhere", "It holds too much"),
    ],
)
def test_a_huge_input_is_refused_with_its_cause(name, said, tmp_path):
    assert said in refusal(entry_points.opened, huge_inputs.HUGE_INPUTS[name](), tmp_path)[0]


@pytest.mark.parametrize("name", ["hosting.TOML", "Hosting.toml"])
def test_the_hosting_file_is_read_in_any_case(name, tmp_path):
    (tmp_path / name).write_text("limits.games = 5")
    (tmp_path / "hosting.toml.txt").write_text("limits.games = 6")
    assert read_settings(tmp_path).limits.games == 5


def test_no_hosting_file_goes_unread_in_silence(tmp_path):
    (tmp_path / "hosting.toml.txt").touch()
    assert refusal(read_settings, tmp_path)[0].endswith("Call it “hosting.toml”.")
    for name in ("hosting.toml", "hosting.TOML"):
        (tmp_path / name).write_text("limits.games = 5")
    if len(list(tmp_path.iterdir())) == 3:  # on some systems they are one file
        assert "Keep one of them" in refusal(read_settings, tmp_path)[0]
