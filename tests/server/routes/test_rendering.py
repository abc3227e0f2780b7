"""What a browser fetches to show a game, and how little of it twice."""

from xml.etree import ElementTree

from sangar import catalog
from sangar.i18n import Wording


def page_of(client, scenario):
    return f"/games/{client.post('/ui/games', json={'scenario': scenario}).json()['id']}"


def test_a_picture_is_sent_again_only_if_it_has_changed(client):
    ground = f"/ui{page_of(client, 'girba')}/picture.svg"
    held = {"If-None-Match": client.get(ground).headers["ETag"]}
    again = client.get(ground, headers=held)
    assert (again.status_code, again.content) == (304, b"")
    assert client.get("/ui/scenarios/girba/picture.svg", headers=held).status_code == 200


def test_only_a_hosted_server_compresses(client, club):
    path = "/ui/scenarios/girba/picture.svg"
    near, far = client.get(path), club.client.get(path)
    assert [reply.headers.get("Content-Encoding") for reply in (near, far)] == [None, "gzip"]
    assert far.content == near.content


def test_the_chooser_shows_a_desert_s_counters_and_a_game_s_ground_has_none(client):
    def counters(path):
        uses = ElementTree.fromstring(client.get(path).text).iterfind(".//{*}use")
        return sum(use.get("href").removeprefix("#") in faces for use in uses)

    match = catalog.start("girba")
    layout = catalog.GAMES["afrika-korps"].board.layout(
        match.game, catalog.wording_for(match.game, Wording("en"))
    )
    faces = {face for piece in layout["pieces"].values() for face in piece["faces"].values()}
    shown = [p for p in match.summary()["pieces"].values() if p["at"] and not p["aboard"]]
    assert counters("/ui/scenarios/girba/picture.svg") == len(shown) > 0
    assert counters(f"/ui{page_of(client, 'girba')}/ground.svg") == 0
