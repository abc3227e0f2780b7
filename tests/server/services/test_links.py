"""Getting back to a seat, repeating a request, and shutting out a leaked link."""

import pytest

from sangar.server.services.links import replace_seat_link
from tests.server.skirmish import skirmish

RECEIPT = {"Idempotency-Key": "0123456789abcdef"}


def own_link(browser):
    links = browser.post("/sharing", tokens=[]).json()["links"]
    return next(link["token"] for link in links if link["kind"] == "seat")


def opens(club, token):
    return club.browser().post("/ui/join", token=token).status_code == 200


def over_http(club, id, token, path="", headers=None, **body):
    headers = {"Authorization": f"Bearer {token}"} | (headers or {})
    method = "POST" if path else "GET"
    return club.client.request(method, f"/api/games/{id}{path}", headers=headers, json=body)


@pytest.mark.parametrize("way", ["invitation", "home page"])
def test_a_friend_who_takes_a_game_off_the_list_can_put_it_back(club, way):
    _, invitation = club.invite(name="Friday")
    bea = club.browser(invitation)
    bea.post("/seat")
    bea.send("DELETE", "")
    assert "Friday" not in bea.get("/ui/my-games").text
    assert bea.get("/ui/games-left").json()["games"] == [{"id": bea.id, "name": "Friday"}]
    assert bea.page().url.fragment == "left"
    bea.post("/ui/join", token=invitation) if way == "invitation" else bea.post("/put-back")
    assert bea.view["company"]["seats"]["german"]["yours"]
    assert bea.get("/ui/games-left").json()["games"] == []


def test_an_invitation_that_is_not_wanted_can_be_taken_off_the_list(club):
    ana, invitation = club.invite(name="Friday")
    bea = club.browser(invitation)
    assert bea.send("DELETE", "").status_code == 204
    assert ["Friday" in browser.page("/").text for browser in (ana, bea)] == [True, False]


def test_a_browser_that_has_kept_no_token_is_shown_a_link_that_needs_no_cookie(club):
    ana, bea = club.friends()
    link = own_link(bea)
    assert link == own_link(bea) != own_link(ana)
    assert club.browser(link).view["company"]["seats"]["german"]["yours"]
    assert over_http(club, bea.id, link).json()["sides"] == ["german"]
    assert not any(link.encode() in p.read_bytes() for p in club.store.folder.glob("games.sqlite*"))


@pytest.mark.parametrize("by", ["player", "operator"])
def test_replacing_a_seats_link_cuts_all_that_came_through_it(club, by):
    ana, _ = club.invite()
    thief = club.browser(own_link(ana))
    made = [own_link(thief), thief.link("spectator", "british"), thief.link("invitation", "german")]
    watcher, guest = club.browser(made[1]), club.browser(made[2])
    if by == "player":
        ana.link("seat", "british")
    else:
        replace_seat_link(club.store, ana.id, "british")
    assert [opens(club, token) for token in made] == [False] * 3
    assert [browser.page().status_code for browser in (thief, watcher, guest)] == [404] * 3


def test_replacing_a_seats_link_spares_what_its_player_and_the_opponent_gave_out(club):
    ana, bea = club.friends()
    kept = [ana.link("spectator", "british"), bea.link("spectator", "german"), own_link(bea)]
    lurker = club.browser(own_link(ana))
    lurker.send("DELETE", "")
    ana.link("seat", "british")
    assert all(opens(club, token) for token in kept)
    assert lurker.post("/put-back").status_code == 404


@pytest.mark.parametrize("first", ["thief", "opponent"])
def test_replacing_a_seats_link_wins_back_its_rematch(club, first):
    ana, bea = club.friends()
    thief = club.browser(own_link(ana))
    bea.change("/concede")
    id = (thief if first == "thief" else bea).post("/rematch", randomness="").json()["id"]
    ana.link("seat", "british")
    assert thief.page(f"/games/{id}").status_code == 404
    for player in (ana, bea):
        player.id = player.post("/rematch", randomness="").json()["id"]
    assert ana.view["company"]["seats"]["german"]["yours"]


