"""The rules between battles, in both games."""

from random import Random

import pytest

from sangar import campaigns
from sangar.campaigns import Muster, Progress
from sangar.campaigns.telling import Narrator
from sangar.core import Dice, Match, Refusal, interventions
from sangar.i18n import Wording
from tests.campaigns.small import desert, fight, lane, lane_data, read
from tests.i18n.books import AFRIKA_KORPS, OVER_THE_TOP

HELD = {"held": "The gate"}


@pytest.fixture(scope="module")
def trenches():
    return Progress.of(lane())


@pytest.fixture(scope="module")
def sands():
    return Progress.of(desert())


def state_of(progress, id):
    unit = progress.units[progress.campaign.sides[0]][id]
    return unit.strength, unit.experience


def battle_with(progress, *fielded, fog="never", **replacements):
    first, second = progress.campaign.sides
    musters = {first: Muster(fielded=list(fielded), replacements=replacements), second: Muster()}
    return musters, Match.begin(progress.game(musters, fog), Dice.seeded(1))


def test_over_the_tops_example(trenches):
    after = fight(trenches, "british", one={"lost": 7, **HELD})
    unit = after.units["british"]["one"]
    facts = unit.story[0].regained, unit.strength, unit.experience, unit.missing
    OVER_THE_TOP.assert_example_gives("campaigns", *facts)


def test_afrika_korpss_example(sands):
    after = fight(sands, "axis", a={"lost": 1, **HELD})
    unit, (_, match) = after.units["commonwealth"]["a"], battle_with(after, "a")
    morale = match.state.pieces["tank"].counter.morale[0]
    AFRIKA_KORPS.assert_example_gives("campaigns", unit.experience, morale, unit.missing)


def test_results_choose_the_battles_and_the_points_choose_the_ending(trenches):
    swept = fight(fight(trenches, "british"), "british")
    assert ([r.battle for r in swept.fought], swept.ending.title) == (
        ["farm", "ridge"],
        "A clean sweep",
    )
    late = fight(fight(fight(trenches, "german"), "german"), "british")
    assert (late.points, late.ending.title) == ({"british": 3, "german": 2}, "The lane is open")
    assert fight(fight(fight(trenches, "draw"), "draw"), "draw").ending.winner == "draw"
    with pytest.raises(Refusal, match="is over"):
        fight(late, "british")


def test_a_major_victory_may_lead_elsewhere():
    data = lane_data()
    data["battles"][0]["next"] |= {"british": "ford", "british-major": "ridge"}
    del data["endings"][0]
    start = Progress.of(read(data))
    assert [fight(start, "british", level=n).battle.id for n in ("minor", "major")] == [
        "ford",
        "ridge",
    ]


def test_the_loser_gets_more_replacements_and_unspent_ones_are_kept(trenches):
    after = fight(trenches, "german", one={"lost": 4})
    assert after.replacements == {"british": 3, "german": 1}
    assert fight(after, "draw", {"one": 2}).replacements == {"british": 3, "german": 3}


def test_a_destroyed_unit_keeps_half_its_experience_and_must_be_rebuilt(sands):
    seasoned = fight(sands, "draw", a=HELD)
    lost = fight(seasoned, "axis", a={"lost": 2, "destroyed": True})
    assert (state_of(seasoned, "a"), state_of(lost, "a")) == ((2, 3), (0, 2))
    assert state_of(fight(lost, "axis"), "a") == (0, 2), "rest restores nothing to it"
    assert state_of(fight(lost, "axis", {"a": 1}), "a") == (2, 2), "a step bought, and one by rest"


def test_rest_restores_two_figures_and_never_more_than_were_lost(trenches):
    hurt = fight(trenches, "german", one={"lost": 6})
    rested = fight(hurt, "german")
    assert [state_of(p, "one")[0] for p in (hurt, rested, fight(rested, "german"))] == [7, 9, 10]


def test_a_side_that_concedes_learns_nothing(trenches):
    assert state_of(fight(trenches, "german", conceded="british", one=HELD), "one") == (10, 0)


def test_units_join_and_leave_on_any_route(trenches):
    def ids(progress, side):
        return [unit.entry.id for unit in progress.roster(side)]

    at_the_ford, straight_on = fight(trenches, "german"), fight(trenches, "british")
    assert (ids(at_the_ford, "british"), ids(at_the_ford, "german")) == (
        ["one", "two"],
        ["first", "second"],
    )
    assert (ids(straight_on, "british"), ids(straight_on, "german")) == (
        ["one", "two", "scouts"],
        ["first"],
    )


