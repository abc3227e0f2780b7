"""The campaigns that come with Sangar, against the scenarios as they are today."""

from functools import cache
from random import Random

import pytest

from sangar import campaigns
from sangar.campaigns import Progress
from sangar.campaigns.checking import check_campaign
from sangar.core import Dice, Match
from tests.campaigns.chance import after_any_losses, musters_for
from tests.campaigns.small import fight
from tests.i18n.english import pairs_in

every = pytest.mark.parametrize("id", campaigns.built_in())


@cache
def start_of(id):
    return Progress.of(campaigns.read_campaign(campaigns.built_in()[id]))


@every
def test_it_is_valid_and_has_five_to_seven_battles(id):
    assert check_campaign(id)["battles"] <= 7
    assert start_of(id).campaign.route.lengths[0] >= 5


@every
def test_both_sides_have_places_and_prose_in_both_languages(id):
    campaign = start_of(id).campaign
    for battle in campaign.file.battles:
        assert all(campaign.places(battle, side) for side in campaign.sides), battle.id
        assert battle.story.keys() == {"en", "es"}
        assert battle.after.keys() >= set(campaign.sides)
    assert all(pair.get("es") for pair in pairs_in(campaigns.built_in()[id].data))


@every
def test_a_side_that_loses_its_first_three_battles_can_still_win(id):
    campaign = start_of(id).campaign
    for leader in campaign.sides:
        behind = fight(fight(fight(start_of(id), leader), leader), leader)
        finishes = campaign.route.finishes(behind.battle.id, behind.lead)
        assert {campaign.route.winner(lead) for lead, _ in finishes} >= set(campaign.sides)


@every
def test_every_battle_can_begin_whatever_has_become_of_the_forces(id):
    reached, random = set(), Random(id)
    campaign = start_of(id).campaign
    for winners in (campaign.sides[:1], campaign.sides[1:], campaign.sides, campaign.sides[::-1]):
        progress = start_of(id)
        while battle := progress.battle:
            musters = musters_for(progress, random)
            assert Match.begin(progress.game(musters, "never"), Dice.seeded(1)).to_act
            reached.add(battle.id)
            result = winners[len(progress.fought) % len(winners)]
            progress = after_any_losses(progress, musters, result, random)
        assert progress.ending
    assert reached == campaign.route.battles.keys()