def test_only_whoever_began_a_game_between_bots_may_rename_or_delete_it(club):
    body = {"scenario": "girba", "bots": {"axis": "random", "commonwealth": "random"}}
    made = club.client.post("/api/games", json=body).json()
    watcher, maker = club.browser(made["spectator"]), club.browser()
    assert watcher.send("PATCH", "", json={"name": "Mine"}).status_code == 403
    watcher.send("DELETE", "")
    assert club.store.games.exists(made["id"])
    maker.id = maker.post("/ui/games", **body).json()["id"]
    assert maker.send("PATCH", "", json={"name": "Mine"}).status_code == 204
    maker.send("DELETE", "")
    assert not club.store.games.exists(maker.id)


def test_a_rematch_is_on_the_list_of_a_friend_who_has_left_the_page(club):
    ana, bea = club.friends()
    bea.change("/concede")
    ana.id = bea.id = ana.post("/rematch", randomness="").json()["id"]
    assert "You are invited" in bea.get("/ui/my-games").text
    assert "You are invited" not in ana.get("/ui/my-games").text
    assert "Against you: Ana" in bea.page().text
    assert "Against you: Bea" not in bea.page().text
    assert bea.post("/seat", player="Bea").status_code == 201
    assert bea.view["company"]["seats"]["british"]["yours"]


def test_taking_a_seat_again_after_a_lost_reply_succeeds_and_changes_nothing(club):
    ana, invitation = club.invite()
    bea = club.browser(invitation)
    bea.post("/seat", randomness="first")
    before = ana.view
    assert bea.post("/seat", randomness="second").status_code == 201
    assert ana.view == before
    assert club.store.games.listing(ana.id).pledge.randomness["german"] == "first"


def test_a_program_can_claim_its_seat_again_with_the_same_key_until_the_link_is_replaced(club):
    ana, invitation = club.invite()

    def claim(headers):
        return over_http(club, ana.id, invitation, "/seats", headers)

    token = claim(RECEIPT).json()["token"]
    assert claim(RECEIPT).json() == {"side": "german", "seat": "german", "token": token}
    assert [claim(h).status_code for h in ({}, {"Idempotency-Key": "x" * 16})] == [403, 403]
    club.browser(token).link("seat", "german")
    assert claim(RECEIPT).status_code == 403


@pytest.mark.parametrize("what", ["new game", "invitation", "rematch", "branch", "import"])
def test_a_request_that_makes_a_game_makes_one_however_often_it_is_sent(club, what):
    [north] = club.seat(skirmish(), {"south": "random"})
    north.change("/concede")
    path, body = {
        "new game": ("/ui/games", {"scenario": "girba"}),
        "invitation": ("/ui/games", {"scenario": "girba", "invite": ["axis"]}),
        "rematch": ("/rematch", {"randomness": ""}),
        "branch": ("/branches", {"moment": 0}),
        "import": ("/ui/imports?name=x.json", north.get("/export").json()),
    }[what]
    north.headers |= RECEIPT
    first, again = (north.send("POST", path, json=body).json() for _ in range(2))
    assert (again["id"], club.store.games.count()) == (first["id"], 2)
    if what == "invitation":
        assert opens(club, again["invitations"]["axis"])
        other = club.browser()
        other.headers |= RECEIPT
        assert other.send("POST", path, json=body).json()["id"] != first["id"]


def test_a_line_of_chat_sent_twice_is_said_once(club):
    north, south = club.seat(skirmish())
    for receipt in ("a", "a", "b", "", ""):
        assert north.post("/chat", text=f"Hello {receipt}", receipt=receipt).status_code == 204
    assert south.chat() == ["Hello a", "Hello b", "Hello", "Hello"]


@pytest.mark.parametrize("seat", ["waiting", "lent to the computer"])
def test_a_program_can_concede_whoever_is_to_act(club, seat):
    north, south = club.seat(skirmish())
    if seat != "waiting":
        south.post("/deputy", side="south", bot="recruit")
    order = {"order": "Concede", "revision": south.view["revision"]}
    watching = north.link("spectator", "north")
    assert over_http(club, south.id, watching, "/orders", **order).status_code == 403
    reply = over_http(club, south.id, own_link(south), "/orders", **order)
    assert reply.json()["summary"]["result"] == "north"


def test_an_order_made_for_a_position_that_a_restore_has_undone_is_refused(club):
    north, _ = club.seat(skirmish())
    updated = north.view["updated"]
    assert north.change("/orders", orders=["next"], updated=updated + 60).status_code == 409
    assert north.change("/orders", orders=["next"], updated=updated).status_code == 200
