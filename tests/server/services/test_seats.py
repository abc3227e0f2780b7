import pytest
from starlette.websockets import WebSocketDisconnect

from sangar.server.routes import games, play, seats
from sangar.server.services.scenario_library import ScenarioLibrary
from sangar.server.store.tokens import digest
from tests.server.skirmish import skirmish

GAME_ROUTES = [
    (method, route.path.removeprefix("/ui/games/{id}").replace("{query}", "unit"))
    for module in (games, play, seats)
    for route in module.router.routes
    if route.path.startswith("/ui/games/{id}")
    for method in getattr(route, "methods", ())
]


def test_a_stranger_can_neither_list_nor_open_nor_follow_a_game(club):
    ana, _ = club.friends(name="Private war")
    stranger = club.browser()
    stranger.id = ana.id
    assert len(GAME_ROUTES) > 20
    for method, path in GAME_ROUTES:
        assert stranger.send(method, path, json={}).status_code in (403, 404), (method, path)
    assert stranger.page().status_code == 404
    with pytest.raises(WebSocketDisconnect):
        stranger.until(lambda view: True)
    assert "Private war" in ana.page("/").text
    assert "Private war" not in stranger.page("/").text + stranger.get("/ui/my-games").text


def test_a_local_sangar_lists_and_opens_every_game_for_a_cleared_browser(client):
    id = client.post("/ui/games", json={"scenario": "girba", "name": "Mine"}).json()["id"]
    client.cookies.clear()
    client.get("/", params={"token": client.app.state.services.hosting.owner.token})
    assert "Mine" in client.get("/").text
    assert client.get(f"/ui/games/{id}").json()["decision"]


def test_a_browser_is_given_a_name_that_scripts_and_other_sites_cannot_use(club):
    cookie = club.client.get("/").headers["set-cookie"]
    assert all(term in cookie for term in ("HttpOnly", "SameSite=Lax", "Secure"))


def test_no_token_is_stored(club):
    ana, invitation = club.invite()
    tokens = [invitation, ana.link("seat", "british"), ana.link("spectator", "british")]
    tokens += [*club.browser(invitation).post("/seat").json()["tokens"].values()]
    tokens += [ana.headers["Cookie"].partition("=")[2]]
    stored = b"".join(path.read_bytes() for path in club.store.folder.glob("games.sqlite*"))
    assert ana.id.encode() in stored
    assert not any(token.encode() in stored for token in tokens)


def test_no_seat_can_act_for_another(club):
    north, south = club.seat(skirmish())
    north.give("move a by 0,5")
    assert (south.view["decision"], south.view["can_undo"]) == (None, False)
    refused = [
        south.give("next"),
        south.give("concede"),
        south.change("/undo"),
        south.post("/links", kind="seat", side="north"),
        south.post("/links", kind="invitation", side="north"),
        south.post("/deputy", side="north", bot="random"),
    ]
    assert [reply.status_code for reply in refused] == [403] * 6
    south.change("/receipt", receipt="x")
    assert north.view["revision"] == 1


def test_a_spectator_can_only_watch(club):
    north, _ = club.seat(skirmish())
    north.post("/chat", text="Between us")
    watcher = club.browser(north.link("spectator", "north"))
    assert watcher.view["summary"] == north.view["summary"]
    assert (watcher.view["decision"], watcher.post("/sharing", tokens=[]).json()["links"]) == (
        None,
        [],
    )
    refused = [
        watcher.give("next"),
        watcher.change("/concede"),
        watcher.get("/chat"),
        watcher.post("/chat", text="Boo"),
        watcher.post("/take-back"),
        watcher.post("/links", kind="spectator", side="north"),
        watcher.send("PATCH", "", json={"name": "Mine"}),
    ]
    assert [reply.status_code for reply in refused] == [403] * 7
    watcher.send("DELETE", "")
    assert (watcher.get().status_code, north.get().status_code) == (404, 200)


