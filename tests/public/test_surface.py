"""What has been released must keep working. `surface.txt` lists it, and only ever grows."""

import copy
import pickle
from pathlib import Path

import pytest

import sangar
from tests.public import surface

PINNED = set(Path(__file__).with_name("surface.txt").read_text("utf-8").splitlines())
NOTATION = {
    "scenario.toml": """
        north; south; first; second; next; concede; DEPLOY G1 AT 10,10.5;
        deploy g1 at 2,2 6,2 10,2 14,2 18,2 22,2 26,2 30,2 34,2 38,2;
        move g2 by -1.5,2; move g2 to 1,1 5,1 9,1; shoot g2 at b1; charge g2 at b1;
        shoot g1 at b1 with rifle machine-gun sniper artillery""",
    "desert.toml": """
        place inf 0502; ready; activate lt; activate lt without inf eng; end; pass; concede;
        barrage 0507; barrage 507 1; MOVE INF 0502 0503; exit inf; load quad gun inf;
        unload quad; unload quad gun; crush quad; cut inf; fill eng; dig inf; sweep eng;
        dismount bikes; recover inf; push gun 0502 with inf; fire 0507 with inf eng;
        bombard 0507 with gun; antitank bikes with gun; assault 0507 with inf lt; demand 0507;
        hold; hold all""",
}


@pytest.fixture(scope="module")
def found():
    return set(surface.lines())


def test_nothing_public_has_gone_or_changed(found):
    assert sorted(PINNED - found) == []


def test_nothing_has_become_public_by_accident(found):
    assert sorted(found - PINNED) == [], "Make it private, or document it and add it to the list."


def rule_broken(match, order):
    try:
        match.preview(order)
    except sangar.Refusal as refusal:
        return refusal.rule
    return None


@pytest.mark.parametrize("scenario", NOTATION)
def test_every_form_of_order_can_still_be_read(scenario):
    match = sangar.start(surface.FILES / scenario, seed=1)
    orders = [order.strip() for order in NOTATION[scenario].split(";")]
    unread = [order for order in [*orders, "dance"] if rule_broken(match, order) == "notation"]
    assert unread == ["dance"]


def test_events_and_previews_are_plain_values_that_cannot_change_the_match(tmp_path):
    match = sangar.load(surface.FILES / "desert.json")
    order, twin = "fire 0503 with hmg", match.copy()
    assert all(type(note) is str for note in match.preview(order).notes)
    events = match.order(order)
    assert events == twin.order(order)
    assert events[0].rolls[0].faces == (2, 6)
    for value in (params := events[0].params).values():
        if isinstance(value, list):
            value.clear()
    params.clear()
    for name, each in {"a": match, "b": twin}.items():
        each.save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_any_way_of_copying_a_match_gives_an_independent_one(copied):
    match = sangar.load(surface.FILES / "battle.json")
    before, twin = match.summary(), copied(match)
    assert twin.summary() == before
    twin.order("concede")
    assert match.summary() == before
