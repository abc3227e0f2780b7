"""Campaigns that are quick to play."""

import copy
from pathlib import Path

from sangar import campaigns
from sangar.campaigns import Fought, Muster
from sangar.campaigns.progress import Fate
from sangar.files.document import Document, read_toml

FOLDER = Path(__file__).parent.parent / "saves" / "campaign-1"
LANE = FOLDER / "lane.toml"

PATROL = {
    "turns": 2,
    "map": {"columns": 8, "rows": 6},
    "objectives": [{"hex": "0202", "held_by": "commonwealth", "name": "The fort"}],
    "sides": {
        "commonwealth": {
            "pieces": [
                {
                    "id": "tank",
                    "nation": "british",
                    "type": "A13",
                    "at": "0203",
                    "tank_leader": True,
                },
                {"id": "inf", "nation": "british", "type": "INF", "at": "0205"},
                {"id": "gun", "nation": "british", "type": "2-pdr", "at": "0105", "portee": True},
            ]
        },
        "axis": {
            "pieces": [
                {"id": "bers", "nation": "italian", "type": "BERS", "at": "0805"},
                {"id": "rifles", "nation": "german", "type": "INF", "at": "0801"},
            ]
        },
    },
}
DESERT = {
    "game": "afrika-korps",
    "title": "Patrols",
    "sides": {
        "commonwealth": {
            "units": [
                {
                    "id": "a",
                    "name": "A Sqn",
                    "nation": "british",
                    "type": "Matilda",
                    "experience": 1,
                },
                {"id": "b", "name": "B Sqn", "nation": "british", "type": "A13"},
                {"id": "c", "name": "C Coy", "nation": "indian", "type": "INF"},
                {"id": "d", "name": "D Bty", "nation": "british", "type": "2-pdr"},
            ]
        },
        "axis": {"units": [{"id": "a", "name": "1. Kp", "nation": "german", "type": "HMG"}]},
    },
    "battles": [
        {"id": id, "scenario": PATROL, "next": following}
        for id, following in (("one", "two"), ("two", "three"), ("three", "end"))
    ],
    "endings": [{"winner": side, "title": side} for side in ("commonwealth", "axis", "draw")],
}


def lane_data():
    return copy.deepcopy(read_toml(LANE).data)


def read(data):
    return campaigns.read_campaign(Document("test.toml", data, FOLDER))


def lane():
    return read(lane_data())


def desert():
    return read(DESERT)


def fight(progress, result, replacements=None, conceded=None, level=None, **fates):
    """The progress after a battle in which the first side fielded the units that have a fate."""
    first, second = progress.campaign.sides
    return progress.after(
        Fought(
            battle=progress.next_battle.id,
            result=result,
            level=level,
            conceded=conceded,
            musters={
                first: Muster(replacements=replacements or {}, fielded=list(fates)),
                second: Muster(),
            },
            fates={first: {id: Fate(**fate) for id, fate in fates.items()}, second: {}},
        )
    )
