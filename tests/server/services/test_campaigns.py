"""Campaigns on the server: against the computer or a friend, and what other features do to one."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
import tomlkit

from sangar import catalog
from sangar.campaigns import saves
from sangar.files.document import Document
from sangar.i18n import Wording
from sangar.server import data_folder
from sangar.server.routes import campaigns as routes
from sangar.server.services import campaign_state, recovery
from sangar.server.store import FILE_NAME, Store
from sangar.server.store.campaigns import Campaigns
from tests.campaigns.small import FOLDER, lane
from tests.serving import owner_client

TEXT = tomlkit.dumps(lane().document)


class Player:
    """A browser at one campaign. Its own `id` is that of the last battle it went to."""

    def __init__(self, browser, campaign):
        self.browser, self.campaign = browser, campaign
        self.path = f"/ui/campaigns/{campaign}"

    @property
    def status(self):
        return self.browser.get(self.path).json()

    @property
    def page(self):
        return self.browser.page(f"/campaigns/{self.campaign}")

    def muster(self, *fielded, number=None, **replacements):
        number = self.status["number"] if number is None else number
        muster = {"fielded": fielded, "replacements": replacements}
        reply = self.browser.post(f"{self.path}/muster", number=number, muster=muster)
        self.browser.id = reply.json().get("game") or self.browser.id
        return reply

    def go(self):
        self.browser.id = self.browser.post(f"{self.path}/battle").json()["game"]
        return self.browser.id

    def concede(self):
        assert self.browser.change("/concede").status_code == 200

    def lose_a_battle(self):
        self.muster()
        self.concede()

    def export(self):
        return self.browser.get(f"{self.path}/export")


def begin(browser, bot="recruit", **more):
    source = browser.post("/ui/campaign-files/keep", text=TEXT).json()["id"]
    begun = browser.post("/ui/campaigns", campaign=source, side="british", bot=bot, **more).json()
    return Player(browser, begun["id"]), begun["tokens"]


def friends(club, **more):
    host, (_, invitation) = begin(club.browser(), None, player="Ana", **more)
    guest = Player(club.browser(invitation), host.campaign)
    assert guest.browser.post(f"{guest.path}/seat", player="Bea").status_code == 201
    return host, guest


def in_battle(host, guest):
    host.muster("one")
    guest.muster("first")
    assert host.go() == guest.browser.id


def imported(browser, save):
    reply = browser.send("POST", "/ui/imports?name=c.json", content=json.dumps(save))
    return Player(browser, reply.json()["id"]) if reply.status_code == 201 else reply


@pytest.fixture
def solo(club):
    return begin(club.browser())[0]


def test_a_campaign_runs_from_its_first_muster_to_its_ending_and_the_record(solo):
    assert solo.muster("one").status_code == 200
    game = solo.browser.page().text
    assert f'"campaign": "{solo.campaign}"' in game
    assert solo.status["stage"] == "fighting"
    solo.concede()
    assert (solo.status["stage"], solo.status["number"]) == ("choosing", 1)
    assert "The ford" in solo.page.text
    solo.lose_a_battle()
    solo.lose_a_battle()
    assert "The lane is shut" in solo.page.text
    assert solo.muster().json()["message"] == "The campaign is over."
    assert "Defeat as Britain against Recruit" in solo.browser.page("/").text


def test_users_text_stays_text(solo):
    page = solo.page.text
    assert "No. 2 &lt;b&gt;Platoon&lt;/b&gt;" in page
    assert "<b>Platoon" not in page
    assert "<A&B>" not in page


def test_a_battle_and_its_campaign_end_together_or_not_at_all(solo, monkeypatch):
    solo.muster("one")
    solo.browser.until(lambda view: view["summary"]["to_act"] == "british")

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Campaigns, "set_course", full_disk)
        assert solo.browser.change("/concede").status_code == 507
    assert (solo.browser.view["summary"]["result"], solo.status["number"]) == (None, 0)
    solo.concede()
    assert solo.status["number"] == 1


def test_a_muster_is_checked_and_cannot_land_twice(solo):
    assert solo.muster("one", "two").json()["rule"] == "campaigns"
    assert solo.muster(one=1).status_code == 422
    first, again = solo.muster("one").json(), solo.muster("one").json()
    assert first == again
    assert "The battle has begun" in solo.muster("two").json()["message"]
    solo.concede()
    assert solo.muster("one", number=0).status_code == 409


def test_a_repeated_request_begins_one_campaign(club):
    browser = club.browser()
    body = {"campaign": "western-front", "side": "german", "bot": "regular"}
    browser.headers["Idempotency-Key"] = "k" * 16
    ids = {browser.post("/ui/campaigns", **body).json()["id"] for _ in range(2)}
    assert len(ids) == club.store.campaigns.count() == 1


@pytest.mark.parametrize("wrong", [{"side": "french"}, {"bot": "os:getcwd"}, {"campaign": "../x"}])
def test_a_side_a_bot_or_a_campaign_that_is_not_there_is_refused(club, wrong):
    body = {"campaign": "western-front", "side": "german", "bot": "regular"} | wrong
    assert club.browser().post("/ui/campaigns", **body).status_code in (404, 422)
    assert club.store.campaigns.count() == 0


def test_the_limits_on_games_hold_for_campaigns(host):
    browser = host(limits={"games": 1}).browser()
    player, _ = begin(browser)
    body = {"campaign": "western-front", "side": "german", "bot": "regular"}
    assert browser.post("/ui/campaigns", **body).status_code == 429
    player.lose_a_battle()
    finished = browser.id
    assert player.muster("two").status_code == 429
    assert player.status["stage"] == "waiting", "the choice is kept"
    browser.send("DELETE", f"/ui/games/{finished}")
    assert player.go()
    hasty = host(limits={"new_games_a_day": 1}).browser()
    hasty.post("/ui/campaign-files/keep", text=TEXT)
    assert hasty.post("/ui/campaigns", **body).status_code == 429


def test_friends_each_choose_and_the_last_begins_the_battle(club):
    host, guest = friends(club)
    sealed = re.search(r'"commitment": "(\w+)"', host.page.text)[1]
    assert host.muster("one").json() == {"game": None}
    assert (host.status["stage"], guest.status["enemy_ready"]) == ("waiting", True)
    host.browser.post(f"{host.path}/muster", number=0, muster=None)
    assert (host.status["stage"], guest.status["enemy_ready"]) == ("choosing", False)
    assert guest.muster("one").status_code == 422, "it is not his unit"
    in_battle(host, guest)
    assert club.store.games.listing(host.browser.id).pledge.commitment == sealed
    assert [seat.player for seat in club.store.seats.of(host.browser.id).values()] == ["Ana", "Bea"]
    guest.concede()
    assert "The farm is ours." in guest.page.text
    assert host.status["number"] == 1


def test_an_invitation_works_once_and_strangers_find_nothing(club):
    host, (_, invitation) = begin(club.browser(), None)
    first, second = (Player(club.browser(invitation), host.campaign) for _ in range(2))
    assert first.muster("first").status_code == first.export().status_code == 403
    assert first.browser.post(f"{first.path}/seat", player="").status_code == 201
    assert second.browser.post(f"{first.path}/seat", player="").status_code == 404
    assert club.browser().post("/ui/join", token=invitation).status_code == 403
    for route in routes.router.routes:
        if "{id}" in route.path:
            [method], path = route.methods, route.path.format(id=host.campaign)
            reply = club.client.request(method, path, headers=second.browser.headers)
            assert reply.status_code == 404, path


def test_under_fog_nothing_that_a_side_is_sent_shows_the_enemys_muster(club):
    def received(fielded, **replacements):
        host, guest = friends(club, fog="always")
        in_battle(host, guest)
        host.concede()
        course = campaign_state.load(club.store, host.campaign)
        [record] = course.course.fought
        hurt = {"one": record.fates["british"]["one"].model_copy(update={"lost": 6})}
        fought = [record.model_copy(update={"fates": record.fates | {"british": hurt}})]
        campaign_state.save(club.store, course.changed(fought=fought))
        host.muster(*fielded, **replacements)
        seen = [guest.page.text, str(guest.status)]
        guest.muster("first")
        seen += [guest.page.text, guest.browser.page("/").text, guest.export().text]
        seen += [guest.browser.get(f"{guest.path}/ground.svg").text]
        seen += [json.dumps(guest.browser.view["summary"])]
        return [re.sub(r'\b[0-9a-f]{12,}\b|data-seconds="[\d.]+"', "", text) for text in seen]

    assert received(["one"], one=3) == received(["two"])


def test_a_friends_own_scenarios_are_not_exported_under_fog(club):
    host, guest = friends(club)
    assert (host.export().status_code, guest.export().status_code) == (200, 403)
    assert 'id="export"' not in guest.page.text
    assert friends(club, fog="never")[1].export().status_code == 200


def test_the_computer_chooses_for_a_friend_who_has_stayed_away(host):
    patient, _ = friends(host())
    patient.muster("one")
    assert patient.browser.post(f"{patient.path}/deputy", number=0).status_code == 403
    waiting, absent = friends(host(abandoned_after_days=0))
    assert waiting.browser.post(f"{waiting.path}/deputy", number=0).status_code == 403
    waiting.muster("one")
    assert waiting.browser.post(f"{waiting.path}/deputy", number=0).json()["game"] == absent.go()


def test_undo_and_take_back_work_in_a_battle_and_never_reopen_it(club):
    host, guest = friends(club, fog="never")
    in_battle(host, guest)
    players = {"british": host, "german": guest}
    acting = players.pop(host.browser.view["summary"]["to_act"])
    [other] = players.values()
    order = "deploy b1 at 45,52" if acting is host else "deploy g1 at 45,8"
    assert acting.browser.give(order).status_code == 200
    assert acting.browser.post("/take-back").status_code == 204
    assert other.browser.change("/take-back/answer", agreed=True).status_code == 204
    assert host.status["stage"] == "fighting"
    acting.browser.give(order)
    acting.browser.post("/take-back")
    acting.concede()
    assert other.browser.change("/take-back/answer", agreed=True).status_code == 403
    assert (
        acting.browser.change("/undo").status_code
        == acting.browser.post("/take-back").status_code
        == 422
    )
    assert host.status["number"] == 1


def test_a_branch_and_a_rematch_are_ordinary_games_that_count_for_nothing(club):
    player, _ = begin(club.browser(), fog="never")
    player.muster("one")
    browser, battle = player.browser, player.browser.id
    browser.id = browser.post("/branches", moment=0).json()["id"]
    player.concede()
    assert player.status["stage"] == "fighting"
    browser.id = battle
    player.concede()
    browser.id = browser.post("/rematch", randomness="").json()["id"]
    assert '"campaign": null' in browser.page().text
    player.concede()
    assert (player.status["number"], club.store.results.of(None)) == (1, [])


def test_only_a_finished_battle_can_be_deleted_and_its_result_stays(club, solo):
    solo.muster("one")
    assert "Concede it" in solo.browser.send("DELETE", "").json()["message"]
    solo.concede()
    assert solo.browser.send("DELETE", "").status_code == 204
    assert "Conceded by Britain" in solo.page.text
    solo.muster("two")
    assert solo.browser.send("DELETE", solo.path).status_code == 204
    assert (club.store.campaigns.count(), club.store.games.count()) == (0, 0)


def test_a_shared_campaign_is_only_put_aside(club):
    host, guest = friends(club)
    in_battle(host, guest)
    assert guest.browser.send("DELETE", guest.path).status_code == 204
    assert guest.browser.send("DELETE", "").status_code == 204
    assert 'id="campaigns-going"' not in guest.browser.page("/").text
    assert host.status["stage"] == "fighting"
    guest.go()
    assert guest.browser.get().status_code == 200
    assert 'id="campaigns-going"' in guest.browser.page("/").text


def test_a_link_to_a_battle_opens_the_campaign_and_replacing_any_stops_them_all(club):
    player, [token] = begin(club.browser())
    player.lose_a_battle()
    first = player.browser.id
    player.muster("one")
    phone = Player(club.browser(player.browser.link("seat", "british")), player.campaign)
    assert phone.status["stage"] == "fighting"
    assert phone.browser.get(f"/ui/games/{first}").status_code == 200
    assert club.browser().post("/ui/join", token=token).status_code == 404
    new = player.browser.post(f"{player.path}/links", kind="seat", side="british").json()["token"]
    assert phone.page.status_code == phone.browser.get().status_code == 404
    assert phone.browser.get(f"/ui/games/{first}").status_code == 404
    assert player.browser.get().status_code == 200
    assert Player(club.browser(new), player.campaign).go() == player.browser.id


def test_an_export_goes_on_elsewhere_in_the_middle_of_a_battle(club):
    player, _ = begin(club.browser(), fog="never")
    player.lose_a_battle()
    player.muster("two")
    save = player.export().json()
    assert "secret" not in json.dumps(save["battle"]["position"]["dice"]).replace(
        '"secret": null', ""
    )
    copy = imported(club.browser(), save)
    assert (copy.status["stage"], copy.status["number"]) == ("fighting", 1)
    copy.go()
    copy.concede()
    copy.lose_a_battle()
    assert (copy.status["stage"], player.status["number"]) == ("over", 1)
    assert club.store.results.of(None) == []


def test_an_imported_campaign_of_two_invites_the_friend_again(club):
    host, guest = friends(club, fog="always")
    in_battle(host, guest)
    save = host.export().json()
    assert ("battle" in save, list(save["musters"])) == (False, ["british"])
    copy = imported(club.browser(), save)
    assert (copy.status["stage"], copy.status["invited"]) == ("waiting", True)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda save: save["fought"][0].update(battle="ridge"), "fought[1]: The record of “ridge”"),
        (
            lambda save: save["musters"]["british"].update(replacements={"one": 9}),
            "musters.british",
        ),
        (
            lambda save: save["musters"]["british"].update(fielded=[]),
            "battle: This is not the battle",
        ),
        (
            lambda save: save["campaign"]["battles"][0].update(scenario="/etc/x.toml"),
            "cannot name a file",
        ),
        (lambda save: save.update(campaign_format=2), "campaign_format"),
        (lambda save: save.update(campaign=[], battle=3), "campaign"),
        (lambda save: save.update(battle=3), "battle"),
        (lambda save: save.update(side="french"), "side"),
    ],
)
def test_a_spoilt_save_is_refused_and_leaves_nothing(club, spoil, said):
    save = json.loads((FOLDER / "export.json").read_text("utf-8"))
    spoil(save)
    reply = imported(club.browser(), save)
    assert (reply.status_code, club.store.campaigns.count()) == (422, 0)
    assert said in reply.json()["message"]


def test_a_visitors_campaign_is_their_own_and_can_use_their_scenarios(club):
    author, other = club.browser(), club.browser()
    folder = club.store.folder / "visitors"
    source = author.post("/ui/campaign-files/keep", text=TEXT).json()["id"]
    [own] = folder.iterdir()
    (own / "mine.toml").write_bytes((FOLDER / "skirmish.toml").read_bytes())
    text = (FOLDER / "lane.toml").read_text("utf-8")
    assert (
        "cannot name a file"
        in author.post("/ui/campaign-files/check", text=text).json()["faults"][0]
    )
    text = text.replace("skirmish.toml", "own-mine")
    assert author.post("/ui/campaign-files/keep", text=text, id=source).json() == {"id": source}
    assert other.post("/ui/campaign-files/keep", text=text).status_code == 422
    assert other.page(f"/campaigns/new/{source}").status_code == 404
    begun = author.post("/ui/campaigns", campaign=source, side="german", bot="recruit").json()
    assert author.send("DELETE", f"/ui/campaign-files/{source}").status_code == 204
    assert Player(author, begun["id"]).muster("first").json()["game"]


def played_folder(folder):
    """A stopped server's campaign, in the middle of its second battle."""
    with closing(Store(folder)) as store, owner_client(store) as client:
        body = {"campaign": "western-front", "side": "british", "bot": "recruit", "fog": "never"}
        id = client.post("/ui/campaigns", json=body).json()["id"]
        for number in range(2):
            choice = {"number": number, "muster": {"fielded": ["no1"]}}
            game = client.post(f"/ui/campaigns/{id}/muster", json=choice).json()["game"]
            if not number:
                client.post(f"/ui/games/{game}/concede", json={"revision": 0})
    return id, game


