"""A campaign's file: what it may hold, and how each fault is told."""

import re
from pathlib import Path

import pytest

from sangar import campaigns, catalog
from sangar.campaigns import Progress
from sangar.campaigns.reading import check_design
from sangar.campaigns.route_map import draw_route
from sangar.core import InvalidFile
from sangar.files.document import Document, parse_toml
from sangar.files.faults import collect_ignored
from sangar.i18n import Wording
from tests.campaigns.small import DESERT, LANE, lane, lane_data, read


def changed(data, path, value):
    """None takes the key out."""
    *keys, last = [int(key) if key.isdecimal() else key for key in path.split(".")]
    table = data
    for key in keys:
        table = table[key]
    if value is None:
        del table[last]
    else:
        table[last] = value
    return data


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (
            "battles.0.next.draw",
            None,
            "battles[1].next: Nothing says what follows the result “draw”",
        ),
        (
            "battles.0.next.british",
            "rigde",
            "battles[1].next.british: “rigde” is not allowed here. Did you mean “ridge”?",
        ),
        ("battles.0.next.french", "ford", "battles[1].next.french: “french” is not allowed"),
        ("battles.0.next", "ridge", "battles[2]: No result leads to “ford” from the first battle"),
        ("battles.2.next", "ford", "battles[3].next: The battles go round in a loop: "),
        ("battles.1.next", "ford", "battles[2].next: The battles go round in a loop: ford → ford"),
        ("battles.1.next", None, "battles[2].next: "),
        ("battles.1.id", "Farm", "battles[2].id: The id “Farm” is used twice"),
        ("battles.1.id", "end", "battles[2].id: “end” has a meaning of its own"),
        (
            "battles.0.scenario",
            "sere",
            "battles[1].scenario: “sere” is not allowed here. Did you mean “serre”?",
        ),
        ("battles.0.scenario", "bardia", "battles[1].scenario: The scenario is for another game"),
        ("battles.0.scenario", "gone.toml", "battles[1].scenario: gone.toml: "),
        (
            "battles.0.scenario",
            "bleid",
            "battles[1]: The scenario has no side “british”, only german and french",
        ),
        ("battles.0.scenario", {"turns": 0}, "battles[1].scenario.turns: "),
        ("battles.0.sides", {"british": "germna"}, "battles[1].sides.british: “germna” is not"),
        (
            "battles.0.sides",
            {"british": "german"},
            "battles[1].sides: Both sides would play the same",
        ),
        ("battles.0.changes", {"truns": 3}, "battles[1].changes.truns: "),
        (
            "battles.0.places",
            {"british": {"tank": 1}},
            "battles[1].places.british.tank: There is no place of the kind “tank”",
        ),
        (
            "sides.british.units.0.type",
            "infantyr",
            "sides.british.units[1].type: “infantyr” is not allowed here. Did you mean “infantry”?",
        ),
        (
            "sides.british.units.0.nation",
            "welsh",
            "sides.british.units[1].nation: Over The Top's units have no nation",
        ),
        ("sides.british.units.2.joins", "hill", "sides.british.units[3].joins: “hill” is not"),
        (
            "sides.british.units.2.leaves_after",
            "farm",
            "units[3].leaves_after: The unit leaves before it joins",
        ),
        ("sides.german", None, "sides: A campaign has two sides, and this has 1"),
        ("endings.3", None, "endings: The points can be level after “ridge”"),
        ("endings.1", None, "endings: No ending fits if “british” wins by 1 point after “ridge”"),
        ("endings.0.lead", 5, "endings[1]: This ending is never told"),
        ("format", 2, "format: "),
    ],
)
def test_a_fault_names_the_file_the_place_and_the_cause(path, value, said):
    with pytest.raises(InvalidFile) as refusal:
        read(changed(lane_data(), path, value))
    assert str(refusal.value).startswith("test.toml, ")
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("unit", "said"),
    [
        ({"type": "Matilde", "nation": "british"}, "units[1].type: .*Did you mean “Matilda”"),
        ({"type": "truck", "nation": "british"}, "units[1].type: “truck” is transport"),
        ({"type": "INF", "nation": "brittish"}, "units[1].nation: .*Did you mean “british”"),
        ({"type": "INF"}, "units[1].nation: "),
    ],
)
def test_a_core_unit_of_the_desert_is_checked_against_the_unit_list(unit, said):
    side = {"units": [{"id": "a", "name": "A", **unit}]}
    with pytest.raises(InvalidFile, match=said.replace("[1]", r"\[1\]")):
        read(DESERT | {"sides": DESERT["sides"] | {"commonwealth": side}})


