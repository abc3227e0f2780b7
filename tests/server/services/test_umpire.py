"""The umpire's seat, a lone player as umpire, and edits by agreement."""

import pytest

from sangar import catalog
from sangar.files.document import Document
from sangar.files.verification import verify
from tests.games.over_the_top.rules.battle import row, unit
from tests.server.skirmish import skirmish


def in_the_dark():
    return skirmish(
        south=[unit("z", *row(60, 110, 6))], rules={"fog_of_war": True, "visibility": 20}
    )


def units(browser):
    return browser.view["summary"]["units"]


def last_line(browser):
    return browser.view["entries"][-1]["events"][0]["text"]


class Program:
    def __init__(self, club, id, token):
        self._client, self._path = club.client, f"/api/games/{id}"
        self._headers = {"Authorization": f"Bearer {token}"}

    def get(self, path=""):
        return self._client.get(self._path + path, headers=self._headers).json()

    def post(self, path, **body):
        body = {"revision": self.get()["revision"]} | body
        return self._client.post(self._path + path, json=body, headers=self._headers)


def test_a_program_gets_an_umpires_token_that_sees_all_and_plays_no_side(club):
    asked = {"scenario": "halfaya", "rules": {"fog_of_war": True}}
    assert "umpire" not in club.client.post("/api/games", json=asked).json()
    made = club.client.post("/api/games", json=asked | {"umpire": True}).json()
    assert made["tokens"].keys() == {"axis", "commonwealth"}
    umpire, axis = (Program(club, made["id"], t) for t in (made["umpire"], made["tokens"]["axis"]))
    truth = catalog.start("halfaya").summary()["pieces"].keys()
    assert (
        umpire.get()["summary"]["pieces"].keys() == truth > axis.get()["summary"]["pieces"].keys()
    )
    assert (umpire.get()["sides"], axis.get()["has_umpire"]) == ([], True)
    for order in ("ready", "concede"):
        assert umpire.post("/orders", order=order).status_code == 403
    assert axis.post("/umpire", act="score axis 5").status_code == 403
    assert umpire.post("/umpire", act="score axis 5", revision=7).status_code == 409
    assert umpire.post("/umpire", act="pause").status_code == 422
    assert umpire.post("/umpire", act="declare axis").json()["summary"]["result"] == "axis"
    assert verify(Document("save", axis.get("/export")), catalog.read_scenario).umpired


def test_an_added_unit_outlasts_a_restart_and_can_be_played(host):
    north, south, umpire = host().table(skirmish(), umpire=True).values()
    seen = north.view["revision"]
    assert umpire.change("/umpire", act="add z 20,60").is_success
    assert "south-1" in north.get(f"?since={seen}").json()["known_game"]["names"]["piece"]
    for browser in (north, south):
        browser.client = host().client
    assert units(south)["south-1"]["count"] == 10
    north.give("next")
    assert north.give("shoot a at south-1").is_success


def test_under_fog_each_act_is_in_every_log_and_only_the_owner_is_told_what(club):
    north, south, umpire = club.table(in_the_dark(), umpire=True).values()
    assert (units(north).keys(), units(umpire).keys()) == ({"a", "b"}, {"a", "b", "z"})
    assert umpire.post("/ask/unit", unit="z").is_success
    umpire.change("/umpire", act="move z 120,100")
    # South has seen no light infantry of the enemy's, from which to tell its own.
    assert "120" in last_line(south) == last_line(umpire).replace(" (South)", "")
    assert last_line(north) == "The umpire makes a change that you cannot see."
    assert not [text for text in north.received if '"z"' in text]
    assert north.get("?side=:umpire").status_code == 403
    assert north.change("/umpire", act="score north 1").status_code == 403


def test_the_umpire_hears_of_orders_that_the_enemy_does_not(club):
    north, _, umpire = club.table(in_the_dark(), umpire=True).values()
    address = f"wss://club.example/ui/games/{umpire.id}/news"
    with club.client.websocket_connect(address, headers=umpire.headers) as news:
        north.give("move a by 0,1")
        heard = next(word for word in iter(news.receive_text, None) if not word.startswith("alive"))
    assert heard == str(umpire.view["revision"])


def test_rolling_back_under_fog_restores_each_sides_view(club):
    north, south, umpire = club.table(in_the_dark(), umpire=True).values()
    moment, before = len(umpire.view["entries"]) - 1, (units(north), units(south))
    north.give("move a by 0,10")
    north.give("next")
    assert umpire.change("/umpire", act=f"back {moment}").is_success
    assert (units(north), units(south)) == before
    assert north.view["decision"]["ready"] == ["a", "b"]


def test_an_umpire_sets_up_a_game_for_others_and_gives_out_the_invitations(club):
    umpire = club.browser()
    invite, terms = ["british", "german"], {"umpire": True}
    made = umpire.post("/ui/games", scenario="no-mans-land", invite=invite, club=terms).json()
    umpire.id = made["id"]
    assert [*made["tokens"]] == [":umpire"]
    assert club.browser(umpire.link("invitation", "german")).post("/seat").is_success
    player = club.browser(made["invitations"]["british"])
    assert "umpire" in player.page().text
    player.post("/seat")
    umpire.post("/chat", text="Begin")
    assert player.get("/chat").json()["lines"][0]["seat"] == ":umpire"
    assert umpire.view["decision"] is None
    assert umpire.post("/deputy", side="german", bot="recruit").is_success
    assert umpire.link("invitation", "british")


def test_a_lone_player_umpires_their_own_game(club):
    [player] = club.seat(skirmish(), {"south": "recruit"})
    assert player.change("/umpire", act="strength z 3").is_success
    assert units(player)["z"]["count"] == 3


def test_under_fog_a_lone_player_must_first_look_and_the_log_says_so(club):
    [player] = club.seat(in_the_dark(), {"south": "recruit"})
    forms = player.get("/umpire").json()
    assert [form["verb"] for form in forms["acts"]] == ["score", "declare"]
    assert player.change("/umpire", act="remove z").status_code == 403
    assert player.post("/umpire/seat").is_success
    assert "can see everything" in last_line(player)
    assert "z" not in units(player)
    truth = player.get("?side=:umpire").json()
    assert ("z" in truth["summary"]["units"], truth["decision"]) == (True, None)
    assert player.post(
        "/umpire?side=:umpire", act="strength z 2", revision=truth["revision"]
    ).is_success
    assert player.give("move a by 0,1").is_success


@pytest.mark.parametrize("agreed", [True, False])
def test_two_friends_agree_to_an_edit(club, agreed):
    north, south = club.seat(skirmish())
    assert north.change("/umpire", act="strength z 3").status_code == 403
    assert north.post("/umpire/request", act="strength z 30").status_code == 422
    assert north.post("/umpire/request", act="strength z 3").is_success
    request = south.view["company"]["take_back"]
    assert (request["is_edit"], "3 figures" in request["order"]) == (True, True)
    assert north.change("/take-back/answer", agreed=True).status_code == 403
    south.change("/take-back/answer", agreed=agreed)
    assert units(north)["z"]["count"] == (3 if agreed else 10)


def test_under_fog_friends_can_agree_only_on_what_is_no_secret(club):
    north, south = club.seat(in_the_dark())
    assert north.post("/umpire/request", act="move a 60,110").status_code == 403
    assert north.post("/umpire/seat").status_code == 403
    north.post("/umpire/request", act="declare draw")
    south.change("/take-back/answer", agreed=True)
    assert north.view["summary"]["result"] == "draw"
