import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.games.over_the_top.rules.battle import row, unit
from tests.server.skirmish import skirmish

SPANISH = {"Accept-Language": "fr, es-MX;q=0.8, en;q=0.5"}


def give(client, game, *orders):
    revision = client.get(game).json()["revision"]
    return client.post(f"{game}/orders", json={"revision": revision, "orders": orders})


def undo(client, game):
    return client.post(f"{game}/undo", json={"revision": client.get(game).json()["revision"]})


def until_asked(client, game):
    with client.websocket_connect(f"ws://127.0.0.1:1916{game}/news") as news:
        while not (view := client.get(game).json())["decision"] and not view["report"]:
            news.receive_text()
    return view


def test_an_order_comes_back_with_only_what_is_new(client, plant):
    view = give(client, plant(skirmish()), "move a by 0,5").json()
    assert view["summary"]["units"]["a"]["figures"][0] == [50, 35]
    assert (view["revision"], view["known"]) == (1, 2)
    [entry] = view["entries"]
    assert entry["events"][0]["text"] == "The 1st Light infantry moves 5\xa0cm."


def test_a_refusal_names_its_rule_and_the_unit_in_the_readers_language(client, plant):
    game = plant(skirmish())
    body = {"revision": 0, "orders": ["move a by 0,16"]}
    reply = client.post(f"{game}/orders", json=body, headers=SPANISH)
    assert reply.status_code == 422
    assert reply.json()["rule"] == "movement"
    assert reply.json()["message"].startswith("La 1.ª de Infantería ligera puede mover 15")
    assert client.get(game).json()["revision"] == 0


def test_of_racing_orders_exactly_one_lands(client, plant):
    game = plant(skirmish())
    bodies = [{"revision": 0, "orders": [f"move a by 0,{n}"]} for n in range(1, 9)]
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda body: client.post(f"{game}/orders", json=body), bodies)
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7


def test_one_undo_takes_back_an_order_and_the_formalities_after_it(client, plant):
    game = plant(skirmish())
    before = give(client, game, "move a by 0,5").json()
    assert give(client, game, "move b by 0,5").json()["summary"]["phase"] == "shooting"
    assert undo(client, game).json()["summary"] == before["summary"]


def test_a_page_that_missed_an_undo_is_told_which_entries_still_stand(client, plant):
    game = plant(skirmish())
    seen = give(client, game, "move a by 0,5").json()["revision"]
    undo(client, game)
    give(client, game, "move b by 0,3")
    view = client.get(game, params={"since": seen}).json()
    assert view["known"] == 2
    assert [entry["events"][0]["params"]["unit"] for entry in view["entries"]] == ["b"]


def test_a_roll_cannot_be_undone(client, plant):
    game = plant(skirmish())
    give(client, game, "next")
    assert not give(client, game, "shoot a at z").json()["can_undo"]
    assert undo(client, game).json()["rule"] == "undo"


def test_nothing_that_a_page_receives_holds_the_dice_to_come(client, plant):
    match = skirmish()
    game = plant(match)
    replies = [
        give(client, game, "next"),
        client.post(f"{game}/preview", json={"order": "shoot a at z"}),
        client.post(f"{game}/ask/aim", json={"unit": "a", "target": "z"}),
        *(client.get(game + path) for path in ("", "/text", "/advice")),
        client.get(game.removeprefix("/ui")),
        client.get("/"),
    ]
    assert all(reply.status_code == 200 for reply in replies)
    assert not any(match.dice.secret.hex() in reply.text for reply in replies)
    assert client.get(game).json()["summary"]["dice_rolled"] == match.dice.rolled


def test_playing_on_from_a_past_moment_leaves_the_game_alone(client, plant):
    game = plant(skirmish(), name="Lys")
    then = give(client, game, "move a by 0,5").json()
    now = give(client, game, "next", "shoot a at z").json()
    branch = client.post(f"{game}/branches", json={"moment": 2}).json()["id"]
    view = client.get(f"/ui/games/{branch}").json()
    assert (view["summary"], view["name"]) == (then["summary"], "Lys, from turn 1")
    assert client.get(game).json()["summary"] == now["summary"]


def test_the_report_sets_each_sides_kills_against_what_was_to_be_expected(client, plant):
    match = skirmish()
    match.dice = match.dice._replace(script=(*match.dice.script, *[6] * 12))
    game = plant(match)
    report = give(client, game, "next", "shoot a at z", "concede").json()["report"]
    rows = {label: cells for label, *cells in report["rows"]}
    assert rows["Figures lost"] == ["0 of 12", "6 of 10"]
    assert rows["Kills to be expected"] == ["1", "0"]
    assert rows["Luck"] == ["+5", "+0"]


@pytest.mark.parametrize(
    "name", ['Muñoz "el Rojo"', "2ª Cía. <A&B>", "'); DROP TABLE games;--", "🎖"]
)
def test_names_stay_text(client, plant, name):
    hostile = "</script><b>"
    game = plant(skirmish(north=[unit("a", *row(50, 30, 6), name=hostile)]))
    assert client.patch(game, json={"name": name}).status_code == 204
    assert client.get(game).json()["name"] == name
    for page in ("/", game.removeprefix("/ui")):
        assert "<A&B>" not in client.get(page).text
        assert hostile not in client.get(page).text


def test_a_deleted_game_is_gone(client, plant):
    game = plant(skirmish())
    assert client.delete(game).status_code == 204
    assert client.get(game).status_code == 404
    assert "may have been deleted" in client.get(game.removeprefix("/ui")).text


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("orders", {"revision": 0, "orders": []}),
        ("orders", {"revision": 2**70, "orders": ["next"]}),
        ("orders", {"revision": 0, "orders": ["\ud800"]}),
        ("ask/nonsense", {}),
        ("ask/unit", {"unit": "nobody"}),
        ("ask/unit", {"unit": "\ud800"}),
        ("ask/drop", {"unit": "a", "at": [1e400, 0]}),
        ("ask/fire", {}),
        ("branches", {"moment": 99}),
    ],
)
def test_a_malformed_request_gets_a_sentence(client, plant, path, body):
    headers = {"Content-Type": "application/json"}
    reply = client.post(f"{plant(skirmish())}/{path}", content=json.dumps(body), headers=headers)
    assert reply.status_code == 422
    assert reply.json()["message"].endswith(".")


def test_a_stored_order_makes_at_most_one_summary_for_each_entry(client, plant, monkeypatch):
    match, summed_up = skirmish(), []
    game, rules = plant(match), type(match.game)
    give(client, game, "move a by 0,1")
    summary = rules.summary
    counted = staticmethod(lambda state: summed_up.append(state) or summary(state))
    monkeypatch.setattr(rules, "summary", counted)
    revision = client.get(game).json()["revision"]
    reply = client.post(f"{game}/orders", json={"orders": ["move b by 0,1"], "revision": revision})
    assert 0 < len(summed_up) <= len(reply.json()["entries"])
