import json
from pathlib import Path

import pytest

import sangar
from sangar import catalog
from sangar.catalog import open_save
from sangar.files.document import Document, parse_json
from tests.files.damage import REMOVED, changed, spoilt
from tests.files.refusals import refusal

SCENARIO = Path(__file__).parent / "format-1/scenario.toml"


@pytest.fixture(scope="module")
def save():
    """Two moves into the first turn, both of which may be taken back."""
    match = catalog.start(SCENARIO, seed=1)
    while match.summary()["phase"] != "movement":
        match.order(match.suggestions()[0])
    for _ in range(2):
        match.order(next(order for order in match.suggestions() if order.startswith("move")))
    return json.loads(json.dumps(match.as_json()))


def opened(data):
    return open_save(Document("f", data))


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (["format"], 3, "format: It is in format 3, and this Sangar reads up to format 2"),
        (["format"], True, "format: It must be a whole number"),
        (["position"], REMOVED, "position: It is missing"),
        (["log"], [], "log: It needs at least 1 item"),
        (["log", 1, "dice"], [7], "log[2].dice[1]: It can be 6 at most"),
        (["log", 1, "side"], "british", "log[2].side: The save is damaged"),
        (["log", 1, "patch"], [[["turn", "x"], 1]], "log[2].patch: The save is damaged"),
        (["log", 0, "patch"], [], "log[1].patch: The save is damaged"),
        (["log", -1, "patch"], [], "log: The save is damaged: the log does not end at"),
        (["scenario", "game"], "chess", "scenario.game: It must name a game"),
        (["scenario", "points"], "x", "scenario.points: It must be a whole number"),
        (["scenario", "sides", "german"], {"army": "a.csv"}, "scenario.sides.german.army: An up"),
        (["position", "state", "turn"], 99, "position: The save is damaged"),
        (["position", "state", "units", "g2", "broken"], True, "log: The save is damaged"),
        (["position", "dice", "rolled"], 0, "position.dice: The save is damaged"),
        (["position", "dice", "secret"], None, "position.dice: The save is damaged"),
        (["position", "dice", "secret"], "zz", "position.dice.secret: This value"),
        (["position", "undoable"], [[]] * 3, "position.undoable: The save is damaged"),
        (["position", "undoable"], [[]] * 50, "position.undoable: The save is damaged"),
        (["position", "undoable", 0], [], "position.undoable: The save is damaged"),
        (["position", "undoable", 0], [[["x", "y"]]], "position.undoable: The save is damaged"),
    ],
)
def test_a_damaged_save_is_refused_with_its_place(save, path, value, fault):
    [line] = refusal(opened, changed(save, path, value))
    assert line.startswith(f"f, {fault}")


@pytest.mark.parametrize("data", [{}, {"format": 3, "name": "x"}, {"log": [], "scenario": {}}])
def test_other_json_is_not_taken_for_a_save(data):
    assert refusal(opened, data) == ["f: It is not a game saved by Sangar."]


def test_a_save_cut_off_anywhere_says_so(save):
    content = json.dumps(save, ensure_ascii=False).encode()
    for end in range(1, len(content), 37):
        assert "stops short" in refusal(parse_json, "f", content[:end])[0]


def test_under_other_rules_the_log_need_not_match_the_summary(save):
    differing = changed(save, ["log", -1, "patch"], [])
    assert opened(differing | {"rules_revision": 999}).summary() == opened(save).summary()


def test_the_summary_may_hold_keys_that_the_log_lacks(save):
    patch = [*save["log"][-1]["patch"], [["edges"]], [["units", "g1", "teams"]]]
    assert opened(changed(save, ["log", -1, "patch"], patch)).summary() == opened(save).summary()


def test_a_fork_and_scripted_dice_can_be_saved(save):
    for match in (opened(save).fork(1), catalog.start("no-mans-land", dice=[6, 1, 3])):
        match.order(match.suggestions()[0])
        assert opened(match.as_json()).as_json() == match.as_json()


def test_a_spoilt_save_is_refused_or_plays_on(save):
    outcomes = set()
    for data in spoilt(save, every=13):
        try:
            match = opened(data)
        except sangar.InvalidFile:
            outcomes.add("refused")
        else:
            match.order("next")
            outcomes.add(opened(match.as_json()).summary()["phase"])
    assert outcomes == {"refused", "shooting"}
