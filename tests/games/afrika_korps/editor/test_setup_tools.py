"""Formations and zones in the editor."""

from tests.server.editing import flat, with_forces

FORMATIONS = ("sides", "axis", "formations")
FIRST, ZONE = (*FORMATIONS, "f1"), (*FORMATIONS, "f1", "zone")


def zone(draft):
    return set(draft.scenario().formations["f1"].zone)


def test_a_zone_is_painted_centred_erased_and_keeps_its_ground(ak_draft):
    with_forces(ak_draft).use("add-formation", FORMATIONS, value="Formation")
    ak_draft.use("paint-zone", ZONE, along=["0909"])
    ak_draft.use("centre-zone", ZONE, along=["0505"])
    ak_draft.use("zone-key", (*ZONE, "within"), value=1)
    assert zone(ak_draft) == {909, 505, 504, 506, 405, 406, 605, 606}
    before = zone(ak_draft)
    ak_draft.use("resize", ("north",), value=1)
    assert zone(ak_draft) == {hex + 1 for hex in before}
    ak_draft.use("erase-zone", ZONE, along=["0506"])
    assert zone(ak_draft) == {hex + 1 for hex in before - {505}}


def test_pieces_join_a_formation_start_in_its_zone_and_outlive_it(ak_draft):
    with_forces(ak_draft).use("add-formation", FORMATIONS, value="Formation")
    [piece, *_] = ak_draft.data["sides"]["axis"]["pieces"]
    ak_draft.use("enlist", FIRST, along=[piece["at"]])
    ak_draft.use("remove-formation", FIRST)
    assert not ak_draft.scenario().formations
    ak_draft.use("add-formation", FORMATIONS, value="Formation")
    ak_draft.use("enlist", FIRST, along=[piece["at"]])
    assert ak_draft.use("zone-key", (*ZONE, "edge"), value="south")["faults"]
    assert ak_draft.use("spread", FIRST)["faults"] == []
    scenario = ak_draft.scenario()
    [member] = scenario.members("f1")
    assert "south" in scenario.grid.edges(scenario.pieces[member].at)


def test_ground_to_keep_clear_that_is_a_table_is_edited_as_a_zone(ak_draft):
    clear = ("conditions", 0, "clear")
    condition = {"side": "axis", "clear": {"between": ["0505", "0506"]}}
    with_forces(ak_draft).use("add", ("conditions",), value=condition)
    ak_draft.use("paint-zone", clear, along=["0909"])
    ak_draft.use("resize", ("north",), value=1)
    assert set(ak_draft.scenario().conditions[0].clear) == {506, 507, 910}
    card = flat(ak_draft.view("victory", selected=clear[:2])["widgets"])
    assert ["0506", "0507"] in [widget.get("value") for widget in card]


def test_a_flight_that_never_strikes_leads_to_its_sides_page(ak_draft):
    late = {"strength": 9, "from_turn": 99}
    [fault] = with_forces(ak_draft).use("add", ("sides", "axis", "air"), value=late)["faults"]
    assert tuple(fault["view"]["page"]) == ("forces", "axis")
