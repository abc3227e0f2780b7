"""A hosted server's data folder, as the first release left it. Each test works on a copy."""

import hashlib
import shutil
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from sangar import catalog
from sangar.files.document import Document
from sangar.files.verification import verify
from sangar.i18n import catalogue
from sangar.server.app import create_app
from sangar.server.hosting import Hosting, read_settings
from sangar.server.store import Store
from sangar.server.store.schema import MIGRATIONS
from tests.saves.facts import EXPECTED, FOLDER, differences, facts_of_game
from tests.server.club import ADDRESS, Club

RELEASED_MIGRATIONS = [
    "d9f69e8ddde7609f851d4844b3f310967f4cb569e66bc22ad1b3b0be0b08a0a6",
    "2802fa5caa4b5ee09c060d8c35a4f93852621aed96076002c90ef0f43967ecdd",
    "0730a47039f0ae6c7530ca6f29405c0c2243255df0f93f8574e5e9a11646305d",
    "71c4461120c527571fae4b04870358f2651ddab82b96cb5f33bc0c2f75b8f7a7",
]
"""Add each release's own. Never change one: a user's database has been through it already."""
GAMES = EXPECTED["games"]


@pytest.fixture
def store(tmp_path):
    with closing(Store(shutil.copytree(FOLDER / "data", tmp_path / "data"))) as store:
        yield store


@pytest.fixture
def club(store):
    settings = read_settings(store.folder).model_copy(update={"notices": {}})  # none is sent
    app = create_app(store, Hosting(False, ADDRESS, True, settings))
    with TestClient(app, base_url=ADDRESS) as client:
        yield Club(client)


def back_at(club, who, game):
    """A browser that still has its cookie."""
    browser = club.browser()
    browser.headers["Cookie"], browser.id = EXPECTED["browsers"][who], GAMES[game]["id"]
    return browser


def api(club, game, token, path="", method="GET"):
    route = f"/api/games/{GAMES[game]['id']}{path}"
    return club.client.request(method, route, headers={"Authorization": f"Bearer {token}"})


def test_no_released_migration_is_edited():
    texts = [" ; ".join(" ".join(sql.split()) for sql in migration) for migration in MIGRATIONS]
    digests = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert digests[: len(RELEASED_MIGRATIONS)] == RELEASED_MIGRATIONS


def test_brought_up_to_date_it_has_the_tables_of_a_new_one(store, tmp_path):
    query = "SELECT name, sql FROM sqlite_master ORDER BY name"
    with closing(Store(tmp_path / "new")) as new:
        assert store.database.run(query) == new.database.run(query)


def test_every_game_opens_whole(store):
    found = {name: facts_of_game(store, game["id"]) for name, game in GAMES.items()}
    assert differences({name: game["facts"] for name, game in GAMES.items()}, found) == []
    assert store.games.count() == len(GAMES)
    assert store.games.has_receipt(GAMES["table-against-the-computer"]["id"], 0, "r1")


def test_each_seat_becomes_its_sides_commander_and_no_game_has_fog(store):
    for game in GAMES.values():
        seats = store.seats.of(game["id"]).values()
        found = {(seat.id, seat.side, seat.role) for seat in seats}
        assert found == {(side, side, "commander") for side in game["facts"]["seats"]}
        assert not store.games.listing(game["id"]).has_fog
    assert store.database.run("SELECT DISTINCT side = id, role FROM seats") == [(1, "commander")]


def test_its_events_and_chat_still_have_their_sentences():
    for facts in (game["facts"] for game in GAMES.values()):
        told = facts["match"]["events"].split() if facts["match"] else []
        told += [line for _, line in facts["chat"] if line.startswith("chat.")]
        assert set(told) <= catalogue().keys()


def test_the_settings_are_read(store):
    settings = read_settings(store.folder)
    assert (settings.abandoned_after_days, settings.limits.games) == (30, 200)
    assert list(settings.notices) == ["Club chat"]


@pytest.mark.parametrize("game", GAMES)
def test_the_old_cookie_and_tokens_open_a_game_and_a_stranger_cannot(club, game):
    ana = back_at(club, "ana", game)
    assert ana.page().status_code == 200
    assert club.browser().page(f"/games/{ana.id}").status_code == 404
    for side, token in GAMES[game]["tokens"].items():
        assert api(club, game, token).json()["sides"] == ([] if side == "spectator" else [side])


def test_the_operator_s_scenario_is_everyone_s_and_a_visitor_s_is_her_own(club):
    ana, bea = (back_at(club, who, "table-finished") for who in ("ana", "bea"))
    ids = "club-well", EXPECTED["shelved"]
    assert [ana.post("/ui/games", scenario=id).status_code for id in ids] == [201, 201]
    assert [bea.post("/ui/games", scenario=id).status_code for id in ids] == [201, 404]


@pytest.mark.parametrize("game", ["table-against-the-computer", "desert-computer-to-act"])
def test_a_game_against_the_computer_plays_on_to_its_end(club, game):
    ana, games = back_at(club, "ana", game), club.client.app.state.services.games
    while ana.until(lambda view: view["decision"] or view["summary"]["result"])["decision"]:
        assert ana.give(games.open(ana.id).match.suggestions()[-1]).status_code == 200
    assert club.store.games.listing(ana.id).bot_failures == 0


def test_a_move_can_still_be_undone(club):
    ana = back_at(club, "ana", "table-against-the-computer")
    x, y = ana.view["summary"]["units"]["b1"]["figures"][0]
    assert ana.change("/undo").json()["summary"]["units"]["b1"]["figures"][0] == [x, y - 2]


def test_a_move_paused_in_opportunity_fire_goes_on_under_the_standing_orders(club):
    bea = back_at(club, "bea", "desert-in-opportunity-fire")
    assert bea.view["summary"]["question"] == {"pieces": ["inf"], "hex": "0503"}
    assert bea.give("hold").json()["summary"]["question"]["hex"] == "0504"


def test_a_request_to_take_back_can_still_be_granted(club):
    bea = back_at(club, "bea", "desert-in-opportunity-fire")
    assert bea.change("/take-back/answer", agreed=True).status_code == 204
    assert bea.view["summary"]["pieces"]["inf"]["at"] == "0501"


def test_an_order_that_waits_for_typed_dice_takes_them(club):
    ana = back_at(club, "ana", "table-waiting-for-dice")
    assert ana.change("/dice", faces=[1, 1, 1]).json()["summary"]["dice_rolled"] == 5


def test_an_invitation_can_still_be_claimed_and_starts_the_game(club):
    game = "table-rematch-waiting"
    token = api(club, game, GAMES[game]["invitations"]["british"], "/seats", "POST").json()["token"]
    status = api(club, game, token).json()
    assert (status["waiting_for"], status["summary"]["phase"]) == ([], "initiative")
    assert status["commitment"] == GAMES[game]["facts"]["pledge"]["seal"]


def test_a_lesson_plays_on(club):
    reply = back_at(club, "ana", "lesson").give("end")
    assert reply.json()["revision"] == GAMES["lesson"]["facts"]["revision"] + 1


@pytest.mark.parametrize("game", ["table-finished", "desert-conceded"])
def test_a_finished_game_s_export_verifies_against_its_seal(club, game):
    save = Document(game, back_at(club, "bea", game).get("/export").json())
    if save.data["rules_revision"] != catalog.open_save(save).game.revision:
        pytest.skip("The rules have changed since.")
    found = verify(save, catalog.read_scenario, GAMES[game]["facts"]["pledge"]["seal"])
    assert (found.finished, sorted(found.randomness.values())) == (True, ["one", "two"])
