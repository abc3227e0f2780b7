import pytest

from sangar.games.afrika_korps.generator.battle import Battle

BATTLE = "desert-7-1940-meeting-bought"
TANKETTE, CAR = {"id": "italian-l3-35"}, {"id": "british-rolls-royce"}
FOG = {"fog_of_war": True}


def types_of(browser, side):
    pieces = browser.view["summary"]["pieces"].values()
    return [piece["type"] for piece in pieces if piece["side"] == side]


def test_each_friend_buys_a_force_that_fog_hides_from_the_other(club):
    ana, invitation = club.invite(BATTLE, "commonwealth", armies={"axis": [TANKETTE]}, switches=FOG)
    bea = club.browser(invitation)
    assert CAR["id"] in bea.page().text
    assert bea.post("/seat", army=[TANKETTE]).is_client_error
    bea.received.pop()
    assert bea.post("/seat", army=[CAR, CAR]).status_code == 201
    assert types_of(ana, "axis") == ["L3/35"]
    assert types_of(bea, "commonwealth") == ["Rolls-Royce"] * 2
    for browser, secret in ((ana, "rolls-royce"), (bea, "l3")):
        browser.page()
        browser.get("/export")
        assert not any(f'"{secret}' in text.casefold() for text in browser.received)


def test_the_computer_buys_afresh_so_that_the_id_does_not_give_its_force_away(client):
    def bought():
        made = client.post("/ui/games", json={"scenario": "desert-7-large-bought"}).json()
        game = client.app.state.services.games.open(made["id"]).match.game
        return [side["pieces"] for side in game.document["sides"].values()]

    assert bought() != bought()


def test_a_force_is_held_to_its_points(client):
    force = Battle(BATTLE).forces["axis"]
    most = force.points // force.offers[TANKETTE["id"]].price
    for count, allowed in ((0, False), (most, True), (most + 1, False)):
        body = {"scenario": BATTLE, "armies": {"axis": [TANKETTE] * count}}
        reply = client.post("/ui/games", json=body)
        assert reply.is_success if allowed else reply.is_client_error


@pytest.mark.parametrize("unit", [{}, {"id": ["x"]}, {"id": "german-pziii"}, CAR])
def test_a_unit_that_is_not_on_offer_is_refused(client, unit):
    body = {"scenario": BATTLE, "armies": {"axis": [unit]}}
    assert client.post("/ui/games", json=body).is_client_error


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_pages_of_a_generated_battle_are_worded(client, language):
    client.headers["Accept-Language"] = language
    for path in (f"/new/{BATTLE}", f"/print/{BATTLE}+2italian-inf"):
        page = client.get(path)
        assert page.status_code == 200
        assert "ak.desert." not in page.text
    assert client.get("/new/desert-7-1066").is_client_error
