"""Serving a game under fog of war. That nothing leaks is in `tests/conformance/test_fog_routes`."""

import json
from random import Random

import pytest

from sangar import catalog
from sangar.core import Dice
from sangar.core.fog import SPECTATOR
from sangar.core.patches import patched
from sangar.server.services import games, open_games, recovery
from tests.games.afrika_korps.desert import desert
from tests.serving import planted

US, THEM = "commonwealth", "axis"
FOG = {"fog_of_war": True}


def ambush(start="21"):
    """A tank, six hexes from a dug-in gun that it cannot see. With "12" the Axis is to act."""
    match = desert(
        commonwealth=["t british A13 0502 tank_leader=true"],
        axis=["g italian 47mm 0508 dug_in=true name=Zanzara", "far italian INF 2424"],
        rules=FOG,
        start=start,
    ).match
    match.dice = match.dice._replace(secret=Dice.seeded(1).secret)
    return match


def standing_orders(browser, **orders):
    return browser.post("/standing-orders", orders=orders or None).json()["orders"]


def summary_of(entries):
    summary = {}
    for entry in entries:
        summary = patched(summary, entry["patch"])
    return summary


class Page:
    """Follows a game as the scripts do, asking only for what is new."""

    def __init__(self, browser):
        self.browser, self.revision, self.entries, self.known_game = browser, -1, [], None

    def refresh(self):
        view = self.browser.get(f"?since={self.revision}").json()
        changed = bool(view["entries"]) or view["known"] < len(self.entries)
        assert view["revision"] == self.revision + changed
        self.revision, self.entries = view["revision"], self.entries[: view["known"]]
        self.entries += view["entries"]
        self.known_game = view["known_game"] or self.known_game
        return view


@pytest.mark.parametrize("scenario", ["girba", "raid"])
def test_each_page_follows_its_own_log_through_orders_undoing_and_the_end(
    club, scenario, monkeypatch
):
    for module in (games, open_games):
        monkeypatch.setattr(module, "RECENT_ENTRIES", 2)
    match, random = catalog.start(scenario, seed=2, rules=FOG), Random(2)
    seats = dict(zip(match.game.sides, club.seat(match), strict=True))
    side, first = next(iter(seats.items()))
    browsers = seats | {SPECTATOR: club.browser(first.link("spectator", side))}
    pages = {viewpoint: Page(browser) for viewpoint, browser in browsers.items()}
    bot, undone = catalog.bot("recruit", 2), 0
    for step in range(42):
        match = club.client.app.state.services.games.open(first.id).match
        for viewpoint, page in pages.items():
            view, known = page.refresh(), json.loads(json.dumps(match.summary(viewpoint)))
            assert summary_of(page.entries) == view["summary"] == known
            pieces = known.get("pieces", known.get("units"))
            assert page.known_game["layout"]["forces"].keys() == pieces.keys()
        if step == 40:
            first.change("/concede")
        elif step < 40 and random.random() < 0.3 and seats[match.to_act].change("/undo").is_success:
            undone += 1
        elif step < 40:
            assert seats[match.to_act].give(bot.choose(match)).is_success
    assert undone
    assert pages[SPECTATOR].revision < club.store.games.listing(first.id).revision
    assert known == json.loads(json.dumps(match.summary()))


@pytest.mark.parametrize(("policy", "fires"), [(0, True), ("hold", False)])
def test_an_unseen_gun_follows_its_seats_standing_orders(club, policy, fires):
    us, them = club.seat(ambush())
    revision = us.view["revision"]
    standing_orders(them, usual=policy)
    assert us.view["revision"] == revision
    reply = us.give("activate t", "move t 0503 0504")
    assert ("g" in reply.json()["summary"]["pieces"]) == fires
    assert ("Zanzara" in reply.text) == bool(reply.json()["known_game"]) == fires


def test_the_order_ambush_changes_the_seats_standing_orders_and_is_not_seen(club):
    us, them = club.seat(ambush("12"))
    before = us.get().text
    standing_orders(them, usual="ask")
    assert not them.give("ambush hold g").json()["can_undo"]
    assert standing_orders(them) == {"usual": "ask", "exceptions": {"g": "hold"}}
    them.give("ambush 40")
    assert standing_orders(them) == {"usual": 40, "exceptions": {}}
    assert us.get().text == before


def test_a_game_with_standing_orders_in_its_log_can_be_exported_and_imported(club):
    us, them = club.seat(ambush())
    standing_orders(them, usual="hold")
    us.give("activate t", "move t 0503")
    us.change("/concede")
    save = us.get("/export").json()
    assert any("stands by" in entry["order"] for entry in save["log"])
    assert us.send("POST", "/ui/imports?name=a.json", json=save).status_code == 201


