"""Campaigns: linked battles, through which each side carries a core force.

`reading` makes a `Campaign` from a file, and `Progress` applies the rules between its battles.
"""

from sangar.campaigns.campaign import Campaign, campaign_from_text
from sangar.campaigns.mustering import best_muster, bot_muster
from sangar.campaigns.progress import Fog, Fought, Muster, Progress
from sangar.campaigns.reading import built_in, find_campaign, read_campaign
from sangar.campaigns.saves import Course, SavedCampaign

__all__ = [
    "Campaign",
    "Course",
    "Fog",
    "Fought",
    "Muster",
    "Progress",
    "SavedCampaign",
    "best_muster",
    "bot_muster",
    "built_in",
    "campaign_from_text",
    "find_campaign",
    "read_campaign",
]