def test_a_seats_link_works_on_any_device_until_it_is_replaced(club):
    north, south = club.seat(skirmish())
    leaked = north.link("seat", "north")
    thief = club.browser(leaked)
    assert thief.view["decision"]
    fresh = north.link("seat", "north")
    assert thief.get().status_code == 404
    assert thief.post("/ui/join", token=leaked).status_code == 404
    assert north.view["decision"] == club.browser(fresh).view["decision"] is not None
    links = north.post("/sharing", tokens=[leaked, fresh]).json()["links"]
    assert [link["token"] for link in links] == [fresh, None, None]
    assert south.get().status_code == 200


def test_a_used_invitation_leads_its_owner_back_and_no_one_else(club):
    ana, invitation = club.invite()
    bea, late = club.browser(invitation), club.browser(invitation)
    assert "Take the seat" in bea.page().text
    assert "Waiting for a player" in ana.page().text
    assert ana.post("/ui/join", token=invitation).status_code == 200  # trying it does not use it
    assert ana.post("/seat").status_code == 403
    bea.post("/seat")
    assert bea.post("/ui/join", token=invitation).json()["id"] == ana.id
    assert (late.post("/seat").status_code, late.get().status_code) == (403, 404)
    assert "has been used" in late.post("/ui/join", token=invitation).json()["message"]


def test_a_replaced_invitation_is_dead_even_for_one_who_has_opened_it(club):
    ana, invitation = club.invite()
    early = club.browser(invitation)
    second = ana.link("invitation", "german")
    assert early.post("/seat").status_code == 403
    assert club.browser(second).post("/seat").status_code == 201


def test_deleting_a_shared_game_only_takes_it_off_ones_own_list(club):
    ana, bea = club.friends()
    link = ana.link("seat", "british")
    assert ana.send("DELETE", "").status_code == 204
    assert (ana.get().status_code, bea.get().status_code) == (404, 200)
    assert club.browser(link).get().status_code == 200


def test_my_games_says_whose_move_it_is(club):
    north, south = club.seat(skirmish())
    assert "Your move" in north.get("/ui/my-games").text
    assert "Your move" not in south.get("/ui/my-games").text


def test_the_operator_can_give_a_lost_seat_a_new_link(club, client):
    north, _ = club.seat(skirmish())
    made = client.post(f"/ui/games/{north.id}/links", json={"kind": "seat", "side": "north"})
    assert club.browser(made.json()["token"]).view["decision"]


def test_each_visitor_has_a_shelf_of_their_own_and_can_play_the_operators(club):
    text = 'game = "over-the-top"\ntitle = "{}"\n[sides.a]\n[sides.b]\n'
    (club.store.folder / "scenarios").mkdir()
    (club.store.folder / "scenarios" / "night.toml").write_text(text.format("Club night"))
    (club.store.folder / "scenarios" / "broken.toml").write_text("game = ")
    ana, bea = club.browser(), club.browser()
    shelf = ScenarioLibrary(club.store.folder, digest(ana.headers["Cookie"].partition("=")[2]))
    id = shelf.keep(text.format("My own").encode(), "own")
    assert ["My own" in browser.page("/").text for browser in (ana, bea)] == [True, False]
    assert [b.post("/ui/games", scenario=id).status_code for b in (ana, bea)] == [201, 404]
    assert bea.post("/ui/games", scenario="club-night").status_code == 201
    assert bea.send("DELETE", "/ui/workshop/scenarios/club-night").status_code == 404
    assert bea.post("/ui/games", scenario="club-broken").status_code == 422
    assert not any(str(club.store.folder) in text for text in bea.received)


def test_the_links_of_a_shared_screen_keep_their_order_when_one_is_replaced(club):
    table, south = club.seat(skirmish())
    table.post("/ui/join", token=south.link("seat", "south"))
    for _ in range(12):
        table.link("seat", "north")
        links = table.post("/sharing", tokens=[]).json()["links"]
        assert [link["side"] for link in links] == ["north", "south", "north"]
