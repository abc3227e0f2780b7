"""Campaign files, saves and data folders of the first format keep opening whole."""

import shutil
from contextlib import closing

import pytest

from sangar import campaigns, catalog
from sangar.campaigns import saves
from sangar.core import interventions
from sangar.server.store import Store
from tests.campaigns.small import FOLDER, LANE
from tests.serving import owner_client


def test_the_file_opens():
    campaign = campaigns.read_campaign(campaigns.find_campaign(str(LANE)))
    assert list(campaign.route.battles) == ["farm", "ford", "ridge"]


@pytest.mark.parametrize(
    ("name", "side", "roster", "following"),
    [
        ("export.json", "british", {"one": (8, 0), "two": (10, 1)}, "ridge"),
        (
            "desert.json",
            "commonwealth",
            {"a": (2, 1), "b": (2, 0), "c": (2, 0), "d": (1, 0)},
            "three",
        ),
    ],
)
def test_a_save_opens_with_its_roster_and_plays_on(name, side, roster, following):
    progress, course, match, *_ = saves.load(FOLDER / name, catalog.open_save)
    assert {u.entry.id: (u.strength, u.experience) for u in progress.roster(side)} == roster
    interventions.concede(match, side)
    assert progress.after(progress.record_of(course.musters, match)).battle.id == following


def test_the_data_folder_opens_with_its_record_and_plays_on(tmp_path):
    shutil.copyfile(FOLDER / "games.sqlite", tmp_path / "games.sqlite")
    with closing(Store(tmp_path)) as store, owner_client(store) as client:
        assert "Defeat as Germany against Recruit" in client.get("/new/raid").text
        [id] = store.campaigns.ids()
        assert "It begins at a farm." not in client.get(f"/campaigns/{id}").text
        game = client.post(f"/ui/campaigns/{id}/battle").json()["game"]
        client.post(f"/ui/games/{game}/concede", json={"revision": 0})
        assert client.get(f"/ui/campaigns/{id}").json()["number"] == 2
