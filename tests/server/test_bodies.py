"""Every field of every request of the page's, spoilt in turn, gets an answer and no crash."""

import json

import pytest

from sangar import catalog
from sangar.server.routes import games, new_game, play, seats
from tests.server.services.test_standing_orders import approach
from tests.server.skirmish import skirmish
from tests.uploads import sheet

ODD = [r'"\ud800"', r'"a\u0000b"', '""', "-1", "9" * 400, "1e999", "null", "[" * 150 + "]" * 150]
UNREADABLE = ["", "{", "NaN", "9" * 5000, "[" * 100_000 + "]" * 100_000]
UNITS = [{"type": "light", "name": "A"}]
CHANGE = {"revision": 0, "receipt": "r"}
OF_A_GAME = {
    "PATCH ": {"name": "A"},
    "POST /orders": CHANGE | {"orders": ["move a by 0,1"]},
    "POST /undo": CHANGE | {"revision": 1},
    "POST /concede": CHANGE,
    "POST /dice": CHANGE | {"revision": 1, "faces": [1] * 6},
    "POST /receipt": CHANGE,
    "POST /preview": {"order": "move a by 0,1"},
    "POST /standing-orders": {"orders": {"usual": 5, "exceptions": {"inf": "ask"}}},
    "POST /branches": {"moment": 0},
    "POST /chat": {"text": "A"},
    "POST /take-back/answer": CHANGE | {"revision": 1, "agreed": True},
    "POST /seat": {"player": "A", "randomness": "a", "army": UNITS},
    "POST /sharing": {"tokens": ["a"]},
    "POST /links": {"kind": "spectator", "side": "north"},
    "PUT /preferences": {"player": "A", "notify": ""},
    "POST /deputy": {"side": "north", "bot": None},
    "POST /rematch": {"randomness": "a"},
}
OTHERS = {
    "POST /ui/join": {"token": "a"},
    "POST /ui/games": {
        "scenario": "no-mans-land",
        "name": "A",
        "bots": {},
        "switches": {},
        "points": 300,
        "armies": {"british": UNITS, "german": UNITS},
        "invite": ["german"],
        "dice": None,
    },
    "POST /ui/scenarios/{id}/rules": {"points": 300, "side_points": {"german": 200}},
    "POST /ui/armies/{game}/ready-made/{style}": {"points": 300},
    "POST /ui/armies/{game}/import": sheet("a.csv", "Unit,Leader,Weapons\nLight"),
    "POST /ui/armies/{game}/types": sheet("a.csv", "id,points\nlight,20"),
    "POST /ui/armies/{game}/types.{kind}": {"type_list": {"types": {"light": {"size": 5}}}},
    "POST /ui/armies/{game}/fill": {"points": 300, "units": UNITS},
    "POST /ui/armies/{game}/export.{kind}": {"units": UNITS},
}
QUESTIONS = {
    "over-the-top": {
        "unit": {"unit": "a"},
        "ground": {"at": [50, 30]},
        "drop": {"unit": "a", "at": [500, 320], "by": [0, 1], "seek_cover": True},
        "figures": {"unit": "a", "figures": [[500 + 40 * n, 320] for n in range(6)]},
        "aim": {"unit": "a", "target": "z", "weapons": ["rifle"]},
        "sight": {"points": [[500, 320]]},
        "fire": {"side": "north"},
    },
    "afrika-korps": {
        "piece": {"piece": "inf", "scope": "stack", "without": ["lt"]},
        "ground": {"hex": "0502"},
        "task": {"piece": "inf", "order": "dig inf"},
        "move": {"piece": "inf", "hex": "0503", "via": ["0502"], "pusher": None},
        "resume": {"goals": {"inf": "0503"}},
        "attack": {"hex": "0505", "piece": "inf", "method": "fire", "shown": "mg"},
        "line": {"hex": "0501", "to": "0505"},
        "threat": {"enemy": "axis"},
        "spotting": {"turn": 1, "hexes": ["0501"]},
        "in-enemy-view": {"enemy": "axis"},
    },
}


