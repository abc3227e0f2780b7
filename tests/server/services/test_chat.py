import pytest

from sangar import catalog
from sangar.files.document import Document
from sangar.files.verification import verify
from sangar.server.services import chat
from tests.server.skirmish import skirmish


@pytest.mark.parametrize("text", ['Muñoz "el Rojo"', "2ª Cía. <A&B>", "=1+1", "🎖", "{side}"])
def test_names_and_chat_stay_text_and_do_not_move_the_game_on(club, text):
    north, south = club.seat(skirmish())
    north.post("/chat", text=text)
    north.send("PUT", "/preferences", json={"player": text, "notify": ""})
    assert (south.chat(), south.view["revision"]) == ([text], 0)
    assert south.view["company"]["seats"]["north"]["player"] == text
    assert "<A&B>" not in south.page("/").text


def test_chat_has_limits(club, monkeypatch):
    monkeypatch.setattr(chat, "MOST_LINES", 1)
    north, _ = club.seat(skirmish())
    statuses = [north.post("/chat", text=text).status_code for text in ("x" * 501, " ", "a", "b")]
    assert statuses == [422, 422, 204, 429]


def test_a_take_back_needs_consent_and_spends_the_dice(club):
    north, south = club.seat(skirmish())
    before = north.give("next").json()["summary"]
    rolled = north.give("shoot a at z").json()["summary"]["dice_rolled"]
    north.post("/take-back")
    assert north.change("/take-back/answer", agreed=True).status_code == 403
    assert south.change("/take-back/answer", agreed=True).status_code == 204
    assert north.view["summary"] == before | {"dice_rolled": rolled}
    assert north.view["can_undo"] is False

    north.post("/take-back")  # now it is the order before that
    south.change("/take-back/answer", agreed=True)
    assert north.view["summary"]["phase"] == "movement"
    north.give("next", "shoot a at z")
    report = south.change("/concede").json()["report"]
    assert ["Kills to be expected", "1", "0"] in report["rows"]
    found = verify(Document("export", north.get("/export").json()), catalog.read_scenario)
    assert found.dice == north.view["summary"]["dice_rolled"] > rolled


def test_a_request_to_take_back_can_be_declined_and_lapses_when_play_goes_on(club):
    north, south = club.seat(skirmish())
    assert south.post("/take-back").json()["rule"] == "undo"
    north.give("next")
    north.post("/take-back")
    south.change("/take-back/answer", agreed=False)
    assert (north.view["company"]["take_back"], north.chat()[-1]) == (None, "South declines.")
    north.post("/take-back")
    north.give("shoot a at z")
    assert south.change("/take-back/answer", agreed=True).status_code == 403
    assert [line.endswith("has lapsed.") for line in north.chat()] == [False, False, False, True]


def test_a_request_to_take_back_names_the_order_and_is_made_once(club):
    north, south = club.seat(skirmish())
    north.give("next")
    for _ in range(2):
        north.post("/take-back")
    assert south.chat() == ["North asks to take back an order: End this phase."]
    south.headers["Accept-Language"] = "es"
    assert south.view["company"]["take_back"]["order"] == "Termina esta fase."
    south.change("/take-back/answer", agreed=True)
    assert north.chat()[1:] == ["South allows it."]


def test_a_side_can_concede_out_of_turn_but_only_once(club):
    north, south = club.seat(skirmish())
    assert south.change("/concede").json()["summary"]["result"] == "north"
    assert north.change("/concede").json()["rule"] == "turn"


def test_a_rematch_swaps_sides_and_rolls_nothing_until_both_have_come(club):
    ana, bea = club.friends()
    assert ana.post("/rematch", randomness="x").status_code == 422
    old = ana.id
    bea.change("/concede")
    ana.id = ana.post("/rematch", randomness="three").json()["id"]
    assert not club.store.games.listing(ana.id).started
    assert bea.view["company"]["rematch"]
    bea.id = bea.post("/rematch", randomness="four").json()["id"]
    seats = bea.view["company"]["seats"]
    assert (bea.id, seats["british"]["yours"], seats["german"]["player"]) == (ana.id, True, "Ana")
    first, second = (club.store.games.listing(id).pledge for id in (old, ana.id))
    assert second.randomness == {"german": "three", "british": "four"}
    assert first.secret != second.secret
    assert ana.post(f"/ui/games/{old}/rematch", randomness="").json()["id"] == ana.id


def test_a_rematch_against_the_computer_swaps_sides_too(club):
    [north] = club.seat(skirmish(), {"south": "random"})
    north.change("/concede")
    id = north.post("/rematch", randomness="").json()["id"]
    assert club.store.games.listing(id).bots == {"north": "random"}


def test_an_abandoned_seat_goes_to_the_computer_and_its_player_can_come_back(host):
    north, south = host(abandoned_after_days=0).seat(skirmish())
    assert north.post("/deputy", side="south", bot="recruit").status_code == 403  # not waited for
    assert south.post("/deputy", side="north", bot="recruit").status_code == 204
    assert south.until(lambda view: view["decision"])["company"]["seats"]["north"]["bot"]
    assert south.post("/deputy", side="north", bot=None).status_code == 403
    assert north.post("/deputy", side="north", bot=None).status_code == 204
    assert north.view["company"]["seats"]["north"]["bot"] is None
    assert north.chat() == [
        "The computer now plays North.",
        "The player of North has taken the seat back.",
    ]


def test_an_order_whose_reply_was_lost_is_known_to_have_landed_or_never_will(club):
    north, _ = club.seat(skirmish())
    north.post("/orders", revision=0, receipt="first", orders=["move a by 0,5"])
    assert north.post("/receipt", revision=0, receipt="first").json() == {"landed": True}
    assert north.post("/receipt", revision=0, receipt="other").json() == {"landed": False}
    assert north.post("/receipt", revision=1, receipt="slow").json() == {"landed": False}
    assert north.post("/orders", revision=1, receipt="slow", orders=["next"]).status_code == 409
    assert north.change("/undo").status_code == 200


def test_news_of_an_order_is_its_revision_and_of_anything_else_is_a_word(club):
    north, south = club.seat(skirmish())
    address = f"wss://club.example/ui/games/{south.id}/news"
    with club.client.websocket_connect(address, headers=south.headers) as news:
        north.give("move a by 0,5")
        assert news.receive_text() == "1"
        north.post("/chat", text="Your turn soon")
        assert news.receive_text() == "changed"
