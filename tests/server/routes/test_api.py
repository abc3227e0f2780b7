import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from sangar import catalog
from sangar.files.document import Document
from sangar.files.verification import verify
from tests.server.services.test_standing_orders import approach
from tests.serving import planted


@pytest.fixture
def api(club):
    def api(method, path="", token=None, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return club.client.request(method, f"/api/games{path}", headers=headers, json=body or None)

    return api


def started(api, **more):
    """The path, the position, and the tokens of the side to act and of the other."""
    made = api("POST", scenario="girba", **more).json()
    path, tokens = f"/{made['id']}", made["tokens"]
    game = api("GET", path, tokens["axis"]).json()
    return path, game, tokens.pop(game["summary"]["to_act"]), *tokens.values()


def test_a_whole_game_by_suggestions_is_exported_and_verifies_under_its_commitment(api):
    army = [{"type": "light"}]
    made = api("POST", scenario="no-mans-land", armies={"british": army, "german": army})
    assert made.status_code == 201
    path, tokens, random = f"/{made.json()['id']}", made.json()["tokens"], Random(1)
    game = first = api("GET", path, made.json()["spectator"]).json()
    while side := game["summary"]["to_act"]:
        game = api("GET", f"{path}?suggestions=1", tokens[side]).json()
        order = {"order": random.choice(game["suggestions"]), "revision": game["revision"]}
        game = api("POST", f"{path}/orders", tokens[side], **order).json()
    save = api("GET", f"{path}/export", tokens["german"]).json()
    found = verify(Document("export", save), catalog.read_scenario, first["commitment"])
    assert (found.finished, found.given_dice) == (True, 0)
    assert found.dice == game["summary"]["dice_rolled"] > 0
    over = api("POST", f"{path}/orders", tokens["german"], order="next", revision=game["revision"])
    assert (over.status_code, over.json()["rule"]) == (422, "turn")


def test_each_kind_of_wrong_order_has_its_status_and_changes_nothing(api):
    path, game, acting, waiting = started(api)
    foreign, revision = started(api)[2], game["revision"]
    for token, order, seen, status, rule in [
        (None, "pass", revision, 401, None),
        ("nonsense", "pass", revision, 401, None),
        (foreign, "pass", revision, 401, None),
        (waiting, "pass", revision, 403, "turn"),
        (waiting, "concede", revision + 1, 409, None),
        (acting, "pass", revision + 1, 409, None),
        (acting, "dance", revision, 422, "notation"),
    ]:
        reply = api("POST", f"{path}/orders", token, order=order, revision=seen)
        assert (reply.status_code, reply.json()["rule"]) == (status, rule)
    assert api("GET", path, acting).json()["revision"] == revision
    assert api("GET", path).status_code == 401


def test_only_the_seat_that_must_decide_gets_suggestions(api):
    path, _, acting, waiting = started(api)
    assert api("GET", f"{path}?suggestions=1", acting).json()["suggestions"]
    assert "suggestions" not in api("GET", f"{path}?suggestions=1", waiting).json()
    assert "suggestions" not in api("GET", path, acting).json()


def test_of_racing_orders_exactly_one_lands(api):
    path, game, acting, _ = started(api)
    order = {"order": "concede", "revision": game["revision"]}
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda _: api("POST", f"{path}/orders", acting, **order), range(8))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7


def test_no_die_is_rolled_until_the_invitation_is_claimed_and_it_works_once(api):
    made = api("POST", scenario="no-mans-land", invite=["german"]).json()
    path, token, invitation = f"/{made['id']}", made["tokens"]["british"], made["invitations"]
    assert (list(made["tokens"]), list(invitation)) == (["british"], ["german"])
    waiting = api("GET", path, invitation["german"]).json()
    assert (waiting["summary"]["dice_rolled"], waiting["waiting_for"]) == (0, ["german"])
    assert "units" not in waiting["summary"]
    early = api("POST", f"{path}/orders", token, order="north", revision=waiting["revision"])
    assert (early.status_code, early.json()["rule"]) == (422, "turn")
    assert api("POST", f"{path}/seats", token).status_code == 403

    too_dear = api("POST", f"{path}/seats", invitation["german"], army=[{"type": "light"}] * 99)
    assert too_dear.status_code == 422
    with ThreadPoolExecutor(4) as pool:
        claims = pool.map(
            lambda _: api("POST", f"{path}/seats", invitation["german"], army=[{"type": "light"}]),
            range(4),
        )
    claimed, *late = sorted(claims, key=lambda reply: reply.status_code)
    assert [reply.status_code for reply in late] == [403] * 3
    game = api("GET", path, claimed.json()["token"]).json()
    assert (game["sides"], game["commitment"]) == (["german"], waiting["commitment"])
    assert game["summary"]["dice_rolled"] > 0
    assert sum(id.startswith("g") for id in game["summary"]["units"]) == 1
    assert api("GET", path, invitation["german"]).status_code == 403


def test_rules_are_switched(api):
    path, _, acting, _ = started(api, rules={"track_bonus": True})
    assert api("GET", f"{path}/export", acting).json()["scenario"]["rules"]["track_bonus"] is True


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"scenario": "girba", "rules": {"surender": True}}, "surrender"),
        ({"scenario": "girba", "bots": {"axes": "recruit"}}, "no side “axes”"),
        ({"scenario": "girba", "bots": {"axis": "recruit"}, "invite": ["axis"]}, "cannot both"),
        ({"scenario": "girba", "armies": {"axis": []}}, "no army lists"),
        ({"scenario": "girba", "bot": {}}, "body.bot"),
        ({"scenario": "girba", "randomness": "a=b\n"}, "body.randomness"),
    ],
)
def test_a_wrong_new_game_is_explained(api, club, body, words):
    reply = api("POST", **body)
    assert (reply.status_code, club.store.games.count()) == (422, 0)
    assert words in reply.json()["message"]


def test_no_request_makes_the_server_read_a_path(api, club, tmp_path):
    catalog.start("girba").save(tmp_path / "save.json")
    (tmp_path / "army.csv").write_text("unit\nlight\n")
    (tmp_path / "own.toml").write_text(
        (catalog.GAMES["afrika-korps"].folder / "scenarios/girba.toml").read_text("utf-8"), "utf-8"
    )
    army = {"german": str(tmp_path / "army.csv")}
    assert api("POST", scenario=str(tmp_path / "own.toml")).status_code == 404
    assert api("POST", scenario="no-mans-land", armies=army).status_code == 422
    save = json.loads((tmp_path / "save.json").read_text("utf-8"))
    save["scenario"]["units"] = str(tmp_path / "army.csv")
    reply = club.browser().send("POST", "/ui/imports?name=a.json", content=json.dumps(save))
    assert (reply.status_code, "scenario.units" in reply.json()["message"]) == (422, True)


def test_a_program_can_answer_opportunity_fire_itself(api, store):
    opened = planted(store, approach())
    path, tokens = f"/{opened.id}", opened.tokens
    assert api("PUT", f"{path}/standing-orders", tokens["axis"], usual="ask").status_code == 200
    for revision, order in enumerate(["activate lt", "move inf 0502 0503"]):
        api("POST", f"{path}/orders", tokens["commonwealth"], order=order, revision=revision)
    assert "hold" in api("GET", f"{path}?suggestions=1", tokens["axis"]).json()["suggestions"]


def test_openapi_describes_the_public_routes_and_no_others(club):
    paths = club.client.get("/openapi.json").json()["paths"]
    assert {"/api/games", "/api/games/{id}", "/api/games/{id}/orders"} <= paths.keys()
    assert all(path.startswith("/api/") for path in paths)
