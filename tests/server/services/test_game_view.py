"""All that a seat and a spectator receive is recorded, and searched for what they must not know."""

import json
import re

from sangar import catalog
from tests.server.services.test_standing_orders import approach
from tests.server.skirmish import skirmish


def look_at_everything(browser):
    for path in ("", "/text", "/export", "/advice", "/chat", "/picture.svg", "/ground.svg"):
        browser.get(path)
    browser.page()
    browser.page("/")
    browser.post("/sharing", tokens=[])
    browser.post("/standing-orders")
    browser.post("/preview", order="hold")
    browser.post("/ask/piece", piece="inf")
    browser.post("/orders", revision=0, orders=["nonsense"])
    if (view := browser.get()).status_code == 200:
        copy = browser.client.app.state.services.store.games
        branch = browser.post("/branches", moment=len(view.json()["entries"]) - 1).json()["id"]
        browser.post(f"/ui/games/{branch}/concede", revision=0)
        assert copy.listing(branch).headline["result"]
        assert browser.get(f"/ui/games/{branch}/export").json()["log"]
    return "\n".join(browser.received)


def test_the_unwalked_path_and_standing_orders_reach_neither_the_enemy_nor_a_spectator(club):
    match = approach()
    seats = {b.post("/standing-orders").json()["side"]: b for b in club.seat(match)}
    mover, defender = seats["commonwealth"], seats["axis"]
    watcher = club.browser(mover.link("spectator", "commonwealth"))
    defender.post("/standing-orders", orders={"usual": "ask", "exceptions": {}})
    mover.post("/standing-orders", orders={"usual": 73, "exceptions": {}})
    mover.give("activate lt")
    mover.give("move inf 0502 0503 0603")
    assert defender.view["summary"]["phase"] == "opportunity"
    mover.post("/take-back")
    assert defender.view["company"]["take_back"]["order"]
    assert 603 in club.store.games.read(mover.id).position["state"]["move"]["path"]
    for browser in (defender, watcher):
        look_at_everything(browser)
        told = [text for text in browser.received if not text.lstrip().startswith("<")]
        assert not any(re.search(r'[" ]0603|\b603[],]|"usual":73', text) for text in told)
        assert not any(match.dice.secret.hex() in text for text in browser.received)
    assert '"usual":"ask"' not in look_at_everything(mover)


def test_the_secret_is_revealed_only_at_the_end(club):
    ana, bea = club.friends()
    watcher = club.browser(ana.link("spectator", "british"))
    pledge = club.store.games.listing(ana.id).pledge
    assert pledge.randomness == {"british": "one", "german": "two"}
    for browser in (ana, bea, watcher):
        received = look_at_everything(browser)
        assert pledge.commitment in received
        assert pledge.secret.hex() not in received
        assert pledge.dice().secret.hex() not in received
    ana.change("/concede")
    assert watcher.get("/export").json()["pledge"]["secret"] == pledge.secret.hex()


def test_armies_are_bought_unseen_and_shown_together(club):
    army = [{"type": "light", "name": "The Surprise"}]
    ana, invitation = club.invite(armies={"british": army})
    bea, watcher = club.browser(invitation), club.browser(ana.link("spectator", "british"))
    bea.post("/seat", army=[{"type": "dragons"}])
    assert "Surprise" not in look_at_everything(bea) + look_at_everything(watcher)
    bea.post("/seat", army=[{"type": "light", "name": "The Answer"}])
    assert all(name in ana.page().text for name in ("The Surprise", "The Answer"))


def test_an_unfinished_export_opens_as_a_marked_branch_with_new_dice_each_time(club, tmp_path):
    north, south = club.seat(skirmish())
    position = north.give("next", "shoot a at z").json()["summary"] | {"dice_rolled": 0}
    export = south.get("/export")
    assert export.json()["position"]["dice"] == {"secret": None, "script": [], "rolled": 0}
    (tmp_path / "export.json").write_bytes(export.content)
    first, second = (catalog.load(tmp_path / "export.json") for _ in range(2))
    assert first.summary() == position
    assert first.dice.secret != second.dice.secret

    south.id = south.send("POST", "/ui/imports?name=x.json", content=export.content).json()["id"]
    assert south.view["summary"] == position
    assert "a branch from turn 1" in south.view["name"]
    assert "with new dice" in south.view["entries"][0]["events"][0]["text"]
    south.give("shoot b at z")
    assert south.post("/branches", moment=0).status_code == 201


def test_whoever_uploads_a_save_does_not_know_the_dice_to_come(club):
    match, browser = skirmish(), club.browser()
    content = json.dumps(match.as_json())
    id = browser.send("POST", "/ui/imports?name=x.json", content=content).json()["id"]
    assert club.store.games.read(id).position["dice"]["secret"] != match.dice.secret.hex()


def test_a_finished_game_moves_to_another_server_whole(club):
    ana, bea = club.friends()
    bea.change("/concede")
    export, other = ana.get("/export"), club.browser()
    other.id = other.send("POST", "/ui/imports?name=x.json", content=export.content).json()["id"]
    assert other.get("/export").json() == export.json()
    assert other.view["entries"] == ana.view["entries"]
