"""Campaigns that are brought to some battle by chance, without fighting the earlier ones."""

from sangar import campaigns
from sangar.campaigns import Course, Fought, SavedCampaign
from sangar.campaigns.progress import Fate


def musters_for(progress, random):
    sides = progress.campaign.sides
    return {side: campaigns.bot_muster(progress, side, "recruit", random) for side in sides}


def after_any_losses(progress, musters, result, random):
    fates = {
        side: {unit: Fate(lost=random.randrange(11), held="Here") for unit in muster.fielded}
        for side, muster in musters.items()
    }
    battle = progress.next_battle.id
    return progress.after(Fought(battle=battle, result=result, musters=musters, fates=fates))


def before_any_battle(progress, random):
    """With both sides mustered for it."""
    stages = []
    while progress.battle:
        stages.append((progress, musters := musters_for(progress, random)))
        result = random.choice((*progress.campaign.sides, "draw"))
        progress = after_any_losses(progress, musters, result, random)
    progress, musters = random.choice(stages)
    fog = random.choice(("advised", "always", "never"))
    return SavedCampaign(progress, Course(fog=fog, fought=[*progress.fought], musters=musters))