def spoil(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        db.execute(statement)


def test_a_backup_holds_the_campaign(tmp_path):
    id, game = played_folder(tmp_path / "data")
    data_folder.back_up(tmp_path / "data", tmp_path / "copy")
    with closing(Store(tmp_path / "copy")) as store, owner_client(store) as client:
        assert client.post(f"/ui/campaigns/{id}/battle").json() == {"game": game}
        save = client.get(f"/ui/campaigns/{id}/export").json()
    assert saves.read(Document("save", save), catalog.open_save).progress.battle.id == "raid"


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE campaigns SET course = substr(course, 2)",
        "UPDATE campaign_origins SET definition = replace(definition, 'Platoon', 'Plat0on')",
        "DELETE FROM campaigns",
    ],
)
def test_a_damaged_campaign_lets_its_battle_end_and_is_recovered_with_that_result(tmp_path, damage):
    id, game = played_folder(tmp_path)
    spoil(tmp_path, damage)
    with closing(Store(tmp_path)) as store, owner_client(store) as client:
        assert client.get(f"/campaigns/{id}").status_code in (404, 507)
        assert client.get("/").status_code == 200
        assert client.post(f"/ui/games/{game}/concede", json={"revision": 0}).status_code == 200
    report = recovery.recover(tmp_path, Wording("en"))
    assert [(each.id, each.outcome) for each in report.damaged] == [(id, "mended")]
    with closing(Store(tmp_path)) as store, owner_client(store) as client:
        assert "Serre, 1 July 1916" in client.get(f"/campaigns/{id}").text
        assert client.get(f"/ui/campaigns/{id}").json()["number"] == 2


def test_a_battle_whose_game_is_lost_is_fought_again_with_the_same_force(tmp_path):
    id, game = played_folder(tmp_path)
    with closing(Store(tmp_path)) as store, owner_client(store) as client:
        sealed = store.games.listing(game).pledge.commitment
        store.games.delete(game)
        again = client.post(f"/ui/campaigns/{id}/battle").json()["game"]
        assert "No. 1 Platoon" in store.games.scenario(again)
        assert store.games.listing(again).pledge.commitment != sealed