def test_one_screen_gets_only_the_view_of_the_side_that_it_names(club):
    made, screen = planted(club.store, ambush()), club.browser()
    for token in made.tokens.values():
        screen.id = screen.post("/ui/join", token=token).json()["id"]
    views = {side: screen.get(f"?side={side}").json() for side in (US, THEM, "")}
    assert ["g" in view["summary"]["pieces"] for view in views.values()] == [False, True, False]
    assert [bool(view["decision"]) for view in views.values()] == [True, False, False]
    assert views[""]["fog"] == {"side": None, "choices": [THEM, US]}
    assert "Zanzara" not in screen.page().text
    assert "Zanzara" in screen.page(f"/games/{made.id}?side={THEM}").text
    statuses = [
        screen.post(f"/orders?side={side}", revision=0, orders=["activate t"]).status_code
        for side in ("", THEM, US)
    ]
    assert statuses == [403, 403, 200]
    assert screen.post("/standing-orders").status_code == 403


@pytest.mark.parametrize("bots", [{}, {THEM: "recruit"}])
def test_the_owner_with_no_seat_only_watches_but_can_delete_the_game(client, plant, bots):
    game = plant(ambush(), bots)
    view = client.get(game).json()
    assert (view["fog"]["side"], view["decision"]) == (None, None)
    assert client.get(game, params={"side": US}).status_code == 403
    assert (client.delete(game).status_code, client.get(game).status_code) == (204, 404)


def test_a_token_gets_what_its_side_knows_and_so_does_its_export(club, tmp_path):
    made = club.client.post("/api/games", json={"scenario": "halfaya", "rules": FOG}).json()
    match = club.client.app.state.services.games.open(made["id"]).match
    for viewpoint, token in (made["tokens"] | {SPECTATOR: made["spectator"]}).items():
        route, headers = f"/api/games/{made['id']}", {"Authorization": f"Bearer {token}"}
        known = json.loads(json.dumps(match.summary(viewpoint)))
        assert club.client.get(route, headers=headers).json()["summary"] == known
        (tmp_path / "save.json").write_bytes(
            club.client.get(f"{route}/export", headers=headers).content
        )
        pieces = catalog.load(tmp_path / "save.json").summary()["pieces"]
        assert pieces.keys() == known["pieces"].keys() < match.summary()["pieces"].keys()


def test_replays_and_branches_wait_for_the_end(club):
    us, them = club.seat(ambush("12"))
    them.give("ambush hold")
    them.give("pass")
    us.give("activate t")
    early = us.get("/replay"), us.post("/branches", moment=0), us.post("/take-back")
    assert [reply.status_code for reply in early] == [422] * 3
    us.change("/concede")
    logs = {of: us.get(f"/replay?of={of}").json()["entries"] for of in (US, THEM, "truth")}
    assert logs[US] == us.view["entries"]
    assert [("g" in summary_of(log[:-1])["pieces"]) for log in logs.values()] == [False, True, True]
    assert all(summary_of(log) == us.view["summary"] for log in logs.values())
    assert len(logs[US]) < len(logs["truth"])
    for of in (None, "truth"):
        id = us.post("/branches", moment=len(logs[of or US]) - 2, of=of).json()["id"]
        view = us.get(f"/ui/games/{id}?side={US}").json()
        assert view["summary"] == summary_of(logs[US][:-1])


def test_a_rematch_has_fog_again(club):
    us, them = club.seat(ambush())
    us.change("/concede")
    for browser in (us, them):
        browser.id = browser.post("/rematch", randomness="a").json()["id"]
    assert (us.view["fog"]["side"], them.view["fog"]["side"]) == (THEM, US)
    assert "Zanzara" not in them.get().text + them.page().text


def test_an_imported_save_keeps_both_sides_secrets(club):
    screen = club.browser()
    save = ambush().as_json()
    screen.id = screen.send("POST", "/ui/imports?name=a.json", json=save).json()["id"]
    known = [screen.get(f"?side={side}").json()["summary"]["pieces"] for side in (US, THEM)]
    assert ["g" in pieces for pieces in known] == [False, True]


def test_dice_cannot_be_typed(club):
    reply = club.browser().post("/ui/games", scenario="girba", switches=FOG, dice=[])
    assert (reply.status_code, "wanted" in reply.json()) == (422, False)


def test_a_bot_is_sent_only_what_its_side_knows(club, installed_bots):
    [them] = club.seat(ambush(), {US: "peeks"})
    assert them.until(lambda view: view["decision"] or view["report"])["summary"]["result"] is None


def test_a_failing_bot_is_reported_once_so_as_not_to_count_its_orders(club, installed_bots):
    [us] = club.seat(ambush("14"), {THEM: "breaks"})
    for _ in range(2):
        us.until(lambda view: view["decision"] and view["company"]["lines"])
        us.give("pass")
    us.until(lambda view: view["decision"])
    listing = club.store.games.listing(us.id)
    assert listing.bot_failures > 1
    assert len(us.chat()) == listing.seen_by(US).bot_failures == 1


@pytest.mark.parametrize(
    "spoil",
    [
        "UPDATE games SET views = NULL",
        "UPDATE games SET views = '{\"ax'",
        "DELETE FROM seen_entries WHERE number = 0",
    ],
)
def test_damage_to_the_views_is_found_and_repaired(club, spoil):
    us, _ = club.seat(ambush())
    us.give("activate t")
    before = us.view
    club.store.database.run(spoil)
    assert recovery.is_damaged(club.store, us.id)
    assert recovery.repair(club.store, us.id) == "mended"
    assert us.view["entries"] == before["entries"]
    assert us.view["revision"] > before["revision"]