@pytest.mark.parametrize(
    "battle",
    [
        {"scenario": str(LANE.with_name("skirmish.toml"))},
        {"scenario": "serre", "changes": {"types": str(LANE)}},
        {"scenario": {"sides": {"british": {"army": str(LANE)}, "german": {}}}},
    ],
)
def test_an_upload_can_name_no_file(battle):
    data = lane_data()
    data["battles"] = [each | {"scenario": "serre"} for each in data["battles"]]
    data["battles"][0] |= battle
    with pytest.raises(InvalidFile, match=r"battles\[1\].*(file|path)"):
        campaigns.read_campaign(Document("upload", data))


def test_a_campaign_holds_its_scenarios_so_that_it_needs_no_file_again():
    campaign = lane()
    again = campaigns.read_campaign(Document("copy", campaign.document))
    assert again.document == campaign.document
    assert [again.game(battle).document["turns"] for battle in again.file.battles] == [2, 1, 2]


def test_a_side_can_play_a_scenarios_side_of_another_name():
    data = lane_data()
    data["battles"][0] |= {"scenario": "moreuil-wood", "sides": {"british": "canadian"}}
    data["battles"][1] |= {
        "scenario": "manchester-hill",
        "sides": {"british": "german", "german": "british"},
        "changes": {},
    }
    campaign = read(data)
    first, second = (campaign.game(battle).document for battle in campaign.file.battles[:2])
    assert list(first["sides"]) == ["german", "british"]
    assert "name" not in first["sides"]["british"]
    assert (second["victory"]["otherwise"], list(second["victory"]["needs"])) == (
        "german",
        ["british"],
    )
    assert {condition["side"] for condition in second["conditions"]} == {"british"}


def test_more_places_than_there_can_be_are_noted_and_not_refused():
    data = changed(lane_data(), "battles.0.places", {"british": {"infantry": 5}})
    with collect_ignored() as notes:
        campaign = read(data)
    assert len(campaign.places(campaign.route.first, "british")) == 1
    assert "allow only 1 place" in notes.worded(Wording("en"))[0]


def test_a_scenario_that_cannot_be_won_is_told_by_check_but_plays():
    campaign = read(changed(lane_data(), "battles.0.changes", {"sides": {"german": {"score": 50}}}))
    with pytest.raises(InvalidFile, match=r"battles\[1\]\.scenario\.sides\.german\.score"):
        check_design(campaign, "test.toml")


def test_a_route_without_coordinates_is_a_diagram_whose_names_stay_text():
    data = changed(lane_data(), "battles.0.label", "<script>&")
    svg = draw_route(read(data).route, Wording("en")).svg
    assert "&lt;script&gt;&amp;" in svg
    assert "The ridge" in svg


@pytest.mark.parametrize("game", catalog.GAMES)
def test_the_workshops_first_campaign_is_sound(game):
    text = (catalog.GAMES[game].folder / "data" / "first-campaign.toml").read_bytes()
    campaign = campaigns.read_campaign(parse_toml("first", text))
    assert campaign.route.lengths == (2, 3)


def test_the_manuals_example_is_sound():
    page = (Path(__file__).parents[2] / "docs" / "campaigns.md").read_text("utf-8")
    [text] = re.findall(r"(?s)```toml\n(.*?)```", page)
    campaign = campaigns.read_campaign(parse_toml("manual", text.encode()))
    assert Progress.of(campaign).roster(campaign.sides[0])