@pytest.mark.parametrize(
    ("replacements", "fielded", "said"),
    [
        ({"a": 2, "c": 2, "d": 1}, [], "takes 5 points"),
        ({"b": 1}, [], "can take 0 replacements"),
        ({"z": 1}, [], "No unit “z”"),
        ({}, ["a"], "needs a strength of 1"),
        ({"a": 1}, ["a", "b"], "no place left for B Sqn"),
        ({}, ["b", "b"], "fielded twice"),
    ],
)
def test_an_illegal_muster_is_refused_by_the_rule(sands, replacements, fielded, said):
    gone = {"lost": 2, "destroyed": True}
    after = fight(sands, "axis", a=gone, c=gone, d=gone)
    with pytest.raises(Refusal, match=said) as refusal:
        after.mustered("commonwealth", Muster(replacements=replacements, fielded=fielded))
    assert refusal.value.rule == "campaigns"


def test_in_the_desert_a_unit_keeps_its_type_and_a_stand_in_is_weak(sands):
    _, match = battle_with(fight(sands, "draw", a={"lost": 1}), "a", "d")
    tank, infantry, gun, italians, germans = match.state.pieces.values()
    assert (tank.counter.name, tank.type.id, tank.steps, tank.counter.morale) == (
        "A Sqn",
        "Matilda",
        1,
        (9, 8),
    )
    assert (tank.at, tank.counter.tank_leader, gun.type.kind) == (203, True, "portee")
    assert (infantry.counter.name, infantry.steps, infantry.counter.morale) == (None, 1, (7, 6))
    assert (italians.steps, germans.steps) == (2, 1), "a German core has no Italian place"


def test_in_the_trenches_a_unit_takes_its_places_weapons_and_experience_is_a_type(trenches):
    seasoned = fight(trenches, "german", two={"lost": 4, **HELD})
    _, match = battle_with(seasoned, "two")
    unit, stand_in = match.state.units["b1"], match.state.units["g1"]
    assert (unit.strength, unit.leader, [team.id for team in unit.teams]) == (
        8,
        True,
        ["machine-gun"],
    )
    assert (unit.bought.type.veteran, unit.bought.type.move) == (True, 150)
    assert (stand_in.strength, stand_in.bought.type.veteran) == (7, False)
    _, match = battle_with(fight(seasoned, "german", two=HELD), "two")
    assert match.state.units["b1"].bought.type.move == 180


def test_the_list_of_types_does_not_show_who_was_fielded(trenches):
    seasoned = fight(trenches, "german", two=HELD)
    one, other = (battle_with(seasoned, id, fog="always")[1] for id in ("one", "two"))
    assert one.snapshot("german").game.document == other.snapshot("german").game.document


def test_a_battles_record_comes_from_its_last_position(sands):
    musters, match = battle_with(sands, "b", "c", "d")
    state = match.game.draft(match.state)
    state.put(state.pieces["tank"].with_steps(1))
    state.put(state.pieces["gun"]._replace(status="surrendered"))
    match.state = state
    interventions.concede(match, "axis")
    record = sands.record_of(musters, match)
    assert (record.result, record.conceded) == ("commonwealth", "axis")
    assert {
        id: tuple(dict(fate).values()) for id, fate in record.fates["commonwealth"].items()
    } == {
        "b": (1, False, "The fort"),
        "c": (0, False, None),
        "d": (1, True, None),
    }


def test_a_units_story_tells_each_battle(trenches):
    after = fight(fight(trenches, "german", two={"lost": 6, **HELD}), "german", {"two": 1})
    assert Narrator(after.campaign, Wording("en")).story(after.units["british"]["two"]) == [
        (
            "The farm",
            "Fought, and lost 6 figures. Held “The gate” at the end. Got 3 figures back afterwards."
            " Now counts as seasoned.",
        ),
        ("The ford", "Received 1 figure as replacements. Rested. Got 2 figures back afterwards."),
    ]


def test_the_computer_rebuilds_its_best_unit_and_wastes_no_points(sands):
    gone = {"lost": 2, "destroyed": True}
    after = fight(sands, "commonwealth", a=gone, c={"lost": 1})
    assert campaigns.best_muster(after, "commonwealth").replacements == {"a": 2}
    richer = campaigns.best_muster(
        fight(sands, "axis", b={"lost": 1}, c={"lost": 1}), "commonwealth"
    )
    assert (richer.replacements, sorted(richer.fielded)) == ({"c": 1}, ["a", "c", "d"])


def test_the_computers_choice_cannot_be_worked_out_and_is_always_legal(trenches):
    musters = [campaigns.bot_muster(trenches, "german", "regular", Random(n)) for n in range(12)]
    assert {tuple(muster.fielded) for muster in musters} == {("first",), ("second",)}