def spoilt(value):
    """The value as JSON, with each odd thing in each of its places."""
    yield from ODD
    if isinstance(value, list):
        for text in spoilt(value[0]):
            yield json.dumps(["?", *value[1:]]).replace('"?"', text)
    if isinstance(value, dict):
        yield json.dumps(value | {"\ud800": "north"})
        for key, item in value.items():
            for text in spoilt(item):
                yield json.dumps(value | {key: "?"}).replace('"?"', text)


def crashes(visit, method, path, body):
    """`visit` gives a browser at a game that no request has changed yet."""
    found, browser = [], visit()
    for text in (*UNREADABLE, *spoilt(body), json.dumps(body)):
        browser.headers["Content-Type"] = "application/json"
        try:
            reply = browser.send(method, path, content=text.encode())
            assert reply.is_success or (reply.is_client_error and reply.json()["message"])
        except Exception as error:
            found.append(f"{text[:150]}: {error!r:.150}")
            continue
        if reply.is_success and ("revision" in body or path == "/seat"):
            browser = visit()
    assert reply.is_success, f"even the sound body gets nowhere: {reply.text}"
    assert browser.id is None or browser.page().is_success
    return found


@pytest.fixture
def club(host):
    return host(limits=dict.fromkeys(["requests_a_second", "new_games_a_day"], 10**6))


@pytest.mark.parametrize("route", OF_A_GAME)
def test_a_games_routes(club, route):
    method, path = route.split(" ")

    def visit():
        if path == "/seat":
            return club.browser(club.invite()[1])
        match = approach() if path == "/standing-orders" else skirmish()
        if path == "/dice":
            match.dice = match.dice._replace(secret=None)
        browser, other = club.seat(match)
        if path == "/rematch":
            browser.change("/concede")
        if path in ("/undo", "/take-back/answer"):
            browser.give("move a by 0,1")
        if path == "/take-back/answer":
            browser.post("/take-back")
            return other
        if path == "/dice":
            browser.give("next", "shoot a at z")
        return browser

    assert crashes(visit, method, path, OF_A_GAME[route]) == []


@pytest.mark.parametrize("route", OTHERS)
def test_the_routes_that_need_no_game(club, route):
    places = {"game": "over-the-top", "style": "company", "kind": "xlsx", "id": "no-mans-land"}
    method, path = route.format(**places).split(" ")
    body = {"token": club.invite()[1]} if path == "/ui/join" else OTHERS[route]
    assert crashes(club.browser, method, path, body) == []


@pytest.mark.parametrize(("game", "question"), [(g, q) for g in QUESTIONS for q in QUESTIONS[g]])
def test_the_boards_questions(club, game, question):
    match = skirmish() if game == "over-the-top" else approach()
    if game == "afrika-korps":
        match.order("activate lt")
    if question == "aim":
        match.order("next")
    browser, path = club.seat(match)[0], f"/ask/{question}"
    assert question in catalog.GAMES[game].board.QUERIES
    assert crashes(lambda: browser, "POST", path, QUESTIONS[game][question]) == []


@pytest.mark.parametrize("odd", ["%00", "%ED%A0%80", "%FF", "9" * 5000, "-1", "%2E%2E%2F", "a%0Ab"])
def test_addresses_and_files(club, odd):
    browser = club.seat(skirmish())[0]
    reads = ["?since={}", "/chat?heard={}", "/ui/games/{}", "/ui/games/{}/ground.svg"]
    for path in (*reads, "/ui/scenarios/{}/picture.svg", "/ui/scenarios/table-{}/picture.svg"):
        assert browser.get(path.format(odd)).status_code < 500
    for content in (b"\xff\x00", UNREADABLE[-1].encode(), rb'{"format":"\ud800"}'):
        reply = browser.send("POST", f"/ui/imports?name={odd}.json", content=content)
        assert reply.status_code == 422
        for path in ("/ui/armies/over-the-top/import", "/ui/armies/over-the-top/types"):
            assert browser.send("POST", path, json=sheet(odd, content)).status_code == 422


def test_no_route_that_takes_a_body_is_left_out():
    modules = (games, play, seats, new_game)
    routes = [route for module in modules for route in module.router.routes]
    taking = {f"{min(r.methods)} {r.path}" for r in routes if getattr(r, "body_field", None)}
    tried = {route.replace(" ", " /ui/games/{id}") for route in OF_A_GAME} | OTHERS.keys()
    assert taking - tried == {"POST /ui/games/{id}/ask/{query}"}
